//! Reads the session, and writes everything that the window shows of it as plain values.

use std::sync::Arc;
use std::time::Instant;

use furor::{
    ActRecord, Action, Architecture, Arrangement, Emotions, Objective, PersonId, Personality, Role,
    Summary,
};

use super::record::{Mark, Reading, Script};
use super::timing::FEWEST_PEOPLE;
use super::track::Track;
use crate::viewer::frame::{Frame, Lens, route};
use crate::viewer::scenery::Scenery;

/// The session at one moment.
#[derive(Clone)]
pub struct Report {
    /// The first pane's.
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
    /// An option may have doors and places of its own.
    pub scenery: Arc<Scenery>,
    pub frame: Arc<Frame>,
    pub script: Arc<Script>,
    pub architecture: Architecture,
    /// At most a few steps old.
    pub reading: Reading,
    pub readings: Vec<Reading>,
    pub marks: Vec<Mark>,
    /// Agent-steps a second of stepping, and of its emotions alone; once it has been timed.
    pub throughput: Option<[f64; 2]>,
    /// Seconds, once it is known.
    pub end: Option<f64>,
    /// 0 is A. A fork also has the letter of the run that it parted from, and when.
    pub letter: u8,
    pub forked: Option<(u8, f64)>,
    /// When the last of the public was out or safe.
    pub cleared: Option<f64>,
    pub objectives: Vec<Objective>,
    pub acts: Arc<[ActRecord]>,
    /// Those whom the acts under way have reached, in order of id.
    pub reached: Vec<PersonId>,
    /// The storey and the point at which the trainee is.
    pub trainee: Option<(usize, [f64; 2])>,
    /// Only at the end.
    pub result: Option<Summary>,
    pub details: Option<PersonDetails>,
}

/// One person, in full.
#[derive(Clone)]
pub struct PersonDetails {
    pub id: PersonId,
    pub crowd: usize,
    pub emotions: Emotions,
    pub action: Action,
    pub personality: Personality,
    /// Its group's size and leader.
    pub group: Option<(usize, PersonId)>,
    pub inner_life: Vec<(String, String)>,
    pub past: Vec<(f64, Emotions)>,
    pub storey: usize,
    /// In the picture: where it is, if its storey is shown; and its route, as a line on each storey.
    pub place: Option<[f64; 2]>,
    pub route: Vec<Vec<[f64; 2]>>,
}

impl Report {
    /// The moment on show: that of the runs that are still going.
    pub fn time(&self) -> f64 {
        self.panes.iter().map(|pane| pane.frame.time).fold(0.0, f64::max)
    }

    /// Whether the runs differ in architecture, and so are worth setting against each other by it.
    pub fn compares_architectures(&self) -> bool {
        self.panes.iter().any(|pane| pane.architecture != self.panes[0].architecture)
    }

    /// Whether there have never been enough people on the floor for a step's time to mean anything.
    pub fn is_too_small_to_time(&self) -> bool {
        let mut readings = self.panes.iter().flat_map(|pane| &pane.readings);
        readings.all(|reading| reading.people.inside < FEWEST_PEOPLE)
    }
}

impl Pane {
    pub(super) fn of(
        track: &Track,
        scenery: &Arc<Scenery>,
        lens: Lens,
        watched: Option<PersonId>,
        is_moving: bool,
    ) -> Self {
        let (now, arrangement) = (&track.now, &scenery.arrangement);
        // A reading visits everyone several times, which is too dear for each frame of a moving run.
        let recent = track.readings.iter().rfind(|reading| reading.time <= now.time());
        let fresh = || Reading::of(now, track.crush_density);
        let reading = recent.filter(|_| is_moving).copied().unwrap_or_else(fresh);
        let mut frame = Frame::capture(now, arrangement, lens);
        if reading.crush.is_some() {
            frame.mark_crush(now, track.crush_density);
        }
        let trainees = scenery.layout().crowds.iter().position(|crowd| crowd.role == Role::Trainee);
        let trainee = trainees.and_then(|crowd| now.people().find(|one| one.crowd() == crowd));
        let acts = now.acts();
        let by_someone = acts.iter().filter(|act| act.by.is_some());
        let mut reached = Vec::from_iter(by_someone.flat_map(|act| now.reached_by(act)));
        reached.sort_unstable();
        Self {
            reached,
            cleared: now.clearance_seconds(),
            objectives: now.objectives(),
            acts: acts.into(),
            trainee: trainee.map(|one| (one.storey(), one.position())),
            scenery: Arc::clone(scenery),
            frame: Arc::new(frame),
            script: Arc::clone(&track.script),
            architecture: track.architecture().clone(),
            reading,
            readings: track.readings.clone(),
            marks: track.marks.clone(),
            throughput: track.timing.throughput,
            end: track.end.map(|steps| steps as f64 * now.scene().step()),
            letter: track.letter,
            forked: track.forked,
            result: now.is_finished().then(|| now.summary()),
            details: watched.and_then(|id| PersonDetails::of(track, id, arrangement)),
        }
    }
}

impl PersonDetails {
    fn of(track: &Track, id: PersonId, arrangement: &Arrangement) -> Option<Self> {
        let person = track.now.person(id)?;
        Some(Self {
            id,
            crowd: person.crowd(),
            emotions: person.emotions(),
            action: person.action(),
            personality: person.personality(),
            group: person.group().map(|group| (group.members().len(), group.leader().id())),
            inner_life: person.inner_life(),
            past: track.feelings_of(id),
            storey: person.storey(),
            place: arrangement.place(person.storey(), person.position()),
            route: route(person, arrangement),
        })
    }
}
