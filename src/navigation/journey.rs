//! What navigation keeps for each person: how far it is along its itinerary, the exits that it
//! knows, and its course.

use glam::Vec2;

use super::course::Course;
use super::route_cache::PlanId;
use crate::people::columns::columns;
use crate::setup::ExitSet;

columns! {
    pub(super) struct Travellers of TravellerRow {
        pub journey: Journey,
        pub known: ExitSet,
        pub course: Course,
    }
}

#[derive(Clone, Copy)]
pub(super) struct Journey {
    pub plan: PlanId,
    pub leg: u16,
    /// The exit last chosen as the best.
    pub exit: Option<u8>,
    /// The goal is dropped for the best exit, until the all-clear or a new goal.
    pub is_evacuating: bool,
    /// It has had the all-clear or a new goal while in flight, so this flight does not drop the goal.
    pub is_recalled: bool,
    /// It has reached the zone of its leg.
    pub has_arrived: bool,
    /// It needs an exit, and no route leads to one.
    pub is_lost: bool,
    heeds_alarms: bool,
    /// Seconds that it takes to respond.
    delay: f32,
    pub sets_off_at: f32,
    /// When it makes for an exit if it is then staying or wandering.
    pub heeds_alarm_at: f32,
    /// When it goes on to the next leg, once it has arrived; before that, when it tries again.
    pub waits_until: f32,
    pub waypoint: Vec2,
    /// When it gives up on the waypoint.
    pub waypoint_until: f32,
}

impl Journey {
    pub fn new(plan: PlanId, delay: f32, heeds_alarms: bool) -> Self {
        Self {
            plan,
            leg: 0,
            exit: None,
            is_evacuating: false,
            is_recalled: false,
            has_arrived: false,
            is_lost: false,
            heeds_alarms,
            delay,
            sets_off_at: 0.0,
            heeds_alarm_at: f32::INFINITY,
            waits_until: 0.0,
            waypoint: Vec2::ZERO,
            waypoint_until: 0.0,
        }
    }

    pub fn take_up(&mut self, plan: PlanId) {
        *self = Self { is_recalled: true, ..Self::new(plan, self.delay, self.heeds_alarms) };
    }

    pub fn hear_alarm(&mut self, now: f32) {
        if self.heeds_alarms {
            self.heeds_alarm_at = self.heeds_alarm_at.min(now + self.delay);
        }
    }

    pub fn hear_all_clear(&mut self) {
        (self.is_evacuating, self.is_recalled, self.heeds_alarm_at) = (false, true, f32::INFINITY);
    }
}
