//! Records a run as `agents.csv`, `trajectories.txt`, `summary.json`, `scene.toml` and `report.html`.

use std::path::Path;

use rayon::prelude::*;

use super::finished_run::FinishedRun;
use super::inner_life::{self, InnerLifeRecorder};
use super::notes::Notes;
use super::rerun;
use crate::Error;
use crate::output::files::{Draft, OutputFolder, Owner, SUMMARY, csv_cell};
use crate::output::occasion::Occasion;
use crate::output::scene_copy;
use crate::run::{Person, Simulation, Summary};
use crate::terms::cost::Timer;

const AGENTS: &str = "agents.csv";
const TRAJECTORIES: &str = "trajectories.txt";
const REPORT: &str = "report.html";

/// People whose rows one thread formats at a time.
const ROWS: usize = 2048;

/// Writes a run to a folder. Call [`Recorder::capture`] after each step and [`Recorder::finish`] at the
/// end; until then no file appears.
pub struct Recorder {
    agents: Draft,
    /// Everyone's; and then, if there are several storeys, those on each.
    trajectories: Vec<Draft>,
    inner_life: Option<InnerLifeRecorder>,
    /// Each crowd's name as a CSV cell.
    crowds: Vec<String>,
    /// The same for each storey, if there are several.
    storeys: Vec<String>,
    notes: Notes,
    steps_per_frame: u64,
    last_recorded: Option<u64>,
    seconds: f64,
    /// Last, so that the drafts are gone before it is given up.
    folder: OutputFolder,
}

impl Recorder {
    /// Starts recording, a frame `every` so many seconds. It refuses a folder that is in use, that
    /// holds an experiment's results, or where it would replace a file that furor did not write.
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
        let names = [AGENTS, TRAJECTORIES, SUMMARY, REPORT];
        let folder = OutputFolder::open(folder.as_ref(), Owner::Run, &names)?;
        // Only to be refused now, rather than after the run.
        scene_copy::drafts(&folder, simulation.scene())?;
        let layout = simulation.scene().layout();
        let storeys = layout.storeys.iter().filter(|_| layout.storeys.len() > 1);
        let storeys: Vec<_> = storeys.map(|storey| csv_cell(&storey.name).into_owned()).collect();
        let (columns, z) = if storeys.is_empty() { ("", "") } else { (",storey,z", " z/m") };
        // PedPy takes its unit from any comment, so the header holds nothing else.
        let header = format!("# framerate: {}\n# id frame x/m y/m{z}\n", 1.0 / every);
        let names =
            std::iter::once(TRAJECTORIES.into()).chain((0..storeys.len()).map(trajectories_on));
        let draft = |name: String| {
            folder.check_free(&[&name])?;
            folder.draft_of(&name, header.as_bytes())
        };
        let columns =
            format!("time,id,crowd,x,y,group,leader,fear,anger,joy,sadness,action{columns}\n");
        let mut recorder = Self {
            agents: folder.draft_of(AGENTS, columns.as_bytes())?,
            trajectories: names.map(draft).collect::<Result<_, _>>()?,
            storeys,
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
            notes: Notes::new(simulation, &layout),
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
        self.notes.record(simulation);
        self.inner_life.iter_mut().try_for_each(|recorder| recorder.record_acts(simulation))?;
        self.seconds += start.seconds();
        if steps.is_multiple_of(self.steps_per_frame) {
            self.record(simulation, Some(steps / self.steps_per_frame))
        } else {
            Ok(())
        }
    }

