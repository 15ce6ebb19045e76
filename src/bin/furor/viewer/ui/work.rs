//! What the user does with the work: editing, saving, reloading, bringing back and leaving it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use furor::{Error, Role, Scene};

use super::Studio;
use super::state::browser::{Browser, Purpose};
use super::state::dialog::Dialog;
use super::state::director::Director;
use super::state::drawing::Drawing;
use super::state::mode::{Mode, Phase};
use super::state::pending::{Destination, Pending};
use crate::viewer::camera::Camera;
use crate::viewer::editor::{Document, Draft, Tool};
use crate::viewer::session::letter;
use crate::viewer::session::report::Report;
use crate::viewer::session::worker::Request;
use crate::viewer::work::{Version, Work};

/// How often the file is checked for changes made elsewhere, and the copy against a crash is renewed.
const WATCH_EVERY: Duration = Duration::from_millis(700);

/// The longest that input is held back.
const INPUT_WAITS: Duration = Duration::from_secs(2);

impl Studio {
    /// False for a moment after a request that changes what further input would mean.
    pub fn takes_input(&self) -> bool {
        self.pending.as_ref().is_none_or(|(_, since)| since.elapsed() > INPUT_WAITS)
    }

    pub fn ask_to_quit(&mut self) {
        self.ask_to_leave(Destination::Quit);
    }

    pub(super) fn ask_to_leave(&mut self, destination: Destination) {
        if let Some((Pending::Save(_, then), _)) = &mut self.pending {
            *then = Some(destination);
            return;
        }
        // A long step must not keep the window from closing.
        let is_urgent = matches!(destination, Destination::Quit) && self.pending.is_some();
        self.defer(Pending::Leave(destination));
        if is_urgent || self.report.is_none() {
            self.run_pending();
        }
    }

    pub(super) fn defer(&mut self, pending: Pending) {
        self.pending = Some((pending, Instant::now()));
    }

    /// Saves to the document's file, or asks for one. An attempt never goes into its exercise's file.
    pub(super) fn save(&mut self, then: Option<Destination>) {
        match self.work.document.file().map(Path::to_owned) {
            _ if self.mode.is_training() => self.defer(Pending::SaveAttempt),
            Some(file) => self.defer(Pending::Save(file, then)),
            None => self.browse(Purpose::Save(then)),
        }
    }

    pub(super) fn save_copy(&mut self, version: &Version, file: &Path, then: Option<Destination>) {
        match self.work.save_copy(version, file) {
            Ok(()) => self.after_saving(file, "", then),
            Err(error) => self.warn(&error),
        }
    }

    pub(super) fn browse(&mut self, purpose: Purpose) {
        self.dialog = Some(Dialog::Files(Browser::new(purpose, self.work.document.path())));
    }

    /// Editing starts from the run in focus, with its directions as events; training, from the start.
    pub(super) fn set_mode(&mut self, mode: Mode) {
        let has_trainee = |report: &Report| report.scenery.crowds(Role::Trainee).next().is_some();
        match (self.mode, mode) {
            (Mode::Edit, Mode::Edit) | (Mode::Watch, Mode::Watch) => {}
            (_, Mode::Edit) => self.defer(Pending::Edit),
            _ if !self.work.document.has_people() => {
                self.say("There is nobody to watch yet. Draw a room, and a crowd in it.")
            }
            (Mode::Edit, _) | (_, Mode::Train(_)) if self.mistake.is_some() => {
                self.say("The scene has a mistake, so it cannot run yet.")
            }
            (_, Mode::Train(_)) if !self.report.as_ref().is_some_and(has_trainee) => {
                self.say("This scene has no trainee. Place one in Edit, or take an exercise from the gallery.")
            }
            (_, Mode::Train(_)) => {
                (self.mode, self.director, self.camera) = (mode, Director::default(), Camera::default());
                self.set_speed(1.0);
                self.load();
            }
            (from, Mode::Watch) => {
                (self.mode, self.camera.fits, self.lens.storey) = (mode, true, None);
                self.worker.send(Request::Play(from == Mode::Edit));
            }
        }
    }

    pub(super) fn edit<T>(
        &mut self,
        topic: Option<String>,
        change: impl FnOnce(&mut Draft) -> Result<T, Error>,
    ) -> Option<T> {
        let outcome =
            self.work.document.edit(topic, change).inspect_err(|error| self.warn(error)).ok()?;
        self.notice.take_if(|notice| !notice.offers_back);
        self.load();
        Some(outcome)
    }

    /// An edit that cannot be refused.
    pub(super) fn change<T>(
        &mut self,
        topic: Option<String>,
        change: impl FnOnce(&mut Draft) -> T,
    ) -> Option<T> {
        self.edit(topic, |draft| Ok(change(draft)))
    }

    /// Starts the session afresh on the document.
    pub(super) fn load(&mut self) {
        let path = self.work.document.path().to_owned();
        let load = self.work.document.preview().map(|text| Request::Load { text, path });
        self.mistake = self.mistake.take().filter(|_| load.is_some());
        self.worker.send(load.unwrap_or(Request::Clear));
        self.focus = 0;
    }

    pub(super) fn bring_back(&mut self, version: &Version) {
        let version = self.work.bring_back(version);
        self.run(&version);
    }

