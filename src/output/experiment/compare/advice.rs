//! Which architecture suits which need, by fixed rules on this scene's measurements.

use serde::Serialize;

use super::analysis::Analysis;
use crate::Measure;
use crate::output::experiment::quantity::{
    CARRY_OVER, CONSISTENCY, DISTORTION, INTENSITY, MISS_RATE, Quantity,
};

/// Below this share of the control's intensity, an architecture has numbed the crowd (our choice).
const NUMB: f64 = 0.5;

#[derive(Serialize)]
pub(super) struct Advice {
    pub need: &'static str,
    /// The best by its mean, and then those that the seeds cannot tell from it.
    pub architectures: Vec<String>,
    pub reason: String,
    /// The architectures, as a sentence names them.
    #[serde(skip)]
    pub answer: String,
}

/// A need, the quantity that decides it, and whether more of that is better.
struct Need(&'static str, Quantity, bool);

const AS_ONE: Need = Need("Groups that feel as one", CONSISTENCY, true);
const OF_THE_CONSISTENT: [Need; 5] = [
    Need("Consistency with people still themselves", DISTORTION, false),
    Need("Consistency with no event missed", MISS_RATE, false),
    Need("Consistency with people passing through groups", CARRY_OVER, false),
    Need("Consistency with varied behaviour", Quantity::Quality(Measure::Variety), true),
    Need("Consistency at the least cost", Quantity::EmotionThroughput, true),
];
const FASTEST: Need = Need("Speed above all", Quantity::EmotionThroughput, true);

pub(super) fn advice(analysis: &Analysis) -> Vec<Advice> {
    if analysis.candidates.len() == 1 {
        return Vec::new();
    }
    let (all, consistent) = (Vec::from_iter(analysis.all()), consistent(analysis));
    let mut advice = Vec::from_iter(choose(analysis, &all, &AS_ONE));
    advice.extend(OF_THE_CONSISTENT.iter().filter_map(|need| choose(analysis, &consistent, need)));
    advice.extend(choose(analysis, &all, &FASTEST));
    advice
}

/// Those that go at least half way from the control's consistency to 1 without numbing the crowd.
/// Without a control, all.
pub(super) fn consistent(analysis: &Analysis) -> Vec<usize> {
    let control = |quantity| analysis.control.and_then(|control| analysis.mean(control, quantity));
    let least = control(CONSISTENCY).map_or(0.0, |control| (control + 1.0) / 2.0);
    let numb = NUMB * control(INTENSITY).unwrap_or(0.0);
    let qualifies = |&n: &usize| {
        analysis.mean(n, CONSISTENCY) >= Some(least) && analysis.mean(n, INTENSITY) >= Some(numb)
    };
    analysis.all().filter(qualifies).collect()
}

fn choose(analysis: &Analysis, among: &[usize], need: &Need) -> Option<Advice> {
    let &Need(name, quantity, _) = need;
    if quantity == Quantity::EmotionThroughput && !analysis.can_time() {
        return None;
    }
    let chosen = best(analysis, among, need)?;
    let mut reason = format!("{}: {}.", measured(need), analysis.names_with(&chosen, quantity));
    let price = if quantity == DISTORTION { CONSISTENCY } else { DISTORTION };
    if analysis.has(price) {
        reason +=
            &format!(" The {} there: {}.", price.words(), analysis.names_with(&chosen, price));
    }
    let others: Vec<usize> = analysis.all().filter(|&n| Some(n) != analysis.control).collect();
    let better =
        best(analysis, &others, need).filter(|_| [MISS_RATE, CARRY_OVER].contains(&quantity));
    if let Some(better) = better.filter(|better| !better.contains(&chosen[0])) {
        let better = analysis.names_with(&better, quantity);
        reason +=
            &format!(" With less consistency, the {} is lower still: {better}.", quantity.words());
    }
    let architectures = chosen.iter().map(|&n| analysis.id(n).to_owned()).collect();
    Some(Advice { need: name, architectures, reason, answer: analysis.names(&chosen) })
}

fn measured(&Need(_, quantity, more): &Need) -> String {
    let unit = if quantity == Quantity::EmotionThroughput {
        ", in million agent-steps a second"
    } else {
        ""
    };
    format!("{} {}{unit}", if more { "Highest" } else { "Lowest" }, quantity.words())
}

/// The best by its mean, and then those close to it. None if that is all who could be ranked,
/// unless there was only one to choose from.
fn best(
    analysis: &Analysis,
    among: &[usize],
    &Need(_, quantity, more): &Need,
) -> Option<Vec<usize>> {
    let sign = if more { -1.0 } else { 1.0 };
    // A measure that most runs had no case for is too thin to advise on.
    let score = |&n: &usize| {
        let estimate = quantity.estimate(analysis.rows(n))?;
        (2 * estimate.runs > analysis.rows(n).len()).then_some((n, sign * estimate.mean))
    };
    let mut ranked: Vec<(usize, f64)> = among.iter().filter_map(score).collect();
    ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
    let &(first, _) = ranked.first()?;
    let contrasts = analysis.contrasts_with(first, quantity);
    let ties =
        |&&(n, _): &&(usize, f64)| n == first || contrasts[n].is_some_and(|one| one.is_close);
    let chosen: Vec<usize> = ranked.iter().filter(ties).map(|&(n, _)| n).collect();
    (chosen.len() < ranked.len() || among.len() == 1).then_some(chosen)
}
