//! The keys of an `[[event]]`. A command is one too.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ArchitectureChoice, EmotionAmounts, Goal, Hold, MindTables, Point};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(in crate::scene) enum EventKind {
    Threat,
    Provocation,
    Delight,
    Loss,
    Open,
    Close,
    Alarm,
    AllClear,
    SetEmotion,
    SetGoal,
    Act,
    SetArchitecture,
    End,
    Add,
    Remove,
    Move,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::scene) struct EventTable {
    /// What reports and other events call it. Default: none.
    pub name: Option<String>,
    /// What happens.
    pub kind: EventKind,
    /// When it fires; with `when`, the earliest that it may. Seconds; default 0.
    #[schemars(extend("default" = 0, "minimum" = 0, "maximum" = 1_000_000))]
    pub at: Option<f64>,
    /// Instead of `at`: it follows each firing of the event of this name.
    pub after: Option<String>,
    /// With `after`: how much later. Seconds; default 0.
    #[schemars(extend("default" = 0, "minimum" = 0, "maximum" = 1_000_000))]
    pub delay: Option<f64>,
    /// It waits until this holds.
    pub when: Option<When>,
    /// It repeats at this interval. Seconds, from 0.1; default: once.
    #[schemars(extend("minimum" = 0.1, "maximum" = 1_000_000))]
    pub every: Option<f64>,
    /// With `every`: how often it fires in all. 1 to 1,000,000,000; default: without end.
    #[schemars(extend("minimum" = 1, "maximum" = 1_000_000_000))]
    pub times: Option<u64>,
    /// When it stops being perceived. Seconds; default: one second after `at`.
    #[schemars(extend("minimum" = 0, "maximum" = 1_000_000_000))]
    pub until: Option<f64>,
    /// Instead of `until`: for how long it is perceived. Seconds; default 1, and 4 for the all-clear.
    #[schemars(extend("default" = 1, "minimum" = 0, "maximum" = 1_000_000))]
    pub lasts: Option<f64>,
    /// Where it happens; for "add" and "move", where people are put.
    pub position: Option<Point>,
    /// Instead of `position`: it moves with the members of this crowd, who get the blame.
    pub source: Option<String>,
    /// It is perceived within this and in sight: in full to half of it, fading to nothing. Metres, 0.01 to 100,000; default 8, and 4 for an act.
    #[schemars(extend("default" = 8, "minimum" = 0.01, "maximum" = 100_000))]
    pub radius: Option<f64>,
    /// Scales the rate at which it changes feeling. 0 to 100; default 1.
    #[schemars(extend("default" = 1, "minimum" = 0, "maximum" = 100))]
    pub intensity: Option<f64>,
    /// The crowd that it concerns. Default: everyone.
    pub crowd: Option<String>,
    /// Instead of `crowd`: the ids of the people whom it concerns; for an act, its one target.
    pub people: Option<Vec<u32>>,
    /// For "open" and "close": the door's name.
    pub door: Option<String>,
    /// For "set-emotion": the new feeling.
    pub emotion: Option<EmotionAmounts>,
    /// For "set-emotion": keeps their mean there, for good or for so many seconds. Default false.
    #[schemars(extend("default" = false, "minimum" = 0, "maximum" = 1_000_000))]
    pub hold: Option<Hold>,
    /// For "set-goal": the new goal, written as a crowd's.
    pub goal: Option<Goal>,
    /// For "act": the name of the crowd whose members do it.
    pub by: Option<String>,
    /// For "act": "calm", "threaten", "provoke", "cheer", or one of a mind's own.
    pub act: Option<String>,
    /// For "set-architecture": the one that takes over at the next regrouping.
    pub architecture: Option<ArchitectureChoice>,
    /// For "end": the result of the exercise, such as "passed". Default "ended".
    #[schemars(extend("default" = "ended"))]
    pub outcome: Option<String>,
    /// What one mind needs to know of this event.
    #[serde(default)]
    pub mind: MindTables,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::scene) struct When {
    /// Only this crowd counts. Default: everyone.
    pub crowd: Option<String>,
    /// Only those in this zone count. Default: the whole floor.
    pub zone: Option<String>,
    /// Their mean fear, 0 to 1.
    pub fear: Option<Limits>,
    /// Their mean anger, 0 to 1.
    pub anger: Option<Limits>,
    /// Their mean joy, 0 to 1.
    pub joy: Option<Limits>,
    /// Their mean sadness, 0 to 1.
    pub sadness: Option<Limits>,
    /// How many of them are on the floor.
    pub inside: Option<Limits>,
    /// How many of them have left.
    pub left: Option<Limits>,
    /// How many of them are down.
    pub down: Option<Limits>,
    /// For how long it must hold without a break; with nothing else to test, how long to wait. Seconds; default 0.
    #[serde(rename = "for")]
    #[schemars(extend("default" = 0, "minimum" = 0, "maximum" = 1_000_000))]
    pub lasting: Option<f64>,
    /// The same as the event's own `after`.
    pub after: Option<String>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::scene) struct Limits {
    /// It must be more than this.
    #[schemars(extend("minimum" = 0))]
    pub above: Option<f64>,
    /// It must be less than this.
    #[schemars(extend("minimum" = 0))]
    pub below: Option<f64>,
}
