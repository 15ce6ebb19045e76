//! Who is whose opponent; an attacker is everyone's. No feeling is shared between opponents, under any
//! architecture.

use crate::people::People;
use crate::setup::CrowdTraits;
use crate::space::nearest::Noticed;
use crate::terms::{CrowdId, Role};
use glam::Vec4;

#[derive(Clone, Copy)]
pub(crate) struct Sides<'a> {
    crowd: &'a [CrowdId],
    crowd_traits: &'a [CrowdTraits],
    /// False in most scenes, which then need look nobody up.
    pub has_opponents: bool,
}

impl<'a> Sides<'a> {
    pub fn new(people: &'a People, crowd_traits: &'a [CrowdTraits]) -> Self {
        let has_opponents = crowd_traits
            .iter()
            .any(|crowd| !crowd.opposes.is_empty() || crowd.role == Role::Attacker);
        Self { crowd: &people.crowd, crowd_traits, has_opponents }
    }

    /// Whether either of two slots opposes the other's side.
    #[inline(always)]
    pub fn are_opposed(&self, one: usize, other: usize) -> bool {
        self.has_opponents && (self.opposes(one, other) || self.opposes(other, one))
    }

    /// For each of four `others`: 0 if it and `me` are opposed, else 1.
    #[inline(never)]
    pub fn are_friendly(&self, me: usize, others: [usize; 4]) -> Vec4 {
        others.map(|other| f32::from(!self.are_opposed(me, other))).into()
    }

    /// Those whom `me` notices, with its opponents at a closeness of 0.
    pub fn without_opponents(&self, me: usize, noticed: Noticed) -> Noticed {
        let closeness =
            [0, 1].map(|half| noticed.closeness[half] * self.are_friendly(me, noticed.half(half)));
        Noticed { closeness, ..noticed }
    }

    #[inline]
    pub fn is_attacker(&self, slot: usize) -> bool {
        self.has_opponents
            && self.crowd_traits[usize::from(self.crowd[slot])].role == Role::Attacker
    }

    fn opposes(&self, one: usize, other: usize) -> bool {
        let traits = |slot: usize| &self.crowd_traits[usize::from(self.crowd[slot])];
        traits(one).role == Role::Attacker || traits(one).opposes.contains(&traits(other).side)
    }
}
