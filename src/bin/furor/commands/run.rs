//! `furor run`: one run or one for each of several seeds, as a table or as JSON, and recorded if asked.

use std::path::PathBuf;
use std::time::Instant;

use furor::{
    CrowdQuality, Error, Jam, Measure, Options, Quality, Recorder, Scene, Seeds, Simulation,
    Summary,
};
use rayon::prelude::*;

use crate::arguments::SceneChoice;
use crate::terminal::{self, count};

/// The most people in a scene whose seeds run side by side. A larger one fills the cores by itself.
const SMALL: u64 = 20_000;

/// Run a scene, and sum it up
#[derive(clap::Args)]
#[command(after_help = "Examples:
  furor run titanic -a 3a
  furor run night-club --seeds 20 --out debrief
  furor run hall.toml --set crowd.fans.count=500 --out results --json")]
pub struct Run {
    #[command(flatten)]
    choice: SceneChoice,
    /// Record the run in this folder, with a debrief as report.html
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Seconds between recorded frames [default: 0.5]
    #[arg(long, value_name = "S", requires = "out", allow_negative_numbers = true)]
    every: Option<f64>,
    /// Also record each mind's own state and people's acts, as inner_life.csv and acts.csv
    #[arg(long, requires = "out")]
    inner_life: bool,
    /// Run under this many seeds, for the distribution of results; the first is the one recorded
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=10_000), allow_negative_numbers = true)]
    seeds: Option<u64>,
    /// Skip the quality measures
    #[arg(long)]
    no_observe: bool,
    /// Print one JSON object instead of a table
    #[arg(long)]
    json: bool,
}

pub fn run(run: &Run) -> Result<(), Error> {
    let (summary, scene) = run.choice.changes.on_threads(|| simulate(run))?;
    warn_of_jams(&summary.jams);
    summary.seeds.iter().for_each(warn_of_jammed_seeds);
    if run.json {
        return terminal::print_json(&summary);
    }
    let report = run.out.as_ref().map(|folder| folder.join("report.html"));
    let ending = report.map(|file| format!("\n\nThe debrief is {}", file.display()));
    terminal::print(table(&summary, &scene) + &ending.unwrap_or_default())
}

fn simulate(run: &Run) -> Result<(Summary, Scene), Error> {
    let scene = run.choice.open()?;
    let mut simulation =
        Simulation::with_options(&scene, Options::default().observe(!run.no_observe))?;
    let every = run.every.unwrap_or_else(|| (0.5 / scene.step()).round() * scene.step());
    let record = if run.inner_life { Recorder::with_inner_life } else { Recorder::new };
    let mut recorder =
        run.out.as_ref().map(|folder| record(folder, &simulation, every)).transpose()?;
    let (bar, mut shown) = (terminal::progress(1000), Instant::now());
    while !simulation.is_finished() {
        terminal::check_interrupt()?;
        simulation.step();
        recorder.iter_mut().try_for_each(|recorder| recorder.capture(&simulation))?;
        if !bar.is_hidden() && shown.elapsed().as_millis() >= 100 {
            // The run ends when the time is up or the floor is empty, whichever is nearer.
            let people = simulation.headcount();
            let done = (simulation.time() / scene.duration())
                .max(people.left as f64 / people.entered.max(1) as f64);
            bar.set_position(bar.position().max((1000.0 * done) as u64));
            bar.set_message(format!("{:.0} s, {} inside", simulation.time(), count(people.inside)));
            shown = Instant::now();
        }
    }
    drop(bar);
    let others = under_further_seeds(&scene, run.seeds.unwrap_or(1) - 1)?;
    let summary = match recorder {
        Some(recorder) => recorder.finish_among(&simulation, &others)?,
        None => simulation.summary(),
    };
    Ok((if run.seeds.is_some() { summary.among(&others) } else { summary }, scene))
}

fn warn_of_jams(jams: &[Jam]) {
    const MOST_SHOWN: usize = 5;
    for jam in jams.iter().take(MOST_SHOWN) {
        terminal::warn(format!("stuck: {jam}"));
    }
    if jams.len() > MOST_SHOWN {
        terminal::warn(format!("--json lists all {} jams", jams.len()));
    }
}

