//! An `[[event]]` or a command: when it fires, and what it does then.

use std::ops::Range;

use glam::Vec2;

use super::architecture::Architecture;
use super::crowd::{CrowdTraits, HoldFor};
use super::goal::Itinerary;
use super::mind_data::MindData;

use crate::terms::{ActKind, Amount, CrowdId, Emotion, PersonId, Role, StimulusKind};

pub(crate) struct Event {
    /// Empty if it has none.
    pub name: String,
    /// The designer's words for it; empty if there are none.
    pub note: String,
    /// As the scene spells it.
    pub kind: String,
    pub trigger: Trigger,
    pub effect: Effect,
    pub mind: MindData,
}

pub(crate) struct Trigger {
    pub start: Onset,
    /// Once started, it also waits for this.
    pub when: Option<Condition>,
    /// Seconds from each firing until it starts again.
    pub every: Option<f64>,
    /// How often it does so, counting the first.
    pub times: u64,
}

#[derive(Clone, Copy)]
pub(crate) enum Onset {
    At(f64),
    /// So many seconds after each firing of another event.
    After(usize, f64),
}

/// What an event or an objective can wait for: a crowd's mean feeling, a count of people, or an act.
pub(crate) struct Condition {
    /// Who counts: all, unless narrowed to a crowd, a zone or some storeys.
    pub crowd: Option<CrowdId>,
    pub zone: Option<usize>,
    pub storeys: Option<Range<usize>>,
    /// All must hold.
    pub tests: Vec<(Quantity, Bounds)>,
    /// One of those who count must also be doing the act of this name.
    pub act: Option<&'static str>,
    /// Seconds for which they must.
    pub lasting: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Quantity {
    /// The mean over those who count; with nobody, no test of it holds.
    Mean(Emotion),
    Inside,
    Left,
    Down,
    /// Those who have neither left nor reached safety. Unless a crowd is named, only the public count.
    Missing,
    /// The most people per m² round any of them.
    Density,
}

/// An open interval.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub above: f64,
    pub below: f64,
}

impl Bounds {
    pub fn contain(self, value: f64) -> bool {
        self.above < value && value < self.below
    }
}

pub(crate) enum Effect {
    /// Something to perceive for a while.
    Signal(Signal),
    Door {
        door: usize,
        open: bool,
    },
    Alarm,
    Announce(Announcement),
    /// Calls off the alarm and every flight, and reassures.
    AllClear(Signal),
    SetEmotion {
        who: Who,
        emotion: [Amount; 4],
        hold: HoldFor,
    },
    SetGoal {
        who: Who,
        goal: Itinerary,
        /// Each first waits out its delay.
        keeps_delay: bool,
    },
    SetArchitecture(Architecture),
    End {
        outcome: String,
    },
    Add {
        crowd: CrowdId,
        position: Vec2,
    },
    Remove {
        who: Who,
    },
    Move {
        who: Who,
        position: Vec2,
    },
}

pub(crate) struct Signal {
    pub kind: StimulusKind,
    pub act: Option<&'static ActKind>,
    pub emitter: Emitter,
    pub radius: f32,
    pub intensity: f32,
    pub audience: Audience,
    /// Seconds. It is perceived on at least one tick.
    pub lasts: f64,
    /// What an act tells people to do. Then it reaches their legs, and not their feeling.
    pub order: Option<Order>,
}

pub(crate) enum Order {
    /// Nobody is to pass, or only so many people a second.
    HoldBack { flow: Option<f32> },
    /// They are to take this goal; with none, to make for safety at once.
    Direct { goal: Option<Itinerary> },
}

pub(crate) struct Announcement {
    /// Where it is heard; everywhere if none.
    pub zone: Option<usize>,
    pub audience: Audience,
    /// The share of those who hear it who heed it.
    pub compliance: f32,
    pub goal: Option<Itinerary>,
    pub keeps_delay: bool,
    /// How strongly it reassures, and for how many seconds.
    pub intensity: f32,
    pub lasts: f64,
}

pub(crate) enum Emitter {
    Everywhere,
    Point(Vec2),
    /// It moves with these people, who get the blame.
    People(Who),
}

/// Some of those present.
pub(crate) enum Who {
    Everyone,
    Crowd(CrowdId),
    People(Vec<PersonId>),
}

// These match without a wildcard, so that a new effect does not compile until each has its answer.
impl Effect {
    /// The architecture that takes over.
    pub fn architecture(&self) -> Option<&Architecture> {
        match self {
            Self::SetArchitecture(next) => Some(next),
            Self::Signal(_)
            | Self::Door { .. }
            | Self::Alarm
            | Self::Announce(_)
            | Self::AllClear(_)
            | Self::SetEmotion { .. }
            | Self::SetGoal { .. }
            | Self::End { .. }
            | Self::Add { .. }
            | Self::Remove { .. }
            | Self::Move { .. } => None,
        }
    }

    pub fn adds_people(&self) -> bool {
        match self {
            Self::Add { .. } => true,
            Self::Signal(_)
            | Self::Door { .. }
            | Self::Alarm
            | Self::Announce(_)
            | Self::AllClear(_)
            | Self::SetEmotion { .. }
            | Self::SetGoal { .. }
            | Self::SetArchitecture(_)
            | Self::End { .. }
            | Self::Remove { .. }
            | Self::Move { .. } => false,
        }
    }

    pub fn signal(&self) -> Option<&Signal> {
        match self {
            Self::Signal(signal) | Self::AllClear(signal) => Some(signal),
            Self::Door { .. }
            | Self::Alarm
            | Self::Announce(_)
            | Self::SetEmotion { .. }
            | Self::SetGoal { .. }
            | Self::SetArchitecture(_)
            | Self::End { .. }
            | Self::Add { .. }
            | Self::Remove { .. }
            | Self::Move { .. } => None,
        }
    }
}

/// To whom a source matters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Audience {
    Everyone,
    Crowd(CrowdId),
    Person(PersonId),
    /// Those who oppose this side.
    Opposing(u16),
}

impl Audience {
    /// Whether an order or an announcement is meant for someone. Staff keep to their task unless
    /// they are named, and an attacker listens to nobody.
    pub fn is_told(self, id: PersonId, crowd: CrowdId, traits: &[CrowdTraits]) -> bool {
        match traits[usize::from(crowd)].role {
            Role::Attacker => false,
            Role::Steward | Role::Trainee if self == Self::Everyone => false,
            _ => self.includes(id, crowd, traits),
        }
    }
    #[inline]
    pub fn includes(self, id: PersonId, crowd: CrowdId, traits: &[CrowdTraits]) -> bool {
        match self {
            Self::Everyone => true,
            Self::Crowd(wanted) => crowd == wanted,
            Self::Person(wanted) => id == wanted,
            Self::Opposing(side) => traits[usize::from(crowd)].opposes.contains(&side),
        }
    }
}