    /// Runs the document with a version's directions, up to where that had come.
    pub(super) fn run(&mut self, version: &Version) {
        self.load();
        self.drawing.selected = Default::default();
        if !version.directions.is_empty() {
            self.worker.send(Request::Replay(Arc::clone(&version.directions), version.reached));
            self.mode =
                if self.mode.is_training() { Mode::Train(Phase::Attempt) } else { Mode::Watch };
        }
    }

    pub(super) fn leave(&mut self, destination: Destination) {
        let opened = match &destination {
            Destination::Quit => {
                self.recovery.clear();
                self.has_quit = true;
                return;
            }
            Destination::New => Ok((Work::new(Document::blank()), Mode::Edit)),
            Destination::Plan(text, path) => {
                Ok((Work::begun(Document::unfiled(text, path)), Mode::Edit))
            }
            Destination::File(path) => {
                Document::open(path).map(|one| (Work::new(one), Mode::Watch))
            }
            Destination::BuiltIn(name, mode) => Scene::built_in(name)
                .map(|scene| (Work::new(Document::unfiled(scene.text(), name.as_ref())), *mode)),
        };
        match opened {
            Ok((work, mode)) => self.take_up(work, mode),
            Err(error) => return self.warn(&error),
        }
        self.load();
        if matches!(destination, Destination::New) {
            (self.drawing.tool, self.camera.fits) = (Tool::Room, false);
        } else if self.mode == Mode::Watch {
            self.teach();
            self.worker.send(Request::Play(true));
        }
    }

    /// Lets go of the work in hand for another.
    pub(super) fn take_up(&mut self, work: Work, mode: Mode) {
        self.worker.send(Request::Forget);
        self.set_speed(1.0);
        self.warned_of.clear();
        (self.work, self.mode, self.report, self.notice) = (work, mode, None, None);
        (self.director, self.drawing) = (Director::default(), Drawing::default());
        (self.camera, self.lens.storey) = (Camera::default(), None);
    }

    pub(super) fn update_work(&mut self) {
        if !self.worker.is_current() || self.has_quit {
            return;
        }
        let panes = self.report.as_ref().map_or(&[][..], |report| &report.panes);
        self.work.follow(panes.iter().map(|pane| {
            let label = match panes.len() {
                1 => "The run on show".to_owned(),
                _ => format!("Run {}", letter(pane.letter)),
            };
            (label, &pane.script, pane.frame.time)
        }));
        self.run_pending();
        if self.watched.elapsed() >= WATCH_EVERY && self.worker.is_current() && !self.has_quit {
            self.watched = Instant::now();
            self.watch_file();
            self.recovery.update(&self.work).unwrap_or_else(|error| self.warn(&error));
        }
    }

    fn run_pending(&mut self) {
        match self.pending.take().map(|(pending, _)| pending) {
            None => {}
            Some(Pending::Leave(destination)) if self.work.unsaved().is_empty() => {
                self.leave(destination)
            }
            Some(Pending::Leave(destination)) => self.dialog = Some(Dialog::Unsaved(destination)),
            Some(Pending::Edit) => match self.work.adopt(self.focus) {
                Ok(()) => {
                    (self.mode, self.director) = (Mode::Edit, Director::default());
                    self.load();
                }
                Err(error) => self.warn(&error),
            },
            Some(Pending::BringBack) => match self.work.set_aside().first() {
                Some(latest) => self.bring_back(latest),
                None => self.say("Nothing has been set aside."),
            },
            Some(Pending::SaveAttempt) => {
                self.browse(Purpose::SaveCopy(self.work.current(self.focus), None))
            }
            Some(Pending::Save(file, then)) => self.save_now(file, then),
        }
    }

    fn save_now(&mut self, file: PathBuf, then: Option<Destination>) {
        match self.work.save(self.focus, &file) {
            Ok(moved) => {
                moved.filter(|_| then.is_none()).iter().for_each(|version| self.run(version))
            }
            Err(error) => return self.warn(&error),
        }
        let runs = self.mistake.is_none() && self.work.document.has_people();
        self.after_saving(&file, if runs { "" } else { ", but it does not run yet" }, then);
    }

    /// Before leaving, whatever else is unsaved goes beside that file.
    fn after_saving(&mut self, file: &Path, remark: &str, then: Option<Destination>) {
        let mut files = vec![file.to_owned()];
        if let Some(destination) = then {
            match self.work.save_the_rest(file) {
                Ok(more) => files.extend(more),
                Err(error) => return self.warn(&error),
            }
            self.leave(destination);
        }
        let files = Vec::from_iter(files.iter().map(|file| file.display().to_string()));
        self.say(format!("Saved {}{remark}", files.join(", ")));
    }

    fn watch_file(&mut self) {
        let aside = self.work.set_aside().len();
        match self.work.reload() {
            Ok(false) => {}
            Ok(true) => {
                self.load();
                self.drawing.selected = Default::default();
                self.mode = if self.mode.is_training() { Mode::TRAINING } else { self.mode };
                self.worker.send(Request::Play(self.mode == Mode::Watch));
                self.say("The file was changed elsewhere, and has been read again.");
                if self.work.set_aside().len() > aside {
                    self.offer_back("The file was changed elsewhere. Your edits are set aside.");
                }
            }
            Err(error) => self.warn(&error),
        }
    }
}
