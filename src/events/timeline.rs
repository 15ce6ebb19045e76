//! The scene's events and the commands given since: when each fires. They are one kind of thing, so
//! a live run can be saved as a scene and replayed.

use std::sync::Arc;

use super::conditions::Census;
use super::registry::EventRegistry;
use crate::setup::{Event, Onset, Signal, Trigger};
use crate::terms::clock::{Clock, INSTANT};

/// The most firings that the timeline keeps, so that a repeating event in an endless run stays flat.
pub(crate) const MOST_LOGGED: usize = 10_000;

/// An event that has started, or will at a known time.
#[derive(Clone)]
struct Pending {
    event: usize,
    /// Seconds from which it may fire.
    from: f64,
    /// Since when its condition has held without a break.
    met_since: Option<f64>,
    /// How often it has fired since it started.
    fired: u64,
}

#[derive(Clone)]
pub(crate) struct Timeline {
    pub events: EventRegistry,
    /// For each of the scene's events, those that come `after` it, with their delays.
    followers: Arc<[Vec<(usize, f64)>]>,
    /// For each of them, whether it or any that comes after it adds someone.
    leads_to_adding: Arc<[bool]>,
    /// In order of event.
    pending: Vec<Pending>,
    /// The events whose signal can be perceived, and until when.
    pub signals: Vec<(usize, f64)>,
    /// When each event fired, in order.
    pub log: Vec<(f64, usize)>,
    /// Set by an `end` event.
    pub outcome: Option<String>,
}

impl Timeline {
    pub fn new(events: &[Arc<Event>]) -> Self {
        let timed = |(number, event): (usize, &Arc<Event>)| match event.trigger.start {
            Onset::At(from) => Some(Pending { event: number, from, met_since: None, fired: 0 }),
            Onset::After(..) => None,
        };
        let pending = events.iter().enumerate().filter_map(timed).collect();
        let mut followers = vec![Vec::new(); events.len()];
        for (follower, event) in events.iter().enumerate() {
            if let Onset::After(leader, delay) = event.trigger.start {
                followers[leader].push((follower, delay));
            }
        }
        let mut leads_to_adding = vec![false; events.len()];
        for adding in (0..events.len()).filter(|&number| events[number].effect.adds_people()) {
            let mut next = Some(adding);
            while let Some(number) =
                next.filter(|&n| !std::mem::replace(&mut leads_to_adding[n], true))
            {
                next = match events[number].trigger.start {
                    Onset::After(leader, _) => Some(leader),
                    Onset::At(_) => None,
                };
            }
        }
        Self {
            leads_to_adding: leads_to_adding.into(),
            followers: followers.into(),
            events: EventRegistry::new(events),
            pending,
            signals: Vec::new(),
            log: Vec::new(),
            outcome: None,
        }
    }

    /// Whether the run must go on though the floor is empty: an event is still to come that adds
    /// someone, or starts one that does. A condition that has been tried on the empty floor never holds.
    pub fn will_add(&self, clock: Clock) -> bool {
        self.pending.iter().any(|&Pending { event: number, from, .. }| {
            let event = &self.events[number];
            let adds = self
                .leads_to_adding
                .get(number)
                .copied()
                .unwrap_or_else(|| event.effect.adds_people());
            adds && (event.trigger.when.is_none() || !clock.has_reached(from))
        })
    }

    fn forget_spent_commands(&mut self) {
        let pending = self.pending.iter().map(|pending| pending.event);
        let signals = self.signals.iter().map(|&(event, _)| event);
        self.events.tidy(pending.chain(signals).chain(self.log.iter().map(|&(_, event)| event)));
    }

    fn schedule(&mut self, event: usize, from: f64, fired: u64) {
        let place = self.pending.partition_point(|pending| pending.event <= event);
        // What waits for a condition, or repeats by itself, needs starting only once.
        let Trigger { when, every, .. } = &self.events[event].trigger;
        let is_waiting = place > 0 && self.pending[place - 1].event == event;
        if !(is_waiting && (when.is_some() || every.is_some())) {
            self.pending.insert(place, Pending { event, from, met_since: None, fired });
        }
    }

    /// Adds a command that starts now or later. Gives the cursor from which it may be due.
    pub fn add_command(&mut self, command: Event, now: f64) -> Cursor {
        self.forget_spent_commands();
        let from = if let Onset::At(time) = command.trigger.start { time } else { now };
        let index = self.events.push(command);
        self.schedule(index, from, 0);
        Cursor(self.pending.len() - 1)
    }

    /// Fires the next event that is due, in the scene's order, and gives it to be carried out. One
    /// that follows another at once fires with it.
    pub fn fire_next(
        &mut self,
        cursor: &mut Cursor,
        clock: Clock,
        census: &Census,
    ) -> Option<Arc<Event>> {
        let index =
            (cursor.0..self.pending.len()).find(|&index| self.is_due(index, clock, census))?;
        let Pending { event: number, from, fired, .. } = self.pending.remove(index);
        let (event, now) = (Arc::clone(&self.events[number]), clock.time());
        if let Some(every) = event.trigger.every.filter(|_| fired + 1 < event.trigger.times) {
            let last = if event.trigger.when.is_some() { now } else { from };
            self.schedule(number, last + every, fired + 1);
        }
        if self.log.len() < MOST_LOGGED {
            self.log.push((now, number));
        }
        if let Some(signal) = event.effect.signal() {
            self.signals.retain(|&(other, _)| other != number);
            self.signals.push((number, now + signal.lasts));
        }
        let followers = Arc::clone(&self.followers);
        let followers = followers.get(number).map_or(&[][..], Vec::as_slice);
        followers.iter().for_each(|&(follower, delay)| self.schedule(follower, now + delay, 0));
        cursor.0 = followers.first().map_or(index, |&(first, _)| {
            index.min(self.pending.partition_point(|next| next.event < first))
        });
        Some(event)
    }

    fn is_due(&mut self, index: usize, clock: Clock, census: &Census) -> bool {
        let Pending { event, from, met_since, .. } = self.pending[index];
        if !clock.has_reached(from) {
            return false;
        }
        let Some(condition) = &self.events[event].trigger.when else { return true };
        // An empty floor ends the run, so what is true of it is true for good.
        let is_last_chance = census.have_all_gone && !self.will_add(clock);
        if !clock.is_tick() && !is_last_chance {
            return false;
        }
        let met_since = census.meets(condition).then(|| met_since.unwrap_or(clock.time()));
        let is_due = met_since
            .is_some_and(|since| is_last_chance || clock.has_reached(since + condition.lasting));
        self.pending[index].met_since = met_since;
        is_due
    }

    /// The signals that can be perceived now, each with its event's number.
    pub fn active_signals(&self) -> impl Iterator<Item = (usize, &Signal)> {
        let signal =
            |&(event, _): &(usize, f64)| Some((event, self.events[event].effect.signal()?));
        self.signals.iter().filter_map(signal)
    }

    /// Drops the signals that will be over by the next tick.
    pub fn expire_signals(&mut self, clock: Clock) {
        let next_tick = clock.time() + f64::from(clock.tick_seconds());
        self.signals.retain(|&(_, until)| until > next_tick + INSTANT);
    }
}

/// How far a round of firing has come through the pending events. The default is the start.
#[derive(Default)]
pub(crate) struct Cursor(usize);
