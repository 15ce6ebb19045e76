//! The bar along the top. Everything in it keeps its place and its width, whatever the state.

use egui::{Align, Button, Label, Layout, RichText, Ui};

use super::state::browser::Purpose;
use super::state::dialog::Dialog;
use super::state::mode::Mode;
use super::state::pending::Destination;
use super::{Studio, theme};

impl Studio {
    pub(super) fn bar(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let name = RichText::new("furor").size(21.0).extra_letter_spacing(1.5);
            ui.label(name.color(theme::emotion(furor::Emotion::Fear)));
            ui.add_space(8.0);
            if theme::fixed(ui, "Gallery", 68.0, false)
                .on_hover_text("Exercises and scenes to start from (Ctrl+O)")
                .clicked()
            {
                self.dialog = Some(Dialog::Gallery);
            }
            if !self.mode.is_training() {
                self.instructor_buttons(ui);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if theme::fixed(ui, "?", 26.0, false).on_hover_text("Keys and mouse (H)").clicked()
                {
                    self.dialog = Some(Dialog::Help);
                }
                if !self.mode.is_training() {
                    self.run_buttons(ui);
                    self.unsaved_mark(ui);
                } else if ui
                    .button("Instructor's view")
                    .on_hover_text("Leave the exercise, and keep this run on show")
                    .clicked()
                {
                    self.set_mode(Mode::Watch);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add_space(8.0);
                    ui.add(Label::new(RichText::new(self.title()).size(16.0)).truncate());
                });
            });
        });
    }

    pub(super) fn title(&self) -> String {
        let title = self.work.document.table().get("title").and_then(|title| title.as_str());
        let name = self.work.document.path().file_stem().unwrap_or_default().to_string_lossy();
        title.filter(|title| !title.is_empty()).unwrap_or(&name).to_owned()
    }

    fn instructor_buttons(&mut self, ui: &mut Ui) {
        theme::menu(ui, "File", 62.0, |ui| self.file_menu(ui));
        if theme::fixed(ui, "Save", 52.0, false)
            .on_hover_text("The scene, with all that you directed (Ctrl+S)")
            .clicked()
        {
            self.save(None);
        }
        ui.separator();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (name, mode, hint) in [
                ("Watch", Mode::Watch, "Run the scene, and direct it (E)"),
                ("Edit", Mode::Edit, "Draw and change the scene (E)"),
                ("Train", Mode::TRAINING, "Hand the window to a trainee"),
            ] {
                if theme::fixed(ui, name, 60.0, self.mode == mode).on_hover_text(hint).clicked() {
                    self.set_mode(mode);
                }
            }
        });
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        let mut entry = |name: &str, keys: &str| {
            let is_clicked = ui.add(Button::new(name).shortcut_text(keys)).clicked();
            is_clicked.then(|| ui.close_menu()).is_some()
        };
        entry("New scene", "Ctrl+N").then(|| self.ask_to_leave(Destination::New));
        entry("Open a scene…", "").then(|| self.browse(Purpose::Open));
        entry("Open a floor plan…", "").then(|| self.browse(Purpose::OpenPlan));
        entry("Save as…", "Ctrl+Shift+S").then(|| self.browse(Purpose::Save(None)));
        entry("Work set aside…", "").then(|| self.dialog = Some(Dialog::Versions));
        entry("Quit", "Ctrl+Q").then(|| self.ask_to_quit());
    }

    /// From the right.
    fn run_buttons(&mut self, ui: &mut Ui) {
        let runs =
            self.report.is_some() && self.mistake.is_none() && self.work.document.has_people();
        ui.add_enabled_ui(runs, |ui| {
            theme::menu(ui, "Export", 78.0, |ui| self.export_menu(ui))
                .on_hover_text("A debrief, a report, a picture or a film");
            theme::menu(ui, "Compare", 94.0, |ui| self.compare_menu(ui))
                .on_hover_text("Several runs side by side");
        });
        ui.add_enabled_ui(self.report.is_some(), |ui| self.architecture_menu(ui));
    }

    fn unsaved_mark(&mut self, ui: &mut Ui) {
        let text = match self.work.unsaved().len() {
            0 => return ui.add_space(96.0),
            1 => "unsaved".to_owned(),
            pieces => format!("{pieces} unsaved"),
        };
        let mark = Button::new(RichText::new(text).color(theme::WARNING)).frame(false);
        if ui.add_sized([90.0, 23.0], mark).on_hover_text("See what is in no file yet").clicked() {
            self.dialog = Some(Dialog::Versions);
        }
    }
}
