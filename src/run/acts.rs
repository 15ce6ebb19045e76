//! What was done in a run: acts, announcements, and the harm that attackers did.

use std::fmt;

use serde::Serialize;

use super::Simulation;
use crate::events::Entry;
use crate::setup::{Emitter, Who};
use crate::terms::{CrowdId, Emotion, Emotions, PersonId};

/// A smaller change of a mean feeling is not worth telling.
const NOTICEABLE: f32 = 0.03;

/// One firing of an act or an announcement, with whom it reached and what became of their feeling.
/// It displays as a sentence or two.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ActRecord {
    /// When it began, in seconds.
    pub time: f64,
    /// When it ended, or is to.
    pub until: f64,
    /// Until it is, the figures are those so far.
    pub is_over: bool,
    /// Its event's [index](crate::Firing::index).
    pub event: usize,
    /// Its event's name; it may be empty.
    pub name: String,
    /// The act's name, or "announce".
    pub act: String,
    /// The crowd that did it; none for an announcement.
    pub by: Option<String>,
    /// How many people it reached.
    pub reached: u64,
    /// The crowds that they belong to.
    pub crowds: Vec<String>,
    /// How many did as they were told; none for an act that tells them nothing.
    pub heeded: Option<u64>,
    /// Their mean feeling when it first reached each of them.
    pub before: Emotions,
    /// The same at its end, whatever else has moved them meanwhile.
    pub after: Emotions,
}

/// One person whom an attacker put down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Harm {
    /// Seconds.
    pub time: f64,
    /// The attacker.
    pub by: PersonId,
    /// Who went down.
    pub person: PersonId,
    /// Where.
    pub position: [f64; 2],
    /// The index of the storey that that is on.
    pub storey: usize,
}

impl Simulation {
    /// The acts and announcements of events and commands so far, in order: the first 10,000 at most.
    pub fn acts(&self) -> Vec<ActRecord> {
        let name = |crowd: CrowdId| self.world.env.setup.crowds[usize::from(crowd)].name.clone();
        let record = |entry: Entry| {
            let signal = entry.event.effect.signal();
            ActRecord {
                time: entry.time,
                until: entry.until,
                is_over: entry.is_over,
                event: entry.number,
                name: entry.event.name.clone(),
                act: signal
                    .and_then(|signal| signal.act)
                    .map_or(&*entry.event.kind, |act| act.name)
                    .into(),
                by: match signal.map(|signal| &signal.emitter) {
                    Some(Emitter::People(Who::Crowd(crowd))) => Some(name(*crowd)),
                    _ => None,
                },
                reached: entry.reached,
                crowds: entry.crowds.iter().copied().map(name).collect(),
                heeded: signal.is_none_or(|signal| signal.order.is_some()).then_some(entry.heeded),
                before: entry.before,
                after: entry.after,
            }
        };
        self.world.acts.entries().map(record).collect()
    }

    /// The ids of those whom an act has reached so far, in order; none once it is over.
    pub fn reached_by(&self, act: &ActRecord) -> impl Iterator<Item = PersonId> {
        (!act.is_over).then(|| self.world.acts.audience(act.event)).into_iter().flatten()
    }

    /// Whom attackers have put down so far, in order: the first 10,000 at most.
    pub fn harms(&self) -> Vec<Harm> {
        let floor = &*self.world.env.setup.floor;
        let harms = self.world.attacks.log.iter().map(|blow| Harm {
            time: blow.time,
            by: blow.by,
            person: blow.person,
            position: floor.frame.scene(blow.position),
            storey: floor.sheet().storey_at(blow.position),
        });
        harms.collect()
    }
}

impl fmt::Display for ActRecord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.by {
            Some(by) => write!(f, "“{}” by “{by}” reached ", self.act)?,
            None => f.write_str("The announcement reached ")?,
        }
        match self.reached {
            0 => return f.write_str("nobody."),
            1 => f.write_str("1 person")?,
            people => write!(f, "{people} people")?,
        }
        match self.heeded {
            Some(heeded) if heeded == self.reached => f.write_str(", who heeded it.")?,
            Some(0) => f.write_str(", who did not heed it.")?,
            Some(heeded) => write!(f, ", of whom {heeded} heeded it.")?,
            None => f.write_str(".")?,
        }
        let emotion: Emotion = (self.after - self.before).map(f32::abs).strongest();
        let (before, after) = (self.before[emotion], self.after[emotion]);
        if (after - before).abs() >= NOTICEABLE {
            let went = if after < before { "fell" } else { "rose" };
            write!(f, " Their {} {went} from {before:.2} to {after:.2}.", emotion.name())?;
        }
        Ok(())
    }
}
