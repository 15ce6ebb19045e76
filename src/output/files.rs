//! Writing results: a file appears whole or not at all, and nothing is replaced that furor did not write.
//!
//! A folder's ledger, `.furor-output`, lists the hash of each file that furor put there.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3;

use crate::Error;
use crate::disk::WholeFile;

const LEDGER: &str = ".furor-output";

/// A folder that results go to.
pub(crate) struct OutputFolder {
    path: PathBuf,
}

/// A result being written, with the hash that the ledger will list.
pub(crate) struct Draft {
    target: PathBuf,
    file: WholeFile,
    hash: Xxh3,
}

impl OutputFolder {
    /// Makes the folder if need be. Refuses at once if any of `names` is there and is someone else's.
    pub fn open(path: &Path, names: &[&str]) -> Result<Self, Error> {
        if path.exists() && !path.is_dir() {
            return Err(Error::bad_input(format!("{} is a file, not a folder", path.display()))
                .with_remedy("name a folder for the results"));
        }
        fs::create_dir_all(path).map_err(|error| Error::io("create the folder", path, error))?;
        let folder = Self { path: path.to_owned() };
        folder.check_free(names)?;
        Ok(folder)
    }

    /// Refuses if any of `names` is there and is someone else's.
    pub fn check_free(&self, names: &[&str]) -> Result<(), Error> {
        names.iter().try_for_each(|name| self.check_ours(&self.path.join(name)))
    }

    pub fn draft(&self, name: &str) -> Result<Draft, Error> {
        let target = self.path.join(name);
        let file =
            WholeFile::create(&target).map_err(|error| Error::io("write", &target, error))?;
        Ok(Draft { target, file, hash: Xxh3::new() })
    }

    /// A draft that already holds `contents`.
    pub fn draft_of(&self, name: &str, contents: &[u8]) -> Result<Draft, Error> {
        let mut draft = self.draft(name)?;
        draft.put(contents)?;
        Ok(draft)
    }

    /// Gives the drafts their names, once all of them are safely written.
    pub fn keep(&self, mut drafts: Vec<Draft>) -> Result<(), Error> {
        let mut entries = String::new();
        for draft in &mut drafts {
            self.check_ours(&draft.target)?;
            draft.file.flush().map_err(|error| Error::io("write", &draft.target, error))?;
            entries += &entry(draft.hash.digest(), &draft.target);
        }
        // The ledger comes first, so that a kill in between leaves no file of ours unlisted.
        let ledger = self.path.join(LEDGER);
        let listed = File::options()
            .create(true)
            .append(true)
            .open(&ledger)
            .and_then(|mut file| file.write_all(entries.as_bytes()));
        listed.map_err(|error| Error::io("write", &ledger, error))?;
        drafts.into_iter().try_for_each(|Draft { target, file, .. }| {
            file.keep().map_err(|error| Error::io("write", &target, error))
        })
    }

    /// Removes a file that furor wrote. Any other is left alone.
    pub fn discard(&self, name: &str) -> Result<(), Error> {
        let file = self.path.join(name);
        if !file.exists() || self.check_ours(&file).is_err() {
            return Ok(());
        }
        fs::remove_file(&file).map_err(|error| Error::io("remove", &file, error))
    }

    fn check_ours(&self, file: &Path) -> Result<(), Error> {
        let Ok(kind) = fs::symlink_metadata(file) else { return Ok(()) };
        let ledger = fs::read_to_string(self.path.join(LEDGER)).unwrap_or_default();
        if kind.is_file() && hash_of(file).is_ok_and(|hash| ledger.contains(&entry(hash, file))) {
            return Ok(());
        }
        let cause = format!(
            "{} is in the way: furor did not write it, or it has been edited since",
            file.display()
        );
        Err(Error::bad_input(cause).with_remedy("move it, or choose another folder"))
    }
}

impl Draft {
    pub fn put(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.hash.update(bytes);
        self.file.write_all(bytes).map_err(|error| Error::io("write", &self.target, error))
    }
}

fn entry(hash: u64, file: &Path) -> String {
    format!("{hash:016x} {}\n", file.file_name().unwrap_or_default().display())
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
