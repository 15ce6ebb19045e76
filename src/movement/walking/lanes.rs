//! Runs the model for a block of people at once. Reads their bodies, the figures of their neighbours and
//! the walls, and gives their strides.
//!
//! A lane does just what plain code would, in the same order, so the result is the same whichever
//! instructions the processor has.

use super::batch::Batch;
use super::notice::Notice;
use crate::people::columns::BATCH;
use std::hint::black_box;

use glam::Vec2;
use multiversion::multiversion;

use super::figures::{Figures, NOWHERE, Window};
use super::ranks::{NOBODY, Rank};
use super::stride::{Stride, stride};
use super::surroundings::{Sighting, Surroundings};
use super::walker::{Gait, Walker};
use super::walls::WallRank;
use crate::floor::walls::Walls;
use crate::people::columns::Slot;
use crate::terms::branchless::{LANES, pick, set_bits};

/// Declares a struct that holds `LANES` of another, as one array for each number.
macro_rules! lanes {
    ($name:ident of $one:ident { $($number:ident),* ; $($vector:ident),* }) => {
        #[derive(Clone, Copy)]
        #[repr(align(32))]
        pub(super) struct $name {
            $($number: [f32; LANES],)*
            $($vector: [[f32; LANES]; 2],)*
        }

        impl $name {
            #[inline(always)]
            fn splat(one: $one) -> Self {
                Self {
                    $($number: [one.$number; LANES],)*
                    $($vector: [[one.$vector.x; LANES], [one.$vector.y; LANES]],)*
                }
            }

            #[inline(always)]
            pub fn get(&self, lane: usize) -> $one {
                $one {
                    $($number: self.$number[lane],)*
                    $($vector: Vec2::new(self.$vector[0][lane], self.$vector[1][lane]),)*
                }
            }

            #[inline(always)]
            fn set(&mut self, lane: usize, one: $one) {
                $(self.$number[lane] = one.$number;)*
                $([self.$vector[0][lane], self.$vector[1][lane]] = one.$vector.to_array();)*
            }
        }
    };
}

lanes!(Walkers of Walker { wished_speed, pace, push, patience, pressure, hindrance, size; position, course, heading, jitter });
lanes!(Gaits of Gait { wished_speed, pace, push, patience, pressure, hindrance; heading });

lanes!(Sightings of Sighting { distance; towards });
lanes!(Sums of Surroundings {
    headway, queue_gap, crowding, crowding_ahead, crowding_left, opposition, counterflow, sidestep,
    pressing, flanking, company_ahead, drift, merging, on_the_spot, wall_squared, wall_on_left, wall_on_right; repulsion, shove
});
lanes!(Strides of Stride { hindrance, pace, pressure, density, leeway; heading, velocity });

/// What is the same for all blocks on one step.
pub(super) struct Scene<'a> {
    pub time_gap: f32,
    pub walls: &'a Walls,
    pub figures: &'a Figures,
    /// The lists are new, and may still hold people who are behind walls.
    pub is_fresh: bool,
    pub time: f32,
    pub dt: f32,
}

/// Some consecutive slots. A lane beyond the last slot holds anything.
struct Block<'a> {
    batch: &'a Batch<'a>,
    /// The index of the first in its batch.
    start: usize,
    ranks: &'a mut [Rank],
    walls: &'a [WallRank],
    screens: &'a [WallRank],
}

/// One thread's working memory.
pub(super) struct Lists {
    windows: Vec<Window>,
    sightings: Vec<Sightings>,
}

impl Default for Lists {
    fn default() -> Self {
        /// More ranks than any but a very dense crowd has.
        const USUAL: usize = 48;
        Self { windows: Vec::with_capacity(USUAL), sightings: Vec::with_capacity(USUAL) }
    }
}

/// Decides the stride of each in a batch who is awake, and hands it to `take` with that person's index.
#[inline(always)]
pub(super) fn decide(
    scene: &Scene,
    mut batch: Batch,
    notice: &mut Notice,
    lists: &mut Lists,
    take: impl Fn(&mut Batch, usize, Stride),
) {
    if notice.awake == 0 {
        return;
    }
    for (number, start) in (0..BATCH).step_by(LANES).enumerate() {
        let awake = notice.lanes(number);
        if awake == 0 {
            continue;
        }
        let (ranks, walls, screens) = notice.lists(number);
        let block = Block { batch: &batch, start, ranks, walls, screens };
        let strides = decide_block(scene, block, lists);
        let mut batch = batch.evened_out();
        for lane in set_bits(awake) {
            if batch.present[start + lane] {
                take(&mut batch, start + lane, strides.get(lane));
            }
        }
    }
}

