//! From a sweep's rows to its JSON, its table and its report.

use serde_json::{Map, Value, json};

use super::grid::Grid;
use crate::output::charts::{Axis, Bars, Cell, Chart, Line, Page, Svg, Table, colour};
use crate::output::experiment::findings::{Plot, Provenance, jam_caution, show_plots, text_tables};
use crate::output::experiment::quantity::{Quantity, estimates};
use crate::output::experiment::{Findings, Row, results};
use crate::output::words::{counted, list};

/// More lines or bars than these could not be told apart.
const MOST_LINES: usize = 10;
const MOST_BARS: usize = 50;

/// Each combination's values, and its runs.
type Sets<'a> = [(Vec<&'a str>, &'a [Row])];

fn shown() -> impl Iterator<Item = Quantity> {
    let others = [Quantity::Evacuation, Quantity::Throughput, Quantity::EmotionThroughput];
    Quantity::qualities().chain(others)
}

pub(super) fn plot_names() -> Vec<&'static str> {
    Quantity::RESULTS.into_iter().chain(shown()).map(Quantity::name).collect()
}

pub(super) fn findings(
    grid: &Grid,
    provenance: &Provenance,
    rows: Vec<Row>,
    resumed: usize,
) -> (Findings, Vec<Plot>) {
    let keys: Vec<&str> = grid.varied.iter().map(|(key, _)| key.as_str()).collect();
    let values = |combination| grid.settings(combination).map(|(_, value)| value).collect();
    let sets: Vec<(Vec<&str>, &[Row])> =
        rows.chunks(provenance.seeds).enumerate().map(|(n, runs)| (values(n), runs)).collect();

    let combination = |(values, runs): &(Vec<&str>, &[Row])| {
        let settings = keys.iter().zip(values).map(|(&key, &value)| {
            (key.into(), Some(value).filter(|value| !value.is_empty()).into())
        });
        let mut entry = Map::from_iter([("settings".into(), Value::Object(settings.collect()))]);
        entry.extend(estimates(runs));
        Value::Object(entry)
    };
    let mut json = provenance.json();
    json.insert("runs".into(), json!(rows.len()));
    json.insert("resumed".into(), json!(resumed));
    json.insert("combinations".into(), sets.iter().map(combination).collect());

    let has_values = |quantity: &Quantity| rows.iter().any(|row| quantity.of(row).is_some());
    let quantities: Vec<Quantity> = shown().filter(has_values).collect();
    let quantities = [results::of_note(rows.iter()), quantities];
    let plots =
        Vec::from_iter(quantities.iter().flatten().filter_map(|&one| plot(grid, &sets, one)));
    let report = page(provenance, &keys, &sets, &quantities, &plots).html();
    let caution = jam_caution(rows.iter()).map(|caution| format!("\n\n{caution}"));
    let text = text_tables(&keys, &sets) + &caution.unwrap_or_default();
    (Findings { rows, curve_rows: Vec::new(), json, text, report }, plots)
}

fn page(
    provenance: &Provenance,
    keys: &[&str],
    sets: &Sets,
    [of_people, measures]: &[Vec<Quantity>; 2],
    plots: &[Plot],
) -> Page {
    let over = if keys.is_empty() { "seeds".into() } else { list(keys) };
    let (combinations, seeds) =
        (counted(sets.len(), "combination"), counted(provenance.seeds, "seed"));
    let subtitle = format!("A sweep over {over}: {combinations} on {seeds}");
    let mut page = Page::new(provenance.scene.title(), &subtitle);
    page.paragraph(provenance.scene.description());
    if let Some(caution) = jam_caution(sets.iter().flat_map(|set| set.1)) {
        page.points([("Caution.", caution)]);
    }
    if !plots.is_empty() {
        show_plots(page.heading("Plots"), plots);
    }
    page.heading("What happened to people").table(&table(keys, sets, of_people));
    let named = Vec::from_iter(sets.iter().map(|(values, runs)| (label(values), *runs)));
    if let Some(table) = results::outcome_table(&named) {
        page.table(&table);
    }
    page.heading("The measures").table(&table(keys, sets, measures)).note(
        "Means over seeds, with 95% Student's t intervals. A dash means that there was no case to \
         count, that not every run's evacuation finished, or that an architecture lacks the field. A shared state has a consistency of 1 \
         by construction, so read it with distortion and intensity. Runs were timed side by side, \
         so throughputs are a guide; furor compare times them one at a time.",
    );
    provenance.show(page.heading("How this was made"), &[]);
    page
}

