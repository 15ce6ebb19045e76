//! Something remembered with its time. It lapses by the clock, so it also lapses in a person whose
//! appraisal is stopped.

#[derive(Clone, Copy, Debug)]
pub(super) struct Recollection<T>(Option<(T, f32)>);

impl<T> Default for Recollection<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Copy> Recollection<T> {
    pub fn note(&mut self, what: T, now: f32) {
        self.0 = Some((what, now));
    }

    /// What was noted, if that was less than so many seconds ago.
    #[inline]
    pub fn within(&self, seconds: f32, now: f32) -> Option<T> {
        self.0.filter(|&(_, time)| now - time < seconds).map(|(what, _)| what)
    }

    /// What was last noted, and when.
    #[inline]
    pub fn last(&self) -> Option<(T, f32)> {
        self.0
    }
}
