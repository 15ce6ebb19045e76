//! Whoever stands gives way to whoever must pass; and when two streams have stopped each other, one
//! stands for a while. Reads the courses, and amends them. Every constant here is our choice.

use glam::Vec2;
use rayon::prelude::*;

use super::course::{Aim, Course, Stance};
use super::journey::{Bound, Travellers};
use super::plans::Plans;
use super::route_cache::RouteCache;
use super::steering::direction;
use crate::people::People;
use crate::people::columns::{BATCH, InBatches, Scratch, Slot};
use crate::space::Environment;
use crate::space::grid::Grid;
use crate::terms::Action;

/// Metres ahead of a passer, and to either side of its line, within which a person is in its way.
const AHEAD: f32 = 1.2;
const ASIDE: f32 = 0.55;
/// A passer is hindered below this share of its speed, or of a metre a second if that is less.
const HINDERED: f32 = 0.75;
/// Metres a second at which a person steps aside.
const STEPPING: f32 = 0.7;
/// Metres from a wall at which there is no more room on that side.
const AT_WALL: f32 = 0.2;

/// Seconds without headway after which a person looks for an opposing stream.
pub(super) const STALLED: f32 = 6.0;
/// Metres within which it finds one; and the cosine between their ways, at most.
const STAND_OFF: f32 = 2.5;
const OPPOSED: f32 = -0.5;
/// Seconds between those looks, and for which it then yields; and for which one stream has the right of way.
const DECIDING: f32 = 1.0;
const YIELDING: f32 = 1.5;
const TURN: f32 = 15.0;

#[derive(Clone, Default)]
pub(super) struct GivingWay {
    grid: Scratch<Grid>,
}

/// What giving way reads, beside the courses.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub env: &'a Environment,
    pub people: &'a People,
    pub routes: &'a RouteCache,
    pub plans: &'a Plans,
}

impl Surroundings<'_> {
    fn direction(self, slot: usize, course: &Course) -> Vec2 {
        let bodies = &self.people.bodies;
        direction(course.aim, self.routes, self.env.mesh(), bodies.spot[slot], bodies.position[slot])
    }
}

impl GivingWay {
    pub fn amend(&mut self, around: Surroundings, travellers: &mut Travellers, has_stalled: impl Fn(usize) -> bool + Sync) {
        if around.env.clock.is_every(DECIDING) {
            self.take_turns(around, travellers, has_stalled);
        }
        let (people, now) = (around.people, around.env.clock.time() as f32);
        let Travellers { journey, course: courses, .. } = travellers;
        let yields = |slot: usize| courses[slot].is_under_way() && now < journey[slot].yields_until;
        let stands = |slot: usize| courses[slot].stance == Stance::Waiting || yields(slot);
        let standers = people.select(|slot| stands(slot).then_some(slot));
        if standers.is_empty() {
            return;
        }
        let bodies = &people.bodies;
        let is_hindered = |slot: usize| {
            let wish = bodies.wish[slot];
            let is_slow = bodies.velocity[slot].dot(wish.direction) < HINDERED * wish.speed.min(1.0);
            bodies.present[slot] && courses[slot].aim != Aim::Nothing && is_slow && !stands(slot)
        };
        let passers: Vec<bool> = (0..people.slots()).into_par_iter().in_batches(16 * BATCH).map(is_hindered).collect();
        self.grid.0.rebuild(&bodies.position, &passers, AHEAD);
        let step = |found: &mut Vec<_>, &slot: &usize| self.step_aside(around, slot, found);
        let steps: Vec<_> = standers.par_iter().in_batches(BATCH).map_init(Vec::new, step).collect();
        for (slot, step) in standers.into_iter().zip(steps) {
            let course = &mut courses[slot];
            course.aim = step.map_or(Aim::Nothing, Aim::Heading);
            if step.is_some() {
                course.speed = course.speed.min(STEPPING);
                course.action = if course.action == Action::Stand { Action::Walk } else { course.action };
            }
        }
    }

    /// The way out of the line of those who are held up by `slot`; along it where there is no room beside.
    fn step_aside(&self, Surroundings { env, people, .. }: Surroundings, slot: usize, found: &mut Vec<(Slot, f32)>) -> Option<Vec2> {
        let (bodies, here) = (&people.bodies, people.bodies.position[slot]);
        let count = self.grid.0.gather_within(here, AHEAD, found);
        let out_of_the_way = |&(passer, _): &(Slot, f32)| {
            let (from, along) = (bodies.position[passer as usize], bodies.wish[passer as usize].direction);
            let (ahead, left) = (along.dot(here - from), along.perp_dot(here - from));
            (ahead > 0.0 && left.abs() < ASIDE && env.walls.can_walk(from, here)).then(|| {
                let aside = along.perp() * left.signum();
                let has_room = env.walls.nearest(here, AT_WALL).away.dot(aside) > -0.5;
                (if has_room { aside + along / 2.0 } else { along }) * (1.0 - ahead / AHEAD)
            })
        };
        let step = found[..count].iter().filter_map(out_of_the_way).sum::<Vec2>().try_normalize()?;
        (!env.leads_into_harm(bodies.spot[slot], here, step)).then_some(step)
    }

    /// Of stalled people who face each other, those bound for one place yield to those bound for
    /// another. Which it is changes with time, so that every stream has its turn.
    fn take_turns(&mut self, around: Surroundings, travellers: &mut Travellers, has_stalled: impl Fn(usize) -> bool + Sync) {
        let (people, now, courses) = (around.people, around.env.clock.time() as f32, &travellers.course);
        let rank = |slot: usize| {
            let stream = match (courses[slot].aim, travellers.journey[slot].bound(around.plans)) {
                (Aim::Route(route), _) => route.destination(),
                (_, Bound::To(destination)) => destination,
                (_, Bound::AnyExit | Bound::Nowhere) => u32::MAX - people.id[slot],
            };
            // Every other turn reverses the order.
            if ((now / TURN) as u32).is_multiple_of(2) { stream } else { !stream }
        };
        let stalled = people.select(|slot| {
            (courses[slot].is_under_way() && has_stalled(slot)).then(|| (slot, rank(slot), around.direction(slot, &courses[slot])))
        });
        if stalled.iter().all(|one| one.1 == stalled[0].1) {
            return;
        }
        let positions: Vec<Vec2> = stalled.iter().map(|one| people.bodies.position[one.0]).collect();
        self.grid.0.rebuild(&positions, &vec![true; positions.len()], STAND_OFF);
        let must_yield = |found: &mut Vec<(Slot, f32)>, (&(_, rank, way), &here): (&(usize, u32, Vec2), &Vec2)| {
            let count = self.grid.0.gather_within(here, STAND_OFF, found);
            found[..count].iter().any(|&(n, _)| {
                let ((_, other_rank, other_way), there) = (stalled[n as usize], positions[n as usize]);
                other_rank > rank && way.dot(other_way) < OPPOSED && (way - other_way).dot(there - here) > 0.0
                    && around.env.walls.can_walk(here, there)
            })
        };
        let yielding: Vec<bool> = stalled.par_iter().zip(&positions).in_batches(BATCH).map_init(Vec::new, must_yield).collect();
        for (&(slot, ..), _) in stalled.iter().zip(yielding).filter(|(_, yields)| *yields) {
            travellers.journey[slot].yields_until = now + YIELDING;
        }
    }
}
