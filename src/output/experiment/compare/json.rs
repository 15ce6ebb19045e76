//! A comparison's estimates as JSON.

use serde_json::{Map, Value, json};

use super::analysis::{Analysis, Contrast};
use super::cost::Savings;
use super::paper::Column;
use crate::output::experiment::quantity::{Quantity, estimates};
use crate::output::experiment::statistics::Estimate;

/// The list `architectures` of `findings.json`.
pub(super) fn architectures(analysis: &Analysis) -> Value {
    let contrasts: Vec<_> =
        Quantity::all().map(|one| (one.name(), analysis.contrasts(one))).collect();
    let front = analysis.front(Quantity::Throughput, 1.0);
    let entry = |n: usize| {
        let difference = |(name, contrasts): &(&str, Vec<Option<Contrast>>)| {
            let value = contrasts[n].map(|Contrast { estimate, p_value, is_clear, .. }| {
                let Estimate { mean, low, high, runs, .. } = estimate;
                json!({ "mean": mean, "low": low, "high": high, "runs": runs,
                        "p_value": p_value, "clear": is_clear })
            });
            ((*name).to_owned(), json!(value))
        };
        let mut entry = Map::from_iter([("id".to_owned(), json!(analysis.id(n)))]);
        entry.extend(estimates(analysis.rows(n)));
        entry.extend([
            ("pareto".into(), json!(front[n])),
            ("difference".into(), Value::Object(contrasts.iter().map(difference).collect())),
            ("savings".into(), json!(Savings::of(analysis, n))),
            (
                "paper".into(),
                json!(Column::of(analysis.candidates[n].architecture()).map(|one| one.scores())),
            ),
        ]);
        Value::Object(entry)
    };
    analysis.all().map(entry).collect()
}
