//! Someone who finds a hazard across the only way out that it knows looks for the signs to the
//! others. Reads the hazards and the routes; writes the exits known. Every constant is our choice.

use super::journey::Journey;
use super::route_cache::RouteId;
use super::traveller::Traveller;
use crate::setup::ExitSet;
use crate::space::hazard::{ActiveHazard, HAZARD_RANGE};

/// Metres between the points of the route that are looked at.
const STRIDE: f32 = 0.4;

impl Traveller<'_> {
    #[inline]
    pub fn look_for_escape(&self, journey: &mut Journey, known: &mut ExitSet) {
        let hazards = &self.tick.env.hazards;
        if hazards.is_empty() || *known == ExitSet::ALL {
            return;
        }
        if let Some(exit) = journey.exit.filter(|_| self.is_due(self.tick.looking))
            && hazards.iter().any(|front| self.is_cut_off(exit.into(), front))
        {
            (*known, journey.exit) = (ExitSet::ALL, None);
        }
    }

    /// Whether a hazard is near, and the route is either shut or soon leads into it.
    fn is_cut_off(&self, route: RouteId, front: &ActiveHazard) -> bool {
        let mesh = &self.tick.env.setup.floor.mesh;
        let (mut p, mut spot) = (self.here, self.tick.people.bodies.spot[self.slot]);
        front.gap(mesh, spot, p) < HAZARD_RANGE
            && (0..(HAZARD_RANGE / STRIDE) as u32).any(|_| {
                let way = self.tick.routes.way(route, mesh, spot, p);
                p += way.direction * STRIDE;
                spot = mesh.locate(p, spot);
                way.barred || front.gap(mesh, spot, p) <= 0.0
            })
    }
}
