//! Whom and what each walker takes notice of: everyone and every wall within reach as a tick begins. Reads
//! the grid and the walls, and lists them. Where people are and what they do is read afresh on every step.

use glam::Vec2;

use super::branchless::LANES;
use super::surroundings::REACH;
use super::walls::{WallFinder, WallLists, WallRank};
use crate::floor::walls::Walls;
use crate::people::bodies::Wish;
use crate::people::columns::{BATCH, Slot};
use crate::space::grid::{Grid, Hits};

pub(super) const BLOCKS: usize = BATCH / LANES;
/// In place of a slot.
pub(super) const NOBODY: Slot = Slot::MAX;
/// The most that anyone notices. They are 18 per m², which only those who were put on one spot can be.
const MOST: usize = 128;

/// One neighbour for each lane of a block.
pub(super) type Rank = [Slot; LANES];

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
    /// Lists the neighbours of those who are awake. `positions` are theirs, from the slot `first` on.
    pub fn list_neighbours(
        &mut self,
        grid: &Grid,
        first: usize,
        positions: &[Vec2],
        hits: &mut Hits,
    ) {
        self.ranks.clear();
        for block in 0..BLOCKS {
            let (start, mut lanes) = (self.ranks.len(), self.lanes(block));
            let mut longest = 0;
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % LANES;
                lanes &= lanes - 1;
                let (n, mut count) = (block * LANES + lane, 0);
                let places = grid.places_within(positions[n], REACH, hits);
                let places = &places[..places.len().min(MOST)];
                // One more, which is overwritten if the walker itself comes last.
                if self.ranks.len() <= start + places.len() {
                    // Doubling would waste a good part of a large crowd's memory.
                    let needed = start + places.len() + LANES;
                    if needed > self.ranks.capacity() {
                        self.ranks.reserve_exact(needed + needed / 8 - self.ranks.len());
                    }
                    self.ranks.resize(needed, [NOBODY; LANES]);
                }
                let ranks = &mut self.ranks[start..=start + places.len()];
                for &place in places {
                    let other = grid.slot_at(place);
                    ranks[count][lane] = other;
                    count += usize::from(other as usize != first + n);
                }
                ranks[count][lane] = NOBODY;
                longest = longest.max(count);
            }
            self.ranks.truncate(start + longest);
            self.starts[block + 1] = self.ranks.len() as u16;
        }
    }

    /// Lists their walls.
    pub fn list_walls(&mut self, walls: &Walls, positions: &[Vec2], wishes: &[Wish]) {
        let mut finder = WallFinder::new(walls);
        self.walls.clear();
        self.screens.clear();
        for block in 0..if self.awake == 0 { 0 } else { BLOCKS } {
            let lanes = self.lanes(block);
            for lane in (0..LANES).filter(|lane| lanes >> lane & 1 == 1) {
                let n = block * LANES + lane;
                finder.list(positions[n], wishes[n], lane, [&mut self.walls, &mut self.screens]);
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
