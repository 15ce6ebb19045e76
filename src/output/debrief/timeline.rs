//! What happened, in order and in words: events, hazards, crushes, and the first and last to leave.

use std::collections::BTreeMap;

use super::finished_run::FinishedRun;
use super::words::{count, seconds, whereabouts};
use crate::events::MOST_LOGGED;
use crate::output::charts::{Page, Table};
use crate::setup::{Effect, Emitter, Event, Setup, Signal, Who};
use crate::terms::Emotion;

const MOST_ROWS: usize = 80;
/// The most moments that a chart marks, and the most crushes and jams that the timeline names.
const MOST_MOMENTS: usize = 8;
const MOST_CRUSHES: usize = 3;

struct Entry {
    time: f64,
    name: String,
    account: String,
}

impl FinishedRun<'_> {
    pub(super) fn timeline(&self, page: &mut Page) {
        let mut entries = self.scripted();
        let mut add =
            |time, name: &str, account| entries.push(Entry { time, name: name.into(), account });
        for spell in self.summary.crush.worst.iter().take(MOST_CRUSHES) {
            let (place, length) = (whereabouts(spell), seconds(spell.seconds));
            add(
                spell.start,
                "crush",
                format!("The crowd is dangerously dense {place}, for {length}."),
            );
        }
        for jam in self.summary.jams.iter().take(MOST_CRUSHES) {
            add(jam.since, "stuck", format!("Stuck to the end, with an open route: {jam}."));
        }
        let used =
            self.layout.exits.iter().zip(&self.time_series.exits).filter(|exit| exit.1.people > 0);
        if let Some((exit, used)) = used.min_by(|a, b| a.1.first.total_cmp(&b.1.first)) {
            add(used.first, "first out", format!("The first person leaves, by “{}”.", exit.name));
        }
        if let Some(sample) = self.time_series.samples.iter().find(|sample| sample.down > 0) {
            let cause = self.simulation.world.env.setup.what_disables();
            add(sample.time, "first down", format!("Someone is disabled by {cause}."));
        }
        match (self.summary.evacuation_seconds, &self.summary.outcome) {
            (Some(time), _) => add(time, "last out", "Everyone has left.".into()),
            (None, None) => add(self.summary.simulated_seconds, "stop", "The run stops.".into()),
            (None, Some(_)) => {}
        }
        entries.sort_by(|a, b| a.time.total_cmp(&b.time));

        // The end of a long story matters as much as its start.
        let omitted = entries.len().saturating_sub(MOST_ROWS);
        if omitted > 0 {
            let account = format!("{} more entries are left out.", count(omitted as u64));
            let gap = Entry { time: entries[MOST_ROWS / 2].time, name: "…".into(), account };
            entries.splice(MOST_ROWS / 2..MOST_ROWS / 2 + omitted, [gap]);
        }
        let mut table = Table::new(["Time", "Event", "What happens"]).prose(&[1, 2]);
        for entry in entries {
            table.row([seconds(entry.time).replace(' ', "\u{a0}"), entry.name, entry.account]);
        }
        page.table(&table);
        if self.simulation.world.timeline.log.len() == MOST_LOGGED {
            page.note(&format!("Only the first {} firings are kept.", count(MOST_LOGGED as u64)));
        }
    }

    /// The times worth marking on a chart, each with a label.
    pub(super) fn moments(&self) -> Vec<(f64, String)> {
        let mut entries = self.scripted();
        entries.retain(|entry| entry.time > 0.0);
        entries.sort_by(|a, b| a.time.total_cmp(&b.time));
        entries.dedup_by_key(|entry| entry.time);
        entries.into_iter().take(MOST_MOMENTS).map(|entry| (entry.time, entry.name)).collect()
    }

    /// Each hazard that broke out, and each event that fired: once, however often it did.
    fn scripted(&self) -> Vec<Entry> {
        let (world, setup) = (&self.simulation.world, &*self.simulation.world.env.setup);
        let outbreaks = world.env.hazards.iter().map(|front| {
            let hazard = &setup.hazards[front.hazard];
            let place = setup.floor.frame.show_roughly(hazard.place.region.centre());
            let growth =
                (hazard.spread > 0.0).then(|| format!(", and spreads at {} m/s", hazard.spread));
            let account = format!("A hazard breaks out at {place}{}.", growth.unwrap_or_default());
            Entry { time: hazard.at, name: hazard.place.name.clone(), account }
        });
        let mut firings: BTreeMap<usize, Vec<f64>> = BTreeMap::new();
        world
            .timeline
            .log
            .iter()
            .for_each(|&(time, event)| firings.entry(event).or_default().push(time));
        let events = firings.into_iter().map(|(event, times)| {
            let event = &world.timeline.events[event];
            let repeats = match times[..] {
                [_, again] => format!(" Again at {}.", seconds(again)),
                [_, .., last] => {
                    format!(
                        " {} times in all, last at {}.",
                        count(times.len() as u64),
                        seconds(last)
                    )
                }
                _ => String::new(),
            };
            let name = if event.name.is_empty() { &event.kind } else { &event.name };
            Entry { time: times[0], name: name.clone(), account: account(event, setup) + &repeats }
        });
        outbreaks.chain(events).collect()
    }
}

