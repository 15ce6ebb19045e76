//! One batch of bodies, as walking reads and writes them.

use glam::Vec2;
use rayon::prelude::*;

use super::stride::Stride;
use super::walker::Gait;
use crate::floor::walls::Walls;
use crate::people::bodies::{Bodies, Wish};
use crate::people::columns::BATCH;
use crate::terms::branchless::{LANES, block_of};

/// The columns that walking uses, from the slot `first` on.
pub(super) struct Batch<'a> {
    pub first: usize,
    position: &'a mut [Vec2],
    velocity: &'a mut [Vec2],
    heading: &'a mut [Vec2],
    pace: &'a mut [f32],
    pressure: &'a mut [f32],
    hindrance: &'a mut [f32],
    pub density: &'a mut [f32],
    wish: &'a [Wish],
    tie_breaker: &'a [u32],
    pub present: &'a [bool],
}

impl<'a> Batch<'a> {
    pub fn all(bodies: &'a mut Bodies) -> impl IndexedParallelIterator<Item = Self> {
        let (wish, tie_breaker, present) = (&bodies.wish, &bodies.tie_breaker, &bodies.present);
        let columns = (
            bodies.position.par_chunks_mut(BATCH),
            bodies.velocity.par_chunks_mut(BATCH),
            bodies.heading.par_chunks_mut(BATCH),
            bodies.pace.par_chunks_mut(BATCH),
            bodies.pressure.par_chunks_mut(BATCH),
            bodies.hindrance.par_chunks_mut(BATCH),
            bodies.density.par_chunks_mut(BATCH),
        );
        columns.into_par_iter().enumerate().map(
            move |(batch, (position, velocity, heading, pace, pressure, hindrance, density))| {
                let first = batch * BATCH;
                let (wish, tie_breaker, present) =
                    (&wish[first..], &tie_breaker[first..], &present[first..]);
                Self {
                    first,
                    position,
                    velocity,
                    heading,
                    pace,
                    pressure,
                    hindrance,
                    density,
                    wish,
                    tie_breaker,
                    present,
                }
            },
        )
    }

    /// The same, with columns that the compiler knows to be of one length, so that one check of bounds serves all.
    #[inline(always)]
    pub fn evened_out(&mut self) -> Batch<'_> {
        let len = self.position.len();
        Batch {
            first: self.first,
            position: self.position,
            velocity: &mut self.velocity[..len],
            heading: &mut self.heading[..len],
            pace: &mut self.pace[..len],
            pressure: &mut self.pressure[..len],
            hindrance: &mut self.hindrance[..len],
            density: &mut self.density[..len],
            wish: self.wish,
            tie_breaker: self.tie_breaker,
            present: &self.present[..len],
        }
    }

    /// The gaits and tie-breakers of the block from `start` on.
    #[inline(always)]
    pub fn gaits(&self, start: usize) -> ([Gait; LANES], [u32; LANES]) {
        let (wish, heading) = (block_of(self.wish, start), block_of(self.heading, start));
        let (pace, pressure) = (block_of(self.pace, start), block_of(self.pressure, start));
        let (hindrance, mut gaits) = (block_of(self.hindrance, start), [Gait::default(); LANES]);
        for (n, gait) in gaits.iter_mut().enumerate() {
            let Wish { speed: wished_speed, push, patience, .. } = wish[n];
            let (heading, pace, pressure, hindrance) =
                (heading[n], pace[n], pressure[n], hindrance[n]);
            *gait = Gait { heading, wished_speed, pace, push, patience, pressure, hindrance };
        }
        (gaits, block_of(self.tie_breaker, start))
    }

    /// Takes a stride of `dt` seconds, as far as the walls allow.
    #[inline(always)]
    pub fn advance(&mut self, n: usize, stride: Stride, walls: &Walls, dt: f32) {
        let Stride { heading, pace, hindrance, velocity, pressure, density, leeway } = stride;
        (self.heading[n], self.pace[n], self.density[n]) = (heading, pace, density);
        (self.hindrance[n], self.pressure[n]) = (hindrance, pressure);
        let (here, step) = (self.position[n], velocity * dt);
        (self.position[n], self.velocity[n]) = if leeway >= 0.0 || step == Vec2::ZERO {
            (here + step, velocity)
        } else {
            let end = walls.slide(here, step);
            (end, (end - here) / dt)
        };
    }
}
