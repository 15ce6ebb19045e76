//! Where the file dialog stands: its folder, the name typed, and what the file is wanted for.

use std::fs;
use std::path::{Path, PathBuf};

use super::work::Destination;

/// What the file is wanted for.
#[derive(Clone)]
pub enum Purpose {
    Open,
    /// And what to do once it is saved.
    Save(Option<Destination>),
    Trace,
}

pub struct Browser {
    pub purpose: Purpose,
    pub folder: PathBuf,
    /// Names, the folders first and with a `/` after each.
    pub entries: Vec<String>,
    pub name: String,
    /// A file that exists, and that the user has been warned of.
    pub to_replace: Option<PathBuf>,
    /// True until it has been drawn once.
    pub is_new: bool,
}

impl Browser {
    /// Starts in the folder of `near`.
    pub fn new(purpose: Purpose, near: &Path) -> Self {
        let near = std::path::absolute(near).unwrap_or_else(|_| near.to_owned());
        let name = match purpose {
            Purpose::Save(_) => format!("{}.toml", near.file_stem().unwrap_or_default().display()),
            Purpose::Open | Purpose::Trace => String::new(),
        };
        let (folder, entries) = Default::default();
        let mut browser = Self { purpose, folder, entries, name, to_replace: None, is_new: true };
        browser.enter(near.parent().unwrap_or(&near));
        browser
    }

    pub fn enter(&mut self, folder: &Path) {
        let wanted = if matches!(self.purpose, Purpose::Trace) { ".png" } else { ".toml" };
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
    pub fn confirm(&mut self) -> Option<PathBuf> {
        let mut path = self.folder.join(self.name.trim());
        if path.is_dir() {
            self.enter(&path);
            self.name.clear();
            return None;
        }
        if matches!(self.purpose, Purpose::Save(_)) {
            if path.extension().is_none() {
                path.set_extension("toml");
            }
            if path.exists() && self.to_replace.replace(path.clone()).as_ref() != Some(&path) {
                return None;
            }
        }
        Some(path)
    }
}
