//! A comparison's estimates as JSON.

use serde_json::{Map, Value, json};

use super::analysis::Analysis;
use super::cost::Savings;
use super::paper::Column;
use crate::output::experiment::contrast::differences;
use crate::output::experiment::quantity::{Quantity, estimates};

/// The list `architectures` of `findings.json`.
pub(super) fn architectures(analysis: &Analysis) -> Value {
    let quantities = Vec::from_iter(Quantity::all().chain(Quantity::RESULTS));
    let differences = differences(&analysis.sets(), analysis.baseline(), &quantities);
    let front = analysis.front(Quantity::Throughput, 1.0);
    let entry = |n: usize| {
        let mut entry = Map::from_iter([("id".to_owned(), json!(analysis.id(n)))]);
        entry.extend(estimates(analysis.rows(n)));
        entry.extend([
            ("pareto".into(), json!(front[n])),
            ("difference".into(), differences[n].clone()),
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
