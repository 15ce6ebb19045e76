//! Writing results: a file appears whole or not at all, nothing is replaced that furor did not write,
//! and a folder has one owner.
//!
//! A folder's ledger, `.furor-output`, lists the hash of each file that furor put there. Whoever
//! writes to the folder holds a lock on it, which the system gives up if that process is killed.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Component, Path, PathBuf};

use xxhash_rust::xxh3::Xxh3;

use crate::Error;
use crate::disk::{WholeFile, folder_of};

const LEDGER: &str = ".furor-output";
/// How the name of a file that is still being written begins.
const DRAFT: &str = ".furor-draft-";
pub(crate) const SUMMARY: &str = "summary.json";
pub(crate) const FINDINGS: &str = "findings.json";
pub(crate) const JOURNAL: &str = ".furor-runs";

/// What results are of. Two kinds in one folder would pass for each other's.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Owner {
    Run,
    Comparison,
    Sweep,
    Options,
}

impl Owner {
    fn command(self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Comparison => "compare",
            Self::Sweep => "sweep",
            Self::Options => "options",
        }
    }
}

/// A folder that results go to. It is its holder's alone until it is dropped.
pub(crate) struct OutputFolder {
    path: PathBuf,
    ledger: File,
}

/// A result being written, with the hash that the ledger will list.
pub(crate) struct Draft {
    name: String,
    target: PathBuf,
    file: WholeFile,
    hash: Xxh3,
}

impl OutputFolder {
    /// Makes the folder if need be. Refuses at once if it is in use, if it holds another kind of
    /// results, or if any of `names` is there and is someone else's.
    pub fn open(path: &Path, owner: Owner, names: &[&str]) -> Result<Self, Error> {
        if path.exists() && !path.is_dir() {
            return Err(Error::bad_input(format!("{} is a file, not a folder", path.display()))
                .with_remedy("name a folder for the results"));
        }
        fs::create_dir_all(path).map_err(|error| Error::io("create the folder", path, error))?;
        let ledger = open_to_add(&path.join(LEDGER))?;
        match ledger.try_lock() {
            Ok(()) => remove_drafts(path),
            Err(TryLockError::WouldBlock) => {
                let cause = format!("another run is writing to {}", path.display());
                return Err(
                    Error::bad_input(cause).with_remedy("wait for it, or choose another folder")
                );
            }
            // This file system has no locks, so a draft may be a living run's.
            Err(TryLockError::Error(_)) => {}
        }
        let folder = Self { path: path.to_owned(), ledger };
        folder.check_owner(owner)?;
        folder.check_free(names)?;
        Ok(folder)
    }

    /// Refuses if any of `names` is there and is someone else's.
    pub fn check_free(&self, names: &[&str]) -> Result<(), Error> {
        names.iter().try_for_each(|name| self.check_ours(name))
    }

    /// `name` may begin with folders.
    pub fn draft(&self, name: &str) -> Result<Draft, Error> {
        let target = self.path.join(name);
        let file = WholeFile::create(&target, &self.path, DRAFT)
            .map_err(|error| Error::io("write", &target, error))?;
        Ok(Draft { name: name.to_owned(), target, file, hash: Xxh3::new() })
    }

    /// A draft that already holds `contents`.
    pub fn draft_of(&self, name: &str, contents: &[u8]) -> Result<Draft, Error> {
        let mut draft = self.draft(name)?;
        draft.put(contents)?;
        Ok(draft)
    }

    /// Gives the drafts their names, once all of them are safely written. Then it removes what
    /// furor wrote earlier under any other name that `is_of_kind`, which would pass for this result's.
    pub fn keep(
        &self,
        mut drafts: Vec<Draft>,
        is_of_kind: &dyn Fn(&str) -> bool,
    ) -> Result<(), Error> {
        let (earlier, mut entries) = (self.entries(), String::new());
        let mut stale = BTreeSet::from_iter(names_in(&earlier).filter(|name| is_of_kind(name)));
        for Draft { name, target, file, hash } in &mut drafts {
            self.check_ours(name)?;
            let written = file.flush().and_then(|()| fs::create_dir_all(folder_of(target)));
            written.map_err(|error| Error::io("write", target, error))?;
            entries += &entry(hash.digest(), name);
            stale.remove(name.as_str());
        }
        // The ledger comes first, so that a kill in between leaves no file of ours unlisted.
        let listed = (&self.ledger).write_all(entries.as_bytes());
        listed.map_err(|error| Error::io("write", &self.path.join(LEDGER), error))?;
        for Draft { target, file, .. } in drafts {
            file.keep().map_err(|error| Error::io("write", &target, error))?;
        }
        stale.into_iter().try_for_each(|name| self.discard(name))
    }

