//! All the work in the window, and the one answer to whether any of it is unsaved. Nothing here draws.
//!
//! Work is the document, what has been directed in each run, and whatever was set aside because
//! something took its place. Each is a [`Version`], which is unsaved unless a file covers it.

pub mod recovery;
#[cfg(test)]
mod tests;
mod version;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use furor::Error;

use super::editor::{Document, write_scene};
use super::session::record::{Dropped, Script};
pub use version::Version;

pub struct Work {
    pub document: Document,
    /// By pane.
    runs: Vec<(Arc<Script>, Version)>,
    /// The latest last.
    set_aside: Vec<Version>,
    /// What each file holds, as far as the window knows.
    stored: Vec<(PathBuf, Version)>,
    /// Runs whose directions live on in the document, or under another path.
    carried_on: Vec<Version>,
}

impl Work {
    /// On a document that can be had again from where it came from.
    pub fn new(document: Document) -> Self {
        let mut work = Self::begun(document);
        work.note_file();
        work
    }

    /// On a document that is nowhere else.
    pub fn begun(document: Document) -> Self {
        let (runs, set_aside, stored, carried_on) = Default::default();
        Self { document, runs, set_aside, stored, carried_on }
    }

    /// Takes note of the runs on show: each one's name, script and time.
    pub fn follow<'a>(&mut self, runs: impl Iterator<Item = (String, &'a Arc<Script>, f64)>) {
        let mut known = std::mem::take(&mut self.runs);
        for (label, script, reached) in runs {
            let same = known.iter().position(|(old, _)| Arc::ptr_eq(old, script));
            let version = match same {
                Some(index) => Version { label, reached, ..known.swap_remove(index).1 },
                None => Version::of_run(&label, script, reached, self.document.path()),
            };
            self.runs.push((Arc::clone(script), version));
        }
    }

    /// Keeps a run that the session has let go of. False if its work is still in hand anyway.
    pub fn keep(&mut self, dropped: &Dropped) -> bool {
        let Dropped { label, script, reached } = dropped;
        let known = self.runs.iter().find(|(_, version)| version.base == script.base);
        let home = known.map_or(self.document.path(), |(_, version)| &version.home);
        let version = Version::of_run(label, script, *reached, home);
        let is_kept = !self.carried_on.iter().any(|other| other.covers(&version));
        self.set_aside.extend(is_kept.then_some(version));
        is_kept
    }

    /// What Save writes: the run in a pane, unless that is not a run of the document as it is.
    pub fn current(&self, pane: usize) -> Version {
        let run = self.runs.get(pane).map(|(_, version)| version);
        let run = run.filter(|version| *version.base == *self.document.text());
        run.cloned().unwrap_or_else(|| self.edits("Your edits"))
    }

    /// All that closing now would lose, with no piece that is part of another. What is on show is first.
    pub fn unsaved(&self) -> Vec<Version> {
        let mut all = self.in_hand();
        all.extend(self.set_aside.iter().rev().cloned());
        let safe = || self.stored.iter().map(|(_, version)| version).chain(&self.carried_on);
        all.retain(|version| !safe().any(|other| other.covers(version)));
        distinct(all)
    }

    /// What can be brought back, whether or not it is saved; the latest first.
    pub fn set_aside(&self) -> Vec<Version> {
        let in_hand = self.in_hand();
        let latest_first = self.set_aside.iter().rev();
        let absent = latest_first.filter(|one| !in_hand.iter().any(|other| other.covers(one)));
        distinct(absent.cloned().collect())
    }

    /// Makes a version's scene the document, and gives it as it must now be run.
    pub fn bring_back(&mut self, version: &Version) -> Version {
        let back = version.moved_to(self.document.path());
        if *back.scene != *self.document.text() {
            self.set_edits_aside("Your edits, before an earlier version came back");
            self.document.replace(back.scene.to_string());
        }
        back
    }

    /// Writes the directions of the run in a pane into the document, as events.
    pub fn adopt(&mut self, pane: usize) -> Result<(), Error> {
        let version = self.current(pane);
        if !version.directions.is_empty() {
            self.document.replace(version.text()?);
            self.carried_on.push(version);
        }
        Ok(())
    }

    /// Saves the current version, and makes that file the document's. If the paths in it had to be
    /// written anew, it gives the version that must now be run.
    pub fn save(&mut self, pane: usize, path: &Path) -> Result<Option<Version>, Error> {
        let old = self.current(pane);
        let new = old.moved_to(path);
        self.document.save(&new.text()?, &new.base, path)?;
        self.note_stored(path, &new)?;
        let has_moved = new.base != old.base;
        self.carried_on.extend(has_moved.then_some(old));
        Ok(has_moved.then_some(new))
    }

    /// Saves a version, and leaves the document and its file as they are.
    pub fn save_copy(&mut self, version: &Version, path: &Path) -> Result<(), Error> {
        if self.document.is_at(path) {
            return Err(Error::bad_input("that is the file of the scene itself")
                .with_remedy("save the copy under another name"));
        }
        write_scene(path, &version.moved_to(path).text()?)?;
        self.note_stored(path, version)
    }

    /// Saves each piece that is still unsaved beside a file, under a free name. Gives those.
    pub fn save_the_rest(&mut self, beside: &Path) -> Result<Vec<PathBuf>, Error> {
        let unsaved = self.unsaved();
        let save = |version: &Version| {
            let path = free_path(&beside.with_extension("toml"));
            self.save_copy(version, &path).map(|()| path)
        };
        unsaved.iter().map(save).collect()
    }

    /// If the document's file has been changed elsewhere, takes its text and says so.
    pub fn reload(&mut self) -> Result<bool, Error> {
        // A file that has gone holds nothing. Only a file has a whole path; a built-in scene has a name.
        self.stored.retain(|(path, _)| !path.is_absolute() || path.exists());
        let Some(text) = self.document.changed_text()? else { return Ok(false) };
        self.set_edits_aside("Your edits, before the file was changed elsewhere");
        self.document.replace(text);
        self.note_file();
        Ok(true)
    }

    fn edits(&self, label: &str) -> Version {
        Version::of_text(label, self.document.text(), self.document.path())
    }

    fn in_hand(&self) -> Vec<Version> {
        let runs = self.runs.iter().map(|(_, version)| version);
        let directed = runs.filter(|version| !version.directions.is_empty()).cloned();
        directed.chain([self.edits("Your edits")]).collect()
    }

    fn set_edits_aside(&mut self, label: &str) {
        let edits = self.edits(label);
        if !self.stored.iter().any(|(_, version)| version.covers(&edits)) {
            self.set_aside.push(edits);
        }
    }

    /// The document's own file holds the document.
    fn note_file(&mut self) {
        let path = identity(self.document.path());
        self.stored.retain(|(other, _)| *other != path);
        self.stored.push((path, self.edits("")));
    }

    fn note_stored(&mut self, path: &Path, version: &Version) -> Result<(), Error> {
        let (path, as_text) = (identity(path), Version::of_text("", &version.text()?, path));
        self.stored.retain(|(other, _)| *other != path);
        self.stored.extend([(path.clone(), version.clone()), (path, as_text)]);
        Ok(())
    }
}

/// Without each that another covers. Of two that are alike, the first stays.
fn distinct(all: Vec<Version>) -> Vec<Version> {
    let is_needed = |&(n, one): &(usize, &Version)| {
        let outdoes = |(k, other): (usize, &Version)| {
            k != n && other.covers(one) && (k < n || !one.covers(other))
        };
        !all.iter().enumerate().any(outdoes)
    };
    all.iter().enumerate().filter(is_needed).map(|(_, one)| one.clone()).collect()
}

/// The same for every way of naming a file.
fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// This path if nothing has it, and otherwise the first free one with a number after its stem.
pub fn free_path(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().display();
    let ending =
        path.extension().map(|ending| format!(".{}", ending.display())).unwrap_or_default();
    let numbered = (2..).map(|number| path.with_file_name(format!("{stem}-{number}{ending}")));
    let mut paths = std::iter::once(path.to_owned()).chain(numbered);
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}
