//! Movement that the caller owns. Reads the positions that it gives, and writes what walking would
//! have: velocity, heading and density.

use glam::Vec2;

use super::World;
use super::clock::INSTANT;
use crate::crowd::Reordering;
use crate::crowd::columns::reorder;

/// Metres a second above which a move is a jump, and no walk: nobody sprints faster.
const FASTEST: f32 = 12.5;
/// Seconds after which someone who is no longer placed is taken to stand (our choice).
const STALE: f64 = 0.5;

/// When each slot was last placed. Slots that are newer than any placing are missing.
#[derive(Clone, Default)]
pub(super) struct Placings(Vec<f64>);

impl Placings {
    fn cover(&mut self, slots: usize) -> &mut [f64] {
        self.0.resize(slots, f64::NEG_INFINITY);
        &mut self.0
    }

    pub fn reorder(&mut self, order: &Reordering) {
        if !self.0.is_empty() {
            self.cover(order.new.len());
            reorder(&mut self.0, &order.old);
        }
    }
}

impl World {
    /// Puts someone where the caller has them at `time`, which may lie between two steps.
    pub fn place(&mut self, slot: usize, position: Vec2, time: f64) {
        let last = std::mem::replace(&mut self.placings.cover(self.people.slots())[slot], time);
        let bodies = &mut self.people.bodies;
        if time - last > INSTANT {
            let velocity = (position - bodies.position[slot]) / (time - last) as f32;
            let velocity = if velocity.length() <= FASTEST { velocity } else { Vec2::ZERO };
            bodies.velocity[slot] = velocity;
            bodies.heading[slot] = velocity.normalize_or(bodies.heading[slot]);
        }
        self.put(slot, position);
    }

    /// Takes the place of walking. Nobody feels pressed: the caller's bodies may be of any size.
    pub(super) fn follow_placings(&mut self) {
        if !self.clock.is_tick() {
            return;
        }
        let (now, placed) = (self.clock.time(), self.placings.cover(self.people.slots()));
        for (velocity, &last) in self.people.bodies.velocity.iter_mut().zip(&*placed) {
            if now - last > STALE {
                *velocity = Vec2::ZERO;
            }
        }
        self.movement.measure_density(&mut self.people.bodies, &self.walls);
    }
}
