//! One run of an experiment: making it, and timing its steps.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::statistics::quantile;
use crate::output::occasion::{Occasion, PASSED, Tally, can_be_passed, missing};
use crate::terms::cost::Phase;
use crate::{Error, Options, Scene, Simulation, Summary};

/// The phases of a step, each with its name and its column.
pub(super) const PHASES: [(Phase, &str, &str); 6] = [
    (Phase::Clustering, "clustering", "clustering_ns"),
    (Phase::Appraisal, "appraisal", "appraisal_ns"),
    (Phase::Routing, "routing", "routing_ns"),
    (Phase::Maintenance, "maintenance", "maintenance_ns"),
    (Phase::Behaviour, "behaviour", "behaviour_ns"),
    (Phase::Movement, "movement", "movement_ns"),
];

/// What one run of an experiment came to. It can be serialised, to be sent between machines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// Each varied key, and the value that it had in this run; empty for a field that its
    /// architecture lacks.
    pub settings: Vec<(String, String)>,
    /// The run's results, as it would give them alone.
    pub summary: Summary,
    /// Wall seconds, in the order of `PHASES`.
    pub(super) phases: [f64; PHASES.len()],
    /// The median and the 99th percentile of the steps' wall seconds.
    pub(super) steps: [Option<f64>; 2],
    /// The most of the public who were afraid at once, and angry.
    #[serde(default)]
    pub(super) most_stirred: [u64; 2],
    /// How many of them had not got out at the end, if they had any reason to.
    #[serde(default)]
    pub(super) missing: Option<u64>,
    /// None if the scene has no way to pass.
    #[serde(default)]
    pub(super) has_passed: Option<bool>,
}

impl Row {
    /// Runs a scene to its end. `watch` sees the start and every step, and is never timed.
    pub(super) fn run(
        scene: &Scene,
        observe: bool,
        watch: &mut dyn FnMut(&Simulation) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let mut simulation = Simulation::with_options(scene, Options::default().observe(observe))?;
        let (mut steps, mut spent, mut most_stirred) = (Vec::new(), 0.0, [0; 2]);
        watch(&simulation)?;
        while !simulation.is_finished() {
            simulation.step();
            simulation.check()?;
            let stopwatch = &simulation.world.stopwatch;
            let now = stopwatch.emotion() + stopwatch.seconds(Phase::Movement);
            steps.push((now - std::mem::replace(&mut spent, now)) as f32);
            if simulation.world.env.clock.is_regrouping() {
                let Tally { afraid, angry, .. } = Tally::of(&simulation);
                most_stirred = [most_stirred[0].max(afraid), most_stirred[1].max(angry)];
            }
            watch(&simulation)?;
        }
        steps.sort_unstable_by(f32::total_cmp);
        let (summary, setup) = (simulation.summary(), &*scene.setup);
        Ok(Self {
            settings: Vec::new(),
            most_stirred,
            missing: (Occasion::of(setup) != Occasion::Gathering).then(|| missing(&simulation)),
            has_passed: can_be_passed(setup).then(|| summary.outcome.as_deref() == Some(PASSED)),
            summary,
            phases: PHASES.map(|(phase, ..)| simulation.world.stopwatch.seconds(phase)),
            steps: [0.5, 0.99].map(|share| quantile(&steps, share)),
        })
    }
}

/// How many runs had each outcome.
pub(super) fn outcomes(rows: &[Row]) -> BTreeMap<&str, usize> {
    let mut counts = BTreeMap::new();
    for outcome in rows.iter().filter_map(|row| row.summary.outcome.as_deref()) {
        *counts.entry(outcome).or_default() += 1;
    }
    counts
}

/// The same error, saying which run it stopped if that run's input was at fault.
pub(super) fn in_run(error: Error, run: &str) -> Error {
    if error.is_bad_input() { error.during(&format!("the run with {run}")) } else { error }
}
