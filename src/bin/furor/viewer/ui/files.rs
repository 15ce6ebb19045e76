//! Choosing a file to open or to write, by browsing or by typing its path.

use egui::text::{CCursor, CCursorRange};
use egui::{Key, ScrollArea, TextEdit, Ui};

use super::state::browser::{Browser, Purpose};
use super::state::pending::{Destination, Pending};
use super::{Studio, theme};
use crate::viewer::editor::is_scene;
use crate::viewer::export::Product;

impl Browser {
    /// True if a file was clicked twice.
    fn list(&mut self, ui: &mut Ui) -> bool {
        let mut clicked = None;
        let area =
            ScrollArea::vertical().max_height(260.0).min_scrolled_height(260.0).auto_shrink(false);
        area.show_rows(ui, ui.spacing().interact_size.y, self.entries.len(), |ui, rows| {
            for entry in &self.entries[rows] {
                let response = ui.selectable_label(*entry == self.name, entry);
                clicked = response
                    .clicked()
                    .then(|| (entry.clone(), response.double_clicked()))
                    .or(clicked.take());
            }
        });
        match clicked {
            Some((entry, _)) if entry.ends_with('/') => self.enter(&self.folder.join(entry)),
            Some((entry, is_quick)) => {
                // egui counts any two quick clicks as a double one, wherever the first was.
                let is_twice = is_quick && entry == self.name;
                self.name = entry;
                self.forget_answers();
                return is_twice;
            }
            None => {}
        }
        false
    }

    fn name_field(&mut self, ui: &mut Ui) {
        let field = TextEdit::singleline(&mut self.name).hint_text("a name or a path");
        let mut field = field.desired_width(f32::INFINITY).show(ui);
        if ui.memory(|memory| memory.focused().is_none()) {
            field.response.request_focus();
        }
        if field.response.changed() {
            self.forget_answers();
        }
        if std::mem::take(&mut self.is_new) {
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(self.name.chars().count()));
            field.state.cursor.set_char_range(Some(all));
            field.state.store(ui.ctx(), field.response.id);
        }
    }
}

impl Studio {
    /// True once it is answered.
    pub(super) fn choose_file(&mut self, ui: &mut Ui, browser: &mut Browser) -> bool {
        let (title, verb) = match browser.purpose {
            Purpose::Open => ("Open a scene or a floor plan".into(), "Open"),
            Purpose::OpenPlan => ("Open a floor plan: DXF, SVG, GeoJSON or WKT".into(), "Open"),
            Purpose::Trace => ("Trace over a picture".into(), "Open"),
            Purpose::Save(_) => ("Save the scene".into(), "Save"),
            Purpose::SaveCopy(..) => ("Save a copy, as a scene".into(), "Save"),
            Purpose::Export(product) => {
                (format!("Where shall the {} go?", product.name().to_lowercase()), "Make it")
            }
        };
        let verb = if browser.to_replace.is_some() { "Replace" } else { verb };
        // The key that led here must not answer this too.
        let is_entered = !browser.is_new && ui.input(|input| input.key_pressed(Key::Enter));
        ui.set_width(500.0);
        theme::title(ui, &title);
        ui.add(
            egui::Label::new(
                egui::RichText::new(browser.folder.display().to_string()).color(theme::MUTED),
            )
            .truncate(),
        );
        let is_picked = theme::inset().show(ui, |ui| browser.list(ui)).inner;
        browser.name_field(ui);
        if let Purpose::Export(Product::Options(seeds)) = &mut browser.purpose {
            ui.spacing_mut().slider_width = 220.0;
            ui.add(egui::Slider::new(seeds, 2..=100).logarithmic(true).text("runs of each option"));
        }
        ui.colored_label(theme::WARNING, browser.objection.as_deref().unwrap_or(" "));
        let answer = theme::answers(ui, [verb, "Cancel"]);
        let Some(path) =
            (answer == Some(0) || is_picked || is_entered).then(|| browser.confirm()).flatten()
        else {
            return answer == Some(1);
        };
        match browser.purpose.clone() {
            Purpose::Open | Purpose::OpenPlan if is_scene(&path) => {
                self.ask_to_leave(Destination::File(path))
            }
            Purpose::Open | Purpose::OpenPlan => self.open_plan(&path, None),
            Purpose::Trace => self.start_tracing(&path),
            Purpose::Save(then) => self.defer(Pending::Save(path, then)),
            Purpose::SaveCopy(version, then) => self.save_copy(&version, &path, then),
            Purpose::Export(product) => self.export(product, path),
        }
        true
    }
}
