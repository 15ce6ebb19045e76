//! Whoever stands gives way to whoever must pass, and so does whoever waits for its turn at a
//! passage. Reads the courses, and amends them. Every constant here is our choice.

use glam::Vec2;
use rayon::prelude::*;

use super::course::{Aim, Stance, Yielding};
use super::journey::{Outlook, Travellers};
use super::route_cache::RouteCache;
use super::steering::direction;
use crate::people::People;
use crate::people::columns::{BATCH, InBatches, Scratch, Slot};
use crate::space::Environment;
use crate::space::grid::{Entry, Grid, Hits};
use crate::terms::Action;

/// Metres ahead of a passer, and to either side of its line, within which a person is in its way.
const AHEAD: f32 = 1.2;
const ASIDE: f32 = 0.55;
/// A passer is hindered below this share of its speed, or of a metre a second if that is less.
const HINDERED: f32 = 0.75;
/// Metres a second at which a person steps aside.
const STEPPING: f32 = 0.7;
/// How far that step also leads the passer's way. More, and a stream sweeps those who stand along.
const ONWARDS: f32 = 0.15;
/// Metres from a wall at which there is no more room on that side.
const AT_WALL: f32 = 0.2;

#[derive(Clone, Default)]
pub(super) struct GivingWay {
    grid: Scratch<Grid>,
}

impl GivingWay {
    pub fn amend(
        &mut self,
        env: &Environment,
        people: &People,
        routes: &RouteCache,
        travellers: &mut Travellers,
    ) {
        let Travellers { journey, course: courses, .. } = travellers;
        let yields = |slot: usize| courses[slot].yielding.is_some() && courses[slot].is_under_way();
        let stands = |slot: usize| courses[slot].stance == Stance::Waiting || yields(slot);
        let standers = people.select(|slot| stands(slot).then_some(slot));
        if standers.is_empty() {
            return;
        }
        let bodies = &people.bodies;
        let is_hindered = |slot: usize| {
            let wish = bodies.wish[slot];
            let is_slow =
                bodies.velocity[slot].dot(wish.direction) < HINDERED * wish.speed.min(1.0);
            let must_pass =
                courses[slot].aim != Aim::Nothing && journey[slot].outlook != Outlook::Barred;
            must_pass && is_slow && !stands(slot)
        };
        let passer = |slot: usize| Entry { position: bodies.position[slot], slot: slot as Slot };
        let passers = people.select(|slot| is_hindered(slot).then(|| passer(slot)));
        self.grid.0.rebuild_with(&[], &[], &passers, AHEAD);
        let step = |hits: &mut Hits, &slot: &usize| {
            let (spot, here) = (bodies.spot[slot], bodies.position[slot]);
            let backs_away = yields(slot) && courses[slot].yielding == Some(Yielding::BacksAway);
            let back = if backs_away {
                -direction(courses[slot].aim, routes, env.mesh(), spot, here)
            } else {
                Vec2::ZERO
            };
            let step = (self.step_aside(env, people, slot, hits) + back).try_normalize();
            step.filter(|&step| !env.leads_into_harm(spot, here, step))
        };
        let steps: Vec<_> =
            standers.par_iter().in_batches(BATCH).map_init(Hits::default, step).collect();
        for (slot, step) in standers.into_iter().zip(steps) {
            let course = &mut courses[slot];
            course.aim = step.map_or(Aim::Nothing, Aim::Heading);
            if step.is_some() {
                course.speed = course.speed.min(STEPPING);
                course.action =
                    if course.action == Action::Stand { Action::Walk } else { course.action };
            }
        }
    }

    /// The way out of the line of those who are held up by `slot`; along it where there is no room beside.
    fn step_aside(&self, env: &Environment, people: &People, slot: usize, hits: &mut Hits) -> Vec2 {
        let (bodies, here) = (&people.bodies, people.bodies.position[slot]);
        let found = self.grid.0.around(env.sheet(), here, AHEAD, hits);
        let out_of_the_way = |&(passer, _): &(Slot, f32)| {
            let (from, along) =
                (bodies.position[passer as usize], bodies.wish[passer as usize].direction);
            let offset = env.sheet().offset(from, here);
            let (ahead, left) = (along.dot(offset), along.perp_dot(offset));
            (ahead > 0.0 && left.abs() < ASIDE && env.walls.can_walk(from, here)).then(|| {
                let aside = along.perp() * left.signum();
                let has_room = env.walls.nearest(here, AT_WALL).away.dot(aside) > -0.5;
                (if has_room { aside + along * ONWARDS } else { along }) * (1.0 - ahead / AHEAD)
            })
        };
        found.iter().filter_map(out_of_the_way).sum::<Vec2>().normalize_or_zero()
    }
}
