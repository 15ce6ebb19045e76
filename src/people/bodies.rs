//! The columns of the body: where it is, how it wishes to move, what it can do and what it has suffered.

use std::f32::consts::TAU;

use glam::Vec2;

use super::columns::columns;
use crate::floor::routes::{Mesh, Spot};
use crate::terms::{BodyKind, Mobility};

/// How a person would walk if nobody were in the way.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wish {
    /// A unit vector, or zero to stand.
    pub direction: Vec2,
    /// Metres a second; 0 to stand.
    pub speed: f32,
    /// From 0 (calm) to 1 (panic): shorter gaps and more pushing.
    pub push: f32,
    /// From 0 to 1: how far it keeps its distance, as in a queue where closing up would gain nothing.
    pub patience: f32,
}

columns! {
    /// Everyone's body, by slot.
    pub(crate) struct Bodies of Body {
        pub kind: BodyKind,
        pub position: Vec2,
        /// The triangle of the route mesh that it stood in as this tick began.
        pub spot: Spot,
        /// The last step's actual movement, in metres a second.
        pub velocity: Vec2,
        /// The unit vector along which a person walks.
        pub heading: Vec2,
        pub wish: Wish,
        /// False once a person has left.
        pub present: bool,
        /// How hard others press, from 0 (untouched) to 1 (a crush).
        pub pressure: f32,
        /// People per m² around a person.
        pub density: f32,
        /// The share of its wished speed that it has lately had to forgo.
        pub hindrance: f32,
        /// The speed of a person's own walking, before others and walls have their say.
        pub pace: f32,
        /// Its speed when calm and unhindered, in metres a second.
        pub free_speed: f32,
        /// The share that it has taken of the dose that disables. At 1 it is down, for good.
        pub injury: f32,
        /// Random bits that break ties between people who are otherwise alike.
        pub tie_breaker: u32,
    }
}

impl Body {
    /// An unhurt adult who stands at `position`, facing any way.
    pub fn standing(position: Vec2, free_speed: f32, tie_breaker: u32) -> Self {
        let (sin, cos) = libm::sincosf(f32::from((tie_breaker >> 16) as u16) * (TAU / 65536.0));
        Self {
            kind: BodyKind::Adult,
            position,
            spot: Spot::default(),
            velocity: Vec2::ZERO,
            heading: Vec2::new(cos, sin),
            wish: Wish::default(),
            present: true,
            pressure: 0.0,
            density: 0.0,
            hindrance: 0.0,
            pace: 0.0,
            free_speed,
            injury: 0.0,
            tie_breaker,
        }
    }
}

impl Bodies {
    /// The number of slots, counting those of people who have left.
    pub fn len(&self) -> usize {
        self.position.len()
    }

    #[inline]
    pub fn is_down(&self, slot: usize) -> bool {
        // Summed ticks fall a rounding error short of the whole dose.
        self.injury[slot] >= 0.9999
    }

    #[inline]
    pub fn mobility(&self, slot: usize) -> Mobility {
        self.kind[slot].mobility()
    }

    /// Moves someone in no time.
    pub fn put(&mut self, slot: usize, position: Vec2, mesh: &Mesh) {
        self.position[slot] = position;
        self.spot[slot] = mesh.locate(position, Spot::default());
    }
}
