//! Records each mind's own state and memory as `inner_life.csv`, and people's acts as `acts.csv`.

use rayon::prelude::*;

use crate::Error;
use crate::output::files::{Draft, OutputFolder, csv_cell};
use crate::run::{Person, Simulation};
use crate::terms::Reading;

pub(super) const FILES: [&str; 2] = ["inner_life.csv", "acts.csv"];

/// People whose rows one thread formats at a time.
const PEOPLE: usize = 256;

pub(super) struct InnerLifeRecorder {
    readings: Draft,
    acts: Draft,
    /// The tick whose acts were last written.
    last_tick: Option<u64>,
}

impl InnerLifeRecorder {
    pub fn new(folder: &OutputFolder) -> Result<Self, Error> {
        folder.check_free(&FILES)?;
        Ok(Self {
            readings: folder.draft_of(FILES[0], b"time,id,name,value,text\n")?,
            acts: folder.draft_of(FILES[1], b"time,id,act,target\n")?,
            last_tick: None,
        })
    }

    /// Writes a row for each reading of each person.
    pub fn record_frame(&mut self, simulation: &Simulation) -> Result<(), Error> {
        let (people, time): (Vec<Person>, _) = (simulation.people().collect(), simulation.time());
        let rows_of = |person: &Person| {
            let id = person.id();
            person.readings().into_iter().map(move |Reading { name, value, text, .. }| {
                let value = value.map(|value| format!("{value:.4}")).unwrap_or_default();
                format!("{time},{id},{},{value},{}\n", csv_cell(&name), csv_cell(&text))
            })
        };
        let parts: Vec<String> = people
            .par_chunks(PEOPLE)
            .map(|people| people.iter().flat_map(rows_of).collect())
            .collect();
        parts.iter().try_for_each(|rows| self.readings.put(rows.as_bytes()))
    }

    /// Writes the acts of the tick that has just been, once. An act lasts one tick, so frames would
    /// miss most.
    pub fn record_acts(&mut self, simulation: &Simulation) -> Result<(), Error> {
        let mut clock = simulation.world.env.clock;
        let Some(steps) = clock.steps.checked_sub(1) else { return Ok(()) };
        clock.steps = steps;
        if !clock.is_tick() || self.last_tick.replace(clock.ticks()) == Some(clock.ticks()) {
            return Ok(());
        }
        let row = |person: Person| {
            let act = csv_cell(person.act()?);
            let target = person.act_target().map(|id| id.to_string()).unwrap_or_default();
            Some(format!("{},{},{act},{target}\n", clock.time(), person.id()))
        };
        self.acts.put(simulation.people().filter_map(row).collect::<String>().as_bytes())
    }

    pub fn into_drafts(self) -> [Draft; 2] {
        [self.readings, self.acts]
    }
}
