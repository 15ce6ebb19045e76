//! The scene's events and the commands given since: when each fires. They are one kind of thing, so
//! a live run can be saved as a scene and replayed.

use std::sync::Arc;

use super::agenda::{Agenda, Pending, Signals, Turn};
use super::conditions::{Census, Tallies};
use super::registry::EventRegistry;
use crate::setup::{Event, Onset, Signal, Trigger};
use crate::terms::clock::Clock;

/// The most firings that the timeline keeps, so that a repeating event in an endless run stays flat.
pub(crate) const MOST_LOGGED: usize = 10_000;

#[derive(Clone)]
pub(crate) struct Timeline {
    pub events: EventRegistry,
    /// For each of the scene's events, those that come `after` it, with their delays.
    followers: Arc<[Vec<(usize, f64)>]>,
    /// For each of them, whether it or any that comes after it adds someone.
    leads_to_adding: Arc<[bool]>,
    /// For each of them, whether it has fired.
    pub has_fired: Vec<bool>,
    agenda: Agenda,
    pub signals: Signals,
    /// When each event fired, in order.
    pub log: Vec<(f64, usize)>,
    /// Set by an `end` event.
    pub outcome: Option<String>,
}

impl Timeline {
    pub fn new(events: &[Arc<Event>]) -> Self {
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
        let mut agenda = Agenda::default();
        for (number, event) in events.iter().enumerate() {
            if let Onset::At(from) = event.trigger.start {
                agenda.add(number, from, 0, leads_to_adding[number]);
            }
        }
        Self {
            leads_to_adding: leads_to_adding.into(),
            followers: followers.into(),
            events: EventRegistry::new(events),
            has_fired: vec![false; events.len()],
            agenda,
            signals: Signals::default(),
            log: Vec::new(),
            outcome: None,
        }
    }

    /// Whether the run must go on though the floor is empty: an event is still to come that adds
    /// someone, or starts one that does. A condition that has been tried on the empty floor never holds.
    pub fn will_add(&self, clock: Clock) -> bool {
        let mut adding = self.agenda.adding();
        adding.any(|(event, from)| {
            self.events[event].trigger.when.is_none() || !clock.has_reached(from)
        })
    }

    fn forget_spent_commands(&mut self) {
        let signals = self.signals.iter().map(|&(event, _)| event);
        let logged = self.log.iter().map(|&(_, event)| event);
        self.events.tidy(self.agenda.events().chain(signals).chain(logged));
    }

    fn schedule(&mut self, number: usize, from: f64, fired: u64) {
        let event = &self.events[number];
        // What waits for a condition, or repeats by itself, needs starting only once.
        let Trigger { when, every, .. } = &event.trigger;
        if !((when.is_some() || every.is_some()) && self.agenda.has(number)) {
            let adds = self.leads_to_adding.get(number).copied();
            self.agenda.add(
                number,
                from,
                fired,
                adds.unwrap_or_else(|| event.effect.adds_people()),
            );
        }
    }

    /// Adds a command that starts now or later. Gives the cursor from which it may be due.
    pub fn add_command(&mut self, command: Event, now: f64) -> Cursor {
        self.forget_spent_commands();
        let from = if let Onset::At(time) = command.trigger.start { time } else { now };
        let number = self.events.push(command);
        self.schedule(number, from, 0);
        Cursor((number, 0))
    }

    /// Fires the next event that is due, in the scene's order, and gives it with its number to be
    /// carried out. One that follows another at once fires with it.
    pub fn fire_next(
        &mut self,
        cursor: &mut Cursor,
        census: &Census,
        tallies: &mut Tallies,
    ) -> Option<(usize, Arc<Event>)> {
        let (turn @ (number, _), Pending { from, fired, .. }) =
            self.take_due(cursor, census, tallies)?;
        let (event, now) = (Arc::clone(&self.events[number]), census.env.clock.time());
        if let Some(every) = event.trigger.every.filter(|_| fired + 1 < event.trigger.times) {
            let last = if event.trigger.when.is_some() { now } else { from };
            self.schedule(number, last + every, fired + 1);
        }
        self.has_fired.get_mut(number).into_iter().for_each(|has_fired| *has_fired = true);
        if self.log.len() < MOST_LOGGED {
            self.log.push((now, number));
        }
        if let Some(signal) = event.effect.signal() {
            self.signals.start(number, now + signal.lasts);
        }
        let followers = Arc::clone(&self.followers);
        let followers = followers.get(number).map_or(&[][..], Vec::as_slice);
        followers.iter().for_each(|&(follower, delay)| self.schedule(follower, now + delay, 0));
        cursor.0 = followers.first().map_or(turn, |&(first, _)| turn.min((first, 0)));
        Some((number, event))
    }

    fn take_due(
        &mut self,
        cursor: &Cursor,
        census: &Census,
        tallies: &mut Tallies,
    ) -> Option<(Turn, Pending)> {
        let clock = census.env.clock;
        // An empty floor ends the run, so what is true of it is true for good.
        let is_last_chance = census.have_all_gone() && !self.will_add(clock);
        let is_time = clock.is_tick() || is_last_chance;
        self.agenda.take_next(cursor.0, clock, |event, Pending { met_since, .. }| {
            let Some(condition) = &self.events[event].trigger.when else { return true };
            is_time && census.has_lasted(condition, met_since, is_last_chance, tallies)
        })
    }

    /// The signals that can be perceived now, each with its event's number. Orders are none.
    pub fn active_signals(&self) -> impl Iterator<Item = (usize, &Signal)> {
        let signal =
            |&(event, _): &(usize, f64)| Some((event, self.events[event].effect.signal()?));
        self.signals.iter().filter_map(signal).filter(|(_, signal)| signal.order.is_none())
    }

    /// Drops the signals that will be over by the next tick.
    pub fn expire_signals(&mut self, clock: Clock) {
        self.signals.expire(clock);
    }
}

/// How far a round of firing has come through the pending events. The default is the start.
#[derive(Default)]
pub(crate) struct Cursor(Turn);
