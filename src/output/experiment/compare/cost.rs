//! What an architecture saves against the control, and how costly appraisal must be for it to pay.

use serde::Serialize;

use super::analysis::Analysis;
use crate::output::experiment::row::{PHASES, Row};
use crate::output::experiment::statistics::Estimate;
use crate::terms::cost::Phase;

/// Each is paired by seed, and taken for one agent-step, since runs differ in length.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Savings {
    /// The share of the control's appraisals that are not run.
    pub appraisals: Option<Estimate>,
    /// The same for state updates.
    pub state_updates: Option<Estimate>,
    /// Those two, weighted two to one as the paper weights them.
    pub work: Option<Estimate>,
    /// The share of the control's time in the emotion layer. Below 0, the layer takes longer.
    pub time: Option<Estimate>,
    /// What one appraisal takes under the control.
    pub appraisal_ns: Option<Estimate>,
    /// What it would have to take for the two emotion layers to take equally long. None unless
    /// appraisals are stopped.
    pub break_even_ns: Option<Estimate>,
}

/// What one agent-step of a run takes.
#[derive(Clone, Copy)]
struct Rates {
    appraisals: f64,
    state_updates: f64,
    appraisal_ns: f64,
    emotion_ns: f64,
}

impl Rates {
    fn of(row: &Row) -> Self {
        let (work, steps) = (row.summary.work, row.summary.work.agent_steps as f64);
        let appraising = PHASES.iter().zip(row.phases).find(|(one, _)| one.0 == Phase::Appraisal);
        Self {
            appraisals: work.appraisals as f64 / steps,
            state_updates: work.state_updates as f64 / steps,
            appraisal_ns: 1e9 * appraising.map_or(0.0, |(_, seconds)| seconds) / steps,
            emotion_ns: 1e9 * row.summary.seconds.emotion / steps,
        }
    }
}

/// Let every appraisal take d more. The layers then take T + d·n and T₀ + d·n₀ for n and n₀
/// appraisals, which are equal at d = (T − T₀) / (n₀ − n). The answer is today's cost plus d.
fn break_even(own: Rates, control: Rates) -> f64 {
    /// With a smaller share of appraisals saved, the quotient is only noise.
    const LEAST_SAVED: f64 = 0.05;
    let saved = control.appraisals - own.appraisals;
    if saved < LEAST_SAVED * control.appraisals {
        return f64::NAN;
    }
    control.appraisal_ns / control.appraisals + (own.emotion_ns - control.emotion_ns) / saved
}

impl Savings {
    /// None without a control.
    pub fn of(analysis: &Analysis, candidate: usize) -> Option<Self> {
        let pairs = analysis.rows(candidate).iter().zip(analysis.rows(analysis.control?));
        let pairs: Vec<_> =
            pairs.map(|(own, control)| (Rates::of(own), Rates::of(control))).collect();
        let estimate = |value: &dyn Fn(Rates, Rates) -> f64| {
            let values = pairs.iter().map(|&(own, control)| value(own, control));
            Estimate::of(&values.filter(|value| value.is_finite()).collect::<Vec<_>>())
        };
        let appraisals = |own: Rates, control: Rates| 1.0 - own.appraisals / control.appraisals;
        let updates = |own: Rates, control: Rates| 1.0 - own.state_updates / control.state_updates;
        Some(Self {
            appraisals: estimate(&appraisals),
            state_updates: estimate(&updates),
            work: estimate(&|own, control| {
                (2.0 * appraisals(own, control) + updates(own, control)) / 3.0
            }),
            time: estimate(&|own, control| 1.0 - own.emotion_ns / control.emotion_ns),
            appraisal_ns: estimate(&|_, control| control.appraisal_ns / control.appraisals),
            break_even_ns: estimate(&break_even),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_the_break_even_cost_both_layers_take_as_long() {
        // The control: 0.5 appraisals of 20 ns, and 15 ns else. The other: 0.1, and 55 ns else.
        let control =
            Rates { appraisals: 0.5, state_updates: 0.5, appraisal_ns: 10.0, emotion_ns: 25.0 };
        let own =
            Rates { appraisals: 0.1, state_updates: 0.1, appraisal_ns: 2.0, emotion_ns: 57.0 };
        let cost = break_even(own, control);
        assert!((0.5 * cost + 15.0 - (0.1 * cost + 55.0)).abs() < 1e-9, "{cost}");
        assert!(break_even(control, control).is_nan());
    }
}
