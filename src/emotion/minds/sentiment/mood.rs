//! The two moods, and the areas of their plane in which an act can be done.
//!
//! That mood decides what a person can do, and that the furious cannot comfort, are the paper's. So
//! are the scales and five of the names. The rest, and every number, are our choice.

use super::network::{INNER, Node, OUTER, State};
use crate::terms::Vector;

/// The weight of the mood that lingers from earlier emotions, beside that of the present ones.
const LINGERING: f32 = 0.5;
/// How much a mood at its end strengthens the emotions that agree with it.
const CONGRUENCE: f32 = 0.2;

/// How far from even a scale is when it has a name, and when it has its strong name.
const MARKED: f32 = 0.3;
const EXTREME: f32 = 0.6;
const INNER_NAMES: [&str; 5] = ["depressed", "gloomy", "even", "harmonic", "blissful"];
const OUTER_NAMES: [&str; 5] = ["furious", "annoyed", "even", "cheerful", "jubilant"];

/// A summary of a state of mind. It rises with the emotions, and outlasts them.
#[derive(Clone, Copy)]
pub(super) struct Mood {
    /// From -1 (depressed) to 1 (blissful).
    pub inner: f32,
    /// From -1 (furious) to 1 (jubilant).
    pub outer: f32,
}

/// What the present emotions add to the inner and the outer mood.
#[inline]
pub(super) fn pull(state: &State) -> [f32; 2] {
    Node::ALL.into_iter().fold([0.0; 2], |pull, node| pull.plus(node.moods(), state[node]))
}

impl Mood {
    #[inline]
    pub fn of(state: &State) -> Self {
        let sum = pull(state).plus([state[INNER], state[OUTER]], LINGERING);
        let [inner, outer] = sum.map(|level| level.clamp(-1.0, 1.0));
        Self { inner, outer }
    }

    /// How much it strengthens or dulls an emotion.
    #[inline]
    pub fn congruence(self, node: Node) -> f32 {
        1.0 + CONGRUENCE * node.moods().dot([self.inner, self.outer])
    }

    pub fn name(self) -> String {
        match (INNER_NAMES[band(self.inner)], OUTER_NAMES[band(self.outer)]) {
            ("even", name) | (name, "even") => name.to_owned(),
            (inner, outer) => format!("{inner} and {outer}"),
        }
    }
}

/// The index of a level's name.
fn band(level: f32) -> usize {
    [-EXTREME, -MARKED, MARKED, EXTREME].into_iter().filter(|&edge| level > edge).count()
}

/// A rectangle of moods: the lowest and the highest band on each scale.
#[derive(Clone, Copy)]
pub(super) struct Moods {
    inner: [usize; 2],
    outer: [usize; 2],
}

impl Moods {
    const ANY: Self = Self { inner: [0, 4], outer: [0, 4] };
    pub const UNLESS_DEPRESSED: Self = Self { inner: [1, 4], ..Self::ANY };
    pub const UNLESS_GLOOMY: Self = Self { inner: [2, 4], ..Self::ANY };
    pub const UNLESS_HARMONIC: Self = Self { inner: [0, 2], ..Self::ANY };
    pub const UNLESS_FURIOUS: Self = Self { outer: [1, 4], ..Self::ANY };
    pub const UNLESS_ANNOYED: Self = Self { outer: [2, 4], ..Self::ANY };
    pub const UNLESS_CHEERFUL: Self = Self { outer: [0, 2], ..Self::ANY };
    pub const UNLESS_GLOOMY_OR_ANNOYED: Self = Self { inner: [2, 4], outer: [2, 4] };

    pub fn contain(self, mood: Mood) -> bool {
        let within =
            |level, [lowest, highest]: [usize; 2]| (lowest..=highest).contains(&band(level));
        within(mood.inner, self.inner) && within(mood.outer, self.outer)
    }
}
