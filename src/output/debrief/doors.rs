//! The debrief's section on doors and exits: the flow through each, and the waiting for it.

use super::finished_run::FinishedRun;
use super::notes::{PassageUse, Sample};
use crate::output::charts::{Axis, Cell, Line, Page, Svg, Table, clock, colour, number};
use crate::output::words::{count, duration};

/// The most that a chart shows, and the most doors that get a row. The busiest are chosen.
const MOST_CHARTED: usize = 8;
const MOST_DOORS: usize = 60;

/// A door or an exit.
struct Passage<'a> {
    name: &'a str,
    used: PassageUse,
    /// Time, and people a minute.
    flow: Vec<[f64; 2]>,
}

impl FinishedRun<'_> {
    pub(super) fn doors_and_exits(&self, page: &mut Page) {
        let (layout, passages) = (&self.layout, &self.notes.passages);
        let names = layout.doors.iter().map(|door| door.area.name.as_str());
        let doors = self.passages(names.zip(&passages.doors), MOST_DOORS, |sample| &sample.by_door);
        let names = layout.exits.iter().map(|exit| exit.name.as_str());
        let exits = self.passages(names.zip(&passages.exits), usize::MAX, |sample| &sample.by_exit);
        let has_exits = !exits.is_empty() && self.summary.people.left > 0;
        page.heading(match (doors.is_empty(), has_exits) {
            (true, false) => return,
            (true, true) => "Exits",
            (false, false) => "Doors",
            (false, true) => "Doors and exits",
        });
        if !doors.is_empty() {
            page.table(&self.passage_table("Door", &doors));
        }
        if layout.doors.len() > doors.len() {
            page.note(&format!(
                "These are the busiest of {} doors.",
                count(layout.doors.len() as u64)
            ));
        }
        if has_exits {
            let (mut table, left) = (self.passage_table("Exit", &exits), self.summary.people.left);
            let removed = left - exits.iter().map(|exit| exit.used.people).sum::<u64>();
            if removed > 0 {
                table.row(count_only("Taken off the floor", removed));
            }
            table.row(count_only("Total", left).map(|text| Cell::from(text).strong(true)));
            page.table(&table);
        }
        page.note(
            "A wait is the time for which someone who passed was held up on the way there, since \
             arriving or since the door before. A door counts those who pass either way.",
        );
        page.figures(
            [("door", &doors), ("exit", &exits)]
                .into_iter()
                .filter_map(|(kind, all)| self.flow_chart(kind, all)),
        );
    }

    /// The `most` that are busiest, in the scene's order.
    fn passages<'a>(
        &self,
        all: impl Iterator<Item = (&'a str, &'a PassageUse)>,
        most: usize,
        counts: fn(&Sample) -> &Vec<u64>,
    ) -> Vec<Passage<'a>> {
        let mut all = Vec::from_iter(all.enumerate());
        all.sort_by_key(|(_, (_, used))| std::cmp::Reverse(used.people));
        all.truncate(most);
        all.sort_by_key(|&(index, _)| index);
        let passage = |(index, (name, &used)): (usize, (&'a str, &PassageUse))| Passage {
            name,
            used,
            flow: self.notes.time_series.rate(|sample| counts(sample)[index]),
        };
        all.into_iter().map(passage).collect()
    }

    fn passage_table(&self, kind: &str, passages: &[Passage]) -> Table {
        let header = [
            (kind, ""),
            ("People", ""),
            ("First", ""),
            ("Last", ""),
            ("Mean flow", "people a minute"),
            ("Peak flow", "people a minute"),
            ("Mean wait", ""),
            ("Longest wait", ""),
        ];
        let mut table = Table::new(header.map(|(name, unit)| Cell::from(name).note(unit)));
        for Passage { name, used, flow } in passages {
            let figures = (used.people > 0).then(|| {
                // Over the chart's window at least, so that two people at once are no torrent.
                let seconds = (used.last - used.first).max(self.notes.time_series.window());
                let mean = 60.0 * used.people as f64 / seconds;
                let peak = flow.iter().map(|point| point[1]).fold(mean, f64::max);
                let waits = [used.waited / used.people as f64, used.longest_wait.into()];
                let [wait, longest] = waits.map(|seconds| duration(seconds.round()));
                [
                    clock(used.first),
                    clock(used.last),
                    number(mean, 0),
                    number(peak, 0),
                    wait,
                    longest,
                ]
            });
            table.row(
                [(*name).to_owned(), count(used.people)]
                    .into_iter()
                    .chain(figures.unwrap_or_default()),
            );
        }
        table
    }

    /// None if nobody passed.
    fn flow_chart(&self, kind: &str, passages: &[Passage]) -> Option<(Svg, String)> {
        let mut used = Vec::from_iter(passages.iter().filter(|one| one.used.people > 0));
        used.first()?;
        let which = if used.len() > MOST_CHARTED {
            format!("the busiest {kind}s")
        } else {
            format!("each {kind}")
        };
        let flow = Axis::new("people a minute").including(&[0.0]);
        let mut chart = self.over_time(&format!("Flow at each {kind}"), flow);
        if used.len() > MOST_CHARTED {
            used.sort_by_key(|one| std::cmp::Reverse(one.used.people));
        }
        for (n, passage) in used.iter().take(MOST_CHARTED).enumerate() {
            chart.line(Line::new(passage.name, colour(n), passage.flow.clone()));
        }
        let window = duration(self.notes.time_series.window());
        Some((chart.svg(), format!("Flow at {which}, over the last {window}.")))
    }
}

/// A row with no flows and no waits.
fn count_only(name: &str, people: u64) -> [String; 8] {
    let mut cells: [String; 8] = Default::default();
    (cells[0], cells[1]) = (name.to_owned(), count(people));
    cells
}
