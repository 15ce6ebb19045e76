//! What minds with a list of named emotions have in common: the list, its translation to the four
//! everyday emotions, and how a level and a mood are maintained. The constants are our choices.

use crate::terms::{Emotion, Emotions};

/// A level below this is rest. Decay alone would end in subnormal numbers, which are slow.
const NEGLIGIBLE: f32 = 1e-6;
/// How many times longer than an emotion a mood lasts.
const MOOD_LASTS: f32 = 3.0;
/// The level from which an emotion is worth describing.
const NOTICEABLE: f32 = 0.005;

/// Declares an enum whose variants have names in scenes, and index a vector.
macro_rules! named {
    ($(#[$doc:meta])* $kind:ident { $($variant:ident = $name:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
        pub(super) enum $kind {
            $(#[serde(rename = $name)] $variant),*
        }

        impl $kind {
            pub const ALL: [Self; Self::NAMES.len()] = [$(Self::$variant),*];
            pub const NAMES: [&str; [$($name),*].len()] = [$($name),*];
        }

        impl<T, const N: usize> std::ops::Index<$kind> for [T; N] {
            type Output = T;

            #[inline]
            fn index(&self, which: $kind) -> &T {
                &self[which as usize]
            }
        }

        impl<T, const N: usize> std::ops::IndexMut<$kind> for [T; N] {
            #[inline]
            fn index_mut(&mut self, which: $kind) -> &mut T {
                &mut self[which as usize]
            }
        }
    };
}
pub(super) use named;

/// For each everyday emotion, the dimensions that count towards it and by how much. The first of
/// each family counts in full, and stands for it.
pub(super) struct Families<K: 'static>(pub [&'static [(K, f32)]; 4]);

impl<K: Copy> Families<K> {
    /// A state in everyday terms.
    #[inline(always)]
    pub fn read<V: std::ops::Index<K, Output = f32>>(&self, state: &V) -> Emotions {
        let sum = |family: &[(K, f32)]| {
            family.iter().fold(0.0, |sum, &(member, share)| sum + share * state[member])
        };
        let [fear, anger, joy, sadness] = self.0;
        Emotions::from([sum(fear), sum(anger), sum(joy), sum(sadness)])
            .map(|level| level.clamp(0.0, 1.0))
    }

    /// Adds an everyday change to `vector`. A rise goes to the head of the family. A fall is taken
    /// from all its members in proportion, so that it drains whatever lies behind the feeling.
    #[inline]
    pub fn add<V>(&self, vector: &mut V, change: Emotions, state: &V, felt: Emotions)
    where
        V: std::ops::IndexMut<K, Output = f32>,
    {
        for (emotion, family) in Emotion::ALL.into_iter().zip(self.0) {
            if change[emotion] >= 0.0 {
                vector[family[0].0] += change[emotion];
            } else if felt[emotion] > 0.0 {
                let share = change[emotion] / felt[emotion];
                family.iter().for_each(|&(member, _)| vector[member] += share * state[member]);
            }
        }
    }

    /// The state of `N` dimensions that reads back as `emotions`.
    pub fn write<const N: usize>(&self, emotions: Emotions) -> [f32; N]
    where
        [f32; N]: std::ops::IndexMut<K, Output = f32>,
    {
        let mut state = [0.0; N];
        for (level, family) in emotions.to_array().into_iter().zip(self.0) {
            state[family[0].0] = level;
        }
        state
    }
}

/// The next level of an emotion that runs from `lowest` to 1. A push outwards counts for less near
/// the end of the range, so that people under one lasting event still differ.
#[inline]
pub(super) fn settle(level: f32, push: f32, keeps: f32, lowest: f32) -> f32 {
    let room = if push * level > 0.0 { 1.0 - (level * level) * (level * level) } else { 1.0 };
    rested((level * keeps + push * room).clamp(lowest, 1.0))
}

/// The next level of a mood, which gathers what the emotions `pull` it by and fades more slowly.
#[inline]
pub(super) fn drift(mood: f32, pull: f32, keeps: f32) -> f32 {
    let next = (mood + (1.0 - keeps) * (pull - mood / MOOD_LASTS)).clamp(-1.0, 1.0);
    if pull == 0.0 { rested(next) } else { next }
}

#[inline]
fn rested(level: f32) -> f32 {
    if level.abs() < NEGLIGIBLE { 0.0 } else { level }
}

/// The emotions that are felt at all, for someone who inspects a person.
pub(super) fn describe(names: &[&str], state: &[f32]) -> Vec<(String, String)> {
    let felt = names.iter().zip(state).filter(|&(_, &level)| level >= NOTICEABLE);
    felt.map(|(&name, level)| (name.to_owned(), format!("{level:.2}"))).collect()
}
