//! A sweep: every combination of some settings, on several seeds and on all cores.

mod grid;
mod journal;
mod report;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::findings::{Findings, Provenance, ResultsFolder};
use super::limits::{DEFAULT_SEEDS, check_names, check_size};
use super::progress::Progress;
use super::row::{Row, in_run};
use super::workers::{self, Watch};
use crate::output::files::Owner;
use crate::{Architecture, Error, Scene};
use grid::{FIELD, Grid};
use journal::Journal;

/// The most combinations. Each is checked before anything runs.
const MOST_COMBINATIONS: usize = 10_000;

/// Runs of one scene for every combination of some settings, each on the same seeds.
///
/// Its runs are numbered from 0, with the first key changing slowest and the seed fastest.
/// [`Sweep::run`] makes them all; [`Sweep::run_one`] makes any one alone, as on another machine.
///
/// ```
/// # use furor::{Scene, Sweep};
/// let scene = Scene::built_in("titanic")?.with(&[("duration", "2")])?;
/// let sweep = Sweep::new(&scene).vary("architecture", &["2", "5b"])?.seeds(3)?;
/// let findings = sweep.run(&|_| Ok(()))?;
/// assert_eq!(findings.rows().len(), 6);
/// assert_eq!(findings.rows()[4].summary.digest, sweep.run_one(4)?.summary.digest);
/// # Ok::<(), furor::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sweep {
    scene: Scene,
    grid: Grid,
    seeds: usize,
    observe: bool,
    out: Option<PathBuf>,
    command: String,
}

impl Sweep {
    /// The scene as it is, on ten seeds from its own.
    pub fn new(scene: &Scene) -> Self {
        Self {
            scene: scene.clone(),
            grid: Grid::default(),
            seeds: DEFAULT_SEEDS,
            observe: true,
            out: None,
            command: String::new(),
        }
    }

    /// Also varies a key over some values, both written as for [`Scene::with`]. The key may be
    /// `mind`, `architecture` (ids or files), or one of its fields such as `architecture.pull`.
    ///
    /// Of several architectures, those that lack a field are run once without it. So is the control.
    pub fn vary(self, key: &str, values: &[&str]) -> Result<Self, Error> {
        let open = |name: &&str| Architecture::open(name.trim());
        self.add(key, values, &|| values.iter().map(open).collect())
    }

    /// Varies `architecture` over these, which need not be files.
    pub fn architectures(self, architectures: &[Architecture]) -> Result<Self, Error> {
        let ids = Vec::from_iter(architectures.iter().map(Architecture::id));
        self.add("architecture", &ids, &|| Ok(architectures.to_vec()))
    }

    /// `architectures` gives what the values stand for, if the key is `architecture`.
    fn add(
        mut self,
        key: &str,
        values: &[&str],
        architectures: &dyn Fn() -> Result<Vec<Architecture>, Error>,
    ) -> Result<Self, Error> {
        let (key, values) = (key.trim(), values.iter().map(|value| value.trim().to_owned()));
        let values: Vec<String> = values.collect();
        let refuse = |cause: String, remedy: &str| Err(Error::bad_input(cause).with_remedy(remedy));
        if key == "seed" {
            let cause = "`seed` cannot be varied: every combination runs on the same seeds";
            return refuse(cause.into(), "give the first seed and the number of seeds instead");
        }
        if self.grid.varied.iter().any(|(other, _)| other == key) {
            return refuse(format!("`{key}` is varied twice"), "give all its values at once");
        }
        if values.is_empty() || values.iter().any(String::is_empty) {
            return refuse(format!("`{key}` lacks a value"), "list its values, as in 1,2,3");
        }
        if self.grid.product().saturating_mul(values.len()) > MOST_COMBINATIONS {
            let cause = format!("with `{key}` the sweep has over {MOST_COMBINATIONS} combinations");
            return refuse(cause, "use fewer values, or split the sweep");
        }
        if let Some(n) = (1..values.len()).find(|&n| values[..n].contains(&values[n])) {
            return refuse(format!("`{key}` has the value {} twice", values[n]), "remove one");
        }
        if key == "architecture" {
            self.grid.architectures = architectures()?;
            check_names(&self.grid.architectures)?;
        }
        self.grid.vary(key, values);
        Ok(self)
    }

    /// How many seeds each combination runs on, counting up from the scene's.
    pub fn seeds(self, seeds: usize) -> Result<Self, Error> {
        check_size(&self.scene, self.grid.combinations(), seeds).map(|()| Self { seeds, ..self })
    }

    /// Whether to take the quality measures. Default true.
    pub fn observe(self, observe: bool) -> Self {
        Self { observe, ..self }
    }

    /// Writes the results to a folder. Each run is kept there as soon as it is finished, and a
    /// later sweep into that folder takes over every run that is exactly one of its own.
    pub fn out(self, folder: impl AsRef<Path>) -> Self {
        Self { out: Some(folder.as_ref().to_owned()), ..self }
    }

    /// The command line that the report gives for making it again.
    pub fn command(self, command: &str) -> Self {
        Self { command: command.to_owned(), ..self }
    }

    /// How many runs it has.
    pub fn runs(&self) -> usize {
        self.grid.combinations() * self.seeds
    }

    /// Fails unless every combination is a valid scene. [`Sweep::run`] does this first.
    pub fn check(&self) -> Result<(), Error> {
        self.fingerprints(&mut || Ok(())).map(drop)
    }

