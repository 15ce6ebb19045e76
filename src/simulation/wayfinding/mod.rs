//! From goals and intents to a wish for the legs. On each tick it chooses everyone's course; on each
//! step it turns the course into a direction.

mod atlas;
mod escape;
mod exits;
mod journey;
mod parties;
mod progress;
mod zones;

use std::sync::Arc;

use glam::Vec2;
use rayon::prelude::*;

use super::clock::Clock;
use super::setup::{Landmark, Setup};
use crate::crowd::People;
use crate::crowd::bodies::{Bodies, Wish};
use crate::crowd::columns::{BATCH, InBatches, Slot, reorder};
use crate::floor::region::Region;
use crate::floor::routes::{Conditions, Mesh, Spot};
use crate::floor::walls::Walls;
use crate::perception::hazard::Front;
use crate::terms::{Action, Amount, CrowdId, Fault, Intent, Place, Role};
use atlas::{Atlas, PlanId, RouteId};
use exits::Traffic;
pub(crate) use exits::{ExitSet, MOST_EXITS};
use journey::{Journey, Rotas, Traveller};
pub(crate) use progress::Knot;
use progress::{Progress, Release};

/// Metres within which a danger bends a route away from itself, and by how much at most. Below 1,
/// it can never turn a person back (our choices).
const SHYING_RANGE: f32 = 10.0;
const SHYING: f32 = 0.8;
/// Metres from a wall within which the route alone steers, so that nobody shies past a door.
const SHYING_ROOM: f32 = 1.0;

/// One stage of an itinerary.
#[derive(Clone)]
pub(crate) enum Leg {
    BestExit,
    Exit(usize),
    Stay,
    Wander,
    /// Go there, and wait so many seconds. As the last leg: stay there.
    Zone {
        region: Arc<Region>,
        wait: Amount,
    },
    Follow(CrowdId),
    /// Walk this way, for as long as there is floor.
    Heading(Vec2),
}

/// Never empty.
pub(crate) type Itinerary = Arc<[Leg]>;

/// What a person is making for until the next tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Aim {
    #[default]
    Nothing,
    Route(RouteId),
    Point(Vec2),
    Heading(Vec2),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Course {
    pub aim: Aim,
    pub action: Action,
    /// Metres a second.
    pub speed: f32,
    pub push: f32,
    /// What the person minds: shied from on a route, and faced when standing.
    pub minding: Option<Place>,
    /// Metres of route still to go, as of the last step.
    pub remaining: f32,
}

/// What choosing a course looks at.
pub(crate) struct Surroundings<'a> {
    pub setup: &'a Setup,
    pub walls: &'a Walls,
    pub people: &'a People,
    pub hazards: &'a [Front],
    /// For each crowd, how many of its `count` have come.
    pub has_come: &'a [u32],
    pub clock: Clock,
}

#[derive(Clone)]
pub(crate) struct Wayfinding {
    atlas: Atlas,
    traffic: Traffic,
    journeys: Vec<Journey>,
    known: Vec<ExitSet>,
    progress: Vec<Progress>,
    releases: Vec<Release>,
    pub courses: Vec<Course>,
    is_alarmed: bool,
}

pub(super) fn door_conditions(walls: &Walls, doors: usize) -> Conditions {
    Conditions {
        closed: (0..doors).map(|door| !walls.is_open(door)).collect(),
        dangers: Vec::new(),
    }
}

impl Wayfinding {
    pub fn new(setup: &Setup) -> Result<Self, Fault> {
        Ok(Self {
            atlas: Atlas::new(setup, door_conditions(&setup.floor.walls, setup.doors.len()))?,
            traffic: Traffic::new(setup.exits.len()),
            journeys: Vec::new(),
            known: Vec::new(),
            progress: Vec::new(),
            releases: Vec::new(),
            courses: Vec::new(),
            is_alarmed: false,
        })
    }

