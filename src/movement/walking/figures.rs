//! What others can see of everyone, by slot and in plan, packed so that eight can be turned into lanes
//! by a few shuffles.

use glam::{Mat4, Vec2, Vec4};
use multiversion::multiversion;
use multiversion::target::match_target;
use rayon::prelude::*;

use super::notice::Notice;
use super::pushing::thrust;
use super::ranks::Rank;
use super::surroundings::RADIUS;
use super::walker::Figure;
use crate::floor::sheet::Sheet;
use crate::people::bodies::{Bodies, Wish};
use crate::people::columns::{BATCH, InBatches};
use crate::terms::branchless::LANES;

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
                let (thrust, size) = (thrust(wish[n].push, pressure[n]), kind[n].radius() / RADIUS);
                *figure = Packed([
                    Vec4::from((p, velocity[n])),
                    Vec4::from((course(wish[n]), thrust, size)),
                ]);
            }
        });
        self.0.push(Packed::NOBODY);
    }

    /// Shows each lane of each window the figure of its slot in the same rank.
    #[inline]
    pub fn show(&self, ranks: &[Rank], windows: &mut [Window]) {
        show(&self.0, ranks, windows);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn show(figures: &[Packed], ranks: &[Rank], windows: &mut [Window]) {
    let Some(last) = figures.len().checked_sub(1) else { return };
    for (rank, window) in ranks.iter().zip(windows) {
        let of = |lane: usize| &figures[(rank[lane] as usize).min(last)];
        let eight = [of(0), of(1), of(2), of(3), of(4), of(5), of(6), of(7)];
        match_target! {
            "x86_64+avx2" => transpose_with_avx(eight, window),
            _ => transpose(eight, window),
        }
    }
}

#[inline(always)]
fn transpose(figures: [&Packed; LANES], window: &mut Window) {
    for first in [0, 4] {
        for half in [0, 1] {
            let of = |n: usize| figures[first + n].0[half];
            let numbers = Mat4::from_cols(of(0), of(1), of(2), of(3)).transpose();
            for n in 0..4 {
                numbers.col(n).write_to_slice(&mut window.0[4 * half + n][first..]);
            }
        }
    }
}

/// The same in half the instructions. The compiler does not find them by itself.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx")]
#[inline]
fn transpose_with_avx(figures: [&Packed; LANES], window: &mut Window) {
    use std::arch::x86_64::{
        _mm256_set_m128, _mm256_shuffle_ps, _mm256_unpackhi_ps, _mm256_unpacklo_ps,
    };

    for half in [0, 1] {
        let of = |n: usize| {
            let quarter = |lane: usize| bytemuck::cast(figures[lane].0[half].to_array());
            _mm256_set_m128(quarter(n + 4), quarter(n))
        };
        let (a, b, c, d) = (of(0), of(1), of(2), of(3));
        let low = [_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d)];
        let high = [_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d)];
        for (n, [ab, cd]) in [(4 * half, low), (4 * half + 2, high)] {
            window.0[n] = bytemuck::cast(_mm256_shuffle_ps::<0x44>(ab, cd));
            window.0[n + 1] = bytemuck::cast(_mm256_shuffle_ps::<0xEE>(ab, cd));
        }
    }
}

/// The direction in which someone wishes to walk; zero if they wish to stand.
#[inline(always)]
fn course(wish: Wish) -> Vec2 {
    if wish.speed > 0.0 { wish.direction } else { Vec2::ZERO }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_processor_shows_each_lane_its_own_figure() {
        let packed = |slot: u8| {
            Packed([0.0, 0.5].map(|half| Vec4::new(0.0, 0.1, 0.2, 0.3) + half + f32::from(slot)))
        };
        let (figures, rank) =
            (Figures((0..9).map(packed).collect()), [3, 0, 7, 7, u32::MAX, 1, 2, 5]);
        let (mut fast, mut plain) = ([Window::EMPTY], Window::EMPTY);
        figures.show(&[rank], &mut fast);
        transpose(rank.map(|slot| &figures.0[slot.min(8) as usize]), &mut plain);
        assert_eq!(fast[0].0, plain.0);
        assert_eq!(plain.0[4], [3.5, 0.5, 7.5, 7.5, 8.5, 1.5, 2.5, 5.5]);
    }
}
