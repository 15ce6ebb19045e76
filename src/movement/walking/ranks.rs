//! The neighbours of a block of walkers, as ranks: the first of each, the second of each, and so on.

use glam::Vec2;
use multiversion::multiversion;

use super::surroundings::REACH;
use crate::people::columns::Slot;
use crate::space::grid::{Block, Entry, Grid};
use crate::terms::branchless::LANES;

/// In place of a slot.
pub(super) const NOBODY: Slot = Slot::MAX;
/// The most that anyone notices. They are 18 per m², which only those who were put on one spot can be.
const MOST: usize = 128;
/// What working memory starts with room for.
pub(super) const USUAL: usize = 48;
/// The candidates whose bits fill a word, and half of one.
const WORD: usize = u64::BITS as usize;
const HALF: usize = WORD / 2;

/// One neighbour for each lane of a block.
pub(super) type Rank = [Slot; LANES];

/// One thread's working memory.
pub(super) struct Search {
    candidates: Vec<Entry>,
    ranks: Vec<Rank>,
}

impl Default for Search {
    fn default() -> Self {
        Self { candidates: vec![Entry::default(); 3 * USUAL], ranks: Vec::with_capacity(USUAL) }
    }
}

impl Search {
    /// The ranks of those from the slot `first` on who have a bit in `chosen`.
    #[inline]
    pub fn ranks(&mut self, grid: &Grid, positions: &[Vec2], first: usize, chosen: u8) -> &[Rank] {
        list(self, grid, positions, first, chosen);
        &self.ranks
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn list(search: &mut Search, grid: &Grid, positions: &[Vec2], first: usize, chosen: u8) {
    let (Search { candidates, ranks }, block) = (search, Block::new(positions, first, chosen));
    ranks.clear();
    let mut counts = [0; LANES];
    for run in grid.near_any(&block, REACH, candidates).chunks(WORD) {
        let mut slots = [NOBODY; WORD + 1];
        let (low, high) = run.split_at(run.len().min(HALF));
        let (low, high) =
            (within_reach(&block, low, &mut slots), within_reach(&block, high, &mut slots[HALF..]));
        let mut near: [u64; LANES] =
            std::array::from_fn(|lane| u64::from(low[lane]) | u64::from(high[lane]) << HALF);
        let found = near.map(u64::count_ones);
        let (most, starts) = (found.into_iter().fold(0, u32::max), counts);
        ranks.resize((starts.into_iter().fold(0, u32::max) + most) as usize, [NOBODY; LANES]);
        // All lanes go on for as long as the longest, since where each would stop cannot be predicted.
        let ranks = &mut ranks[..];
        for n in 0..most {
            for (lane, near) in near.iter_mut().enumerate() {
                ranks[(starts[lane] + n) as usize][lane] = slots[near.trailing_zeros() as usize];
                *near &= near.wrapping_sub(1);
            }
        }
        counts.iter_mut().zip(found).for_each(|(count, found)| *count += found);
    }
    ranks.truncate(MOST.min(counts.into_iter().fold(0, u32::max) as usize));
}

/// For each lane, a bit for each of up to 32 `others` who is within its reach. It also lists their `slots`.
#[inline(always)]
fn within_reach(block: &Block, others: &[Entry], slots: &mut [Slot]) -> [u32; LANES] {
    let mut near = [0; LANES];
    for (&other, slot) in others.iter().zip(slots).rev() {
        *slot = other.slot;
        for (lane, near) in near.iter_mut().enumerate() {
            *near = 2 * *near + u32::from(block.measure(lane, other, REACH).1);
        }
    }
    near
}
