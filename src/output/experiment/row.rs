//! One run of an experiment: making it, timing its steps, and writing it as a row of `results.csv`.

use serde::{Deserialize, Serialize};

use super::quantity::{PHASES, Quantity};
use super::statistics::quantile;
use crate::output::files::csv_cell;
use crate::terms::cost::Phase;
use crate::{Error, Measure, Options, Scene, Simulation, Summary};

/// Keys that have a column whether they are varied or not.
const ALWAYS: [&str; 2] = ["architecture", "mind"];

/// What one run of an experiment came to. It can be serialised, to be sent between machines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// Each varied key, and the value that it had in this run.
    pub settings: Vec<(String, String)>,
    /// The run's results, as it would give them alone.
    pub summary: Summary,
    /// Wall seconds, in the order of `PHASES`.
    pub(super) phases: [f64; PHASES.len()],
    /// The median and the 99th percentile of the steps' wall seconds.
    pub(super) steps: [Option<f64>; 2],
}

impl Row {
    /// Runs a scene to its end. `watch` sees the start and every step, and is never timed.
    pub(super) fn run(
        scene: &Scene,
        observe: bool,
        watch: &mut dyn FnMut(&Simulation) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let mut simulation = Simulation::with_options(scene, Options::default().observe(observe))?;
        let (mut steps, mut spent) = (Vec::new(), 0.0);
        watch(&simulation)?;
        while !simulation.is_finished() {
            simulation.step();
            let stopwatch = &simulation.world.stopwatch;
            let now = stopwatch.emotion() + stopwatch.seconds(Phase::Movement);
            steps.push((now - std::mem::replace(&mut spent, now)) as f32);
            watch(&simulation)?;
        }
        steps.sort_unstable_by(f32::total_cmp);
        Ok(Self {
            settings: Vec::new(),
            summary: simulation.summary(),
            phases: PHASES.map(|(phase, ..)| simulation.world.stopwatch.seconds(phase)),
            steps: [0.5, 0.99].map(|share| quantile(&steps, share)),
        })
    }

    /// The text of `results.csv` for the rows of one experiment.
    pub fn csv(rows: &[Self]) -> String {
        let line = |row: &Self, pick: fn(&(String, String)) -> &str| {
            row.cells().iter().map(|cell| csv_cell(pick(cell))).collect::<Vec<_>>().join(",") + "\n"
        };
        let header = rows.first().map(|row| line(row, |cell| &cell.0));
        header.into_iter().chain(rows.iter().map(|row| line(row, |cell| &cell.1))).collect()
    }

    /// Each column's name, and this row's text in it.
    fn cells(&self) -> Vec<(String, String)> {
        let Summary { people, work, quality, .. } = self.summary;
        let mut cells = self.settings.clone();
        cells.retain(|(key, _)| !ALWAYS.contains(&key.as_str()));
        let mut add = |name: &str, text: String| cells.push((name.to_owned(), text));
        add("architecture", self.summary.architecture.clone());
        add("mind", self.summary.mind.clone());
        add("seed", self.summary.seed.to_string());
        add("digest", self.summary.digest.clone());
        for quantity in Quantity::all() {
            add(
                quantity.name(),
                quantity.of(self).map(|value| value.to_string()).unwrap_or_default(),
            );
        }
        add("simulated_seconds", self.summary.simulated_seconds.to_string());
        add("outcome", self.summary.outcome.clone().unwrap_or_default());
        for (name, count) in [
            ("entered", people.entered),
            ("left", people.left),
            ("inside", people.inside),
            ("trapped", people.trapped),
            ("down", people.down),
            ("waiting", people.waiting),
            ("agent_steps", work.agent_steps),
            ("appraisals", work.appraisals),
            ("state_updates", work.state_updates),
            ("messages", work.messages),
        ] {
            add(name, count.to_string());
        }
        for &measure in Measure::ALL {
            let cases = quality.map(|quality| quality.cases(measure).to_string());
            add(&format!("{}_cases", measure.name()), cases.unwrap_or_default());
        }
        cells
    }
}
