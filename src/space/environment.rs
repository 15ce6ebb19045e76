//! The place and time of a run. Every system reads it, and only events and the clock change it.

use std::sync::Arc;

use super::hazard::ActiveHazard;
use crate::floor::routes::{Conditions, Mesh};
use crate::floor::walls::Walls;
use crate::setup::Setup;
use crate::terms::clock::Clock;

#[derive(Clone)]
pub(crate) struct Environment {
    pub setup: Arc<Setup>,
    pub clock: Clock,
    /// With the doors as they are now.
    pub walls: Walls,
    /// Those that have broken out, in the order in which they did.
    pub hazards: Vec<ActiveHazard>,
}

impl Environment {
    pub fn new(setup: Arc<Setup>) -> Self {
        let (clock, walls) = (Clock::new(setup.step), setup.floor.walls.clone());
        Self { setup, clock, walls, hazards: Vec::new() }
    }

    #[inline]
    pub fn mesh(&self) -> &Mesh {
        &self.setup.floor.mesh
    }

    /// Which doors are closed, in the form that routes and hazards are drawn from.
    pub fn door_conditions(&self) -> Conditions {
        let closed = (0..self.setup.doors.len()).map(|door| !self.walls.is_open(door)).collect();
        Conditions { closed, dangers: Vec::new() }
    }
}
