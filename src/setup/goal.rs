//! Where people mean to go, and which exits they know.

use std::sync::Arc;

use glam::Vec2;

use crate::floor::region::Region;
use crate::terms::{Amount, CrowdId};

/// The most exits in a scene.
pub(crate) const MOST_EXITS: usize = 256;

/// One stage of an itinerary.
#[derive(Clone)]
pub(crate) enum Leg {
    BestExit,
    Exit(usize),
    Stay,
    Wander,
    /// Go there, and wait so many seconds. As the last leg: stay there.
    Zone {
        region: Arc<Region>,
        wait: Amount,
    },
    Follow(CrowdId),
    /// Walk this way, for as long as there is floor.
    Heading(Vec2),
}

/// Never empty.
pub(crate) type Itinerary = Arc<[Leg]>;

/// Some of the scene's exits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ExitSet([u64; MOST_EXITS / 64]);

impl ExitSet {
    pub const ALL: Self = Self([u64::MAX; MOST_EXITS / 64]);

    pub fn insert(&mut self, exit: usize) {
        self.0[exit / 64] |= 1 << (exit % 64);
    }

    pub fn contains(&self, exit: usize) -> bool {
        self.0[exit / 64] >> (exit % 64) & 1 == 1
    }
}
