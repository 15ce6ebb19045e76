//! Telling an experiment's caller how far it has come.

use crate::terms::cost::Timer;
use crate::{Error, Simulation};

/// Seconds between reports of progress, and so how soon a caller can stop an experiment.
const REPORT_EVERY: f64 = 0.05;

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

/// Passes progress on, no more often than `REPORT_EVERY`.
pub(super) struct ProgressReporter<'a> {
    callback: &'a (dyn Fn(Progress) -> Result<(), Error> + Sync),
    total: usize,
    /// None before the first.
    since_report: Option<Timer>,
}

impl<'a> ProgressReporter<'a> {
    pub fn new(callback: &'a (dyn Fn(Progress) -> Result<(), Error> + Sync), total: usize) -> Self {
        Self { callback, total, since_report: None }
    }

    pub fn report(&mut self, done: usize, current: &Simulation) -> Result<(), Error> {
        if self.since_report.is_some_and(|timer| timer.seconds() < REPORT_EVERY) {
            return Ok(());
        }
        self.since_report = Some(Timer::start());
        let current_share = (current.time() / current.scene().duration()).min(1.0);
        let share = ((done as f64 + current_share) / self.total as f64).min(1.0);
        (self.callback)(Progress { done, total: self.total, share })
    }
}
