//! Runs the model for eight people at once. Reads the crowd in grid order, and writes their strides.
//!
//! Eight who follow each other in the grid have much the same neighbours, so they share one list,
//! and each neighbour is shown to all eight. A lane does just what plain code would, in the same
//! order, so the result is the same whichever instructions the processor has.

use std::ops::Range;

use glam::Vec2;
use multiversion::multiversion;

use super::gait::{Gait, REACH};
use super::model::{Figure, Stride, Surroundings, Walker, stride};
use crate::floor::walls::Walls;
use crate::neighbours::grid::Grid;

pub(super) const LANES: usize = 8;

/// Declares a struct that holds `LANES` of another, as one array for each number.
macro_rules! lanes {
    ($name:ident of $one:ident { $($number:ident),* ; $($vector:ident),* }) => {
        #[derive(Default)]
        struct $name {
            $($number: [f32; LANES],)*
            $($vector: [[f32; LANES]; 2],)*
        }

        impl $name {
            #[inline(always)]
            fn get(&self, lane: usize) -> $one {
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

lanes!(Walkers of Walker { wished_speed, pace, push, wall_distance; position, course, heading, from_wall, whim });
lanes!(Sums of Surroundings { headway, crowding, crowding_ahead, sidestep, overlap, on_the_spot; repulsion, shove });
lanes!(Strides of Stride { pace, pressure, density; heading, velocity });

/// A person as the grid orders them.
#[derive(Clone, Copy, Default)]
pub(super) struct Seen {
    pub figure: Figure,
    pub wall_distance: f32,
}

/// All that a step reads.
pub(super) struct Scene<'a> {
    pub gait: &'a Gait,
    pub walls: &'a Walls,
    pub grid: &'a Grid,
    pub seen: &'a [Seen],
    pub dt: f32,
}

/// Decides the `strides` of up to `LANES` `people`, who follow each other in the grid.
#[multiversion(targets("x86_64+avx2+avx512f+avx512vl+avx512dq+avx512bw", "x86_64+avx2"))]
pub(super) fn decide(
    scene: &Scene,
    people: &[Walker],
    strides: &mut [Stride],
    spans: &mut Vec<Range<usize>>,
) {
    let gait = *scene.gait;
    let (mut walkers, mut sums) = (Walkers::default(), Sums::default());
    for lane in 0..LANES {
        walkers.set(lane, people[lane.min(people.len() - 1)]);
        sums.set(lane, Surroundings::EMPTY);
    }
    let by_a_wall = people.iter().any(|person| person.wall_distance < REACH);

    find_neighbours(scene.grid, people, spans);
    for span in spans.iter() {
        for other in &scene.seen[span.clone()] {
            let visible =
                if by_a_wall { who_sees(scene.walls, &walkers, other) } else { [1; LANES] };
            for (lane, &visible) in visible.iter().enumerate() {
                sums.set(
                    lane,
                    sums.get(lane).with(&gait, &walkers.get(lane), &other.figure, visible != 0),
                );
            }
        }
    }

    let mut decided = Strides::default();
    for lane in 0..LANES {
        decided.set(lane, stride(&gait, &walkers.get(lane), &sums.get(lane), scene.dt));
    }
    for (lane, stride) in strides.iter_mut().enumerate().take(LANES) {
        *stride = decided.get(lane);
    }
}

/// Lists runs of the grid, in order and without repeats, that hold everyone in reach of `people`.
#[inline(always)]
fn find_neighbours(grid: &Grid, people: &[Walker], spans: &mut Vec<Range<usize>>) {
    spans.clear();
    for run in people.chunk_by(|a, b| grid.row_of(a.position.y) == grid.row_of(b.position.y)) {
        let xs = || run.iter().map(|person| person.position.x);
        let (west, east) =
            (xs().fold(f32::MAX, f32::min) - REACH, xs().fold(f32::MIN, f32::max) + REACH);
        let row = grid.row_of(run[0].position.y);
        spans.extend([row - 1, row, row + 1].map(|row| grid.span(row, west, east)));
    }
    if spans.len() > 3 {
        spans.sort_unstable_by_key(|span| span.start);
        let mut covered = 0;
        for span in spans {
            *span = span.start.max(covered)..span.end.max(covered);
            covered = span.end;
        }
    }
}

/// For each lane, 0 if a wall hides `other`. None can where their free circles cover the line between them.
#[inline(always)]
fn who_sees(walls: &Walls, walkers: &Walkers, other: &Seen) -> [u32; LANES] {
    let mut visible = [0; LANES];
    for (lane, visible) in visible.iter_mut().enumerate() {
        let me = walkers.get(lane);
        let (squared, free) = (
            me.position.distance_squared(other.figure.position),
            me.wall_distance + other.wall_distance,
        );
        *visible = u32::from((squared <= free * free) | (squared >= REACH * REACH));
    }
    if visible != [1; LANES] {
        look_closely(walls, walkers, other.figure.position, &mut visible);
    }
    visible
}

#[inline(never)]
fn look_closely(walls: &Walls, walkers: &Walkers, other: Vec2, visible: &mut [u32; LANES]) {
    for (lane, visible) in visible.iter_mut().enumerate().filter(|(_, visible)| **visible == 0) {
        *visible = walls.can_walk(walkers.get(lane).position, other).into();
    }
}
