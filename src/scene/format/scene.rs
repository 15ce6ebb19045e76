//! The keys at the top of a scene, and the small tables of settings among them.

use super::crowd::CrowdTable;
use super::event::EventTable;
use super::floor::{
    DoorTable, FloorTable, HazardTable, MOST_STOREYS, PlaceTable, TracingTable, ZoneTable,
};
use super::objective::ObjectiveTable;
use super::stair::{StairTable, StairwellTable};
use super::values::{ArchitectureChoice, LATEST, Point};
use crate::setup::{MOST_EXITS, Preset};
use crate::terms::keys;

/// The newest version of the format that this release reads.
pub const NEWEST_FORMAT: i64 = 1;
/// The most events in a scene.
pub const MOST_EVENTS: usize = 100_000;

keys! {
    /// A furor scene. Lengths are in metres and times in seconds.
    #[schemars(title = "furor scene")]
    pub struct SceneFile {
        /// The version of the file format.
        #[serde(rename = "format")]
        _format: u64 = 1, range 1.0..=NEWEST_FORMAT as f64;
        /// Shown in the viewer and in reports.
        #[serde(default)]
        pub title: String, otherwise "the file's name";
        /// A sentence or two on what happens, for galleries and reports.
        #[serde(default)]
        pub description: String, otherwise "none";
        /// The designer's own words for the client, which reports show near their top. A blank line
        /// parts paragraphs.
        #[serde(default)]
        pub notes: String, otherwise "none";
        /// The longest that the run lasts; it ends sooner once everyone has left and nobody is due.
        pub duration: f64 = 300.0, range 0.0..=LATEST, unit "s";
        /// The length of one step of movement.
        pub step: f64 = 0.05, range 0.005..=0.1, unit "s";
        /// Fixes every random draw.
        pub seed: u64 = 1;
        /// How feelings are tied together: a built-in id, an architecture file, or a table of that
        /// file's fields.
        pub architecture: ArchitectureChoice = ArchitectureChoice::Named("5b".into());
        /// How one person feels; `furor list` shows the minds.
        pub mind: String = "pad".into();
        /// Where people can walk.
        pub floor: FloorTable;
        /// More floors, above or below that one. Each takes the same keys.
        #[serde(default)]
        pub storey: Vec<FloorTable>, at_most MOST_STOREYS - 1;
        /// Straight stairs, ramps and escalators, each between two storeys.
        #[serde(default)]
        pub stair: Vec<StairTable>, at_most 1000;
        /// Stairs that turn at half landings, each through many storeys.
        #[serde(default)]
        pub stairwell: Vec<StairwellTable>, at_most 100;
        /// Pictures that the editor lays under the floor, to draw over. They do not change the run.
        #[serde(default)]
        pub tracing: Vec<TracingTable>, at_most MOST_STOREYS;
        /// How groups form.
        #[serde(default)]
        pub grouping: GroupingTable;
        /// How feeling fades and spreads.
        #[serde(default)]
        pub emotion: EmotionTable;
        /// How people walk.
        #[serde(default)]
        pub walking: WalkingTable;
        /// What is reported as a crush, and whether one harms.
        #[serde(default)]
        pub crush: CrushTable;
        /// What the scene is meant to show, and how the viewer opens it.
        pub lesson: Option<LessonTable>;
        /// Ways out: whoever is bound for one leaves on entering its area.
        #[serde(default)]
        pub exit: Vec<PlaceTable>, at_most MOST_EXITS;
        /// Named places, for goals and conditions, and places of safety.
        #[serde(default)]
        pub zone: Vec<ZoneTable>, at_most 1000;
        /// Areas that are wall while closed.
        #[serde(default)]
        pub door: Vec<DoorTable>, at_most 1000;
        /// Fire, smoke or water: it frightens, is avoided by routes and spreads round walls.
        #[serde(default)]
        pub hazard: Vec<HazardTable>, at_most 100;
        /// The people: at least one crowd.
        pub crowd: Vec<CrowdTable>, at_most 10_000;
        /// What happens.
        #[serde(default)]
        pub event: Vec<EventTable>, at_most MOST_EVENTS;
        /// What is to be brought about or prevented, for points.
        #[serde(default)]
        pub objective: Vec<ObjectiveTable>, at_most 100;
        /// Changes that `furor options` sets against the scene as it is.
        #[serde(default)]
        pub option: Vec<OptionTable>, at_most 20;
    }

    #[derive(Default)]
    pub struct GroupingTable under "grouping" {
        /// Two people of one side, this near and in sight, are linked.
        pub link_distance: f64 = 1.5, range 0.1..=20.0, unit "m";
        /// The most people in a group; a larger linked set is cut.
        pub max_size: u64 = 24, range 2.0..=1000.0;
    }

    #[derive(Default)]
    pub struct EmotionTable under "emotion" {
        /// The time in which a default person's emotion halves, left alone.
        pub half_life: f64 = 10.0, range 0.1..=LATEST, unit "s";
        /// How far a feeling is noticed, where neighbours communicate.
        pub contagion_range: f64 = 2.0, range 0.1..=20.0, unit "m";
        /// How catching a feeling is, where neighbours communicate; under 5b a crowd never stampedes at 0.25,
        /// and is jumpy from 2.
        pub contagion: f64 = 1.0, range 0.0..=100.0;
    }

    pub struct OptionTable {
        /// What the report calls it, such as "one more gate".
        pub name: String;
        /// A sentence or two on it, for the report.
        #[serde(default)]
        pub note: String, otherwise "none";
        /// The keys that it changes, each written as for `--set`, with their values.
        #[schemars(with = "std::collections::BTreeMap<String, serde_json::Value>")]
        pub set: toml::Table;
    }

    pub struct LessonTable under "lesson" {
        /// A line on what to watch, shown above the runs.
        #[serde(default)]
        pub watch: String, otherwise "none";
        /// The ids of up to nine built-in architectures, on which the viewer opens side by side.
        #[serde(default)]
        pub architectures: Vec<String>, otherwise "the scene's own";
        /// Two opposite corners of the part of the first storey that the viewer frames.
        pub frame: Option<Vec<Point>>, otherwise "the whole floor";
        /// Up to three quality measures, shown on each run.
        #[serde(default)]
        pub measures: Vec<String>, otherwise "none";
        /// The crowd on which those measures are taken.
        pub crowd: Option<String>, otherwise "everyone";
    }

    #[derive(Default)]
    pub struct WalkingTable under "walking" {
        /// "measured" matches experiments; "imo" gives the more cautious flow of ship design.
        pub preset: Preset = Preset::default();
    }

    #[derive(Default)]
    pub struct CrushTable under "crush" {
        /// The density that is reported as a crush. It does not change the run.
        // The default is the rule of thumb of G. Keith Still.
        pub density: f64 = 5.0, range 1.0..=15.0, unit "people/m²";
        /// The time of being pressed hard, in all, until a person is down.
        pub disables_after: Option<f64>, range 0.01..=LATEST, unit "s", otherwise "never";
    }
}
