//! The work in hand, which is the document and what has been directed in it: editing, saving,
//! reloading, and asking before any of it is lost.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use furor::{Error, Scene};

use super::dialogs::Dialog;
use super::files::{Browser, Errand};
use super::{Director, Drawing, Studio};
use crate::viewer::camera::Camera;
use crate::viewer::editor::{Document, Draft, Tool, with_events};
use crate::viewer::session::report::Script;
use crate::viewer::session::worker::Request;

/// How often the file is checked for changes made elsewhere.
const WATCH_EVERY: Duration = Duration::from_millis(400);

/// The longest that input is held back.
const INPUT_WAITS: Duration = Duration::from_secs(2);

/// A way of leaving the work in hand.
#[derive(Clone)]
pub enum Departure {
    Quit,
    New,
    BuiltIn(&'static str),
    File(PathBuf),
}

/// What must wait until the session has reported everything that was asked of it.
enum Pending {
    Save(PathBuf, Option<Departure>),
    Leave(Departure),
    Edit,
}

pub struct Work {
    /// The script of the pane in focus, and the scene's text that repeats it.
    directed: Option<(Arc<Script>, String)>,
    /// With when it was asked for.
    pending: Option<(Pending, Instant)>,
    watched: Instant,
}

impl Work {
    pub fn new() -> Self {
        Self { directed: None, pending: None, watched: Instant::now() }
    }
}

impl Studio {
    /// False for a moment after a request that changes what further input would mean.
    pub fn takes_input(&self) -> bool {
        self.work.pending.as_ref().is_none_or(|(_, since)| since.elapsed() > INPUT_WAITS)
    }

    pub fn ask_to_quit(&mut self) {
        self.ask_to_leave(Departure::Quit);
    }

    pub(super) fn ask_to_leave(&mut self, departure: Departure) {
        if let Some((Pending::Save(_, then), _)) = &mut self.work.pending {
            *then = Some(departure);
            return;
        }
        // A long step must not keep the window from closing.
        let is_urgent = matches!(departure, Departure::Quit) && self.work.pending.is_some();
        self.work.pending = Some((Pending::Leave(departure), Instant::now()));
        if is_urgent || self.report.is_none() {
            self.settle();
        }
    }

    /// Saves to the document's file, or asks for one.
    pub(super) fn save(&mut self, then: Option<Departure>) {
        match self.document.file().map(Path::to_owned) {
            Some(file) => self.save_to(file, then),
            None => self.browse(Errand::Save(then)),
        }
    }

    pub(super) fn save_to(&mut self, file: PathBuf, then: Option<Departure>) {
        self.work.pending = Some((Pending::Save(file, then), Instant::now()));
    }

    pub(super) fn browse(&mut self, errand: Errand) {
        self.dialog = Some(Dialog::Files(Browser::new(errand, self.document.path())));
    }

    /// Editing starts from the run in focus, with its directions as events.
    pub(super) fn set_editing(&mut self, is_editing: bool) {
        if is_editing && !self.is_editing {
            self.work.pending = Some((Pending::Edit, Instant::now()));
        } else if !is_editing && !self.document.table().contains_key("crowd") {
            self.say("There is nobody to watch yet. Draw a room, and a crowd in it.");
        } else if !is_editing && self.is_editing {
            self.is_editing = false;
            self.worker.send(Request::Play(true));
        }
    }

    pub(super) fn edit<T>(
        &mut self,
        topic: Option<String>,
        change: impl FnOnce(&mut Draft) -> Result<T, Error>,
    ) -> Option<T> {
        let outcome =
            self.document.edit(topic, change).inspect_err(|error| self.warn(error)).ok()?;
        self.load();
        Some(outcome)
    }

    /// An edit that cannot be refused.
    pub(super) fn change(&mut self, topic: Option<String>, change: impl FnOnce(&mut Draft)) {
        self.edit(topic, |draft| {
            change(draft);
            Ok(())
        });
    }

    /// Starts the session afresh on the document.
    pub(super) fn load(&mut self) {
        let path = self.document.path().to_owned();
        let load = self.document.preview().map(|text| Request::Load { text, path });
        self.mistake = self.mistake.take().filter(|_| load.is_some());
        self.worker.send(load.unwrap_or(Request::Clear));
        (self.work.directed, self.focus) = (None, 0);
    }

