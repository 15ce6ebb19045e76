//! The scene file, key for key, as it is written. The comments on fields are the JSON Schema's
//! descriptions, so each gives the unit, range and default.

mod crowd;
mod event;
mod values;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::scene::plans::Unit;
use crate::setup::Preset;
pub(super) use crowd::{CrowdTable, Goal, GoalLeg, LegTable};
pub(super) use event::{EventKind, EventTable, Limits, When};
pub(super) use values::{
    Amount, ArchitectureChoice, EmotionAmounts, Hold, Level, MindTables, Point, Shape,
};

/// The newest version of the format that this release reads.
pub(super) const NEWEST_FORMAT: i64 = 1;

/// A furor scene. Lengths are in metres and times in seconds.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "furor scene")]
pub(super) struct SceneFile {
    /// The version of the file format. Default 1.
    #[serde(rename = "format")]
    #[schemars(extend("default" = 1, "minimum" = 1, "maximum" = 1))]
    _format: Option<u32>,
    /// Shown in the viewer and in reports. Default: the file's name.
    #[serde(default)]
    pub title: String,
    /// A sentence or two on what happens, for galleries and reports. Default: none.
    #[serde(default)]
    pub description: String,
    /// The longest that the run lasts; it ends sooner once everyone has left. Seconds, 0 to 1,000,000; default 300.
    #[schemars(extend("default" = 300, "minimum" = 0, "maximum" = 1_000_000))]
    pub duration: Option<f64>,
    /// The length of one step of movement. Seconds, 0.005 to 0.1; default 0.05.
    #[schemars(extend("default" = 0.05, "minimum" = 0.005, "maximum" = 0.1))]
    pub step: Option<f64>,
    /// Fixes every random draw. A whole number from 0; default 1.
    #[schemars(extend("default" = 1))]
    pub seed: Option<u64>,
    /// A built-in id, an architecture file, or a table of that file's fields. Default "5b".
    #[schemars(extend("default" = "5b"))]
    pub architecture: Option<ArchitectureChoice>,
    /// How one person feels; `furor list` shows the minds. Default "pad".
    #[schemars(extend("default" = "pad"))]
    pub mind: Option<String>,
    /// Where people can walk.
    pub floor: FloorTable,
    /// How groups form.
    #[serde(default)]
    pub grouping: GroupingTable,
    /// How feeling fades and spreads.
    #[serde(default)]
    pub emotion: EmotionTable,
    /// How people walk.
    #[serde(default)]
    pub walking: WalkingTable,
    /// What is reported as a crush.
    #[serde(default)]
    pub crush: CrushTable,
    /// Ways out: whoever is bound for one leaves on entering its area. At most 256.
    #[serde(default)]
    #[schemars(length(max = 256))]
    pub exit: Vec<PlaceTable>,
    /// Named places, for goals and conditions. At most 1,000.
    #[serde(default)]
    #[schemars(length(max = 1000))]
    pub zone: Vec<PlaceTable>,
    /// Areas that are wall while closed. At most 1,000.
    #[serde(default)]
    #[schemars(length(max = 1000))]
    pub door: Vec<DoorTable>,
    /// Fire, smoke or water: it frightens, is avoided by routes and spreads round walls. At most 100.
    #[serde(default)]
    #[schemars(length(max = 100))]
    pub hazard: Vec<HazardTable>,
    /// The people. At least one crowd, and at most 10,000.
    #[schemars(length(max = 10_000))]
    pub crowd: Vec<CrowdTable>,
    /// What happens. At most 100,000.
    #[serde(default)]
    #[schemars(length(max = 100_000))]
    pub event: Vec<EventTable>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct FloorTable {
    /// The floor, as a shape up to 10 km across. Give this or `file`.
    pub walkable: Option<Shape>,
    /// A plan file in WKT, GeoJSON, DXF or SVG, relative to the scene.
    pub file: Option<String>,
    /// The unit of the plan file's coordinates. Default: what the file says, or else metres.
    pub unit: Option<Unit>,
    /// How many times larger the place is than its drawing: 100 for 1:100. 0.000001 to 1,000,000; default 1.
    #[schemars(extend("default" = 1, "minimum" = 1e-06, "maximum" = 1_000_000))]
    pub scale: Option<f64>,
    /// The storey to read from a plan that has several.
    pub level: Option<Level>,
    /// The plan's layers that are floor. Default: all, if that is unambiguous.
    #[serde(default)]
    pub walkable_layers: Vec<String>,
    /// The plan's layers whose closed shapes are solid and whose loose lines are walls. Default: none.
    #[serde(default)]
    pub obstacle_layers: Vec<String>,
    /// The plan's layers whose lines are all walls, the outlines of closed shapes too. Default: none.
    #[serde(default)]
    pub wall_layers: Vec<String>,
    /// The plan's layers whose shapes, such as door symbols, cut gaps in its walls. Default: none.
    #[serde(default)]
    pub opening_layers: Vec<String>,
    /// The thickness of a line that becomes a wall. Metres, 0.01 to 2; default 0.1.
    #[schemars(extend("default" = 0.1, "minimum" = 0.01, "maximum" = 2))]
    pub wall_thickness: Option<f64>,
    /// Shapes cut out of the floor. They stop bodies and feeling. Default: none.
    #[serde(default)]
    pub obstacles: Vec<Shape>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct GroupingTable {
    /// Two people of one side, this near and in sight, are linked. Metres, 0.1 to 20; default 1.5.
    #[schemars(extend("default" = 1.5, "minimum" = 0.1, "maximum" = 20))]
    pub link_distance: Option<f64>,
    /// The most people in a group; a larger linked set is cut. 2 to 1,000; default 24.
    #[schemars(extend("default" = 24, "minimum" = 2, "maximum" = 1000))]
    pub max_size: Option<u64>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct EmotionTable {
    /// The time in which a default person's emotion halves, left alone. Seconds, 0.1 to 1,000,000; default 10.
    #[schemars(extend("default" = 10, "minimum" = 0.1, "maximum" = 1_000_000))]
    pub half_life: Option<f64>,
    /// How far a feeling is noticed under 5a and 5b. Metres, 0.1 to 20; default 2.
    #[schemars(extend("default" = 2, "minimum" = 0.1, "maximum" = 20))]
    pub contagion_range: Option<f64>,
    /// How catching a feeling is under 5a and 5b; above 2, panic feeds itself under 5b. 0 to 100; default 1.
    #[schemars(extend("default" = 1, "minimum" = 0, "maximum" = 100))]
    pub contagion: Option<f64>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct WalkingTable {
    /// "measured" matches experiments; "imo" gives the more cautious flow of ship design. Default "measured".
    #[serde(default)]
    pub preset: Preset,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct CrushTable {
    /// The density that counts as dangerous. It changes the report, not the run. People per m², 1 to 15; default 5.
    #[schemars(extend("default" = 5, "minimum" = 1, "maximum" = 15))]
    pub density: Option<f64>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct PlaceTable {
    /// What goals and events call it. Default: its kind and number, such as "exit 1".
    pub name: Option<String>,
    /// A shape that overlaps the floor.
    pub area: Shape,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct DoorTable {
    /// What events call it. Default: "door" and its number.
    pub name: Option<String>,
    /// A shape that spans the doorway.
    pub area: Shape,
    /// Whether it starts open. Default true.
    #[schemars(extend("default" = true))]
    pub open: Option<bool>,
    /// True for bars or a fence, which stop bodies but not feeling. Default false.
    #[serde(default)]
    pub see_through: bool,
    /// The most people a second that pass, as at a ticket gate. 0.001 to 10; default: no limit.
    #[schemars(extend("minimum" = 0.001, "maximum" = 10))]
    pub flow: Option<f64>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct HazardTable {
    /// Its name in reports. Default: "hazard" and its number.
    pub name: Option<String>,
    /// Where it breaks out: a shape that overlaps the floor.
    pub area: Shape,
    /// When it breaks out. Seconds; default 0.
    #[schemars(extend("default" = 0, "minimum" = 0, "maximum" = 1_000_000))]
    pub at: Option<f64>,
    /// How fast its edge advances. Metres a second, 0 to 100; default 0.
    #[schemars(extend("default" = 0, "minimum" = 0, "maximum" = 100))]
    pub spread: Option<f64>,
    /// The time inside it until a person is down. Seconds, from 0.01; default: never.
    #[schemars(extend("minimum" = 0.01, "maximum" = 1_000_000))]
    pub disables_after: Option<f64>,
}
