//! The studio: what the window holds between frames, and the layout of its panels. It reads the
//! session's reports and the document, and sends requests and edits.

mod bar;
mod comparison;
mod dialogs;
mod directing;
mod drawing;
mod files;
mod gallery;
mod inspector;
mod keys;
mod marks;
mod properties;
mod stage;
pub mod theme;
mod timeline;
mod underlay;
mod why;
mod wiring;
mod work;

use std::path::PathBuf;
use std::time::Instant;

use egui::{CentralPanel, Context, ScrollArea, SidePanel, TopBottomPanel};
use furor::{Architecture, Error, PersonId, Scene};

use super::camera::Camera;
use super::editor::Document;
use super::frame::Lens;
use super::graphics::Shot;
use super::session::report::{Pane, Report};
use super::session::worker::{News, Request, Worker};
use crate::terminal;
use dialogs::Dialog;
use directing::Director;
use drawing::Drawing;
use work::Work;

/// What the command line asks for.
pub struct Opening {
    pub scene: Scene,
    /// A file or a built-in name.
    pub path: PathBuf,
    /// More than one are shown side by side.
    pub architectures: Vec<Architecture>,
    /// Seconds at which to start, paused.
    pub at: Option<f64>,
    /// 0 is all cores.
    pub threads: usize,
}

/// A line shown for a few seconds.
struct Notice {
    text: String,
    is_warning: bool,
    since: Instant,
}

pub struct Studio {
    document: Document,
    work: Work,
    worker: Worker,
    report: Option<Report>,
    /// Why the document's text is not what runs.
    mistake: Option<Error>,
    /// The built-in ones, and any others that were asked for.
    architectures: Vec<Architecture>,

    is_editing: bool,
    director: Director,
    drawing: Drawing,
    why: why::Why,
    /// The pane that the side panel, the timeline and saving concern.
    focus: usize,
    speed: f64,

    camera: Camera,
    lens: Lens,
    /// What the worker was last asked to show.
    asked: (Lens, Option<PersonId>),
    plots_emotion_alone: bool,
    dialog: Option<Dialog>,
    /// Made when it is first opened.
    gallery: Option<gallery::Gallery>,
    notice: Option<Notice>,
    has_quit: bool,
}

impl Studio {
    pub fn new(opening: Opening) -> Result<Self, Error> {
        let mut architectures = Architecture::built_in();
        for own in opening.architectures.iter().chain([opening.scene.architecture()]) {
            architectures.extend((!architectures.contains(own)).then(|| own.clone()));
        }
        let mut studio = Self {
            document: Document::new(opening.scene.text(), &opening.path),
            work: Work::new(),
            worker: Worker::start(opening.threads)?,
            report: None,
            mistake: None,
            architectures,
            is_editing: false,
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
            gallery: None,
            notice: None,
            has_quit: false,
        };
        studio.worker.send(Request::Start(opening.scene));
        if opening.architectures.len() > 1 {
            studio.compare(opening.architectures);
        }
        studio.worker.send(Request::Play(opening.at.is_none()));
        opening.at.into_iter().for_each(|at| studio.worker.send(Request::Seek(at)));
        Ok(studio)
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
                News::Loaded(loaded) => self.mistake = loaded.err(),
                News::Refused(error) => self.warn(&error),
                News::Replaced => {
                    self.say("That replaced your later directions. To keep both, fork first.")
                }
            }
        }
        self.attend_to_work();
        has_news
    }

    /// Lays out one frame, and gives what is to be drawn beneath it.
    pub fn show(&mut self, context: &Context) -> Vec<Shot> {
        self.obey_keys(context);
        TopBottomPanel::top("bar").frame(theme::panel(14, 9)).show(context, |ui| self.bar(ui));
        if !self.is_editing {
            let bottom = TopBottomPanel::bottom("timeline").frame(theme::panel(14, 8));
            bottom.show(context, |ui| self.transport(ui));
        }
        let left = SidePanel::left("tools").frame(theme::panel(8, 2)).exact_width(132.0);
        left.resizable(false).show(context, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ScrollArea::vertical().show(ui, |ui| match self.is_editing {
                true => self.drawing_tools(ui),
                false => self.directing_tools(ui),
            });
        });
        let right = SidePanel::right("details").frame(theme::panel(14, 2)).exact_width(272.0);
        right.resizable(false).show(context, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match self.is_editing {
                true => self.properties(ui),
                false => self.inspector(ui),
            });
        });
        let shots =
            CentralPanel::default().frame(egui::Frame::NONE).show(context, |ui| self.stage(ui));
        self.show_dialog(context);
        self.adjust_lens();
        shots.inner
    }

    fn pane(&self) -> Option<&Pane> {
        self.report.as_ref()?.panes.get(self.focus)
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

    fn adjust_lens(&mut self) {
        /// Points to a metre below which outlines are only noise.
        const OUTLINES_FROM: f64 = 3.0;
        let outlines = self.lens.outlines && !self.is_editing && self.camera.scale >= OUTLINES_FROM;
        let wanted = (Lens { outlines, ..self.lens }, self.director.watched());
        if std::mem::replace(&mut self.asked, wanted) != wanted {
            self.worker.send(Request::Look(wanted.0, wanted.1));
        }
    }

    fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: false, since: Instant::now() });
    }

    fn warn(&mut self, error: &Error) {
        self.notice =
            Some(Notice { text: error.to_string(), is_warning: true, since: Instant::now() });
    }
}
