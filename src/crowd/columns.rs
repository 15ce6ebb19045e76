//! What all columns have in common: how they are shared out among threads, and reordered.

use rayon::iter::{MaxLen, MinLen};
use rayon::prelude::*;

/// A row of every column. Slots change when the crowd is reordered; ids never do.
pub(crate) type Slot = u32;

/// The fewest people worth handing to another thread.
pub(crate) const BATCH: usize = 128;
/// The same, in a phase that does little for each.
pub(crate) const LIGHT_BATCH: usize = 8 * BATCH;

/// Shares a loop out among threads.
pub(crate) trait InBatches: IndexedParallelIterator {
    /// Hands out at least `least` items at a time, and not many more. Left alone, rayon cuts a loop
    /// into a few long pieces, and then a fast core cannot take over from a slow one.
    fn in_batches(self, least: usize) -> MaxLen<MinLen<Self>> {
        self.with_min_len(least).with_max_len(4 * least)
    }
}

impl<I: IndexedParallelIterator> InBatches for I {}

/// Keeps the rows named in `order`, in that order.
pub(crate) fn reorder<T: Clone + Send + Sync>(column: &mut Vec<T>, order: &[Slot]) {
    let old = &*column;
    *column =
        order.par_iter().in_batches(16 * BATCH).map(|&slot| old[slot as usize].clone()).collect();
}

/// Working memory that holds no state between uses, so a snapshot leaves it behind.
#[derive(Default)]
pub(crate) struct Scratch<T>(pub T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}
