//! `furor compare`: several architectures on the same crowds and seeds.

use std::path::PathBuf;

use furor::{Architecture, Comparison, Error};

use super::experiment::{Experiment, command_line};
use crate::terminal;

/// Compare architectures on one scene: their quality, and their cost
#[derive(clap::Args)]
#[command(after_help = "Examples:
  furor compare titanic --out results
  furor compare hall.toml -a none,3a,mine.toml --seeds 20 --same-paths
  furor compare leader-selection -a none,1,5b,overlay --curves --out curves")]
pub struct Compare {
    /// A scene file, or the name of a built-in scene
    scene: PathBuf,
    /// The architectures: ids or files, parted by commas; `all` is the control and the eight [default: all]
    #[arg(short, long, value_name = "ID|FILE,...", value_delimiter = ',')]
    architecture: Vec<String>,
    /// Have everyone move as if calm, so that all architectures face the same movement
    #[arg(long)]
    same_paths: bool,
    /// Also run each architecture at other strengths, draw the curves, and compare at matched consistency
    #[arg(long)]
    curves: bool,
    /// The strengths along the curves [default: 0.03,0.1,0.25,0.5,1,2,4]
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', allow_negative_numbers = true)]
    strengths: Vec<f64>,
    /// The levels of consistency at which to compare the curves [default: three, between the control's and 1]
    #[arg(
        long = "match",
        value_name = "A,B,C",
        value_delimiter = ',',
        allow_negative_numbers = true
    )]
    levels: Vec<f64>,
    #[command(flatten)]
    experiment: Experiment,
}

pub fn compare(compare: &Compare) -> Result<(), Error> {
    let experiment = &compare.experiment;
    let (scene, fields) = experiment.open(&compare.scene)?;
    if experiment.changes.set.iter().any(|(key, _)| key == "architecture") {
        return Err(Error::bad_input("a comparison sets `architecture` itself")
            .with_remedy("choose the architectures with -a"));
    }
    let mut architectures = Vec::new();
    for name in &compare.architecture {
        match name.trim() {
            "all" => architectures.extend(Architecture::built_in()),
            name => architectures.push(Architecture::open(name)?),
        }
    }
    architectures.iter().flat_map(Architecture::warnings).for_each(terminal::warn_of);
    if architectures.is_empty() {
        architectures = Architecture::built_in();
    }
    let fields: Vec<_> = fields
        .iter()
        .map(|&(key, value)| (key.trim_start_matches("architecture."), value))
        .collect();
    let mut comparison = Comparison::new(&scene)
        .architectures(&architectures)?
        .fields(&fields)
        .seeds(experiment.batch.seeds)?
        .same_paths(compare.same_paths)
        .observe(!experiment.no_observe)
        .command(&command_line());
    if compare.curves || !compare.strengths.is_empty() || !compare.levels.is_empty() {
        comparison = comparison.curves(&compare.strengths)?.matched_at(&compare.levels)?;
    }
    if let Some(folder) = &experiment.batch.out {
        comparison = comparison.out(folder);
    }
    experiment.batch.run(&experiment.changes, &|progress| comparison.run(progress))
}