    /// Removes a file that furor wrote, and the folders of its own that this empties. Any other is
    /// left alone.
    fn discard(&self, name: &str) -> Result<(), Error> {
        let file = self.path.join(name);
        if !file.exists() || self.check_ours(name).is_err() {
            return Ok(());
        }
        fs::remove_file(&file).map_err(|error| Error::io("remove", &file, error))?;
        for folder in file.ancestors().skip(1).take(name.matches('/').count()) {
            let _ = fs::remove_dir(folder);
        }
        Ok(())
    }

    fn check_owner(&self, owner: Owner) -> Result<(), Error> {
        let entries = self.entries();
        let holds = |name: &str| {
            names_in(&entries).any(|other| other == name) && self.path.join(name).is_file()
        };
        let of_findings = || {
            let text = fs::read(self.path.join(FINDINGS)).ok()?;
            let json: serde_json::Value = serde_json::from_slice(&text).ok()?;
            let lists = [
                ("architectures", Owner::Comparison),
                ("combinations", Owner::Sweep),
                ("options", Owner::Options),
            ];
            lists.into_iter().find(|(key, _)| json.get(key).is_some()).map(|(_, owner)| owner)
        };
        let has_runs = self.path.join(JOURNAL).metadata().is_ok_and(|file| file.len() > 0);
        let marks = [
            (SUMMARY, holds(SUMMARY).then_some(Owner::Run)),
            (FINDINGS, holds(FINDINGS).then(of_findings).flatten()),
            (JOURNAL, has_runs.then_some(Owner::Sweep)),
        ];
        let found = Vec::from_iter(marks.into_iter().filter_map(|(mark, of)| Some((mark, of?))));
        // Earlier releases let kinds share a folder, and any of those may go on using it.
        match found.first().filter(|_| found.iter().all(|&(_, other)| other != owner)) {
            None => Ok(()),
            Some((mark, other)) => Err(Error::bad_input(format!(
                "{} holds the results of `furor {}`, such as {mark}",
                self.path.display(),
                other.command()
            ))
            .with_remedy("choose another folder, or remove those results")),
        }
    }

    fn check_ours(&self, name: &str) -> Result<(), Error> {
        let file = self.path.join(name);
        let Ok(kind) = fs::symlink_metadata(&file) else { return Ok(()) };
        let is_listed = |hash| self.entries().contains(&entry(hash, name));
        if kind.is_file() && hash_of(&file).is_ok_and(is_listed) {
            return Ok(());
        }
        let cause = format!(
            "{} is in the way: furor did not write it, or it has been edited since",
            file.display()
        );
        Err(Error::bad_input(cause).with_remedy("move it, or choose another folder"))
    }

    /// The ledger's text.
    fn entries(&self) -> String {
        let (mut ledger, mut text) = (&self.ledger, String::new());
        let _ = ledger.rewind().and_then(|()| ledger.read_to_string(&mut text));
        text
    }
}

impl Drop for OutputFolder {
    /// Closing is not enough, while a process that was forked from this one has the file too.
    fn drop(&mut self) {
        let _ = self.ledger.unlock();
    }
}

/// Opens one of the hidden files, which are only ever read and added to.
pub(crate) fn open_to_add(path: &Path) -> Result<File, Error> {
    if path.symlink_metadata().is_ok_and(|entry| !entry.is_file()) {
        return Err(Error::bad_input(format!("{} is in the way", path.display()))
            .with_remedy("move it, or choose another folder"));
    }
    let file = File::options().read(true).append(true).create(true).open(path);
    file.map_err(|error| Error::io("write", path, error))
}

/// Clears away what a killed run left.
fn remove_drafts(folder: &Path) {
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        if file.file_name().to_string_lossy().starts_with(DRAFT) {
            let _ = fs::remove_file(file.path());
        }
    }
}

impl Draft {
    pub fn put(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.hash.update(bytes);
        self.file.write_all(bytes).map_err(|error| Error::io("write", &self.target, error))
    }
}

fn entry(hash: u64, name: &str) -> String {
    format!("{hash:016x} {name}\n")
}

/// The files that a ledger lists, less any that would lie outside its folder.
fn names_in(ledger: &str) -> impl Iterator<Item = &str> {
    let is_inside =
        |name: &&str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    ledger.lines().filter_map(|line| Some(line.split_once(' ')?.1)).filter(is_inside)
}

fn hash_of(file: &Path) -> io::Result<u64> {
    let (mut file, mut hash, mut buffer) = (File::open(file)?, Xxh3::new(), vec![0; 1 << 16]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hash.digest()),
            read => hash.update(&buffer[..read]),
        }
    }
}

/// A user's text as one CSV cell. A spreadsheet would run text that starts like a formula, so that
/// gets an apostrophe first.
pub(crate) fn csv_cell(text: &str) -> Cow<'_, str> {
    let is_formula =
        text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.parse::<f64>().is_err();
    if !is_formula && !text.contains([',', '"', '\n', '\r']) {
        return text.into();
    }
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\"")).into()
}
