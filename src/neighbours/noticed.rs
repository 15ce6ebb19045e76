//! The few neighbours whom each person notices.
//!
//! Who they are is settled at each regrouping. How much each counts, and whether a wall has come
//! between, is worked out whenever they are read.

use rayon::prelude::*;

use super::grid::Grid;
use crate::crowd::bodies::Bodies;
use crate::crowd::columns::{BATCH, Scratch, Slot};
use crate::floor::walls::Walls;

/// The most neighbours that anyone attends to at once (our choice).
pub(crate) const MOST_NOTICED: usize = 8;

const NOBODY: Slot = Slot::MAX;

/// For each slot, the nearest others in sight.
#[derive(Clone, Default)]
pub(crate) struct Noticed {
    nearest: Vec<[Slot; MOST_NOTICED]>,
    grid: Scratch<Grid>,
}

impl Noticed {
    pub fn refresh(&mut self, bodies: &Bodies, walls: &Walls, range: f32) {
        self.grid.0.rebuild(&bodies.position, &bodies.present, range);
        self.nearest.resize(bodies.len(), [NOBODY; MOST_NOTICED]);
        let grid = &self.grid.0;
        self.nearest.par_iter_mut().enumerate().with_min_len(BATCH).for_each_init(
            Vec::new,
            |found, (me, nearest)| {
                let here = bodies.position[me];
                let in_the_open = walls.clearance(here) >= range;
                found.clear();
                grid.for_each_within(here, range, |other, distance_squared| {
                    if other as usize != me
                        && (in_the_open || walls.in_sight(here, bodies.position[other as usize]))
                    {
                        // The bits of a positive float sort as the float does.
                        found.push(u64::from(distance_squared.to_bits()) << 32 | u64::from(other));
                    }
                });
                if found.len() > MOST_NOTICED {
                    found.select_nth_unstable(MOST_NOTICED - 1);
                }
                *nearest = std::array::from_fn(|n| found.get(n).map_or(NOBODY, |&key| key as Slot));
            },
        );
    }

    /// Forgets everyone, when nothing reads neighbours.
    pub fn clear(&mut self) {
        self.nearest.clear();
    }
}

/// Reads the noticed neighbours as they stand now.
#[derive(Clone, Copy)]
pub(crate) struct Neighbourhood<'a> {
    pub noticed: &'a Noticed,
    pub bodies: &'a Bodies,
    pub walls: &'a Walls,
    /// Metres at which a neighbour's closeness has faded to nothing.
    pub range: f32,
}

impl<'a> Neighbourhood<'a> {
    /// Each neighbour's slot and closeness: 1 beside the person, 0 at the range.
    #[inline]
    pub fn of(self, me: usize) -> impl Iterator<Item = (usize, f32)> + 'a {
        let here = self.bodies.position[me];
        let in_the_open = self.walls.clearance(here) >= self.range;
        let fading = 1.0 / (self.range * self.range);
        let nearest = self.noticed.nearest.get(me).map_or(&[][..], |nearest| nearest);
        nearest.iter().take_while(|&&other| other != NOBODY).filter_map(move |&other| {
            let there = self.bodies.position[other as usize];
            let closeness = 1.0 - here.distance_squared(there) * fading;
            let counts = closeness > 0.0 && self.bodies.present[other as usize];
            (counts && (in_the_open || self.walls.in_sight(here, there)))
                .then_some((other as usize, closeness))
        })
    }
}
