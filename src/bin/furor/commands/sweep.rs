//! `furor sweep`: every combination of some settings, on all cores.

use std::path::PathBuf;

use furor::{Error, Sweep};

use super::experiment::{Experiment, command_line};

/// Run every combination of some settings; with --out, the same command resumes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  furor sweep titanic --vary architecture=none,1,5b --vary emotion.half_life=5,10,20 --out results
  furor sweep temporary-member -a 1 --vary architecture.pull=0.1,0.3,1 --seeds 20")]
pub struct Arguments {
    /// A scene file, or the name of a built-in scene
    scene: PathBuf,
    /// A scene key, `mind`, `architecture` or `architecture.FIELD`, and its values; repeatable
    #[arg(long, value_name = "KEY=A,B,C", value_parser = key_and_values)]
    vary: Vec<(String, String)>,
    /// The architecture: an id or a file; several, parted by commas, are varied
    #[arg(short, long, value_name = "ID|FILE,...")]
    architecture: Option<String>,
    #[command(flatten)]
    experiment: Experiment,
}

fn key_and_values(text: &str) -> Result<(String, String), &'static str> {
    crate::arguments::key_and_value(text).or(Err("write KEY=A,B,C, as in duration=30,60"))
}

pub fn sweep(arguments: &Arguments) -> Result<(), Error> {
    let experiment = &arguments.experiment;
    let (scene, fields) = experiment.open(&arguments.scene)?;
    let mut sweep = Sweep::new(&scene).observe(!experiment.no_observe).command(&command_line());
    if let Some(architectures) = &arguments.architecture {
        sweep = sweep.vary("architecture", &split(architectures))?;
    }
    for (key, values) in &arguments.vary {
        sweep = sweep.vary(key, &split(values))?;
    }
    // As keys with one value, these are set on each architecture that has them.
    for (key, value) in fields {
        sweep = sweep.vary(key, &[value])?;
    }
    sweep = sweep.seeds(experiment.batch.seeds)?;
    if let Some(folder) = &experiment.batch.out {
        sweep = sweep.out(folder);
    }
    experiment.batch.run(&experiment.changes, &|progress| sweep.run(progress))
}

/// Parts a list at the commas that are not inside brackets or quotes.
fn split(list: &str) -> Vec<&str> {
    let (mut depth, mut quote, mut last) = (0usize, None, ',');
    let is_separator = |character: char| {
        match (quote, character) {
            (Some(open), _) if open == character && (open, last) != ('"', '\\') => quote = None,
            (Some(_), _) => {}
            // An apostrophe inside a word opens nothing.
            (None, '"' | '\'') if !last.is_alphanumeric() => quote = Some(character),
            (None, '[' | '{' | '(') => depth += 1,
            (None, ']' | '}' | ')') => depth = depth.saturating_sub(1),
            (None, _) => {}
        }
        last = character;
        character == ',' && depth == 0 && quote.is_none()
    };
    list.split(is_separator).collect()
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn commas_inside_a_value_do_not_part_it() {
        assert_eq!(split("1,{ mean = 1, sd = 2 },[3, 4]"), ["1", "{ mean = 1, sd = 2 }", "[3, 4]"]);
        assert_eq!(split(r#""a,b",'c,d',o'clock,e"#), [r#""a,b""#, "'c,d'", "o'clock", "e"]);
        assert_eq!(split("POLYGON ((0 0, 1 0, 1 1)),x").len(), 2);
    }
}
