//! Records a run as `agents.csv`, `trajectories.txt`, `summary.json` and `report.html`.

use std::path::Path;

use rayon::prelude::*;

use super::finished_run::FinishedRun;
use super::heat_map::HeatMap;
use super::inner_life::{self, InnerLifeRecorder};
use super::time_series::TimeSeries;
use crate::Error;
use crate::output::files::{Draft, OutputFolder, csv_cell};
use crate::run::{Person, Simulation, Summary};
use crate::terms::cost::Timer;

const AGENTS: &str = "agents.csv";
const TRAJECTORIES: &str = "trajectories.txt";
const SUMMARY: &str = "summary.json";
const REPORT: &str = "report.html";

/// People whose rows one thread formats at a time.
const ROWS: usize = 2048;

/// Writes a run to a folder. Call [`Recorder::capture`] after each step and [`Recorder::finish`] at the
/// end; until then no file appears.
pub struct Recorder {
    folder: OutputFolder,
    agents: Draft,
    trajectories: Draft,
    inner_life: Option<InnerLifeRecorder>,
    /// Each crowd's name as a CSV cell.
    crowds: Vec<String>,
    time_series: TimeSeries,
    heat_map: HeatMap,
    steps_per_frame: u64,
    last_recorded: Option<u64>,
    seconds: f64,
}

impl Recorder {
    /// Starts recording, a frame `every` so many seconds. It refuses a folder where it would replace
    /// a file that furor did not write.
    pub fn new(
        folder: impl AsRef<Path>,
        simulation: &Simulation,
        every: f64,
    ) -> Result<Self, Error> {
        let step = simulation.scene().step();
        let steps = (every / step).round();
        if !(steps >= 1.0 && (steps * step - every).abs() < 1e-6) {
            let cause = format!(
                "cannot record every {every} s, which is not a whole number of steps of {step} s"
            );
            let nearest =
                (if steps >= 1.0 { steps.min(1e6) } else { 1.0 } * step * 1e6).round() / 1e6;
            return Err(Error::bad_input(cause)
                .with_remedy(format!("record every {nearest} s, or change the scene's `step`")));
        }
        let folder = OutputFolder::open(folder.as_ref(), &[AGENTS, TRAJECTORIES, SUMMARY, REPORT])?;
        // PedPy takes its unit from any comment, so the header holds nothing else.
        let header = format!("# framerate: {}\n# id frame x/m y/m\n", 1.0 / every);
        let mut recorder = Self {
            agents: folder.draft_of(
                AGENTS,
                b"time,id,crowd,x,y,group,leader,fear,anger,joy,sadness,action\n",
            )?,
            trajectories: folder.draft_of(TRAJECTORIES, header.as_bytes())?,
            inner_life: None,
            folder,
            crowds: simulation
                .world
                .env
                .setup
                .crowds
                .iter()
                .map(|crowd| csv_cell(&crowd.name).into_owned())
                .collect(),
            time_series: TimeSeries::new(&simulation.world),
            heat_map: HeatMap::new(&simulation.world),
            steps_per_frame: steps as u64,
            last_recorded: None,
            seconds: 0.0,
        };
        recorder.capture(simulation)?;
        Ok(recorder)
    }

    /// The same, and also records each mind's own state and memory in every frame, as
    /// `inner_life.csv`, and every act that a person does of its own accord, as `acts.csv`.
    pub fn with_inner_life(
        folder: impl AsRef<Path>,
        simulation: &Simulation,
        every: f64,
    ) -> Result<Self, Error> {
        let recorder = Self::new(folder, simulation, every)?;
        let mut inner_life = InnerLifeRecorder::new(&recorder.folder)?;
        if recorder.last_recorded.is_some() {
            inner_life.record_frame(simulation)?;
        }
        Ok(Self { inner_life: Some(inner_life), ..recorder })
    }

    /// Takes notes for the report, and records a frame if one is due.
    pub fn capture(&mut self, simulation: &Simulation) -> Result<(), Error> {
        let (start, steps) = (Timer::start(), simulation.world.env.clock.steps);
        self.time_series.record(&simulation.world);
        self.heat_map.record(&simulation.world);
        self.inner_life.iter_mut().try_for_each(|recorder| recorder.record_acts(simulation))?;
        self.seconds += start.seconds();
        if steps.is_multiple_of(self.steps_per_frame) {
            self.record(simulation, Some(steps / self.steps_per_frame))
        } else {
            Ok(())
        }
    }

    /// Records the last moment, writes the summary and the report, and gives all files their names.
    pub fn finish(self, simulation: &Simulation) -> Result<Summary, Error> {
        self.finish_among(simulation, &[])
    }