    pub fn push(&mut self, setup: &Setup, crowd: usize, speed: f32, delay: f32, now: f32) {
        let mut journey =
            Journey::new(crowd as PlanId, speed, delay, setup.parts[crowd].role != Role::Trainee);
        if !matches!(setup.crowds[crowd].goal[0], Leg::Stay | Leg::Wander) {
            journey.sets_off_at = now + delay;
        }
        if self.is_alarmed {
            journey.hear_alarm(now);
        }
        self.journeys.push(journey);
        self.known.push(setup.crowds[crowd].knows);
        self.progress.push(Progress::default());
        self.courses.push(Course::default());
    }

    pub fn reorder(&mut self, order: &[Slot]) {
        reorder(&mut self.journeys, order);
        reorder(&mut self.known, order);
        reorder(&mut self.progress, order);
        reorder(&mut self.courses, order);
    }

    /// Chooses everyone's course for this tick.
    pub fn choose(&mut self, around: &Surroundings, intents: &[Intent]) {
        if around.clock.is_reordering() {
            self.atlas.forget_unused(self.journeys.iter().map(|journey| journey.plan));
        }
        self.atlas.track_guides(around, |slot| !self.journeys[slot].is_down());
        if around.clock.is_regrouping() {
            self.note_progress(around);
            self.traffic.survey(&self.courses, &around.people.bodies);
        }
        let (atlas, traffic, rotas) = (&self.atlas, &self.traffic, &Rotas::new(around.clock));
        let people =
            (&mut self.journeys, &mut self.known, &mut self.courses).into_par_iter().enumerate();
        people.in_batches(BATCH).for_each(|(slot, (journey, known, course))| {
            if around.people.bodies.present[slot] {
                let reacts = around.setup.parts[around.people.crowd[slot] as usize].reacts;
                let intent = if reacts { intents[slot] } else { Intent::CALM };
                let traveller = Traveller::new(around, atlas, traffic, rotas, slot, intent);
                *course =
                    Course { remaining: course.remaining, ..traveller.course(journey, known) };
            }
        });
        self.keep_parties_together(around);
    }

    /// Turns courses into wishes for this step.
    pub fn steer(&mut self, people: &mut People, mesh: &Mesh, walls: &Walls) {
        let Bodies { position, present, wish, heading, .. } = &mut people.bodies;
        let atlas = &self.atlas;
        // Run by run, so that the triangles just found are still in the cache.
        let runs = (
            self.courses.par_chunks_mut(BATCH),
            people.spot.par_chunks_mut(BATCH),
            wish.par_chunks_mut(BATCH),
            heading.par_chunks_mut(BATCH),
            position.par_chunks(BATCH),
            present.par_chunks(BATCH),
        );
        runs.into_par_iter().in_batches(1).for_each(
            |(courses, spots, wishes, headings, points, present)| {
                mesh.locate_all(points, spots, present);
                for (n, course) in courses.iter_mut().enumerate().filter(|&(n, _)| present[n]) {
                    let here = points[n];
                    let direction = match course.aim {
                        Aim::Nothing => {
                            let facing =
                                course.minding.and_then(|place| (place.0 - here).try_normalize());
                            headings[n] = facing.unwrap_or(headings[n]);
                            Vec2::ZERO
                        }
                        Aim::Route(route) => {
                            let way = atlas.way(route, mesh, spots[n], here);
                            course.remaining = way.distance;
                            course.minding.map_or(way.direction, |danger| {
                                shy(way.direction, here, danger.0, walls)
                            })
                        }
                        Aim::Point(there) => (there - here).normalize_or_zero(),
                        Aim::Heading(direction) => direction,
                    };
                    let speed = if direction == Vec2::ZERO { 0.0 } else { course.speed };
                    wishes[n] = Wish { direction, speed, push: course.push };
                }
            },
        );
    }

    /// Slot and exit of all who have just entered the exit that they are bound for.
    pub fn at_their_exits(
        &self,
        bodies: &Bodies,
        exits: &[Landmark],
        seconds: f32,
    ) -> Vec<(usize, usize)> {
        let has_arrived = |(slot, course): (usize, &Course)| {
            let Aim::Route(route) = course.aim else { return None };
            let (exit, here) = (exits.get(route as usize)?, bodies.position[slot]);
            let touches = exit.region.is_touched(here - bodies.velocity[slot] * seconds, here);
            (touches && bodies.present[slot]).then_some((slot, route as usize))
        };
        self.courses.par_iter().enumerate().in_batches(8 * BATCH).filter_map(has_arrived).collect()
    }

