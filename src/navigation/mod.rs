//! Where people go. On each tick it reads their goals and intents, and chooses a course for each; on
//! each step it turns the course into the body's wish.

mod choice;
mod course;
mod escape;
mod exits;
mod families;
mod journey;
mod progress;
mod route_cache;
mod steering;
mod traffic;
mod traveller;
mod zones;

use std::sync::Arc;

use glam::Vec2;
use rayon::prelude::*;

use crate::floor::routes::{Conditions, Mesh, Spot, Way};
use crate::people::bodies::Bodies;
use crate::people::columns::{BATCH, InBatches, Slot};
use crate::people::{Newcomer, People, PerPerson, Reordering};
use crate::setup::{Itinerary, Leg, Setup};
use crate::space::Environment;
use crate::terms::{CrowdId, Fault, Intent, Role};
use course::{Aim, Course};
use journey::{Journey, TravellerRow, Travellers};
use progress::JamWatch;
pub(crate) use progress::JammedPeople;
use route_cache::{PlanId, RouteCache, RouteId};
use traffic::Traffic;
use traveller::Traveller;

/// Metres that a hazard spreads before the routes round it are drawn again.
const REROUTE_AFTER: f32 = 0.3;

#[derive(Clone)]
pub(crate) struct Navigation {
    routes: RouteCache,
    traffic: Traffic,
    travellers: Travellers,
    jam_watch: JamWatch,
    is_alarmed: bool,
}

impl PerPerson for Navigation {
    fn add(&mut self, &Newcomer { crowd, delay, now, .. }: &Newcomer, setup: &Setup) {
        let crowd = usize::from(crowd);
        let heeds_alarms = setup.crowd_traits[crowd].role != Role::Trainee;
        let mut journey = Journey::new(crowd as PlanId, delay, heeds_alarms);
        if !matches!(setup.crowds[crowd].goal[0], Leg::Stay | Leg::Wander) {
            journey.sets_off_at = now + delay;
        }
        if self.is_alarmed {
            journey.hear_alarm(now);
        }
        let (known, course) = (setup.crowds[crowd].knows, Course::default());
        self.travellers.push(TravellerRow { journey, known, course });
        self.jam_watch.add();
    }

    fn reorder(&mut self, order: &Reordering) {
        self.travellers.reorder(order);
        self.jam_watch.reorder(order);
    }

    fn bytes(&self) -> usize {
        self.travellers.bytes() + self.jam_watch.bytes()
    }
}

impl Navigation {
    pub fn new(env: &Environment) -> Result<Self, Fault> {
        Ok(Self {
            routes: RouteCache::new(&env.setup, env.door_conditions())?,
            traffic: Traffic::new(env.setup.exits.len()),
            travellers: Travellers::default(),
            jam_watch: JamWatch::default(),
            is_alarmed: false,
        })
    }

    #[inline]
    pub fn course(&self, slot: usize) -> &Course {
        &self.travellers.course[slot]
    }

    /// Chooses everyone's course for this tick. `have_come` counts each crowd's arrivals so far.
    pub fn choose(
        &mut self,
        env: &Environment,
        people: &People,
        intents: &[Intent],
        have_come: &[u32],
    ) {
        let Travellers { journey, known, course } = &mut self.travellers;
        if env.clock.is_reordering() {
            self.routes.forget_unused(journey.iter().map(|journey| journey.plan));
        }
        self.routes.track_guides(env, people, have_come);
        if env.clock.is_regrouping() {
            self.jam_watch.note_progress(course, &people.bodies, env.clock.time() as f32);
            self.traffic.survey(course, &people.bodies);
        }
        let tick = traveller::Tick::new(env, people, &self.routes, &self.traffic);
        let everyone = (journey, known, course).into_par_iter().enumerate();
        everyone.in_batches(BATCH).for_each(|(slot, (journey, known, course))| {
            if people.bodies.present[slot] {
                let reacts = env.setup.crowd_traits[people.crowd[slot] as usize].reacts;
                let intent = if reacts { intents[slot] } else { Intent::CALM };
                let chosen = Traveller::new(&tick, slot, intent).course(journey, known);
                *course = Course { remaining: course.remaining, ..chosen };
            }
        });
        families::keep_together(&mut self.travellers, &self.routes, env, people);
    }

    /// Turns courses into wishes for this step.
    pub fn steer(&mut self, env: &Environment, bodies: &mut Bodies) {
        steering::steer(&self.routes, &mut self.travellers.course, env, bodies);
    }

