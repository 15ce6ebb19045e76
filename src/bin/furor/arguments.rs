//! The options that several commands share.

use std::path::PathBuf;

use clap::Args;
use furor::{Architecture, Error, Scene};

use crate::terminal;

/// Which scene, and under which architecture.
#[derive(Args)]
pub struct SceneChoice {
    /// A scene file, or the name of a built-in scene
    pub scene: PathBuf,
    /// The architecture: an id such as none, 3a, 5b or overlay, or a file; `furor list` shows the ids
    #[arg(short, long, value_name = "ID|FILE")]
    pub architecture: Option<PathBuf>,
    #[command(flatten)]
    pub changes: Changes,
}

/// Changes to a scene, and how to compute it.
#[derive(Args, Clone, Default)]
pub struct Changes {
    /// The mind; `furor list` shows them
    #[arg(long, value_name = "NAME")]
    pub mind: Option<String>,
    /// The seed of every random draw
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i64).range(0..), allow_negative_numbers = true)]
    pub seed: Option<i64>,
    /// The longest that a run lasts, in seconds
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    pub duration: Option<f64>,
    /// Set any key of the scene, as in crowd.fans.count=500 or architecture.pull=0.3; repeatable
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    pub set: Vec<(String, String)>,
    /// Take the scene's option of this name
    #[arg(long, value_name = "NAME")]
    pub option: Option<String>,
    /// Threads to compute on; results do not depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

pub fn key_and_value(text: &str) -> Result<(String, String), String> {
    let (key, value) = text
        .split_once('=')
        .filter(|(key, _)| !key.trim().is_empty())
        .ok_or("write KEY=VALUE, as in seed=2")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}

impl SceneChoice {
    /// Opens the scene, and prints its warnings.
    pub fn open(&self) -> Result<Scene, Error> {
        let scene = self.open_quietly()?;
        scene.warnings().iter().for_each(terminal::warn_of);
        let cut_off = if scene.plan_notes().is_empty() { Vec::new() } else { scene.cut_off() };
        let area: f64 =
            cut_off.iter().map(|part| part.square_metres).filter(|&area| area >= 1.0).sum();
        if area > 0.0 {
            terminal::warn(format!(
                "{area:.0} m² of the plan's floor is cut off\n  help: `furor check` says where"
            ));
        }
        Ok(scene)
    }

    pub fn open_quietly(&self) -> Result<Scene, Error> {
        self.changes.open(
            &self.scene,
            self.architecture.as_ref().map(Architecture::open).transpose()?.as_ref(),
        )
    }
}

impl Changes {
    /// Opens a scene with these changes, under `architecture` if one is given.
    pub fn open(
        &self,
        scene: &std::path::Path,
        architecture: Option<&Architecture>,
    ) -> Result<Scene, Error> {
        let flags = [
            ("mind", self.mind.clone()),
            ("seed", self.seed.map(|seed| seed.to_string())),
            ("duration", self.duration.map(|seconds| format!("{seconds:?}").to_lowercase())),
        ];
        let flags = flags.iter().filter_map(|(key, value)| Some((*key, value.as_deref()?)));
        let settings =
            self.set.iter().map(|(key, value)| (key.as_str(), value.as_str())).chain(flags);
        // Fields of the architecture are set on the one that is chosen.
        let (fields, keys): (Vec<_>, Vec<_>) =
            settings.partition(|(key, _)| key.starts_with("architecture."));
        let scene = Scene::open_with(scene, &keys)?;
        let scene = architecture
            .map_or(Ok(scene.clone()), |architecture| scene.with_architecture(architecture))?;
        let scene = if fields.is_empty() { scene } else { scene.with(&fields)? };
        // Last, as in `furor options`.
        self.option.as_ref().map_or(Ok(scene.clone()), |name| scene.with_option(name))
    }

    /// Does `work` on a pool of the threads asked for. From inside it, a parallel phase starts sooner.
    pub fn on_threads<T: Send>(
        &self,
        work: impl FnOnce() -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build();
        pool.map_err(|error| Error::failure(format!("cannot start the threads: {error}")))?
            .install(work)
    }
}
