//! The currency of the built-in minds.
//!
//! An appraisal must mean the same to whoever receives it. So it never says "take away 0.2 of fear",
//! which is true of the sender alone: it says what share to take, and the receiver's maintenance
//! works out how much that is.

use std::ops::Add;

use crate::terms::{Emotions, Vector};

/// An appraisal in everyday terms.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Change {
    /// What is added to each emotion.
    pub rise: Emotions,
    /// The share of each that is taken away.
    pub easing: Emotions,
}

impl Change {
    pub fn rising(rise: Emotions) -> Self {
        Self { rise, easing: Emotions::CALM }
    }

    /// Goes a `share` of the way to `goal`, in each emotion.
    #[inline]
    pub fn towards(goal: Emotions, share: Emotions) -> Self {
        Self { rise: goal.times(share), easing: share }
    }

    /// This change, followed by another. Unlike their sum, it overshoots neither's goal.
    #[inline]
    pub fn then(self, next: Self) -> Self {
        let left = |first: Emotions| Emotions::of(first.lanes() * (1.0 - next.easing.lanes()));
        Self { rise: left(self.rise) + next.rise, easing: left(self.easing) + next.easing }
    }

    /// What it comes to for someone who feels so.
    #[inline]
    pub fn net(self, felt: Emotions) -> Emotions {
        self.rise - felt.times(self.easing)
    }
}

impl Add for Change {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { rise: self.rise + other.rise, easing: self.easing + other.easing }
    }
}

/// An appraisal or a state, in a mind's own `N` dimensions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Affect<const N: usize> {
    pub(super) levels: [f32; N],
    /// The share of each everyday emotion that an appraisal takes away; none in a state.
    pub(super) easing: Emotions,
}

impl<const N: usize> PartialEq for Affect<N> {
    /// With no branch for each number, so that several are compared at once.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let are_equal =
            |a: &[f32], b: &[f32]| a.iter().zip(b).fold(true, |are, (a, b)| are & (a == b));
        are_equal(&self.levels, &other.levels)
            & are_equal(&self.easing.to_array(), &other.easing.to_array())
    }
}

impl<const N: usize> From<[f32; N]> for Affect<N> {
    #[inline]
    fn from(levels: [f32; N]) -> Self {
        Self { levels, easing: Emotions::CALM }
    }
}

impl<const N: usize> AsRef<[f32]> for Affect<N> {
    fn as_ref(&self) -> &[f32] {
        &self.levels
    }
}

impl<const N: usize> Vector for Affect<N> {
    const ZERO: Self = Self { levels: [0.0; N], easing: Emotions::CALM };

    #[inline]
    fn plus(self, other: Self, factor: f32) -> Self {
        Self {
            levels: self.levels.plus(other.levels, factor),
            easing: self.easing + other.easing * factor,
        }
    }

    #[inline]
    fn times(self, factor: f32) -> Self {
        Self { levels: self.levels.times(factor), easing: self.easing * factor }
    }

    #[inline]
    fn dot(self, other: Self) -> f32 {
        self.levels.dot(other.levels) + self.easing.to_array().dot(other.easing.to_array())
    }
}
