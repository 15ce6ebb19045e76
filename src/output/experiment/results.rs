//! What happened to people in sets of runs, as every experiment reports it: clearance, waiting, crush,
//! casualties, score and outcomes.

use std::collections::BTreeSet;

use super::quantity::Quantity;
use super::row::{Row, outcomes};
use crate::output::charts::{Cell, Table};
use crate::output::occasion::NOTABLE_WAIT;
use crate::output::words::list;

/// The most outcomes that get a column.
const MOST_OUTCOMES: usize = 10;

/// The quantities that these runs have something to say of. That there was no crush is something.
pub(super) fn of_note<'a>(rows: impl Iterator<Item = &'a Row> + Clone) -> Vec<Quantity> {
    let is_of_note = |&quantity: &Quantity| {
        let mut values = rows.clone().filter_map(|row| quantity.of(row));
        match quantity {
            Quantity::Crush | Quantity::PassRate | Quantity::Points => values.next().is_some(),
            Quantity::Wait => values.any(|seconds| seconds >= NOTABLE_WAIT),
            _ => values.any(|value| value >= 0.5),
        }
    };
    Quantity::RESULTS.into_iter().filter(is_of_note).collect()
}

/// Such as "7 passed and 3 failed"; empty if no run had an outcome.
pub(super) fn outcomes_in_words(rows: &[Row]) -> String {
    list(outcomes(rows).iter().map(|(name, runs)| format!("{runs} {name}")))
}

/// A row for each named set, and a column for each outcome; none if no run had one.
pub(super) fn outcome_table(sets: &[(String, &[Row])]) -> Option<Table> {
    let all: BTreeSet<&str> = sets.iter().flat_map(|set| outcomes(set.1).into_keys()).collect();
    let names = Vec::from_iter(all.into_iter().take(MOST_OUTCOMES));
    let without = |rows: &[Row]| rows.iter().filter(|row| row.summary.outcome.is_none()).count();
    let has_none = sets.iter().any(|set| without(set.1) > 0);
    let header = ["Runs that ended as"].into_iter().chain(names.iter().copied());
    let mut table = Table::new(header.chain(has_none.then_some("no outcome")));
    for (name, rows) in sets {
        let counts = outcomes(rows);
        let runs = names.iter().map(|name| counts.get(name).copied().unwrap_or(0));
        let runs = runs.chain(has_none.then(|| without(rows)));
        let cells = runs.map(|runs| Cell::from(format!("{runs} of {}", rows.len())));
        table.row([Cell::from(name.as_str())].into_iter().chain(cells));
    }
    (!names.is_empty()).then_some(table)
}
