//! What a batch of people has perceived on this tick. Kept, it spares the control and the measures
//! perceiving it all again.

use crate::terms::Stimulus;

#[derive(Default)]
pub(crate) struct Percepts {
    pub(super) first_slot: usize,
    pub(super) stimuli: Vec<Stimulus>,
    /// Where each one's stimuli lie. It is empty if nobody has perceived anything.
    pub(super) spans: Vec<[u32; 2]>,
    /// Everyone present has perceived, and not only those who appraise.
    pub is_whole: bool,
}

impl Percepts {
    #[inline(always)]
    pub fn of(&self, slot: usize) -> &[Stimulus] {
        let Some(&[start, end]) = self.spans.get(slot - self.first_slot) else { return &[] };
        &self.stimuli[start as usize..end as usize]
    }

    pub fn is_empty(&self) -> bool {
        self.stimuli.is_empty()
    }
}
