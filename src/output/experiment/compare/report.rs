//! From a comparison's analysis to its JSON, its text and its report.

use serde_json::json;

use super::advice::{Advice, advice, consistent};
use super::analysis::Analysis;
use super::claims::{Claim, Verdict, claims};
use super::curves::{self, Match};
use super::plots::Plots;
use super::{json, matched, tables};
use crate::Measure;
use crate::output::charts::{Cell, Page, Table, number};
use crate::output::experiment::findings::{Provenance, jam_caution, show_plots, text_tables};
use crate::output::experiment::quantity::{CONSISTENCY, DISTORTION, Quantity};
use crate::output::experiment::row::PHASES;
use crate::output::experiment::{Findings, results};
use crate::output::words::{counted, list};
use crate::setup::Effect;

/// Timings are called noisy when an interval reaches further from its mean than this share (our choice).
const NOISY: f64 = 0.2;
/// The most crowds that get a table of their own.
const MOST_CROWDS: usize = 8;

/// `notes` are cautions on how the architectures were set.
pub(super) fn findings(
    analysis: &Analysis,
    matches: &[Match],
    plots: &Plots,
    provenance: &Provenance,
    notes: Vec<String>,
) -> Findings {
    let (claims, advice) = (claims(analysis), advice(analysis));
    let (cautions, [curves, matched]) =
        ([notes, cautions(analysis)].concat(), curves::json(analysis, matches));
    let mut json = provenance.json();
    json.extend([
        ("mind".into(), json!(provenance.scene.mind())),
        ("same_paths".into(), json!(analysis.same_paths)),
        ("paths_agree".into(), json!(analysis.paths_agree())),
        ("baseline".into(), json!(analysis.id(analysis.baseline()))),
        ("architectures".into(), json::architectures(analysis)),
        ("claims".into(), json!(claims)),
        ("advice".into(), json!(advice)),
        ("cautions".into(), json!(cautions)),
        ("curves".into(), curves),
        ("matched".into(), matched),
    ]);

    let sets: Vec<_> = analysis.candidates.iter().map(|one| (vec![one.id()], &*one.rows)).collect();
    let mut text = text_tables(&[""], &sets);
    text += &format!("\n\nMeans over {}.", counted(provenance.seeds, "seed"));
    text.extend(cautions.iter().map(|caution| format!(" {caution}")));
    text.extend(advice.iter().map(|one| format!("\n {}: {}", one.need, one.answer)));
    let levels = matched::sentences(analysis, matches);
    text.extend(levels.iter().map(|(level, found)| format!("\n\n{level} {found}")));

    let mut page = opening(analysis, provenance, &cautions);
    show_trades(&mut page, analysis, plots);
    matched::show(&mut page, analysis, matches, &plots.curves);
    show_measures(&mut page, analysis, plots);
    show_results(&mut page, analysis);
    show_crowds(&mut page, analysis);
    show_cost(&mut page, analysis, plots);
    show_paper(&mut page, analysis, &claims);
    show_method(&mut page, analysis, provenance);
    show_advice(&mut page, analysis, &advice);
    let rows = analysis.candidates.iter().flat_map(|one| one.rows.clone()).collect();
    let points = analysis.curves.iter().flat_map(|curve| &curve.points);
    let curve_rows = points.flat_map(|point| point.rows.clone()).collect();
    Findings { rows, curve_rows, json, text, report: page.html() }
}

