//! The runs on show and their common clock: playing, rewinding, directing, forking and comparing.
//! Nothing here draws or reads the time of day.

mod history;
pub mod record;
pub mod report;
#[cfg(test)]
mod tests;
pub mod timing;
mod track;
pub mod worker;

use std::sync::Arc;

use furor::{Architecture, Command, Error, Scene};

use record::{Dropped, Script};
use timing::Timing;
pub use track::Order;
use track::Track;

pub const MOST_PANES: usize = 9;
/// Bytes of snapshots, shared among the runs.
const BUDGET: usize = 512 << 20;

pub struct Session {
    /// The scene that it began on.
    scene: Scene,
    /// Never empty.
    tracks: Vec<Track>,
    /// Where the runs should be, in steps. Each is taken to the next whole one.
    playhead: f64,
    is_playing: bool,
    /// True until the runs have reached the moment that was jumped to.
    is_seeking: bool,
    budget: usize,
}

impl Session {
    /// One run, paused at its start. `text` is what the scene was read from.
    pub fn new(scene: &Scene, text: &str) -> Result<Self, Error> {
        Self::within(&Script::new(scene, text), BUDGET)
    }

    fn within(script: &Script, budget: usize) -> Result<Self, Error> {
        let (scene, tracks) = (script.scene.clone(), vec![Track::new(script)?]);
        let mut session =
            Self { scene, tracks, playhead: 0.0, is_playing: false, is_seeking: false, budget };
        session.share_budget();
        Ok(session)
    }

    /// Playing from the end starts again.
    pub fn play(&mut self, is_playing: bool) {
        if is_playing && self.is_over() {
            self.seek(0.0);
        }
        if !is_playing {
            self.halt();
        }
        self.is_playing = is_playing;
    }

    /// Moves the playhead by simulated seconds. It never gets far ahead of runs that cannot keep up.
    pub fn pass(&mut self, seconds: f64) {
        /// Steps of slack, so that a slow step can be made up for.
        const SLACK: f64 = 4.0;
        if self.is_playing && !self.is_seeking {
            let furthest = self.reached() as f64 + SLACK;
            self.playhead = (self.playhead + seconds / self.step()).min(furthest);
        }
    }

    /// Takes one step in each run that is furthest behind the playhead. False if none is behind.
    pub fn work(&mut self) -> bool {
        let target = self.playhead.ceil() as u64;
        let behind = self.tracks.iter().filter(|track| track.is_short_of(target));
        let Some(last) = behind.map(|track| track.steps).min() else {
            self.is_seeking = false;
            if self.is_over() {
                self.is_playing = false;
                self.halt();
            }
            return false;
        };
        let (cycle, is_alone) = (self.scene().cycle(), self.tracks.len() == 1);
        let mut due =
            Vec::from_iter(self.tracks.iter_mut().filter(|track| track.is_short_of(last + 1)));
        let is_fair = is_alone || due.len() > 1;
        for (run, is_timed) in timing::turns(due.len(), last, cycle) {
            due[run].step(is_timed && is_fair);
        }
        true
    }

    pub fn seek(&mut self, seconds: f64) {
        let longest = self.tracks.iter().map(|track| track.now.scene().duration());
        let seconds = seconds.clamp(0.0, longest.fold(0.0, f64::max) + self.step());
        self.playhead = (seconds / self.step()).round();
        self.is_seeking = true;
        self.tracks.iter_mut().for_each(|track| track.jump_towards(self.playhead as u64));
    }

    /// Pauses, and goes so many steps on or back.
    pub fn nudge(&mut self, steps: i32) {
        self.is_playing = false;
        self.seek((self.playhead.ceil() + f64::from(steps)) * self.step());
    }

    /// Gives an order to one run, or to all, and says how many later orders it replaces. It is an
    /// error if none of them takes it.
    pub fn give(&mut self, pane: Option<usize>, order: &Order) -> Result<usize, Error> {
        let chosen =
            self.tracks.iter_mut().enumerate().filter(|(n, _)| pane.is_none_or(|p| p == *n));
        let replaced = chosen.map(|(_, track)| track.give(order)).reduce(Result::or);
        if matches!(order, Order::Swap(_)) {
            self.time_afresh();
        }
        replaced.unwrap_or(Ok(0))
    }

    /// Adds a run that parts from one now, perhaps under another architecture.
    pub fn fork(&mut self, pane: usize, architecture: Option<Architecture>) -> Result<(), Error> {
        check_panes(self.tracks.len() + 1)?;
        let letter = (0..).find(|&letter| self.tracks.iter().all(|track| track.letter != letter));
        let mut fork = self.track(pane).fork(letter.unwrap_or_default());
        architecture.map_or(Ok(0), |architecture| fork.give(&Order::Swap(architecture)))?;
        self.tracks.push(fork);
        self.time_afresh();
        self.share_budget();
        Ok(())
    }

