//! An experiment's rows as `results.csv` and `crowds.csv`.

use super::quantity::Quantity;
use super::row::Row;
use crate::output::files::csv_cell;
use crate::{CrowdQuality, Measure, Quality, Summary};

/// Keys that have a column whether they are varied or not.
const ALWAYS: [&str; 2] = ["architecture", "mind"];
/// Measures whose columns came after a release, and so stand after all of that release's.
const LATER: [Measure; 2] = [Measure::Jolt, Measure::Response];

/// Each column's name, and one line's text in it.
type Cells = Vec<(String, String)>;

fn table(lines: impl Iterator<Item = Cells>) -> String {
    let line = |cells: &Cells, pick: fn(&(String, String)) -> &str| {
        cells.iter().map(|cell| csv_cell(pick(cell))).collect::<Vec<_>>().join(",") + "\n"
    };
    let mut lines = lines.peekable();
    let header = lines.peek().map(|cells| line(cells, |cell| &cell.0));
    header.into_iter().chain(lines.map(|cells| line(&cells, |cell| &cell.1))).collect()
}

fn value_of(measure: Measure, quality: Option<Quality>) -> (String, String) {
    let value = quality.and_then(|quality| quality.get(measure));
    (measure.name().into(), value.map(|value| value.to_string()).unwrap_or_default())
}

fn cases_of(measure: Measure, quality: Option<Quality>) -> (String, String) {
    let cases = quality.map(|quality| quality.cases(measure).to_string());
    (format!("{}_cases", measure.name()), cases.unwrap_or_default())
}

impl Row {
    /// The text of `results.csv` for the rows of one experiment.
    pub fn csv(rows: &[Self]) -> String {
        table(rows.iter().map(Self::cells))
    }

    /// The text of `crowds.csv`: a line for each run and crowd.
    pub(super) fn crowds_csv(rows: &[Self]) -> String {
        let line = |row: &Self, CrowdQuality { crowd, quality }: &CrowdQuality| {
            let mut cells = row.labels();
            cells.push(("crowd".into(), crowd.clone()));
            for cell in [value_of, cases_of] {
                cells.extend(Measure::ALL.iter().map(|&measure| cell(measure, Some(*quality))));
            }
            cells
        };
        table(
            rows.iter()
                .flat_map(|row| row.summary.quality_by_crowd.iter().map(move |one| line(row, one))),
        )
    }

    /// The cells that tell which run it is.
    fn labels(&self) -> Cells {
        let mut cells = self.settings.clone();
        cells.retain(|(key, _)| !ALWAYS.contains(&key.as_str()));
        cells.extend([
            ("architecture".into(), self.summary.architecture.clone()),
            ("mind".into(), self.summary.mind.clone()),
            ("seed".into(), self.summary.seed.to_string()),
        ]);
        cells
    }

    fn cells(&self) -> Cells {
        let Summary { people, work, quality, .. } = self.summary;
        let mut cells = self.labels();
        let mut add = |name: &str, text: String| cells.push((name.to_owned(), text));
        add("digest", self.summary.digest.clone());
        for quantity in Quantity::all().filter(|one| !LATER.map(Quantity::Quality).contains(one)) {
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
        let released = Measure::ALL.iter().filter(|measure| !LATER.contains(measure));
        cells.extend(released.map(|&measure| cases_of(measure, quality)));
        cells.push(("stuck".into(), self.summary.stuck().to_string()));
        for cell in [value_of, cases_of] {
            cells.extend(LATER.map(|measure| cell(measure, quality)));
        }
        // Casualties have a column already, and a pass is an outcome.
        let is_new = |one: &Quantity| ![Quantity::Down, Quantity::PassRate].contains(one);
        for quantity in Quantity::RESULTS.into_iter().filter(is_new) {
            let value = quantity.of(self).map(|value| value.to_string());
            cells.push((quantity.name().into(), value.unwrap_or_default()));
        }
        cells.push(("peak_density".into(), self.summary.crush.peak_density.to_string()));
        cells.push(("safe".into(), people.safe.to_string()));
        cells
    }
}
