//! The columns that movement reads and writes: where people are, and where they wish to go.

use glam::Vec2;

use super::columns::{Slot, reorder};

/// How a person would walk if nobody were in the way.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wish {
    /// A unit vector, or zero to stand.
    pub direction: Vec2,
    /// Metres a second; 0 to stand.
    pub speed: f32,
    /// From 0 (calm) to 1 (panic): shorter gaps and more pushing.
    pub push: f32,
}

/// Everyone's body, by slot.
#[derive(Clone, Default)]
pub(crate) struct Bodies {
    pub position: Vec<Vec2>,
    /// The last step's actual movement, in metres a second.
    pub velocity: Vec<Vec2>,
    /// The unit vector along which a person walks.
    pub heading: Vec<Vec2>,
    pub wish: Vec<Wish>,
    /// False once a person has left.
    pub present: Vec<bool>,
    /// How hard others press, from 0 (untouched) to 1 (a crush).
    pub pressure: Vec<f32>,
    /// People per m² around a person.
    pub density: Vec<f32>,
    /// The speed of a person's own walking, before others and walls have their say.
    pub pace: Vec<f32>,
    /// Random bits that break ties between people who are otherwise alike.
    pub quirk: Vec<u32>,
}

impl Bodies {
    /// Adds someone who stands at `position`.
    pub(crate) fn push(&mut self, position: Vec2, quirk: u32) {
        self.position.push(position);
        self.velocity.push(Vec2::ZERO);
        self.heading.push(Vec2::X);
        self.wish.push(Wish::default());
        self.present.push(true);
        self.pressure.push(0.0);
        self.density.push(0.0);
        self.pace.push(0.0);
        self.quirk.push(quirk);
    }

    /// The number of slots, counting those of people who have left.
    pub(crate) fn len(&self) -> usize {
        self.position.len()
    }

    /// Keeps the slots named in `order`, in that order.
    pub(crate) fn reorder(&mut self, order: &[Slot]) {
        let Self { position, velocity, heading, wish, present, pressure, density, pace, quirk } =
            self;
        reorder(position, order);
        reorder(velocity, order);
        reorder(heading, order);
        reorder(wish, order);
        reorder(present, order);
        reorder(pressure, order);
        reorder(density, order);
        reorder(pace, order);
        reorder(quirk, order);
    }
}
