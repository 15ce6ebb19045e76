//! Choosing a file to open, to save to or to trace over, by browsing or by typing its path.

use std::fs;
use std::path::{Path, PathBuf};

use egui::text::{CCursor, CCursorRange};
use egui::{Key, ScrollArea, TextEdit, Ui};

use super::work::Departure;
use super::{Studio, theme};

/// What the file is wanted for.
#[derive(Clone)]
pub enum Errand {
    Open,
    /// And what to do once it is saved.
    Save(Option<Departure>),
    Trace,
}

pub struct Browser {
    errand: Errand,
    folder: PathBuf,
    /// Names, the folders first and with a `/` after each.
    entries: Vec<String>,
    name: String,
    /// A file that exists, and that the user has been warned of.
    doomed: Option<PathBuf>,
    is_new: bool,
}

impl Browser {
    /// Starts in the folder of `near`.
    pub fn new(errand: Errand, near: &Path) -> Self {
        let near = std::path::absolute(near).unwrap_or_else(|_| near.to_owned());
        let name = match errand {
            Errand::Save(_) => format!("{}.toml", near.file_stem().unwrap_or_default().display()),
            Errand::Open | Errand::Trace => String::new(),
        };
        let (folder, entries) = Default::default();
        let mut browser = Self { errand, folder, entries, name, doomed: None, is_new: true };
        browser.enter(near.parent().unwrap_or(&near));
        browser
    }

    fn enter(&mut self, folder: &Path) {
        let wanted = if matches!(self.errand, Errand::Trace) { ".png" } else { ".toml" };
        self.folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| {
            format!(
                "{}{}",
                entry.file_name().display(),
                if entry.path().is_dir() { "/" } else { "" }
            )
        });
        let is_shown = |name: &String| name.ends_with('/') || name.to_lowercase().ends_with(wanted);
        self.entries = names.filter(|name| !name.starts_with('.')).filter(is_shown).collect();
        self.entries.sort_by_cached_key(|name| (!name.ends_with('/'), name.to_lowercase()));
        self.entries.insert(0, "../".into());
    }

    /// The file, once it is settled. A folder is entered, and replacing a file takes a second yes.
    fn confirm(&mut self) -> Option<PathBuf> {
        let mut path = self.folder.join(self.name.trim());
        if path.is_dir() {
            self.enter(&path);
            self.name.clear();
            return None;
        }
        if matches!(self.errand, Errand::Save(_)) {
            if path.extension().is_none() {
                path.set_extension("toml");
            }
            if path.exists() && self.doomed.replace(path.clone()).as_ref() != Some(&path) {
                return None;
            }
        }
        Some(path)
    }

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
                (self.name, self.doomed) = (entry, None);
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
            self.doomed = None;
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
        let (title, verb) = match browser.errand {
            Errand::Open => ("Open a scene", "Open"),
            Errand::Save(_) if browser.doomed.is_some() => ("Save the scene", "Replace"),
            Errand::Save(_) => ("Save the scene", "Save"),
            Errand::Trace => ("Trace over a picture", "Open"),
        };
        // The key that led here must not answer this too.
        let is_entered = !browser.is_new && ui.input(|input| input.key_pressed(Key::Enter));
        ui.set_width(460.0);
        ui.heading(title);
        theme::note(ui, browser.folder.display().to_string());
        let is_picked = browser.list(ui);
        browser.name_field(ui);
        if browser.doomed.is_some() {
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
        match browser.errand.clone() {
            Errand::Open => self.ask_to_leave(Departure::File(path)),
            Errand::Save(then) => self.save_to(path, then),
            Errand::Trace => self.start_tracing(ui.ctx(), &path),
        }
        true
    }
}