    /// Slot and exit of all who have just entered the exit that they are bound for.
    pub fn at_their_exits(&self, env: &Environment, bodies: &Bodies) -> Vec<(Slot, usize)> {
        let (exits, seconds) = (&env.setup.exits, env.clock.step as f32);
        let has_arrived = |(slot, course): (usize, &Course)| {
            let Aim::Route(route) = course.aim else { return None };
            let (exit, here) = (exits.get(route as usize)?, bodies.position[slot]);
            let touches = exit.region.is_touched(here - bodies.velocity[slot] * seconds, here);
            (touches && bodies.present[slot]).then_some((slot as Slot, route as usize))
        };
        self.travellers
            .course
            .par_iter()
            .enumerate()
            .in_batches(8 * BATCH)
            .filter_map(has_arrived)
            .collect()
    }

    /// Whether a crowd's goal can be reached from a point, with every door open.
    pub fn can_reach(&self, setup: &Setup, crowd: usize, spot: Spot, p: Vec2) -> bool {
        let leads_there = |route: RouteId| {
            self.routes.way(route, &setup.floor.mesh, spot, p).distance.is_finite()
        };
        self.routes.plan(crowd as PlanId).iter().all(|(leg, route)| match leg {
            Leg::BestExit => (0..setup.exits.len() as RouteId).any(leads_there),
            Leg::Exit(_) | Leg::Zone { .. } => leads_there(*route),
            Leg::Stay | Leg::Wander | Leg::Follow(_) | Leg::Heading(_) => true,
        })
    }

    /// The way from a point to an exit, as things stand.
    pub fn way_to_exit(&self, exit: usize, mesh: &Mesh, spot: Spot, p: Vec2) -> Way {
        self.routes.way(exit as RouteId, mesh, spot, p)
    }

    /// The points through which a person's course leads, from where it stands.
    pub fn trace(&self, slot: usize, people: &People, mesh: &Mesh) -> Vec<Vec2> {
        /// Metres between points, and the most of them.
        const STRIDE: f32 = 0.25;
        const MOST_POINTS: usize = 2000;
        let (mut here, mut spot) = (people.bodies.position[slot], people.bodies.spot[slot]);
        let mut points = vec![here];
        match self.travellers.course[slot].aim {
            Aim::Nothing | Aim::Heading(_) => {}
            Aim::Point(there) => points.push(there),
            Aim::Route(route) => {
                while points.len() < MOST_POINTS {
                    let way = self.routes.way(route, mesh, spot, here);
                    if way.distance < STRIDE || way.direction == Vec2::ZERO {
                        break;
                    }
                    here += STRIDE * way.direction;
                    spot = mesh.locate(here, spot);
                    points.push(here);
                }
            }
        }
        points
    }

    /// Whether a person has no open route to its goal.
    pub fn is_trapped(&self, slot: usize, people: &People, mesh: &Mesh) -> bool {
        let journey = &self.travellers.journey[slot];
        let is_shut = |route| {
            let way = self.routes.way(
                route,
                mesh,
                people.bodies.spot[slot],
                people.bodies.position[slot],
            );
            way.barred || !way.distance.is_finite()
        };
        !people.bodies.is_down(slot)
            && (journey.is_lost
                || matches!(self.travellers.course[slot].aim, Aim::Route(route) if is_shut(route)))
    }

    /// Tells a crowd's followers that one of its members has left by an exit.
    pub fn note_departure(&mut self, crowd: CrowdId, exit: usize) {
        self.routes.note_departure(crowd, exit as RouteId);
    }

    /// Those who are stuck just now.
    pub fn jams(&self, env: &Environment, people: &People) -> Vec<JammedPeople> {
        self.jam_watch.jams(env, people, |slot| self.is_trapped(slot, people, env.mesh()))
    }

    /// Draws the routes again if a hazard has broken out, or has spread far enough to matter.
    pub fn follow_hazards(&mut self, env: &Environment) {
        let known = &self.routes.conditions().dangers;
        let mut spreads = env.hazards.iter().zip(known).map(|(now, known)| now.reach - known.1);
        if known.len() != env.hazards.len()
            || env.clock.is_regrouping() && spreads.any(|metres| metres >= REROUTE_AFTER)
        {
            self.reroute(env);
        }
    }

    /// Draws the routes again, for the doors and hazards as they are now.
    pub fn reroute(&mut self, env: &Environment) {
        let dangers = env.hazards.iter().map(|one| (Arc::clone(&one.spread), one.reach)).collect();
        self.routes.redraw(env.mesh(), Conditions { dangers, ..env.door_conditions() });
    }

    pub fn sound_alarm(&mut self, now: f32) {
        self.is_alarmed = true;
        self.travellers.journey.iter_mut().for_each(|journey| journey.hear_alarm(now));
    }

    pub fn give_all_clear(&mut self) {
        self.is_alarmed = false;
        self.travellers.journey.iter_mut().for_each(Journey::hear_all_clear);
    }

    /// Gives people a new goal, to be taken up at once.
    pub fn assign(&mut self, slots: &[Slot], goal: &Itinerary, setup: &Setup) {
        let plan = self.routes.adopt(goal, &setup.floor.mesh);
        slots.iter().for_each(|&slot| self.travellers.journey[slot as usize].take_up(plan));
    }
}
