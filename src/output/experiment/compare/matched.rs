//! The curves, and the comparison at matched consistency, in words and tables.

use super::analysis::Analysis;
use super::curves::{Crossing, Match, PRICES};
use super::tables::estimated;
use crate::output::charts::{Cell, Page, Table, number};
use crate::output::experiment::findings::{Plot, show_plots};
use crate::output::experiment::quantity::{CONSISTENCY, DISTORTION};
use crate::output::words::list;

/// For each level, the distortion of each curve that reaches it, the least first.
pub(super) fn sentences(analysis: &Analysis, matches: &[Match]) -> Vec<(String, String)> {
    let sentence = |Match { consistency, crossings }: &Match| {
        let curves =
            analysis.curves.iter().map(|curve| analysis.id(curve.candidate)).zip(crossings);
        let priced = curves.clone().filter_map(|(id, one)| Some((id, one.as_ref()?.prices[0]?)));
        let mut priced = Vec::from_iter(priced);
        priced.sort_by(|a, b| a.1.estimate.mean.total_cmp(&b.1.estimate.mean));
        let those = |is_beaten: bool| {
            let those = priced.iter().filter(|(_, price)| price.is_beaten == is_beaten);
            list(
                those.map(|(id, price)| format!("{id} ({})", DISTORTION.show(price.estimate.mean))),
            )
        };
        let unreached = list(curves.filter(|(_, one)| one.is_none()).map(|(id, _)| id));
        let parts = [
            ("Least distortion, or not clearly more", those(false)),
            ("Clearly more", those(true)),
            ("Not crossed on every seed by", unreached),
        ];
        let parts = parts.iter().filter(|(_, names)| !names.is_empty());
        let text = Vec::from_iter(parts.map(|(lead, names)| format!("{lead}: {names}.")));
        (format!("At a consistency of {}.", CONSISTENCY.show(*consistency)), text.join(" "))
    };
    matches.iter().map(sentence).collect()
}

pub(super) fn show(page: &mut Page, analysis: &Analysis, matches: &[Match], plots: &[Plot]) {
    if matches.is_empty() {
        return;
    }
    page.heading("Curves, and the same consistency").paragraph(
        "How consistent an architecture is depends on constants that are our choice. So each was also \
         run at other strengths, which multiply its pull, its communication or the odds of its \
         overlay. Two that trace one curve differ only by that choice. A leader or a shared state is \
         all or nothing, and stays a point.",
    );
    show_plots(page, plots);
    page.points(sentences(analysis, matches));
    let header = [Cell::from("consistency"), Cell::default(), "strength".into()];
    let mut table =
        Table::new(header.into_iter().chain(PRICES.map(|price| price.0.heading()))).prose(&[1]);
    for Match { consistency, crossings } in matches {
        for (curve, crossing) in analysis.curves.iter().zip(crossings) {
            let Some(Crossing { strength, prices }) = crossing else { continue };
            let labels = [
                Cell::from(CONSISTENCY.show(*consistency)),
                analysis.id(curve.candidate).into(),
                estimated(*strength, &|value| number(value.max(0.0), 2)),
            ];
            let cells = prices.iter().zip(PRICES).map(|(price, (quantity, _))| {
                estimated(price.map(|price| price.estimate), &|value| quantity.show(value))
                    .strong(price.is_some_and(|price| !price.is_beaten))
            });
            table.row(labels.into_iter().chain(cells));
        }
    }
    page.table(&table).note(
        "On each seed, a curve is read where it first reaches the level, on the straight line between \
         the runs on either side; the control is its point at strength 0. Nothing is extrapolated. \
         Bold marks the best at a level, and all that are not clearly worse in a paired test. \
         curves.csv has a row for each run.",
    );
}
