//! Temporary members. Reads joinings and leavings, and the feelings on either side of them; writes
//! `jump_rate` and `carry_over`.

use super::quality::{Measure, Tally};
use super::sample::distortion;
use crate::people::Reordering;
use crate::people::columns::reorder;
use crate::terms::Emotions;
use crate::terms::clock::INSTANT;
use crate::world::World;

/// A change within one tick that is further than this is a jump (our choice).
const JUMP: f32 = 0.3;
/// Seconds. A stay shorter than this is a temporary member's (our choice).
const SHORT_STAY: f64 = 10.0;

#[derive(Clone, Default)]
pub(super) struct Stays {
    /// When each slot last joined or left a group; 0 for those who never have.
    since: Vec<f64>,
    /// The last regrouping's changes, until the next tick shows what they did.
    changes: Vec<Change>,
}

#[derive(Clone, Copy)]
struct Change {
    slot: usize,
    felt: Emotions,
    control: Emotions,
    ends_short_stay: bool,
}

impl Stays {
    /// Takes note of the last step's joinings and leavings.
    pub fn note(&mut self, world: &World) {
        let now = world.env.clock.time();
        self.since.resize(world.people.slots(), 0.0);
        for (membership, &[felt, control]) in
            world.changes.memberships.iter().zip(&world.changes.felt_before)
        {
            let slot = membership.slot as usize;
            let stayed = now - std::mem::replace(&mut self.since[slot], now);
            let ends_short_stay = membership.from.is_some() && stayed < SHORT_STAY - INSTANT;
            self.changes.push(Change { slot, felt, control, ends_short_stay });
        }
    }

    /// Judges them after one tick, so that a swift pull counts as a swap of state does.
    pub fn tick(&mut self, world: &World, control: &[Emotions], tally: &mut Tally) {
        let (felt, present) = (world.emotion.felt(), &world.people.bodies.present);
        for change in self.changes.drain(..).filter(|change| present[change.slot]) {
            let (felt, control) = (felt[change.slot], control[change.slot]);
            // A fright that would have come anyway is not the group's doing.
            let unaided = change.felt + (control - change.control);
            let moved = felt.distance(change.felt).min(felt.distance(unaided));
            tally.count(Measure::JumpRate, f32::from(moved > JUMP));
            if let Some(distortion) = distortion(felt, control).filter(|_| change.ends_short_stay) {
                tally.count(Measure::CarryOver, distortion);
            }
        }
    }

    /// A reordering comes just before a regrouping, so no change is waiting.
    pub fn reorder(&mut self, order: &Reordering) {
        self.since.resize(order.new.len(), 0.0);
        reorder(&mut self.since, &order.old);
    }
}
