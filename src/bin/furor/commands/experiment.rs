//! What `compare`, `sweep` and `options` have in common: their options, their progress bar and their output.

use std::path::{Path, PathBuf};

use furor::{Error, Findings, Progress, Scene};

use crate::arguments::Changes;
use crate::terminal::{self, count};

/// Hears of progress, and may stop the experiment.
type Listener<'a> = &'a (dyn Fn(Progress) -> Result<(), Error> + Sync);

/// Keys and their values.
type Settings<'a> = Vec<(&'a str, &'a str)>;

/// Many runs of one scene.
#[derive(clap::Args)]
pub struct Batch {
    /// How many seeds, counting up from the scene's or from --seed
    #[arg(long, value_name = "N", default_value_t = 10, allow_negative_numbers = true)]
    pub seeds: usize,
    /// Write results.csv, findings.json, report.html and its plots to this folder
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Print one JSON object instead of a table
    #[arg(long)]
    json: bool,
}

/// The same, under architectures that the command chooses.
#[derive(clap::Args)]
pub struct Experiment {
    #[command(flatten)]
    pub batch: Batch,
    #[command(flatten)]
    pub changes: Changes,
    /// Skip the quality measures
    #[arg(long)]
    pub no_observe: bool,
}

impl Experiment {
    /// The scene, and apart from it the `architecture.FIELD` settings, which are for every
    /// architecture that has them.
    pub fn open(&self, scene: &Path) -> Result<(Scene, Settings<'_>), Error> {
        let is_field = |key: &str| key.starts_with("architecture.");
        let mut changes = self.changes.clone();
        changes.set.retain(|(key, _)| !is_field(key));
        let settings = self.changes.set.iter().map(|(key, value)| (key.as_str(), value.as_str()));
        let scene = changes.open(scene, None)?;
        scene.warnings().iter().for_each(terminal::warn_of);
        Ok((scene, settings.filter(|(key, _)| is_field(key)).collect()))
    }
}

impl Batch {
    /// Runs it under a progress bar, and prints what it found.
    pub fn run(
        &self,
        changes: &Changes,
        run: &(dyn Fn(Listener) -> Result<Findings, Error> + Sync),
    ) -> Result<(), Error> {
        let bar = terminal::progress(1000);
        let listen = |Progress { done, total, share, .. }| {
            bar.set_position(bar.position().max((1000.0 * share) as u64));
            let left = indicatif::HumanDuration(bar.eta());
            let left =
                if bar.elapsed().as_secs() < 3 { String::new() } else { format!(", {left} left") };
            bar.set_message(format!(
                "{} of {} runs{left}",
                count(done as u64),
                count(total as u64)
            ));
            terminal::check_interrupt()
        };
        let findings = changes.on_threads(|| run(&listen));
        drop(bar);
        if self.json {
            return terminal::print_json(&findings?);
        }
        let ending = match &self.out {
            Some(folder) => format!("The report is {}", folder.join("report.html").display()),
            None => "For the intervals and plots, add --out DIR and open its report.html".into(),
        };
        terminal::print(format!("{}\n\n{ending}", findings?))
    }
}

/// This command as it would be typed in a shell.
pub fn command_line() -> String {
    let quote = |word: String| {
        let is_plain = |one: char| one.is_alphanumeric() || "-_=.,/:+".contains(one);
        if word.chars().all(is_plain) { word } else { format!("'{}'", word.replace('\'', r"'\''")) }
    };
    let words = std::env::args_os().skip(1).map(|word| quote(word.to_string_lossy().into_owned()));
    ["furor".to_owned()].into_iter().chain(words).collect::<Vec<_>>().join(" ")
}