    /// The scene of one run, with its settings and its seed.
    pub fn scene(&self, run: usize) -> Result<Scene, Error> {
        if run >= self.runs() {
            return Err(Error::bad_input(format!("the sweep has no run {run}"))
                .with_remedy(format!("give a number below {}", self.runs())));
        }
        let seed = self.seed(run).to_string();
        let settings = self.grid.settings(run / self.seeds).chain([("seed", seed.as_str())]);
        let settings = settings.filter(|&(key, value)| key != "architecture" && !value.is_empty());
        let (fields, keys): (Vec<_>, Vec<_>) =
            settings.partition(|(key, _)| key.starts_with(FIELD));
        let fields =
            Vec::from_iter(fields.into_iter().map(|(key, value)| (&key[FIELD.len()..], value)));
        self.scene.with_architecture_and(&self.architecture(run).with(&fields)?, &keys)
    }

    /// Each varied key and its value in one run, as [`Row::settings`] has them.
    pub fn settings(&self, run: usize) -> Vec<(String, String)> {
        let settings = (run < self.runs()).then(|| self.grid.settings(run / self.seeds));
        settings.into_iter().flatten().map(|(key, value)| (key.into(), value.into())).collect()
    }

    fn architecture(&self, run: usize) -> &Architecture {
        self.grid.architecture(run / self.seeds).unwrap_or(self.scene.architecture())
    }

    /// Makes one run on rayon's current pool. Timings apart, its row is that of the whole sweep.
    pub fn run_one(&self, run: usize) -> Result<Row, Error> {
        self.run_watched(run, &mut |_| Ok(()))
    }

    /// Makes every run, as many at once as rayon's current pool has threads. `progress` is called
    /// from those runs' threads, and stops the sweep by giving an error.
    pub fn run(
        &self,
        progress: &(dyn Fn(Progress) -> Result<(), Error> + Sync),
    ) -> Result<Findings, Error> {
        let not_begun = Progress { done: 0, total: self.runs(), share: 0.0 };
        let fingerprints = self.fingerprints(&mut || progress(not_begun))?;
        let key = |run: usize| (fingerprints[run / self.seeds], self.seed(run));
        let folder = self
            .out
            .as_ref()
            .map(|out| ResultsFolder::open(out, Owner::Sweep, &report::plot_names(), &self.scene))
            .transpose()?;
        let (journal, kept) = self.out.as_deref().map(Journal::open).transpose()?.unzip();
        let kept = kept.unwrap_or_default();
        // Nothing tells whether a rule's code is still the same.
        let is_known = |run: usize| self.architecture(run).rule.is_none();
        let resume = |run: usize| {
            let row = kept.get(&key(run)).filter(|_| is_known(run)).cloned();
            row.map_or_else(OnceLock::new, |row| self.labelled(run, row).into())
        };
        let rows: Vec<OnceLock<Row>> = (0..self.runs()).map(resume).collect();
        let resumed = rows.iter().filter_map(OnceLock::get).count();

        let journal = journal.map(Mutex::new);
        let make = |run: usize, watch: Watch| {
            let row = self.run_watched(run, watch)?;
            if let Some(journal) = &journal {
                journal.lock().unwrap_or_else(PoisonError::into_inner).add(key(run).0, &row)?;
            }
            Ok(row)
        };
        let threads = workers::fill(&rows, self.seeds, &make, progress)
            .map_err(|error| self.stopped(error, &rows))?;
        let rows = rows.into_iter().filter_map(OnceLock::into_inner).collect();
        let provenance =
            Provenance { scene: &self.scene, seeds: self.seeds, threads, command: &self.command };
        let (findings, plots) = report::findings(&self.grid, &provenance, rows, resumed);
        folder
            .into_iter()
            .try_for_each(|folder| folder.write(&findings, &Vec::from_iter(&plots)))?;
        Ok(findings)
    }

    /// Adds to an error what has become of the finished runs.
    fn stopped(&self, error: Error, rows: &[OnceLock<Row>]) -> Error {
        let done = rows.iter().filter_map(OnceLock::get).count();
        let Some(out) = self.out.as_ref().filter(|_| done > 0) else { return error };
        let remedy = error.remedy().map(|remedy| format!("{remedy}; ")).unwrap_or_default();
        let (total, out) = (rows.len(), out.display());
        error.with_remedy(format!(
            "{remedy}{done} of {total} runs are kept in {out}, and the same command goes on from there"
        ))
    }

    fn run_watched(&self, run: usize, watch: Watch) -> Result<Row, Error> {
        let row = Row::run(&self.scene(run)?, self.observe, watch);
        row.map(|row| self.labelled(run, row)).map_err(|error| in_run(error, &self.describe(run)))
    }

    fn labelled(&self, run: usize, row: Row) -> Row {
        Row { settings: self.settings(run), ..row }
    }

    fn describe(&self, run: usize) -> String {
        let settings = self.grid.settings(run / self.seeds).filter(|(_, value)| !value.is_empty());
        let settings = settings.map(|(key, value)| format!("{key}={value}, "));
        format!("{}seed={}", settings.collect::<String>(), self.seed(run))
    }

    /// Checks each combination, and gives what the journal knows it by.
    fn fingerprints(
        &self,
        go_on: &mut dyn FnMut() -> Result<(), Error>,
    ) -> Result<Vec<u64>, Error> {
        check_size(&self.scene, self.grid.combinations(), self.seeds)?;
        let fingerprint = |run: usize| {
            go_on()?;
            let scene = self.scene(run).map_err(|error| in_run(error, &self.describe(run)))?;
            Ok(journal::fingerprint(&scene, self.observe))
        };
        (0..self.runs()).step_by(self.seeds).map(fingerprint).collect()
    }

    fn seed(&self, run: usize) -> u64 {
        self.scene.seed() + (run % self.seeds) as u64
    }
}
