//! Making a debrief, a report, a picture or a film: the menu, the progress and the result.

use std::path::{Path, PathBuf};

use egui::{Key, OpenUrl, ProgressBar, ScrollArea, Ui};

use super::state::browser::Purpose;
use super::state::dialog::Dialog;
use super::{Studio, theme};
use crate::viewer::editor::with_events;
use crate::viewer::export::{Export, Job, Product, USUAL_SEEDS};
use crate::viewer::session::worker::Request;

impl Studio {
    pub(super) fn export_menu(&mut self, ui: &mut Ui) {
        for (product, about) in [
            (Product::Debrief, "A report of this run to its end, with all that was directed"),
            (
                Product::Options(USUAL_SEEDS),
                "Every option against the scene as it is, on many seeds",
            ),
            (Product::Picture, "This moment, as a PNG"),
            (Product::Film, "The whole run, as an animated GIF"),
        ] {
            if theme::described(ui, &format!("{}…", product.name()), about).clicked() {
                match product {
                    Product::Options(_) if self.options().is_empty() => {
                        self.dialog = Some(self.options_dialog())
                    }
                    _ => self.browse(Purpose::Export(product)),
                }
                self.worker.send(Request::Play(false));
                ui.close_menu();
            }
        }
    }

    pub(super) fn export(&mut self, product: Product, out: PathBuf) {
        let Some(pane) = self.pane() else { return };
        let (script, time) = (&pane.script, pane.frame.time);
        let scene =
            if matches!(product, Product::Options(_)) { &script.base } else { script.scene.text() };
        match with_events(scene, &script.directions) {
            Ok(text) => {
                let (home, storey) = (self.work.document.path().to_owned(), self.lens.storey);
                let job = Job { product, out, text, home, time, storey };
                self.dialog = Some(Dialog::Export(Export::start(job)));
            }
            Err(error) => self.warn(&error),
        }
    }
}

/// True once it is cancelled or closed. It keeps one size, so that no button comes under the pointer.
pub fn progress(ui: &mut Ui, export: &mut Export) -> bool {
    let (product, share) = (export.product, export.progress());
    let (name, outcome) = (product.name().to_lowercase(), export.outcome());
    ui.set_width(600.0);
    theme::title(
        ui,
        &match outcome {
            None => format!("Making the {name}…"),
            Some(Ok(_)) => format!("The {name} is ready"),
            Some(Err(_)) => format!("The {name} could not be made"),
        },
    );
    let share = if matches!(outcome, Some(Ok(_))) { 1.0 } else { share };
    ui.add(ProgressBar::new(share).show_percentage().fill(theme::CHOSEN).corner_radius(4));
    let height = if product.extension().is_none() { 200.0 } else { 50.0 };
    let area =
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false);
    area.show(ui, |ui| match outcome {
        None => drop(theme::note(ui, "The scene is being run from its start.")),
        Some(Ok(made)) => {
            made.findings.lines().for_each(|line| drop(ui.label(theme::capital(line.trim()))));
            theme::note(ui, format!("Written to {}", made.file.display()));
        }
        Some(Err(error)) => {
            drop(ui.colored_label(theme::WARNING, theme::sentences(error.cause(), error.remedy())))
        }
    });
    let made = outcome.and_then(|outcome| outcome.as_ref().ok());
    let buttons = ui.horizontal(|ui| {
        let opens =
            ui.add_enabled(made.is_some(), theme::button("Open it", true).min_size(theme::ANSWER));
        if let Some(made) = made.filter(|_| opens.on_hover_text("In your browser").clicked()) {
            ui.ctx().open_url(OpenUrl::new_tab(address(&made.file)));
        }
        ui.add(
            theme::button(if outcome.is_some() { "Close" } else { "Cancel" }, false)
                .min_size(theme::ANSWER),
        )
        .clicked()
    });
    buttons.inner || outcome.is_some() && ui.input(|input| input.key_pressed(Key::Enter))
}

/// A `file:` address, for a whole path.
fn address(file: &Path) -> String {
    let path = file.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let escaped = |byte: u8| match byte.is_ascii_alphanumeric() || b"/:.-_".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    format!(
        "file:///{}",
        String::from_iter(path.trim_start_matches(['/', '?']).bytes().map(escaped))
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_file_s_address_survives_spaces_and_marks() {
        assert_eq!(
            super::address("/my halls/#é/report.html".as_ref()),
            "file:///my%20halls/%23%C3%A9/report.html"
        );
    }
}
