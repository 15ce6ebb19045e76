//! Changing which runs are on show: swapping the architecture, forking and comparing.

use egui::Ui;
use furor::Architecture;

use super::state::mode::Mode;
use super::{Studio, theme, wiring};
use crate::viewer::editor::Target;
use crate::viewer::session::Order;
use crate::viewer::session::worker::Request;

impl Studio {
    pub(super) fn architecture_menu(&mut self, ui: &mut Ui) {
        let id: String =
            self.pane().map_or("", |pane| pane.architecture.id()).chars().take(9).collect();
        let menu =
            theme::menu(ui, &format!("Architecture {id}"), 176.0, |ui| self.pick_architecture(ui));
        menu.on_hover_text(
            "How feeling passes between people. It can be swapped in mid-run (0 to 6).",
        );
    }

    fn pick_architecture(&mut self, ui: &mut Ui) {
        if let Some(architecture) = self.architecture_list(ui) {
            self.swap(architecture);
        }
    }

    fn architecture_list(&self, ui: &mut Ui) -> Option<Architecture> {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let mut choice = None;
        for one in &self.architectures {
            let is_chosen = self.pane().is_some_and(|pane| pane.architecture == *one);
            let row = ui.selectable_label(is_chosen, format!("{}   {}", one.id(), one.title()));
            if row.on_hover_ui(|ui| wiring::tooltip(ui, one)).clicked() {
                choice = Some(one.clone());
                ui.close_menu();
            }
        }
        choice
    }

    pub(super) fn compare_menu(&mut self, ui: &mut Ui) {
        let mut entry = |name, about| {
            theme::described(ui, name, about).clicked().then(|| ui.close_menu()).is_some()
        };
        if entry("Options…", "The changes that the scene lists, beside it as it is") {
            self.dialog = Some(self.options_dialog());
        }
        if entry("Architectures…", "Ways for feeling to spread, on one seed (C)") {
            self.dialog = Some(self.comparison_dialog());
        }
        if entry("Fork", "A second run from this moment, to step into (F)") {
            self.fork(None);
        }
        ui.menu_button("Fork under another architecture", |ui| {
            if let Some(architecture) = self.architecture_list(ui) {
                self.fork(Some(architecture));
            }
        });
    }

    /// In a run this is a command, and in the editor it sets the scene's own.
    pub(super) fn swap(&mut self, architecture: Architecture) {
        if self.mode == Mode::Edit {
            // The command spells it as a scene would, even if it is the user's own.
            let command = furor::Command::set_architecture(&architecture).to_string();
            let value =
                command.parse::<toml::Table>().ok().and_then(|mut t| t.remove("architecture"));
            self.set(Target::default(), "architecture", value);
        } else if self.pane().is_some_and(|pane| pane.architecture != architecture) {
            self.say(format!("{}: {}", architecture.id(), architecture.title()));
            self.worker.send(Request::Give(Some(self.focus), Order::Swap(architecture)));
        }
    }

    pub(super) fn fork(&mut self, architecture: Option<Architecture>) {
        let last = self.report.as_ref().map_or(0, |report| report.panes.len());
        self.show_several(Request::Fork(self.focus, architecture), last);
        self.director.directs_all = false;
    }

    /// Shows what the scene's lesson compares, if it has one.
    pub(super) fn teach(&mut self) {
        self.show_several(Request::Teach, 0);
    }

    pub(super) fn compare(&mut self, architectures: Vec<Architecture>) {
        self.show_several(Request::Compare(self.focus, architectures), 0);
    }

    pub(super) fn compare_options(&mut self, options: Vec<String>) {
        self.show_several(Request::CompareOptions(self.focus, options), 0);
    }

    fn show_several(&mut self, request: Request, focus: usize) {
        self.worker.send(request);
        self.lens.storey = self.lens.storey.filter(|_| self.mode == Mode::Watch);
        (self.mode, self.focus) = (Mode::Watch, focus);
        (self.director.directs_all, self.camera.fits) = (true, true);
    }
}
