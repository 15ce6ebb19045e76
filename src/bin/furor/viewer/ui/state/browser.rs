//! Where the file dialog stands: its folder, the name typed, and what the file is wanted for.

use std::fs;
use std::path::{Path, PathBuf};

use super::pending::Destination;
use crate::viewer::editor::import::PLAN_ENDINGS;
use crate::viewer::export::Product;
use crate::viewer::work::{Version, free_path};

/// What the file is wanted for.
#[derive(Clone)]
pub enum Purpose {
    /// A scene or a plan.
    Open,
    OpenPlan,
    Trace,
    /// And what to do once it is saved.
    Save(Option<Destination>),
    SaveCopy(Version, Option<Destination>),
    Export(Product),
}

pub struct Browser {
    pub purpose: Purpose,
    pub folder: PathBuf,
    /// Names, the folders first and with a `/` after each.
    pub entries: Vec<String>,
    pub name: String,
    /// A file that exists, and that the user has been warned of.
    pub to_replace: Option<PathBuf>,
    /// Why the name was not taken.
    pub objection: Option<String>,
    /// True until it has been drawn once.
    pub is_new: bool,
}

impl Purpose {
    pub fn writes(&self) -> bool {
        !matches!(self, Self::Open | Self::OpenPlan | Self::Trace)
    }

    /// Those of the files that are listed. What is written has the first, or else is a folder.
    fn endings(&self) -> Vec<&'static str> {
        match self {
            Self::Open => [&["toml"][..], &PLAN_ENDINGS].concat(),
            Self::OpenPlan => PLAN_ENDINGS.into(),
            Self::Trace => vec!["png"],
            Self::Save(_) | Self::SaveCopy(..) => vec!["toml"],
            Self::Export(product) => product.extension().into_iter().collect(),
        }
    }
}

impl Browser {
    /// Starts in the folder of `near`.
    pub fn new(purpose: Purpose, near: &Path) -> Self {
        let near = std::path::absolute(near).unwrap_or_else(|_| near.to_owned());
        let stem = near.file_stem().unwrap_or_default().display();
        let name = match purpose {
            Purpose::Save(_) => format!("{stem}.toml"),
            Purpose::SaveCopy(..) => format!("{stem}-run.toml"),
            Purpose::Export(Product::Debrief) => format!("{stem}-debrief"),
            Purpose::Export(Product::Options(_)) => format!("{stem}-options"),
            Purpose::Export(_) => format!("{stem}.{}", purpose.endings().concat()),
            Purpose::Open | Purpose::OpenPlan | Purpose::Trace => String::new(),
        };
        let free = || free_path(&near.with_file_name(&name));
        let name = purpose
            .writes()
            .then(free)
            .and_then(|path| Some(path.file_name()?.display().to_string()));
        let (folder, entries, to_replace, objection) = Default::default();
        let name = name.unwrap_or_default();
        let mut browser =
            Self { purpose, folder, entries, name, to_replace, objection, is_new: true };
        browser.enter(near.parent().unwrap_or(&near));
        browser
    }

    pub fn enter(&mut self, folder: &Path) {
        let endings =
            Vec::from_iter(self.purpose.endings().into_iter().map(|end| format!(".{end}")));
        self.folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| {
            format!(
                "{}{}",
                entry.file_name().display(),
                if entry.path().is_dir() { "/" } else { "" }
            )
        });
        let is_shown = |name: &String| {
            name.ends_with('/') || endings.iter().any(|end| name.to_lowercase().ends_with(end))
        };
        self.entries = names.filter(|name| !name.starts_with('.')).filter(is_shown).collect();
        self.entries.sort_by_cached_key(|name| (!name.ends_with('/'), name.to_lowercase()));
        self.entries.insert(0, "../".into());
        self.forget_answers();
    }

    pub fn forget_answers(&mut self) {
        (self.to_replace, self.objection) = (None, None);
    }

    /// The file, once it is settled. A folder is entered, and replacing a file takes a second yes.
    pub fn confirm(&mut self) -> Option<PathBuf> {
        let path = self.folder.join(self.name.trim());
        if path.is_dir() {
            self.enter(&path);
            self.name.clear();
            return None;
        }
        let settled = self.settle(path);
        self.objection = settled.as_ref().err().cloned();
        settled.ok()
    }

    fn settle(&mut self, mut path: PathBuf) -> Result<PathBuf, String> {
        if !self.purpose.writes() {
            return if path.exists() { Ok(path) } else { Err("There is no such file.".into()) };
        }
        let Some(wanted) = self.purpose.endings().pop() else {
            return if path.exists() { Err("A file has that name.".into()) } else { Ok(path) };
        };
        // What follows the dot in "hall 1.5" is no kind of file.
        let given = path.extension().map(|ending| ending.to_string_lossy().to_lowercase());
        match given.filter(|given| given.chars().all(char::is_alphabetic) && !given.is_empty()) {
            Some(given) if given != wanted => {
                return Err(format!("This is no .{given} file. End its name in .{wanted}."));
            }
            Some(_) => {}
            None => drop(path.add_extension(wanted)),
        }
        if !path.parent().is_some_and(Path::is_dir) {
            return Err("There is no such folder.".into());
        }
        if path.exists() && self.to_replace.replace(path.clone()).as_ref() != Some(&path) {
            return Err("That file exists. Replace it?".into());
        }
        Ok(path)
    }
}
