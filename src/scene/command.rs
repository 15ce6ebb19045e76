//! Commands: a scene's events, given while it runs.

use std::fmt;
use std::str::FromStr;

use toml::{Table, Value};

use super::format::EventKind;
use crate::terms::clock::INSTANT;
use crate::terms::document;
use crate::terms::{Emotion, Emotions, PersonId};
use crate::{Architecture, Error};

/// Anything that changes a run from outside. It is an `[[event]]` table, and is checked like one when
/// it is given; `parse` reads one from the table's text, and `to_string` writes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Command(pub(super) Table);

/// Whom a command concerns.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Whom<'a> {
    /// All who are on the floor.
    Everyone,
    /// The members of the crowd of this name.
    Crowd(&'a str),
    /// These people.
    People(&'a [PersonId]),
}

/// Where to send people.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Goal<'a> {
    /// Whichever exit is best.
    BestExit,
    /// The exit or zone of this name.
    Place(&'a str),
    /// Nowhere: stand until frightened.
    Stay,
    /// Stroll about.
    Wander,
    /// This point.
    Position([f64; 2]),
    /// After the crowd of this name.
    Follow(&'a str),
    /// Onwards in this direction.
    Heading([f64; 2]),
}

pub(super) fn table(key: &str, value: impl Into<Value>) -> Value {
    Table::from_iter([(key.to_owned(), value.into())]).into()
}

impl Command {
    fn new(kind: EventKind) -> Self {
        Self(Table::new()).set("kind", kind.name())
    }

    fn set(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.0.insert(key.to_owned(), value.into());
        self
    }

    /// A threat, provocation, delight or loss: whichever evokes `emotion`. It lasts a second.
    pub fn evoke(emotion: Emotion, position: [f64; 2]) -> Self {
        let kind = match emotion {
            Emotion::Fear => EventKind::Threat,
            Emotion::Anger => EventKind::Provocation,
            Emotion::Joy => EventKind::Delight,
            Emotion::Sadness => EventKind::Loss,
        };
        Self::new(kind).set("position", position.to_vec())
    }

    /// The members of crowd `by` do an act to those near them; [`MindInfo`](crate::MindInfo) lists the acts.
    pub fn act(by: &str, act: &str) -> Self {
        Self::new(EventKind::Act).set("by", by).set("act", act)
    }

    /// Opens a door.
    pub fn open(door: &str) -> Self {
        Self::new(EventKind::Open).set("door", door)
    }

    /// Closes a door.
    pub fn close(door: &str) -> Self {
        Self::new(EventKind::Close).set("door", door)
    }

    /// All who stay or wander make for an exit or a safe zone.
    pub fn alarm() -> Self {
        Self::new(EventKind::Alarm)
    }

    /// Reassures everyone, and sends them back to their own goals.
    pub fn all_clear() -> Self {
        Self::new(EventKind::AllClear)
    }

    /// Sets what people feel.
    pub fn set_emotion(whom: Whom, emotions: Emotions) -> Self {
        // Through text, 0.8 stays 0.8 rather than 0.800000011920929.
        let level = |emotion: Emotion| emotions[emotion].to_string().parse().unwrap_or(f64::NAN);
        let felt = Emotion::ALL.into_iter().filter(|&emotion| emotions[emotion] != 0.0);
        let levels: Table =
            felt.map(|emotion| (emotion.name().to_owned(), level(emotion).into())).collect();
        Self::new(EventKind::SetEmotion).concerning(whom).set("emotion", levels)
    }

    /// Gives people a new goal.
    pub fn set_goal(whom: Whom, goal: Goal) -> Self {
        Self::new(EventKind::SetGoal).concerning(whom).to(goal)
    }

    /// An announcement to the public. It reassures them, unless [`Command::to`] gives it a goal.
    pub fn announce() -> Self {
        Self::new(EventKind::Announce)
    }

    /// Swaps the architecture at the next regrouping.
    pub fn set_architecture(architecture: &Architecture) -> Self {
        Self::new(EventKind::SetArchitecture).set("architecture", architecture.to_value())
    }

    /// Ends the run with an outcome, such as "passed".
    pub fn end(outcome: &str) -> Self {
        Self::new(EventKind::End).set("outcome", outcome)
    }

    pub(crate) fn add(crowd: &str, position: [f64; 2]) -> Self {
        Self::new(EventKind::Add).set("crowd", crowd).set("position", position.to_vec())
    }

    /// Takes people off the floor. They count as having left.
    pub fn remove(whom: Whom) -> Self {
        Self::new(EventKind::Remove).concerning(whom)
    }

    /// Puts people at a point, in no time.
    pub fn move_to(whom: Whom, position: [f64; 2]) -> Self {
        Self::new(EventKind::Move).concerning(whom).set("position", position.to_vec())
    }

    /// Narrows an evoking event or an announcement to a crowd, or an act to a crowd or one person.
    pub fn concerning(mut self, whom: Whom) -> Self {
        self.0.retain(|key, _| key != "crowd" && key != "people");
        match whom {
            Whom::Everyone => self,
            Whom::Crowd(name) => self.set("crowd", name),
            Whom::People(ids) => self.set("people", ids.to_vec()),
        }
    }

    /// Where an announcement, or the act "direct", sends people.
    pub fn to(self, goal: Goal) -> Self {
        let goal = match goal {
            Goal::BestExit => "exit".into(),
            Goal::Place(name) => name.into(),
            Goal::Stay => "stay".into(),
            Goal::Wander => "wander".into(),
            Goal::Position(position) => table("position", position.to_vec()),
            Goal::Follow(crowd) => table("follow", crowd),
            Goal::Heading(direction) => table("heading", direction.to_vec()),
        };
        self.set("goal", goal)
    }

    /// Lets each person wait out its `delay` before it takes up a new or announced goal.
    pub fn keeping_delay(self) -> Self {
        self.set("keep_delay", true)
    }

    /// Narrows an announcement to those in the zone of this name.
    pub fn in_zone(self, zone: &str) -> Self {
        self.set("zone", zone)
    }

    /// The share of people who heed an announcement.
    pub fn compliance(self, share: f64) -> Self {
        self.set("compliance", share)
    }

    /// The people a second whom the act "hold-back" lets through.
    pub fn flow(self, people_a_second: f64) -> Self {
        self.set("flow", people_a_second)
    }

    /// Says which storey its position is on, or its goal's. Otherwise that is the `[floor]`.
    pub fn on_storey(mut self, storey: &str) -> Self {
        match self.0.get_mut("goal").and_then(Value::as_table_mut) {
            Some(goal) => goal.insert("storey".into(), storey.into()),
            None => self.0.insert("storey".into(), storey.into()),
        };
        self
    }

    /// Names it, for timelines and explanations.
    pub fn named(self, name: &str) -> Self {
        self.set("name", name)
    }

    /// Puts it off until this many seconds into the run.
    pub fn at(self, seconds: f64) -> Self {
        self.set("at", seconds)
    }

    /// The metres within which an evoking event or an act is perceived.
    pub fn radius(self, metres: f64) -> Self {
        self.set("radius", metres)
    }

    /// Scales the rate at which an evoking event or an act changes feeling.
    pub fn intensity(self, intensity: f64) -> Self {
        self.set("intensity", intensity)
    }

    /// The seconds for which an evoking event or an act is perceived.
    pub fn lasting(self, seconds: f64) -> Self {
        self.set("lasts", seconds)
    }

    /// Holds the mean of an emotion that is set for this many seconds; infinity holds it for good.
    pub fn held(self, seconds: f64) -> Self {
        self.set("hold", if seconds == f64::INFINITY { Value::from(true) } else { seconds.into() })
    }

    /// The event that it is when given at `now`.
    pub(crate) fn stamped(&self, now: f64) -> Result<Table, Error> {
        let at =
            self.0.get("at").and_then(|at| at.as_float().or(at.as_integer().map(|at| at as f64)));
        if let Some(at) = at.filter(|&at| at < now - INSTANT) {
            let cause = format!("the command is for {at} s, and the run is already at {now} s");
            return Err(Error::bad_input(cause).with_remedy("leave out `at` to give it now"));
        }
        Ok(if self.0.contains_key("at") { self.0.clone() } else { self.clone().at(now).0 })
    }

    /// The ids that it names.
    pub(crate) fn people(&self) -> impl Iterator<Item = PersonId> {
        let ids = self.0.get("people").and_then(Value::as_array).into_iter().flatten();
        ids.filter_map(|id| id.as_integer()?.try_into().ok())
    }
}

impl FromStr for Command {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Error::parse_toml("command", text).map(Self)
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&document::write_keys(&self.0))
    }
}
