//! Missed events. Reads what reaches each person's senses, appraised or not, and what the person
//! then feels; writes `miss_rate` and `response`.

use std::collections::VecDeque;

use rayon::prelude::*;

use super::quality::Tallies;
use crate::emotion::perception::{Percepts, Source};
use crate::people::Reordering;
use crate::people::columns::{BATCH, InBatches, Scratch, Slot};
use crate::terms::{Emotion, Emotions, Measure, Origin, PersonId};
use crate::world::World;

/// The strength from which an event ought to be felt, the level that shows that it was, and the
/// seconds allowed for that (our choices).
const REACHING: f32 = 0.5;
const NOTICED: f32 = 0.1;
const ALLOWED: f32 = 2.0;
/// The least rise of a person's own feeling in that time that counts as a reaction (our choice).
const REACTING: f32 = 0.1;

#[derive(Clone, Default)]
pub(super) struct Encounters {
    /// The events that are sounding, in order of event.
    firings: Vec<Firing>,
    /// In order of deadline.
    open: VecDeque<Encounter>,
    /// What everyone felt before this tick, and would have under the control; while an event sounds.
    before: Scratch<[Vec<Emotions>; 2]>,
}

/// One firing of an event. A repeat is a new one, and reaches people afresh.
#[derive(Clone)]
struct Firing {
    event: usize,
    /// When it ends, unless this tick is its last.
    until: Option<f64>,
    /// One bit for each id.
    reached: Vec<u64>,
}

/// An event has reached a person, whose time to feel it is running.
#[derive(Clone, Copy)]
struct Encounter {
    slot: Slot,
    emotion: Emotion,
    was_felt: bool,
    /// The emotion's level just before: as felt, and under the control.
    before: [f32; 2],
    /// A tick.
    deadline: u64,
}

impl Firing {
    fn has_reached(&self, id: PersonId) -> bool {
        self.reached.get(id as usize / 64).is_some_and(|word| word >> (id % 64) & 1 == 1)
    }

    fn reach(&mut self, id: PersonId) {
        let word = id as usize / 64;
        self.reached.resize(self.reached.len().max(word + 1), 0);
        self.reached[word] |= 1 << (id % 64);
    }
}

impl Encounters {
    pub fn before_step(&mut self, world: &World) {
        if world.env.clock.is_tick() && !world.timeline.signals.is_empty() {
            let now =
                [world.emotion.felt(), world.emotion.felt_under_control().unwrap_or_default()];
            now.iter().zip(&mut self.before.0).for_each(|(now, kept)| (*now).clone_into(kept));
        }
    }

    /// Call it once a tick, when the feelings are new and nobody has moved yet.
    pub fn tick(&mut self, world: &World, control: &[Emotions], tallies: &mut Tallies) {
        self.follow_firings(world);
        if !self.firings.is_empty() {
            self.open_new(world);
        }
        let felt = world.emotion.felt();
        for open in self.open.iter_mut().filter(|open| !open.was_felt) {
            open.was_felt = felt[open.slot as usize][open.emotion] >= NOTICED;
        }
        // Felt or not, a case counts only once its whole time is seen: else early leavers would
        // count when they feel, and not when they miss.
        while let Some(due) =
            self.open.pop_front_if(|open| open.deadline <= world.env.clock.ticks())
        {
            let slot = due.slot as usize;
            if world.people.bodies.present[slot] {
                let tally = tallies.of(world.people.crowd[slot]);
                tally.count(Measure::MissRate, f32::from(!due.was_felt));
                let rise = felt[slot][due.emotion] - due.before[0];
                let own_rise = control[slot][due.emotion] - due.before[1];
                if own_rise >= REACTING {
                    tally.count(Measure::Response, (rise / own_rise).clamp(0.0, 1.0));
                }
            }
        }
    }

    fn follow_firings(&mut self, world: &World) {
        let mut events: Vec<usize> = world.emotion.sources().iter().filter_map(event_of).collect();
        events.sort_unstable();
        events.dedup();
        let mut earlier = std::mem::take(&mut self.firings).into_iter().peekable();
        for event in events {
            let until = world.timeline.signals.iter().find(|one| one.0 == event).map(|one| one.1);
            while earlier.next_if(|firing| firing.event < event).is_some() {}
            let goes_on = |firing: &Firing| {
                firing.event == event
                    && firing.until.is_some()
                    && until.is_none_or(|until| firing.until == Some(until))
            };
            let reached = earlier.next_if(goes_on).map(|firing| firing.reached).unwrap_or_default();
            self.firings.push(Firing { event, until, reached });
        }
    }

    fn open_new(&mut self, world: &World) {
        let (people, firings) = (&world.people, &self.firings);
        let look = |(batch, percepts): (usize, &Option<Percepts>)| {
            let percepts = percepts.as_ref().filter(|percepts| !percepts.is_empty())?;
            let slots = batch * BATCH..people.slots().min((batch + 1) * BATCH);

            let mut found = Vec::new();
            for slot in slots {
                let id = people.id[slot];

                for stimulus in percepts.of(slot).iter().filter(|one| one.strength >= REACHING) {
                    if let Origin::Event(event) = stimulus.origin
                        && let Ok(n) =
                            firings.binary_search_by_key(&(event as usize), |one| one.event)
                        && !firings[n].has_reached(id)
                    {
                        found.extend(stimulus.kind.evokes().map(|emotion| (n, slot, emotion)));
                    }
                }
            }
            Some(found)
        };
        let found: Vec<_> =
            world.emotion.percepts().par_iter().enumerate().in_batches(8).map(look).collect();
        let deadline = world.env.clock.ticks() + world.env.clock.ticks_in(ALLOWED) - 1;
        for (firing, slot, emotion) in found.into_iter().flatten().flatten() {
            self.firings[firing].reach(people.id[slot]);
            self.open.push_back(Encounter {
                slot: slot as Slot,
                emotion,
                was_felt: false,
                before: self.before.0.each_ref().map(|column| column[slot][emotion]),
                deadline,
            });
        }
    }

    pub fn reorder(&mut self, order: &Reordering) {
        self.open.retain_mut(|open| {
            open.slot = order.new[open.slot as usize];
            open.slot != Slot::MAX
        });
    }
}

/// The event behind a source, if that is an event which is strong enough and evokes an emotion.
fn event_of(source: &Source) -> Option<usize> {
    let stimulus = &source.stimulus;
    let Origin::Event(event) = stimulus.origin else { return None };
    (stimulus.strength >= REACHING && stimulus.kind.evokes().is_some()).then_some(event as usize)
}
