//! `furor schema`: the JSON Schema of scene files.

use furor::{Error, Scene};

use crate::terminal;

/// Print the JSON Schema of scene files, which gives editors completion
#[derive(clap::Args)]
#[command(after_help = "Examples:
  furor schema > scene.schema.json

Then start a scene with the line
  #:schema ./scene.schema.json")]
pub struct Schema {}

pub fn schema(_: &Schema) -> Result<(), Error> {
    terminal::print(Scene::schema())
}
