//! Where the work is done: on a pool of our own, while the calling thread lets go of the GIL and
//! listens for Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;

use furor::Error;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::raise;

/// How often Python is asked whether a signal has come.
const LISTENING: Duration = Duration::from_millis(20);
const MOST_THREADS: i128 = 1024;

/// A pool that starts when it is first used. Clones share it.
#[derive(Clone, Default)]
pub struct Threads {
    /// 0 for all cores.
    count: usize,
    /// With the id of the process that started it: a fork inherits the pool, but not its threads.
    pool: Arc<Mutex<Option<Started>>>,
}

type Started = (u32, Arc<ThreadPool>);

/// Tells work that Python wants it stopped.
#[derive(Default)]
pub struct Interrupt(AtomicBool);

impl Interrupt {
    pub fn check(&self) -> Result<(), Error> {
        if self.0.load(Relaxed) { Err(Error::failure("interrupted")) } else { Ok(()) }
    }
}

impl Threads {
    /// The one pool on all cores.
    pub fn shared() -> Self {
        static SHARED: LazyLock<Threads> = LazyLock::new(Threads::default);
        SHARED.clone()
    }

    /// A new pool of so many threads, or else the shared one.
    pub fn new(count: Option<i128>) -> PyResult<Self> {
        match count {
            None => Ok(Self::shared()),
            Some(count @ 1..=MOST_THREADS) => Ok(Self { count: count as usize, ..Self::default() }),
            Some(count) => Err(raise(
                Error::bad_input(format!("cannot work on {count} threads"))
                    .with_remedy(format!("give from 1 to {MOST_THREADS}, or None for all cores")),
            )),
        }
    }

    fn pool(&self) -> Result<Arc<ThreadPool>, Error> {
        let mut started = self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        match &*started {
            Some((process, pool)) if *process == std::process::id() => Ok(Arc::clone(pool)),
            _ => {
                let pool = ThreadPoolBuilder::new().num_threads(self.count).build();
                let pool =
                    pool.map_err(|why| Error::failure(format!("cannot start threads: {why}")));
                let pool = Arc::new(pool?);
                // Dropping a parent's pool would wake threads that do not exist here.
                std::mem::forget(started.replace((std::process::id(), Arc::clone(&pool))));
                Ok(pool)
            }
        }
    }

    /// Does `work` without the GIL. If a signal's handler raises, as Ctrl-C's does, the work is
    /// interrupted and waited for, and that exception is the result.
    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Interrupt) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let (pool, interrupt) = (self.pool().map_err(raise)?, &Interrupt::default());
        py.detach(|| {
            pool.in_place_scope(|scope| {
                let (sender, receiver) = mpsc::channel();
                scope.spawn(move |_| drop(sender.send(work(interrupt))));
                loop {
                    match receiver.recv_timeout(LISTENING) {
                        Ok(result) => return result.map_err(raise),
                        Err(RecvTimeoutError::Timeout) => {
                            Python::attach(|py| py.check_signals())
                                .inspect_err(|_| interrupt.0.store(true, Relaxed))?
                        }
                        // The scope passes the panic on in place of this.
                        Err(RecvTimeoutError::Disconnected) => {
                            return Err(raise(Error::failure("the work was lost")));
                        }
                    }
                }
            })
        })
    }
}