    /// Replaces the runs by one of them, from its start, under each architecture.
    pub fn compare(&mut self, pane: usize, architectures: &[Architecture]) -> Result<(), Error> {
        check_panes(architectures.len())?;
        let track = self.track(pane);
        let under = |architecture| {
            let scene = track.now.scene().with_architecture(architecture)?;
            track.again(scene, track.script.option.clone())
        };
        self.show(architectures.iter().map(under).collect::<Result<_, _>>()?);
        self.is_playing = true;
        Ok(())
    }

    /// The same for the scene as it is, and with each of these options.
    pub fn compare_options(&mut self, pane: usize, options: &[String]) -> Result<(), Error> {
        check_panes(options.len() + 1)?;
        let mut tracks = vec![self.track(pane).again(self.scene.clone(), None)?];
        for option in options {
            let scene = self.scene.with_option(option)?;
            if scene.step() != self.scene.step() {
                return Err(Error::bad_input(format!(
                    "`{option}` has another step, so it cannot share a clock"
                ))
                .with_remedy("compare it in the options report"));
            }
            tracks.push(self.track(pane).again(scene, Some(option.clone()))?);
        }
        self.show(tracks);
        self.is_playing = true;
        Ok(())
    }

    /// Replaces the runs by one with these directions, and goes to a moment of it.
    pub fn replay(&mut self, directions: &[Command], seconds: f64) -> Result<(), Error> {
        self.show(vec![self.tracks[0].replaying(directions)?]);
        self.is_playing = false;
        self.seek(seconds);
        Ok(())
    }

    /// The same under the architectures of the scene's lesson, if it has any.
    pub fn teach(&mut self) -> Result<(), Error> {
        let lesson = self.scene().lesson().filter(|lesson| !lesson.architectures.is_empty());
        lesson.cloned().map_or(Ok(()), |lesson| self.compare(0, &lesson.architectures))
    }

    /// Closes a run, unless it is the last.
    pub fn close(&mut self, pane: usize) {
        if self.tracks.len() > 1 && pane < self.tracks.len() {
            self.tracks.remove(pane);
            self.share_budget();
        }
    }

    /// Starts every run afresh, with no orders.
    pub fn reset(&mut self) -> Result<(), Error> {
        let tracks = self.tracks.iter().map(|track| Track::new(&track.script));
        self.show(tracks.collect::<Result<_, _>>()?);
        Ok(())
    }

    /// Each run that holds directions, as it would be told of if it were dropped `when`.
    pub fn directed(&self, when: &str) -> Vec<Dropped> {
        let name = |track: &Track| match self.tracks.len() {
            1 => "The run".to_owned(),
            _ => format!("Run {}", letter(track.letter)),
        };
        let dropped = |track: &Track| Dropped {
            label: format!("{}, {when}", name(track)),
            script: Arc::clone(&track.script),
            reached: track.reached(),
        };
        self.tracks
            .iter()
            .filter(|track| !track.script.directions.is_empty())
            .map(dropped)
            .collect()
    }

    /// Whether some run has all of a script's directions.
    pub fn holds(&self, script: &Script) -> bool {
        let mut scripts = self.tracks.iter().map(|track| &track.script);
        scripts.any(|own| own.directions.starts_with(&script.directions) && own.base == script.base)
    }

    /// Replaces the runs by these, which are at their start.
    fn show(&mut self, tracks: Vec<Track>) {
        (self.tracks, self.playhead) = (tracks, 0.0);
        self.tracks.iter_mut().zip(0..).for_each(|(track, letter)| track.letter = letter);
        self.share_budget();
    }

    /// Seconds until the next step is due at normal speed, or none while paused.
    fn next_step_in(&self) -> Option<f64> {
        self.is_playing.then(|| (self.playhead.ceil() - self.playhead) * self.step())
    }

    fn track(&self, pane: usize) -> &Track {
        &self.tracks[pane.min(self.tracks.len() - 1)]
    }

    fn scene(&self) -> &Scene {
        self.tracks[0].now.scene()
    }

    fn step(&self) -> f64 {
        self.scene().step()
    }

    fn reached(&self) -> u64 {
        self.tracks.iter().map(|track| track.steps).max().unwrap_or(0)
    }

    fn is_over(&self) -> bool {
        self.tracks.iter().all(|track| track.now.is_finished())
    }

    /// Brings the playhead back to where the runs are.
    fn halt(&mut self) {
        self.playhead = self.reached() as f64;
    }

    /// So that all runs are timed over the same stretch, each under the architecture that it has now.
    fn time_afresh(&mut self) {
        let fresh = Timing::new(self.scene().cycle());
        self.tracks.iter_mut().for_each(|track| track.timing = fresh.clone());
    }

    fn share_budget(&mut self) {
        let each = self.budget / self.tracks.len();
        self.tracks.iter_mut().for_each(|track| track.history.limit(each));
    }
}

/// What a run is called.
pub fn letter(number: u8) -> char {
    char::from(b'A' + number)
}

fn check_panes(panes: usize) -> Result<(), Error> {
    if (1..=MOST_PANES).contains(&panes) {
        return Ok(());
    }
    Err(Error::bad_input(format!("the window shows from 1 to {MOST_PANES} runs, not {panes}")))
}
