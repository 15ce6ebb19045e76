//! How many people have come, have left and are still inside.

use serde::{Deserialize, Serialize};

use super::Simulation;
use crate::terms::Role;

/// Where everyone is. `entered` = `left` + `inside`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Headcount {
    /// All who have been on the floor.
    pub entered: u64,
    /// Those who have left it.
    pub left: u64,
    /// Those still on it.
    pub inside: u64,
    /// Of those inside, how many a closed door or a deadly hazard shuts off from their goal.
    pub trapped: u64,
    /// Of those inside, how many are disabled.
    pub down: u64,
    /// Arrivals that are due and have had no room yet.
    pub waiting: u64,
    /// Of those inside, how many members of the public are in a safe zone.
    #[serde(default)]
    pub safe: u64,
}

impl std::iter::Sum for Headcount {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), |all, one| Self {
            entered: all.entered + one.entered,
            left: all.left + one.left,
            inside: all.inside + one.inside,
            trapped: all.trapped + one.trapped,
            down: all.down + one.down,
            waiting: all.waiting + one.waiting,
            safe: all.safe + one.safe,
        })
    }
}

impl Simulation {
    /// Where everyone is now.
    pub fn headcount(&self) -> Headcount {
        self.headcount_by_crowd().into_iter().sum()
    }

    /// When the last member of the public had left or was safe; none unless all have. The all-clear
    /// keeps it, though people then go back in.
    pub fn clearance_seconds(&self) -> Option<f64> {
        self.world.clearance.seconds(&self.world.census())
    }

    /// Where everyone is for each crowd, in the scene's order.
    pub fn headcount_by_crowd(&self) -> Vec<Headcount> {
        let (world, setup) = (&self.world, &*self.world.env.setup);
        let tally = |crowd: usize| Headcount {
            entered: world.arrivals.entered(crowd),
            left: world.departures.by_crowd[crowd],
            waiting: world.arrivals.waiting(crowd, setup, self.time()).into(),
            ..Headcount::default()
        };
        let mut counts: Vec<Headcount> = (0..setup.crowds.len()).map(tally).collect();
        for slot in world.people.present() {
            let count = &mut counts[usize::from(world.people.crowd[slot])];
            count.inside += 1;
            count.trapped +=
                u64::from(world.navigation.is_trapped(&world.env, &world.people, slot));
            count.down += u64::from(world.people.bodies.is_down(slot));
            let is_public = setup.role_of(world.people.crowd[slot]) == Role::Public;
            count.safe +=
                u64::from(is_public && world.navigation.is_safe(&world.env, &world.people, slot));
        }
        counts
    }
}
