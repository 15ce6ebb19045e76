//! How a loop over a column is shared out among threads.

use rayon::iter::plumbing::{
    Consumer, Folder, Producer, ProducerCallback, Reducer, UnindexedConsumer,
};
use rayon::prelude::*;

/// A loop of fewer batches stays on its thread, since waking another takes about as long.
const FEWEST_BATCHES: usize = 4;

/// Shares a loop out among threads.
pub(crate) trait InBatches: IndexedParallelIterator {
    /// Hands out at least `least` items at a time, and not many more. Left alone, rayon cuts a loop
    /// into a few long pieces, and then a fast core cannot take over from a slow one.
    fn in_batches(self, least: usize) -> Batches<Self> {
        Batches { items: self, least }
    }
}

impl<I: IndexedParallelIterator> InBatches for I {}

/// A parallel loop that is cut into batches.
///
/// rayon's `with_min_len` and `with_max_len` would cut it likewise, but they compile a copy of the
/// scheduler for every loop, mind and column, which is slow to build.
pub(crate) struct Batches<I> {
    items: I,
    least: usize,
}

impl<I: IndexedParallelIterator> ParallelIterator for Batches<I> {
    type Item = I::Item;

    fn drive_unindexed<C: UnindexedConsumer<I::Item>>(self, consumer: C) -> C::Result {
        let (len, least) = (self.items.len(), self.least);
        // A short loop is cut finer, so that every thread still gets a share.
        let threads = rayon::current_num_threads();
        let most = len.div_ceil(2 * threads).min(4 * least).max(2 * least - 1);
        let most = if threads == 1 || len < FEWEST_BATCHES * least { len } else { most };
        self.items.with_producer(Batch { consumer, len, most })
    }

    fn opt_len(&self) -> Option<usize> {
        Some(self.items.len())
    }
}

/// A run of `len` items, which is halved until it has no more than `most`.
struct Batch<C> {
    consumer: C,
    len: usize,
    most: usize,
}

impl<T, C: Consumer<T>> ProducerCallback<T> for Batch<C> {
    type Output = C::Result;

    fn callback<P: Producer<Item = T>>(self, items: P) -> C::Result {
        let Self { consumer, len, most } = self;
        if len <= most {
            return items.fold_with(consumer.into_folder()).complete();
        }
        let half = len / 2;
        let (first_items, second_items) = items.split_at(half);
        let (first, second, reducer) = consumer.split_at(half);
        let (first, second) = join(
            || Batch { consumer: first, len: half, most }.callback(first_items),
            || Batch { consumer: second, len: len - half, most }.callback(second_items),
        );
        reducer.reduce(first, second)
    }
}

/// `rayon::join`, with its scheduler compiled once for all callers.
fn join<R: Send>(first: impl FnOnce() -> R + Send, second: impl FnOnce() -> R + Send) -> (R, R) {
    #[inline(never)]
    fn run(first: &mut (dyn FnMut() + Send), second: &mut (dyn FnMut() + Send)) {
        rayon::join(first, second);
    }
    let (mut first, mut second, mut results) = (Some(first), Some(second), (None, None));
    run(&mut || results.0 = first.take().map(|job| job()), &mut || {
        results.1 = second.take().map(|job| job());
    });
    results.0.zip(results.1).expect("both jobs have run")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_comes_once_and_in_order_in_batches_of_a_bounded_size() {
        for threads in [2, 3] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            for (len, least) in [(0, 1), (1, 1), (7, 1), (5, 8), (16, 8), (33, 8), (1000, 8)] {
                let items = || (0..len).into_par_iter().in_batches(least);
                let (all, sizes): (Vec<usize>, Vec<usize>) = pool.install(|| {
                    (items().collect(), items().fold(|| 0, |size, _| size + 1).collect())
                });
                assert!(all.into_iter().eq(0..len));
                let allowed = least.min(len)..=4 * least;
                assert!(sizes.iter().all(|size| allowed.contains(size)), "{sizes:?}");
            }
        }
    }
}
