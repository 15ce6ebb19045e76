//! Once a second: counts everyone into the queues on its way, settles whose turn it is at narrow
//! passages, and makes tolls of long queues, so that routes round them are drawn for those who care
//! to look. Every constant here is our choice.

use crate::floor::routes::{Mesh, Spot};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rayon::prelude::*;

use super::course::{Aim, Course, Stance};
use super::estimate::Weigher;
use super::journey::{Memory, Travellers};
use super::queues::{Queues, WALKING};
use super::route_cache::{Needs, RouteCache, RouteId, TOLL_SETS};
use super::turns::{Comer, Turns};
use crate::people::People;
use crate::people::columns::{BATCH, InBatches};
use crate::space::Environment;

/// Seconds between surveys.
pub(super) const SURVEYING: f32 = 1.0;
/// Seconds of queue below which a passage has no toll.
const SHORT_QUEUE: f32 = 2.0;
/// Tolls are set anew when one is wrong by that many seconds and by this share.
const OUTDATED: f32 = 0.3;
/// The highest toll, in seconds: an hour's wait is as good as a wall.
const HIGHEST_TOLL: f32 = 3600.0;
/// The seconds from one set of tolls to the next, at the least and at the most.
const RENEWING: [f32; 2] = [2.0, 20.0];
/// Within those, new tolls may cost the drawing of so many triangles a second for each person. A small
/// crowd counts as so many people: while queues form, and once it has used up so many seconds of credit.
const TRIANGLES_A_PERSON: f32 = 2.0;
const SMALL_CROWD: [usize; 2] = [7500, 250];
const CREDIT: f32 = 40.0;

#[derive(Clone, Default)]
pub(super) struct Survey {
    /// When the tolls may next be set.
    renews_at: f32,
    /// Until when the tolls so far have used up what a small crowd may spend in the long run.
    spent_until: f32,
    turns: Turns,
}

impl Survey {
    pub fn take(
        &mut self,
        env: &Environment,
        people: &People,
        travellers: &mut Travellers,
        routes: &mut RouteCache,
        queues: &mut Queues,
    ) {
        let tally = queues.tally();
        let users: Vec<_> = (0..routes.route_count()).map(|_| AtomicU32::new(0)).collect();
        let (bodies, cache, known) = (&people.bodies, &*routes, &*queues);
        let count = |(slot, (course, memory)): (usize, (&mut Course, &Memory))| {
            course.yielding = None;
            // Someone who stands for now keeps its place in the queue.
            course.queueing *= f32::from(course.stance == Stance::Waiting);
            (bodies.present[slot] && course.is_under_way()).then_some(())?;
            let lanes = &env.setup.floor.lanes;
            if let Aim::Route(route) = course.aim {
                users[route.index()].fetch_add(1, Relaxed);
                let weigher = Weigher {
                    mesh: env.mesh(),
                    routes: cache,
                    queues: known,
                    bodies,
                    slot,
                    speed: WALKING,
                };
                let way = weigher.prospect(route)?;
                course.remaining = way.length;
                course.queueing = f32::from(way.barred);
                (!way.barred).then_some(())?;
                let stops = known.stops(Some(route), way.length, way.crossings.clone());
                course.queueing = known.count(&tally, stops);
                Comer::new(slot, way.length, way.crossings, lanes)
            } else {
                let way = memory.path.as_ref()?.path.prospect(course.remaining);
                course.queueing = f32::from(way.barred);
                (!way.barred).then_some(())?;
                let stops = known.stops(None, way.length, way.crossings.clone());
                course.queueing = known.count(&tally, stops);
                Comer::new(slot, way.length, way.crossings, lanes)
            }
        };
        let batches =
            travellers.course.par_chunks_mut(BATCH).zip(travellers.memory.par_chunks(BATCH));
        let comers =
            batches.enumerate().in_batches(4).flat_map_iter(|(batch, (courses, memories))| {
                prefetch(cache, env.mesh(), courses, &bodies.spot[batch * BATCH..]);
                (batch * BATCH..).zip(courses.iter_mut().zip(memories)).filter_map(count)
            });
        let comers = comers.collect();
        let now = env.clock.time() as f32;
        self.turns.take(comers, bodies, &mut travellers.course, now);
        queues.update(tally);
        queues.note_turns(&env.setup.floor.lanes, &self.turns, now);

        let users: Vec<u32> = users.into_iter().map(AtomicU32::into_inner).collect();
        self.renew_tolls(env, people.by_id().len(), &users, routes, queues);
        let newest = routes.newest_tolls;
        routes.forget_fields(|route| {
            users[route.index()] == 0 && ![0, newest].contains(&route.toll_set())
        });
    }

    /// `users` counts the people on each route.
    fn renew_tolls(
        &mut self,
        env: &Environment,
        people: usize,
        users: &[u32],
        routes: &mut RouteCache,
        queues: &Queues,
    ) {
        let now = env.clock.time() as f32;
        let toll =
            |wait: f32| if wait < SHORT_QUEUE { 0.0 } else { WALKING * wait.min(HIGHEST_TOLL) };
        let tolls: Vec<f32> = queues.waits().map(toll).collect();
        if tolls.iter().all(|&toll| toll == 0.0) {
            routes.newest_tolls = 0;
            return;
        }
        let is_outdated = |(new, old): (&f32, &f32)| {
            (new - old).abs() > (OUTDATED * new.max(*old)).max(WALKING * SHORT_QUEUE)
        };
        if now < self.renews_at
            || !tolls
                .iter()
                .zip(routes.tolls().iter().chain(std::iter::repeat(&0.0)))
                .any(is_outdated)
        {
            return;
        }
        let (mut of_set, mut destinations) = ([0; TOLL_SETS], 0);
        for destination in 0..routes.destination_count() as u32 {
            let on = |set, needs| users[RouteId::new(destination, set, needs).index()];
            let counts: [u32; TOLL_SETS] =
                std::array::from_fn(|set| Needs::ALL.iter().map(|&needs| on(set, needs)).sum());
            of_set.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
            destinations += usize::from(counts != [0; TOLL_SETS]);
        }
        routes.set_tolls((1..TOLL_SETS).min_by_key(|&set| of_set[set]).unwrap_or(1), tolls);
        let triangles = (destinations * env.mesh().triangle_count()) as f32;
        let [at_first, in_the_long_run] = SMALL_CROWD.map(|least| {
            (triangles / (TRIANGLES_A_PERSON * people.max(least) as f32))
                .clamp(RENEWING[0], RENEWING[1])
        });
        self.spent_until = self.spent_until.max(now) + in_the_long_run;
        self.renews_at = (now + at_first).max(self.spent_until - CREDIT) - SURVEYING / 2.0;
    }
}

/// Starts to fetch what some people are about to read of their routes.
fn prefetch(routes: &RouteCache, mesh: &Mesh, courses: &[Course], spots: &[Spot]) {
    for (course, &spot) in courses.iter().zip(spots) {
        if let Aim::Route(route) = course.aim
            && let Some(field) = routes.drawn(route)
        {
            field.prefetch_prospect(mesh, spot);
        }
    }
}
