//! What an event does when it fires.

use std::sync::Arc;

use glam::Vec2;

use crate::architecture::{Architecture, Wiring};
use crate::crowd::columns::Slot;
use crate::perception::{Audience, Source};
use crate::simulation::World;
use crate::simulation::feelings::HoldFor;
use crate::simulation::wayfinding::Itinerary;
use crate::terms::{
    ActKind, Amount, Chance, CrowdId, Emotions, Origin, PersonId, Place, Purpose, Stimulus,
    StimulusKind,
};

pub(crate) enum Effect {
    /// Something to perceive for a while.
    Signal(Signal),
    Door {
        door: usize,
        open: bool,
    },
    Alarm,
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

impl Effect {
    pub fn signal(&self) -> Option<&Signal> {
        match self {
            Self::Signal(signal) | Self::AllClear(signal) => Some(signal),
            _ => None,
        }
    }
}

impl World {
    pub fn select(&self, who: &Who) -> Vec<Slot> {
        let people = &self.people;
        match who {
            Who::Everyone => people.by_id().to_vec(),
            Who::Crowd(crowd) => people
                .present()
                .filter(|&slot| people.crowd[slot] == *crowd)
                .map(|slot| slot as Slot)
                .collect(),
            Who::People(ids) => {
                ids.iter().filter_map(|&id| people.find(id)).map(|slot| slot as Slot).collect()
            }
        }
    }

    pub(super) fn apply(&mut self, index: usize) {
        let (cue, now) = (Arc::clone(&self.script.cues[index]), self.clock.time());
        if let Some(signal) = cue.effect.signal() {
            self.script.sounding.retain(|&(other, _)| other != index);
            self.script.sounding.push((index, now + signal.lasts));
        }
        match &cue.effect {
            Effect::Signal(_) => {}
            Effect::Door { door, open } => self.work_door(*door, *open),
            Effect::Alarm => self.wayfinding.sound_alarm(now as f32),
            Effect::AllClear(_) => self.wayfinding.give_all_clear(),
            Effect::SetEmotion { who, emotion, hold } => {
                self.set_emotion(&self.select(who), *emotion, *hold)
            }
            Effect::SetGoal { who, goal } => {
                self.wayfinding.assign(&self.select(who), goal, &self.setup)
            }
            Effect::SetArchitecture(architecture) => {
                self.next_architecture = Some(architecture.clone())
            }
            Effect::End { outcome } => {
                self.script.outcome = self.script.outcome.take().or_else(|| Some(outcome.clone()))
            }
            Effect::Add { crowd, position } => {
                self.add(*crowd as usize, self.beside_doors(*position))
            }
            Effect::Remove { who } => {
                self.select(who).into_iter().for_each(|slot| self.depart(slot as usize, None))
            }
            Effect::Move { who, position } => {
                self.select(who)
                    .into_iter()
                    .for_each(|slot| self.put(slot as usize, self.beside_doors(*position)));
            }
        }
    }

    /// A point of the floor, moved out of any door that is closed on it.
    fn beside_doors(&self, p: Vec2) -> Vec2 {
        self.walls.nearest_free(p, crate::floor::BESIDE_A_DOOR).unwrap_or(p)
    }

    fn set_emotion(&mut self, slots: &[Slot], emotion: [Amount; 4], hold: HoldFor) {
        let draw = |&slot: &Slot| {
            let mut chance = Chance::new(
                self.setup.seed,
                self.people.id[slot as usize],
                self.clock.steps + 1,
                Purpose::Gait,
            );
            (slot, Emotions::from(emotion.map(|amount| amount.draw(&mut chance))))
        };
        let feelings: Vec<_> = slots.iter().map(draw).collect();
        self.minds.set(&feelings, self.architecture.wiring, &self.groups);
        self.solo.iter_mut().for_each(|solo| solo.set(&feelings, Wiring::default(), &self.groups));
        let hold = if slots.is_empty() { HoldFor::No } else { hold };
        let ticket = self.holds.issue(emotion.map(Amount::typical).into(), hold, self.clock.time());
        self.holds.assign(slots, ticket);
    }

    /// Adds the sounding events to this tick's sources.
    pub(in crate::simulation) fn sound_events(&self, sources: &mut Vec<Source>) {
        for &(index, _) in &self.script.sounding {
            let Some(signal) = self.script.cues[index].effect.signal() else { continue };
            let stimulus = Stimulus {
                act: signal.act,
                ..Stimulus::new(signal.kind, signal.intensity, Origin::Event(index as u32))
            };
            let source =
                |stimulus| Source { stimulus, radius: signal.radius, audience: signal.audience };
            match &signal.emitter {
                Emitter::Everywhere => sources.push(source(stimulus)),
                Emitter::Point(p) => {
                    sources.push(source(Stimulus { place: Some(Place(*p)), ..stimulus }))
                }
                Emitter::People(who) => {
                    let able = self
                        .select(who)
                        .into_iter()
                        .filter(|&slot| !self.wayfinding.is_down(slot as usize));
                    sources.extend(able.map(|slot| source(self.sent_by(slot as usize, stimulus))));
                }
            }
        }
    }

    /// Drops the events that will be over by the next tick.
    pub(in crate::simulation) fn hush_events(&mut self) {
        let next_tick = self.clock.time() + f64::from(self.clock.tick_seconds());
        self.script
            .sounding
            .retain(|&(_, until)| until > next_tick + crate::simulation::clock::INSTANT);
    }
}
