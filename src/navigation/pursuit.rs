//! Where a person stands with its goal, for explanations.

use super::course::Stance;
use super::journey::Visit;
use super::system::Navigation;
use crate::setup::Leg;
use crate::space::Environment;

pub(crate) struct Pursuit<'a> {
    /// The stage of its itinerary.
    pub leg: &'a Leg,
    /// It has dropped that for the best exit.
    pub is_evacuating: bool,
    /// The exit that it is bound for.
    pub exit: Option<usize>,
    /// It knows of no exit, and looks for one.
    pub is_searching: bool,
    /// It has reached the zone of its leg.
    pub has_arrived: bool,
    /// The times at which it sets off, and at which it heeds an alarm that it has heard.
    pub sets_off_at: f32,
    pub heeds_alarm_at: Option<f32>,
}

impl Navigation {
    pub fn pursuit(&self, env: &Environment, slot: usize) -> Pursuit<'_> {
        let journey = &self.travellers.journey[slot];
        let destination = journey.route.map(|route| route.destination() as usize);
        Pursuit {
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