fn table(keys: &[&str], sets: &Sets, quantities: &[Quantity]) -> Table {
    let header = keys.iter().map(|&key| Cell::from(key));
    let mut table = Table::new(header.chain(quantities.iter().map(|one| one.heading())))
        .prose(&Vec::from_iter(0..keys.len()));
    for (values, runs) in sets {
        let labels = values
            .iter()
            .map(|&value| Cell::from(if value.is_empty() { "–" } else { value }).strong(true));
        table.row(labels.chain(quantities.iter().map(|one| one.cell(runs))));
    }
    table
}

/// None of what is the same everywhere.
fn plot(grid: &Grid, sets: &Sets, quantity: Quantity) -> Option<Plot> {
    let mut means = sets.iter().filter_map(|(_, runs)| Some(quantity.estimate(runs)?.mean));
    let first = means.next()?;
    if means.all(|mean| mean == first) {
        return None;
    }
    let (svg, how) = match lines(grid, sets, quantity) {
        Some(svg) => (svg, "Means over seeds; bands are 95% intervals."),
        None => (bars(sets, quantity)?, "Means over seeds; the table has the intervals."),
    };
    let what = match quantity {
        Quantity::Quality(measure) => format!("{}: {}", measure.name(), measure.meaning()),
        _ => quantity.name().into(),
    };
    Some(Plot { name: quantity.name().into(), svg, caption: format!("{what}. {how}") })
}

/// Along the numeric key with the most values, a line for each combination of the other keys.
fn lines(grid: &Grid, sets: &Sets, quantity: Quantity) -> Option<Svg> {
    let numeric = |value: &str| value.parse::<f64>().ok().filter(|number| number.is_finite());
    let is_numeric = |(key, values): &(String, Vec<String>)| {
        key != "architecture" && values.len() > 1 && values.iter().all(|one| numeric(one).is_some())
    };
    let keys = grid.varied.iter().enumerate().filter(|(_, varied)| is_numeric(varied));
    let (along, (key, values)) = keys.rev().max_by_key(|(_, (_, values))| values.len())?;
    let whole_axis = Vec::from_iter(values.iter().filter_map(|value| numeric(value)));
    let mut series: Vec<(String, Vec<[f64; 4]>)> = Vec::new();
    for (values, runs) in sets {
        let mut others = values.clone();
        let (x, name) = (numeric(others.remove(along)), label(&others));
        let y = quantity.estimate(runs).map_or(f64::NAN.into(), |one| quantity.span(one));
        // An architecture that lacks the field is the same all along it.
        let xs = if x.is_some() { x.as_slice() } else { &whole_axis };
        let new = xs.iter().map(|&x| [x, y.value, y.low, y.high]);
        match series.iter_mut().find(|(other, _)| *other == name) {
            Some((_, points)) => points.extend(new),
            None => series.push((name, new.collect())),
        }
        if series.len() > MOST_LINES {
            return None;
        }
    }
    let mut chart = Chart::new(&quantity.words(), Axis::new(key), quantity.axis());
    for (n, (name, mut points)) in series.into_iter().enumerate() {
        points.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let line = Line::new(&name, colour(n), points.iter().map(|&[x, y, ..]| [x, y]).collect());
        chart.line(
            line.marked().band(points.iter().map(|&[x, _, low, high]| [x, low, high]).collect()),
        );
    }
    Some(chart.size(500.0, 300.0).svg())
}

fn label(values: &[&str]) -> String {
    Vec::from_iter(values.iter().copied().filter(|value| !value.is_empty())).join(", ")
}

fn bars(sets: &Sets, quantity: Quantity) -> Option<Svg> {
    if sets.len() > MOST_BARS {
        return None;
    }
    let mut bars = Bars::new(&quantity.words(), quantity.axis(), &[("", colour(0))]);
    for (values, runs) in sets {
        match quantity.estimate(runs) {
            Some(estimate) => bars.stack(&label(values), &[quantity.span(estimate).value]),
            None => bars.stack(&format!("{} (no value)", label(values)), &[]),
        };
    }
    Some(bars.svg())
}
