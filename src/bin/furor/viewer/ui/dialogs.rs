//! The questions that take over the window, and the two that choose what to show side by side.

use egui::{Context, Grid, Id, Key, Modal, RichText, Ui};

use super::state::browser::Purpose;
use super::state::dialog::Dialog;
use super::state::mode::Mode;
use super::{Studio, keys, theme, wiring};
use crate::viewer::editor::Kind;
use crate::viewer::export::{Product, USUAL_SEEDS};
use crate::viewer::session::MOST_PANES;

impl Studio {
    pub(super) fn comparison_dialog(&self) -> Dialog {
        let is_usual = |id| ["none", "3a", "5b", "overlay"].contains(&id);
        Dialog::Compare(self.architectures.iter().map(|one| is_usual(one.id())).collect())
    }

    pub(super) fn options_dialog(&self) -> Dialog {
        /// With the scene as it is, these fill a square.
        const USUAL: usize = 3;
        Dialog::Options((0..self.options().len()).map(|index| index < USUAL).collect())
    }

    /// The names of the scene's options.
    pub(super) fn options(&self) -> Vec<String> {
        let options =
            self.work.document.items().iter().filter(|item| item.target.kind == Kind::Option);
        options.filter(|item| item.is_enabled).map(|item| item.name.clone()).collect()
    }

    pub(super) fn show_dialog(&mut self, context: &Context) {
        let Some(mut dialog) = self.dialog.take() else { return self.result_card(context) };
        let id = Id::new(std::mem::discriminant(&dialog));
        let modal = Modal::new(id).frame(theme::card()).show(context, |ui| match &mut dialog {
            Dialog::Gallery => self.gallery(ui),
            Dialog::Files(browser) => self.choose_file(ui, browser),
            Dialog::Compare(chosen) => self.choose_architectures(ui, chosen),
            Dialog::Options(chosen) => self.choose_options(ui, chosen),
            Dialog::Unsaved(destination) => self.ask_to_save(ui, destination),
            Dialog::Versions => self.versions(ui),
            Dialog::Recovered(orphan) => self.offer_orphan(ui, orphan),
            Dialog::Plan(plan) => self.choose_reading(ui, plan),
            Dialog::Export(export) => super::exporting::progress(ui, export),
            Dialog::Help => help(ui, self.mode.is_training()),
        });
        // A stray click must not throw away a reading of a plan, or cancel a long report.
        let is_kept = matches!(dialog, Dialog::Plan(_) | Dialog::Export(_) | Dialog::Recovered(_));
        if !modal.inner && (is_kept && modal.backdrop_response.clicked() || !modal.should_close()) {
            self.dialog = Some(dialog);
        }
    }

    // Each of these gives true once it is answered.

    fn choose_architectures(&mut self, ui: &mut Ui, chosen: &mut [bool]) -> bool {
        ui.set_width(560.0);
        theme::title(ui, "Architectures side by side");
        theme::note(
            ui,
            "The same scene, seed and directions from the start, under two to nine of these.",
        );
        ui.spacing_mut().item_spacing.y = 2.0;
        for (one, is_chosen) in self.architectures.iter().zip(&mut *chosen) {
            let row = ui.checkbox(is_chosen, format!("{}   {}", one.id(), one.title()));
            row.on_hover_ui(|ui| wiring::tooltip(ui, one));
        }
        ui.add_space(8.0);
        let is_valid =
            (2..=MOST_PANES).contains(&chosen.iter().filter(|is_chosen| **is_chosen).count());
        let answer = theme::answers(ui, ["Compare", "The paper's, and the control", "Cancel"]);
        match answer.or(ui.input(|input| input.key_pressed(Key::Enter)).then_some(0)) {
            Some(0) if is_valid => self.compare(those(&self.architectures, chosen)),
            Some(1) => {
                chosen
                    .iter_mut()
                    .zip(0..)
                    .for_each(|(is_chosen, index)| *is_chosen = index < MOST_PANES);
                return false;
            }
            other => return other == Some(2),
        }
        true
    }

    fn choose_options(&mut self, ui: &mut Ui, chosen: &mut [bool]) -> bool {
        let options = self.options();
        ui.set_width(480.0);
        theme::title(ui, "Compare the options");
        if options.is_empty() {
            theme::note(
                ui,
                "This scene has no options yet. An option is a change to try, such as one more gate or more stewards.",
            );
            let answer = theme::answers(ui, ["Go to Edit", "Cancel"]);
            if answer == Some(0) {
                self.set_mode(Mode::Edit);
                self.say("Press “+ option”, beneath the floor.");
            }
            return answer.is_some();
        }
        theme::note(
            ui,
            "Watch up to eight beside the scene as it is, on one seed. The report runs them all on many seeds, and says which is best.",
        );
        for (name, is_chosen) in options.iter().zip(&mut *chosen) {
            ui.checkbox(is_chosen, name);
        }
        ui.add_space(6.0);
        let picked = those(&options, chosen);
        match theme::answers(ui, ["Watch side by side", "Make the report…", "Cancel"]) {
            Some(0) if (1..MOST_PANES).contains(&picked.len()) => self.compare_options(picked),
            Some(1) => self.browse(Purpose::Export(Product::Options(USUAL_SEEDS))),
            other => return other == Some(2),
        }
        true
    }
}

fn those<T: Clone>(all: &[T], chosen: &[bool]) -> Vec<T> {
    all.iter()
        .zip(chosen)
        .filter(|(_, is_chosen)| **is_chosen)
        .map(|(one, _)| one.clone())
        .collect()
}

fn help(ui: &mut Ui, is_training: bool) -> bool {
    theme::title(ui, "Keys and mouse");
    Grid::new("keys").min_row_height(18.0).spacing([18.0, 4.0]).show(ui, |ui| {
        for (key, effect) in if is_training { &keys::TRAINEE_HELP[..] } else { &keys::HELP } {
            ui.label(RichText::new(*key).color(theme::ACCENT));
            ui.label(*effect);
            ui.end_row();
        }
    });
    ui.button("Close").clicked()
}
