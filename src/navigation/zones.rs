//! Going to a zone, finding a place in it and waiting there. Reads the zone and how crowded it is
//! round a person; writes the journey. Every constant here is our choice.

use super::course::Aim;
use super::journey::Journey;
use super::route_cache::RouteId;
use super::traveller::{ELBOW_ROOM, THERE, Traveller};
use crate::floor::region::Region;
use crate::terms::{Amount, Chance};

/// Metres into a zone that someone who will wait there walks, at most.
const SPREADING: f32 = 20.0;
/// Metres out of its zone that someone waiting may be pushed before walking back.
const JOSTLED: f32 = 1.0;
/// A zone seems full to someone within so many metres of it, among so many people per m², who
/// makes less than so many metres a second.
const OVERFLOW: f32 = 15.0;
const PACKED: f32 = 3.0;
const HELD_UP: f32 = 0.15;
/// Seconds for which that person then stands, at the least and the most, and tries again.
const STANDING_BY: [f32; 2] = [4.0, 12.0];
const PRESSING_ON: f32 = 1.0;
/// Seconds between the looks for a better place of someone who waits in a packed part of a zone.
const SHIFTING: f32 = 15.0;

impl Traveller<'_> {
    pub fn visit(
        &self,
        journey: &mut Journey,
        zone: &Region,
        route: RouteId,
        wait: Amount,
        is_last: bool,
    ) -> Aim {
        if !journey.has_arrived {
            let step =
                self.tick.people.bodies.velocity[self.slot] * self.tick.env.clock.tick_seconds();
            if !zone.is_touched(self.here - step, self.here) {
                let stops = is_last && self.finds_it_full(journey, zone);
                return if stops { Aim::Nothing } else { Aim::Route(route) };
            }
            let mut chance = self.chance();
            journey.has_arrived = true;
            journey.waits_until = self.now + wait.draw(&mut chance);
            self.find_room(journey, zone, &mut chance);
        } else if self.is_cramped() && zone.contains(self.here) {
            self.find_room(journey, zone, &mut self.chance());
        }
        if !is_last && self.now >= journey.waits_until {
            (journey.leg, journey.has_arrived) = (journey.leg + 1, false);
            return Aim::Route(route);
        }
        if self.now < journey.waypoint_until && self.here.distance(journey.waypoint) > THERE {
            return Aim::Point(journey.waypoint);
        }
        journey.waypoint_until = 0.0;
        if zone.contains(self.here) || self.way(route).distance < JOSTLED {
            Aim::Nothing
        } else {
            Aim::Route(route)
        }
    }

    /// Picks a place to wait: of two, the one further on, which leaves room for those behind.
    fn find_room(&self, journey: &mut Journey, zone: &Region, chance: &mut Chance) {
        let within = [zone.min.max(self.here - SPREADING), zone.max.min(self.here + SPREADING)];
        let mut other = *journey;
        self.pick_waypoint(journey, within, chance, |p| zone.contains(p));
        self.pick_waypoint(&mut other, within, chance, |p| zone.contains(p));
        if self.tick.people.bodies.heading[self.slot].dot(other.waypoint - journey.waypoint) > 0.0 {
            *journey = other;
        }
    }

    /// Whether it is packed here, and this person's turn to look for a better place.
    fn is_cramped(&self) -> bool {
        let (clock, people) = (self.tick.env.clock, self.tick.people);
        let turn = clock.ticks() + 7 * u64::from(people.id[self.slot]);
        people.bodies.density[self.slot] > PACKED && turn.is_multiple_of(clock.ticks_in(SHIFTING))
    }

    /// Whether to stand a while behind the crowd round a full zone, rather than press on for good.
    fn finds_it_full(&self, journey: &mut Journey, zone: &Region) -> bool {
        let bodies = &self.tick.people.bodies;
        let is_held_up = self.now >= journey.waits_until + PRESSING_ON
            && bodies.density[self.slot] > PACKED
            && bodies.velocity[self.slot].length() < HELD_UP
            && zone.is_near(self.here, OVERFLOW)
            && self
                .tick
                .env
                .walls
                .can_walk(self.here, zone.nearest(self.here).move_towards(self.here, ELBOW_ROOM));
        if is_held_up {
            journey.waits_until = self.now + self.chance().between(STANDING_BY[0], STANDING_BY[1]);
        }
        self.now < journey.waits_until
    }
}
