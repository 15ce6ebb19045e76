//! `furor compare`: several architectures on the same crowds and seeds.

use std::path::PathBuf;

use furor::{Architecture, Comparison, Error};

use super::experiment::{Experiment, command_line};
use crate::terminal;

/// Compare architectures on one scene: their quality, and their cost
#[derive(clap::Args)]
#[command(after_help = "Examples:
  furor compare titanic --out results
  furor compare hall.toml -a none,3a,mine.toml --seeds 20 --same-paths")]
pub struct Compare {
    /// A scene file, or the name of a built-in scene
    scene: PathBuf,
    /// The architectures: ids or files, parted by commas; `all` is the control and the eight [default: all]
    #[arg(short, long, value_name = "ID|FILE,...", value_delimiter = ',')]
    architecture: Vec<String>,
    /// Have everyone move as if calm, so that all architectures face the same movement
    #[arg(long)]
    same_paths: bool,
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
    let architectures: Vec<_> =
        architectures.iter().map(|one| one.with(&fields)).collect::<Result<_, _>>()?;
    let mut comparison = Comparison::new(&scene)
        .architectures(&architectures)?
        .seeds(experiment.seeds)?
        .same_paths(compare.same_paths)
        .observe(!experiment.no_observe)
        .command(&command_line());
    if let Some(folder) = &experiment.out {
        comparison = comparison.out(folder);
    }
    experiment.run(&|progress| comparison.run(progress))
}
