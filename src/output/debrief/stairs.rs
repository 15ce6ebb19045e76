//! The debrief's section on stairs: the flow along each, and its queue.

use super::finished_run::FinishedRun;
use super::notes::Sample;
use crate::analysis::measures::busiest_flights;
use crate::output::charts::{Axis, Cell, Line, Page, Svg, Table, clock, colour, number};
use crate::output::words::{count, duration};

/// The most stairs that a chart shows. The table has them all.
const MOST_CHARTED: usize = 8;

impl FinishedRun<'_> {
    pub(super) fn stairs(&self, page: &mut Page) {
        if self.summary.stairs.is_empty() {
            return;
        }
        let busiest = busiest_flights(&self.simulation.world);
        let flow =
            |stair: usize| self.notes.time_series.rate(|sample| sample.passed[busiest[stair]]);
        let queue = |stair: usize| {
            self.series(|sample: &Sample| {
                sample.queues.get(stair).map_or(0.0, |&people| people.into())
            })
        };
        let window = duration(self.notes.time_series.window());
        page.heading("Stairs").figures([
            (
                self.chart("Flow on each stair", "people a minute", flow),
                format!("Flow on each stair, over the last {window}."),
            ),
            (
                self.chart("Queue at each stair", "people", queue),
                "How many stand or shuffle on it, or before it.".into(),
            ),
        ]);
        page.table(&self.stair_table()).note(
            "A stairwell's numbers and flows are those of its busiest flight, and its queue is that of all its storeys.",
        );
    }

    fn chart(&self, title: &str, unit: &str, points: impl Fn(usize) -> Vec<[f64; 2]>) -> Svg {
        let (uses, mut chart) =
            (&self.summary.stairs, self.over_time(title, Axis::new(unit).including(&[0.0, 1.0])));
        let mut stairs: Vec<usize> = (0..uses.len()).collect();
        stairs.sort_by_key(|&stair| std::cmp::Reverse(uses[stair].people));
        for (n, &stair) in stairs.iter().take(MOST_CHARTED).enumerate() {
            chart.line(Line::new(&uses[stair].name, colour(n), points(stair)));
        }
        chart.svg()
    }

    fn stair_table(&self) -> Table {
        let header = [
            ("Stair", ""),
            ("Width", "m"),
            ("People", ""),
            ("First", ""),
            ("Last", ""),
            ("Mean flow", "people a minute"),
            ("Peak flow", "people a minute"),
            ("Longest queue", "people"),
        ];
        let mut table = Table::new(header.map(|(name, unit)| Cell::from(name).note(unit)));
        for (stair, used) in self.layout.stairs.iter().zip(&self.summary.stairs) {
            table.row([
                used.name.clone(),
                number(stair.flights[0].width.into(), 1),
                count(used.people),
                used.first.map(clock).unwrap_or_default(),
                used.last.map(clock).unwrap_or_default(),
                number(60.0 * used.mean_flow, 0),
                number(60.0 * used.peak_flow, 0),
                count(used.longest_queue.into()),
            ]);
        }
        table
    }
}
