//! What the frightened do who do not simply run: those who keep to their goal, hide, or do as they
//! were told. Every constant here is our choice.

use super::course::Aim;
use super::journey::Visit;
use super::places::FROM_HARM;
use super::safe_zones::GRAVE;
use super::traveller::{Request, Traveller};
use crate::setup::{Leg, WhenAfraid};
use crate::terms::Action;

/// Metres from a threat in plain sight at which someone who lies low has been found, and runs.
const FOUND: f32 = 4.0;

impl Traveller<'_> {
    /// None for someone who runs for an exit.
    #[inline]
    pub fn aim_despite_fright(&mut self) -> Option<Aim> {
        let when_afraid = &self.tick.env.setup.crowds[usize::from(self.crowd())].when_afraid;
        match (self.journey.diversion, when_afraid) {
            (None, WhenAfraid::Flee) => None,
            (None, WhenAfraid::Go(_))
                if !self.journey.is_recalled && self.journey.shelter().is_none() =>
            {
                self.request = Some(Request::Divert);
                Some(Aim::Nothing)
            }
            _ if self.journey.is_evacuating => None,
            _ => self.keep_to_goal(),
        }
    }

    #[inline(never)]
    fn keep_to_goal(&mut self) -> Option<Aim> {
        let leg = &self.tick.plans.stages(self.journey.plan)[usize::from(self.journey.leg)].0;
        let is_at_rest = matches!(leg, Leg::Stay) || self.journey.visit == Visit::Settled;
        if is_at_rest && self.is_driven_out() {
            self.evacuate();
            return None;
        }
        // It is in flight only while it runs to where it was sent, or to where it will hide.
        if is_at_rest || self.journey.diversion.is_none() {
            self.intent.action = Action::Walk;
        }
        self.journey.sets_off_at = 0.0;
        Some(self.pursue_goal())
    }

    /// Nobody stands in a fire; and only someone who keeps its own goal stands beside an attacker.
    fn is_driven_out(&self) -> bool {
        let env = self.tick.env;
        let mut grave = self.tick.routes.threats().iter().filter(|threat| threat.strength >= GRAVE);
        let has_found = |there| {
            env.sheet().distance(self.here, there) < FOUND && env.walls.in_sight(self.here, there)
        };
        env.nearest_harm(self.spot(), self.here).is_some_and(|(_, gap)| gap < FROM_HARM / 2.0)
            || self.journey.diversion.is_some() && grave.any(|threat| has_found(threat.position))
    }
}
