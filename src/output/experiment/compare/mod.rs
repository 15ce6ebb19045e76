//! A comparison: several architectures on the same crowds and seeds, timed fairly.

mod advice;
mod analysis;
mod claims;
mod cost;
mod json;
mod mean_series;
mod paper;
mod plots;
mod report;
mod tables;

use std::path::{Path, PathBuf};

use super::findings::{Findings, Provenance, ResultsFolder};
use super::limits::{DEFAULT_SEEDS, check_names, check_size};
use super::progress::{Progress, ProgressReporter};
use super::row::{Row, in_run};
use crate::{Architecture, Error, Options, Scene, Simulation};
use analysis::{Analysis, Candidate};
use mean_series::MeanSeries;

/// More could not be told apart in a plot; a sweep takes any number.
const MOST_ARCHITECTURES: usize = 32;
/// Simulated seconds for which each architecture runs, untimed, before the first timed run.
const WARM_UP: f64 = 1.0;

/// Runs of one scene under several architectures, each on the same seeds.
///
/// ```
/// # use furor::{Comparison, Scene};
/// let scene = Scene::built_in("titanic")?.with(&[("duration", "2")])?;
/// let findings = Comparison::new(&scene).seeds(2)?.run(&|_| Ok(()))?;
/// assert_eq!(findings.rows().len(), 9 * 2);
/// println!("{findings}");
/// # Ok::<(), furor::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Comparison {
    scene: Scene,
    architectures: Vec<Architecture>,
    seeds: usize,
    same_paths: bool,
    observe: bool,
    out: Option<PathBuf>,
    command: String,
}

impl Comparison {
    /// The control and the paper's eight, on ten seeds from the scene's own.
    pub fn new(scene: &Scene) -> Self {
        Self {
            scene: scene.clone(),
            architectures: Architecture::built_in(),
            seeds: DEFAULT_SEEDS,
            same_paths: false,
            observe: true,
            out: None,
            command: String::new(),
        }
    }

    /// Compares these instead. Differences are taken from the control, or without it from the first.
    pub fn architectures(self, architectures: &[Architecture]) -> Result<Self, Error> {
        if !(1..=MOST_ARCHITECTURES).contains(&architectures.len()) {
            let cause = format!("cannot compare {} architectures", architectures.len());
            return Err(Error::bad_input(cause)
                .with_remedy(format!("give from 1 to {MOST_ARCHITECTURES}, or use a sweep")));
        }
        check_names(architectures).map(|()| Self { architectures: architectures.to_vec(), ..self })
    }

    /// How many seeds each architecture runs on, counting up from the scene's.
    pub fn seeds(self, seeds: usize) -> Result<Self, Error> {
        check_size(&self.scene, self.architectures.len(), seeds).map(|()| Self { seeds, ..self })
    }

    /// True has everyone move as if calm, so that all architectures face the same movement.
    pub fn same_paths(self, same_paths: bool) -> Self {
        Self { same_paths, ..self }
    }

    /// Whether to take the quality measures. Default true.
    pub fn observe(self, observe: bool) -> Self {
        Self { observe, ..self }
    }

    /// Writes the results, the report and its plots to a folder.
    pub fn out(self, folder: impl AsRef<Path>) -> Self {
        Self { out: Some(folder.as_ref().to_owned()), ..self }
    }

    /// The command line that the report gives for making it again.
    pub fn command(self, command: &str) -> Self {
        Self { command: command.to_owned(), ..self }
    }

    /// Makes the runs one at a time, each on all of rayon's current pool. `progress` stops the
    /// comparison by giving an error.
    pub fn run(
        &self,
        progress: &(dyn Fn(Progress) -> Result<(), Error> + Sync),
    ) -> Result<Findings, Error> {
        check_size(&self.scene, self.architectures.len(), self.seeds)?;
        let calm: &[_] = if self.same_paths { &[("crowd.*.reacts", "false")] } else { &[] };
        let scene = self.scene.with(calm)?;
        let folder =
            self.out.as_ref().map(|out| ResultsFolder::open(out, &plots::names())).transpose()?;
        let mut reporter = ProgressReporter::new(progress, self.architectures.len() * self.seeds);
        let analysis = Analysis::new(self.measure(&scene, &mut reporter)?, self.same_paths);
        let threads = rayon::current_num_threads();
        let provenance =
            Provenance { scene: &scene, seeds: self.seeds, threads, command: &self.command };
        let plots = plots::Plots::new(&analysis);
        let findings = report::findings(&analysis, &plots, &provenance);
        folder.iter().try_for_each(|folder| folder.write(&findings, &plots.all()))?;
        Ok(findings)
    }

    /// Seed by seed, each architecture in turn, starting one further on each time. So a machine
    /// that drifts, or a cache that the last run left, favours none of them.
    fn measure(
        &self,
        scene: &Scene,
        reporter: &mut ProgressReporter,
    ) -> Result<Vec<Candidate>, Error> {
        let mut candidates = Vec::new();
        for architecture in &self.architectures {
            let scene = scene.with_architecture(architecture)?;
            let options = Options::default().observe(self.observe);
            let mut warming = Simulation::with_options(&scene, options)?;
            while warming.time() < WARM_UP && !warming.is_finished() {
                warming.step();
                reporter.report(0, &warming)?;
            }
            candidates.push(Candidate {
                mean_series: MeanSeries::new(&scene),
                scene,
                rows: Vec::new(),
            });
        }
        let count = candidates.len();
        for done in 0..count * self.seeds {
            let (round, turn) = (done / count, done % count);
            let candidate = &mut candidates[(round + turn) % count];
            let scene = candidate.scene.with_seed(scene.seed() + round as u64)?;
            let row = Row::run(&scene, self.observe, &mut |simulation| {
                candidate.mean_series.watch(simulation);
                reporter.report(done, simulation)
            });
            let run =
                || format!("architecture={}, seed={}", scene.architecture().id(), scene.seed());
            candidate.rows.push(row.map_err(|error| in_run(error, &run()))?);
        }
        Ok(candidates)
    }
}