fn warn_of_jammed_seeds(seeds: &Seeds) {
    let jammed = || seeds.runs.iter().filter(|run| run.stuck > 0);
    if let Some(worst) = jammed().max_by_key(|run| run.stuck) {
        terminal::warn(format!(
            "stuck: people in {} of {} runs, and the most, {}, under --seed {}",
            jammed().count(),
            seeds.runs.len(),
            count(worst.stuck),
            worst.seed
        ));
    }
}

/// Runs a scene under each of the seeds that follow its own.
fn under_further_seeds(scene: &Scene, runs: u64) -> Result<Vec<Summary>, Error> {
    let bar = terminal::progress(runs).with_message("further seeds");
    let finish = |&seed: &u64| {
        let options = Options::default().observe(false);
        let mut simulation = Simulation::with_options(&scene.with_seed(seed)?, options)?;
        while !simulation.is_finished() {
            terminal::check_interrupt()?;
            simulation.step();
        }
        bar.inc(1);
        Ok(simulation.summary())
    };
    let seeds: Vec<u64> = (1..=runs).map(|n| scene.seed() + n).collect();
    let people = || scene.layout().crowds.iter().map(|crowd| u64::from(crowd.count)).sum::<u64>();
    if runs > 1 && people() <= SMALL {
        seeds.par_iter().map(finish).collect()
    } else {
        seeds.iter().map(finish).collect()
    }
}

/// What a designer wants first, and then what a researcher does.
fn table(summary: &Summary, scene: &Scene) -> String {
    let (work, seconds) = (summary.work, summary.seconds);
    let throughput = work.agent_steps as f64 / (seconds.movement + seconds.emotion).max(1e-9);
    let headlines = summary.headlines(scene).into_iter();
    let mut rows = Vec::from_iter(headlines.map(|(label, line)| [label.to_owned(), line]));
    if let Some(first) = rows.iter().position(|[label, _]| label == "seeds") {
        rows.insert(first, Default::default());
    }
    let Summary { architecture, mind, seed, simulated_seconds, .. } = summary;
    let run =
        format!("architecture {architecture}, mind {mind}, seed {seed}, {simulated_seconds} s");
    rows.extend([Default::default(), ["run".into(), run]]);
    let [appraisals, updates, messages] =
        [work.appraisals, work.state_updates, work.messages].map(count);
    rows.extend([
        [
            "work".into(),
            format!("{appraisals} appraisals, {updates} state updates, {messages} messages"),
        ],
        [
            "wall time".into(),
            format!(
                "{:.2} s set-up, {:.2} s movement, {:.2} s emotion, {:.2} s observing",
                seconds.setup, seconds.movement, seconds.emotion, seconds.observing
            ),
        ],
        ["throughput".into(), format!("{:.2} million agent-steps a second", throughput / 1e6)],
        ["digest".to_owned(), summary.digest.clone()],
    ]);
    let quality = summary
        .quality
        .map(|quality| format!("\n\n{}", quality_table(&quality, &summary.quality_by_crowd)));
    terminal::table(rows) + &quality.unwrap_or_default()
}

/// With a column for each of a few crowds; `--json` has them all.
fn quality_table(quality: &Quality, crowds: &[CrowdQuality]) -> String {
    const MOST_CROWDS: usize = 4;
    let crowds = if (2..=MOST_CROWDS).contains(&crowds.len()) { crowds } else { &[] };
    let row = |&measure: &Measure| {
        let value =
            |of: &Quality| of.get(measure).map_or("-".into(), |value| format!("{value:.3}"));
        let mut row = vec![measure.name().into(), value(quality), count(quality.cases(measure))];
        row.extend(crowds.iter().map(|crowd| value(&crowd.quality)));
        row.push(measure.meaning().into());
        row
    };
    let names = crowds.iter().map(|crowd| crowd.crowd.chars().take(16).collect());
    let header =
        Vec::from_iter(["quality", "value", "cases"].map(String::from).into_iter().chain(names));
    terminal::table(std::iter::once(header).chain(Measure::ALL.iter().map(row)))
}
