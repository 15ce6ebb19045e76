//! A study of options: the scene as it is and with each `[[option]]`, on the same seeds.

mod answer;
mod course;
mod report;
mod study;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::findings::{Findings, Provenance, ResultsFolder};
use super::limits::{DEFAULT_SEEDS, check_size};
use super::progress::Progress;
use super::row::{Row, in_run};
use super::workers::{self, Watch};
use crate::output::files::Owner;
use crate::scene::BASELINE;
use crate::{Error, Scene};
use course::Course;
use study::{Study, Variant};

/// Runs of a scene as it is and with each of its options, on the same seeds. Its findings open with
/// the answer in words.
///
/// ```
/// # use furor::{OptionStudy, Scene};
/// let scene = Scene::from_text(
///     "floor.walkable.rect = [0, 0, 10, 4]
///      exit = [{ area.rect = [9, 0, 10, 4] }]
///      crowd = [{ name = 'guests', count = 20 }]
///      option = [{ name = 'hurry', set.crowd.guests.speed = 2 }]",
/// )?;
/// let findings = OptionStudy::new(&scene)?.seeds(3)?.run(&|_| Ok(()))?;
/// assert_eq!(findings.rows().len(), 2 * 3);
/// println!("{findings}");
/// # Ok::<(), furor::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct OptionStudy {
    /// The scene as it is, and then with each option.
    scenes: Vec<Scene>,
    seeds: usize,
    out: Option<PathBuf>,
    command: String,
}

impl OptionStudy {
    /// On ten seeds from the scene's own. It fails unless the scene has options, and each is valid.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        if scene.options.is_empty() {
            let remedy = "add a table [[option]] with a `name`, and the keys that it changes, as in \
                `set = { \"crowd.fans.count\" = 500 }`";
            let cause = format!("the scene `{}` has no option to try", scene.name());
            return Err(Error::bad_input(cause).with_remedy(remedy));
        }
        let changed = scene.options().map(|name| scene.with_option(name));
        let scenes = [Ok(scene.clone())].into_iter().chain(changed).collect::<Result<_, _>>()?;
        Self { scenes, seeds: 0, out: None, command: String::new() }.seeds(DEFAULT_SEEDS)
    }

    /// How many seeds each runs on, counting up from the scene's.
    pub fn seeds(self, seeds: usize) -> Result<Self, Error> {
        check_size(&self.scenes[0], self.scenes.len(), seeds).map(|()| Self { seeds, ..self })
    }

    /// Writes the results, the report and its plots to a folder.
    pub fn out(self, folder: impl AsRef<Path>) -> Self {
        Self { out: Some(folder.as_ref().to_owned()), ..self }
    }

    /// The command line that the report gives for making it again.
    pub fn command(self, command: &str) -> Self {
        Self { command: command.to_owned(), ..self }
    }

    /// Makes every run, as many at once as rayon's current pool has threads. `progress` is called
    /// from those runs' threads, and stops the study by giving an error.
    pub fn run(
        &self,
        progress: &(dyn Fn(Progress) -> Result<(), Error> + Sync),
    ) -> Result<Findings, Error> {
        let (scene, seeds) = (&self.scenes[0], self.seeds);
        let open =
            |out: &PathBuf| ResultsFolder::open(out, Owner::Options, &report::plot_names(), scene);
        let folder = self.out.as_ref().map(open).transpose()?;
        let names = Vec::from_iter([BASELINE].into_iter().chain(scene.options()));
        let sums = Vec::from_iter(self.scenes.iter().map(|scene| Mutex::new(Course::new(scene))));
        let make = |run: usize, watch: Watch| {
            let (variant, seed) = (run / seeds, scene.seed() + (run % seeds) as u64);
            let scene = self.scenes[variant].with_seed(seed)?;
            let mut course = Course::new(&scene);
            let row = Row::run(&scene, false, &mut |simulation| {
                course.record(simulation);
                watch(simulation)
            });
            let name = names[variant];
            let row = row.map_err(|error| in_run(error, &format!("option={name}, seed={seed}")))?;
            sums[variant].lock().unwrap_or_else(PoisonError::into_inner).add(&course);
            Ok(Row { settings: vec![("option".into(), name.into())], ..row })
        };
        let rows = vec![OnceLock::new(); self.scenes.len() * seeds];
        let threads = workers::fill(&rows, seeds, &make, progress)?;
        let rows = Vec::from_iter(rows.into_iter().filter_map(OnceLock::into_inner));

        let variant = |(n, sum): (usize, Mutex<Course>)| Variant {
            name: names[n],
            scene: &self.scenes[n],
            rows: &rows[n * seeds..][..seeds],
            course: sum.into_inner().unwrap_or_else(PoisonError::into_inner).mean(),
        };
        let study = Study::new(sums.into_iter().enumerate().map(variant).collect());
        let provenance = Provenance { scene, seeds, threads, command: &self.command };
        let (findings, plots) = report::findings(&study, &provenance);
        folder
            .into_iter()
            .try_for_each(|folder| folder.write(&findings, &Vec::from_iter(&plots)))?;
        Ok(findings)
    }
}
