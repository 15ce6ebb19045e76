//! One run: advancing it, commanding it, and reading its people as columns.

use std::path::PathBuf;

use furor::{Error, Options, Person, Recorder};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::scene::Scene;
use crate::threads::Threads;
use crate::{json, raise, whole};

#[pyclass(module = "furor._native")]
#[derive(Clone)]
pub struct Simulation {
    run: furor::Simulation,
    threads: Threads,
}

impl Simulation {
    /// `N` numbers for each person, in order of id.
    fn column<'py, T: Into<f64>, const N: usize>(
        &self,
        py: Python<'py>,
        read: impl Fn(Person) -> [T; N],
    ) -> PyResult<Bound<'py, PyByteArray>> {
        PyByteArray::new_with(py, self.run.people().len() * N * size_of::<f64>(), |bytes| {
            for (cell, number) in
                bytes.as_chunks_mut().0.iter_mut().zip(self.run.people().flat_map(read))
            {
                *cell = number.into().to_ne_bytes();
            }
            Ok(())
        })
    }
}

#[pymethods]
impl Simulation {
    #[new]
    fn new(
        py: Python,
        scene: &Scene,
        observe: bool,
        endless: bool,
        walks: bool,
        threads: Option<i128>,
    ) -> PyResult<Self> {
        let options = Options::default().observe(observe).endless(endless).walks(walks);
        let threads = Threads::new(threads)?;
        let run = threads.run(py, |_| furor::Simulation::with_options(&scene.0, options))?;
        Ok(Self { run, threads })
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn time(&self) -> f64 {
        self.run.time()
    }

    fn is_finished(&self) -> bool {
        self.run.is_finished()
    }

    fn advance(&mut self, py: Python, seconds: f64) -> PyResult<()> {
        let run = &mut self.run;
        self.threads.run(py, |interrupt| run.advance_while(seconds, |_| interrupt.check().is_ok()))
    }

    /// Runs to the end, recording to `out` if there is one, and gives the summary.
    fn finish(
        &mut self,
        py: Python,
        out: Option<PathBuf>,
        every: f64,
        inner_life: bool,
    ) -> PyResult<String> {
        let run = &mut self.run;
        json(&self.threads.run(py, |interrupt| {
            let record = if inner_life { Recorder::with_inner_life } else { Recorder::new };
            let mut recorder = out.map(|out| record(out, run, every)).transpose()?;
            while !run.is_finished() && run.time() < run.scene().duration() {
                interrupt.check()?;
                run.step();
                run.check()?;
                recorder.iter_mut().try_for_each(|recorder| recorder.capture(run))?;
            }
            run.check()?;
            recorder.map_or_else(|| Ok(run.summary()), |recorder| recorder.finish(run))
        })?)
    }

    fn summary(&self, py: Python) -> PyResult<String> {
        json(&self.threads.run(py, |_| Ok(self.run.summary()))?)
    }

    fn objectives(&self, py: Python) -> PyResult<String> {
        json(&self.threads.run(py, |_| Ok(self.run.objectives()))?)
    }

    /// Each record with its sentence.
    fn act_log(&self) -> PyResult<String> {
        let told = |record: furor::ActRecord| (record.to_string(), record);
        json(&Vec::from_iter(self.run.acts().into_iter().map(told)))
    }

    fn harms(&self) -> PyResult<String> {
        json(&self.run.harms())
    }

    /// `event` is the text of an `[[event]]` table.
    fn command(&mut self, py: Python, event: &str) -> PyResult<()> {
        self.threads.run(py, |_| self.run.command(&event.parse()?))
    }

    fn add(
        &mut self,
        py: Python,
        crowd: &str,
        position: [f64; 2],
        storey: Option<&str>,
    ) -> PyResult<u32> {
        self.threads.run(py, |_| match storey {
            Some(storey) => self.run.add_on_storey(crowd, storey, position),
            None => self.run.add(crowd, position),
        })
    }

    /// `points` has an x and a y for each id.
    fn place(&mut self, ids: Vec<i128>, points: &[u8]) -> PyResult<()> {
        let points = points.as_chunks().0.as_chunks().0.iter().map(|xy| xy.map(f64::from_ne_bytes));
        let checked = |(id, point)| Ok((whole("a person's id", id)?, point));
        let positions: Vec<_> =
            ids.into_iter().zip(points).map(checked).collect::<PyResult<_>>()?;
        self.run.place(&positions).map_err(raise)
    }

    fn replay(&self, py: Python) -> PyResult<Scene> {
        Scene::make(py, || self.run.replay())
    }

    fn numbers<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyByteArray>> {
        match name {
            "id" => self.column(py, |one| [one.id()]),
            "crowd" => self.column(py, |one| [one.crowd() as u32]),
            "position" => self.column(py, |one| one.position()),
            "storey" => self.column(py, |one| [one.storey() as u32]),
            "height" => self.column(py, |one| [one.height()]),
            "velocity" => self.column(py, |one| one.velocity()),
            "wished_velocity" => self.column(py, |one| one.wished_velocity()),
            "density" => self.column(py, |one| [one.density()]),
            "pressure" => self.column(py, |one| [one.pressure()]),
            "emotions" => self.column(py, |one| one.emotions().to_array()),
            "expression" => self.column(py, |one| one.expression().to_array()),
            "group" => {
                self.column(py, |one| [one.group().map_or(-1.0, |group| f64::from(group.id()))])
            }
            "leader" => self.column(py, |one| [one.is_leader()]),
            "waiting" => self.column(py, |one| [one.is_waiting()]),
            "safe" => self.column(py, |one| [one.is_safe()]),
            _ => Err(raise(Error::bad_input(format!("people have no column `{name}`")))),
        }
    }

    fn bodies(&self) -> Vec<&'static str> {
        self.run.people().map(|person| person.body().name()).collect()
    }

    fn actions(&self) -> Vec<&'static str> {
        self.run.people().map(|person| person.action().name()).collect()
    }

    fn acts(&self) -> Vec<&'static str> {
        self.run.people().map(|person| person.act().unwrap_or_default()).collect()
    }

    /// Each person's id with the name, value and text of each of its readings.
    fn readings(&self) -> Vec<(u32, String, Option<f32>, String)> {
        let of = |person: Person| {
            let id = person.id();
            person.readings().into_iter().map(move |one| (id, one.name, one.value, one.text))
        };
        self.run.people().flat_map(of).collect()
    }
}
