//! The four everyday emotions that scenes, measures and outputs speak, whatever the mind.

use std::ops::{Add, Index, IndexMut, Mul, Sub};

use glam::Vec4;
use serde::{Deserialize, Serialize};

/// One of the four everyday emotions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Emotion {
    /// Evoked by a threat.
    Fear,
    /// Evoked by a provocation.
    Anger,
    /// Evoked by a delight.
    Joy,
    /// Evoked by a loss.
    Sadness,
}

impl Emotion {
    /// All four, in the order of every table and array.
    pub const ALL: [Self; 4] = [Self::Fear, Self::Anger, Self::Joy, Self::Sadness];

    /// Its name in scenes and outputs.
    pub fn name(self) -> &'static str {
        ["fear", "anger", "joy", "sadness"][self as usize]
    }
}

/// A feeling: how much there is of each everyday emotion, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct Emotions {
    /// From 0 to 1.
    pub fear: f32,
    /// From 0 to 1.
    pub anger: f32,
    /// From 0 to 1.
    pub joy: f32,
    /// From 0 to 1.
    pub sadness: f32,
}

impl Emotions {
    /// No feeling at all.
    pub const CALM: Self = Self { fear: 0.0, anger: 0.0, joy: 0.0, sadness: 0.0 };

    /// One emotion alone.
    #[inline]
    pub fn only(emotion: Emotion, level: f32) -> Self {
        Self::of(Vec4::select(
            Vec4::AXES[emotion as usize].cmpgt(Vec4::ZERO),
            Vec4::splat(level),
            Vec4::ZERO,
        ))
    }

    /// The four levels as one vector, so that they are worked on at once.
    #[inline(always)]
    pub(crate) fn lanes(self) -> Vec4 {
        Vec4::new(self.fear, self.anger, self.joy, self.sadness)
    }

    /// The other way.
    #[inline(always)]
    pub(crate) fn of(lanes: Vec4) -> Self {
        lanes.to_array().into()
    }

    /// The four levels, in the order of [`Emotion::ALL`].
    #[inline]
    pub fn to_array(self) -> [f32; 4] {
        [self.fear, self.anger, self.joy, self.sadness]
    }

    /// The level of the strongest emotion.
    #[inline]
    pub fn intensity(self) -> f32 {
        // One instruction each, where `f32::max` takes several to look for NaN.
        let larger = |a: f32, b: f32| if a > b { a } else { b };
        larger(larger(self.fear, self.anger), larger(self.joy, self.sadness))
    }

    /// Each level times the same one of `shares`.
    #[inline(always)]
    pub(crate) fn times(self, shares: Self) -> Self {
        Self::of(self.lanes() * shares.lanes())
    }

    /// Each level brought into the range from 0 to 1.
    #[inline(always)]
    pub(crate) fn limited(self) -> Self {
        Self::of(self.lanes().clamp(Vec4::ZERO, Vec4::ONE))
    }

    /// The strongest emotion; of equals, the first.
    pub fn strongest(self) -> Emotion {
        Emotion::ALL
            .into_iter()
            .fold(Emotion::Fear, |best, next| if self[next] > self[best] { next } else { best })
    }

    /// The distance between two feelings: their largest difference in any one emotion.
    #[inline]
    pub fn distance(self, other: Self) -> f32 {
        (self - other).map(f32::abs).intensity()
    }

    /// Applies `change` to each of the four.
    #[inline]
    pub fn map(self, mut change: impl FnMut(f32) -> f32) -> Self {
        self.zip(self, |level, _| change(level))
    }

    /// Combines each of the four with the same one of `other`.
    #[inline(always)]
    pub(crate) fn zip(self, other: Self, mut combine: impl FnMut(f32, f32) -> f32) -> Self {
        Self {
            fear: combine(self.fear, other.fear),
            anger: combine(self.anger, other.anger),
            joy: combine(self.joy, other.joy),
            sadness: combine(self.sadness, other.sadness),
        }
    }
}

impl From<[f32; 4]> for Emotions {
    #[inline]
    fn from([fear, anger, joy, sadness]: [f32; 4]) -> Self {
        Self { fear, anger, joy, sadness }
    }
}

impl Index<Emotion> for Emotions {
    type Output = f32;

    #[inline]
    fn index(&self, emotion: Emotion) -> &f32 {
        [&self.fear, &self.anger, &self.joy, &self.sadness][emotion as usize]
    }
}

impl IndexMut<Emotion> for Emotions {
    #[inline]
    fn index_mut(&mut self, emotion: Emotion) -> &mut f32 {
        match emotion {
            Emotion::Fear => &mut self.fear,
            Emotion::Anger => &mut self.anger,
            Emotion::Joy => &mut self.joy,
            Emotion::Sadness => &mut self.sadness,
        }
    }
}

impl Add for Emotions {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::of(self.lanes() + other.lanes())
    }
}

impl Sub for Emotions {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::of(self.lanes() - other.lanes())
    }
}

impl Mul<f32> for Emotions {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::of(self.lanes() * factor)
    }
}
