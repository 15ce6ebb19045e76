//! What happened, in order and in words: events, hazards, objectives, crushes, harm, and the first and
//! last to get there.

use std::collections::{BTreeMap, BTreeSet};

use super::accounts::{account, title};
use super::finished_run::FinishedRun;
use super::notes::Occurrence;
use crate::events::MOST_LOGGED;
use crate::output::charts::{Page, Table, clock};
use crate::output::occasion::Occasion;
use crate::output::places::{of_crush, whereabouts, whereabouts_of};
use crate::output::words::{count, duration, persons, quoted};
use crate::setup::Effect;

const MOST_ROWS: usize = 80;
/// The most sentences in a row, when events share a time and a name.
const MOST_SENTENCES: usize = 6;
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
        entries.extend(self.observed());
        entries.extend(self.ending());
        entries.sort_by(|a, b| a.time.total_cmp(&b.time));
        let alike = entries.chunk_by(|a, b| a.time == b.time && a.name == b.name);
        let mut entries = Vec::from_iter(alike.map(joined));

        // The end of a long story matters as much as its start.
        let omitted = entries.len().saturating_sub(MOST_ROWS);
        if omitted > 0 {
            let account = format!("{} more entries are left out.", count(omitted as u64));
            let gap = Entry { time: entries[MOST_ROWS / 2].time, name: "…".into(), account };
            entries.splice(MOST_ROWS / 2..MOST_ROWS / 2 + omitted, [gap]);
        }
        let mut table = Table::new(["Time", "Event", "What happens"]).prose(&[1, 2]);
        for entry in entries {
            table.row([clock(entry.time), entry.name, entry.account]);
        }
        page.table(&table).note("Times are minutes and seconds from the start.");
        if self.simulation.world.timeline.log.len() == MOST_LOGGED {
            page.note(&format!("Only the first {} firings are kept.", count(MOST_LOGGED as u64)));
        }
    }

    /// The times worth marking on a chart, each with a label.
    pub(super) fn marked_times(&self) -> Vec<(f64, String)> {
        let mut entries = self.scripted();
        entries.retain(|entry| entry.time > 0.0);
        entries.sort_by(|a, b| a.time.total_cmp(&b.time));
        entries.dedup_by_key(|entry| entry.time);
        let mut named = BTreeSet::new();
        entries.retain(|entry| named.insert(entry.name.clone()));
        entries.into_iter().take(MOST_MOMENTS).map(|entry| (entry.time, entry.name)).collect()
    }

    /// Each hazard that broke out, and each event that fired: once, however often it did.
    fn scripted(&self) -> Vec<Entry> {
        let (world, setup) = (&self.simulation.world, self.setup);
        let outbreaks = world.env.hazards.iter().map(|front| {
            let hazard = &setup.hazards[front.hazard];
            let place = whereabouts(setup, hazard.place.region.centre());
            let growth = if hazard.spread > 0.0 { ", and begins to spread" } else { "" };
            let account = format!("It breaks out {place}{growth}.");
            Entry { time: hazard.at, name: hazard.place.name.clone(), account }
        });
        let mut firings: BTreeMap<usize, Vec<f64>> = BTreeMap::new();
        for &(time, event) in &world.timeline.log {
            if !matches!(world.timeline.events[event].effect, Effect::End { .. }) {
                firings.entry(event).or_default().push(time);
            }
        }
        let events = firings.into_iter().map(|(event, times)| {
            let event = &world.timeline.events[event];
            let repeats = match times[..] {
                [_, again] => format!(" Again at {}.", clock(again)),
                [_, .., last] => {
                    format!(" {} times in all, last at {}.", count(times.len() as u64), clock(last))
                }
                _ => String::new(),
            };
            Entry { time: times[0], name: title(event), account: account(event, setup) + &repeats }
        });
        outbreaks.chain(events).collect()
    }

    /// Of several `end` events that fire at once, the first decides.
    fn ending(&self) -> Option<Entry> {
        let (timeline, time) = (&self.simulation.world.timeline, self.summary.simulated_seconds);
        let mut events = timeline.log.iter().map(|&(_, event)| &timeline.events[event]);
        match events.find(|event| matches!(event.effect, Effect::End { .. })) {
            Some(end) => Some(Entry { time, name: title(end), account: account(end, self.setup) }),
            None if self.clearance().is_some() => None,
            None => Some(Entry { time, name: "end".into(), account: "The run stops.".into() }),
        }
    }

    /// What nobody scripted.
    fn observed(&self) -> Vec<Entry> {
        let (summary, setup, there) = (self.summary, self.setup, self.occasion.there());
        let mut entries = Vec::new();
        let mut add =
            |time, name: &str, account| entries.push(Entry { time, name: name.into(), account });
        for spell in summary.crush.worst.iter().take(MOST_CRUSHES) {
            let (place, length) = (of_crush(setup, spell), duration(spell.seconds));
            add(
                spell.start,
                "crush",
                format!("The crowd is dangerously dense {place}, for {length}."),
            );
        }
        for jam in summary.jams.iter().take(MOST_CRUSHES) {
            let place = whereabouts_of(setup, jam.position, jam.storey.as_deref());
            let people = persons(jam.people.len() as u64);
            add(
                jam.since,
                "stuck",
                format!("Stuck to the end {place}, though a way is open: {people}."),
            );
        }
        let results = summary.score.iter().flat_map(|score| &score.objectives);
        for (result, objective) in results.zip(self.simulation.objectives()) {
            let name = quoted(&result.name);
            let deadline = objective.within.filter(|&time| time <= summary.simulated_seconds);
            match (result.met, result.at, deadline) {
                (true, Some(time), _) => add(time, "objective met", name),
                (false, Some(time), _) => add(time, "objective lost", format!("{name} is broken.")),
                (false, None, Some(time)) => {
                    add(time, "objective lost", format!("Time is up for {name}."))
                }
                _ => {}
            }
        }
        let fall = self.notes.moments.get(Occurrence::FirstDown).map(|moment| moment.time);
        let harm = self.simulation.harms().first().map(|harm| harm.time);
        if let Some(time) = fall.into_iter().chain(harm).reduce(f64::min) {
            add(
                time,
                "first casualty",
                format!("Someone falls victim to {}.", setup.what_disables()),
            );
        }
        if self.occasion != Occasion::Gathering {
            let first =
                self.notes.time_series.samples.iter().find(|sample| sample.public.there > 0);
            let milestones = [
                (first.map(|sample| sample.time), "first", "The first person is"),
                (
                    self.notes.moments.get(Occurrence::HalfThere).map(|half| half.time),
                    "half",
                    "Half are",
                ),
                (self.clearance(), "all", "The last person is"),
            ];
            for (time, name, who) in milestones {
                if let Some(time) = time {
                    add(time, &format!("{name} {there}"), format!("{who} {there}."));
                }
            }
        }
        entries
    }
}

/// One row for entries that share a time and a name.
fn joined(entries: &[Entry]) -> Entry {
    let mut sentences = Vec::from_iter(entries.iter().map(|entry| entry.account.clone()));
    sentences.dedup();
    if sentences.len() > MOST_SENTENCES {
        let more = format!("And {} more.", count((sentences.len() - MOST_SENTENCES) as u64));
        sentences.splice(MOST_SENTENCES.., [more]);
    }
    Entry { time: entries[0].time, name: entries[0].name.clone(), account: sentences.join(" ") }
}
