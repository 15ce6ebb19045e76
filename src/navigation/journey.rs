//! What navigation keeps for each person: how far it is along its itinerary, what it knows of the
//! floor, and its course.

use std::num::NonZeroU16;
use std::sync::Arc;

use glam::Vec2;

use super::course::Course;
use super::plans::{PlanId, Plans};
use super::route_cache::{DestinationId, RouteId};
use crate::floor::routes::Path;
use crate::people::columns::columns;
use crate::setup::{ExitSet, Leg};

columns! {
    pub(super) struct Travellers of TravellerRow {
        pub journey: Journey,
        pub memory: Memory,
        pub course: Course,
    }
}

/// What a way holds in store, from the best to the worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Outlook {
    #[default]
    Clear,
    /// It passes a hazard that would injure.
    Harmful,
    /// It passes a closed door.
    Barred,
    /// It passes a hazard that would put the person down.
    Fatal,
}

impl Outlook {
    /// Whether anything but the only way out is given up for it.
    pub fn is_dangerous(self) -> bool {
        matches!(self, Self::Harmful | Self::Fatal)
    }
}

/// How far a person has come with the zone of its leg.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Visit {
    #[default]
    Approaching,
    /// It is in the zone, and has no place in it yet.
    Arrived,
    /// It is walking to its place, which is its waypoint.
    Placed,
    Settled,
    /// No place in the zone is safe.
    Refused,
}

/// Why a person has put its own goal aside for another, which it keeps to in a fright.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Diversion {
    Fright,
    Told,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Journey {
    pub plan: PlanId,
    pub leg: u16,
    /// The route last chosen for this leg.
    pub route: Option<RouteId>,
    /// That of its route or path.
    pub outlook: Outlook,
    pub visit: Visit,
    /// It has weighed the routes for this leg at least once.
    pub has_chosen: bool,
    /// Changes whenever it sets out for somewhere new, so that headway is counted afresh.
    pub stint: u8,
    /// The goal is dropped for the best exit, until the all-clear or a new goal.
    pub is_evacuating: bool,
    /// It has had the all-clear or a new goal while in flight, so this flight does not drop the goal.
    pub is_recalled: bool,
    /// It knows of a threat, and takes routes that keep away from them.
    pub is_wary: bool,
    pub diversion: Option<Diversion>,
    /// The safe zone that it has reached in place of an exit, as its destination plus 1.
    shelter: Option<NonZeroU16>,
    heeds_alarms: bool,
    /// Seconds that it takes to respond.
    delay: f32,
    pub sets_off_at: f32,
    /// When it makes for an exit if it is then staying or wandering.
    pub heeds_alarm_at: f32,
    /// When it goes on from its zone; or when it tires of a closed door.
    pub waits_until: f32,
    /// Its place in a zone, the end of its stroll, or where its guide last was.
    pub waypoint: Vec2,
    /// When it gives up on either of the last two.
    pub waypoint_until: f32,
}

/// What is read only now and then, and so is kept apart from the journey.
#[derive(Clone)]
pub(super) struct Memory {
    pub exits: ExitSet,
    pub path: Option<OwnPath>,
    /// A bit for each room that it has searched.
    pub searched: Option<Arc<[u64]>>,
}

#[derive(Clone)]
pub(super) struct OwnPath {
    pub path: Arc<Path>,
    /// The point that it is walking to.
    pub next: u32,
    /// The terrain that it was found in.
    pub epoch: u32,
    /// The stint that it was found for.
    pub stint: u8,
}

/// Where a person needs to get just now.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bound {
    Nowhere,
    AnyExit,
    To(DestinationId),
}

