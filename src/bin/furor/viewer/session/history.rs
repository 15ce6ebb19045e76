//! Keeps snapshots of one run, evenly spaced and within a budget of bytes.

use std::sync::Arc;

use furor::Simulation;

/// Steps between snapshots until the budget is first reached.
const FIRST_INTERVAL: u64 = 10;
/// More would not make rewinding quicker to the eye.
const MOST_SNAPSHOTS: usize = 600;

#[derive(Clone)]
pub struct Snapshot {
    pub steps: u64,
    /// How many orders it has been given.
    pub given: usize,
    /// Shared with forks.
    pub simulation: Arc<Simulation>,
}

/// The first snapshot is the start of the run, and is kept whatever the budget.
#[derive(Clone)]
pub struct History {
    snapshots: Vec<Snapshot>,
    interval: u64,
    budget: usize,
}

impl History {
    pub fn new(start: &Simulation) -> Self {
        let first = Snapshot { steps: 0, given: 0, simulation: Arc::new(start.clone()) };
        Self { snapshots: vec![first], interval: FIRST_INTERVAL, budget: usize::MAX }
    }

    /// Keeps a snapshot if one is due.
    pub fn offer(&mut self, steps: u64, given: usize, simulation: &Simulation) {
        if steps.is_multiple_of(self.interval) && self.before(u64::MAX).steps < steps {
            self.snapshots.push(Snapshot {
                steps,
                given,
                simulation: Arc::new(simulation.clone()),
            });
            self.limit(self.budget);
        }
    }

    /// Drops every other snapshot until they fit.
    pub fn limit(&mut self, budget: usize) {
        self.budget = budget;
        while self.snapshots.len() > MOST_SNAPSHOTS
            || self.snapshots.len() > 1 && self.bytes() > budget
        {
            self.interval *= 2;
            self.snapshots.retain(|snapshot| snapshot.steps.is_multiple_of(self.interval));
        }
    }

    /// The last snapshot taken at or before a step.
    pub fn before(&self, steps: u64) -> &Snapshot {
        &self.snapshots[self.snapshots.partition_point(|snapshot| snapshot.steps <= steps) - 1]
    }

    pub fn forget_after(&mut self, steps: u64) {
        self.snapshots.retain(|snapshot| snapshot.steps <= steps);
    }

    pub fn iter(&self) -> impl Iterator<Item = &Snapshot> {
        self.snapshots.iter()
    }

    pub fn bytes(&self) -> usize {
        self.iter().map(|snapshot| snapshot.simulation.bytes()).sum()
    }
}
