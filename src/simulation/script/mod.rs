//! The scene's events and the commands given since: when each fires. They are one kind of thing, so
//! a live run can be saved as a scene and replayed.

mod condition;
mod cues;
mod effects;

use std::sync::Arc;

use super::World;
use super::setup::MindData;
pub(crate) use condition::{Bounds, Condition, Quantity};
use cues::Cues;
pub(crate) use effects::{Effect, Emitter, Signal, Who};

/// The most firings that the timeline keeps, so that a repeating event in an endless run stays flat.
pub(crate) const MOST_LOGGED: usize = 10_000;

/// An event.
pub(crate) struct Cue {
    /// Empty if it has none.
    pub name: String,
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
    /// So many seconds after each firing of another cue.
    After(usize, f64),
}

/// A cue that has started, or will at a known time.
#[derive(Clone)]
struct Pending {
    cue: usize,
    from: f64,
    /// Since when its condition has held without a break.
    met_since: Option<f64>,
    /// How often it has fired since it started.
    fired: u64,
}

#[derive(Clone)]
pub(crate) struct Script {
    pub cues: Cues,
    /// In order of cue.
    pending: Vec<Pending>,
    /// The cues whose signal can be perceived, and until when.
    pub sounding: Vec<(usize, f64)>,
    /// When each cue fired, in order.
    pub log: Vec<(f64, usize)>,
    /// Set by an `end` event.
    pub outcome: Option<String>,
}

impl Script {
    pub fn new(cues: &[Arc<Cue>]) -> Self {
        let timed = |(cue, details): (usize, &Arc<Cue>)| match details.trigger.start {
            Onset::At(from) => Some(Pending { cue, from, met_since: None, fired: 0 }),
            Onset::After(..) => None,
        };
        let pending = cues.iter().enumerate().filter_map(timed).collect();
        Self {
            cues: Cues::new(cues),
            pending,
            sounding: Vec::new(),
            log: Vec::new(),
            outcome: None,
        }
    }

    /// Whether the run must go on though the floor is empty: someone will be added at a known time.
    pub fn will_add(&self) -> bool {
        let adds =
            |cue: &Cue| matches!(cue.effect, Effect::Add { .. }) && cue.trigger.when.is_none();
        self.pending.iter().any(|pending| adds(&self.cues[pending.cue]))
    }

    fn forget_spent_commands(&mut self) {
        let pending = self.pending.iter().map(|pending| pending.cue);
        let sounding = self.sounding.iter().map(|&(cue, _)| cue);
        self.cues.tidy(pending.chain(sounding).chain(self.log.iter().map(|&(_, cue)| cue)));
    }

    fn schedule(&mut self, cue: usize, from: f64, fired: u64) {
        let place = self.pending.partition_point(|pending| pending.cue <= cue);
        // What waits for a condition, or repeats by itself, needs starting only once.
        let Trigger { when, every, .. } = &self.cues[cue].trigger;
        let is_waiting = place > 0 && self.pending[place - 1].cue == cue;
        if !(is_waiting && (when.is_some() || every.is_some())) {
            self.pending.insert(place, Pending { cue, from, met_since: None, fired });
        }
    }
}

impl World {
    /// Fires what is due, in the scene's order; an event that follows another at once fires with it.
    pub(super) fn fire_cues(&mut self) {
        self.fire_from(0);
    }

    fn fire_from(&mut self, mut index: usize) {
        while index < self.script.pending.len() {
            if self.is_due(index) {
                let Pending { cue, from, fired, .. } = self.script.pending.remove(index);
                let trigger = &self.script.cues[cue].trigger;
                if let Some(every) = trigger.every.filter(|_| fired + 1 < trigger.times) {
                    let last = if trigger.when.is_some() { self.clock.time() } else { from };
                    self.script.schedule(cue, last + every, fired + 1);
                }
                let woke = self.fire(cue);
                index = woke.map_or(index, |woken| {
                    index.min(self.script.pending.partition_point(|next| next.cue < woken))
                });
            } else {
                index += 1;
            }
        }
    }

    fn is_due(&mut self, index: usize) -> bool {
        let Pending { cue, from, met_since, .. } = self.script.pending[index];
        if !self.clock.has_reached(from) {
            return false;
        }
        let Some(condition) = &self.script.cues[cue].trigger.when else { return true };
        // An empty floor ends the run, so what is true of it is true for good.
        let is_last_chance = self.is_empty();
        if !self.clock.is_tick() && !is_last_chance {
            return false;
        }
        let met_since = condition.is_met(self).then(|| met_since.unwrap_or(self.clock.time()));
        let is_due = met_since.is_some_and(|since| {
            is_last_chance || self.clock.has_reached(since + condition.lasting)
        });
        self.script.pending[index].met_since = met_since;
        is_due
    }

    /// Gives the first of the cues that this one started.
    fn fire(&mut self, cue: usize) -> Option<usize> {
        let now = self.clock.time();
        if self.script.log.len() < MOST_LOGGED {
            self.script.log.push((now, cue));
        }
        self.apply(cue);
        let mut first = None;
        for (follower, details) in self.setup.cues.iter().enumerate() {
            if let Onset::After(leader, delay) = details.trigger.start
                && leader == cue
            {
                self.script.schedule(follower, now + delay, 0);
                first = first.or(Some(follower));
            }
        }
        first
    }

    /// Adds a cue that starts now or later, and fires it at once if it can.
    pub fn command(&mut self, cue: Cue) {
        self.script.forget_spent_commands();
        let from = if let Onset::At(time) = cue.trigger.start { time } else { self.clock.time() };
        let index = self.script.cues.push(cue);
        self.script.schedule(index, from, 0);
        self.fire_from(self.script.pending.len() - 1);
    }
}
