//! Whom and what each walker takes notice of: everyone and every wall within reach as a tick begins. Reads
//! the grid and the walls, and lists them. Where people are and what they do is read afresh on every step.

use glam::Vec2;

use super::ranks::{Rank, Search};
use super::walls::{WallFinder, WallLists, WallRank};
use crate::floor::walls::Walls;
use crate::people::bodies::Wish;
use crate::people::columns::BATCH;
use crate::space::grid::Grid;
use crate::terms::branchless::{LANES, set_bits};

const BLOCKS: usize = BATCH / LANES;

/// The lists of one batch of slots.
#[derive(Clone, Default)]
pub(super) struct Notice {
    /// A bit for each slot that walks, and does not sleep.
    pub awake: u128,
    /// Whether anyone may notice one of them.
    pub is_seen: bool,
    ranks: Vec<Rank>,
    /// Where each block's ranks start.
    starts: [u16; BLOCKS + 1],
    walls: WallLists,
    /// The walls that may hide someone.
    screens: WallLists,
}

impl Notice {
    /// Lists the neighbours of those who are awake, from the slot `first` on.
    pub fn list_neighbours(
        &mut self,
        grid: &Grid,
        first: usize,
        positions: &[Vec2],
        search: &mut Search,
    ) {
        self.ranks.clear();
        for block in 0..BLOCKS {
            let lanes = self.lanes(block);
            if lanes != 0 {
                let ranks = search.ranks(grid, positions, first + block * LANES, lanes);
                // Doubling would waste a good part of a large crowd's memory.
                let needed = self.ranks.len() + ranks.len();
                if needed > self.ranks.capacity() {
                    self.ranks.reserve_exact(ranks.len() + LANES + needed / 8);
                }
                self.ranks.extend_from_slice(ranks);
            }
            self.starts[block + 1] = self.ranks.len() as u16;
        }
    }

    /// Lists their walls.
    pub fn list_walls(&mut self, walls: &Walls, positions: &[Vec2], wishes: &[Wish]) {
        self.walls.clear();
        self.screens.clear();
        if self.awake == 0 {
            return;
        }
        let finder = WallFinder::new(walls, positions, self.awake);
        for first in (0..BATCH).step_by(LANES) {
            for n in set_bits((finder.near >> first) as u8).map(|lane| first + lane) {
                finder.list(n, wishes[n], [&mut self.walls, &mut self.screens]);
            }
            self.walls.end_block();
            self.screens.end_block();
        }
    }

    /// A bit for each lane of a block that is awake.
    #[inline(always)]
    pub fn lanes(&self, block: usize) -> u8 {
        (self.awake >> (block * LANES)) as u8
    }

    /// A block's neighbours, walls and screens.
    #[inline(always)]
    pub fn lists(&mut self, block: usize) -> (&mut [Rank], &[WallRank], &[WallRank]) {
        let ranks = &mut self.ranks[self.starts[block].into()..self.starts[block + 1].into()];
        (ranks, self.walls.of(block), self.screens.of(block))
    }

    /// Keeps the memory, so that a snapshot need not copy what the next tick replaces.
    pub fn clear(&mut self) {
        self.ranks.clear();
        self.walls.clear();
        self.screens.clear();
    }
}
