//! What minds with a list of named emotions have in common: the list, its translation to the four
//! everyday emotions, and how a level and a mood are maintained. The constants are our choices.

use std::ops::{Index, IndexMut};

use glam::Vec4;

use super::affect::{Affect, Change};
use crate::terms::{Emotion, Emotions, Reading, Vector};

/// A level below this is rest. Decay alone would end in subnormal numbers, which are slow.
pub(super) const NEGLIGIBLE: f32 = 1e-6;
/// How many times longer than an emotion a mood lasts.
const MOOD_LASTS: f32 = 3.0;
/// The level from which an emotion is worth describing.
pub(super) const NOTICEABLE: f32 = 0.005;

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
    pub fn read<V: Index<K, Output = f32>>(&self, state: &V) -> Emotions {
        let sum = |family: &[(K, f32)]| {
            family.iter().fold(0.0, |sum, &(member, share)| sum + share * state[member])
        };
        let [fear, anger, joy, sadness] = self.0;
        Emotions::from([sum(fear), sum(anger), sum(joy), sum(sadness)])
            .map(|level| level.clamp(0.0, 1.0))
    }

    /// The appraisal made of a mind's own `levels` and an everyday change, whose rise in each
    /// emotion goes to the head of its family.
    #[inline]
    pub fn appraisal<const N: usize>(&self, levels: [f32; N], change: Change) -> Affect<N>
    where
        [f32; N]: IndexMut<K, Output = f32>,
    {
        Affect { levels: levels.plus(self.write(change.rise), 1.0), easing: change.easing }
    }

    /// What an appraisal adds to each level of a state, of which fading `keeps` this share.
    ///
    /// Easing first offsets the rise of the family's head, so that a feeling which is only confirmed
    /// keeps its make-up. The rest is taken from all its members in proportion, and never beyond 0.
    #[inline]
    pub fn push<const N: usize>(
        &self,
        appraisal: Affect<N>,
        state: &[f32; N],
        keeps: f32,
    ) -> [f32; N]
    where
        [f32; N]: IndexMut<K, Output = f32>,
    {
        let (mut push, felt) = (appraisal.levels, self.read(state));
        for (emotion, family) in Emotion::ALL.into_iter().zip(self.0) {
            let (head, eased) = (family[0].0, appraisal.easing[emotion] * felt[emotion]);
            if eased > 0.0 {
                let offset = push[head].clamp(0.0, eased);
                let share = ((eased - offset) / felt[emotion]).min(keeps);
                push[head] -= offset;
                family.iter().for_each(|&(member, _)| push[member] -= share * state[member]);
            }
        }
        push
    }

    /// The state of `N` dimensions that reads back as `emotions`.
    #[inline]
    pub fn write<const N: usize>(&self, emotions: Emotions) -> [f32; N]
    where
        [f32; N]: IndexMut<K, Output = f32>,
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

/// The same for the four everyday emotions at once.
#[inline(always)]
pub(super) fn settle_all(felt: Emotions, push: Emotions, keeps: f32) -> Emotions {
    let (level, push) = (felt.lanes(), push.lanes());
    let fourth = (level * level) * (level * level);
    let room = 1.0 - Vec4::select((push * level).cmpgt(Vec4::ZERO), fourth, Vec4::ZERO);
    rested_all((level * keeps + push * room).min(Vec4::ONE))
}

/// Levels that cannot be negative, with those that are negligible at rest.
#[inline(always)]
pub(super) fn rested_all(levels: Vec4) -> Emotions {
    Emotions::of(Vec4::select(levels.cmpge(Vec4::splat(NEGLIGIBLE)), levels, Vec4::ZERO))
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
pub(super) fn readings<'a>(names: &'a [&str], state: &'a [f32]) -> impl Iterator<Item = Reading> {
    let felt = names.iter().zip(state).filter(|&(_, &level)| level >= NOTICEABLE);
    felt.map(|(&name, &level)| Reading::level(name, level))
}
