//! `furor view`: the window, on a scene or on the default one.

use std::path::PathBuf;

use furor::{Architecture, Error, Scene};

use crate::arguments::Changes;
use crate::viewer::{self, Launch, Studio};

/// Points, unless `--size` says otherwise.
const SIZE: [u16; 2] = [1280, 720];

/// Watch, direct and edit a scene in a window
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:
  furor view titanic
  furor view flooding-ship --trainee
  furor view office.dxf
  furor view hall.toml -a none,3a,5b")]
pub struct View {
    /// A scene file, a floor plan, or the name of a built-in scene [default: the first built-in one]
    scene: Option<PathBuf>,
    /// The architecture, or up to nine to show side by side, as in none,3a,mine.toml
    #[arg(short, long, value_name = "ID|FILE", value_delimiter = ',')]
    architecture: Vec<PathBuf>,
    #[command(flatten)]
    changes: Changes,
    /// Open the exercise for a trainee: on its briefing, and without the instructor's tools
    #[arg(long, conflicts_with = "at")]
    trainee: bool,
    /// Start paused, this many seconds into the run
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    at: Option<f64>,
    /// The window's size, in pixels at normal density [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u16; 2]>,
}

pub fn view(view: &View) -> Result<(), Error> {
    let default = || Scene::built_in_names().next().unwrap_or_default().into();
    let path = view.scene.clone().unwrap_or_else(default);
    let (threads, size) = (view.changes.threads.map_or(0, usize::from), view.size.unwrap_or(SIZE));
    let ending = path.extension().unwrap_or_default();
    if viewer::PLAN_ENDINGS.iter().any(|plan| ending.eq_ignore_ascii_case(plan)) {
        return viewer::show(Studio::on_plan(&plan_alone(view, path)?, threads)?, size);
    }
    let architectures = view.architecture.iter().map(Architecture::open);
    let architectures = architectures.collect::<Result<Vec<_>, _>>()?;
    let is_set = view.changes.set.iter().any(|(key, _)| key.starts_with("architecture"));
    let launch = Launch {
        follows_lesson: architectures.is_empty() && !is_set,
        scene: view.changes.open(&path, architectures.first())?,
        path,
        architectures,
        at: view.at,
        is_copy: view.changes.option.is_some(),
        is_training: view.trainee,
        threads,
    };
    viewer::show(Studio::new(launch)?, size)
}

/// Refuses a plan that is missing, and whatever concerns a scene, since there is none yet.
fn plan_alone(view: &View, plan: PathBuf) -> Result<PathBuf, Error> {
    let Changes { mind, seed, duration, set, option, .. } = &view.changes;
    let is_changed = mind.is_some() || seed.is_some() || duration.is_some() || option.is_some();
    if is_changed || view.trainee || view.at.is_some() || set.len() + view.architecture.len() > 0 {
        return Err(Error::bad_input(format!(
            "{} is a plan, and these options concern a scene",
            plan.display()
        ))
        .with_remedy("leave them out, or make a scene first with `furor new FILE --plan PLAN`"));
    }
    plan.canonicalize()
        .map_err(|error| Error::bad_input(format!("cannot read {}: {error}", plan.display())))
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|seconds| *seconds >= 0.0).ok_or("give a number of seconds, from 0")
}

fn size(text: &str) -> Result<[u16; 2], &'static str> {
    let side = |text: &str| text.parse().ok().filter(|pixels| (400..=8192).contains(pixels));
    let sides =
        text.split_once('x').and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("write it as 1920x1080, with each side from 400 to 8192")
}
