//! Doors and hazards: the parts of the floor that change. Each change redraws the routes.

use std::sync::Arc;

use super::World;
use crate::floor::BESIDE_A_DOOR;
use crate::floor::routes::Conditions;
use crate::perception::hazard::Front;

/// Metres that a hazard spreads before the routes round it are drawn again.
const REROUTE_AFTER: f32 = 0.3;

#[derive(Clone, Default)]
pub(crate) struct Hazards {
    pub fronts: Vec<Front>,
    /// For each front, its reach when routes last knew it.
    routed: Vec<f32>,
    /// Those broken out, in the scene's order.
    begun: Vec<bool>,
}

impl World {
    /// Lets hazards break out and grow.
    pub(super) fn hazards_spread(&mut self) {
        let (setup, now) = (Arc::clone(&self.setup), self.clock.time());
        let mut changed = false;
        self.hazards.begun.resize(setup.hazards.len(), false);
        for (index, hazard) in setup.hazards.iter().enumerate() {
            if self.clock.has_reached(hazard.at)
                && !std::mem::replace(&mut self.hazards.begun[index], true)
            {
                let spread =
                    setup.floor.mesh.spread(&hazard.place.region.area, &self.door_conditions());
                self.hazards.fronts.extend(spread.map(|spread| Front {
                    hazard: index,
                    spread: Arc::new(spread),
                    reach: 0.0,
                }));
                self.hazards.routed.resize(self.hazards.fronts.len(), 0.0);
                changed = true;
            }
        }
        for (front, &routed) in self.hazards.fronts.iter_mut().zip(&self.hazards.routed) {
            let hazard = &setup.hazards[front.hazard];
            front.reach = hazard.spread * (now - hazard.at).max(0.0) as f32;
            changed |= front.reach - routed >= REROUTE_AFTER && self.clock.is_regrouping();
        }
        if changed {
            self.reroute();
        }
    }

    /// Disables those who have been inside a hazard for too long.
    pub(super) fn hazards_harm(&mut self) {
        for front in &self.hazards.fronts {
            let Some(limit) = self.setup.hazards[front.hazard].disables_after else { continue };
            let (people, mesh) = (&self.people, &self.setup.floor.mesh);
            let is_inside = |&slot: &usize| {
                front.gap(mesh, people.spot[slot], people.bodies.position[slot]) <= 0.0
            };
            for slot in people.select(|slot| Some(slot).filter(is_inside)) {
                self.wayfinding.harm(slot, self.clock.tick_seconds() / limit);
            }
        }
    }

    /// Lets `walk` move everyone but those who are down. The others step over them, or a few
    /// bodies would seal a door.
    pub(super) fn among_the_upright(&mut self, walk: impl FnOnce(&mut Self)) {
        let mut fallen = Vec::new();
        if !self.hazards.fronts.is_empty() {
            fallen = self.people.select(|slot| self.wayfinding.is_down(slot).then_some(slot));
        }
        fallen.iter().for_each(|&slot| self.people.bodies.present[slot] = false);
        walk(self);
        let bodies = &mut self.people.bodies;
        for slot in fallen {
            (bodies.present[slot], bodies.velocity[slot]) = (true, glam::Vec2::ZERO);
            (bodies.pressure[slot], bodies.density[slot]) = (0.0, 0.0);
        }
    }

    /// Opens or closes a door. Closing it on someone sets them down on the nearer side.
    pub(super) fn work_door(&mut self, door: usize, open: bool) {
        if self.walls.is_open(door) == open {
            return;
        }
        self.walls.set_open(door, open);
        let region = Arc::clone(&self.setup.doors[door].place.region);
        for slot in 0..self.people.slots() {
            let p = self.people.bodies.position[slot];
            if let Some(free) = (!open && region.is_near(p, 0.2))
                .then(|| self.walls.nearest_free(p, BESIDE_A_DOOR))
                .flatten()
            {
                self.put(slot, free);
            }
        }
        let (mesh, doors) = (&self.setup.floor.mesh, self.door_conditions());
        for front in &mut self.hazards.fronts {
            let source = &self.setup.hazards[front.hazard].place.region.area;
            if let Some(spread) = front.spread.resumed(mesh, source, &doors, front.reach) {
                front.spread = Arc::new(spread);
            }
        }
        self.reroute();
    }

    /// Moves someone in no time.
    pub fn put(&mut self, slot: usize, position: glam::Vec2) {
        self.people.bodies.position[slot] = position;
        self.people.spot[slot] = self.setup.floor.mesh.locate(position, Default::default());
    }

    fn door_conditions(&self) -> Conditions {
        super::wayfinding::door_conditions(&self.walls, self.setup.doors.len())
    }

    fn reroute(&mut self) {
        let dangers = self
            .hazards
            .fronts
            .iter()
            .map(|front| (Arc::clone(&front.spread), front.reach))
            .collect();
        self.wayfinding
            .reroute(&self.setup.floor.mesh, Conditions { dangers, ..self.door_conditions() });
        self.hazards.routed = self.hazards.fronts.iter().map(|front| front.reach).collect();
    }
}
