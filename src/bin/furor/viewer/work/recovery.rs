//! A copy of the unsaved work in the user's own folder, which is offered back after a crash.
//!
//! Each window has a folder there, and holds a lock in it. A copy whose lock is free was left behind.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, io};

use furor::Error;
use serde::{Deserialize, Serialize};

use super::{Version, Work};
use crate::files;
use crate::viewer::editor::Document;

const COPY: &str = "unsaved.json";
const LOCK: &str = "lock";

#[derive(Serialize, Deserialize, PartialEq)]
struct Copy {
    format: u32,
    /// The document's path, and whether that was a file.
    path: PathBuf,
    has_file: bool,
    pieces: Vec<Piece>,
}

#[derive(Serialize, Deserialize, PartialEq)]
struct Piece {
    label: String,
    home: PathBuf,
    scene: String,
    directions: Vec<String>,
    reached: f64,
}

/// A window's folder, for as long as its lock is held.
struct Held {
    folder: PathBuf,
    lock: File,
}

/// This window's copy. Dropping it leaves the copy where it is, as a crash would.
pub struct Recovery {
    root: Option<PathBuf>,
    held: Option<Held>,
    /// What the copy holds.
    written: Vec<Version>,
}

/// What a window that is gone has left behind.
pub struct Orphan {
    held: Held,
    has_file: bool,
    pub path: PathBuf,
    /// Never empty.
    pub versions: Vec<Version>,
}

/// Where the system keeps a program's state between runs.
pub fn usual_folder() -> Option<PathBuf> {
    let named = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let within =
        if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/state" };
    let state = named("XDG_STATE_HOME").or_else(|| named("LOCALAPPDATA"));
    Some(state.or_else(|| Some(env::home_dir()?.join(within)))?.join("furor").join("unsaved"))
}

impl Held {
    fn take(folder: PathBuf) -> io::Result<Self> {
        let lock = File::create(folder.join(LOCK))?;
        lock.try_lock()?;
        Ok(Self { folder, lock })
    }

    fn remove(self) {
        let _ = fs::remove_file(self.folder.join(COPY));
        drop(self.lock);
        let _ = fs::remove_file(self.folder.join(LOCK));
        let _ = fs::remove_dir(&self.folder);
    }
}

impl Recovery {
    /// With no `root`, nothing can be kept.
    pub fn new(root: Option<PathBuf>) -> Self {
        Self { root, held: None, written: Vec::new() }
    }

    /// The latest copy that was left behind. One that cannot be read is left as it is.
    pub fn orphan(&self) -> Option<Orphan> {
        let folders = fs::read_dir(self.root.as_ref()?).ok()?.flatten().map(|entry| entry.path());
        let dated =
            |folder: PathBuf| Some((folder.join(COPY).metadata().ok()?.modified().ok()?, folder));
        let mut folders = Vec::from_iter(folders.filter_map(dated));
        folders.sort();
        folders.into_iter().rev().find_map(|(_, folder)| Orphan::read(folder))
    }

    /// Brings the copy up to date with the work. A failure is told once for each change.
    pub fn update(&mut self, work: &Work) -> Result<(), Error> {
        let unsaved = work.unsaved();
        let is_same = |(old, new): (&Version, &Version)| old.covers(new) && new.covers(old);
        if unsaved.len() == self.written.len() && self.written.iter().zip(&unsaved).all(is_same) {
            return Ok(());
        }
        self.written = unsaved;
        if self.written.is_empty() {
            self.clear();
            return Ok(());
        }
        let copy = Copy {
            format: 1,
            path: whole(work.document.path()),
            has_file: work.document.file().is_some(),
            pieces: self.written.iter().map(Piece::of).collect(),
        };
        self.write(&copy).map_err(|error| {
            Error::failure(format!("cannot keep a copy of your work against a crash: {error}"))
                .with_remedy("save it")
        })
    }

    /// The work is saved, or the user has let it go.
    pub fn clear(&mut self) {
        self.written.clear();
        self.held.take().into_iter().for_each(Held::remove);
    }

    fn write(&mut self, copy: &Copy) -> io::Result<()> {
        let held = match &mut self.held {
            Some(held) => held,
            none => {
                let root = self.root.as_ref().ok_or(io::Error::other("there is no home folder"))?;
                fs::create_dir_all(root)?;
                let folder = tempfile::Builder::new().prefix("window-").tempdir_in(root)?.keep();
                none.insert(Held::take(folder)?)
            }
        };
        files::write_whole(&held.folder.join(COPY), &serde_json::to_vec(copy)?)
            .map_err(io::Error::other)
    }
}

impl Orphan {
    fn read(folder: PathBuf) -> Option<Self> {
        let held = Held::take(folder).ok()?;
        let copy: Copy = serde_json::from_slice(&fs::read(held.folder.join(COPY)).ok()?).ok()?;
        let versions: Vec<_> = copy.pieces.iter().map(Piece::version).collect::<Option<_>>()?;
        let (path, has_file) = (copy.path, copy.has_file);
        (copy.format == 1 && !versions.is_empty()).then_some(Self {
            held,
            has_file,
            path,
            versions,
        })
    }

    /// The work as it was, and the version of it to run. The copy becomes this window's.
    pub fn recover(self, recovery: &mut Recovery) -> (Work, Version) {
        let on_disk = self.has_file.then(|| Document::open(&self.path).ok()).flatten();
        let mut work = Work::new(on_disk.unwrap_or_else(|| Document::unfiled("", &self.path)));
        work.set_aside.extend(self.versions.iter().rev().cloned());
        recovery.clear();
        recovery.held = Some(self.held);
        let first = work.bring_back(&self.versions[0]);
        recovery.written = self.versions;
        (work, first)
    }

    pub fn discard(self) {
        self.held.remove();
    }
}

impl Piece {
    fn of(version: &Version) -> Self {
        Self {
            label: version.label.clone(),
            home: whole(&version.home),
            scene: version.scene.to_string(),
            directions: version.directions.iter().map(ToString::to_string).collect(),
            reached: version.reached,
        }
    }

    fn version(&self) -> Option<Version> {
        let directions = self.directions.iter().map(|text| text.parse().ok());
        Some(Version {
            directions: directions.collect::<Option<_>>()?,
            reached: self.reached,
            ..Version::of_text(&self.label, &self.scene, &self.home)
        })
    }
}

/// The next window may be opened from another folder.
fn whole(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
