//! Choosing an exit: among those known, by the walk and the queue, and away from danger. Every
//! constant here is our choice.

use rayon::prelude::*;

use super::atlas::RouteId;
use super::journey::{Journey, Traveller};
use super::{Aim, Course};
use crate::crowd::bodies::Bodies;
use crate::crowd::columns::{BATCH, InBatches};

/// The most exits in a scene.
pub(crate) const MOST_EXITS: usize = 256;

/// Seconds between one person's looks at the other exits.
pub(super) const RECONSIDERING: f32 = 2.0;
/// Another exit must cost less than this share of the present one, less `LOYALTY` metres.
const BETTER: f32 = 0.75;
const LOYALTY: f32 = 2.0;
/// A share that is more than the error in any route's length.
const ROUGHNESS: f32 = 0.05;
/// Metres added to a way that leads straight at a danger.
const DREAD: f32 = 40.0;
/// Metres added to a way through a closed door: more than any open way.
const BARRED: f32 = 1e6;
/// Metres within which an unknown exit ahead is noticed; and one in any direction.
const NOTICING: f32 = 20.0;
const BESIDE: f32 = 3.0;

/// The route to an exit is cut into stretches of so many metres; the last takes all the rest.
const STRETCH: f32 = 2.0;
const STRETCHES: usize = 32;
/// Fewer people than this in a stretch are no queue.
const QUEUE: i64 = 4;
/// The lowest share of its wished speed at which a queue is taken to move.
const CRAWL: f32 = 0.02;
/// The weight of each survey, twice a second, in what people believe.
const UPDATING: f32 = 0.25;

/// Some of the scene's exits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ExitSet([u64; MOST_EXITS / 64]);

impl ExitSet {
    pub const ALL: Self = Self([u64::MAX; MOST_EXITS / 64]);

    pub fn insert(&mut self, exit: usize) {
        self.0[exit / 64] |= 1 << (exit % 64);
    }

    pub fn contains(&self, exit: usize) -> bool {
        self.0[exit / 64] >> (exit % 64) & 1 == 1
    }
}

/// How fast the way to each exit is moving, stretch by stretch. It needs no door's width: a queue
/// of N people at a flow of J, wherever its bottleneck is, comes out as N / J.
#[derive(Clone)]
pub(super) struct Traffic {
    /// The share of their wished speed that people make.
    progress: Vec<[f32; STRETCHES]>,
    /// The time lost to queues between each stretch and the exit, as metres of free walking.
    delay: Vec<[f32; STRETCHES + 1]>,
}

impl Traffic {
    pub fn new(exits: usize) -> Self {
        Self { progress: vec![[1.0; STRETCHES]; exits], delay: vec![[0.0; STRETCHES + 1]; exits] }
    }

    pub fn survey(&mut self, courses: &[Course], bodies: &Bodies) {
        /// Sums are kept in whole thousandths, so that their order cannot matter.
        const UNIT: f32 = 1000.0;
        let exits = self.progress.len();
        if exits < 2 {
            return;
        }
        let empty = || vec![(0i64, 0i64); exits * STRETCHES];
        let tally = |mut sums: Vec<(i64, i64)>, (slot, course): (usize, &Course)| {
            let wish = bodies.wish[slot];
            if let Aim::Route(exit) = course.aim
                && let Some(sum) =
                    sums.get_mut(exit as usize * STRETCHES + stretch(course.remaining))
                && bodies.present[slot]
                && wish.speed > 0.0
            {
                *sum = (
                    sum.0 + 1,
                    sum.1 + (UNIT * bodies.velocity[slot].dot(wish.direction) / wish.speed) as i64,
                );
            }
            sums
        };
        let add = |a: Vec<(i64, i64)>, b: Vec<(i64, i64)>| {
            a.into_iter().zip(b).map(|(a, b)| (a.0 + b.0, a.1 + b.1)).collect()
        };
        let sums = courses
            .par_iter()
            .enumerate()
            .in_batches(16 * BATCH)
            .fold(empty, tally)
            .reduce(empty, add);
        for ((progress, delay), sums) in
            self.progress.iter_mut().zip(&mut self.delay).zip(sums.chunks(STRETCHES))
        {
            for (n, &(people, sum)) in sums.iter().enumerate() {
                let now = if people < QUEUE { 1.0 } else { sum as f32 / (UNIT * people as f32) };
                progress[n] += UPDATING * (now - progress[n]);
                delay[n + 1] = delay[n] + STRETCH * (1.0 / progress[n].clamp(CRAWL, 1.0) - 1.0);
            }
        }
    }