impl Journey {
    pub fn new(plan: PlanId, delay: f32, heeds_alarms: bool) -> Self {
        Self {
            plan,
            leg: 0,
            route: None,
            outlook: Outlook::Clear,
            visit: Visit::Approaching,
            has_chosen: false,
            stint: 0,
            is_evacuating: false,
            is_recalled: false,
            is_wary: false,
            diversion: None,
            shelter: None,
            heeds_alarms,
            delay,
            sets_off_at: 0.0,
            heeds_alarm_at: f32::INFINITY,
            waits_until: f32::INFINITY,
            waypoint: Vec2::ZERO,
            waypoint_until: 0.0,
        }
    }

    pub fn take_up(&mut self, plan: PlanId) {
        let fresh = Self::new(plan, self.delay, self.heeds_alarms);
        *self = Self { is_recalled: true, is_wary: self.is_wary, stint: self.stint, ..fresh };
        self.set_out();
    }

    /// The same. Given the time and the plans, it first waits out its delay: from now if it was idle,
    /// or else what is left of one that has begun.
    pub fn take_up_after(&mut self, plan: PlanId, delayed: Option<(f32, &Plans)>) {
        let sets_off_at = delayed.map_or(0.0, |(now, plans)| {
            match &plans.stages(self.plan)[usize::from(self.leg)..] {
                _ if self.is_evacuating => self.sets_off_at,
                [(Leg::Stay | Leg::Wander, _), ..] => self.heeds_alarm_at.min(now + self.delay),
                [(Leg::Zone { .. }, _)] if self.visit != Visit::Approaching => {
                    self.heeds_alarm_at.min(now + self.delay)
                }
                _ => self.sets_off_at,
            }
        });
        self.take_up(plan);
        self.sets_off_at = sets_off_at;
    }

    #[inline]
    pub fn shelter(&self) -> Option<DestinationId> {
        self.shelter.map(|number| DestinationId::from(number.get()) - 1)
    }

    /// Safe zones come straight after the exits, so their numbers are small.
    pub fn enter_shelter(&mut self, zone: DestinationId) {
        self.set_out();
        (self.shelter, self.visit) = (NonZeroU16::new(zone as u16 + 1), Visit::Arrived);
    }

    /// The flight that it was recalled from is over.
    pub fn end_recall(&mut self) {
        self.is_recalled = false;
        if self.shelter.is_some() && !self.is_evacuating {
            self.set_out();
        }
    }

    /// Forgets the way that it was going.
    pub fn set_out(&mut self) {
        (self.route, self.outlook, self.has_chosen) = (None, Outlook::Clear, false);
        (self.visit, self.waits_until, self.shelter) = (Visit::Approaching, f32::INFINITY, None);
        self.next_stint();
    }

    pub fn next_stint(&mut self) {
        self.stint = self.stint.wrapping_add(1);
    }

    pub fn next_leg(&mut self) {
        self.leg += 1;
        self.set_out();
    }

    pub fn evacuate(&mut self) {
        if !std::mem::replace(&mut self.is_evacuating, true) {
            // Someone already on the way to an exit has made that choice, and keeps it.
            let (route, outlook) = (self.route, self.outlook);
            self.set_out();
            (self.route, self.outlook) = (route, outlook);
        }
    }

    pub fn hear_alarm(&mut self, now: f32) {
        if self.heeds_alarms {
            self.heeds_alarm_at = self.heeds_alarm_at.min(now + self.delay);
        }
    }

    pub fn hear_all_clear(&mut self) {
        if std::mem::take(&mut self.is_evacuating) {
            self.set_out();
        }
        (self.is_recalled, self.is_wary, self.heeds_alarm_at) = (true, false, f32::INFINITY);
    }

    pub fn bound(&self, plans: &Plans) -> Bound {
        if let Some(zone) = self.shelter() {
            return Bound::To(zone);
        }
        match &plans.stages(self.plan)[usize::from(self.leg)] {
            _ if self.is_evacuating => Bound::AnyExit,
            (Leg::BestExit, _) => Bound::AnyExit,
            (_, Some(destination)) => Bound::To(*destination),
            (_, None) => Bound::Nowhere,
        }
    }
}