/// What a reader must know before trusting the numbers.
fn cautions(analysis: &Analysis) -> Vec<String> {
    let rows = analysis.rows(analysis.baseline());
    let swaps = |effect: &Effect| effect.architecture().is_some();
    let speeds = analysis.all().filter_map(|n| Quantity::Throughput.estimate(analysis.rows(n)));
    let noisy = speeds.filter(|speed| speed.high > Some((1.0 + NOISY) * speed.mean));
    let is_noisy = 2 * noisy.count() >= analysis.candidates.len();
    let cautions = [
        (rows.len() == 1, "One seed gives no interval, and no difference can be tested."),
        (
            !analysis.can_time(),
            "These runs are too small to time well, so no finding rests on their timings.",
        ),
        (
            analysis.can_time() && is_noisy,
            "Timings vary widely between runs: use more seeds, or a quieter machine.",
        ),
        (
            analysis.candidates[0].scene.setup.events.iter().any(|event| swaps(&event.effect)),
            "The scene swaps architectures by an event, so each name is only that of the first.",
        ),
        (
            analysis.same_paths && !analysis.paths_agree(),
            "Paths still differ between architectures, as when an event waits for a feeling.",
        ),
        (
            rows[0].summary.quality.is_some() && !analysis.has(CONSISTENCY),
            "No group was ever stirred, so consistency has no case: give the scene an event.",
        ),
    ];
    let jams = jam_caution(analysis.candidates.iter().flat_map(|one| one.rows.iter()));
    jams.into_iter()
        .chain(cautions.into_iter().filter(|one| one.0).map(|one| one.1.to_owned()))
        .collect()
}

fn opening(analysis: &Analysis, provenance: &Provenance, cautions: &[String]) -> Page {
    let scene = provenance.scene;
    let subtitle = format!(
        "{} for group emotion, compared on the same {}",
        counted(analysis.candidates.len(), "architecture"),
        counted(provenance.seeds, "seed")
    );
    let mut page = Page::new(scene.title(), &subtitle);
    page.paragraph(scene.description());
    let titles = analysis.candidates.iter().map(|one| (one.id(), one.architecture().title()));
    page.facts(titles).points(cautions.iter().map(|caution| ("Caution.", caution)));
    page
}

fn show_trades(page: &mut Page, analysis: &Analysis, plots: &Plots) {
    if !plots.trades.is_empty() {
        let front = |other: Quantity, sign: f64| {
            let front = analysis.front(other, sign);
            analysis.names(&Vec::from_iter(analysis.all().filter(|&n| front[n])))
        };
        page.heading("Consistency, and what it costs").paragraph(&format!(
            "A shared state has a consistency of 1 by construction, so read it beside distortion and \
             intensity. An architecture is on a Pareto front if no other beats it on one axis and \
             at least matches it on the other. On the front with throughput: {}. On the front with \
             distortion: {}. Fronts rest on means, and bars are 95% intervals: where bars overlap, other seeds \
             may give another front.",
            front(Quantity::Throughput, 1.0),
            front(DISTORTION, -1.0),
        ));
        show_plots(page, &plots.trades);
        if analysis.curves.is_empty()
            && analysis.candidates.iter().any(|one| one.architecture().wiring.is_graded())
        {
            page.note(
                "Each dot rests on constants that are our choice. --curves varies them, and compares \
                 architectures at the same consistency.",
            );
        }
    }
}

fn show_measures(page: &mut Page, analysis: &Analysis, plots: &Plots) {
    if !plots.over_time.is_empty() {
        show_plots(page.heading("Emotion over time"), &plots.over_time);
        page.note(
            "Upright lines mark the first seed's events. Lines that coincide hide each other.",
        );
    }
    let all = Quantity::qualities().chain([Quantity::Evacuation]);
    let (counted, absent): (Vec<_>, Vec<_>) = all.partition(|&quantity| analysis.has(quantity));
    if counted.is_empty() {
        return;
    }
    let absent = list(absent.iter().map(|quantity| quantity.words()));
    page.heading("The measures").table(&tables::means(analysis, &counted)).note(&format!(
        "Means over seeds, with 95% Student's t intervals unless too narrow to show. A run with no \
         case to count is left out of that mean. An evacuation time is given only if every run finished.{}",
        if absent.is_empty() { absent } else { format!(" No run had a value for {absent}.") }
    ));
    if analysis.candidates.len() > 1 {
        let from = if analysis.control.is_some() { "the control" } else { analysis.id(0) };
        let compared = [counted, vec![Quantity::Throughput]].concat();
        page.heading(&format!("Differences from {from}"));
        page.table(&tables::differences(analysis, &compared)).note(
            "Each seed gives every architecture the same people, places and random draws, so \
             differences are taken seed by seed, with 95% paired t intervals. Bold marks a clear \
             one: significant at 5% in a two-sided paired t-test, after Holm's correction down its \
             column, and at least 0.005, or 3% of a time or a throughput.",
        );
    }
}

