//! A `[[crowd]]`: who its members are, and where and when they appear.

use std::ops::Range;

use glam::Vec2;

use super::goal::{ExitSet, Itinerary};
use super::mind_data::MindData;
use super::spawn_area::SpawnArea;
use crate::terms::clock::INSTANT;
use crate::terms::{Amount, BodyKind, PersonId, Role};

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
    pub body: BodyKind,
    /// Metres a second at which a member walks when nothing is in its way.
    pub speed: Amount,
    /// Seconds that a member waits before setting off. Fright cuts the wait short.
    pub delay: Amount,
    /// People in a family; 1 for none.
    pub family_size: u32,
    /// In the order of `Emotion::ALL`.
    pub emotion: [Amount; 4],
    pub hold: HoldFor,
    /// The share of each emotion that a member lets others see, in the same order.
    pub shows: [Amount; 4],
    /// The fear at which a member drops its goal and runs.
    pub flees_at: Amount,
    pub when_afraid: WhenAfraid,
    /// Seconds of waiting after which a member's anger grows.
    pub patience: Option<Amount>,
    /// Seconds in which a default member's feeling halves.
    pub half_life: f32,
    pub harms: Option<Harms>,
    /// Openness, conscientiousness, extraversion, agreeableness, neuroticism.
    pub personality: [Amount; 5],
    pub mind: MindData,
}

impl Crowd {
    /// The ids of a member's family, its own among them. Someone whom a command added has none other.
    pub fn family_of(&self, id: PersonId) -> Range<PersonId> {
        match id - self.first_id {
            member if member < self.count => {
                let head = id - member % self.family_size;
                head..(head + self.family_size).min(self.first_id + self.count)
            }
            _ => id..id + 1,
        }
    }

    /// The first of a member's family, unless that is the member itself.
    pub fn head_of_family(&self, member: u32) -> Option<u32> {
        Some(member - member % self.family_size).filter(|&head| head != member)
    }
}

/// What someone does who is frightened enough to run.
pub(crate) enum WhenAfraid {
    Flee,
    KeepGoal,
    /// Takes this goal in place of its own, until the all-clear.
    Go(Itinerary),
}

/// How an attacker puts people down.
#[derive(Clone, Copy)]
pub(crate) struct Harms {
    /// Metres.
    pub radius: f32,
    /// The least seconds from one to the next.
    pub every: f64,
}

/// What the members of one `[[crowd]]` have in common, as far as others can tell.
#[derive(Clone, Debug, Default)]
pub(crate) struct CrowdTraits {
    /// Different sides never share a group.
    pub side: u16,
    /// The sides that it faces.
    pub opposes: Vec<u16>,
    /// Its members lead any group that they are in.
    pub leads: bool,
    pub role: Role,
    /// False: it feels, but moves as if calm.
    pub reacts: bool,
}

/// How long a feeling that is set is also held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum HoldFor {
    No,
    Seconds(f64),
}

/// Where a crowd's members appear.
pub(crate) enum Start {
    Given(Vec<Vec2>),
    Within(SpawnArea),
}

/// When a crowd's members arrive.
#[derive(Clone, Copy)]
pub(crate) struct Timetable {
    /// Seconds at which the first arrives.
    pub start: f64,
    /// People a second, within a batch if there are batches.
    pub rate: f64,
    /// So many people, every so many seconds.
    pub batches: Option<(u32, f64)>,
}

impl Timetable {
    /// How many are due by `time`, without limit.
    pub fn due(&self, time: f64) -> f64 {
        let stream =
            |seconds: f64| if seconds < 0.0 { 0.0 } else { (seconds * self.rate).floor() + 1.0 };
        let since = time - self.start + INSTANT;
        match self.batches {
            Some((batch, every)) if since >= 0.0 => {
                let earlier = (since / every).floor();
                earlier * f64::from(batch) + stream(since - earlier * every).min(f64::from(batch))
            }
            _ => stream(since),
        }
    }
}
