//! What a run has cost, in counted work and in wall time. This is the library's only reading of the
//! wall clock, and no result depends on it.

use std::time::Instant;

use serde::{Deserialize, Serialize};

/// Counts of the work that a run has called for, even where it was known to come to nothing and was
/// spared. They are the same on any machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Work {
    /// People on the floor, summed over steps.
    pub agent_steps: u64,
    /// Runs of one appraisal system, one a tick.
    pub appraisals: u64,
    /// Runs of one maintenance system, one a tick.
    pub state_updates: u64,
    /// Appraisals and states that passed from one person or group to another.
    pub messages: u64,
}

/// What wall time is spent on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Finding the groups and neighbours that the architecture needs.
    Clustering,
    Appraisal,
    Routing,
    Maintenance,
    Behaviour,
    /// Navigation, walking and the scene's own business.
    Movement,
    /// Whatever serves only those who watch, such as groups that the architecture does not use.
    Observing,
}

/// Wall time since it was started.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timer(Instant);

impl Timer {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn seconds(self) -> f64 {
        self.0.elapsed().as_secs_f64()
    }
}

/// Wall seconds by phase.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stopwatch {
    seconds: [f64; 7],
    running: Option<(Phase, Timer)>,
}

impl Stopwatch {
    /// Ends the running phase, and counts what follows towards `phase`.
    pub fn enter(&mut self, phase: Phase) {
        self.stop();
        self.running = Some((phase, Timer::start()));
    }

    pub fn stop(&mut self) {
        if let Some((phase, timer)) = self.running.take() {
            self.seconds[phase as usize] += timer.seconds();
        }
    }

    pub fn seconds(&self, phase: Phase) -> f64 {
        self.seconds[phase as usize]
    }

    /// The whole emotion layer.
    pub fn emotion(&self) -> f64 {
        self.seconds[..=Phase::Behaviour as usize].iter().sum()
    }
}
