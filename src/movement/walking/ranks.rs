//! The neighbours of a block of walkers, as ranks: the first of each, the second of each, and so on.

use multiversion::multiversion;

use super::surroundings::REACH;
use crate::people::columns::Slot;
use crate::space::grid::{Block, Entry, Grid};
use crate::terms::branchless::LANES;

/// In place of a slot.
pub(super) const NOBODY: Slot = Slot::MAX;
/// The most that anyone notices. They are 18 per m², which only those who were put on one spot can be.
pub(super) const MOST: usize = 128;
/// The candidates whose bits fill a word, and half of one.
const WORD: usize = u64::BITS as usize;
const HALF: usize = WORD / 2;

/// One neighbour for each lane of a block.
pub(super) type Rank = [Slot; LANES];

/// Adds the ranks of a block to those before it. `candidates` is working memory.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn list(grid: &Grid, block: &Block, ranks: &mut Vec<Rank>, candidates: &mut Vec<Entry>) {
    let (block, first) = (*block, ranks.len());
    let mut counts = [0; LANES];
    for run in grid.near_any(&block, REACH, candidates).chunks(WORD) {
        let mut slots = [NOBODY; WORD + 1];
        let (low, high) = run.split_at(run.len().min(HALF));
        let (low, high) =
            (within_reach(&block, low, &mut slots), within_reach(&block, high, &mut slots[HALF..]));
        let near: [u64; LANES] =
            std::array::from_fn(|lane| u64::from(low[lane]) | u64::from(high[lane]) << HALF);
        let found = near.map(u64::count_ones);
        let most = found.into_iter().fold(0, u32::max);
        grow(ranks, first + (counts.into_iter().fold(0, u32::max) + most) as usize);
        // All lanes go on for as long as the longest, since where each would stop cannot be predicted.
        for (lane, mut near) in near.into_iter().enumerate() {
            for rank in &mut ranks[first + counts[lane] as usize..][..most as usize] {
                rank[lane] = slots[near.trailing_zeros() as usize];
                near &= near.wrapping_sub(1);
            }
            counts[lane] += found[lane];
        }
    }
    ranks.truncate(first + MOST.min(counts.into_iter().fold(0, u32::max) as usize));
}

/// Fills up with nobody. Doubling the capacity would waste a good part of a large crowd's memory.
#[inline(always)]
fn grow(ranks: &mut Vec<Rank>, len: usize) {
    if len > ranks.capacity() {
        ranks.reserve_exact(len + len / 8 + LANES - ranks.len());
    }
    ranks.resize(len, [NOBODY; LANES]);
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
