//! The state behind the four axes. Happiness is kept as its two ends, joy and sadness, so that
//! someone who has cause for both loses neither.

use super::axes::Levels;
use crate::emotion::minds::nodes::{Families, named};

named! {
    /// The first three run from -1 to 1, and the others from 0.
    Part { Anger = "anger", Fear = "fear", Relation = "relation", Joy = "joy", Sadness = "sadness" }
}

pub(super) const PARTS: usize = Part::ALL.len();
pub(super) type State = [f32; PARTS];

pub(super) const LOWEST: State = [-1.0, -1.0, -1.0, 0.0, 0.0];

/// Relation is a regard for someone, and no everyday emotion.
pub(super) const FAMILIES: Families<Part> = Families([
    &[(Part::Fear, 1.0)],
    &[(Part::Anger, 1.0)],
    &[(Part::Joy, 1.0)],
    &[(Part::Sadness, 1.0)],
]);

#[inline]
pub(super) fn on_axes([anger, fear, relation, joy, sadness]: State) -> Levels {
    [anger, fear, relation, joy - sadness]
}

/// The change of state that moves the axes by so much.
#[inline]
pub(super) fn moving([anger, fear, relation, happiness]: Levels) -> State {
    [anger, fear, relation, happiness.max(0.0), (-happiness).max(0.0)]
}
