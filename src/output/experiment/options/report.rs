//! From a study of options to its JSON, its text and its report, which is for a client.

use serde_json::{Map, Value, json};

use super::answer::{self, Answer};
use super::course::Series;
use super::study::{Study, Variant};
use crate::output::charts::{Axis, Bars, Cell, Chart, Colour, GREY, Line, Page, Table, colour};
use crate::output::experiment::findings::{Plot, Provenance, jam_caution, show_plots, text_table};
use crate::output::experiment::quantity::{Quantity, interval, results_json};
use crate::output::experiment::{Findings, contrast, results};
use crate::output::floor_maps::{HALF, Shading};
use crate::output::occasion::{FLICKER, Occasion};
use crate::output::words::{CAVEAT, capitalised, counted, duration, signed};

const SERIES: [(Series, &str); 4] = [
    (Series::There, "cleared"),
    (Series::Waiting, "waiting"),
    (Series::Afraid, "afraid"),
    (Series::Angry, "angry"),
];
/// With fewer seeds than this, no difference in a pass rate is significant.
const FEW_SEEDS: usize = 6;
/// The most objectives that get a column.
const MOST_OBJECTIVES: usize = 10;

pub(super) fn plot_names() -> Vec<&'static str> {
    Quantity::RESULTS.map(Quantity::name).into_iter().chain(SERIES.map(|one| one.1)).collect()
}

pub(super) fn findings(study: &Study, provenance: &Provenance) -> (Findings, Vec<Plot>) {
    let (answer, cautions) = (Answer::new(study), cautions(study));
    let name = |n: usize| study.variants[n].name;
    let mut json = provenance.json();
    json.extend([
        ("answer".into(), json!(answer.opening)),
        ("best".into(), answer.best.iter().map(|&n| name(n)).collect()),
        ("cautions".into(), json!(cautions)),
        ("options".into(), options_json(study, &answer)),
    ]);

    let mut text = answer.opening.clone();
    text.extend(answer.options.iter().map(|(n, effects)| format!("\n {}: {effects}", name(*n))));
    let sets = Vec::from_iter(study.variants.iter().map(|one| (vec![one.name], one.rows)));
    text += &format!("\n\n{}", text_table(&[""], &sets, &study.quantities));
    text += &format!("\n\nMeans over {}.", counted(provenance.seeds, "seed"));
    text.extend(cautions.iter().map(|caution| format!(" {caution}")));

    let scene = provenance.scene;
    let mut page = Page::new(&format!("Options: {}", scene.title()), scene.description());
    page.lead(&answer.opening);
    page.points(
        answer.options.iter().map(|(n, does)| (format!("{}.", capitalised(name(*n))), does)),
    );
    page.points(cautions.iter().map(|caution| ("Caution.", caution)));
    page.note(CAVEAT).section("Notes", scene.notes());
    let (mut plots, over_time) = (interval_plots(study), time_plots(study));
    show_numbers(&mut page, study, &plots);
    if !over_time.is_empty() {
        show_plots(page.heading("Over time"), &over_time);
    }
    show_maps(&mut page, study);
    show_method(&mut page, study, provenance);
    plots.extend(over_time);
    let rows = study.sets().concat();
    (Findings { rows, curve_rows: Vec::new(), json, text, report: page.html() }, plots)
}

fn options_json(study: &Study, answer: &Answer) -> Value {
    let differences = contrast::differences(&study.sets(), 0, &Quantity::RESULTS);
    let entry = |(n, difference): (usize, Value)| {
        let Variant { name, rows, .. } = study.variants[n];
        let mut entry =
            Map::from_iter([("name".into(), json!(name)), ("runs".into(), json!(rows.len()))]);
        entry.extend(results_json(rows));
        if let Some((_, effects)) = answer.options.iter().find(|one| one.0 == n) {
            entry.extend([("effects".into(), json!(effects)), ("difference".into(), difference)]);
        }
        Value::Object(entry)
    };
    differences.into_iter().enumerate().map(entry).collect()
}

