//! Which architecture suits which need, by fixed rules on this scene's measurements.

use serde::Serialize;

use super::analysis::Analysis;
use crate::Measure;
use crate::experiment::quantity::{
    CARRY_OVER, CONSISTENCY, DISTORTION, INTENSITY, MISS_RATE, Quantity,
};
use crate::experiment::words::list;

/// Below this share of the control's intensity, an architecture has numbed the crowd (our choice).
const NUMB: f64 = 0.5;

#[derive(Serialize)]
pub(super) struct Advice {
    pub need: &'static str,
    /// The best by its mean, and then those that the seeds cannot tell from it.
    pub architectures: Vec<String>,
    pub reason: String,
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

fn choose(
    analysis: &Analysis,
    among: &[usize],
    &Need(need, quantity, more): &Need,
) -> Option<Advice> {
    let sign = if more { -1.0 } else { 1.0 };
    let mut ranked: Vec<(usize, f64)> =
        among.iter().filter_map(|&n| Some((n, sign * analysis.mean(n, quantity)?))).collect();
    ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
    let &(best, top) = ranked.first()?;
    let contrasts = analysis.contrasts_with(best, quantity);
    // With one seed there is no test, and only equals tie.
    let ties = |&&(n, mean): &&(usize, f64)| {
        mean == top || contrasts[n].is_some_and(|one| one.p_value.is_some() && !one.is_clear)
    };
    let chosen: Vec<usize> = ranked.iter().filter(ties).map(|&(n, _)| n).collect();
    if chosen.len() == ranked.len() && ranked.len() > 1 {
        // What tells none of them apart decides nothing.
        return None;
    }
    let unit =
        if quantity == Quantity::EmotionThroughput { " million agent-steps a second" } else { "" };
    let mut reason = format!(
        "{} has the {} {}, {}{unit}",
        analysis.id(best),
        if more { "highest" } else { "lowest" },
        quantity.words(),
        analysis.shown(best, quantity)
    );
    if chosen.len() > 1 {
        let verb = if chosen.len() == 2 { "is" } else { "are" };
        reason += &format!("; {} {verb} not clearly behind", analysis.names(&chosen[1..]));
    }
    let price = if quantity == DISTORTION { CONSISTENCY } else { DISTORTION };
    if analysis.has(price) && Some(best) != analysis.control {
        reason += &format!(". The {} of {}", price.words(), each_is(analysis, &chosen, price));
    }
    let architectures = chosen.iter().map(|&n| analysis.id(n).to_owned()).collect();
    Some(Advice { need, architectures, reason: reason + "." })
}

/// As in "2 is 0.120 and of 3a 0.200".
fn each_is(analysis: &Analysis, entrants: &[usize], quantity: Quantity) -> String {
    let one = |(place, &n): (usize, &usize)| {
        let (id, value) = (analysis.id(n), analysis.shown(n, quantity));
        if place == 0 { format!("{id} is {value}") } else { format!("of {id} {value}") }
    };
    list(entrants.iter().enumerate().map(one))
}