    /// Records the last moment, writes the summary and the report, and gives all files their names.
    /// If a trainee did anything, it first makes the run again with the trainee idle.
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
        self.notes.close(simulation);
        let scene = rerun::scene_as_run(simulation);
        let mut drafts = match &scene {
            Ok(scene) => scene_copy::drafts(&self.folder, scene)?,
            Err(_) => Vec::new(),
        };
        let setup = &*simulation.world.env.setup;
        let run = FinishedRun {
            simulation,
            setup,
            summary: &summary,
            layout: simulation.scene().layout(),
            occasion: Occasion::of(setup),
            notes: &self.notes,
            acts: simulation.acts(),
            idle: scene.as_ref().ok().and_then(|scene| rerun::with_idle_trainee(simulation, scene)),
            scene_file: scene.and_then(|_| scene_copy::name(&self.folder)),
        };
        let report = run.page().html();
        summary.seconds.observing += self.seconds + start.seconds();
        let json = serde_json::to_string_pretty(&summary)
            .map_err(|error| Error::failure(error.to_string()))?
            + "\n";
        drafts.extend([
            self.agents,
            self.folder.draft_of(SUMMARY, json.as_bytes())?,
            self.folder.draft_of(REPORT, report.as_bytes())?,
        ]);
        drafts.extend(self.trajectories);
        drafts.extend(self.inner_life.into_iter().flat_map(InnerLifeRecorder::into_drafts));
        self.folder.keep(drafts, &|name| {
            name.starts_with("trajectories-")
                || inner_life::FILES.contains(&name)
                || scene_copy::includes(name)
        })?;
        Ok(summary)
    }

    fn record(&mut self, simulation: &Simulation, frame: Option<u64>) -> Result<(), Error> {
        let (start, steps) = (Timer::start(), simulation.world.env.clock.steps);
        if self.last_recorded.replace(steps) == Some(steps) {
            return Ok(());
        }
        let (people, crowds, time): (Vec<Person>, _, _) =
            (simulation.people().collect(), &self.crowds, simulation.time().to_string());
        let storeys = &self.storeys;
        let format = |people: &[Person]| {
            let mut agents = RowBuffer(Vec::with_capacity(96 * people.len()));
            let mut trajectories = vec![RowBuffer(Vec::new()); 1 + storeys.len()];
            for &person in people {
                let storey = (!storeys.is_empty()).then(|| person.storey());
                agents.agent(&time, &crowds[person.crowd()], storey.map(|n| &*storeys[n]), person);
                let own = storey.filter(|_| person.stair().is_none()).map(|storey| 1 + storey);
                for (file, frame) in [Some(0), own].into_iter().filter_map(|file| file.zip(frame)) {
                    trajectories[file].trajectory(frame, storey.is_some(), person);
                }
            }
            (agents, trajectories)
        };
        for (agents, trajectories) in people.par_chunks(ROWS).map(format).collect::<Vec<_>>() {
            self.agents.put(&agents.0)?;
            self.trajectories
                .iter_mut()
                .zip(trajectories)
                .try_for_each(|(file, rows)| file.put(&rows.0))?;
        }
        self.inner_life.iter_mut().try_for_each(|recorder| recorder.record_frame(simulation))?;
        self.seconds += start.seconds();
        Ok(())
    }
}

/// The file with the trajectories on one storey, its stairs left out.
fn trajectories_on(storey: usize) -> String {
    format!("trajectories-{storey}.txt")
}

/// Rows of text. Numbers are written by hand, since `format!` would cost more than the step itself.
#[derive(Clone)]
struct RowBuffer(Vec<u8>);

impl RowBuffer {
    fn agent(&mut self, time: &str, crowd: &str, storey: Option<&str>, person: Person) {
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
        self.text(person.action().name());
        if let Some(storey) = storey {
            self.text(",").text(storey).text(",").decimal(person.height().into());
        }
        self.text("\n");
    }

    fn trajectory(&mut self, frame: u64, has_height: bool, person: Person) {
        let [x, y] = person.position();
        self.whole(person.id().into())
            .text(" ")
            .whole(frame)
            .text(" ")
            .decimal(x)
            .text(" ")
            .decimal(y);
        if has_height {
            self.text(" ").decimal(person.height().into());
        }
        self.text("\n");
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
