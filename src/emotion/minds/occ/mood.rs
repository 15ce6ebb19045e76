//! Mood as pleasure, arousal and dominance: where it rests, what it is called, and the performance
//! that follows from it.

use serde::Deserialize;

use crate::terms::Personality;

/// The fuzzy rules: each octant's name, and the performance of someone wholly in it (our choice).
/// Bits 2, 1 and 0 of the index are set for high pleasure, arousal and dominance.
const OCTANTS: [(&str, f32); 8] = [
    ("bored", -0.8),
    ("disdainful", -0.6),
    ("anxious", -1.0),
    ("hostile", -0.4),
    ("docile", 0.4),
    ("relaxed", 0.8),
    ("dependent", 0.6),
    ("exuberant", 1.0),
];

/// The lowest share of its abilities that anyone keeps, so that nobody stops for good (our choice).
const LEAST_ABLE: f32 = 0.1;

/// Each from -1 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mood(pub [f32; 3]);

impl Mood {
    /// From Mehrabian, "Analysis of the Big-five Personality Factors in Terms of the PAD Temperament
    /// Model". His fifth factor is stability, so its signs are turned for neuroticism.
    pub fn resting(big: Personality) -> Self {
        Self([
            0.21 * big.extraversion + 0.59 * big.agreeableness - 0.19 * big.neuroticism,
            0.15 * big.openness + 0.30 * big.agreeableness + 0.57 * big.neuroticism,
            0.25 * big.openness + 0.17 * big.conscientiousness + 0.60 * big.extraversion
                - 0.32 * big.agreeableness,
        ])
    }

    #[inline]
    pub fn moved(self, by: &[f32]) -> Self {
        Self(std::array::from_fn(|axis| (self.0[axis] + by[axis]).clamp(-1.0, 1.0)))
    }

    pub fn name(self) -> &'static str {
        OCTANTS[self.0.iter().fold(0, |octant, &level| 2 * octant + usize::from(level >= 0.0))].0
    }

    /// The performance intensity, from -1 to 1. Each axis is "high" to the degree (1 + level) / 2
    /// and "low" to the rest; a rule fires by the product of its three degrees, and these sum to 1.
    #[inline]
    pub fn performance(self) -> f32 {
        let [pleasure, arousal, dominance] =
            self.0.map(|level| [(1.0 - level) / 2.0, (1.0 + level) / 2.0]);
        let fire = |(octant, (_, outcome)): (usize, &(&str, f32))| {
            pleasure[octant >> 2] * arousal[octant >> 1 & 1] * dominance[octant & 1] * outcome
        };
        OCTANTS.iter().enumerate().map(fire).sum()
    }
}

/// How performance scales a person's abilities: the paper's two rules of three.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Rule {
    /// The usual ability is the middle of a range.
    #[default]
    Local,
    /// The usual ability is the most that there is.
    Direct,
}

impl Rule {
    /// Ability as a multiple of the usual. `range` is how far the local rule can move it.
    #[inline]
    pub fn ability(self, performance: f32, range: f32) -> f32 {
        match self {
            Self::Local => 1.0 + range * performance,
            Self::Direct => (1.0 + performance) / 2.0,
        }
        .max(LEAST_ABLE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn personality_gives_mehrabians_resting_mood() {
        let mood = Mood::resting(Personality {
            openness: 0.4,
            conscientiousness: 0.8,
            extraversion: 0.6,
            agreeableness: 0.3,
            neuroticism: 0.4,
        });
        assert_eq!(mood.0.map(|level| (level * 1000.0).round()), [227.0, 378.0, 500.0]);
        assert_eq!(mood.name(), "exuberant");
    }

    #[test]
    fn at_a_corner_one_rule_fires_alone() {
        for (corner, name, performance) in [
            ([1.0, 1.0, -1.0], "dependent", 0.6),
            ([1.0, -1.0, 1.0], "relaxed", 0.8),
            ([-1.0, 1.0, 1.0], "hostile", -0.4),
            ([-1.0, 1.0, -1.0], "anxious", -1.0),
        ] {
            assert_eq!((Mood(corner).name(), Mood(corner).performance()), (name, performance));
        }
    }

    #[test]
    fn the_direct_rule_only_hinders_and_the_local_one_also_helps() {
        assert_eq!([0.0, 1.0].map(|level| Rule::Direct.ability(level, 0.5)), [0.5, 1.0]);
        assert_eq!([-1.0, 0.0, 1.0].map(|level| Rule::Local.ability(level, 0.5)), [0.5, 1.0, 1.5]);
    }
}
