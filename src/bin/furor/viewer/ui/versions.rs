//! The dialogs about work that is in no file: before leaving it, on asking for it, and after a crash.

use egui::{Key, ScrollArea, Ui};

use super::state::browser::Purpose;
use super::state::mode::Mode;
use super::state::pending::Destination;
use super::{Studio, theme};
use crate::viewer::work::Version;
use crate::viewer::work::recovery::Orphan;

/// Points.
const WIDTH: f32 = 520.0;

/// A row for each, with what `buttons` adds on its right.
fn list(ui: &mut Ui, versions: &[Version], mut buttons: impl FnMut(&mut Ui, &Version)) {
    let area = ScrollArea::vertical().id_salt(versions.first().map(|first| &first.label));
    area.max_height(190.0).show(ui, |ui| {
        for version in versions {
            let size = match version.directions.len() {
                0 => String::new(),
                n => format!(
                    "{}, to {}",
                    theme::counted(n as u64, "direction"),
                    theme::minutes(version.reached)
                ),
            };
            theme::inset().show(ui, |ui| {
                let words = |ui: &mut Ui| {
                    ui.label(&version.label);
                    theme::note(ui, size);
                };
                egui::Sides::new().show(ui, words, |ui| buttons(ui, version));
            });
        }
    });
    ui.add_space(6.0);
}

fn is_pressed(ui: &Ui, key: Key) -> bool {
    ui.input(|input| input.key_pressed(key))
}

// Each gives true once it is answered.
impl Studio {
    pub(super) fn ask_to_save(&mut self, ui: &mut Ui, destination: &Destination) -> bool {
        let unsaved = self.work.unsaved();
        ui.set_width(WIDTH);
        theme::title(ui, "Save your work?");
        theme::note(
            ui,
            if unsaved.len() > 1 {
                "These are in no file. Each is saved as a scene of its own, in one folder."
            } else {
                "This is in no file."
            },
        );
        list(ui, &unsaved, |_, _| {});
        let answer = theme::answers(ui, ["Save", "Discard", "Cancel"]);
        let then = Some(destination.clone());
        // D also walks the trainee, who may still be holding it.
        let discards = is_pressed(ui, Key::D) && self.mode == Mode::Edit;
        match answer.or(is_pressed(ui, Key::Enter).then_some(0)).or(discards.then_some(1)) {
            None => return false,
            Some(0) => {
                let current = self.work.current(self.focus);
                let is_in_focus = unsaved.iter().any(|version| current.covers(version));
                match unsaved.into_iter().next().filter(|_| self.mode.is_training() || !is_in_focus)
                {
                    Some(first) => self.browse(Purpose::SaveCopy(first, then)),
                    None => self.save(then),
                }
            }
            Some(1) => self.leave(destination.clone()),
            Some(_) => {}
        }
        true
    }

    pub(super) fn versions(&mut self, ui: &mut Ui) -> bool {
        let (aside, mut shown) = (self.work.set_aside(), self.work.unsaved());
        shown.retain(|version| !aside.iter().any(|other| other.covers(version)));
        let (mut to_save, mut to_bring) = (None, None);
        let mut save_button = |ui: &mut Ui, version: &Version| {
            to_save =
                ui.button("Save a copy…").clicked().then(|| version.clone()).or(to_save.take());
        };
        ui.set_width(WIDTH);
        theme::title(ui, "Your work");
        theme::heading(ui, "On show, and unsaved");
        shown.is_empty().then(|| theme::note(ui, "Nothing."));
        list(ui, &shown, &mut save_button);
        theme::heading(ui, "Set aside");
        aside.is_empty().then(|| {
            theme::note(ui, "Nothing. Whatever a reset or a reload replaces is kept here.")
        });
        list(ui, &aside, |ui, version| {
            save_button(ui, version);
            to_bring =
                ui.button("Bring back").clicked().then(|| version.clone()).or(to_bring.take());
        });
        match (to_save, to_bring) {
            (Some(version), _) => self.browse(Purpose::SaveCopy(version, None)),
            (_, Some(version)) => self.bring_back(&version),
            _ => return theme::answers(ui, ["Close"]).is_some(),
        }
        true
    }

    pub(super) fn offer_orphan(&mut self, ui: &mut Ui, offered: &mut Option<Orphan>) -> bool {
        let Some(orphan) = offered else { return true };
        ui.set_width(WIDTH);
        theme::title(ui, "Recover your work?");
        let name = orphan.path.file_name().unwrap_or_default().display();
        theme::note(ui, format!("furor last closed with unsaved work on {name}."));
        list(ui, &orphan.versions, |_, _| {});
        let answer = theme::answers(ui, ["Recover", "Discard", "Not now"]);
        let answer = answer.or(is_pressed(ui, Key::Enter).then_some(0));
        match (answer, offered.take_if(|_| answer.is_some())) {
            (Some(0), Some(orphan)) => {
                let (work, version) = orphan.recover(&mut self.recovery);
                self.take_up(work, Mode::Edit);
                self.run(&version);
            }
            (Some(1), Some(orphan)) => orphan.discard(),
            _ => {}
        }
        answer.is_some()
    }
}