    pub(super) fn is_unsaved(&self) -> bool {
        let is_directed =
            self.work.directed.iter().any(|(script, _)| !script.directions.is_empty());
        let saved = self.document.saved();
        self.text_in_hand() != saved && (is_directed || self.document.text() != saved)
    }

    pub(super) fn leave(&mut self, departure: Departure) {
        let document = match &departure {
            Departure::Quit => {
                self.has_quit = true;
                return;
            }
            Departure::New => Ok(Document::blank()),
            Departure::File(path) => Document::open(path),
            Departure::BuiltIn(name) => {
                Scene::built_in(name).map(|scene| Document::built_in(scene.text(), name))
            }
        };
        self.document = match document {
            Ok(document) => document,
            Err(error) => return self.warn(&error),
        };
        (self.director, self.drawing) = (Director::default(), Drawing::default());
        (self.camera, self.is_editing) = (Camera::default(), matches!(departure, Departure::New));
        self.load();
        if self.is_editing {
            (self.drawing.tool, self.camera.fits) = (Tool::Room, false);
        }
        self.worker.send(Request::Play(!self.is_editing));
    }

    pub(super) fn attend_to_work(&mut self) {
        if !self.worker.is_current() {
            return;
        }
        self.follow_script();
        self.settle();
        if self.work.watched.elapsed() >= WATCH_EVERY {
            self.work.watched = Instant::now();
            self.watch_file();
        }
    }

    fn text_in_hand(&self) -> &str {
        self.work.directed.as_ref().map_or(self.document.text(), |(_, text)| text)
    }

    /// While the text has a mistake or no crowd, what runs is not the document.
    fn is_running_document(&self) -> bool {
        self.mistake.is_none() && self.document.table().contains_key("crowd")
    }

    fn follow_script(&mut self) {
        let is_running = self.is_running_document();
        let script =
            self.pane().filter(|_| is_running && !self.is_editing).map(|p| Arc::clone(&p.script));
        let known = self.work.directed.take();
        self.work.directed = script.and_then(|script| {
            known.filter(|(old, _)| Arc::ptr_eq(old, &script)).or_else(|| {
                let text = with_events(script.scene.text(), &script.directions);
                Some((script, text.inspect_err(|error| self.warn(error)).ok()?))
            })
        });
    }

    fn settle(&mut self) {
        match self.work.pending.take().map(|(pending, _)| pending) {
            None => {}
            Some(Pending::Leave(way)) if self.is_unsaved() => {
                self.dialog = Some(Dialog::Unsaved(way))
            }
            Some(Pending::Leave(way)) => self.leave(way),
            Some(Pending::Edit) => {
                self.document.replace(self.text_in_hand().to_owned());
                (self.is_editing, self.director) = (true, Director::default());
                self.load();
            }
            Some(Pending::Save(file, then)) => {
                let (text, own) = (self.text_in_hand().to_owned(), self.document.text().to_owned());
                if let Err(error) = self.document.save(&text, &file) {
                    return self.warn(&error);
                }
                if self.document.text() != own {
                    // Its paths were written anew, so the runs' own text is out of date.
                    self.document.replace(self.document.saved().to_owned());
                    self.load();
                }
                let remark =
                    if self.is_running_document() { "" } else { ", but it does not run yet" };
                self.say(format!("Saved {}{remark}", file.display()));
                then.into_iter().for_each(|way| self.leave(way));
            }
        }
    }

    fn watch_file(&mut self) {
        let remark =
            if self.is_unsaved() { " Undo, in Edit, brings back your unsaved work." } else { "" };
        let in_hand = self.work.directed.as_ref().map(|(_, text)| text.as_str());
        match self.document.reload(in_hand) {
            Ok(false) => {}
            Ok(true) => {
                self.load();
                self.worker.send(Request::Play(!self.is_editing));
                self.say(format!("The file has changed, and was read again.{remark}"));
            }
            Err(error) => self.warn(&error),
        }
    }
}
