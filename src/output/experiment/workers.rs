//! Makes an experiment's runs side by side, as many at once as rayon's current pool has threads.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Row;
use super::progress::{Progress, ProgressReporter};
use crate::{Error, Simulation};

/// Sees a run's start and each of its steps, and stops it by giving an error.
pub(super) type Watch<'a> = &'a mut dyn FnMut(&Simulation) -> Result<(), Error>;

/// Has `make` make the missing rows, in which the seed changes fastest. Gives the number of threads
/// that each run had.
pub(super) fn fill(
    rows: &[OnceLock<Row>],
    seeds: usize,
    make: &(dyn Fn(usize, Watch) -> Result<Row, Error> + Sync),
    progress: &(dyn Fn(Progress) -> Result<(), Error> + Sync),
) -> Result<usize, Error> {
    // Seed by seed, so that a combination that cannot be set up fails early.
    let mut queue: Vec<usize> = (0..rows.len()).filter(|&run| rows[run].get().is_none()).collect();
    queue.sort_by_key(|run| run % seeds);
    let workers = rayon::current_num_threads().min(rows.len());
    let threads = rayon::current_num_threads() / workers;
    let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(rows.len() - queue.len()));
    let failure: OnceLock<Error> = OnceLock::new();
    let work = || {
        let mut reporter = ProgressReporter::new(progress, rows.len());
        let mut watch = |simulation: &Simulation| match failure.get() {
            Some(error) => Err(error.clone()),
            None => reporter.report(done.load(Relaxed), simulation),
        };
        while let Some(&run) = queue.get(next.fetch_add(1, Relaxed)) {
            let row = make(run, &mut watch)?;
            rows[run].get_or_init(|| row);
            done.fetch_add(1, Relaxed);
        }
        Ok(())
    };
    // A pool each: in a shared one, a thread that waits inside one run's phase would take up
    // another whole run, and both would be timed wrongly.
    let work_on_own_pool = || {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| Error::failure(format!("cannot start a thread: {error}")));
        if let Err(error) = pool.and_then(|pool| pool.install(work)) {
            failure.get_or_init(|| error);
        }
    };
    std::thread::scope(|scope| (0..workers).for_each(|_| drop(scope.spawn(work_on_own_pool))));
    failure.into_inner().map_or(Ok(threads), Err)
}
