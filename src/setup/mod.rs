//! A scene once it is checked: names are indices, shapes are in the floor's own metres, and every
//! number is in range. It is plain data, and a run is made from this and a mind alone.

mod architecture;
mod crowd;
mod event;
mod goal;
mod mind_data;
mod objective;
mod places;
mod spawn_area;
mod walking;

use std::sync::Arc;

use crate::floor::Floor;
use crate::floor::region::Region;
use crate::terms::{ActKind, CrowdId, Role};
pub(crate) use architecture::{
    Appraisers, ArchitectureFile, Communication, Contagion, Doses, Joining, Leaving, Mirroring,
    Model, Overlay, Rule, Shared, Wiring,
};
pub use architecture::{Architecture, ContagionRule, RuleTick};
pub(crate) use crowd::{Crowd, CrowdTraits, Harms, HoldFor, Start, Timetable, WhenAfraid};
pub(crate) use event::{
    Announcement, Audience, Bounds, Condition, Effect, Emitter, Event, Onset, Order, Quantity,
    Signal, Trigger, Who,
};
pub(crate) use goal::{ExitSet, Itinerary, Leg, MOST_EXITS};
pub(crate) use mind_data::MindData;
pub(crate) use objective::Objective;
pub(crate) use places::{Door, Hazard, NamedArea, SafeZone};
pub(crate) use spawn_area::{MOST_DENSITY, ROOMY, SpawnArea, TIGHTEST};
pub(crate) use walking::Preset;

/// The most people on the floor at once.
pub(crate) const MOST_PEOPLE: usize = 2_000_000;

pub(crate) struct Setup {
    pub title: String,
    /// The most seconds that a run lasts.
    pub duration: f64,
    /// Simulated seconds in one step.
    pub step: f64,
    pub seed: u64,
    pub architecture: Architecture,
    /// Every act that an event may name: the mind's own first, so that they win a clash of names.
    pub acts: Vec<&'static ActKind>,
    pub floor: Arc<Floor>,
    /// Whether any storey was read from a plan file.
    pub has_plan: bool,
    pub grouping: GroupingRule,
    pub emotion: EmotionSettings,
    pub walking: Preset,
    /// People per m² from which a crowd is reported as a crush.
    pub crush_density: f32,
    /// Seconds of being pressed hard, in all, until a person is down.
    pub crush_disables_after: Option<f32>,
    pub exits: Vec<NamedArea>,
    pub zones: Vec<NamedArea>,
    pub safe_zones: Vec<SafeZone>,
    pub doors: Vec<Door>,
    pub hazards: Vec<Hazard>,
    pub crowds: Vec<Crowd>,
    /// One for each crowd, apart from it because the step reads these alone.
    pub crowd_traits: Vec<CrowdTraits>,
    pub events: Vec<Arc<Event>>,
    pub objectives: Vec<Objective>,
    /// Whether any crowd has `harms`.
    pub has_harms: bool,
}

impl Setup {
    /// Whether anything can put a person down.
    pub fn can_disable(&self) -> bool {
        self.crush_disables_after.is_some() || self.has_disabling_hazard() || self.has_harms
    }

    /// What can, as the subject of a sentence.
    pub fn what_disables(&self) -> String {
        let causes = [
            (self.has_disabling_hazard(), "a hazard"),
            (self.crush_disables_after.is_some(), "the press of the crowd"),
            (self.has_harms, "an attacker"),
        ];
        Vec::from_iter(causes.into_iter().filter_map(|(can, cause)| can.then_some(cause)))
            .join(" or ")
    }

    #[inline]
    pub fn role_of(&self, crowd: CrowdId) -> Role {
        self.crowd_traits[usize::from(crowd)].role
    }

    /// The crowds whose role is "public".
    pub fn public(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.crowds.len()).filter(|&crowd| self.crowd_traits[crowd].role == Role::Public)
    }

    pub fn region_of(&self, safe_zone: &SafeZone) -> &Arc<Region> {
        &self.zones[safe_zone.zone].region
    }

    fn has_disabling_hazard(&self) -> bool {
        self.hazards.iter().any(|hazard| hazard.disables_after.is_some())
    }
}

/// The scene's `[emotion]`.
#[derive(Clone, Copy)]
pub(crate) struct EmotionSettings {
    /// Seconds in which a default person's feeling halves.
    pub half_life: f32,
    /// Metres within which a neighbour's feeling is noticed.
    pub contagion_range: f32,
    /// How catching it is; 1 by default.
    pub contagion: f32,
}

/// The scene's `[grouping]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GroupingRule {
    /// Metres within which two people of one side, in sight, are linked.
    pub link_distance: f32,
    /// A larger linked set is cut.
    pub max_size: usize,
}
