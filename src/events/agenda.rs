//! The events that have started or will at a known time, and the signals of those that have fired.
//! Adding or taking one costs little however many there are.

use std::collections::{BTreeMap, BTreeSet};

use crate::terms::clock::Clock;

/// An event's number, and a count that tells its startings apart. Events fire in this order.
pub(super) type Turn = (usize, u64);

#[derive(Clone, Copy)]
pub(super) struct Pending {
    /// Seconds from which it may fire.
    pub from: f64,
    /// Since when its condition has held without a break.
    pub met_since: Option<f64>,
    /// How often it has fired since it started.
    pub fired: u64,
}

#[derive(Clone, Default)]
pub(super) struct Agenda {
    /// By the bits of their time, which is never negative and so sorts as they do.
    later: BTreeMap<(u64, Turn), Pending>,
    /// Those whose time has come.
    started: BTreeMap<Turn, Pending>,
    turns: BTreeSet<Turn>,
    /// The time of each that adds someone, or starts one that does.
    adding: BTreeMap<Turn, f64>,
    count: u64,
}

impl Agenda {
    pub fn add(&mut self, event: usize, from: f64, fired: u64, leads_to_adding: bool) {
        self.count += 1;
        let turn = (event, self.count);
        self.later.insert((from.abs().to_bits(), turn), Pending { from, met_since: None, fired });
        self.turns.insert(turn);
        self.adding.extend(leads_to_adding.then_some((turn, from)));
    }

    pub fn has(&self, event: usize) -> bool {
        self.turns.range((event, 0)..(event + 1, 0)).next().is_some()
    }

    pub fn events(&self) -> impl Iterator<Item = usize> {
        self.turns.iter().map(|&(event, _)| event)
    }

    /// Each event that leads to adding someone, with its time.
    pub fn adding(&self) -> impl Iterator<Item = (usize, f64)> {
        self.adding.iter().map(|(&(event, _), &from)| (event, from))
    }

    /// Takes the first from `start` on whose time has come, and that `is_due`.
    pub fn take_next(
        &mut self,
        start: Turn,
        clock: Clock,
        mut is_due: impl FnMut(usize, &mut Pending) -> bool,
    ) -> Option<(Turn, Pending)> {
        while let Some(first) =
            self.later.first_entry().filter(|first| clock.has_reached(first.get().from))
        {
            let ((_, turn), pending) = first.remove_entry();
            self.started.insert(turn, pending);
        }
        let mut started = self.started.range_mut(start..);
        let turn = started.find_map(|(&turn, pending)| is_due(turn.0, pending).then_some(turn))?;
        self.turns.remove(&turn);
        self.adding.remove(&turn);
        self.started.remove_entry(&turn)
    }
}

/// The events whose signal can be perceived, each with the time until which it can.
#[derive(Clone, Default)]
pub(crate) struct Signals {
    /// In the order in which they last fired.
    by_firing: BTreeMap<u64, (usize, f64)>,
    firing_of: BTreeMap<usize, u64>,
    firings: u64,
}

impl Signals {
    pub fn iter(&self) -> impl Iterator<Item = &(usize, f64)> + Clone {
        self.by_firing.values()
    }

    pub fn is_empty(&self) -> bool {
        self.by_firing.is_empty()
    }

    pub fn has(&self, event: usize) -> bool {
        self.firing_of.contains_key(&event)
    }

    pub(super) fn start(&mut self, event: usize, until: f64) {
        self.firings += 1;
        if let Some(earlier) = self.firing_of.insert(event, self.firings) {
            self.by_firing.remove(&earlier);
        }
        self.by_firing.insert(self.firings, (event, until));
    }

    /// Drops those that will be over by the next tick.
    pub(super) fn expire(&mut self, clock: Clock) {
        self.by_firing.retain(|_, (_, until)| clock.outlasts_tick(*until));
        self.firing_of.retain(|_, firing| self.by_firing.contains_key(firing));
    }
}
