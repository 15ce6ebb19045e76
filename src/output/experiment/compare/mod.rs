//! A comparison: several architectures on the same crowds and seeds, timed fairly.

mod advice;
mod analysis;
mod claims;
mod cost;
mod curves;
mod json;
mod matched;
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
use crate::output::files::Owner;
use crate::output::words::list;
use crate::terms::check_range;
use crate::{Architecture, Error, Options, Scene, Simulation};
use analysis::{Analysis, Candidate, Curve, Point};
use mean_series::MeanSeries;

/// More could not be told apart in a plot; a sweep takes any number.
const MOST_ARCHITECTURES: usize = 32;
/// Simulated seconds for which each architecture runs, untimed, before the first timed run.
const WARM_UP: f64 = 1.0;
/// The strengths along a curve, unless the caller names them; and the most that it may name.
const STRENGTHS: [f64; 7] = [0.03, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const MOST_STRENGTHS: usize = 32;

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
    fields: Vec<(String, String)>,
    /// In rising order; empty for no curves.
    strengths: Vec<f64>,
    levels: Vec<f64>,
    seeds: usize,
    same_paths: bool,
    observe: bool,
    out: Option<PathBuf>,
    command: String,
}

/// The index of a candidate, a strength, and that candidate at that strength.
type Variant = (usize, f64, Architecture);

/// Some numbers from 0 to `most`, in rising order and each once.
fn rising(name: &str, numbers: &[f64], most: f64) -> Result<Vec<f64>, Error> {
    if numbers.len() > MOST_STRENGTHS {
        return Err(Error::bad_input(format!("`{name}` has {} values", numbers.len()))
            .with_remedy(format!("give up to {MOST_STRENGTHS}")));
    }
    let checked = numbers.iter().map(|&number| check_range(name, number, 0.0, most));
    let mut numbers: Vec<f64> = checked.collect::<Result<_, _>>()?;
    numbers.sort_by(f64::total_cmp);
    numbers.dedup();
    Ok(numbers)
}

