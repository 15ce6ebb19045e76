//! One person on one tick, with all that it may consult. Every constant here is our choice.

use std::sync::OnceLock;

use glam::Vec2;

use super::course::{Aim, Course, Stance};
use super::estimate::Weigher;
use super::guides::Guides;
use super::journey::{Journey, Memory};
use super::places::Occupancy;
use super::plans::Plans;
use super::queues::Queues;
use super::route_cache::{Needs, RouteCache, RouteId};
use super::safe_zones::SafeZones;
use super::search_map::SearchMap;
use crate::floor::routes::{Pathfinder, Spot};
use crate::floor::sheet::Sheet;
use crate::people::People;
use crate::people::bodies::Bodies;
use crate::space::Environment;
use crate::terms::clock::Schedule;
use crate::terms::{Chance, CrowdId, Intent, Mobility, Purpose};

/// Seconds between one person's weighings of the other ways; and between its looks around.
pub(super) const RECONSIDERING: f32 = 2.0;
pub(super) const LOOKING: f32 = 0.5;
/// The least metres a second that ways are weighed at.
pub(super) const LEAST_SPEED: f32 = 0.05;
/// People per m² from which someone who would only have to wait further on stops where it is. At the
/// back of a crowd half the floor round it is empty, so the crowd stands at about 3.
const CROWDED: f32 = 1.8;

/// What is the same for everyone on one tick.
pub(super) struct Tick<'a> {
    pub env: &'a Environment,
    pub people: &'a People,
    pub plans: &'a Plans,
    pub routes: &'a RouteCache,
    pub queues: &'a Queues,
    pub guides: &'a Guides,
    pub occupancy: &'a Occupancy,
    pub safe_zones: &'a SafeZones,
    pub search_map: &'a OnceLock<SearchMap>,
    /// Seconds since the start.
    pub now: f32,
    /// Doors, hazards or threats have changed since the last tick.
    pub has_changed: bool,
    pub reconsidering: Schedule,
    pub looking: Schedule,
}

/// What a person cannot settle alone, because others may want the same on the same tick.
#[derive(Clone, Copy)]
pub(super) enum Request {
    /// To change to this route.
    Switch(RouteId),
    /// A place in its zone, no more than so many metres off.
    Place(f32),
    /// The goal that its crowd has for when it is afraid.
    Divert,
}

pub(super) struct Traveller<'a> {
    pub tick: &'a Tick<'a>,
    pub bodies: &'a Bodies,
    pub slot: usize,
    pub here: Vec2,
    pub now: f32,
    pub intent: Intent,
    pub journey: &'a mut Journey,
    pub memory: &'a mut Memory,

    // What deciding gives, beside the aim.
    pub stance: Stance,
    pub may_leave: bool,
    /// Metres a second.
    pub speed: f32,
    /// Metres of its path that are left.
    pub remaining: Option<f32>,
    pub request: Option<Request>,
}

impl<'a> Traveller<'a> {
    #[inline]
    pub fn new(
        tick: &'a Tick,
        slot: usize,
        intent: Intent,
        journey: &'a mut Journey,
        memory: &'a mut Memory,
    ) -> Self {
        let bodies = &tick.people.bodies;
        Self {
            tick,
            bodies,
            slot,
            here: bodies.position[slot],
            now: tick.now,
            intent,
            journey,
            memory,
            stance: Stance::Idle,
            may_leave: true,
            speed: Course::speed_for(&intent, bodies.free_speed[slot]),
            remaining: None,
            request: None,
        }
    }

    #[inline]
    pub fn is_due(&self, schedule: Schedule) -> bool {
        schedule.is_due_for(self.tick.people.id[self.slot])
    }

    #[inline]
    pub fn crowd(&self) -> CrowdId {
        self.tick.people.crowd[self.slot]
    }

    #[inline]
    pub fn spot(&self) -> Spot {
        self.bodies.spot[self.slot]
    }

    #[inline]
    pub fn mobility(&self) -> Mobility {
        self.bodies.mobility(self.slot)
    }

    #[inline]
    pub fn needs(&self) -> Needs {
        Needs { is_wary: self.journey.is_wary, mobility: self.mobility() }
    }

    pub fn weigher(&self) -> Weigher<'a> {
        let Tick { env, routes, queues, .. } = *self.tick;
        let speed = self.speed.max(LEAST_SPEED);
        Weigher { mesh: env.mesh(), routes, queues, bodies: self.bodies, slot: self.slot, speed }
    }

    pub fn pathfinder(&self, toll_set: usize) -> Pathfinder<'a> {
        self.tick.routes.pathfinder(toll_set, self.needs())
    }

    #[inline]
    pub fn sheet(&self) -> &'a Sheet {
        self.tick.env.sheet()
    }

    /// Metres in plan.
    #[inline]
    pub fn distance_to(&self, there: Vec2) -> f32 {
        self.sheet().offset(self.here, there).length()
    }

    pub fn can_walk_straight_to(&self, there: Vec2) -> bool {
        self.pathfinder(0).is_straight(self.spot(), self.here, there)
    }

    pub fn is_in_doorway(&self) -> bool {
        self.tick.env.setup.floor.passages.is_doorway(self.spot())
    }

    pub fn is_crowded(&self) -> bool {
        self.bodies.density[self.slot] > CROWDED
    }

    /// Stands, and lets others by.
    pub fn wait(&mut self) -> Aim {
        self.stance = Stance::Waiting;
        Aim::Nothing
    }

    pub fn chance(&self) -> Chance {
        let Tick { env, people, .. } = self.tick;
        Chance::new(env.setup.seed, people.id[self.slot], env.clock.ticks(), Purpose::Waypoint)
    }
}