#[multiversion(targets("x86_64+avx2+avx512f+avx512vl+avx512dq+avx512bw", "x86_64+avx2"))]
fn decide_block(scene: &Scene, block: Block, lists: &mut Lists) -> Strides {
    let Lists { windows, sightings } = lists;
    let (first, mut ours) = (block.batch.first + block.start, [Window::EMPTY]);
    scene.figures.show(&[std::array::from_fn(|lane| (first + lane) as Slot)], &mut ours);
    if windows.len() < block.ranks.len() {
        windows.resize(block.ranks.len(), Window::EMPTY);
        sightings.resize(block.ranks.len(), Sightings::splat(Sighting::NOBODY));
    }
    let windows = &mut windows[..block.ranks.len()];
    scene.figures.show(block.ranks, windows);

    let (walkers, mut sums) =
        (walkers(&block, &ours[0], scene.time), Sums::splat(Surroundings::EMPTY));
    for &wall in block.walls {
        for lane in 0..LANES {
            sums.set(lane, sums.get(lane).with_wall(&walkers.get(lane), &wall.get(lane)));
        }
    }
    for &wall in if scene.is_fresh { block.screens } else { &[] } {
        hide(wall, &walkers, block.ranks, windows);
    }
    sight(&walkers, windows, sightings, &mut sums);
    meet(&walkers, windows, sightings, &mut sums);

    let mut strides = Strides::splat(Stride::default());
    for lane in 0..LANES {
        strides.set(lane, stride(&walkers.get(lane), &sums.get(lane), scene.time_gap, scene.dt));
    }
    strides
}

/// What the people of a block know of themselves.
#[inline(always)]
fn walkers(block: &Block, ours: &Window, time: f32) -> Walkers {
    let (mut gaits, mut walkers) =
        (Gaits::splat(Gait::default()), Walkers::splat(Walker::default()));
    let (each, tie_breakers) = block.batch.gaits(block.start);
    for lane in 0..LANES {
        gaits.set(lane, each[lane]);
    }
    for lane in 0..LANES {
        walkers.set(lane, Walker::new(ours.get(lane), gaits.get(lane), tie_breakers[lane], time));
    }
    walkers
}

/// Strikes out, for the rest of the tick, those whom each lane's `wall` hides from it.
#[inline(always)]
fn hide(wall: WallRank, walkers: &Walkers, ranks: &mut [Rank], windows: &mut [Window]) {
    for (rank, window) in ranks.iter_mut().zip(windows) {
        let (mut slots, mut xs, ys) = (*rank, window.0[0], window.0[1]);
        for lane in 0..LANES {
            let is_hidden =
                wall.get(lane).cuts(walkers.get(lane).position, Vec2::new(xs[lane], ys[lane]));
            slots[lane] = if is_hidden { NOBODY } else { slots[lane] };
            xs[lane] = pick(is_hidden, NOWHERE, xs[lane]);
        }
        (*rank, window.0[0]) = (slots, xs);
    }
}

/// Notes where each neighbour is from each walker. In a loop of its own, the slow root and division
/// for one window overlap those for the next.
#[inline(always)]
fn sight(walkers: &Walkers, windows: &[Window], sightings: &mut [Sightings], sums: &mut Sums) {
    let mut on_the_spot = sums.on_the_spot;
    for (window, sightings) in windows.iter().zip(sightings) {
        let ([xs, ys], mut seen) = ([window.0[0], window.0[1]], Sightings::splat(Sighting::NOBODY));
        for lane in 0..LANES {
            let (me, other) = (walkers.get(lane).position, Vec2::new(xs[lane], ys[lane]));
            seen.set(lane, Sighting::of(other, me));
            on_the_spot[lane] += pick(other.distance_squared(me) == 0.0, 1.0, 0.0);
        }
        *sightings = seen;
    }
    sums.on_the_spot = on_the_spot;
}

/// Adds up what each neighbour means to each walker. As a function apart, it keeps the sums in
/// registers as far as they fit.
#[multiversion(targets("x86_64+avx2+avx512f+avx512vl+avx512dq+avx512bw", "x86_64+avx2"))]
#[inline(never)]
fn meet(walkers: &Walkers, windows: &[Window], sightings: &[Sightings], totals: &mut Sums) {
    // An aligned local aligns the stack. Otherwise the vectors that spill to it straddle cache lines,
    // or a page, which costs up to a third more.
    black_box(&mut Sightings::splat(Sighting::NOBODY));
    let (mut sums, mut passing) = (*totals, [0.0; LANES]);
    for (lane, passing) in passing.iter_mut().enumerate() {
        *passing = sums.get(lane).passing();
    }
    // With copies the compiler can tell that the sums do not overlap what is read. Otherwise it
    // would have to check, and would rather not vectorise eight lanes at all.
    for (&others, &sightings) in windows.iter().zip(sightings) {
        for (lane, &passing) in passing.iter().enumerate() {
            let (me, other) = (walkers.get(lane), others.get(lane));
            sums.set(lane, sums.get(lane).with(&me, &other, sightings.get(lane), passing));
        }
    }
    *totals = sums;
}
