//! Who a person is, in terms that every mind understands.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The Big Five, each from -1 to 1. A default person has all at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Personality {
    /// Curious rather than set in its ways.
    pub openness: f32,
    /// Orderly rather than careless.
    pub conscientiousness: f32,
    /// Outgoing rather than reserved.
    pub extraversion: f32,
    /// Kindly rather than quarrelsome.
    pub agreeableness: f32,
    /// Nervous rather than steady.
    pub neuroticism: f32,
}

impl Personality {
    /// Readiness to catch others' feelings, from -1 to 1. The weights are those of Durupinar and
    /// others, "Psychological Parameters for Crowd Simulation: From Audiences to Mobs".
    pub fn empathy(&self) -> f32 {
        0.354 * self.openness
            + 0.177 * self.conscientiousness
            + 0.135 * self.extraversion
            + 0.312 * self.agreeableness
            + 0.021 * self.neuroticism
    }
}

/// The part that a person plays in an exercise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// No special part.
    #[default]
    Public,
    /// Stays composed, and calms those near.
    Steward,
    /// Angers those near.
    Agitator,
    /// Moved by commands alone.
    Trainee,
    /// A moving threat, who catches no feeling.
    Attacker,
}