    fn delay(&self, exit: usize, distance: f32) -> f32 {
        let (n, delay) = (stretch(distance), &self.delay[exit]);
        delay[n] + (delay[n + 1] - delay[n]) * (distance / STRETCH - n as f32).min(1.0)
    }
}

fn stretch(distance: f32) -> usize {
    ((distance / STRETCH) as usize).min(STRETCHES - 1)
}

impl Traveller<'_> {
    /// The route to the best exit known; none if there is no such route.
    #[inline]
    pub fn make_for_exit(&self, journey: &mut Journey, known: &mut ExitSet) -> Option<Aim> {
        if journey.exit.is_none() || self.is_called(self.rotas.reconsidering) {
            self.reconsider(journey, known);
        }
        journey.exit.map(|exit| Aim::Route(RouteId::from(exit)))
    }

    fn reconsider(&self, journey: &mut Journey, known: &mut ExitSet) {
        let exits = 0..self.around.setup.exits.len();
        for exit in exits.clone() {
            if !known.contains(exit) && self.notices(exit) {
                known.insert(exit);
            }
        }
        let present = journey.exit.map(usize::from).filter(|&exit| known.contains(exit));
        let to_beat = present.map_or(f32::INFINITY, |exit| match self.cost(exit) {
            cost if cost < BARRED => BETTER * cost - LOYALTY,
            cost => cost,
        });
        // A route is a cache miss to read, and none is shorter than the crow flies.
        let may_win = |exit: usize| {
            self.around.setup.exits[exit]
                .region
                .is_near(self.here, to_beat + ROUGHNESS * to_beat.abs())
        };
        let cost = |exit: usize| match exit {
            _ if present == Some(exit) => to_beat,
            _ if known.contains(exit) && may_win(exit) => self.cost(exit),
            _ => f32::INFINITY,
        };
        let costs = exits.clone().map(|exit| (cost(exit), exit));
        let best = costs.filter(|(cost, _)| cost.is_finite()).min_by(|a, b| a.0.total_cmp(&b.0));
        journey.exit = best.map(|(_, exit)| exit as u8);
        journey.is_lost = best.is_none()
            && !exits.is_empty()
            && exits.into_iter().all(|exit| self.cost(exit).is_infinite());
    }

    /// In metres of free walking.
    fn cost(&self, exit: usize) -> f32 {
        let way = self.way(exit as RouteId);
        if way.barred {
            return BARRED + way.distance;
        }
        let towards = |danger: crate::terms::Place| {
            way.direction.dot((danger.0 - self.here).normalize_or_zero()).max(0.0)
        };
        way.distance
            + self.traffic.delay(exit, way.distance)
            + DREAD * self.intent.place.map_or(0.0, towards)
    }

    fn notices(&self, exit: usize) -> bool {
        let edge = self.around.setup.exits[exit].region.nearest(self.here);
        let (distance, ahead) = (
            edge.distance(self.here),
            self.around.people.bodies.heading[self.slot].dot(edge - self.here),
        );
        // The edge may lie on a wall, so look just short of it.
        let short = self.here.move_towards(edge, (distance - 0.2).max(0.0));
        (distance < BESIDE || distance < NOTICING && ahead > 0.0)
            && self.around.walls.in_sight(self.here, short)
    }
}
