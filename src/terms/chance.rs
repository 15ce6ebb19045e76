//! Random draws keyed by seed, person, tick and purpose.
//!
//! No draw depends on another having been made, so a skipped appraisal shifts nothing and every
//! architecture faces the same crowd.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::PersonId;

/// What a draw is for. Two purposes never share numbers.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Placement,
    Personality,
    Gait,
    Traits,
    Appraisal,
    Behaviour,
    Waypoint,
    Manner,
    Contagion,
    Patience,
    Heeding,
}

/// A stream of random numbers (PCG 64 MCG) for one person, tick and purpose.
#[derive(Clone, Debug)]
pub struct Chance(Pcg64Mcg);

impl Chance {
    #[inline]
    pub(crate) fn new(seed: u64, person: PersonId, tick: u64, purpose: Purpose) -> Self {
        let high = mix(mix(seed) ^ (u64::from(person) << 8 | purpose as u64));
        let low = mix(high ^ tick);
        Self(Pcg64Mcg::new(u128::from(high) << 64 | u128::from(low)))
    }

    /// A number from 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        self.0.random()
    }

    /// A number spread evenly from `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// A normally distributed number (Box and Muller's transform).
    pub fn normal(&mut self, mean: f32, sd: f32) -> f32 {
        let radius = (-2.0 * libm::logf(1.0 - self.unit())).sqrt();
        mean + sd * radius * libm::cosf(std::f32::consts::TAU * self.unit())
    }

    pub(crate) fn bits(&mut self) -> u32 {
        self.0.random()
    }
}

/// SplitMix64's finaliser: neighbouring keys give unrelated streams.
#[inline]
fn mix(key: u64) -> u64 {
    let key = key.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let key = (key ^ (key >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let key = (key ^ (key >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ (key >> 31)
}

/// A quantity that may differ from person to person.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Amount {
    Fixed(f32),
    /// Draws are cut off at `low` and `high`.
    Normal {
        mean: f32,
        sd: f32,
        low: f32,
        high: f32,
    },
    Even {
        min: f32,
        max: f32,
    },
}

impl Amount {
    /// The middle of its range.
    pub fn typical(self) -> f32 {
        match self {
            Self::Fixed(value) | Self::Normal { mean: value, .. } => value,
            Self::Even { min, max } => (min + max) / 2.0,
        }
    }

    /// Always takes two numbers from the stream, so fixing one amount leaves later ones as they were.
    pub fn draw(self, chance: &mut Chance) -> f32 {
        let mut own = chance.clone();
        let _ = [chance.bits(), chance.bits()];
        match self {
            Self::Fixed(value) => value,
            Self::Normal { mean, sd, low, high } => own.normal(mean, sd).clamp(low, high),
            Self::Even { min, max } => own.between(min, max),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_of_the_key_matters() {
        let first = |seed, person, tick, purpose| Chance::new(seed, person, tick, purpose).bits();
        let base = first(1, 2, 3, Purpose::Gait);
        assert_eq!(base, first(1, 2, 3, Purpose::Gait));
        for other in [
            first(2, 2, 3, Purpose::Gait),
            first(1, 3, 3, Purpose::Gait),
            first(1, 2, 4, Purpose::Gait),
            first(1, 2, 3, Purpose::Traits),
        ] {
            assert_ne!(base, other);
        }
    }

    #[test]
    fn normal_draws_across_people_have_the_asked_mean_and_spread() {
        let draws: Vec<f32> =
            (0..20_000).map(|id| Chance::new(1, id, 0, Purpose::Gait).normal(1.34, 0.26)).collect();
        let mean = draws.iter().sum::<f32>() / 20_000.0;
        let sd = (draws.iter().map(|x| (x - mean) * (x - mean)).sum::<f32>() / 20_000.0).sqrt();
        assert!((mean - 1.34).abs() < 0.01 && (sd - 0.26).abs() < 0.01, "{mean} ± {sd}");
    }
}
