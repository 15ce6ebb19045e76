//! The kinds and keys of an `[[event]]`. A command is one too.

use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::crowd::{Goal, MOST_EVER};
use super::values::{ArchitectureChoice, EmotionAmounts, Hold, LATEST, MindTables, Point};
use crate::terms::{ACT_RADIUS, keys};

/// The latest time of a command, in seconds. An endless run outlasts any scene.
pub const LATEST_COMMAND: f64 = 1e9;
/// Seconds for which the all-clear or an announcement reassures, unless it says otherwise.
pub const ALL_CLEAR_LASTS: f64 = 4.0;
/// Metres to either side that one steward can hold, unless the event says otherwise (our choice).
pub const HOLDING_RADIUS: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(transform = list_own_keys)]
pub enum EventKind {
    /// Evokes fear in those near and in sight. Needs `position` or `source`.
    Threat,
    /// Likewise anger.
    Provocation,
    /// Likewise joy.
    Delight,
    /// Likewise sadness.
    Loss,
    /// Members of a crowd do something to those near. Needs `by` and `act`.
    Act,
    /// All who stay or wander, or whose last zone is their goal, make for an exit or a safe zone after their `delay`. Others finish their itinerary first.
    Alarm,
    /// Reassures everyone, and sends them back to their own goals.
    AllClear,
    /// Tells the public to take an `exit` or a `goal`, or reassures them, through any wall.
    Announce,
    /// Opens a door.
    Open,
    /// Closes a door.
    Close,
    /// Sets what people feel. Needs `emotion`.
    SetEmotion,
    /// Gives people a new goal. Needs `goal`.
    SetGoal,
    /// Swaps the architecture at the next regrouping.
    SetArchitecture,
    /// Adds one person like those of a crowd. Needs both keys.
    Add,
    /// Puts people at a point, in no time. Needs `position`.
    Move,
    /// Takes people off the floor. They count as having left.
    Remove,
    /// Ends the run.
    End,
}

impl EventKind {
    /// The keys that every kind takes.
    pub const COMMON_KEYS: [&str; 9] =
        ["name", "note", "kind", "at", "after", "delay", "when", "every", "times"];

    /// The keys that it takes besides.
    pub fn own_keys(self) -> &'static [&'static str] {
        use EventKind::*;
        match self {
            Threat | Provocation | Delight | Loss => &[
                "position",
                "storey",
                "source",
                "radius",
                "intensity",
                "until",
                "lasts",
                "crowd",
                "mind",
            ],
            Act => &[
                "by",
                "act",
                "radius",
                "intensity",
                "until",
                "lasts",
                "crowd",
                "people",
                "mind",
                "flow",
                "exit",
                "goal",
            ],
            Announce => &[
                "zone",
                "crowd",
                "exit",
                "goal",
                "keep_delay",
                "compliance",
                "intensity",
                "until",
                "lasts",
            ],
            AllClear => &["intensity", "until", "lasts"],
            Alarm => &[],
            Open | Close => &["door"],
            SetEmotion => &["crowd", "people", "emotion", "hold"],
            SetGoal => &["crowd", "people", "goal", "keep_delay"],
            SetArchitecture => &["architecture"],
            End => &["outcome"],
            Add => &["crowd", "position", "storey"],
            Remove => &["crowd", "people"],
            Move => &["crowd", "people", "position", "storey"],
        }
    }

    /// As a scene spells it.
    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }
}

/// Puts each kind's own keys into the schema, as `x-keys`.
fn list_own_keys(schema: &mut Schema) {
    for choice in schema.get_mut("oneOf").and_then(Value::as_array_mut).into_iter().flatten() {
        if let Ok(kind) = EventKind::deserialize(&choice["const"]) {
            choice["x-keys"] = kind.own_keys().into();
        }
    }
}

