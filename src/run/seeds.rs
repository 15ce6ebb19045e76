//! What several runs of one scene come to.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Headcount;

/// The results of one scene under several seeds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seeds {
    /// In how many runs everyone left.
    pub evacuated: usize,
    /// The distribution of the evacuation time.
    pub evacuation_seconds: Percentiles,
    /// In how many runs all of the public left or were safe.
    #[serde(default)]
    pub cleared: usize,
    /// The distribution of the time that that took.
    #[serde(default)]
    pub clearance_seconds: Percentiles,
    /// How many runs had each outcome.
    pub outcomes: BTreeMap<String, usize>,
    /// Each run.
    pub runs: Vec<SeedRun>,
}

/// Percentiles by nearest rank. A run in which not everyone left ranks above all others, and a
/// percentile that falls on one is none: leaving such runs out would flatter the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Percentiles {
    /// The least.
    pub min: Option<f64>,
    /// The 50th.
    pub median: Option<f64>,
    /// The 95th.
    pub p95: Option<f64>,
    /// The most.
    pub max: Option<f64>,
}

/// One of several runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SeedRun {
    /// Its seed.
    pub seed: u64,
    /// Its digest.
    pub digest: String,
    /// When the last person left; none unless everyone did.
    pub evacuation_seconds: Option<f64>,
    /// What an `end` event declared.
    pub outcome: Option<String>,
    /// Where everyone was at the end.
    pub people: Headcount,
    /// The time spent in a crush, summed over people.
    pub crush_person_seconds: f64,
    /// How many people were in jams at the end.
    #[serde(default)]
    pub stuck: u64,
    /// When the last member of the public had left or was safe; none unless all did.
    #[serde(default)]
    pub clearance_seconds: Option<f64>,
    /// The public's mean time in queues.
    #[serde(default)]
    pub wait_seconds: Option<f64>,
    /// The points earned, if the scene has objectives.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<u64>,
}

impl Seeds {
    pub(super) fn new(runs: Vec<SeedRun>) -> Self {
        let mut outcomes = BTreeMap::new();
        for outcome in runs.iter().filter_map(|run| run.outcome.clone()) {
            *outcomes.entry(outcome).or_default() += 1;
        }
        let spread = |time: fn(&SeedRun) -> Option<f64>| {
            let times: Vec<f64> = runs.iter().filter_map(time).collect();
            (times.len(), Percentiles::new(times, runs.len()))
        };
        let (evacuated, evacuation_seconds) = spread(|run| run.evacuation_seconds);
        let (cleared, clearance_seconds) = spread(|run| run.clearance_seconds);
        Self { evacuated, evacuation_seconds, cleared, clearance_seconds, outcomes, runs }
    }
}

impl Percentiles {
    /// From the `times` of those among so many `runs` that have one.
    fn new(mut times: Vec<f64>, runs: usize) -> Self {
        times.sort_by(f64::total_cmp);
        let at = |percent: usize| times.get((percent * runs).div_ceil(100).max(1) - 1).copied();
        Self { min: at(0), median: at(50), p95: at(95), max: at(100) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_that_never_finish_rank_last() {
        let of = |finished: u8, runs| {
            let found = Percentiles::new((1..=finished).rev().map(f64::from).collect(), runs);
            [found.min, found.median, found.p95, found.max]
        };
        assert_eq!(of(20, 20), [1.0, 10.0, 19.0, 20.0].map(Some));
        assert_eq!(of(19, 20), [Some(1.0), Some(10.0), Some(19.0), None]);
        assert_eq!(of(18, 20), [Some(1.0), Some(10.0), None, None]);
        assert_eq!(of(0, 1), [None; 4]);
    }
}
