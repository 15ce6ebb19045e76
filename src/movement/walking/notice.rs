//! Whom and what each walker takes notice of: everyone and every wall within reach as a tick begins. Reads
//! the grid and the walls, and lists them. Where people are and what they do is read afresh on every step.

use glam::Vec2;

use super::ranks::{self, Rank};
use super::walls::{self, WallLists, WallRank};
use crate::floor::walls::{Vicinity, Walls};
use crate::people::bodies::Wish;
use crate::people::columns::BATCH;
use crate::space::grid::{Block, Entry, Grid};
use crate::terms::branchless::LANES;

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
    /// By block: all in it are [alike](super::surroundings::likeness) with all whom they notice.
    alike: [bool; BLOCKS],
}

/// One block's part of that.
pub(super) struct Noticed<'a> {
    pub ranks: &'a mut [Rank],
    pub walls: &'a [WallRank],
    pub screens: &'a [WallRank],
    pub are_alike: &'a mut bool,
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

    /// Lists their walls. `near` is working memory.
    pub fn list_walls<'a>(
        &mut self,
        walls: &'a Walls,
        positions: &[Vec2],
        wishes: &[Wish],
        near: &mut Vec<(usize, Vicinity<'a>)>,
    ) {
        self.walls.clear();
        self.screens.clear();
        if self.awake == 0 {
            return;
        }
        walls::find_vicinities(walls, positions, self.awake, near);
        for &(n, vicinity) in &*near {
            self.walls.go_on_to(n / LANES);
            self.screens.go_on_to(n / LANES);
            let lists = [&mut self.walls, &mut self.screens];
            walls::list(walls, (positions[n], vicinity), wishes[n], n % LANES, lists);
        }
        self.walls.go_on_to(BLOCKS);
        self.screens.go_on_to(BLOCKS);
    }

    /// A bit for each lane of a block that is awake.
    #[inline(always)]
    pub fn lanes(&self, block: usize) -> u8 {
        (self.awake >> (block * LANES)) as u8
    }

    #[inline(always)]
    pub fn of(&mut self, block: usize) -> Noticed<'_> {
        Noticed {
            ranks: &mut self.ranks[self.starts[block].into()..self.starts[block + 1].into()],
            walls: self.walls.of(block),
            screens: self.screens.of(block),
            are_alike: &mut self.alike[block],
        }
    }

    /// Keeps the memory, so that a snapshot need not copy what the next tick replaces.
    pub fn clear(&mut self) {
        self.ranks.clear();
        self.walls.clear();
        self.screens.clear();
    }
}
