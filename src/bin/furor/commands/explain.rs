//! `furor explain`: why one person feels and acts as it does.

use std::path::PathBuf;

use furor::{Error, PersonId};

use crate::arguments::SceneChoice;
use crate::{files, terminal};

/// Every provenance file starts with this namespace, by which furor knows that it may replace it.
const MARK: &[u8] = b"\"furor\": \"urn:furor:\"";

/// Say why a person feels and acts as it does, back to the first event
#[derive(clap::Args)]
#[command(after_help = "Examples:
  furor explain titanic --agent 22 --at 10
  furor explain leader-selection -a 4a --agent 3 --at 35 --prov why.json")]
pub struct Explain {
    #[command(flatten)]
    choice: SceneChoice,
    /// The person's id
    #[arg(long, value_name = "ID")]
    agent: PersonId,
    /// The moment, in seconds
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    at: f64,
    /// Also write the explanation as W3C PROV-JSON
    #[arg(long, value_name = "FILE")]
    prov: Option<PathBuf>,
    /// Print one JSON object instead of sentences
    #[arg(long)]
    json: bool,
}

pub fn explain(explain: &Explain) -> Result<(), Error> {
    explain.prov.iter().try_for_each(|path| files::check_replaceable(path, MARK))?;
    let explanation = explain
        .choice
        .changes
        .on_threads(|| explain.choice.open()?.explain(explain.agent, explain.at))?;
    explain
        .prov
        .iter()
        .try_for_each(|path| files::write_whole(path, explanation.to_prov_json().as_bytes()))?;
    if explain.json { terminal::print_json(&explanation) } else { terminal::print(explanation) }
}