fn show_results(page: &mut Page, analysis: &Analysis) {
    let quantities = results::of_note(analysis.candidates.iter().flat_map(|one| &one.rows));
    page.heading("What happened to people").table(&tables::means(analysis, &quantities));
    let sets =
        Vec::from_iter(analysis.all().map(|n| (analysis.id(n).to_owned(), analysis.rows(n))));
    if let Some(table) = results::outcome_table(&sets) {
        page.table(&table);
    }
    if analysis.candidates.len() > 1 {
        let from = analysis.names(&[analysis.baseline()]);
        page.paragraph(&format!("The differences from {from}, with the clear ones in bold:"));
        page.table(&tables::differences(analysis, &quantities));
    }
}

/// A mean over everyone hides a small crowd, such as one joker or a few who pass by.
fn show_crowds(page: &mut Page, analysis: &Analysis) {
    let crowds = &analysis.rows(0)[0].summary.quality_by_crowd;
    if crowds.len() < 2 {
        return;
    }
    page.heading("Each crowd").paragraph(
        "The same measures, on each crowd's own members. A mean over everyone can hide what happens to a few.",
    );
    for (n, crowd) in crowds.iter().enumerate().take(MOST_CROWDS) {
        let all = Measure::ALL.iter().map(|&measure| Quantity::OfCrowd(measure, n));
        let counted = Vec::from_iter(all.filter(|&quantity| analysis.has(quantity)));
        if !counted.is_empty() {
            page.points([("Crowd:", &crowd.crowd)]).table(&tables::means(analysis, &counted));
        }
    }
    page.note(&format!(
        "crowds.csv has a row for each run and each of the {}.",
        counted(crowds.len(), "crowd")
    ));
}

fn show_cost(page: &mut Page, analysis: &Analysis, plots: &Plots) {
    let mut quantities = vec![Quantity::Throughput, Quantity::EmotionThroughput];
    quantities.extend((0..PHASES.len()).map(Quantity::Phase));
    quantities.extend([Quantity::MedianStep, Quantity::SlowStep]);
    show_plots(page.heading("Where the time goes"), &plots.phases);
    page.table(&tables::means(analysis, &quantities)).note(
        "Phases are in wall time for one agent-step: one person on the floor for one step. Runs were \
         timed one at a time after a warm-up, seed by seed, in an order that rotates. Set-up and \
         observing are not counted. Steps are unequal, since only some have an emotion tick or a \
         regrouping; their median and 99th percentile are each run's, averaged over seeds.",
    );
    if let Some(table) = tables::break_even(analysis) {
        page.heading("When stopping appraisals pays").paragraph(
            "An architecture that stops appraisals must first find its groups. It breaks even with \
             the control where the appraisals that it saves cost as much as all that it adds.",
        );
        page.table(&table).note(
            "With T and n an emotion layer's time and appraisals for an agent-step, the break-even \
             cost is c + (T − T₀) / (n₀ − n), where ₀ marks the control and c is what its appraisal \
             takes now, perception included. Time is taken to grow in step with that cost. At 0, \
             the architecture saves time however cheap appraisal is.",
        );
    }
}

