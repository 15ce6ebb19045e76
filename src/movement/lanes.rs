//! Runs the model for sixteen people at once. Reads the crowd in grid order, and writes their strides.
//!
//! Sixteen who follow each other in the grid have much the same neighbours, so they share one list,
//! and each neighbour is shown to all sixteen. A lane does just what plain code would, in the same
//! order, so the result is the same whichever instructions the processor has.

use std::ops::Range;

use glam::Vec2;
use multiversion::multiversion;

use super::branchless::{greater, lesser};
use super::stride::{Stride, stride};
use super::surroundings::{Figure, REACH, Sighting, Surroundings, Walker};
use crate::floor::walls::{Segment, Walls};
use crate::neighbours::grid::Grid;

pub(super) const LANES: usize = 16;

/// Declares a struct that holds `LANES` of another, as one array for each number.
macro_rules! lanes {
    ($name:ident of $one:ident { $($number:ident),* ; $($vector:ident),* }) => {
        #[derive(Clone, Copy, Default)]
#[repr(align(64))]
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

lanes!(Walkers of Walker { wished_speed, pace, push; position, course, heading, whim });
lanes!(Sightings of Sighting { distance; towards });
lanes!(Sums of Surroundings {
    headway, queue_gap, crowding, crowding_ahead, crowding_left, opposition, counterflow, sidestep,
    pressing, on_the_spot, wall_squared, wall_on_left, wall_on_right; repulsion, shove
});
lanes!(Strides of Stride { pace, pressure, density, wall_distance; heading, velocity });

/// All that a step reads.
pub(super) struct Scene<'a> {
    pub time_gap: f32,
    pub walls: &'a Walls,
    pub grid: &'a Grid,
    /// In grid order.
    pub figures: &'a [Figure],
    pub dt: f32,
}

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Lists {
    spans: Vec<Range<usize>>,
    neighbours: Vec<Figure>,
    sightings: Vec<Sightings>,
    walls: Vec<u32>,
}

/// Decides the `strides` of up to `LANES` `people`, who follow each other in the grid.
#[multiversion(targets("x86_64+avx2+avx512f+avx512vl+avx512dq+avx512bw", "x86_64+avx2"))]
pub(super) fn decide(scene: &Scene, people: &[Walker], strides: &mut [Stride], lists: &mut Lists) {
    let (mut walkers, mut sums) = (Walkers::default(), Sums::default());
    for lane in 0..LANES {
        walkers.set(lane, people[lane.min(people.len() - 1)]);
        sums.set(lane, Surroundings::EMPTY);
    }

    let Lists { spans, neighbours, sightings, walls } = lists;
    find_neighbours(scene.grid, people, spans);
    neighbours.clear();
    for span in spans {
        neighbours.extend_from_slice(&scene.figures[span.clone()]);
    }
    sight(&walkers, neighbours, sightings, &mut sums);
    for &wall in scene.walls.facing(people.iter().map(|person| person.position), walls) {
        for lane in 0..LANES {
            sums.set(lane, sums.get(lane).with_wall(&walkers.get(lane), &wall));
        }
        hide(wall, &walkers, neighbours, sightings);
    }
    let mut passing = [0.0; LANES];
    for (lane, passing) in passing.iter_mut().enumerate() {
        *passing = sums.get(lane).passing();
    }
    for (other, sightings) in neighbours.iter().zip(sightings.iter()) {
        for (lane, &passing) in passing.iter().enumerate() {
            sums.set(
                lane,
                sums.get(lane).with(&walkers.get(lane), other, sightings.get(lane), passing),
            );
        }
    }

    let mut decided = Strides::default();
    for lane in 0..LANES {
        decided.set(lane, stride(&walkers.get(lane), &sums.get(lane), scene.time_gap, scene.dt));
    }
    for (lane, stride) in strides.iter_mut().enumerate().take(LANES) {
        *stride = decided.get(lane);
    }
}

/// Notes where each neighbour is from each walker. In a loop of its own, the slow root and division
/// for one neighbour overlap those for the next.
#[inline(always)]
fn sight(
    walkers: &Walkers,
    neighbours: &[Figure],
    sightings: &mut Vec<Sightings>,
    sums: &mut Sums,
) {
    sightings.resize(sightings.len().max(neighbours.len()), Sightings::default());
    for (&Figure { position: other, .. }, sightings) in neighbours.iter().zip(sightings) {
        for lane in 0..LANES {
            let me = walkers.get(lane).position;
            sightings.set(lane, Sighting::of(other, me));
            sums.on_the_spot[lane] += f32::from(other.distance_squared(me) == 0.0);
        }
    }
}

/// Strikes out the sightings that pass through `wall`.
#[inline(always)]
fn hide(wall: Segment, walkers: &Walkers, neighbours: &[Figure], sightings: &mut [Sightings]) {
    for (&Figure { position: other, .. }, sightings) in neighbours.iter().zip(sightings) {
        if wall.has_behind(other) {
            for lane in 0..LANES {
                sightings.set(
                    lane,
                    sightings.get(lane).unless(wall.cuts(walkers.get(lane).position, other)),
                );
            }
        }
    }
}

/// Lists runs of the grid, in order and without repeats, that hold everyone in reach of `people`.
#[inline(always)]
fn find_neighbours(grid: &Grid, people: &[Walker], spans: &mut Vec<Range<usize>>) {
    spans.clear();
    let mut rest = people;
    while let [first, ..] = rest {
        let row = grid.row_of(first.position.y);
        let last_in_row =
            rest.iter().rposition(|person| grid.row_of(person.position.y) == row).unwrap_or(0);
        let (run, others) = rest.split_at(last_in_row + 1);
        let (mut west, mut east) = (first.position.x, first.position.x);
        for person in run {
            (west, east) = (lesser(west, person.position.x), greater(east, person.position.x));
        }
        for row in row - 1..row + 2 {
            spans.push(grid.span(row, west - REACH, east + REACH));
        }
        rest = others;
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
