//! What others can see of everyone, by slot and in plan, packed so that eight can be turned into lanes
//! by a few shuffles.

use glam::{Mat4, Vec2, Vec4};
use rayon::prelude::*;

use super::branchless::LANES;
use super::notice::{Notice, Rank};
use super::pushing::thrust;
use super::surroundings::RADIUS;
use super::walker::Figure;
use crate::floor::sheet::Sheet;
use crate::people::bodies::{Bodies, Wish};
use crate::people::columns::{BATCH, InBatches};

/// Metres: out of everyone's reach, and finite when squared.
pub(super) const NOWHERE: f32 = 1e9;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Packed([Vec4; 2]);

impl Packed {
    const NOBODY: Self = Self([Vec4::new(NOWHERE, NOWHERE, 0.0, 0.0), Vec4::W]);
}

/// After everyone's comes one that stands for nobody.
#[derive(Default)]
pub(super) struct Figures(Vec<Packed>);

/// One figure for each lane, as an array for each of its numbers.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Window(pub [[f32; LANES]; 8]);

impl Window {
    pub const EMPTY: Self = Self([[0.0; LANES]; 8]);

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Figure {
        let vector = |x: usize| Vec2::new(self.0[x][lane], self.0[x + 1][lane]);
        Figure {
            position: vector(0),
            velocity: vector(2),
            course: vector(4),
            thrust: self.0[6][lane],
            size: self.0[7][lane],
        }
    }
}

impl Figures {
    /// Takes those of the batches that are seen.
    pub fn fill(&mut self, bodies: &Bodies, sheet: &Sheet, notices: &[Notice]) {
        self.0.resize(bodies.len(), Packed::NOBODY);
        let batches = self.0.par_chunks_mut(BATCH).zip(notices).enumerate().in_batches(8);
        batches.filter(|(_, (_, notice))| notice.is_seen).for_each(|(batch, (figures, _))| {
            let slots = batch * BATCH..batch * BATCH + figures.len();
            let (position, velocity) =
                (&bodies.position[slots.clone()], &bodies.velocity[slots.clone()]);
            let (wish, pressure) = (&bodies.wish[slots.clone()], &bodies.pressure[slots.clone()]);
            let (kind, present) = (&bodies.kind[slots.clone()], &bodies.present[slots]);
            for (n, figure) in figures.iter_mut().enumerate() {
                let p = if present[n] { sheet.plan(position[n]) } else { Vec2::splat(NOWHERE) };
                let (thrust, size) =
                    (thrust(wish[n].push, pressure[n]), kind[n].radius() * (1.0 / RADIUS));
                *figure = Packed([
                    Vec4::from((p, velocity[n])),
                    Vec4::from((course(wish[n]), thrust, size)),
                ]);
            }
        });
        self.0.push(Packed::NOBODY);
    }

    /// Shows each lane the figure of its slot in a `rank`.
    #[inline(always)]
    pub fn show(&self, rank: &Rank, window: &mut Window) {
        let Some(last) = self.0.len().checked_sub(1) else { return };
        for first in [0, 4] {
            let of = |n: usize| self.0[(rank[first + n] as usize).min(last)].0;
            let (a, b, c, d) = (of(0), of(1), of(2), of(3));
            for half in [0, 1] {
                let numbers = Mat4::from_cols(a[half], b[half], c[half], d[half]).transpose();
                for n in 0..4 {
                    numbers.col(n).write_to_slice(&mut window.0[4 * half + n][first..]);
                }
            }
        }
    }
}

/// The direction in which someone wishes to walk; zero if they wish to stand.
#[inline(always)]
fn course(wish: Wish) -> Vec2 {
    if wish.speed > 0.0 { wish.direction } else { Vec2::ZERO }
}
