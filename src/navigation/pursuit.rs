//! Where a person stands with its goal, for explanations.

use super::course::Stance;
use super::journey::{Diversion, Visit};
use super::system::Navigation;
use crate::people::People;
use crate::setup::Leg;
use crate::space::Environment;

pub(crate) struct Pursuit<'a> {
    /// The stage of its itinerary.
    pub leg: &'a Leg,
    /// It has dropped that for the best exit.
    pub is_evacuating: bool,
    /// The exit that it is bound for.
    pub exit: Option<usize>,
    /// The index among all zones of the safe zone that it is bound for instead, or has reached.
    pub safe_zone: Option<usize>,
    /// Why it has put its own goal aside, and the event that told it to.
    pub diversion: Option<Diversion>,
    pub told_by: Option<usize>,
    pub is_held_back: bool,
    /// It knows of no exit, and looks for one.
    pub is_searching: bool,
    /// It has reached the zone of its leg.
    pub has_arrived: bool,
    /// The times at which it sets off, and at which it heeds an alarm that it has heard.
    pub sets_off_at: f32,
    pub heeds_alarm_at: Option<f32>,
}

impl Navigation {
    pub fn pursuit(&self, env: &Environment, people: &People, slot: usize) -> Pursuit<'_> {
        let journey = &self.travellers.journey[slot];
        let destination = journey.route.map(|route| route.destination() as usize);
        let safe_zone = journey.shelter().or(journey.route.map(|route| route.destination()));
        let own_goal = self.diversions.of(people.id[slot]).filter(|_| journey.diversion.is_some());
        Pursuit {
            safe_zone: safe_zone
                .and_then(|id| Some(env.setup.safe_zones[self.safe_zones.index_of(id)?].zone)),
            diversion: journey.diversion,
            told_by: own_goal.and_then(|own| own.told_by),
            is_held_back: self.course(slot).stance == Stance::Held,
            leg: &self.plans.stages(journey.plan)[usize::from(journey.leg)].0,
            is_evacuating: journey.is_evacuating,
            exit: destination.filter(|&exit| exit < env.setup.exits.len()),
            is_searching: self.course(slot).stance == Stance::Searching,
            has_arrived: !matches!(journey.visit, Visit::Approaching | Visit::Refused),
            sets_off_at: journey.sets_off_at,
            heeds_alarm_at: Some(journey.heeds_alarm_at).filter(|time| time.is_finite()),
        }
    }
}
