//! Who has left, and the hash that tells one run's result from another's.

use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

use super::World;
use super::clock::Clock;
use super::setup::Setup;
use crate::terms::{CrowdId, PersonId};

/// Tallies of those who have left. Nothing is kept for each person, so an endless run stays flat.
#[derive(Clone)]
pub(crate) struct Departures {
    pub by_crowd: Vec<u64>,
    pub by_exit: Vec<u64>,
    /// Seconds at which the last one left.
    pub latest: f64,
    /// The sum of a hash of each leaver's id and step, which no order changes.
    hash: u64,
}

impl Departures {
    pub fn new(setup: &Setup) -> Self {
        Self {
            by_crowd: vec![0; setup.crowds.len()],
            by_exit: vec![0; setup.exits.len()],
            latest: 0.0,
            hash: 0,
        }
    }

    pub fn note(&mut self, id: PersonId, crowd: CrowdId, exit: Option<usize>, clock: Clock) {
        self.by_crowd[crowd as usize] += 1;
        exit.into_iter().for_each(|exit| self.by_exit[exit] += 1);
        self.latest = clock.time();
        self.hash = self.hash.wrapping_add(xxh3_64_with_seed(&id.to_le_bytes(), clock.steps));
    }
}

impl World {
    /// A hash of everyone's position and state, and of when the others left.
    pub fn digest(&self) -> u64 {
        let mut hash = Xxh3::with_seed(self.departures.hash);
        let mut bytes = Vec::new();
        for &slot in self.people.by_id() {
            let slot = slot as usize;
            let position = self.people.bodies.position[slot].to_array();
            bytes.clear();
            bytes.extend(self.people.id[slot].to_le_bytes());
            bytes.extend(
                position
                    .iter()
                    .chain(self.minds.state(slot))
                    .flat_map(|number| number.to_le_bytes()),
            );
            hash.update(&bytes);
        }
        hash.digest()
    }
}
