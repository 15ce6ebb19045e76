//! The appraisals of one batch of slots on one tick.

use super::appraiser::{Appraiser, Company};
use crate::emotion::architecture::routing::Channels;
use crate::emotion::minds::Mind;
use crate::emotion::perception::panic::Exposure;
use crate::emotion::perception::{Impression, Percepts};
use crate::emotion::phases::Surroundings;
use crate::people::columns::BATCH;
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
    pub appraises: [bool; BATCH],
    pub traits: &'a [M::Traits],
    pub states: &'a [M::Vector],
    pub felt: &'a [Emotions],
}

impl<M: Mind> Batch<'_, M> {
    /// Gives how many appraisals it ran, and how many faces were read. `awake` is working memory.
    #[inline(never)]
    pub fn appraise<const READS_FACES: bool>(
        &self,
        appraisals: &mut [M::Vector],
        memories: &mut [M::Memory],
        exposures: &mut [Exposure],
        awake: &mut Vec<(usize, Impression)>,
    ) -> (u64, u64) {
        let (&Self { mind, around, channels, .. }, len) = (self, appraisals.len());
        let (traits, states, felt) = (&self.traits[..len], &self.states[..len], &self.felt[..len]);
        let (memories, exposures) = (&mut memories[..len], &mut exposures[..len]);
        let appraiser = |n: usize| {
            let (slot, traits, state, felt) = (self.first + n, &traits[n], &states[n], &felt[n]);
            Appraiser { mind, around, channels, slot, traits, state, felt }
        };
        // Faces are read in a loop of their own, so that no branch below has to wait for them.
        awake.clear();
        let (mut runs, mut messages) = (0, 0);
        for (n, appraisal) in appraisals.iter_mut().enumerate() {
            *appraisal = M::Vector::ZERO;
            if !self.appraises[n % BATCH] {
                continue;
            }
            let sleep = |blank| appraiser(n).sleep(&memories[n], &mut exposures[n], blank);
            if let Some(faces) = self.blank.and_then(sleep) {
                runs += u64::from(faces > 0 || !channels.wiring.skips_idle);
                messages += faces;
                continue;
            }
            let impression = if READS_FACES {
                appraiser(n).impression(&memories[n])
            } else {
                Impression::default()
            };
            awake.push((n, impression));
        }
        for &(n, impression) in &*awake {
            let (appraiser, stimuli) = (appraiser(n), self.percepts.of(self.first + n));
            let company = match READS_FACES {
                true => appraiser.take_in(impression, stimuli, &mut exposures[n]),
                false => Company::default(),
            };
            messages += impression.faces;
            if !appraiser.is_skipped(stimuli, &company, &memories[n]) {
                appraisals[n] = appraiser.appraise(stimuli, company.ambience, &mut memories[n]);
                runs += 1;
            }
        }
        (runs, messages)
    }
}
