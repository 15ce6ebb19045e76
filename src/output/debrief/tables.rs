//! The debrief's tables of numbers. Each total is the sum of the rows above it.

use super::finished_run::FinishedRun;
use crate::output::charts::{Cell, Page, Table, clock, number};
use crate::output::occasion::Occasion;
use crate::output::places::of_crush;
use crate::output::words::{count, duration};
use crate::run::{Headcount, SeedRun, Seeds};

/// The most crowds that get a row of their own.
const MOST_ROWS: usize = 40;

impl FinishedRun<'_> {
    /// A column that would hold only zeros is left out.
    pub(super) fn counts(&self, page: &mut Page) {
        /// A heading, what it means, and its count.
        type Column = (&'static str, &'static str, fn(Headcount) -> u64);
        let gone = if self.occasion == Occasion::Passage { "Through" } else { "Left" };
        let always: [Column; 3] = [
            ("In all", "", |all| all.entered),
            (gone, "", |all| all.left),
            ("Still there", "", |all| all.inside),
        ];
        let others: [Column; 4] = [
            ("Safe", "the public who are still there, in a safe zone", |all| all.safe),
            ("Trapped", "still there, with no open way to their goal", |all| all.trapped),
            ("Casualties", "still there, and unable to move", |all| all.down),
            ("Waiting to enter", "due to arrive, with no room yet", |all| all.waiting),
        ];
        let others = others.into_iter().filter(|column| column.2(self.summary.people) > 0);
        let columns = Vec::from_iter(always.into_iter().chain(others));
        let mut table =
            Table::new(["At the end"].into_iter().chain(columns.iter().map(|column| column.0)));
        let mut row = |name: &str, people: Headcount, is_total: bool| {
            let cells = columns.iter().map(|column| count(column.2(people)));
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
        page.table(&table);
        let meanings =
            columns[always.len()..].iter().map(|(name, meaning, _)| format!("{name}: {meaning}. "));
        if columns.len() > always.len() {
            page.note(&meanings.collect::<String>());
        }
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
                of_crush(self.setup, spell),
                clock(spell.start),
                duration(spell.seconds),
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
    let mut row = |name: &str, value: fn(&SeedRun) -> f64, show: fn(f64) -> String| {
        let values = || seeds.runs.iter().map(value);
        let (least, most) = (values().fold(f64::MAX, f64::min), values().fold(0.0, f64::max));
        if most > 0.0 {
            let mean = values().sum::<f64>() / seeds.runs.len() as f64;
            table.row([name.to_owned(), show(least), show(mean), show(most)]);
        }
    };
    let plain = |value: f64| number(value, usize::from(value < 100.0 && value.fract() > 0.0));
    row("Points", |run| run.points.unwrap_or(0) as f64, plain);
    row("Mean wait", |run| run.wait_seconds.unwrap_or(0.0), duration);
    row("People who left", |run| run.people.left as f64, plain);
    row("People safe", |run| run.people.safe as f64, plain);
    row("People trapped", |run| run.people.trapped as f64, plain);
    row("People stuck", |run| run.stuck as f64, plain);
    row("Casualties", |run| run.people.down as f64, plain);
    row("Person-seconds of crush", |run| run.crush_person_seconds, plain);
    table
}
