//! Experiments: many runs of one scene, with their statistics and reports.

mod compare;
mod findings;
mod quantity;
mod row;
mod statistics;
mod sweep;
mod words;

use crate::terms::cost::Timer;

pub use compare::Comparison;
pub use findings::Findings;
pub use row::Row;
pub use sweep::Sweep;

use crate::{Error, Scene, Simulation};

/// The most runs in one experiment. Their rows are all kept in memory.
const MOST_RUNS: usize = 200_000;
/// The most seeds for one architecture or combination.
const MOST_SEEDS: usize = 10_000;
/// The seeds that are run unless the caller says otherwise.
const DEFAULT_SEEDS: usize = 10;
/// Seconds between reports of progress, and so how soon a caller can stop an experiment.
const HEARTBEAT: f64 = 0.05;

/// How far an experiment has come. Whoever is told of it can stop the experiment with an error.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// Runs that are finished, in this sitting or an earlier one.
    pub done: usize,
    /// All runs.
    pub total: usize,
    /// From 0 to 1, with the run in hand counted in part.
    pub share: f64,
}

/// Passes progress on, no more often than `HEARTBEAT`.
struct Pulse<'a> {
    tell: &'a (dyn Fn(Progress) -> Result<(), Error> + Sync),
    total: usize,
    /// Since the last beat.
    silence: Option<Timer>,
}

impl<'a> Pulse<'a> {
    fn new(tell: &'a (dyn Fn(Progress) -> Result<(), Error> + Sync), total: usize) -> Self {
        Self { tell, total, silence: None }
    }

    fn beat(&mut self, done: usize, in_hand: &Simulation) -> Result<(), Error> {
        if self.silence.is_some_and(|timer| timer.seconds() < HEARTBEAT) {
            return Ok(());
        }
        self.silence = Some(Timer::start());
        let part = (in_hand.time() / in_hand.scene().duration()).min(1.0);
        let share = ((done as f64 + part) / self.total as f64).min(1.0);
        (self.tell)(Progress { done, total: self.total, share })
    }
}

/// Refuses an experiment that is empty or too large, or whose last seed no scene could hold.
fn check_size(scene: &Scene, variants: usize, seeds: usize) -> Result<(), Error> {
    if !(1..=MOST_SEEDS).contains(&seeds) {
        return Err(Error::bad_input(format!("cannot run {seeds} seeds"))
            .with_remedy(format!("give from 1 to {MOST_SEEDS}")));
    }
    if variants.saturating_mul(seeds) > MOST_RUNS {
        let cause = format!(
            "{variants} variants with {seeds} seeds each are over the limit of {MOST_RUNS} runs"
        );
        return Err(Error::bad_input(cause).with_remedy("use fewer, or split the experiment"));
    }
    if i64::try_from(scene.seed() + (seeds as u64 - 1)).is_err() {
        return Err(Error::bad_input(format!("the seeds would run past {}", i64::MAX))
            .with_remedy("start from a lower seed"));
    }
    Ok(())
}

/// The same error, saying which run it stopped if that run's input was at fault.
fn in_run(error: Error, run: &str) -> Error {
    if error.is_bad_input() { error.during(&format!("the run with {run}")) } else { error }
}
