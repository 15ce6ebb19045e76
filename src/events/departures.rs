//! Who has left, when, and by which exit.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::setup::Setup;
use crate::terms::clock::Clock;
use crate::terms::{CrowdId, PersonId};

/// Tallies of those who have left. Nothing is kept for each person, so an endless run stays flat.
#[derive(Clone)]
pub(crate) struct Departures {
    pub by_crowd: Vec<u64>,
    pub by_exit: Vec<u64>,
    /// Seconds at which the last one left.
    pub latest: f64,
    pub latest_by_crowd: Vec<f64>,
    /// The sum of a hash of each leaver's id and step, which no order changes.
    pub hash: u64,
}

impl Departures {
    pub fn new(setup: &Setup) -> Self {
        Self {
            by_crowd: vec![0; setup.crowds.len()],
            by_exit: vec![0; setup.exits.len()],
            latest: 0.0,
            latest_by_crowd: vec![0.0; setup.crowds.len()],
            hash: 0,
        }
    }

    pub fn note(&mut self, id: PersonId, crowd: CrowdId, clock: Clock) {
        self.by_crowd[crowd as usize] += 1;
        self.latest = clock.time();
        self.latest_by_crowd[crowd as usize] = self.latest;
        self.hash = self.hash.wrapping_add(xxh3_64_with_seed(&id.to_le_bytes(), clock.steps));
    }
}