fn show_paper(page: &mut Page, analysis: &Analysis, claims: &[Claim]) {
    let Some(cells) = tables::paper_cells(analysis) else { return };
    page.heading("The paper's Table 2, against measurement").paragraph(
        "Broekens, Netten and DeGroot, in “Consistent Dynamic-Group Emotions for Virtual Agents”, \
         scored the eight architectures by argument, from 0 (worst) to 1. Each score stands here \
         beside what was measured of the same thing.",
    );
    page.table(&tables::against_paper(analysis)).note(
        "Work saved is the share of the control's appraisals and state updates that are not run, \
         weighted two to one as in the paper. Time saved is the share of the control's time in the \
         emotion layer; below 0, the layer takes longer. Design effort has no measured counterpart. \
         A score in brackets is the one that the cells give as printed.",
    );
    if claims.is_empty() {
        page.paragraph("Testing the paper's claims takes the control, and at least two seeds.");
    } else {
        let mut table =
            Table::new(["The paper's claim", "On this scene", "Evidence"]).prose(&[1, 2]);
        for Claim { claim, verdict, evidence } in claims {
            let word = match verdict {
                Verdict::Holds => Cell::from("holds"),
                Verdict::Contradicted => Cell::from("does not hold").strong(true),
                Verdict::Undecided => Cell::from("undecided"),
            };
            table.row([claim.as_str().into(), word, evidence.as_str().into()]);
        }
        page.table(&table).note(
            "A verdict is about this scene, this mind and this implementation. A scene that does not \
             bring a problem out decides nothing about it. Carry-over counts all of a leaver's \
             distortion, whether the stay caused it or an amplified event did.",
        );
    }
    page.table(&cells).note(
        "The cells behind the scores. In four (q1 of 1, p2 of 2, e2 of 4b, e4 of 5a) the printed \
         table contradicts the paper's prose. We follow the prose, with the printed cell in brackets; \
         the paper's own 0.96 for the design of 5a needs that reading. Performance is (2 p1 + p2) / 3, \
         quality is (q1 + 1 − q2) / 2, ease of design is (e7 + (4 − e1) / 4 + 5 − e2 − e3 − e4 − e5 − \
         e6) / 7, and the total is their mean.",
    );
}

fn show_method(page: &mut Page, analysis: &Analysis, provenance: &Provenance) {
    let (scene, first) = (provenance.scene, &analysis.rows(analysis.baseline())[0].summary);
    let movement = match (analysis.same_paths, analysis.paths_agree()) {
        (_, true) => "The same under every architecture, as checked on everyone's positions",
        (true, false) => "People move as if calm, and yet paths differ between architectures",
        (false, false) => "Follows feeling, so paths differ; --same-paths takes that out",
    };
    let facts = [
        ("People", format!("{} in the first run", number(first.people.entered as f64, 0))),
        ("Time", format!("Up to {} s, in steps of {} s", scene.duration(), scene.step())),
        ("Mind", scene.mind().to_owned()),
        ("Movement", movement.to_owned()),
    ];
    provenance.show(page.heading("How this was made"), &facts);
    if first.quality.is_some() {
        let meaning = |&measure: &Measure| {
            let text = format!("{}; counted in {}", measure.meaning(), measure.counts());
            (Quantity::Quality(measure).words(), text)
        };
        page.heading("What each measure counted").facts(Measure::ALL.iter().map(meaning));
        page.table(&tables::cases(analysis)).note(
            "Cases over all seeds. Samples are 0.5 s apart. A group is stirred when it has three or \
             more members and one has an emotion of 0.2 or more, so architectures can differ in \
             their cases. Cases within a run are not independent: intervals rest on seeds alone.",
        );
    }
}

fn show_advice(page: &mut Page, analysis: &Analysis, advice: &[Advice]) {
    page.heading("Which architecture suits which need, on this scene");
    if analysis.control.is_some() && analysis.has(CONSISTENCY) {
        let consistent = analysis.names(&consistent(analysis));
        page.paragraph(&format!(
            "To count as consistent, an architecture must go at least half way from the control's \
             consistency to 1, and keep at least half of its intensity. That leaves {}. A need for \
             which the runs tell none of them apart is left out. Events are judged by response, and \
             passing through by the worse of jolt and carry-over, since the rates of misses and jumps \
             are easily fooled. Where several are named, the first \
             has the best mean and the others differ from it only slightly, or by an interval \
             that covers 0.",
            if consistent.is_empty() { "none of these" } else { &consistent }
        ));
    }
    if advice.is_empty() {
        page.paragraph("These runs give no reason to prefer one architecture to another.");
    }
    let point = |one: &Advice| (format!("{}: {}.", one.need, one.answer), one.reason.clone());
    page.points(advice.iter().map(point));
}
