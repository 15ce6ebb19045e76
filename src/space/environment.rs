//! The place and time of a run. Every system reads it, and only the step and events change it.

use std::sync::Arc;

use glam::Vec2;

use super::hazard::ActiveHazard;
use super::stirring::Stirring;
use crate::floor::routes::{Mesh, Spot};
use crate::floor::sheet::Sheet;
use crate::floor::walls::Walls;
use crate::setup::Setup;
use crate::terms::clock::Clock;

#[derive(Clone)]
pub(crate) struct Environment {
    pub setup: Arc<Setup>,
    pub clock: Clock,
    /// With the doors as they are now.
    pub walls: Walls,
    /// How often a door has opened or closed.
    pub door_changes: u64,
    /// How often a door has done so or people have been put somewhere: what is known of who is near whom
    /// is then out of date.
    pub upsets: u64,
    pub stirring: Stirring,
    /// Those that have broken out, in the order in which they did.
    pub hazards: Vec<ActiveHazard>,
}

impl Environment {
    pub fn new(setup: Arc<Setup>) -> Self {
        let (clock, walls) = (Clock::new(setup.step), setup.floor.walls.clone());
        let stirring = Stirring::new(walls.sheet());
        Self { setup, clock, walls, door_changes: 0, upsets: 0, stirring, hazards: Vec::new() }
    }

    /// Counts one of the [`Self::upsets`].
    pub fn upset(&mut self) {
        self.upsets += 1;
        self.stirring.wake_everyone();
    }

    #[inline]
    pub fn mesh(&self) -> &Mesh {
        &self.setup.floor.mesh
    }

    #[inline(always)]
    pub fn sheet(&self) -> &Sheet {
        self.walls.sheet()
    }

    /// Whether each door is closed.
    pub fn closed_doors(&self) -> Vec<bool> {
        (0..self.setup.doors.len()).map(|door| !self.walls.is_open(door)).collect()
    }

    /// The nearest hazard that disables, and the metres of walking to its edge.
    pub fn nearest_harm(&self, spot: Spot, p: Vec2) -> Option<(&ActiveHazard, f32)> {
        let disables =
            |active: &&ActiveHazard| self.setup.hazards[active.hazard].disables_after.is_some();
        let gaps = self
            .hazards
            .iter()
            .filter(disables)
            .map(|active| (active, active.gap(self.mesh(), spot, p)));
        gaps.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Whether walking on from `p` in a `direction` would take someone into such a hazard.
    #[inline]
    pub fn leads_into_harm(&self, spot: Spot, p: Vec2, direction: Vec2) -> bool {
        /// Metres that people look ahead, and that they keep from its edge (our choices).
        const AHEAD: f32 = 0.3;
        const BERTH: f32 = 1.0;
        !self.hazards.is_empty()
            && direction != Vec2::ZERO
            && self.nearest_harm(spot, p).is_some_and(|(active, gap)| {
                let next = p + direction * AHEAD;
                gap < BERTH && active.gap(self.mesh(), self.mesh().locate(next, spot), next) < gap
            })
    }
}
