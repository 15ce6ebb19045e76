//! An experiment's rows as `results.csv`.

use super::quantity::Quantity;
use super::row::Row;
use crate::output::files::csv_cell;
use crate::{Measure, Summary};

/// Keys that have a column whether they are varied or not.
const ALWAYS: [&str; 2] = ["architecture", "mind"];

impl Row {
    /// The text of `results.csv` for the rows of one experiment.
    pub fn csv(rows: &[Self]) -> String {
        let line = |row: &Self, pick: fn(&(String, String)) -> &str| {
            row.cells().iter().map(|cell| csv_cell(pick(cell))).collect::<Vec<_>>().join(",") + "\n"
        };
        let header = rows.first().map(|row| line(row, |cell| &cell.0));
        header.into_iter().chain(rows.iter().map(|row| line(row, |cell| &cell.1))).collect()
    }

    /// Each column's name, and this row's text in it.
    fn cells(&self) -> Vec<(String, String)> {
        let Summary { people, work, quality, .. } = self.summary;
        let mut cells = self.settings.clone();
        cells.retain(|(key, _)| !ALWAYS.contains(&key.as_str()));
        let mut add = |name: &str, text: String| cells.push((name.to_owned(), text));
        add("architecture", self.summary.architecture.clone());
        add("mind", self.summary.mind.clone());
        add("seed", self.summary.seed.to_string());
        add("digest", self.summary.digest.clone());
        for quantity in Quantity::all() {
            add(
                quantity.name(),
                quantity.of(self).map(|value| value.to_string()).unwrap_or_default(),
            );
        }
        add("simulated_seconds", self.summary.simulated_seconds.to_string());
        add("outcome", self.summary.outcome.clone().unwrap_or_default());
        for (name, count) in [
            ("entered", people.entered),
            ("left", people.left),
            ("inside", people.inside),
            ("trapped", people.trapped),
            ("down", people.down),
            ("waiting", people.waiting),
            ("agent_steps", work.agent_steps),
            ("appraisals", work.appraisals),
            ("state_updates", work.state_updates),
            ("messages", work.messages),
        ] {
            add(name, count.to_string());
        }
        for &measure in Measure::ALL {
            let cases = quality.map(|quality| quality.cases(measure).to_string());
            add(&format!("{}_cases", measure.name()), cases.unwrap_or_default());
        }
        add("stuck", self.summary.stuck().to_string());
        cells
    }
}
