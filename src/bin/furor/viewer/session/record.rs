//! What is kept of a run as it goes: its script, its figures over time, and its events.

use std::sync::Arc;

use furor::{Command, Emotions, Firing, Headcount, Measure, Scene, Simulation};

/// All that it takes to repeat a run.
#[derive(Clone)]
pub struct Script {
    /// The text that the session began on.
    pub base: Arc<str>,
    /// That scene as this run has it: perhaps under another architecture, or with an option.
    pub scene: Scene,
    pub option: Option<String>,
    /// Each has its `at`.
    pub directions: Vec<Command>,
}

/// A run's script that the session no longer has, though it held directions.
pub struct Dropped {
    /// Which run, and why, in words.
    pub label: String,
    pub script: Arc<Script>,
    /// Seconds.
    pub reached: f64,
}

/// Those who are dangerously close together at one time.
#[derive(Clone, Copy, Debug)]
pub struct Crowding {
    pub people: u64,
    /// People per m² where it is worst, and the storey and the point at which that is.
    pub density: f32,
    pub place: (usize, [f64; 2]),
}

/// A run's figures at one time. The measures are over the run so far.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub time: f64,
    /// The mean feeling of those on the floor.
    pub mood: Emotions,
    pub people: Headcount,
    pub crush: Option<Crowding>,
    pub consistency: Option<f64>,
    pub distortion: Option<f64>,
    pub intensity: Option<f64>,
    /// The measures of the scene's lesson, in its order.
    pub taught: [Option<f64>; 3],
}

/// An event on the timeline.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub time: f64,
    pub kind: String,
    pub name: String,
}

impl Script {
    pub fn new(scene: &Scene, base: &str) -> Self {
        Self { base: base.into(), scene: scene.clone(), option: None, directions: Vec::new() }
    }
}

impl Crowding {
    fn of(simulation: &Simulation, dangerous: f32) -> Option<Self> {
        /// Fewer are a jostle, as in the debrief.
        const FEWEST: u64 = 3;
        let dense = || simulation.people_unordered().filter(|one| one.density() >= dangerous);
        let people = Some(dense().count() as u64).filter(|&people| people >= FEWEST)?;
        let worst = dense().max_by(|a, b| a.density().total_cmp(&b.density()))?;
        Some(Self { people, density: worst.density(), place: (worst.storey(), worst.position()) })
    }
}

impl Reading {
    /// From a density that is `dangerous`, people are in a crush.
    pub(super) fn of(simulation: &Simulation, dangerous: f32) -> Self {
        let (people, quality) = (simulation.headcount(), simulation.quality());
        let taught = simulation.scene().lesson().map_or([None; 3], |lesson| {
            let of_crowd = lesson.crowd.map(|crowd| simulation.quality_by_crowd()[crowd].quality);
            std::array::from_fn(|n| of_crowd.or(quality)?.get(*lesson.measures.get(n)?))
        });
        let measure = |measure| quality?.get(measure);
        let felt =
            simulation.people_unordered().fold(Emotions::CALM, |sum, one| sum + one.emotions());
        Self {
            time: simulation.time(),
            mood: felt * (people.inside.max(1) as f32).recip(),
            people,
            crush: Crowding::of(simulation, dangerous),
            consistency: measure(Measure::Consistency),
            distortion: measure(Measure::Distortion),
            intensity: measure(Measure::Intensity),
            taught,
        }
    }
}

impl From<Firing<'_>> for Mark {
    fn from(firing: Firing) -> Self {
        Self { time: firing.time, kind: firing.kind.to_owned(), name: firing.name.to_owned() }
    }
}