keys! {
    pub struct EventTable {
        /// What reports and `after` call it.
        pub name: Option<String>, otherwise "none";
        /// What the debrief's timeline says of it.
        pub note: Option<String>, otherwise "a sentence of furor's";
        /// What happens.
        pub kind: EventKind;
        /// When it fires; with `when`, the earliest that it may.
        pub at: f64 = 0.0, range 0.0..=LATEST, unit "s";
        /// Instead of `at`: it follows each firing of the event of this name.
        pub after: Option<String>;
        /// With `after`: how much later.
        pub delay: f64 = 0.0, range 0.0..=LATEST, unit "s";
        /// It also waits until this condition holds.
        pub when: Option<When>, otherwise "none";
        /// It repeats at this interval; with `when`, it is armed again so long after firing.
        pub every: Option<f64>, range 0.1..=LATEST, unit "s", otherwise "once";
        /// With `every`: how often it fires in all.
        pub times: Option<u64>, range 1.0..=1e9, otherwise "without end";
        /// For how long it is perceived.
        pub lasts: f64 = 1.0, range 0.0..=LATEST, unit "s",
            otherwise format!("{ALL_CLEAR_LASTS} for the all-clear and an announcement");
        /// Instead of `lasts`: when it stops being perceived, no earlier than `at`.
        pub until: Option<f64>, range 0.0..=LATEST_COMMAND, unit "s";
        /// Where it happens; for "add" and "move", where people are put.
        pub position: Option<Point>;
        /// With `position`: the name of the storey that it is on.
        pub storey: Option<String>, otherwise "the [floor]";
        /// Instead of `position`: it moves with the members of this crowd, who get the blame.
        pub source: Option<String>;
        /// It is perceived within this and in sight: in full to half of it, then fading to nothing.
        pub radius: f64 = 8.0, range 0.01..=1e5, unit "m",
            otherwise format!("{ACT_RADIUS} for an act, and {HOLDING_RADIUS} for \"hold-back\"");
        /// Scales the rate at which it changes feeling: at 1, two seconds take a default person
        /// above 0.6. For "hold-back" and "direct" it scales the feeling that it takes to defy them.
        pub intensity: f64 = 1.0, range 0.0..=100.0, otherwise "0 for an announcement of a goal";
        /// The crowd that it concerns.
        pub crowd: Option<String>, otherwise "everyone";
        /// Instead of `crowd`: the ids of the people whom it concerns; for an act, its one target.
        pub people: Option<Vec<u32>>;
        /// The name of the door to open or close.
        pub door: Option<String>;
        /// The new feeling, written as a crowd's. An emotion left out becomes 0.
        pub emotion: Option<EmotionAmounts>;
        /// Keeps their mean at the new feeling: true for good, or for so long. Unless `people` names
        /// them, later arrivals are held too.
        pub hold: Hold = Hold::Always(false), range 0.0..=LATEST, unit "s";
        /// The new goal, written as a crowd's.
        pub goal: Option<Goal>;
        /// Instead of `goal`: the name of the exit that people are told to take.
        pub exit: Option<String>;
        /// True: each person first waits out its crowd's `delay`, or what is left of that.
        pub keep_delay: bool = false;
        /// The name of the zone in which an announcement is heard.
        pub zone: Option<String>, otherwise "everywhere";
        /// The share of those who hear an announcement who heed it.
        pub compliance: f64 = 1.0, range 0.0..=1.0;
        /// With "hold-back": how many are let through.
        pub flow: Option<f64>, range 0.001..=100.0, unit "people/s", otherwise "nobody";
        /// The name of the crowd whose members act.
        pub by: Option<String>;
        /// "calm", "threaten", "provoke", "cheer", "hold-back", "direct", or one of a mind's own acts.
        pub act: Option<String>;
        /// The architecture that takes over.
        pub architecture: Option<ArchitectureChoice>;
        /// The result with which the exercise ends, such as "passed".
        pub outcome: String = "ended".into();
        /// What one mind needs to know of this event; the others ignore it.
        #[serde(default)]
        pub mind: MindTables, otherwise "none";
    }

    pub struct When {
        /// Only this crowd counts.
        pub crowd: Option<String>, otherwise "everyone";
        /// Only those in this zone count.
        pub zone: Option<String>, otherwise "the whole floor";
        /// Only those on the storey of this name count, or on the nearer half of a stair from it.
        pub storey: Option<String>, otherwise "all";
        /// Their mean of this emotion.
        pub fear: Option<Limits>, range 0.0..=1.0;
        /// Their mean of this emotion.
        pub anger: Option<Limits>, range 0.0..=1.0;
        /// Their mean of this emotion.
        pub joy: Option<Limits>, range 0.0..=1.0;
        /// Their mean of this emotion.
        pub sadness: Option<Limits>, range 0.0..=1.0;
        /// How many of them are on the floor, those down included.
        pub inside: Option<Limits>, range 0.0..=MOST_EVER as f64;
        /// How many of them have left.
        pub left: Option<Limits>, range 0.0..=MOST_EVER as f64;
        /// How many of them are down.
        pub down: Option<Limits>, range 0.0..=MOST_EVER as f64;
        /// How many of them have neither left nor reached a safe zone. Without `crowd`, only the
        /// public count.
        pub missing: Option<Limits>, range 0.0..=MOST_EVER as f64;
        /// The highest density round any of them.
        pub density: Option<Limits>, range 0.0..=20.0, unit "people/m²";
        /// One of them is doing the act of this name.
        pub act: Option<String>;
        /// For how long it must hold without a break; with nothing else to test, how long to wait.
        pub r#for: f64 = 0.0, range 0.0..=LATEST, unit "s";
        /// The same as the event's own `after`.
        pub after: Option<String>;
    }

    #[derive(Clone, Copy)]
    pub struct Limits {
        /// It must be more than this.
        pub above: Option<f64>;
        /// It must be less than this.
        pub below: Option<f64>;
    }
}
