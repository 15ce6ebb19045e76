//! Choosing a file to open, to save to or to trace over, by browsing or by typing its path.

use egui::text::{CCursor, CCursorRange};
use egui::{Key, ScrollArea, TextEdit, Ui};

use super::state::browser::{Browser, Purpose};
use super::state::work::Destination;
use super::{Studio, theme};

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
            Some((entry, is_twice)) => {
                (self.name, self.to_replace) = (entry, None);
                return is_twice;
            }
            None => {}
        }
        false
    }

    fn name_field(&mut self, ui: &mut Ui) {
        let field = TextEdit::singleline(&mut self.name).hint_text("a name or a path");
        let mut field = field.desired_width(f32::INFINITY).show(ui);
        field.response.request_focus();
        if field.response.changed() {
            self.to_replace = None;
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
            Purpose::Open => ("Open a scene", "Open"),
            Purpose::Save(_) if browser.to_replace.is_some() => ("Save the scene", "Replace"),
            Purpose::Save(_) => ("Save the scene", "Save"),
            Purpose::Trace => ("Trace over a picture", "Open"),
        };
        // The key that led here must not answer this too.
        let is_entered = !browser.is_new && ui.input(|input| input.key_pressed(Key::Enter));
        ui.set_width(460.0);
        ui.heading(title);
        theme::note(ui, browser.folder.display().to_string());
        let is_picked = browser.list(ui);
        browser.name_field(ui);
        if browser.to_replace.is_some() {
            ui.colored_label(theme::WARNING, "That file exists. Replace it?");
        }
        let buttons = |ui: &mut Ui| {
            (ui.add(theme::button(verb, true)).clicked(), ui.button("Cancel").clicked())
        };
        let (confirms, cancels) = ui.horizontal(buttons).inner;
        let Some(path) = (confirms || is_picked || is_entered).then(|| browser.confirm()).flatten()
        else {
            return cancels;
        };
        match browser.purpose.clone() {
            Purpose::Open => self.ask_to_leave(Destination::File(path)),
            Purpose::Save(then) => self.save_to(path, then),
            Purpose::Trace => self.start_tracing(ui.ctx(), &path),
        }
        true
    }
}
