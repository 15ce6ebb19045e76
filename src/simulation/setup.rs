//! A scene once it is checked: names are indices, shapes are in the floor's own metres, and every
//! number is in range. A run is made from this alone.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;

use super::catalogue::MindKind;
use super::feelings::HoldFor;
use super::script::Cue;
use super::wayfinding::{ExitSet, Itinerary};
use crate::architecture::Architecture;
use crate::crowd::Part;
use crate::floor::Floor;
use crate::floor::region::Region;
use crate::groups::Rule;
use crate::movement::Preset;
use crate::terms::{Amount, PersonId};

/// The most people on the floor at once.
pub(crate) const MOST_PEOPLE: usize = 2_000_000;

/// Each mind's own table, by the mind's name.
pub(crate) type MindData = BTreeMap<String, toml::Value>;

pub(crate) struct Setup {
    pub title: String,
    /// Seconds.
    pub duration: f64,
    /// Seconds.
    pub step: f64,
    pub seed: u64,
    pub architecture: Architecture,
    pub mind: MindKind,
    pub floor: Arc<Floor>,
    pub grouping: Rule,
    pub climate: Climate,
    pub walking: Preset,
    /// People per m² from which a crowd is reported as a crush.
    pub crush_density: f32,
    pub exits: Vec<Landmark>,
    pub zones: Vec<Landmark>,
    pub doors: Vec<Door>,
    pub hazards: Vec<Hazard>,
    pub crowds: Vec<Crowd>,
    /// One for each crowd, apart from it because the step reads these alone.
    pub parts: Vec<Part>,
    pub cues: Vec<Arc<Cue>>,
}

/// The scene's `[emotion]`.
#[derive(Clone, Copy)]
pub(crate) struct Climate {
    /// Seconds.
    pub half_life: f32,
    /// Metres.
    pub contagion_range: f32,
    pub contagion: f32,
}

/// An exit, a zone, or the place of a door or hazard.
pub(crate) struct Landmark {
    pub name: String,
    pub region: Arc<Region>,
}

pub(crate) struct Door {
    pub place: Landmark,
    pub see_through: bool,
    /// People a second, at most.
    pub flow: Option<f32>,
}

pub(crate) struct Hazard {
    pub place: Landmark,
    /// Seconds.
    pub at: f64,
    /// Metres a second.
    pub spread: f32,
    /// Seconds inside it until a person is down.
    pub disables_after: Option<f32>,
}

pub(crate) struct Crowd {
    pub name: String,
    pub side: String,
    pub first_id: PersonId,
    pub count: u32,
    pub start: Start,
    /// None: all are there from the start.
    pub arrivals: Option<Timetable>,
    pub goal: Itinerary,
    pub knows: ExitSet,
    /// Metres a second.
    pub speed: Amount,
    /// Seconds.
    pub delay: Amount,
    /// People in a family; 1 for none.
    pub party: u32,
    /// In the order of `Emotion::ALL`.
    pub emotion: [Amount; 4],
    pub hold: HoldFor,
    /// Openness, conscientiousness, extraversion, agreeableness, neuroticism.
    pub personality: [Amount; 5],
    pub mind: MindData,
}

/// Where a crowd's members appear.
pub(crate) enum Start {
    Given(Vec<Vec2>),
    Within(Patch),
}

/// The walkable part of an area.
pub(crate) struct Patch {
    /// None for the whole floor.
    pub shape: Option<Region>,
    /// The bounding box of each connected piece, with the boxes' areas summed so far.
    pub boxes: Vec<([Vec2; 2], f32)>,
    /// Square metres.
    pub area: f32,
}

/// When a crowd's members arrive.
#[derive(Clone, Copy)]
pub(crate) struct Timetable {
    /// Seconds.
    pub start: f64,
    /// People a second.
    pub rate: f64,
    /// So many people, every so many seconds.
    pub batches: Option<(u32, f64)>,
}

impl Timetable {
    /// How many are due by `time`, without limit.
    pub fn due(&self, time: f64) -> f64 {
        let stream =
            |seconds: f64| if seconds < 0.0 { 0.0 } else { (seconds * self.rate).floor() + 1.0 };
        let since = time - self.start + super::clock::INSTANT;
        match self.batches {
            Some((batch, every)) if since >= 0.0 => {
                let earlier = (since / every).floor();
                earlier * f64::from(batch) + stream(since - earlier * every).min(f64::from(batch))
            }
            _ => stream(since),
        }
    }
}
