//! Reads the session, and writes everything that the window shows of it as plain values.

use std::sync::Arc;
use std::time::Instant;

use furor::{
    Action, Architecture, Command, Emotions, Firing, GroupId, Headcount, Measure, PersonId,
    Personality, Scene, Simulation, Summary,
};
use glam::DVec2;

use super::track::Track;
use crate::viewer::frame::{Frame, Lens};
use crate::viewer::scenery::Scenery;

/// The session at one moment.
#[derive(Clone)]
pub struct Report {
    pub scenery: Arc<Scenery>,
    /// Never empty.
    pub panes: Vec<Pane>,
    /// Seconds: where the runs should be.
    pub playhead: f64,
    pub is_playing: bool,
    pub is_seeking: bool,
    /// Simulated seconds in each real one, lately.
    pub pace: f64,
    pub written: Instant,
}

/// One run at one moment.
#[derive(Clone)]
pub struct Pane {
    pub frame: Arc<Frame>,
    pub script: Arc<Script>,
    pub architecture: Architecture,
    /// At most a few steps old.
    pub reading: Reading,
    pub readings: Vec<Reading>,
    pub marks: Vec<Mark>,
    /// Seconds, once it is known.
    pub end: Option<f64>,
    pub forked_at: Option<f64>,
    /// Only at the end.
    pub result: Option<Summary>,
    pub portrait: Option<Portrait>,
}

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
    agent_steps: u64,
    /// Wall time spent on stepping, and on its emotions alone.
    seconds: [f64; 2],
}

/// An event on the timeline.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub time: f64,
    pub kind: String,
    pub name: String,
}

/// One person, in full.
#[derive(Clone)]
pub struct Portrait {
    pub id: PersonId,
    pub crowd: usize,
    pub emotions: Emotions,
    pub action: Action,
    pub personality: Personality,
    /// Its group's id, size and leader.
    pub group: Option<(GroupId, usize, PersonId)>,
    pub inner_life: Vec<(String, String)>,
    pub past: Vec<(f64, Emotions)>,
    pub route: Vec<[f64; 2]>,
}

impl Report {
    /// The moment on show: that of the runs that are still going.
    pub fn time(&self) -> f64 {
        self.panes.iter().map(|pane| pane.frame.time).fold(0.0, f64::max)
    }
}

impl Pane {
    /// Agent-steps a second of stepping, or of its emotions alone. It is the median between
    /// readings, because drawing shares the processor and now and then holds a step up.
    pub fn throughput(&self, of_emotions: bool) -> Option<f64> {
        let (part, since) =
            (usize::from(of_emotions), self.forked_at.filter(|&at| at < self.frame.time));
        let span = since.unwrap_or(0.0)..=self.frame.time;
        let pairs = self.readings.windows(2).filter(|pair| span.contains(&pair[1].time));
        let rates = pairs.map(|pair| {
            (pair[1].agent_steps - pair[0].agent_steps) as f64
                / (pair[1].seconds[part] - pair[0].seconds[part])
        });
        let mut rates: Vec<f64> = rates.filter(|rate| rate.is_finite() && *rate > 0.0).collect();
        rates.sort_by(f64::total_cmp);
        rates.get(rates.len() / 2).copied()
    }

    pub(super) fn of(
        track: &Track,
        origin: DVec2,
        lens: Lens,
        watched: Option<PersonId>,
        is_moving: bool,
    ) -> Self {
        let now = &track.now;
        // A reading visits everyone several times, which is too dear for each frame of a moving run.
        let recent = track.readings.iter().rfind(|reading| reading.time <= now.time());
        Self {
            frame: Arc::new(Frame::capture(now, origin, lens)),
            script: Arc::clone(&track.script),
            architecture: track.architecture().clone(),
            reading: recent.filter(|_| is_moving).copied().unwrap_or_else(|| Reading::of(now)),
            readings: track.readings.clone(),
            marks: track.marks.clone(),
            end: track.end.map(|steps| steps as f64 * now.scene().step()),
            forked_at: track.forked_at,
            result: now.is_finished().then(|| now.summary()),
            portrait: watched.and_then(|id| Portrait::of(track, id)),
        }
    }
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

impl Portrait {
    fn of(track: &Track, id: PersonId) -> Option<Self> {
        let person = track.now.person(id)?;
        Some(Self {
            id,
            crowd: person.crowd(),
            emotions: person.emotions(),
            action: person.action(),
            personality: person.personality(),
            group: person
                .group()
                .map(|group| (group.id(), group.members().len(), group.leader().id())),
            inner_life: person.inner_life(),
            past: track.feelings_of(id),
            route: person.route(),
        })
    }
}
