//! Frightened neighbours as evidence of a threat. One or two prove nothing, several do, and the
//! evidence soon wears off unless a threat bears it out. So panic crosses a crowd once, as a front.
//!
//! We know of no measurement of this: every constant here is our choice.

use crate::terms::branchless::{greater, lesser, positive, rising};
use glam::Vec4;

use crate::terms::{Origin, Stimulus, StimulusKind, ramp};

/// The fear shown from which a neighbour counts as frightened, and at which it counts in full.
pub(crate) const FRIGHTENED: [f32; 2] = [0.3, 0.5];
/// The closeness from which it counts in full: within 87% of the range of notice.
const IN_FULL_VIEW: f32 = 0.25;
/// The count from which frightened neighbours are evidence, and at which they are proof, at a
/// `contagion` of 1. Both are divided by it, so at 0.25 even all eight neighbours are too few.
const QUORUM: [f32; 2] = [2.1, 3.0];
/// Seconds for which the evidence tells in full, and after which it has worn off.
const TELLING: [f32; 2] = [4.0, 8.0];
/// The fear below which a person recovers from that, and the seconds that it takes.
const COMPOSED: f32 = 0.2;
const RECOVERING: f32 = 60.0;

/// How much someone who shows this `fear` counts as frightened, from 0 to 1.
#[inline(always)]
pub(super) fn frightened(fear: f32) -> f32 {
    rising(fear, FRIGHTENED[0], FRIGHTENED[1])
}

/// The share of that which counts, for four neighbours at this `closeness`.
#[inline(always)]
pub(super) fn in_view(closeness: Vec4) -> Vec4 {
    (closeness * (1.0 / IN_FULL_VIEW)).min(Vec4::ONE)
}

/// What one person makes of the frightened people around it. Each is from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Evidence {
    /// How far they are enough to show that there is a threat.
    pub quorum: f32,
    /// How far a steward or the all-clear says that there is none.
    pub reassurance: f32,
    /// How far it has worn off.
    pub staleness: f32,
}

impl Evidence {
    #[inline]
    pub fn strength(self) -> f32 {
        self.quorum * (1.0 - self.reassurance) * (1.0 - self.staleness)
    }
}

/// How long one person has been among the frightened with no threat to be seen.
#[derive(Clone, Copy, Default)]
pub(crate) struct Exposure {
    seconds: f32,
}

impl Exposure {
    /// Weighs a count of `frightened` neighbours, already scaled by the scene's `contagion`, and lets
    /// a tick of so many `seconds` pass. `fear` is the person's own.
    #[inline]
    pub fn weigh(
        &mut self,
        frightened: f32,
        stimuli: &[Stimulus],
        fear: f32,
        seconds: f32,
    ) -> Evidence {
        let quorum = ramp(frightened, QUORUM);
        if quorum == 0.0 {
            if fear < COMPOSED {
                self.seconds = positive(self.seconds - seconds * (TELLING[1] / RECOVERING));
            }
            return Evidence::default();
        }
        let (mut threat, mut reassurance) = (0.0, 0.0);
        for &Stimulus { kind, origin, strength, .. } in stimuli {
            match kind {
                // The press of a crowd bears nothing out, since panic itself causes it.
                StimulusKind::Threat if origin != Origin::Crush => {
                    threat = greater(strength, threat)
                }
                StimulusKind::Reassurance => reassurance = greater(strength, reassurance),
                _ => {}
            }
        }
        let staleness = ramp(self.seconds, TELLING);
        self.seconds = lesser(self.seconds + seconds * positive(1.0 - threat), TELLING[1]);
        Evidence { quorum, reassurance: lesser(reassurance, 1.0), staleness }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn someone_who_stays_afraid_is_alarmed_for_a_bounded_time(counts in prop::collection::vec(0.0f32..12.0, 0..600)) {
            let (mut exposure, crush) = (Exposure::default(), Stimulus::new(StimulusKind::Threat, 0.5, Origin::Crush));
            let alarmed = counts.iter().filter(|&&count| exposure.weigh(count, &[crush], 0.5, 0.1).strength() > 0.0);
            prop_assert!(alarmed.count() <= 81);
        }
    }
}