impl Comparison {
    /// The control and the paper's eight, on ten seeds from the scene's own.
    pub fn new(scene: &Scene) -> Self {
        Self {
            scene: scene.clone(),
            architectures: Architecture::built_in(),
            fields: Vec::new(),
            strengths: Vec::new(),
            levels: Vec::new(),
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

    /// Sets fields, as in `[("pull", "0.3")]`, on each architecture that has them. The control stays
    /// as it is.
    pub fn fields(self, fields: &[(&str, &str)]) -> Self {
        Self {
            fields: fields.iter().map(|&(key, value)| (key.into(), value.into())).collect(),
            ..self
        }
    }

    /// Also runs each architecture that has a `strength` at these, or with none given at seven from
    /// 0.03 to 4. The findings then have their curves, and compare them at matched consistency.
    pub fn curves(self, strengths: &[f64]) -> Result<Self, Error> {
        let strengths = rising("strength", strengths, 100.0)?;
        Ok(Self {
            strengths: if strengths.is_empty() { STRENGTHS.into() } else { strengths },
            ..self
        })
    }

    /// The levels of consistency at which curves are compared. By default they lie a quarter, half
    /// and three quarters of the way from the control's to 1.
    pub fn matched_at(self, levels: &[f64]) -> Result<Self, Error> {
        Ok(Self { levels: rising("consistency", levels, 1.0)?, ..self })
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
        let (architectures, notes) = self.with_fields()?;
        let variants = self.variants(&architectures)?;
        check_size(&self.scene, architectures.len() + variants.len(), self.seeds)?;
        let calm: &[_] = if self.same_paths { &[("crowd.*.reacts", "false")] } else { &[] };
        let scene = self.scene.with(calm)?;
        let open =
            |out: &PathBuf| ResultsFolder::open(out, Owner::Comparison, &plots::names(), &scene);
        let folder = self.out.as_ref().map(open).transpose()?;
        let further = variants.iter().filter(|(n, _, one)| one.wiring != architectures[*n].wiring);
        let runs = (architectures.len() + further.count()) * self.seeds;
        let mut reporter = ProgressReporter::new(progress, runs);
        let candidates = self.measure(&scene, &architectures, &mut reporter)?;
        let curves = self.trace(&candidates, &variants, &mut reporter)?;
        let analysis = Analysis::new(candidates, curves, self.same_paths);
        let threads = rayon::current_num_threads();
        let provenance =
            Provenance { scene: &scene, seeds: self.seeds, threads, command: &self.command };
        let (plots, matches) =
            (plots::Plots::new(&analysis), curves::matches(&analysis, &self.levels));
        let findings = report::findings(&analysis, &matches, &plots, &provenance, notes);
        folder.into_iter().try_for_each(|folder| folder.write(&findings, &plots.all()))?;
        Ok(findings)
    }

    /// The architectures with the fields set, and a sentence on each field that some lack. One that
    /// all lack is set all the same, so that the mistake is told.
    fn with_fields(&self) -> Result<(Vec<Architecture>, Vec<String>), Error> {
        let fields = Vec::from_iter(self.fields.iter().map(|(key, value)| (&**key, &**value)));
        let mut lacked = Vec::from_iter(self.architectures.iter().map(|one| one.lacks(&fields)));
        let mut notes = Vec::new();
        for (key, _) in &fields {
            let those = self.architectures.iter().zip(&lacked).filter(|one| one.1.contains(key));
            let name = |one: &Architecture| {
                if one.is_control() { "the control" } else { one.id() }.to_owned()
            };
            let names = Vec::from_iter(those.map(|(one, _)| name(one)));
            if names.len() == lacked.len() {
                let blamed =
                    self.architectures.iter().position(|one| !one.is_control()).unwrap_or(0);
                for keys in &mut lacked[blamed..] {
                    keys.retain(|other| other != key);
                }
            } else if !names.is_empty() {
                notes.push(format!(
                    "`{key}` does not apply to {}, and was not set there.",
                    list(names)
                ));
            }
        }
        let set = |(one, lacked): (&Architecture, &Vec<&str>)| {
            one.with(&Vec::from_iter(
                fields.iter().copied().filter(|(key, _)| !lacked.contains(key)),
            ))
        };
        let architectures: Vec<_> =
            self.architectures.iter().zip(&lacked).map(set).collect::<Result<_, _>>()?;
        if self
            .architectures
            .iter()
            .zip(&architectures)
            .any(|(a, b)| a.id() != b.id() && a.is_control())
        {
            notes.push(
                "With those fields `none` is no longer the control, and is called `custom`.".into(),
            );
        }
        check_names(&architectures).map(|()| (architectures, notes))
    }

    /// Each point of each curve: its candidate, its strength, and the architecture there.
    fn variants(&self, architectures: &[Architecture]) -> Result<Vec<Variant>, Error> {
        let mut variants = Vec::new();
        for (n, one) in architectures.iter().enumerate().filter(|(_, one)| one.wiring.is_graded()) {
            for &strength in &self.strengths {
                variants.push((n, strength, one.with(&[("strength", &format!("{strength:?}"))])?));
            }
        }
        let refuse = |cause, remedy| Err(Error::bad_input(cause).with_remedy(remedy));
        match (self.strengths.is_empty(), variants.is_empty()) {
            (true, _) if !self.levels.is_empty() => {
                refuse("there are no curves to match", "ask for curves too")
            }
            (false, true) => refuse(
                "none of these architectures has a strength to vary",
                "add one with a pull, communication or an overlay, such as 1, 5b or overlay",
            ),
            (false, _) if !self.observe => {
                refuse("curves are made of the quality measures", "do not turn those off")
            }
            _ => Ok(variants),
        }
    }

    /// Runs the variants. One that is its candidate has that one's runs.
    fn trace(
        &self,
        candidates: &[Candidate],
        variants: &[Variant],
        reporter: &mut ProgressReporter,
    ) -> Result<Vec<Curve>, Error> {
        let (mut curves, mut done) = (Vec::new(), candidates.len() * self.seeds);
        for variants in variants.chunk_by(|a, b| a.0 == b.0) {
            let (candidate, mut points) = (&candidates[variants[0].0], Vec::new());
            for (_, strength, architecture) in variants {
                let mut rows = candidate.rows.clone();
                for row in &mut rows {
                    if architecture.wiring != candidate.architecture().wiring {
                        let seed = row.summary.seed.to_string();
                        let scene = candidate
                            .scene
                            .with_architecture_and(architecture, &[("seed", &seed)])?;
                        let run = format!(
                            "architecture={}, strength={strength}, seed={seed}",
                            candidate.id()
                        );
                        *row = Row::run(&scene, true, &mut |simulation| {
                            reporter.report(done, simulation)
                        })
                        .map_err(|error| in_run(error, &run))?;
                        done += 1;
                    }
                    row.settings = vec![("architecture.strength".into(), strength.to_string())];
                }
                points.push(Point { strength: *strength, rows });
            }
            curves.push(Curve { candidate: variants[0].0, points });
        }
        Ok(curves)
    }

    /// Seed by seed, each architecture in turn, starting one further on each time. So a machine
    /// that drifts, or a cache that the last run left, favours none of them.
    fn measure(
        &self,
        scene: &Scene,
        architectures: &[Architecture],
        reporter: &mut ProgressReporter,
    ) -> Result<Vec<Candidate>, Error> {
        let mut candidates = Vec::new();
        for architecture in architectures {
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
