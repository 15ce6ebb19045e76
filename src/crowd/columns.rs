//! What all columns have in common: how they are shared out among threads, and reordered.

use rayon::prelude::*;

/// A row of every column. Slots change when the crowd is reordered; ids never do.
pub(crate) type Slot = u32;

/// The fewest people worth handing to another thread.
pub(crate) const BATCH: usize = 128;
/// The same, in a phase that does little for each.
pub(crate) const LIGHT_BATCH: usize = 8 * BATCH;

/// Keeps the rows named in `order`, in that order.
pub(crate) fn reorder<T: Clone + Send + Sync>(column: &mut Vec<T>, order: &[Slot]) {
    let old = &*column;
    *column =
        order.par_iter().with_min_len(16 * BATCH).map(|&slot| old[slot as usize].clone()).collect();
}

/// Working memory that holds no state between uses, so a snapshot leaves it behind.
#[derive(Default)]
pub(crate) struct Scratch<T>(pub T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}
