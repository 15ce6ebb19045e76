//! `furor run`: one run, as a table or as JSON, and recorded if asked.

use std::path::PathBuf;
use std::time::Instant;

use furor::{Error, Measure, Options, Quality, Recorder, Simulation, Summary};

use crate::arguments::SceneChoice;
use crate::terminal::{self, count};

/// Run a scene once, and sum it up
#[derive(clap::Args)]
#[command(after_help = "Examples:
  furor run titanic -a 3a
  furor run hall.toml --set crowd.fans.count=500 --out results --json")]
pub struct Run {
    #[command(flatten)]
    choice: SceneChoice,
    /// Record the run in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Seconds between recorded frames [default: 0.5]
    #[arg(long, value_name = "S", requires = "out", allow_negative_numbers = true)]
    every: Option<f64>,
    /// Skip the quality measures
    #[arg(long)]
    no_observe: bool,
    /// Print one JSON object instead of a table
    #[arg(long)]
    json: bool,
}

pub fn run(run: &Run) -> Result<(), Error> {
    let summary = run.choice.changes.on_threads(|| simulate(run))?;
    if run.json { terminal::print_json(&summary) } else { terminal::print(table(&summary)) }
}

fn simulate(run: &Run) -> Result<Summary, Error> {
    let scene = run.choice.open()?;
    let mut simulation =
        Simulation::with_options(&scene, Options::default().observe(!run.no_observe))?;
    let every = run.every.unwrap_or_else(|| (0.5 / scene.step()).round() * scene.step());
    let mut recorder =
        run.out.as_ref().map(|folder| Recorder::new(folder, &simulation, every)).transpose()?;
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
    recorder.map_or_else(|| Ok(simulation.summary()), |recorder| recorder.finish(&simulation))
}

fn table(summary: &Summary) -> String {
    let (people, work, seconds) = (summary.people, summary.work, summary.seconds);
    let others =
        [(people.trapped, "trapped"), (people.down, "down"), (people.waiting, "waiting to enter")];
    let others: String = others
        .iter()
        .filter(|(n, _)| *n > 0)
        .map(|(n, what)| format!(", {} {what}", count(*n)))
        .collect();
    let throughput = work.agent_steps as f64 / (seconds.movement + seconds.emotion).max(1e-9);
    let mut rows = vec![
        ["scene".into(), summary.scene.clone()],
        [
            "run".into(),
            format!(
                "architecture {}, mind {}, seed {}",
                summary.architecture, summary.mind, summary.seed
            ),
        ],
        ["simulated".into(), format!("{} s", summary.simulated_seconds)],
        [
            "evacuation".into(),
            summary
                .evacuation_seconds
                .map_or("not everyone left".into(), |time| format!("{time} s")),
        ],
        [
            "people".into(),
            format!(
                "{} entered, {} left, {} inside{others}",
                count(people.entered),
                count(people.left),
                count(people.inside)
            ),
        ],
    ];
    rows.extend(summary.outcome.iter().map(|outcome| ["outcome".into(), outcome.clone()]));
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
    let quality = summary.quality.map(|quality| format!("\n\n{}", quality_table(&quality)));
    terminal::table(rows) + &quality.unwrap_or_default()
}

fn quality_table(quality: &Quality) -> String {
    let row = |&measure: &Measure| {
        let value = quality.get(measure).map_or("-".into(), |value| format!("{value:.3}"));
        [measure.name().into(), value, count(quality.cases(measure)), measure.meaning().into()]
    };
    let header = ["quality", "value", "cases", ""].map(String::from);
    terminal::table(std::iter::once(header).chain(Measure::ALL.iter().map(row)))
}
