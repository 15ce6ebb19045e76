//! A comparison's tables.

use super::analysis::Analysis;
use super::cost::Savings;
use super::paper::{Column, Scores};
use crate::output::charts::{Cell, Table, number};
use crate::output::experiment::contrast::Contrast;
use crate::output::experiment::quantity::{
    CARRY_OVER, JOLT, MISS_RATE, Quantity, RESPONSE, interval,
};
use crate::output::experiment::statistics::Estimate;
use crate::output::words::{percent, signed};

/// A row for each of `candidates`, and a column for each quantity.
fn grid(
    analysis: &Analysis,
    candidates: &[usize],
    quantities: &[Quantity],
    cell: &dyn Fn(usize, usize) -> Cell,
) -> Table {
    let mut table =
        Table::new([Cell::default()].into_iter().chain(quantities.iter().map(|one| one.heading())));
    for &n in candidates {
        let cells = (0..quantities.len()).map(|column| cell(n, column));
        table.row([Cell::from(analysis.id(n))].into_iter().chain(cells));
    }
    table
}

pub(super) fn means(analysis: &Analysis, quantities: &[Quantity]) -> Table {
    let cell = |n: usize, column: usize| quantities[column].cell(analysis.rows(n));
    grid(analysis, &Vec::from_iter(analysis.all()), quantities, &cell)
}

pub(super) fn differences(analysis: &Analysis, quantities: &[Quantity]) -> Table {
    let contrasts: Vec<_> = quantities.iter().map(|&one| analysis.contrasts(one)).collect();
    let cell = |n: usize, column: usize| {
        let Some(Contrast { estimate, is_clear, .. }) = contrasts[column][n] else {
            return "–".into();
        };
        estimated(Some(estimate), &|value| signed(quantities[column].show(value))).strong(is_clear)
    };
    let others: Vec<usize> = analysis.all().filter(|&n| n != analysis.baseline()).collect();
    grid(analysis, &others, quantities, &cell)
}

pub(super) fn cases(analysis: &Analysis) -> Table {
    let quantities = Vec::from_iter(Quantity::qualities());
    let cell = |n: usize, column: usize| {
        number(quantities[column].cases(analysis.rows(n)).unwrap_or(0) as f64, 0).into()
    };
    grid(analysis, &Vec::from_iter(analysis.all()), &quantities, &cell)
}

pub(super) fn estimated(estimate: Option<Estimate>, show: &dyn Fn(f64) -> String) -> Cell {
    estimate.map_or("–".into(), |one| Cell::from(show(one.mean)).note(&interval(one, show)))
}

/// A score that follows the prose, over the one from the printed cells if that differs.
fn score(column: Option<Column>, pick: fn(Scores) -> f64) -> Cell {
    let Some(column) = column else { return "–".into() };
    let [ours, printed] = [column, column.as_printed()].map(|one| number(pick(one.scores()), 2));
    let note = if ours == printed { String::new() } else { format!("({printed})") };
    Cell::from(ours).note(&note)
}

/// The paper's scores, each beside what was measured of the same thing.
pub(super) fn against_paper(analysis: &Analysis) -> Table {
    let (paper, measured) =
        (|name| Cell::from(name).note("paper"), |name| Cell::from(name).note("measured"));
    let mut table = Table::new([
        Cell::default(),
        paper("performance"),
        measured("work saved"),
        measured("time saved"),
        paper("quality"),
        measured("miss rate"),
        measured("response"),
        measured("jolt"),
        measured("carry-over"),
        paper("ease of design"),
        paper("total"),
    ]);
    for n in analysis.all() {
        let (column, savings) =
            (Column::of(analysis.candidates[n].architecture()), Savings::of(analysis, n));
        let savings = savings.filter(|_| Some(n) != analysis.control);
        table.row([
            analysis.id(n).into(),
            score(column, |scores| scores.performance).strong(true),
            estimated(savings.and_then(|one| one.work), &percent),
            estimated(savings.and_then(|one| one.time).filter(|_| analysis.can_time()), &percent),
            score(column, |scores| scores.quality).strong(true),
            MISS_RATE.cell(analysis.rows(n)),
            RESPONSE.cell(analysis.rows(n)),
            JOLT.cell(analysis.rows(n)),
            CARRY_OVER.cell(analysis.rows(n)),
            score(column, |scores| scores.effort).strong(true),
            score(column, |scores| scores.total).strong(true),
        ]);
    }
    table
}

/// The cells behind the scores; none if no candidate is the paper's.
pub(super) fn paper_cells(analysis: &Analysis) -> Option<Table> {
    let columns: Vec<(&str, Column)> = analysis
        .candidates
        .iter()
        .filter_map(|one| Some((one.id(), Column::of(one.architecture())?)))
        .collect();
    let mut table = Table::new([""].into_iter().chain(columns.iter().map(|(id, _)| *id)));
    for (row, name) in Column::row_names().into_iter().enumerate() {
        let cell = |(_, column): &(&str, Column)| {
            let (ours, printed) = (column.cells()[row], column.as_printed().cells()[row]);
            let text =
                if ours == printed { ours.to_string() } else { format!("({printed}) {ours}") };
            Cell::from(text).strong(ours != printed)
        };
        table.row([Cell::from(name)].into_iter().chain(columns.iter().map(cell)));
    }
    (!columns.is_empty()).then_some(table)
}

/// None unless a candidate stops appraisals, and can be timed against the control.
pub(super) fn break_even(analysis: &Analysis) -> Option<Table> {
    let mut table = Table::new([
        Cell::default(),
        "appraisals saved".into(),
        Cell::from("an appraisal takes").note("ns, under the control"),
        Cell::from("it breaks even at").note("ns"),
        "so here, stopping them".into(),
    ])
    .prose(&[4]);
    let mut is_empty = true;
    for (n, savings) in analysis.all().filter_map(|n| Some((n, Savings::of(analysis, n)?))) {
        let (Some(cost), Some(even)) = (savings.appraisal_ns, savings.break_even_ns) else {
            continue;
        };
        let verdict = match analysis.is_faster(n) {
            Some(true) => "saves time".into(),
            Some(false) => {
                format!("would pay with an appraisal {:.1} times as costly", even.mean / cost.mean)
            }
            None => "makes no clear difference".into(),
        };
        let whole = |value: f64| number(value.max(0.0), 0);
        table.row([
            analysis.id(n).into(),
            estimated(savings.appraisals, &percent),
            estimated(Some(cost), &whole),
            estimated(Some(even), &whole),
            Cell::from(verdict),
        ]);
        is_empty = false;
    }
    (!is_empty && analysis.can_time()).then_some(table)
}