fn account(event: &Event, setup: &Setup) -> String {
    let place = |p| setup.floor.frame.show_roughly(p);
    match &event.effect {
        Effect::Signal(signal) => perceived(signal, setup),
        Effect::Door { door, open } => {
            let name = &setup.doors[*door].place.name;
            format!("The door “{name}” {}.", if *open { "opens" } else { "closes" })
        }
        Effect::Alarm => "The alarm sounds.".into(),
        Effect::Announce(_) => "An announcement is made.".into(),
        Effect::AllClear(_) => "The all-clear is given.".into(),
        Effect::SetEmotion { who, emotion, .. } => {
            let levels = Emotion::ALL.into_iter().zip(emotion.map(|amount| amount.typical()));
            let felt = levels.filter(|&(_, level)| level > 0.0);
            let felt: Vec<_> =
                felt.map(|(name, level)| format!("{} {level:.2}", name.name())).collect();
            let felt = if felt.is_empty() { "calm".into() } else { felt.join(", ") };
            format!("The feeling of {} is set to {felt}.", whom(who, setup))
        }
        Effect::SetGoal { who, .. } => format!("A new goal is given to {}.", whom(who, setup)),
        Effect::SetArchitecture(next) => format!("Architecture {} takes over.", next.id()),
        Effect::End { outcome } => format!("The exercise ends: {outcome}."),
        Effect::Add { crowd, position } => {
            format!("Someone joins {} at {}.", whom(&Who::Crowd(*crowd), setup), place(*position))
        }
        Effect::Remove { who } => format!("Taken off the floor: {}.", whom(who, setup)),
        Effect::Move { who, position } => {
            format!("Put at {}: {}.", place(*position), whom(who, setup))
        }
    }
}

fn perceived(signal: &Signal, setup: &Setup) -> String {
    let what = match (signal.act, signal.kind.evokes()) {
        (Some(act), _) => format!("The act “{}”", act.name),
        (None, Some(emotion)) => format!("A cause of {}", emotion.name()),
        (None, None) => "Reassurance".into(),
    };
    let from = match &signal.emitter {
        Emitter::Everywhere => return format!("{what} reaches everyone."),
        Emitter::Point(p) => format!("at {}", setup.floor.frame.show_roughly(*p)),
        Emitter::People(who) => format!("from {}", whom(who, setup)),
    };
    let lasts = (signal.lasts * 100.0).round() / 100.0;
    format!("{what} {from} reaches {} m, for {lasts} s.", signal.radius)
}

fn whom(who: &Who, setup: &Setup) -> String {
    match who {
        Who::Everyone => "everyone".into(),
        Who::Crowd(crowd) => format!("“{}”", setup.crowds[usize::from(*crowd)].name),
        Who::People(ids) if ids.len() == 1 => format!("person {}", ids[0]),
        Who::People(ids) => format!("{} people", count(ids.len() as u64)),
    }
}