fn cautions(study: &Study) -> Vec<String> {
    let cut_short = study.variants.iter().filter_map(|Variant { name, scene, rows, .. }| {
        let is_cut_short = |summary: &&crate::Summary| {
            summary.clearance_seconds.is_none()
                && summary.outcome.is_none()
                && summary.people.down == 0
        };
        let runs = rows.iter().map(|row| &row.summary).filter(is_cut_short).count();
        (runs > 0 && study.occasion != Occasion::Gathering).then(|| {
            let (all, length, there) = (rows.len(), duration(scene.duration()), study.occasion.there());
            format!(
                "In {runs} of the {all} runs of “{name}”, not everyone was {there} when the run stopped \
                 after {length}. So it has no mean time, and its waiting is understated."
            )
        })
    });
    let seeds = study.variants[0].rows.len();
    let few = (2..FEW_SEEDS).contains(&seeds).then(|| {
        format!("With only {seeds} runs of each, small effects are missed, and a pass rate is never settled.")
    });
    few.into_iter()
        .chain(cut_short)
        .chain(jam_caution(study.variants.iter().flat_map(|one| one.rows)))
        .collect()
}

fn colour_of(variant: usize) -> Colour {
    variant.checked_sub(1).map_or(GREY, colour)
}

fn table(study: &Study, from: usize, cell: &dyn Fn(usize, Quantity) -> Cell) -> Table {
    let headings =
        study.quantities.iter().map(|&one| one.heading_as(&capitalised(&study.words(one))));
    let mut table = Table::new([Cell::default()].into_iter().chain(headings));
    for n in from..study.variants.len() {
        let cells = study.quantities.iter().map(|&quantity| cell(n, quantity));
        table.row([Cell::from(study.variants[n].name)].into_iter().chain(cells));
    }
    table
}

fn show_numbers(page: &mut Page, study: &Study, plots: &[Plot]) {
    let seeds = study.variants[0].rows.len();
    page.heading("Side by side")
        .table(&table(study, 0, &|n, one| one.cell(study.variants[n].rows)));
    page.note(&format!(
        "The baseline is the scene as it is. Each figure is the mean of {}, and under it is the range \
         in which the true mean lies, with 95% confidence. Times, waiting and feelings are the public's.",
        counted(seeds, "run")
    ));
    let named = Vec::from_iter(study.variants.iter().map(|one| (one.name.to_owned(), one.rows)));
    let mut outcomes = named.iter().flat_map(|set| set.1).map(|row| &row.summary.outcome);
    let ends_alike = outcomes.next().is_some_and(|first| outcomes.all(|other| other == first));
    for table in
        [results::outcome_table(&named).filter(|_| !ends_alike), objectives(study)].iter().flatten()
    {
        page.table(table);
    }
    show_plots(page, plots);

    let difference = |n: usize, quantity: Quantity| {
        let Some(contrast) = study.contrast(n, 0, quantity) else { return "–".into() };
        let show = |value: f64| signed(quantity.show(value));
        let cell =
            Cell::from(show(contrast.estimate.mean)).note(&interval(contrast.estimate, &show));
        cell.verdict(study.is_better(n, 0, quantity))
    };
    page.heading("What each option changes").table(&table(study, 1, &difference)).note(
        "Each option less the baseline, run for run. A clear difference is in bold: green if it is for \
         the better, red if for the worse. The others are slight or could be chance, and more runs may settle them.",
    );
}

/// In how many runs each of the baseline's objectives was met.
fn objectives(study: &Study) -> Option<Table> {
    let all = &study.variants[0].rows[0].summary.score.as_ref()?.objectives;
    let names = Vec::from_iter(all.iter().take(MOST_OBJECTIVES).map(|one| one.name.as_str()));
    let mut table = Table::new(["Runs that met"].into_iter().chain(names.iter().copied()));
    for Variant { name, rows, .. } in &study.variants {
        let cell = |name: &&str| {
            let results =
                rows.iter().flat_map(|row| &row.summary.score).flat_map(|one| &one.objectives);
            let own = Vec::from_iter(results.filter(|one| one.name == *name));
            let met = own.iter().filter(|one| one.met).count();
            if own.is_empty() { "–".into() } else { format!("{met} of {}", own.len()) }
        };
        table.row([(*name).to_owned()].into_iter().chain(names.iter().map(cell)));
    }
    Some(table)
}

