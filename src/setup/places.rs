//! The named parts of a floor: exits, zones, doors and hazards.

use std::sync::Arc;

use crate::floor::region::Region;
use crate::terms::{CrowdId, HazardKind};

/// An exit, a zone, or the place of a door or hazard.
pub(crate) struct NamedArea {
    pub name: String,
    pub region: Arc<Region>,
}

/// An assembly point or a refuge.
pub(crate) struct SafeZone {
    /// Its index among the zones.
    pub zone: usize,
    /// The crowds that it is for, in order. No attacker is among them.
    pub crowds: Vec<CrowdId>,
}

impl SafeZone {
    #[inline]
    pub fn is_for(&self, crowd: CrowdId) -> bool {
        self.crowds.binary_search(&crowd).is_ok()
    }
}

pub(crate) struct Door {
    pub place: NamedArea,
    pub see_through: bool,
    /// People a second, at most.
    pub flow: Option<f32>,
}

pub(crate) struct Hazard {
    pub kind: HazardKind,
    pub place: NamedArea,
    /// Seconds at which it breaks out.
    pub at: f64,
    /// Metres a second by which its edge advances over the floor.
    pub spread: f32,
    /// Seconds inside it until a person is down.
    pub disables_after: Option<f32>,
}
