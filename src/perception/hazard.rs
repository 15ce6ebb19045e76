//! How far a hazard has spread, and how it is perceived.

use std::sync::Arc;

use glam::Vec2;

use super::fade;
use crate::floor::routes::{Mesh, Spot, Spread};
use crate::terms::{Origin, Place, Stimulus, StimulusKind};

/// Metres of walking from a hazard's edge within which it frightens (our choice).
pub(crate) const HAZARD_RANGE: f32 = 8.0;

/// Metres between the samples that tell which way the hazard lies.
const PROBE: f32 = 0.1;

/// A hazard that has broken out.
#[derive(Clone)]
pub(crate) struct Front {
    /// Its index in the scene.
    pub hazard: usize,
    pub spread: Arc<Spread>,
    /// Metres that it has spread.
    pub reach: f32,
}

impl Front {
    /// Metres of walking to its edge: zero or less inside it.
    pub fn gap(&self, mesh: &Mesh, spot: Spot, p: Vec2) -> f32 {
        self.spread.distance(mesh, spot, p) - self.reach
    }

    pub(super) fn perceived(&self, mesh: &Mesh, spot: Spot, p: Vec2) -> Option<Stimulus> {
        let gap = self.gap(mesh, spot, p);
        (gap < HAZARD_RANGE).then(|| {
            let slope = |step: Vec2| self.gap(mesh, mesh.locate(p + step, spot), p + step) - gap;
            let away = Vec2::new(slope(Vec2::X * PROBE), slope(Vec2::Y * PROBE)).try_normalize();
            Stimulus {
                place: away.map(|away| Place(p - away * gap.max(1.0))),
                ..Stimulus::new(
                    StimulusKind::Threat,
                    fade(gap, HAZARD_RANGE),
                    Origin::Hazard(self.hazard as u32),
                )
            }
        })
    }
}
