//! Who is waiting, and who is safe. Every constant here is our choice.

use super::course::Stance;
use super::journey::{Bound, Outlook, Visit};
use super::route_cache::DestinationId;
use super::system::Navigation;
use crate::floor::routes::Spot;
use crate::people::People;
use crate::space::Environment;
use crate::terms::{CrowdId, Mobility};

/// Someone on its way is held up below this share of the speed that it wishes for, or of a metre a
/// second if that is less.
const HELD_UP: f32 = 0.4;
/// Metres that someone may be jostled out of a safe zone in which it has a place.
const JOSTLED: f32 = 1.5;

impl Navigation {
    /// Whether a person wants to get on and is held up: in a queue, at a shut door, for its turn, or by
    /// stewards. A wait of its own choosing is none of those.
    #[inline]
    pub fn is_waiting(&self, people: &People, slot: usize) -> bool {
        let (course, bodies) = (self.course(slot), &people.bodies);
        match course.stance {
            Stance::Held => true,
            Stance::Waiting => self.travellers.journey[slot].outlook == Outlook::Barred,
            Stance::Idle | Stance::Strolling => false,
            Stance::Travelling | Stance::Chasing | Stance::Searching => {
                let wish = bodies.wish[slot];
                course.yielding.is_some()
                    || bodies.velocity[slot].dot(wish.direction) < HELD_UP * wish.speed.min(1.0)
            }
        }
    }

    /// The index among all zones of the safe zone that a person is in. It must be meant for the
    /// person, who is on its feet and in no hazard.
    pub fn safe_zone_of(&self, env: &Environment, people: &People, slot: usize) -> Option<usize> {
        let (setup, bodies, journey) =
            (&*env.setup, &people.bodies, &self.travellers.journey[slot]);
        let here = bodies.position[slot];
        let (_, safe) =
            self.safe_zones.destinations().zip(&setup.safe_zones).find(|&(id, safe)| {
                let has_place = || {
                    journey.visit != Visit::Approaching
                        && journey.bound(&self.plans) == Bound::To(id)
                };
                setup.region_of(safe).is_near(here, JOSTLED)
                    && self.safe_zones.admits(id, people.crowd[slot], setup)
                    && (has_place() || setup.region_of(safe).contains(here))
            })?;
        let is_clear = env.nearest_harm(bodies.spot[slot], here).is_none_or(|(_, gap)| gap > 0.0);
        (is_clear && !bodies.is_down(slot)).then_some(safe.zone)
    }

    pub fn is_safe(&self, env: &Environment, people: &People, slot: usize) -> bool {
        self.safe_zone_of(env, people, slot).is_some()
    }

    /// Whether one of a crowd could get from a spot to a safe zone, with every door open.
    pub fn can_reach_safe_zone(
        &self,
        env: &Environment,
        crowd: CrowdId,
        spot: Spot,
        mobility: Mobility,
    ) -> bool {
        self.safe_zones_for(env, crowd).any(|zone| self.routes.is_connected(zone, spot, mobility))
    }

    pub(super) fn safe_zones_for(
        &self,
        env: &Environment,
        crowd: CrowdId,
    ) -> impl Iterator<Item = DestinationId> {
        self.safe_zones
            .destinations()
            .filter(move |&id| self.safe_zones.admits(id, crowd, &env.setup))
    }
}