/// One for each quantity that is not the same everywhere.
fn interval_plots(study: &Study) -> Vec<Plot> {
    let plot = |&quantity: &Quantity| {
        study.options().find(|&n| study.mean(n, quantity) != study.mean(0, quantity))?;
        let words = study.words(quantity);
        let mut bars = Bars::new(&words, quantity.axis_as(&words), &[]);
        for (n, Variant { name, rows, .. }) in study.variants.iter().enumerate() {
            match quantity.estimate(rows) {
                Some(estimate) => bars.interval(name, quantity.span(estimate), colour_of(n)),
                None => bars.stack(&format!("{name} (no figure)"), &[]),
            };
        }
        let caption = format!("{}, with its 95% interval.", capitalised(&study.subject(quantity)));
        Some(Plot { name: quantity.name().into(), svg: bars.svg(), caption })
    };
    study.quantities.iter().filter_map(plot).collect()
}

fn time_plots(study: &Study) -> Vec<Plot> {
    let end = study.variants.iter().map(|one| one.course.settled()).fold(0.0, f64::max);
    let plot = |(series, name): (Series, &str)| {
        let lines = Vec::from_iter(study.variants.iter().map(|one| one.course.line(series)));
        lines.iter().flatten().find(|point| point[1] >= 1.0)?;
        let what = if name == SERIES[0].1 { study.occasion.there() } else { name };
        let people = Axis::new(&format!("people {what}")).including(&[0.0, 5.0]);
        let mut chart = Chart::new(&format!("People {what}"), Axis::time(), people);
        for (n, points) in lines.into_iter().enumerate() {
            let shown = points.into_iter().filter(|point| point[0] <= end).collect();
            let line = Line::new(study.variants[n].name, colour_of(n), shown).dashed(n == 0);
            chart.line(if matches!(series, Series::Waiting) {
                line.steadied(FLICKER)
            } else {
                line
            });
        }
        let caption = format!("How many of the public are {what}, on average over the runs.");
        Some(Plot { name: name.into(), svg: chart.size(HALF, 320.0).svg(), caption })
    };
    SERIES.into_iter().filter_map(plot).collect()
}

fn show_maps(page: &mut Page, study: &Study) {
    let crush = study.variants[0].scene.setup.crush_density;
    let kinds = [
        (Shading::density(crush), "Where it is crowded", "density"),
        (Shading::FEAR, "Where people are afraid", "fear, from 0 to 1,"),
        (Shading::ANGER, "Where people are angry", "anger, from 0 to 1,"),
    ];
    for (n, (shading, heading, what)) in kinds.into_iter().enumerate() {
        if n > 0 && !study.variants.iter().any(|one| shading.shows(&one.course.heat_map)) {
            continue;
        }
        let dark = if n == 0 { " The darkest red is the density of a crush." } else { "" };
        page.heading(heading).paragraph(&format!(
            "The highest {what} at each place during a run, on average over the runs.{dark}"
        ));
        let map =
            |one: &Variant| (shading.map(&one.course.heat_map, HALF).svg(), capitalised(one.name));
        page.figures(study.variants.iter().map(map));
    }
}

fn show_method(page: &mut Page, study: &Study, provenance: &Provenance) {
    let mut table = Table::new(["Option", "What it is", "What it sets"]).prose(&[1, 2]);
    for option in provenance.scene.options.iter() {
        let settings = option.settings.iter().map(|(key, value)| format!("{key} = {value}"));
        let settings = Cell::default().note(&Vec::from_iter(settings).join("\n"));
        table.row([option.name.as_str().into(), option.note.as_str().into(), settings]);
    }
    page.heading("The options").table(&table);
    page.heading("How this was made").paragraph(
        "A seed draws the people and their places. The baseline and every option ran on the same \
         seeds, so each run is compared with its twin.",
    );
    page.facts(provenance.facts(&[]));
    if !provenance.command.is_empty() {
        page.code(provenance.command);
    }
    page.note(&format!(
        "A difference is clear if a paired test finds it significant at 5%, after Holm's correction \
         for the number of options, and it is 3% of the baseline's figure or more. Options are judged \
         on these, in order: {}. results.csv has a row for each run, and the scene is kept beside it.",
        answer::rule(study)
    ));
}