    /// The same, when the scene has also been run under `others` seeds, which both then cover.
    pub fn finish_among(
        mut self,
        simulation: &Simulation,
        others: &[Summary],
    ) -> Result<Summary, Error> {
        self.capture(simulation)?;
        // Trajectories have evenly spaced frames, so an end between two goes to `agents.csv` alone.
        self.record(simulation, None)?;
        let mut summary = simulation.summary();
        if !others.is_empty() {
            summary = summary.among(others);
        }
        let start = Timer::start();
        self.time_series.close(&simulation.world);
        let run = FinishedRun {
            simulation,
            summary: &summary,
            layout: simulation.scene().layout(),
            time_series: &self.time_series,
            heat_map: &self.heat_map,
        };
        let report = run.page().html();
        summary.seconds.observing += self.seconds + start.seconds();
        let json = serde_json::to_string_pretty(&summary)
            .map_err(|error| Error::failure(error.to_string()))?
            + "\n";
        let mut drafts = vec![
            self.agents,
            self.trajectories,
            self.folder.draft_of(SUMMARY, json.as_bytes())?,
            self.folder.draft_of(REPORT, report.as_bytes())?,
        ];
        match self.inner_life {
            Some(recorder) => drafts.extend(recorder.into_drafts()),
            // An earlier run's would pass for this one's.
            None => inner_life::FILES.iter().try_for_each(|name| self.folder.discard(name))?,
        }
        self.folder.keep(drafts)?;
        Ok(summary)
    }

    fn record(&mut self, simulation: &Simulation, frame: Option<u64>) -> Result<(), Error> {
        let (start, steps) = (Timer::start(), simulation.world.env.clock.steps);
        if self.last_recorded.replace(steps) == Some(steps) {
            return Ok(());
        }
        let (people, crowds, time): (Vec<Person>, _, _) =
            (simulation.people().collect(), &self.crowds, simulation.time().to_string());
        let format = |people: &[Person]| {
            let (mut agents, mut trajectories) =
                (RowBuffer(Vec::with_capacity(96 * people.len())), RowBuffer(Vec::new()));
            for &person in people {
                agents.agent(&time, &crowds[person.crowd()], person);
                frame.into_iter().for_each(|frame| trajectories.trajectory(frame, person));
            }
            (agents.0, trajectories.0)
        };
        for (agents, trajectories) in people.par_chunks(ROWS).map(format).collect::<Vec<_>>() {
            self.agents.put(&agents)?;
            self.trajectories.put(&trajectories)?;
        }
        self.inner_life.iter_mut().try_for_each(|recorder| recorder.record_frame(simulation))?;
        self.seconds += start.seconds();
        Ok(())
    }
}

/// Rows of text. Numbers are written by hand, since `format!` would cost more than the step itself.
struct RowBuffer(Vec<u8>);

impl RowBuffer {
    fn agent(&mut self, time: &str, crowd: &str, person: Person) {
        let [x, y] = person.position();
        self.text(time)
            .text(",")
            .whole(person.id().into())
            .text(",")
            .text(crowd)
            .text(",")
            .decimal(x)
            .text(",")
            .decimal(y)
            .text(",");
        if let Some(group) = person.group() {
            self.whole(group.id().into());
        }
        self.text(if person.is_leader() { ",1," } else { ",0," });
        for level in person.emotions().to_array() {
            self.decimal(level.into()).text(",");
        }
        self.text(person.action().name()).text("\n");
    }

    fn trajectory(&mut self, frame: u64, person: Person) {
        let [x, y] = person.position();
        self.whole(person.id().into())
            .text(" ")
            .whole(frame)
            .text(" ")
            .decimal(x)
            .text(" ")
            .decimal(y)
            .text("\n");
    }

    #[inline]
    fn text(&mut self, text: &str) -> &mut Self {
        self.0.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    fn whole(&mut self, number: u64) -> &mut Self {
        self.text(itoa::Buffer::new().format(number))
    }

    /// To four decimals.
    #[inline]
    fn decimal(&mut self, number: f64) -> &mut Self {
        let scaled = (number.abs() * 1e4 + 0.5) as u64;
        if number < 0.0 && scaled > 0 {
            self.0.push(b'-');
        }
        self.whole(scaled / 10_000).text(".");
        self.0.extend([1000, 100, 10, 1].map(|place| b'0' + (scaled / place % 10) as u8));
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_read_as_the_standard_formatter_writes_them() {
        for number in [0.0, 1.0, -0.12344, 0.99996, 5_648_996.123_46, -12.000_04] {
            let mut row = RowBuffer(Vec::new());
            row.decimal(number);
            assert_eq!(String::from_utf8(row.0).unwrap(), format!("{number:.4}"));
        }
    }
}
