//! How a personality takes everyday events and its neighbours' feeling. Reads a perception and what
//! is felt; gives changes in the four everyday emotions. The constants are our choices.

use super::{Ambience, Perception, Profile};
use crate::terms::{Emotion, Emotions, Role, Stimulus};

/// Feeling a second that a full event raises in a default person.
pub(super) const EVOKING: f32 = 0.5;
/// The share of fear and anger that full reassurance takes away in a second.
const SOOTHING: f32 = 0.3;
/// The share of an ordinary person's fear and anger that a steward feels.
const TRAINING: f32 = 0.25;
/// ASCRIBE's G for a default person in company, per second.
const CHANNEL: f32 = 1.6;
/// ASCRIBE's η: 0 absorbs the neighbours' feeling, 1 amplifies it as its bias β says.
const AMPLIFYING: f32 = 0.5;

/// What follows from a person's Big Five and role in everyday terms: a part of its traits.
#[derive(Clone, Copy, Debug)]
pub struct Disposition {
    /// How strongly events raise each emotion; 1 for a default person.
    pub(super) sensitivity: Emotions,
    /// How readily it catches its neighbours' feeling; 1 for a default person.
    pub(super) openness: f32,
    /// How much its face stands out; 1 for a default person.
    pub expressiveness: f32,
    /// The share of its feeling that fades in a second.
    pub(super) fading: f32,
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
            fading: std::f32::consts::LN_2 / profile.half_life,
        }
    }

    /// A whole appraisal in everyday terms: what the stimuli evoke or soothe, and what is caught
    /// from the neighbours where the architecture offers that.
    pub fn appraise(&self, seen: &Perception, felt: Emotions) -> Emotions {
        let add = |sum, stimulus| sum + self.evoked(stimulus, felt, seen.seconds());
        seen.stimuli.iter().fold(self.caught(seen, felt), add)
    }

    /// The change that one stimulus calls for.
    #[inline]
    pub(super) fn evoked(&self, stimulus: &Stimulus, felt: Emotions, seconds: f32) -> Emotions {
        let dose = stimulus.dose(seconds);
        match stimulus.kind.evokes() {
            Some(emotion) => Emotions::only(emotion, EVOKING * dose * self.sensitivity[emotion]),
            None => soothed(felt, dose),
        }
    }

    /// The change that the neighbours' feeling calls for.
    #[inline]
    pub(super) fn caught(&self, seen: &Perception, felt: Emotions) -> Emotions {
        seen.ambience
            .map_or(Emotions::CALM, |ambience| self.ascribe(ambience, felt, seen.seconds()))
    }

    /// The contagion model ASCRIBE, of Bosse and others. Up to a `contagion` of 1 it has no bias, so
    /// it spreads feeling and creates none. Above, the bias amplifies in step with fading: at 2 the
    /// two cancel, whatever the half-life.
    #[inline]
    fn ascribe(&self, ambience: Ambience, felt: Emotions, seconds: f32) -> Emotions {
        let Ambience { emotions: theirs, presence, contagion } = ambience;
        let attention = self.openness * presence * seconds;
        let channel = (CHANNEL * contagion * attention).min(1.0);
        let growth = self.fading * (contagion - 1.0) * attention;
        let bias =
            if growth > 0.0 { 0.5 + 0.5 * (growth / (AMPLIFYING * channel)).min(1.0) } else { 0.5 };
        Emotions::from(Emotion::ALL.map(|emotion| {
            let (own, theirs) = (felt[emotion], theirs[emotion]);
            // 1 − (1 − q*)(1 − q), written so that small levels are not lost to rounding.
            let upwards = own + theirs - own * theirs;
            let amplified = bias * upwards + (1.0 - bias) * own * theirs;
            channel * (AMPLIFYING * amplified + (1.0 - AMPLIFYING) * theirs - own)
        }))
    }
}

/// The share of an ordinary person's fear and anger that someone in this role feels.
pub(super) fn steadiness(role: Role) -> f32 {
    if role == Role::Steward { TRAINING } else { 1.0 }
}

/// The change that a dose of reassurance calls for.
#[inline]
pub(super) fn soothed(felt: Emotions, dose: f32) -> Emotions {
    let share = (SOOTHING * dose).min(1.0);
    Emotions { fear: -share * felt.fear, anger: -share * felt.anger, ..Emotions::CALM }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::terms::Personality;

    fn caught(own: f32, theirs: f32, contagion: f32) -> f32 {
        let person = Profile::new(0, 0, Personality::default(), Role::Public, 10.0, 1);
        let fear = |level| Emotions::only(Emotion::Fear, level);
        let ambience = Ambience { emotions: fear(theirs), presence: 1.0, contagion };
        Disposition::new(&person).ascribe(ambience, fear(own), 0.1).fear
    }

    proptest! {
        #[test]
        fn by_default_what_one_catches_the_other_loses(one in 0.0f32..1.0, other in 0.0f32..1.0) {
            let gain = caught(one, other, 1.0);
            prop_assert!((gain + caught(other, one, 1.0)).abs() < 1e-6);
            prop_assert!((gain - 0.12 * (other - one)).abs() < 1e-6);
        }

        #[test]
        fn no_contagion_carries_a_level_out_of_range(own in 0.0f32..1.0, theirs in 0.0f32..1.0, contagion in 0.0f32..100.0) {
            prop_assert!((-1e-6..=1.000_001).contains(&(own + caught(own, theirs, contagion))));
        }
    }

    #[test]
    fn a_faint_shared_feeling_outgrows_its_fading_only_above_a_contagion_of_two() {
        let fades = 0.01 * 0.1 * std::f32::consts::LN_2 / 10.0;
        assert!(caught(0.01, 0.01, 1.9) < fades && fades < caught(0.01, 0.01, 2.1));
    }
}
