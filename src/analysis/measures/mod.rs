//! The observer: takes the quality measures of a run. It only ever borrows the world to read it, so
//! it cannot affect the run; and it keeps sums, not histories, so its memory stays flat.

pub(crate) mod crowd_pressure;
mod crush;
mod encounters;
mod quality;
mod sample;
mod stairs;
mod stays;
mod waiting;

use crate::terms::clock::INSTANT;
use crate::world::World;
pub(crate) use crush::CrushWatch;
pub use crush::{Crush, CrushSpell};
use encounters::Encounters;
use quality::Tallies;
pub use quality::{CrowdQuality, Quality};
pub use stairs::StairUse;
pub(crate) use stairs::{StairWatch, busiest_flights};
use stays::Stays;
pub(crate) use waiting::WaitWatch;

/// Seconds between samples.
const SAMPLING: f64 = 0.5;

#[derive(Clone, Default)]
pub(crate) struct Observer {
    tallies: Tallies,
    next_sample: f64,
    encounters: Encounters,
    stays: Stays,
}

impl Observer {
    /// A moment is sampled as it is left, so that a command given at it counts as an event would.
    pub fn before_step(&mut self, world: &World) {
        self.encounters.before_step(world);
        if let Some(sample) = self.due_sample(world) {
            self.tallies = std::mem::take(&mut self.tallies).plus(sample);
            self.next_sample =
                (((world.env.clock.time() + INSTANT) / SAMPLING).floor() + 1.0) * SAMPLING;
        }
    }

    /// The feelings are new, and nobody has moved yet.
    pub fn after_tick(&mut self, world: &World) {
        if let Some(control) = world.emotion.felt_under_control() {
            self.encounters.tick(world, control, &mut self.tallies);
            self.stays.tick(world, control, &mut self.tallies);
        }
    }

    pub fn after_step(&mut self, world: &World) {
        if let Some(order) = &world.changes.reordering {
            self.encounters.reorder(order);
            self.stays.reorder(order);
        }
        self.stays.note(world);
    }

    /// The measures up to and including the present moment.
    pub fn quality(&self, world: &World) -> Quality {
        self.so_far(world).everyone()
    }

    /// The same for each of the scene's crowds.
    pub fn by_crowd(&self, world: &World) -> Vec<CrowdQuality> {
        let mut tallies = self.so_far(world);
        let crowds = (0..).zip(&world.env.setup.crowds);
        crowds
            .map(|(id, crowd)| CrowdQuality {
                crowd: crowd.name.clone(),
                quality: tallies.of(id).quality(),
            })
            .collect()
    }

    fn so_far(&self, world: &World) -> Tallies {
        self.tallies.clone().plus(self.due_sample(world).unwrap_or_default())
    }

    fn due_sample(&self, world: &World) -> Option<Tallies> {
        let control = world
            .emotion
            .felt_under_control()
            .filter(|_| world.env.clock.has_reached(self.next_sample))?;
        Some(sample::sample(world, control))
    }
}
