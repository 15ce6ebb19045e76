//! Runs the model for a block of people at once. Reads their bodies, the figures of their neighbours and
//! the walls, and gives their strides.
//!
//! A lane does just what plain code would, in the same order, so the result is the same whichever
//! instructions the processor has.

use std::cell::RefCell;
use std::hint::black_box;

use glam::Vec2;
use multiversion::multiversion;

use super::batch::Batch;
use super::figures::{Figures, NOWHERE, Window};
use super::notice::{Notice, Noticed};
use super::ranks::{MOST, NOBODY, Rank};
use super::stride::{Stride, stride};
use super::surroundings::{Sighting, Surroundings, is_close, likeness};
use super::walker::{Gait, Walker};
use super::walls::WallRank;
use crate::floor::walls::Walls;
use crate::people::columns::{BATCH, Slot};
use crate::terms::branchless::{LANES, lesser, pick, set_bits};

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
    pub figures: &'a Figures,
    /// The lists are new, and may still hold people who are behind walls.
    pub is_fresh: bool,
    pub time: f32,
    pub dt: f32,
}

/// One thread's working memory.
struct Lists {
    windows: Vec<Window>,
    sightings: Vec<Sightings>,
    /// Those of the last block.
    strides: Strides,
}

thread_local! {
    static LISTS: RefCell<Lists> = RefCell::new(Lists { windows: Vec::new(), sightings: Vec::new(), strides: Strides::splat(Stride::default()) });
}

/// Decides the stride of each in a batch who is awake. It is taken among the `walls`; without them, only the
/// density is kept.
pub(super) fn decide(scene: &Scene, mut batch: Batch, notice: &mut Notice, walls: Option<&Walls>) {
    if notice.awake == 0 {
        return;
    }
    LISTS.with_borrow_mut(|lists| {
        for (number, start) in (0..BATCH).step_by(LANES).enumerate() {
            let awake = notice.lanes(number);
            if awake == 0 {
                continue;
            }
            decide_block(scene, (&batch, start), notice.of(number), lists);
            let (strides, dt) = (&lists.strides, scene.dt);
            let is_whole =
                awake == u8::MAX && batch.present[start..].first_chunk() == Some(&[true; LANES]);
            if let Some(walls) = walls.filter(|_| is_whole) {
                batch.advance::<LANES>(start, |lane| strides.get(lane), walls, dt);
                continue;
            }
            let present = batch.present;
            for lane in set_bits(awake).filter(|lane| present[start + lane]) {
                match walls {
                    Some(walls) => {
                        batch.advance::<1>(start + lane, |_| strides.get(lane), walls, dt)
                    }
                    None => batch.set_density(start + lane, strides.get(lane).density),
                }
            }
        }
    });
}

/// Decides the strides of the block that starts at an index of a batch. A lane beyond the last slot holds anything.
#[multiversion(targets("x86_64+avx2+avx512f+avx512vl+avx512dq+avx512bw", "x86_64+avx2"))]
fn decide_block(scene: &Scene, block: (&Batch, usize), noticed: Noticed, lists: &mut Lists) {
    let (Noticed { ranks, walls, screens, are_alike }, Lists { windows, sightings, .. }) =
        (noticed, &mut *lists);
    if windows.len() < ranks.len() {
        windows.resize(ranks.len(), Window::EMPTY);
        sightings.resize(ranks.len(), Sightings::splat(Sighting::NOBODY));
    }
    let windows = &mut windows[..ranks.len()];
    scene.figures.show(ranks, windows);

    let (walkers, mut sums) = (walkers(scene, block), Sums::splat(Surroundings::EMPTY));
    for &wall in walls {
        for lane in 0..LANES {
            sums.set(lane, sums.get(lane).with_wall(&walkers.get(lane), &wall.get(lane)));
        }
    }
    if scene.is_fresh {
        for &wall in screens {
            hide(wall, &walkers, ranks, windows);
        }
        *are_alike = are_all_alike(&walkers, windows);
    }
    sight(&walkers, windows, sightings, &mut sums);
    match *are_alike {
        true => meet::<true>(&walkers, windows, sightings, &mut sums),
        false => meet::<false>(&walkers, windows, sightings, &mut sums),
    }
    let (&Scene { time_gap, dt, .. }, mut strides) = (scene, Strides::splat(Stride::default()));
    for lane in 0..LANES {
        strides.set(lane, stride(&walkers.get(lane), &sums.get(lane), time_gap, dt));
    }
    lists.strides = strides;
}

