//! How far a hazard has spread.

use std::sync::Arc;

use glam::Vec2;

use crate::floor::routes::{Mesh, Spot, Spread};

/// Metres of walking from a hazard's edge within which it frightens (our choice).
pub(crate) const HAZARD_RANGE: f32 = 8.0;

/// A hazard that has broken out.
#[derive(Clone)]
pub(crate) struct ActiveHazard {
    /// Its index in the scene.
    pub hazard: usize,
    pub spread: Arc<Spread>,
    /// Metres that it has spread.
    pub reach: f32,
}

impl ActiveHazard {
    /// Metres of walking to its edge: zero or less inside it.
    pub fn gap(&self, mesh: &Mesh, spot: Spot, p: Vec2) -> f32 {
        self.spread.distance(mesh, spot, p) - self.reach
    }
}
