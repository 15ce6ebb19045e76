//! The few neighbours whom each person notices.
//!
//! Who they are, and that they are in sight, is settled at each regrouping. How much each counts is
//! worked out whenever they are read; and so is sight, once a door has moved or someone was put elsewhere.

mod reading;
mod search;

use rayon::prelude::*;

use super::Environment;
use super::grid::Grid;
use super::stirring::{DRIFT, Patches};
use crate::people::Reordering;
use crate::people::bodies::Bodies;
use crate::people::columns::{BATCH, InBatches, LIGHT_BATCH, Slot};
use crate::terms::branchless::LANES;
pub(crate) use reading::{Neighbourhood, Noticed};
pub(crate) use search::MOST_NOTICED;
use search::{Memory, Search};

/// For each slot, the nearest others in sight, filled up at the end with the slot itself.
#[derive(Clone, Default)]
pub(crate) struct NearestNeighbours {
    slots: Vec<[Slot; MOST_NOTICED]>,
    /// The [`Environment::upsets`] when they were found.
    upsets: u64,
}

impl NearestNeighbours {
    /// Finds them anew wherever anything has stirred.
    pub fn refresh(&mut self, env: &Environment, bodies: &Bodies) {
        let range = env.setup.emotion.contagion_range;
        let stirred = if self.slots.is_empty() {
            &Patches::EVERYWHERE
        } else {
            &env.stirring.since_regrouping
        };
        self.cover(bodies.len());
        self.upsets = env.upsets;
        if stirred.is_empty() {
            return;
        }
        let awake = stirred.widened(range + DRIFT);
        let included = awake.widened(range).among(bodies);
        let mut grid = Grid::default();
        grid.rebuild(&bodies.position, &included, range / 2.0);
        let search = Search { grid: &grid, bodies, walls: &env.walls, range };
        let blocks = self.slots.par_chunks_mut(LANES).enumerate().in_batches(BATCH / LANES);
        let is_everywhere = awake.is_everywhere();
        blocks.for_each_init(Memory::default, |memory, (block, nearest)| {
            let (first, positions) = (block * LANES, &bodies.position[block * LANES..]);
            let bit =
                |lane: usize| u8::from(is_everywhere || awake.contains(positions[lane])) << lane;
            search.for_block(first, (0..nearest.len()).map(bit).sum(), nearest, memory);
        });
    }

    /// Gives newcomers nobody.
    fn cover(&mut self, slots: usize) {
        self.slots.extend((self.slots.len()..slots).map(|slot| [slot as Slot; MOST_NOTICED]));
    }

    pub fn reorder(&mut self, order: &Reordering) {
        if self.slots.is_empty() {
            return;
        }
        self.cover(order.new.len());
        let renumbered = |(me, &old): (usize, &Slot)| {
            let mut new = self.slots[old as usize].map(|other| order.new[other as usize]);
            if new.contains(&Slot::MAX) {
                let mut stayed = new.into_iter().filter(|&other| other != Slot::MAX);
                new = std::array::from_fn(|_| stayed.next().unwrap_or(me as Slot));
            }
            new
        };
        self.slots =
            order.old.par_iter().enumerate().in_batches(LIGHT_BATCH).map(renumbered).collect();
    }

    /// The neighbours as they stand now.
    pub fn read<'a>(&'a self, env: &'a Environment, bodies: &'a Bodies) -> Neighbourhood<'a> {
        let range = env.setup.emotion.contagion_range;
        Neighbourhood::new(&self.slots, bodies, &env.walls, range, self.upsets != env.upsets)
    }

    /// Forgets everyone, when nothing reads neighbours.
    pub fn clear(&mut self) {
        self.slots.clear();
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }
}