/// What the people of a block know of themselves.
#[inline(always)]
fn walkers(scene: &Scene, (batch, start): (&Batch, usize)) -> Walkers {
    let mut ours = [Window::EMPTY];
    scene
        .figures
        .show(&[std::array::from_fn(|lane| (batch.first + start + lane) as Slot)], &mut ours);
    let (mut gaits, mut walkers) =
        (Gaits::splat(Gait::default()), Walkers::splat(Walker::default()));
    let (each, tie_breakers) = batch.gaits(start);
    for (lane, gait) in each.into_iter().enumerate() {
        gaits.set(lane, gait);
    }
    for (lane, tie_breaker) in tie_breakers.into_iter().enumerate() {
        walkers.set(lane, Walker::new(ours[0].get(lane), gaits.get(lane), tie_breaker, scene.time));
    }
    walkers
}

/// Whether each walker is alike with everyone in its lane. Courses and sizes last for the tick, and so does this.
#[inline(always)]
fn are_all_alike(walkers: &Walkers, windows: &[Window]) -> bool {
    let mut least = [0.0; LANES];
    for &window in windows {
        for (lane, least) in least.iter_mut().enumerate() {
            let other = window.get(lane);
            let likeness = likeness(&walkers.get(lane), &other);
            *least = lesser(*least, pick(other.position.x == NOWHERE, 0.0, likeness));
        }
    }
    // Stored whole, the eight are worked out together.
    black_box(least).iter().all(|&least| least >= 0.0)
}

/// Strikes out, for the rest of the tick, those whom each lane's `wall` hides from it.
#[inline(always)]
fn hide(wall: WallRank, walkers: &Walkers, ranks: &mut [Rank], windows: &mut [Window]) {
    for (rank, window) in ranks.iter_mut().zip(windows) {
        let (mut slots, mut xs, ys) = (*rank, window.0[0], window.0[1]);
        for lane in 0..LANES {
            let is_hidden =
                wall.get(lane).cuts(walkers.get(lane).position, Vec2::new(xs[lane], ys[lane]));
            // All of its bits are set. A choice here would become a masked store, which is slow on AMD.
            slots[lane] |= NOBODY * Slot::from(is_hidden);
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
fn meet<const ALIKE: bool>(
    walkers: &Walkers,
    windows: &[Window],
    sightings: &[Sightings],
    totals: &mut Sums,
) {
    // An aligned local aligns the stack. Otherwise the vectors that spill to it straddle cache lines,
    // or a page, which costs up to a third more.
    black_box(&mut Sightings::splat(Sighting::NOBODY));
    let (mut sums, mut passing, mut count) = (*totals, [0.0; LANES], 0);
    for (lane, passing) in passing.iter_mut().enumerate() {
        *passing = sums.get(lane).passing();
    }
    // The ranks in which anyone is close.
    let mut close = [0u8; MOST];
    // With copies the compiler can tell that the sums do not overlap what is read. Otherwise it
    // would have to check, and would rather not vectorise eight lanes at all.
    for (rank, (&others, &sightings)) in windows.iter().zip(sightings).enumerate() {
        let mut is_anyone_close = false;
        for (lane, &passing) in passing.iter().enumerate() {
            let (me, other, sighting) = (walkers.get(lane), others.get(lane), sightings.get(lane));
            sums.set(lane, sums.get(lane).with::<ALIKE>(&me, &other, sighting, passing));
            is_anyone_close |= is_close::<ALIKE>(&me, &other, sighting);
        }
        close[count % MOST] = rank as u8;
        count += usize::from(is_anyone_close);
    }
    for &rank in &close[..count] {
        let (others, sightings) = (windows[usize::from(rank)], sightings[usize::from(rank)]);
        for (lane, &passing) in passing.iter().enumerate() {
            let (me, other, sighting) = (walkers.get(lane), others.get(lane), sightings.get(lane));
            sums.set(lane, sums.get(lane).with_contact::<ALIKE>(&me, &other, sighting, passing));
        }
    }
    *totals = sums;
}
