//! The keys of a `[[crowd]]`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Amount, EmotionAmounts, Hold, MindTables, Point, Shape};
use crate::terms::Role;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::scene) struct CrowdTable {
    /// What events and results call it. Default: "crowd" and its number.
    pub name: Option<String>,
    /// How many people. Give this, `density`, `positions` or `positions_file`. At most 2,000,000 at the start.
    #[schemars(extend("minimum" = 0, "maximum" = 1_000_000_000))]
    pub count: Option<u64>,
    /// People per m² of the walkable part of `area`. 0 to 6.
    #[schemars(extend("minimum" = 0, "maximum" = 6))]
    pub density: Option<f64>,
    /// One point for each person.
    pub positions: Option<Vec<Point>>,
    /// A CSV file with columns x and y, relative to the scene.
    pub positions_file: Option<String>,
    /// People are placed at random on the walkable part of this shape. Default: the whole floor.
    pub area: Option<Shape>,
    /// "exit" (the best one), an exit's or zone's name, "stay", "wander", a table, or a list of those. Default "exit" if there is one, else "stay".
    pub goal: Option<Goal>,
    /// The exits known at first; others are learned by sight. Default: all.
    pub knows: Option<Vec<String>>,
    /// Calm walking speed. An amount in metres a second, 0.05 to 10; default { mean = 1.34, sd = 0.26 }.
    #[schemars(extend("default" = { "mean": 1.34, "sd": 0.26 }, "minimum" = 0.05, "maximum" = 10))]
    pub speed: Option<Amount>,
    /// The wait before setting off: from arrival, or for "stay" and "wander" from the alarm. Fright cuts it short. An amount in seconds; default 0.
    #[schemars(extend("default" = 0, "minimum" = 0, "maximum" = 1_000_000))]
    pub delay: Option<Amount>,
    /// The feeling at the start. Default: calm.
    #[serde(default)]
    pub emotion: EmotionAmounts,
    /// Keeps the crowd's mean at `emotion`, for good or for so many seconds; people still differ. Default false.
    #[schemars(extend("default" = false, "minimum" = 0, "maximum" = 1_000_000))]
    pub hold: Option<Hold>,
    /// False: they feel, but move as if calm. Default true.
    #[schemars(extend("default" = true))]
    pub reacts: Option<bool>,
    /// The fear at which a person drops the goal and runs. 0 to 1; default 0.4.
    #[schemars(extend("default" = 0.4, "minimum" = 0, "maximum" = 1))]
    pub flees_at: Option<f64>,
    /// The Big Five. A trait left out is drawn with mean 0 and sd 0.3.
    #[serde(default)]
    pub personality: PersonalityTable,
    /// Different sides never share a group. Default "".
    #[serde(default)]
    pub side: String,
    /// The sides that it faces: their sight angers it. Default: none.
    #[serde(default)]
    pub opposes: Vec<String>,
    /// True: these people lead any group that they are in. Default false.
    #[serde(default)]
    pub leader: bool,
    /// "steward" stays composed and calms those near, "agitator" angers them, "trainee" is moved by commands. Default "public".
    #[serde(default)]
    #[schemars(extend("default" = "public"))]
    pub role: Role,
    /// Families of so many consecutive ids keep together. 1 to 100; default 1.
    #[schemars(extend("default" = 1, "minimum" = 1, "maximum" = 100))]
    pub party: Option<u64>,
    /// Arrivals a second, until `count` have come. 0.000001 to 1,000,000; default: all are there at the start.
    #[schemars(extend("minimum" = 1e-06, "maximum" = 1_000_000))]
    pub rate: Option<f64>,
    /// When arrivals begin. Seconds; default 0. Without a `rate`, they come as fast as there is room.
    #[schemars(extend("minimum" = 0, "maximum" = 1_000_000))]
    pub start: Option<f64>,
    /// With `every`: arrivals come in batches of so many, as by train. From 1.
    #[schemars(extend("minimum" = 1, "maximum" = 1_000_000_000))]
    pub batch: Option<u64>,
    /// With `batch`: the time from one batch to the next. Seconds, from 0.1.
    #[schemars(extend("minimum" = 0.1, "maximum" = 1_000_000))]
    pub every: Option<f64>,
    /// What one mind needs to know of this crowd.
    #[serde(default)]
    pub mind: MindTables,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::scene) struct PersonalityTable {
    /// An amount from -1 to 1.
    #[schemars(extend("default" = { "mean": 0, "sd": 0.3 }, "minimum" = -1, "maximum" = 1))]
    pub openness: Option<Amount>,
    /// An amount from -1 to 1.
    #[schemars(extend("default" = { "mean": 0, "sd": 0.3 }, "minimum" = -1, "maximum" = 1))]
    pub conscientiousness: Option<Amount>,
    /// An amount from -1 to 1.
    #[schemars(extend("default" = { "mean": 0, "sd": 0.3 }, "minimum" = -1, "maximum" = 1))]
    pub extraversion: Option<Amount>,
    /// An amount from -1 to 1.
    #[schemars(extend("default" = { "mean": 0, "sd": 0.3 }, "minimum" = -1, "maximum" = 1))]
    pub agreeableness: Option<Amount>,
    /// An amount from -1 to 1.
    #[schemars(extend("default" = { "mean": 0, "sd": 0.3 }, "minimum" = -1, "maximum" = 1))]
    pub neuroticism: Option<Amount>,
}

/// One goal, or an itinerary of them.
#[derive(Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "a goal is a name in quotes, a table such as { zone = \"hall\", wait = 60 }, or a list of those"
)]
pub(in crate::scene) enum Goal {
    Many(Vec<GoalLeg>),
    One(GoalLeg),
}

/// A table is decoded when it is checked, so that a mistake in it gets its own message.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(in crate::scene) enum GoalLeg {
    Named(String),
    Table(#[schemars(with = "LegTable")] toml::Table),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::scene) struct LegTable {
    /// Go to the zone of this name.
    pub zone: Option<String>,
    /// Go to this point.
    pub position: Option<Point>,
    /// How long to wait at the zone or point before going on. An amount in seconds; default 0.
    #[schemars(extend("default" = 0, "minimum" = 0, "maximum" = 1_000_000))]
    pub wait: Option<Amount>,
    /// Follow the nearest member of the crowd of this name, until all of them have left.
    pub follow: Option<String>,
    /// Walk in this direction, [dx, dy].
    pub heading: Option<Point>,
}
