//! Making for a safe zone as for an exit, and staying there.

use super::course::Aim;
use super::journey::{Diversion, Visit};
use super::route_cache::DestinationId;
use super::traveller::Traveller;
use super::zones::Call;
use crate::setup::Leg;
use crate::terms::{Action, Amount};

impl Traveller<'_> {
    /// Whether the scene has an exit, or a safe zone that is meant for it.
    #[inline]
    pub fn has_somewhere_to_go(&self) -> bool {
        let setup = &self.tick.env.setup;
        !setup.exits.is_empty() || setup.safe_zones.iter().any(|zone| zone.is_for(self.crowd()))
    }

    /// Whether an alarm takes it off this leg, which leads to `destination`.
    #[inline]
    pub fn is_free_to_evacuate(
        &self,
        leg: &Leg,
        destination: Option<DestinationId>,
        is_last: bool,
    ) -> bool {
        let (setup, safe_zones) = (&self.tick.env.setup, self.tick.safe_zones);
        let is_safe = |zone| safe_zones.admits(zone, self.crowd(), setup);
        match leg {
            _ if self.journey.diversion == Some(Diversion::Fright) => false,
            Leg::Stay | Leg::Wander => true,
            Leg::Zone { .. } => is_last && !destination.is_some_and(is_safe),
            Leg::BestExit => !setup.safe_zones.is_empty(),
            Leg::Exit(_) | Leg::Follow(_) | Leg::Heading(_) => false,
        }
    }

    /// Whether a destination will do in place of an exit. None does for someone who only goes home.
    #[inline]
    pub fn may_shelter_in(&self, destination: DestinationId) -> bool {
        (self.journey.is_evacuating || self.intent.action == Action::Flee)
            && self.tick.safe_zones.admits(destination, self.crowd(), &self.tick.env.setup)
    }

    /// Takes a place in the safe zone that it has reached, and keeps it. None if it is in none.
    pub fn shelter(&mut self) -> Option<Aim> {
        let zone = self.journey.shelter().or_else(|| self.enter_shelter())?;
        if !self.may_shelter_in(zone) {
            self.journey.set_out();
            return None;
        }
        let call = Call { zone, wait: Amount::Fixed(0.0), is_last: true, next: None };
        let aim = self.visit(call).unwrap_or_else(|| {
            if self.journey.visit != Visit::Refused {
                // The way to its place is no longer safe, and it asks for another.
                self.journey.visit = Visit::Arrived;
            }
            self.keep_from_hazards().unwrap_or_default()
        });
        if self.journey.visit == Visit::Settled {
            self.intent.action = Action::Walk;
        }
        Some(aim)
    }

    fn enter_shelter(&mut self) -> Option<DestinationId> {
        let id = self.journey.route?.destination();
        let zone = self.tick.routes.destination(id).filter(|_| self.may_shelter_in(id))?;
        let step = self.bodies.velocity[self.slot] * self.tick.env.clock.tick_seconds();
        (!zone.is_shut && zone.region.is_reached(self.here - step, self.here)).then(|| {
            self.journey.enter_shelter(id);
            id
        })
    }
}
