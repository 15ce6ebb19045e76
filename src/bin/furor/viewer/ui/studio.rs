//! The studio: all that the window holds between frames, kept up to date from the session's reports.

use std::path::{Path, PathBuf};
use std::time::Instant;

use furor::{Architecture, Error, PersonId, Role, Scene, Warning};

use super::state::dialog::Dialog;
use super::state::director::Director;
use super::state::drawing::Drawing;
use super::state::gallery::Gallery;
use super::state::mode::Mode;
use super::state::pending::{Destination, Pending};
use super::state::why::Why;
use super::theme;
use crate::terminal;
use crate::viewer::camera::Camera;
use crate::viewer::editor::Document;
use crate::viewer::frame::Lens;
use crate::viewer::session::report::{Pane, Report};
use crate::viewer::session::worker::{News, Request, Worker};
use crate::viewer::work::Work;
use crate::viewer::work::recovery::{self, Recovery};

/// What the command line asks for.
pub struct Launch {
    pub scene: Scene,
    /// A file or a built-in name.
    pub path: PathBuf,
    /// More than one are shown side by side.
    pub architectures: Vec<Architecture>,
    /// Whether to open on the architectures of the scene's lesson.
    pub follows_lesson: bool,
    /// Seconds at which to start, paused.
    pub at: Option<f64>,
    /// Whether the scene must not be saved over its file, since it has lost its options by taking one.
    pub is_copy: bool,
    pub is_training: bool,
    /// 0 is all cores.
    pub threads: usize,
}

/// A line shown for a few seconds.
pub(super) struct Notice {
    pub text: String,
    pub is_warning: bool,
    /// Whether it has a button that brings back what was last set aside.
    pub offers_back: bool,
    pub since: Instant,
}

pub struct Studio {
    pub(super) work: Work,
    pub(super) recovery: Recovery,
    /// With when it was asked for.
    pub(super) pending: Option<(Pending, Instant)>,
    /// When the file was last checked for changes.
    pub(super) watched: Instant,
    pub(super) worker: Worker,
    pub(super) report: Option<Report>,
    /// Why the document's text is not what runs.
    pub(super) mistake: Option<Error>,
    /// The built-in ones, and any others that were asked for.
    pub(super) architectures: Vec<Architecture>,

    pub(super) mode: Mode,
    pub(super) director: Director,
    pub(super) drawing: Drawing,
    pub(super) why: Why,
    /// The pane that the side panel, the timeline and saving concern.
    pub(super) focus: usize,
    pub(super) speed: f64,

    pub(super) camera: Camera,
    pub(super) lens: Lens,
    /// What the worker was last asked to show.
    pub(super) asked: (Lens, Option<PersonId>),
    pub(super) plots_emotion_alone: bool,
    pub(super) dialog: Option<Dialog>,
    pub(super) gallery: Gallery,
    pub(super) notice: Option<Notice>,
    /// The warnings already shown. Every edit loads the scene again, and would repeat them.
    pub(super) warned_of: Vec<Warning>,
    pub(super) has_quit: bool,
}

impl Studio {
    pub fn new(launch: Launch) -> Result<Self, Error> {
        let has_trainee =
            launch.scene.layout().crowds.iter().any(|crowd| crowd.role == Role::Trainee);
        if launch.is_training && !has_trainee {
            return Err(Error::bad_input(format!("{} has no trainee", launch.path.display()))
                .with_remedy("add a crowd with `role = \"trainee\"`, or try `furor view flooding-ship --trainee`"));
        }
        if launch.is_training && launch.architectures.len() > 1 {
            return Err(
                Error::bad_input("a trainee has one run").with_remedy("name one architecture")
            );
        }
        let document = if launch.is_copy { Document::unfiled } else { Document::new };
        let mut studio = Self::on(document(launch.scene.text(), &launch.path), launch.threads)?;
        for own in launch.architectures.iter().chain([launch.scene.architecture()]) {
            let is_new = !studio.architectures.contains(own);
            studio.architectures.extend(is_new.then(|| own.clone()));
        }
        studio.warn_once(launch.architectures.iter().flat_map(Architecture::warnings).cloned());
        studio.worker.send(Request::Start(launch.scene));
        if launch.is_training {
            studio.mode = Mode::TRAINING;
        } else if launch.architectures.len() > 1 {
            studio.compare(launch.architectures);
        } else if launch.follows_lesson {
            studio.teach();
        }
        studio.worker.send(Request::Play(launch.at.is_none() && !launch.is_training));
        launch.at.into_iter().for_each(|at| studio.worker.send(Request::Seek(at)));
        studio.dialog = studio.recovery.orphan().map(|orphan| Dialog::Recovered(Some(orphan)));
        Ok(studio)
    }

