//! How a personality takes everyday events and its neighbours' feeling. Reads a perception and what
//! is felt; gives changes in the four everyday emotions. The constants are our choices.

use crate::terms::branchless::{greater, lesser};
use glam::Vec4;

use super::affect::Change;
use super::{Ambience, Perception, Profile};
use crate::terms::{Emotion, Emotions, Role, Stimulus};

/// Feeling a second that a full event raises in a default person.
pub(super) const EVOKING: f32 = 0.5;
/// The share of fear and anger that full reassurance takes away in a second.
const SOOTHING: f32 = 0.3;
/// The share of an ordinary person's fear and anger that a steward feels.
const TRAINING: f32 = 0.25;
/// The share of the gap to its neighbours' feeling that a default person closes in a second.
const CATCHING: f32 = 1.2;
/// The most of a gap that is closed in one tick, which keeps a high `contagion` stable.
const MOST_CLOSED: f32 = 0.8;
/// The fear that proof of a threat in its neighbours' fright calls for in a default person, and the
/// share of the gap to it that is closed in a second at up to 1 person per m².
const PANIC: f32 = 0.8;
const PANICKING: f32 = 3.0;

/// What follows from a person's Big Five and role in everyday terms: a part of its traits.
#[derive(Clone, Copy, Debug)]
pub struct Disposition {
    /// How strongly events raise each emotion; 1 for a default person.
    pub(super) sensitivity: Emotions,
    /// How readily it catches its neighbours' feeling; 1 for a default person.
    pub(super) openness: f32,
    /// How much its face stands out; 1 for a default person.
    pub expressiveness: f32,
}

impl Disposition {
    /// A new person's.
    pub fn new(profile: &Profile) -> Self {
        let (big, steadiness) = (profile.personality, steadiness(profile.role));
        let irritability =
            1.0 + 0.2 * big.neuroticism - 0.4 * big.agreeableness - 0.1 * big.conscientiousness;
        Self {
            sensitivity: Emotions {
                fear: steadiness * (1.0 + 0.5 * big.neuroticism - 0.1 * big.openness),
                anger: steadiness * irritability,
                joy: 1.0 + 0.4 * big.extraversion + 0.1 * big.openness,
                sadness: 1.0 + 0.4 * big.neuroticism + 0.1 * big.agreeableness,
            },
            openness: steadiness * (1.0 + 0.6 * big.empathy()),
            expressiveness: 1.0 + 0.5 * big.extraversion,
        }
    }

    /// A whole appraisal in everyday terms, for someone who feels so: what the stimuli evoke or
    /// soothe, and what is caught from the neighbours where the architecture offers that.
    pub fn appraise(&self, seen: &Perception, felt: Emotions) -> Emotions {
        let add = |sum, stimulus| sum + self.evoked(stimulus, seen.seconds());
        seen.stimuli.iter().fold(self.caught(seen, felt), add).net(felt)
    }

    /// The change that one stimulus calls for.
    #[inline]
    pub(super) fn evoked(&self, stimulus: &Stimulus, seconds: f32) -> Change {
        let dose = stimulus.dose(seconds);
        stimulus.kind.evokes().map_or_else(
            || soothing(dose),
            |emotion| {
                Change::rising(Emotions::only(emotion, EVOKING * dose).times(self.sensitivity))
            },
        )
    }

    /// The change that the neighbours' feeling calls for.
    #[inline(always)]
    pub(super) fn caught(&self, seen: &Perception, felt: Emotions) -> Change {
        let Some(ambience) = seen.ambience else { return Change::default() };
        let attention = self.openness * ambience.contagion * seen.seconds();
        // A denser crowd has more ranks to a metre, and is also alarmed by touch: each rank takes
        // fright sooner, so that a front is about as fast at any density.
        let urgency = attention * greater(seen.density(), 1.0);
        absorbed(ambience, attention, felt, seen.shows()).then(self.panic(ambience, urgency, felt))
    }

    /// The one thing that adds to a crowd's feeling: taking others' fright as evidence of a threat.
    /// It calms nobody.
    #[inline]
    fn panic(&self, ambience: Ambience, urgency: f32, felt: Emotions) -> Change {
        let goal = lesser(PANIC * self.sensitivity.fear, 1.0);
        let share = if felt.fear < goal {
            lesser(PANICKING * ambience.panic * urgency, MOST_CLOSED)
        } else {
            0.0
        };
        Change::towards(Emotions::only(Emotion::Fear, goal), Emotions::only(Emotion::Fear, share))
    }
}

/// Moving towards the neighbours' mean, which spreads feeling and creates none: the absorbing case
/// of ASCRIBE, the model of Bosse and others.
#[inline]
fn absorbed(ambience: Ambience, attention: f32, felt: Emotions, shows: Emotions) -> Change {
    let share = lesser(CATCHING * ambience.presence * attention, MOST_CLOSED);
    // A person allows for others hiding as much as it does, or a reserved crowd would calm itself.
    let hidden = felt.lanes() * (1.0 - shows.lanes());
    let suspected = Emotions::of((felt - ambience.emotions).lanes().min(hidden).max(Vec4::ZERO));
    Change::towards(ambience.emotions + suspected, Emotions::from([share; 4]))
}

/// The share of an ordinary person's fear and anger that someone in this role feels.
pub(super) fn steadiness(role: Role) -> f32 {
    if role == Role::Steward { TRAINING } else { 1.0 }
}

/// The change that a dose of reassurance calls for.
#[inline]
pub(super) fn soothing(dose: f32) -> Change {
    let share = (SOOTHING * dose).min(1.0);
    Change::towards(Emotions::CALM, Emotions { fear: share, anger: share, ..Emotions::CALM })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::terms::Personality;

    fn fear(level: f32) -> Emotions {
        Emotions::only(Emotion::Fear, level)
    }

    fn among(theirs: f32, panic: f32) -> Ambience {
        Ambience { emotions: fear(theirs), presence: 1.0, contagion: 1.0, panic, danger: None }
    }

    proptest! {
        #[test]
        fn what_one_absorbs_the_other_loses(one in 0.0f32..1.0, other in 0.0f32..1.0) {
            let gain = |own, theirs| absorbed(among(theirs, 0.0), 0.1, fear(own), fear(1.0)).net(fear(own)).fear;
            prop_assert!((gain(one, other) + gain(other, one)).abs() < 1e-6);
            prop_assert!((gain(one, other) - 0.12 * (other - one)).abs() < 1e-6);
        }

        #[test]
        fn no_contagion_takes_fear_beyond_the_neighbours_or_a_panic(
            [own, theirs, panic] in [0.0f32..1.0, 0.0..1.0, 0.0..1.0], attention in 0.0f32..10.0,
        ) {
            let person = Disposition::new(&Profile::new(0, 0, Personality::default(), Role::Public, 10.0, 1));
            let (ambience, felt) = (among(theirs, panic), fear(own));
            let change = absorbed(ambience, attention, felt, fear(1.0)).then(person.panic(ambience, attention, felt));
            let range = own.min(theirs) - 1e-6..=own.max(theirs).max(PANIC) + 1e-6;
            prop_assert!(range.contains(&(own + change.net(felt).fear)));
        }
    }
}
