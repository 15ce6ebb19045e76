//! One person on one tick, with all that it may consult. Every constant here is our choice.

use glam::Vec2;

use super::course::Aim;
use super::journey::Journey;
use super::route_cache::{RouteCache, RouteId};
use super::traffic::Traffic;
use crate::floor::routes::Way;
use crate::people::People;
use crate::space::Environment;
use crate::terms::clock::Schedule;
use crate::terms::{Action, Chance, Intent, Purpose};

/// Seconds between one person's looks at the other exits; and along its route, for hazards.
const RECONSIDERING: f32 = 2.0;
const LOOKING: f32 = 1.0;
/// Metres from a waypoint that count as being there.
pub(super) const THERE: f32 = 0.4;
/// Metres to the next waypoint of a wanderer, at most; and the seconds that it may linger.
const ROAMING: f32 = 12.0;
const LINGERING: f32 = 4.0;
/// Metres that a waypoint keeps from walls.
pub(super) const ELBOW_ROOM: f32 = 0.3;

/// What is the same for everyone on one tick.
pub(super) struct Tick<'a> {
    pub env: &'a Environment,
    pub people: &'a People,
    pub routes: &'a RouteCache,
    pub traffic: &'a Traffic,
    pub reconsidering: Schedule,
    pub looking: Schedule,
}

impl<'a> Tick<'a> {
    pub fn new(
        env: &'a Environment,
        people: &'a People,
        routes: &'a RouteCache,
        traffic: &'a Traffic,
    ) -> Self {
        let (reconsidering, looking) =
            (env.clock.schedule(RECONSIDERING), env.clock.schedule(LOOKING));
        Self { env, people, routes, traffic, reconsidering, looking }
    }
}

pub(super) struct Traveller<'a> {
    pub tick: &'a Tick<'a>,
    pub slot: usize,
    pub here: Vec2,
    pub intent: Intent,
    pub now: f32,
}

impl<'a> Traveller<'a> {
    #[inline]
    pub fn new(tick: &'a Tick, slot: usize, intent: Intent) -> Self {
        let now = tick.env.clock.steps as f32 * tick.env.clock.step as f32;
        Self { tick, slot, here: tick.people.bodies.position[slot], intent, now }
    }

    #[inline]
    pub fn is_due(&self, schedule: Schedule) -> bool {
        schedule.is_due_for(self.tick.people.id[self.slot])
    }

    #[inline]
    pub fn way(&self, route: RouteId) -> Way {
        let Tick { routes, env, people, .. } = self.tick;
        routes.way(route, env.mesh(), people.bodies.spot[self.slot], self.here)
    }

    #[inline]
    pub fn free_speed(&self) -> f32 {
        self.tick.people.bodies.free_speed[self.slot]
    }

    pub fn wander(&self, journey: &mut Journey) -> Aim {
        if self.now >= journey.waypoint_until {
            self.pick_waypoint(
                journey,
                [self.here - ROAMING, self.here + ROAMING],
                &mut self.chance(),
                |_| true,
            );
        }
        if self.here.distance(journey.waypoint) > THERE {
            return Aim::Point(journey.waypoint);
        }
        let lingering = if self.intent.action == Action::Flee { 0.0 } else { LINGERING };
        journey.waypoint_until = journey.waypoint_until.min(self.now + lingering);
        Aim::Nothing
    }

    /// Picks a point of a box that can be walked to straight. Later tries stay nearer, for narrow places.
    pub fn pick_waypoint(
        &self,
        journey: &mut Journey,
        [min, max]: [Vec2; 2],
        chance: &mut Chance,
        suits: impl Fn(Vec2) -> bool,
    ) {
        let walls = &self.tick.env.walls;
        let tries = [1.0, 1.0, 1.0, 1.0, 0.5, 0.5, 0.5, 0.25, 0.25, 0.1].into_iter();
        let mut points = tries.map(|reach| {
            self.here
                .lerp(Vec2::new(chance.between(min.x, max.x), chance.between(min.y, max.y)), reach)
        });
        journey.waypoint = points
            .find(|&p| suits(p) && walls.is_clear(p, ELBOW_ROOM) && walls.can_walk(self.here, p))
            .unwrap_or(self.here);
        journey.waypoint_until = self.now
            + 1.0
            + 2.0 * self.here.distance(journey.waypoint) / self.free_speed().max(0.1);
    }

    pub fn chance(&self) -> Chance {
        Chance::new(
            self.tick.env.setup.seed,
            self.tick.people.id[self.slot],
            self.tick.env.clock.ticks(),
            Purpose::Waypoint,
        )
    }
}
