//! Whom and what each walker takes notice of: everyone and every wall within reach as a tick begins. Reads
//! the grid and the walls, and lists them. Where people are and what they do is read afresh on every step.

use glam::Vec2;

use super::ranks::{self, Rank};
use super::walls::{WallFinder, WallLists, WallRank};
use crate::floor::walls::Walls;
use crate::people::bodies::Wish;
use crate::people::columns::BATCH;
use crate::space::grid::{Block, Entry, Grid};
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
    /// Lists the neighbours of those who are awake, from the slot `first` on. `candidates` is working memory.
    pub fn list_neighbours(
        &mut self,
        grid: &Grid,
        first: usize,
        positions: &[Vec2],
        candidates: &mut Vec<Entry>,
    ) {
        self.ranks.clear();
        for number in 0..BLOCKS {
            if self.lanes(number) != 0 {
                let block = Block::new(positions, first + number * LANES, self.lanes(number));
                ranks::list(grid, &block, &mut self.ranks, candidates);
            }
            self.starts[number + 1] = self.ranks.len() as u16;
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
