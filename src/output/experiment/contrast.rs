//! Paired differences between sets of runs on the same seeds, and which of them are clear.

use serde_json::{Value, json};

use super::Row;
use super::quantity::Quantity;
use super::statistics::{ALPHA, Estimate, holm};

/// A paired difference from one set of runs.
#[derive(Clone, Copy)]
pub(super) struct Contrast {
    pub estimate: Estimate,
    /// Adjusted for testing every set.
    pub p_value: Option<f64>,
    /// It is both significant and more than slight.
    pub is_clear: bool,
    /// It is slight, or its interval covers 0.
    pub is_close: bool,
}

impl Contrast {
    /// Each set's difference from the set `other`.
    pub fn all(sets: &[&[Row]], other: usize, quantity: Quantity) -> Vec<Option<Self>> {
        let difference =
            |n: usize| quantity.difference(sets[n], sets[other]).filter(|_| n != other);
        let estimates: Vec<Option<Estimate>> = (0..sets.len()).map(difference).collect();
        let p_values = holm(&Vec::from_iter(estimates.iter().map(|one| one.as_ref()?.p_value())));
        let slight = quantity.slight(quantity.estimate(sets[other]).map_or(0.0, |one| one.mean));
        let contrast = |(estimate, p_value): (Option<Estimate>, Option<f64>)| {
            let estimate = estimate?;
            let is_clear = p_value.is_some_and(|p| p < ALPHA) && estimate.mean.abs() >= slight;
            let is_close = estimate.mean.abs() < slight || estimate.p_value() >= Some(ALPHA);
            Some(Self { estimate, p_value, is_clear, is_close })
        };
        estimates.into_iter().zip(p_values).map(contrast).collect()
    }
}

/// For each set, the JSON of its differences from the set `other`.
pub(super) fn differences(sets: &[&[Row]], other: usize, quantities: &[Quantity]) -> Vec<Value> {
    let mut all = vec![json!({}); sets.len()];
    for &quantity in quantities {
        for (json, contrast) in all.iter_mut().zip(Contrast::all(sets, other, quantity)) {
            json[quantity.name()] =
                json!(contrast.map(|Contrast { estimate, p_value, is_clear, .. }| {
                    let Estimate { mean, low, high, runs, .. } = estimate;
                    json!({ "mean": mean, "low": low, "high": high, "runs": runs,
                        "p_value": p_value, "clear": is_clear })
                }));
        }
    }
    all
}
