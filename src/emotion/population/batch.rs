//! The appraisals of one batch of slots on one tick.

use super::appraiser::{Appraiser, Company};
use crate::emotion::architecture::routing::Channels;
use crate::emotion::minds::Mind;
use crate::emotion::perception::Percepts;
use crate::emotion::perception::panic::Exposure;
use crate::emotion::phases::Surroundings;
use crate::terms::{Emotions, Vector};

/// The columns are from the slot `first` on.
pub(super) struct Batch<'a, M: Mind> {
    pub mind: &'a M,
    pub around: &'a Surroundings<'a>,
    pub channels: &'a Channels<'a>,
    pub percepts: &'a Percepts,
    /// Given if some may sleep: see [`Appraiser::sleep`].
    pub blank: Option<&'a [bool]>,
    pub first: usize,
    pub traits: &'a [M::Traits],
    pub states: &'a [M::Vector],
    pub felt: &'a [Emotions],
}

impl<M: Mind> Batch<'_, M> {
    /// Gives how many appraisals it ran, and how many faces were read.
    #[inline(never)]
    pub fn appraise<const READS_FACES: bool>(
        &self,
        appraisals: &mut [M::Vector],
        memories: &mut [M::Memory],
        exposures: &mut [Exposure],
    ) -> (u64, u64) {
        let (&Self { mind, around, channels, .. }, len) = (self, appraisals.len());
        let (traits, states, felt) = (&self.traits[..len], &self.states[..len], &self.felt[..len]);
        let (memories, exposures) = (&mut memories[..len], &mut exposures[..len]);
        let (mut runs, mut messages) = (0, 0);
        for (n, appraisal) in appraisals.iter_mut().enumerate() {
            let (slot, memory, exposure) = (self.first + n, &mut memories[n], &mut exposures[n]);
            *appraisal = M::Vector::ZERO;
            if !channels.appraises(slot) {
                continue;
            }
            let (traits, state, felt) = (&traits[n], &states[n], &felt[n]);
            let appraiser = Appraiser { mind, around, channels, slot, traits, state, felt };
            if let Some(faces) =
                self.blank.and_then(|blank| appraiser.sleep(memory, exposure, blank))
            {
                runs += u64::from(faces > 0 || !channels.wiring.skips_idle);
                messages += faces;
                continue;
            }
            let stimuli = self.percepts.of(slot);
            let company = match READS_FACES {
                true => appraiser.look_around(stimuli, memory, exposure),
                false => Company::default(),
            };
            messages += company.faces;
            if !appraiser.is_skipped(stimuli, &company, memory) {
                *appraisal = appraiser.appraise(stimuli, company.ambience, memory);
                runs += 1;
            }
        }
        (runs, messages)
    }
}
