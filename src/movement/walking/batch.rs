//! One batch of bodies, as walking reads and writes them.

use std::array::from_fn;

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
    density: &'a mut [f32],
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

    /// Has `N` people from `start` on take their strides of `dt` seconds, as far as the walls allow.
    #[inline(always)]
    pub fn advance<const N: usize>(
        &mut self,
        start: usize,
        stride: impl Fn(usize) -> Stride,
        walls: &Walls,
        dt: f32,
    ) {
        let before: [Vec2; N] = from_fn(|n| self.position[start..][..N][n]);
        put::<_, N>(self.heading, start, |n| stride(n).heading);
        put::<_, N>(self.pace, start, |n| stride(n).pace);
        put::<_, N>(self.density, start, |n| stride(n).density);
        put::<_, N>(self.hindrance, start, |n| stride(n).hindrance);
        put::<_, N>(self.pressure, start, |n| stride(n).pressure);
        put::<_, N>(self.velocity, start, |n| stride(n).velocity);
        put::<_, N>(self.position, start, |n| before[n] + stride(n).velocity * dt);
        if (0..N).fold(true, |are_clear, n| are_clear & (stride(n).leeway >= 0.0)) {
            return;
        }
        for (n, here) in before.into_iter().enumerate() {
            let step = stride(n).velocity * dt;
            if stride(n).leeway < 0.0 && step != Vec2::ZERO {
                let end = walls.slide(here, step);
                (self.position[start + n], self.velocity[start + n]) = (end, (end - here) / dt);
            }
        }
    }

    pub fn set_density(&mut self, n: usize, density: f32) {
        self.density[n] = density;
    }
}

/// Sets `N` rows of a column, from `start` on.
#[inline(always)]
fn put<T: Copy, const N: usize>(column: &mut [T], start: usize, value: impl Fn(usize) -> T) {
    let values: [T; N] = from_fn(value);
    column[start..][..N].copy_from_slice(&values);
}
