//! The keys of a `[[crowd]]`.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Deserialize;

use super::values::{Amount, EmotionAmounts, Hold, LATEST, MindTables, Point, Shape};
use crate::setup::MOST_DENSITY;
use crate::terms::{BodyKind, Role, keys};

/// The most people in a whole run, later arrivals included.
pub const MOST_EVER: u64 = 1_000_000_000;

/// The slowest and the fastest calm walk, in metres a second.
pub const SPEEDS: RangeInclusive<f64> = 0.05..=10.0;

/// A trait that the scene leaves open. The spread is our choice.
const ANY_TRAIT: Amount = Amount::Normal { mean: 0.0, sd: 0.3 };

keys! {
    pub struct CrowdTable {
        /// What events and results call it.
        pub name: Option<String>, otherwise "its kind and number";
        /// How many people. Give this, `density`, `positions` or `positions_file`.
        pub count: Option<u64>, range 0.0..=MOST_EVER as f64;
        /// How closely they stand on the walkable part of `area`.
        pub density: Option<f64>, range 0.0..=MOST_DENSITY, unit "people/m²";
        /// One point for each person.
        pub positions: Option<Vec<Point>>;
        /// A CSV file with columns x and y, relative to the scene.
        pub positions_file: Option<String>;
        /// People are placed at random on the walkable part of this.
        pub area: Option<Shape>, otherwise "the whole floor";
        /// The name of the storey that they start on. With that of a storey that repeats, they are
        /// spread over all of those.
        pub storey: Option<String>, otherwise "the [floor]";
        /// "exit" (the best one), an exit's or zone's name, "stay", "wander", a table, or a list of
        /// those.
        pub goal: Option<Goal>, otherwise r#""exit"; "stay" with no exit, and for a trainee"#;
        /// The exits known at first; others are learned by sight.
        pub knows: Option<Vec<String>>, otherwise "all";
        /// Sets their size, their usual `speed`, and the ways that they can take.
        pub body: BodyKind = BodyKind::default();
        /// Calm walking speed.
        pub speed: Option<Amount>, range SPEEDS, unit "m/s",
            otherwise "by `body`; `{ mean = 1.34, sd = 0.26 }` for an adult";
        /// The wait before setting off: from arrival, or for "stay" and "wander" from the alarm.
        /// Fright cuts it short.
        pub delay: Amount = Amount::Fixed(0.0), range 0.0..=LATEST, unit "s";
        /// The feeling at the start.
        #[serde(default)]
        pub emotion: EmotionAmounts, otherwise "calm";
        /// Keeps the crowd's mean at `emotion`: true for good, or until this time. People still
        /// differ.
        pub hold: Hold = Hold::Always(false), range 0.0..=LATEST, unit "s";
        /// False: they feel, but move as if calm.
        pub reacts: bool = true;
        /// The fear at which a person drops the goal and runs.
        pub flees_at: Amount = Amount::Fixed(0.4), range 0.0..=1.0;
        /// What they do at that fear: "flee", "keep-goal", or a goal such as a zone to hide in.
        pub when_afraid: Option<Goal>, otherwise r#""flee""#;
        /// The time spent in queues and at shut doors after which anger grows.
        pub patience: Option<Amount>, range 0.0..=LATEST, unit "s", otherwise "endless";
        /// The time in which their emotions halve, left alone.
        pub half_life: Option<f64>, range 0.1..=LATEST, unit "s", otherwise "`emotion.half_life`";
        /// The share of each emotion that others see, and so can catch.
        #[serde(default)]
        pub shows: ShowsTable;
        /// The Big Five.
        #[serde(default)]
        pub personality: PersonalityTable;
        /// Different sides never share a group.
        #[serde(default)]
        pub side: String, otherwise r#""""#;
        /// The sides whose sight, within 8 m, angers them. Opponents share no feeling.
        #[serde(default)]
        pub opposes: Vec<String>, otherwise "none";
        /// True: they lead any group that they are in.
        pub leader: bool = false;
        /// "steward" stays composed and calms those within 5 m; "agitator" angers them; "trainee" is
        /// moved by commands alone; "attacker" frightens those within 15 m, and feels nothing.
        pub role: Role = Role::default();
        /// For attackers: how each puts people down.
        pub harms: Option<HarmsTable>, otherwise "they harm nobody";
        /// Families of so many consecutive ids keep together.
        pub party: u64 = 1, range 1.0..=100.0;
        /// How fast they arrive, until `count` have come.
        pub rate: Option<f64>, range 1e-6..=1e6, unit "people/s",
            otherwise "all are there at the start";
        /// When arrivals begin. Without a `rate`, they come as fast as there is room.
        pub start: f64 = 0.0, range 0.0..=LATEST, unit "s";
        /// With `every`: so many arrive each time, as by train.
        pub batch: Option<u64>, range 1.0..=MOST_EVER as f64, otherwise "no batches";
        /// With `batch`: the time from one batch to the next.
        pub every: Option<f64>, range 0.1..=LATEST, unit "s";
        /// What one mind needs to know of this crowd; the others ignore it.
        #[serde(default)]
        pub mind: MindTables, otherwise "none";
    }

    #[derive(Default)]
    pub struct PersonalityTable under "personality" {
        /// One of the Big Five traits.
        pub openness: Amount = ANY_TRAIT, range -1.0..=1.0;
        /// One of the Big Five traits.
        pub conscientiousness: Amount = ANY_TRAIT, range -1.0..=1.0;
        /// One of the Big Five traits.
        pub extraversion: Amount = ANY_TRAIT, range -1.0..=1.0;
        /// One of the Big Five traits.
        pub agreeableness: Amount = ANY_TRAIT, range -1.0..=1.0;
        /// One of the Big Five traits.
        pub neuroticism: Amount = ANY_TRAIT, range -1.0..=1.0;
    }

    #[derive(Default)]
    pub struct ShowsTable under "shows" {
        /// The share of this emotion that is shown.
        pub fear: Option<Amount>, range 0.0..=1.0, otherwise "1; 0.2 for a steward";
        /// The share of this emotion that is shown.
        pub anger: Option<Amount>, range 0.0..=1.0, otherwise "1; 0.2 for a steward";
        /// The share of this emotion that is shown.
        pub joy: Amount = Amount::Fixed(1.0), range 0.0..=1.0;
        /// The share of this emotion that is shown.
        pub sadness: Amount = Amount::Fixed(1.0), range 0.0..=1.0;
    }

    pub struct HarmsTable under "harms" {
        /// An attacker with `harms` puts down the nearest person who is this near and in sight.
        pub radius: f64 = 2.0, range 0.5..=1000.0, unit "m";
        /// The least time from one to the next.
        pub every: f64 = 3.0, range 0.1..=LATEST, unit "s";
    }

    pub struct LegTable {
        /// Go to the zone of this name, and spread out in it.
        pub zone: Option<String>;
        /// Go to this point, or as near as there is room.
        pub position: Option<Point>;
        /// With `position`: the name of the storey that it is on.
        pub storey: Option<String>, otherwise "the [floor]";
        /// How long to wait at the zone or point before going on.
        pub wait: Amount = Amount::Fixed(0.0), range 0.0..=LATEST, unit "s";
        /// Keep near the closest of the crowd of this name, until all of them have left; as the last
        /// goal, also follow them out.
        pub follow: Option<String>;
        /// Walk in this direction, `[dx, dy]`.
        pub heading: Option<Point>;
    }
}

/// One goal, or an itinerary of them.
#[derive(Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "a goal is a name in quotes, a table such as { zone = \"hall\", wait = 60 }, or a list of those"
)]
pub enum Goal {
    Many(Vec<GoalLeg>),
    One(GoalLeg),
}

/// A table is decoded when it is checked, so that a mistake in it gets its own message.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum GoalLeg {
    Named(String),
    Table(#[schemars(with = "LegTable")] toml::Table),
}