    /// Opens on the question of how to read a plan.
    pub fn on_plan(plan: &Path, threads: usize) -> Result<Self, Error> {
        let mut studio = Self::on(Document::blank(), threads)?;
        studio.leave(Destination::New);
        studio.open_plan(plan, None);
        Ok(studio)
    }

    fn on(document: Document, threads: usize) -> Result<Self, Error> {
        Ok(Self {
            work: Work::new(document),
            recovery: Recovery::new(recovery::usual_folder()),
            pending: None,
            watched: Instant::now(),
            worker: Worker::start(threads)?,
            report: None,
            mistake: None,
            architectures: Architecture::catalogue(),
            mode: Mode::Watch,
            director: Director::default(),
            drawing: Drawing::default(),
            why: Default::default(),
            focus: 0,
            speed: 1.0,
            camera: Camera::default(),
            lens: Lens { outlines: true, ..Lens::default() },
            asked: Default::default(),
            plots_emotion_alone: false,
            dialog: None,
            gallery: Gallery::default(),
            notice: None,
            warned_of: Vec::new(),
            has_quit: false,
        })
    }

    /// Whether what is on show takes in all that the user has asked for.
    pub fn is_settled(&self) -> bool {
        self.worker.is_current() && self.pending.is_none()
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Takes in what has happened since the last frame. False if nothing has.
    pub fn listen(&mut self) -> bool {
        let news = self.worker.collect();
        let has_news = !news.is_empty();
        for item in news {
            match item {
                News::Report(report, _) => self.take_report(report),
                News::Loaded(loaded) => {
                    self.mistake = loaded.as_ref().err().cloned();
                    let own = self.work.document.warning().cloned();
                    self.warn_once(own.into_iter().chain(loaded.unwrap_or_default()));
                }
                News::Refused(error) => self.warn(&error),
                News::Dropped(dropped) => {
                    // A trainee who tries again expects as much.
                    if self.work.keep(&dropped) && self.mode != Mode::TRAINING {
                        self.offer_back(format!(
                            "Set aside: {}.",
                            dropped.label.replacen("The", "the", 1)
                        ));
                    }
                }
            }
        }
        self.update_work();
        has_news
    }

    pub(super) fn pane(&self) -> Option<&Pane> {
        self.report.as_ref()?.panes.get(self.focus)
    }

    pub(super) fn adjust_lens(&mut self) {
        /// Points to a metre below which outlines are only noise.
        const OUTLINES_FROM: f64 = 3.0;
        let outlines =
            self.lens.outlines && self.mode == Mode::Watch && self.camera.scale >= OUTLINES_FROM;
        let plain = Lens { storey: self.lens.storey, ..Lens::default() };
        let lens = if self.mode == Mode::Watch { Lens { outlines, ..self.lens } } else { plain };
        let wanted = (lens, self.director.watched());
        if std::mem::replace(&mut self.asked, wanted) != wanted {
            self.worker.send(Request::Look(wanted.0, wanted.1));
        }
    }

    fn take_report(&mut self, report: Option<Report>) {
        let old = self.report.as_ref().map_or(&[][..], |report| &report.panes);
        for (index, pane) in report.iter().flat_map(|report| report.panes.iter().enumerate()) {
            let ending = |pane: &Pane| {
                Some((pane.result.as_ref()?.digest.clone(), pane.architecture.clone()))
            };
            let is_new = old.get(index).and_then(ending) != ending(pane);
            if let Some(result) = pane.result.as_ref().filter(|_| is_new && pane.frame.time > 0.0) {
                let (id, seconds) = (pane.architecture.id(), result.simulated_seconds);
                let line =
                    format!("finished under {id} after {seconds} s, digest {}", result.digest);
                terminal::print(line).unwrap_or_else(terminal::warn);
            }
        }
        if self.worker.is_current() {
            self.focus = self.focus.min(report.as_ref().map_or(0, |report| report.panes.len() - 1));
        }
        self.report = report;
    }

    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.notify(text.into(), false, false);
    }

    /// Tells of work that has been set aside.
    pub(super) fn offer_back(&mut self, text: impl Into<String>) {
        self.notify(text.into(), false, true);
    }

    pub(super) fn warn(&mut self, error: &Error) {
        self.notify(theme::sentences(error.cause(), error.remedy()), true, false);
    }

    /// Shows, and prints, those that are new.
    fn warn_once(&mut self, warnings: impl Iterator<Item = Warning>) {
        let mut lines = Vec::new();
        for warning in warnings {
            if !self.warned_of.contains(&warning) {
                terminal::warn_of(&warning);
                lines.push(theme::sentences(&warning.cause, Some(&warning.remedy)));
                self.warned_of.push(warning);
            }
        }
        if !lines.is_empty() {
            self.notify(lines.join("\n"), true, false);
        }
    }

    fn notify(&mut self, text: String, is_warning: bool, offers_back: bool) {
        self.notice = Some(Notice { text, is_warning, offers_back, since: Instant::now() });
    }
}
