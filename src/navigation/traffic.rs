//! The queues on the way to each exit, as people believe them to be. Every constant is our choice.

use rayon::prelude::*;

use super::course::{Aim, Course};
use crate::people::bodies::Bodies;
use crate::people::columns::{BATCH, InBatches};

/// The route to an exit is cut into stretches of so many metres; the last takes all the rest.
const STRETCH: f32 = 2.0;
const STRETCHES: usize = 32;
/// Fewer people than this in a stretch are no queue.
const QUEUE: i64 = 4;
/// The lowest share of its wished speed at which a queue is taken to move.
const CRAWL: f32 = 0.02;
/// The weight of each survey, twice a second, in what people believe.
const UPDATING: f32 = 0.25;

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

    pub fn delay(&self, exit: usize, distance: f32) -> f32 {
        let (n, delay) = (stretch(distance), &self.delay[exit]);
        delay[n] + (delay[n + 1] - delay[n]) * (distance / STRETCH - n as f32).min(1.0)
    }
}

fn stretch(distance: f32) -> usize {
    ((distance / STRETCH) as usize).min(STRETCHES - 1)
}
