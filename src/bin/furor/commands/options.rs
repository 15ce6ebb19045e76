//! `furor options`: a scene's options against the scene as it is, on the same seeds.

use furor::{Error, OptionStudy};

use super::experiment::{Batch, command_line};
use crate::arguments::SceneChoice;

/// Try each [[option]] of a scene against the scene as it is, and say which helps most
#[derive(clap::Args)]
#[command(after_help = "Examples:
  furor options concert-entrance --out options
  furor options hall.toml --seeds 30 --set crowd.fans.count=2000 --json")]
pub struct Arguments {
    #[command(flatten)]
    choice: SceneChoice,
    #[command(flatten)]
    batch: Batch,
}

pub fn options(Arguments { choice, batch }: &Arguments) -> Result<(), Error> {
    if choice.changes.option.is_some() {
        return Err(Error::bad_input(
            "`furor options` tries every option, so --option means nothing",
        )
        .with_remedy("to leave one out, add --set 'option.NAME.enabled=false'"));
    }
    let study = OptionStudy::new(&choice.open()?)?.seeds(batch.seeds)?.command(&command_line());
    let study = batch.out.iter().fold(study, OptionStudy::out);
    batch.run(&choice.changes, &|progress| study.run(progress))
}
