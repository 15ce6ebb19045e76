//! What is kept of a run as it goes: its script, its figures over time, and its events.

use furor::{Command, Emotions, Firing, Headcount, Measure, Scene, Simulation, Summary};

/// All that it takes to repeat a run.
#[derive(Clone)]
pub struct Script {
    pub scene: Scene,
    /// Each has its `at`.
    pub directions: Vec<Command>,
}

/// A run's figures at one time. The measures are over the run so far.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub time: f64,
    /// The mean feeling of those on the floor.
    pub mood: Emotions,
    pub people: Headcount,
    pub consistency: Option<f64>,
    pub distortion: Option<f64>,
    pub intensity: Option<f64>,
    pub(super) agent_steps: u64,
    /// Wall time spent on stepping, and on its emotions alone.
    pub(super) seconds: [f64; 2],
}

/// An event on the timeline.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub time: f64,
    pub kind: String,
    pub name: String,
}

impl Reading {
    pub(super) fn of(simulation: &Simulation) -> Self {
        let Summary { people, work, seconds, quality, .. } = simulation.summary();
        let measure = |measure| quality?.get(measure);
        let felt =
            simulation.people_unordered().fold(Emotions::CALM, |sum, one| sum + one.emotions());
        Self {
            time: simulation.time(),
            mood: felt * (people.inside.max(1) as f32).recip(),
            people,
            consistency: measure(Measure::Consistency),
            distortion: measure(Measure::Distortion),
            intensity: measure(Measure::Intensity),
            agent_steps: work.agent_steps,
            seconds: [seconds.movement + seconds.emotion, seconds.emotion],
        }
    }
}

impl From<Firing<'_>> for Mark {
    fn from(firing: Firing) -> Self {
        Self { time: firing.time, kind: firing.kind.to_owned(), name: firing.name.to_owned() }
    }
}