    /// Whether a crowd's goal can be reached from a point, with every door open.
    pub fn can_reach(&self, setup: &Setup, crowd: usize, spot: Spot, p: Vec2) -> bool {
        let leads_there =
            |route: RouteId| self.atlas.way(route, &setup.floor.mesh, spot, p).distance.is_finite();
        self.atlas.plan(crowd as PlanId).iter().all(|(leg, route)| match leg {
            Leg::BestExit => (0..setup.exits.len() as RouteId).any(leads_there),
            Leg::Exit(_) | Leg::Zone { .. } => leads_there(*route),
            Leg::Stay | Leg::Wander | Leg::Follow(_) | Leg::Heading(_) => true,
        })
    }

    /// The way from a point to an exit, as things stand.
    pub fn way_to_exit(
        &self,
        exit: usize,
        mesh: &Mesh,
        spot: Spot,
        p: Vec2,
    ) -> crate::floor::routes::Way {
        self.atlas.way(exit as RouteId, mesh, spot, p)
    }

    /// The points through which a person's course leads, from where it stands.
    pub fn trace(&self, slot: usize, people: &People, mesh: &Mesh) -> Vec<Vec2> {
        /// Metres between points, and the most of them.
        const STRIDE: f32 = 0.25;
        const MOST_POINTS: usize = 2000;
        let (mut here, mut spot) = (people.bodies.position[slot], people.spot[slot]);
        let mut points = vec![here];
        match self.courses[slot].aim {
            Aim::Nothing | Aim::Heading(_) => {}
            Aim::Point(there) => points.push(there),
            Aim::Route(route) => {
                while points.len() < MOST_POINTS {
                    let way = self.atlas.way(route, mesh, spot, here);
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
        let journey = &self.journeys[slot];
        let is_shut = |route| {
            let way = self.atlas.way(route, mesh, people.spot[slot], people.bodies.position[slot]);
            way.barred || !way.distance.is_finite()
        };
        !journey.is_down()
            && (journey.is_lost
                || matches!(self.courses[slot].aim, Aim::Route(route) if is_shut(route)))
    }

    /// Tells a crowd's followers that one of its members has left by an exit.
    pub fn see_off(&mut self, crowd: CrowdId, exit: usize) {
        self.atlas.see_off(crowd, exit as RouteId);
    }

    pub fn is_down(&self, slot: usize) -> bool {
        self.journeys[slot].is_down()
    }

    /// Adds a share of the dose that disables.
    pub fn harm(&mut self, slot: usize, dose: f32) {
        self.journeys[slot].dose += dose;
    }

    pub fn reroute(&mut self, mesh: &Mesh, conditions: Conditions) {
        self.atlas.redraw(mesh, conditions);
    }

    pub fn sound_alarm(&mut self, now: f32) {
        self.is_alarmed = true;
        self.journeys.iter_mut().for_each(|journey| journey.hear_alarm(now));
    }

    pub fn give_all_clear(&mut self) {
        self.is_alarmed = false;
        self.journeys.iter_mut().for_each(Journey::hear_all_clear);
    }

    /// Gives people a new goal, to be taken up at once.
    pub fn assign(&mut self, slots: &[Slot], goal: &Itinerary, setup: &Setup) {
        let plan = self.atlas.adopt(goal, &setup.floor.mesh);
        slots.iter().for_each(|&slot| self.journeys[slot as usize].take_up(plan));
    }
}

/// Bends a direction away from a danger nearby.
#[inline]
fn shy(direction: Vec2, here: Vec2, danger: Vec2, walls: &Walls) -> Vec2 {
    let squared = here.distance_squared(danger);
    if squared >= SHYING_RANGE * SHYING_RANGE
        || squared == 0.0
        || direction == Vec2::ZERO
        || !walls.are_beyond(here, SHYING_ROOM)
    {
        return direction;
    }
    let distance = squared.sqrt();
    (direction + (here - danger) * (SHYING * (1.0 - distance / SHYING_RANGE) / distance))
        .normalize_or(direction)
}
