//! The debrief's tables of numbers. Each total is the sum of the rows above it.

use super::finished_run::FinishedRun;
use super::words::{count, seconds, whereabouts};
use crate::output::charts::{Cell, Table, number};
use crate::run::{Headcount, SeedRun, Seeds};

/// The most crowds that get a row of their own.
const MOST_ROWS: usize = 40;

impl FinishedRun<'_> {
    pub(super) fn counts(&self) -> Table {
        let among = |name: &str| Cell::from(name).note("of those inside");
        let header = ["Crowd", "Entered", "Left", "Inside"].map(Cell::from).into_iter();
        let mut table =
            Table::new(header.chain([among("Trapped"), among("Down"), "Waiting".into()]));
        let mut row = |name: &str, people: Headcount, is_total: bool| {
            let Headcount { entered, left, inside, trapped, down, waiting, .. } = people;
            let cells = [entered, left, inside, trapped, down, waiting].map(count);
            let cells = std::iter::once(name.to_owned()).chain(cells);
            table.row(cells.map(|text| Cell::from(text).strong(is_total)));
        };
        let counts = self.simulation.headcount_by_crowd();
        for (crowd, &people) in self.layout.crowds.iter().zip(&counts).take(MOST_ROWS) {
            row(&crowd.name, people, false);
        }
        if let Some(others) = counts.get(MOST_ROWS..).filter(|others| !others.is_empty()) {
            row("All other crowds", others.iter().copied().sum(), false);
        }
        row("Total", self.summary.people, true);
        table
    }

    pub(super) fn exits(&self) -> Table {
        let flow = |name: &str| Cell::from(name).note("people a second");
        let header = ["Exit", "People", "Share", "First", "Last"].map(Cell::from).into_iter();
        let mut table = Table::new(header.chain([flow("Mean flow"), flow("Peak flow")]));
        let left = self.summary.people.left;
        let row = |name: &str, people: u64, times: Option<[String; 4]>| {
            let share = format!("{}%", number(100.0 * people as f64 / left.max(1) as f64, 0));
            [name.to_owned(), count(people), share].into_iter().chain(times.unwrap_or_default())
        };
        for (index, (exit, used)) in
            self.layout.exits.iter().zip(&self.time_series.exits).enumerate()
        {
            let times = (used.people > 0).then(|| {
                // Over the chart's window at least, so that two people at once are no torrent.
                let mean =
                    used.people as f64 / (used.last - used.first).max(self.time_series.window());
                let peak =
                    self.time_series.flow(index).iter().map(|point| point[1]).fold(mean, f64::max);
                [seconds(used.first), seconds(used.last), number(mean, 2), number(peak, 2)]
            });
            table.row(row(&exit.name, used.people, times));
        }
        let removed = left - self.time_series.exits.iter().map(|exit| exit.people).sum::<u64>();
        if removed > 0 {
            table.row(row("Taken off the floor", removed, None));
        }
        table.row(row("Total", left, None).map(|text| Cell::from(text).strong(true)));
        table
    }

    pub(super) fn spells(&self) -> Table {
        let header = [
            ("Spell", ""),
            ("Where", ""),
            ("From", ""),
            ("For", ""),
            ("Peak density", "per m²"),
            ("Crowd pressure", "peak, per s²"),
            ("People", "most at once"),
            ("Exposure", "person-seconds"),
        ];
        let mut table =
            Table::new(header.map(|(name, unit)| Cell::from(name).note(unit))).prose(&[1]);
        for (n, spell) in self.summary.crush.worst.iter().enumerate() {
            table.row([
                (n + 1).to_string(),
                whereabouts(spell),
                seconds(spell.start),
                seconds(spell.seconds),
                number(spell.peak_density.into(), 1),
                number(spell.peak_pressure.into(), 3),
                count(spell.people.into()),
                number(spell.person_seconds, 0),
            ]);
        }
        table
    }
}

/// How far the counts at the end differ from seed to seed.
pub(super) fn ranges(seeds: &Seeds) -> Table {
    let mut table = Table::new(["In one run", "Least", "Mean", "Most"]);
    let mut row = |name: &str, value: fn(&SeedRun) -> f64| {
        let values = || seeds.runs.iter().map(value);
        table.row([
            name.to_owned(),
            number(values().fold(f64::MAX, f64::min), 0),
            number(values().sum::<f64>() / seeds.runs.len() as f64, 1),
            number(values().fold(0.0, f64::max), 0),
        ]);
    };
    row("People who left", |run| run.people.left as f64);
    row("People trapped", |run| run.people.trapped as f64);
    row("People stuck", |run| run.stuck as f64);
    row("People down", |run| run.people.down as f64);
    row("Person-seconds of crush", |run| run.crush_person_seconds);
    table
}
