//! One batch of bodies through one step: hands them to the lanes block by block, and has each take its stride.

use glam::Vec2;
use rayon::prelude::*;

use super::branchless::LANES;
use super::lanes::{self, Block, Lists, Scene};
use super::notice::Notice;
use super::stride::Stride;
use super::walker::Gait;
use crate::floor::walls::WALL_GAP;
use crate::people::bodies::{Bodies, Wish};
use crate::people::columns::{BATCH, Slot};

/// Seconds over which the feeling of being pressed builds and fades. Our choice.
const PRESSURE_SECONDS: f32 = 0.5;

/// The columns that walking uses, from the slot `first` on.
pub(super) struct Batch<'a> {
    first: usize,
    position: &'a mut [Vec2],
    velocity: &'a mut [Vec2],
    heading: &'a mut [Vec2],
    pace: &'a mut [f32],
    pressure: &'a mut [f32],
    hindrance: &'a mut [f32],
    pub density: &'a mut [f32],
    wish: &'a [Wish],
    tie_breaker: &'a [u32],
    present: &'a [bool],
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

    /// Decides the stride of each who is awake, and hands it to `take` with that person's index.
    #[inline(always)]
    pub fn decide(
        mut self,
        scene: &Scene,
        notice: &mut Notice,
        lists: &mut Lists,
        take: impl Fn(&mut Self, usize, Stride),
    ) {
        if notice.awake == 0 {
            return;
        }
        self.even_out();
        for (number, start) in (0..self.position.len()).step_by(LANES).enumerate() {
            let awake = notice.lanes(number);
            if awake == 0 {
                continue;
            }
            let people = start..self.position.len().min(start + LANES);
            let (mut gaits, mut tie_breakers) = ([Gait::default(); LANES], [0; LANES]);
            for (lane, n) in (0..LANES).zip(people.clone()) {
                (gaits[lane], tie_breakers[lane]) = (self.gait(n), self.tie_breaker[n]);
            }
            let (first, (ranks, walls, screens)) =
                ((self.first + start) as Slot, notice.lists(number));
            let block = Block { first, gaits, tie_breakers, ranks, walls, screens };
            let strides = lanes::decide(scene, block, lists);
            for (lane, n) in (0..LANES).zip(people) {
                if awake >> lane & 1 == 1 && self.present[n] {
                    take(&mut self, n, strides.get(lane));
                }
            }
        }
    }

    /// Shows the compiler that the columns are of one length, so that one check of bounds serves all.
    #[inline(always)]
    fn even_out(&mut self) {
        let len = self.position.len();
        assert!(self.velocity.len() == len && self.heading.len() == len && self.pace.len() == len);
        assert!(
            self.pressure.len() == len && self.hindrance.len() == len && self.density.len() == len
        );
        (self.wish, self.tie_breaker) = (&self.wish[..len], &self.tie_breaker[..len]);
        self.present = &self.present[..len];
    }

    #[inline(always)]
    pub fn gait(&self, n: usize) -> Gait {
        let Wish { speed: wished_speed, push, patience, .. } = self.wish[n];
        let (heading, pace) = (self.heading[n], self.pace[n]);
        let (pressure, hindrance) = (self.pressure[n], self.hindrance[n]);
        Gait { heading, wished_speed, pace, push, patience, pressure, hindrance }
    }

    /// Takes a stride, as far as the walls allow.
    #[inline(always)]
    pub fn advance(&mut self, n: usize, stride: Stride, Scene { walls, dt, .. }: &Scene) {
        (self.heading[n], self.pace[n], self.density[n]) =
            (stride.heading, stride.pace, stride.density);
        self.hindrance[n] = stride.hindrance;
        self.pressure[n] = ease(self.pressure[n], stride.pressure, *dt);

        let (here, step, room) =
            (self.position[n], stride.velocity * dt, stride.wall_distance - WALL_GAP);
        (self.position[n], self.velocity[n]) = if step.length_squared() <= room * room.max(0.0) {
            (here + step, stride.velocity)
        } else {
            let end = walls.slide(here, step);
            (end, (end - here) / dt)
        };
    }
}

/// Moves a felt pressure towards the actual one, and right to zero once it is too faint to matter.
#[inline(always)]
fn ease(felt: f32, actual: f32, dt: f32) -> f32 {
    const FAINTEST: f32 = 1e-4;
    let eased = felt + (actual - felt) * (dt / PRESSURE_SECONDS);
    if eased < FAINTEST { 0.0 } else { eased }
}
