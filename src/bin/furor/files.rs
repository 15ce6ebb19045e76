//! Writing one file: whole or not at all, and never over something that furor did not write.

#[path = "../../disk/whole_file.rs"]
mod whole_file;

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use furor::Error;

use whole_file::{WholeFile, folder_of};

/// A file of ours carries its mark within this many bytes of its start.
const MARKED_WITHIN: u64 = 2048;

/// Refuses a path whose folder is missing, or that holds something without `mark`.
pub fn check_replaceable(path: &Path, mark: &[u8]) -> Result<(), Error> {
    if !folder_of(path).is_dir() {
        return Err(Error::bad_input(format!(
            "the folder {} does not exist",
            folder_of(path).display()
        ))
        .with_remedy("create it first"));
    }
    let Ok(kind) = path.symlink_metadata() else { return Ok(()) };
    let mut start = Vec::new();
    let is_read = kind.is_file()
        && File::open(path)
            .and_then(|file| file.take(MARKED_WITHIN).read_to_end(&mut start))
            .is_ok();
    // An empty file, as `mktemp` makes, has nothing to lose.
    if is_read && (start.is_empty() || start.windows(mark.len()).any(|bytes| bytes == mark)) {
        return Ok(());
    }
    let cause = format!("{} is in the way, and furor did not write it", path.display());
    Err(Error::bad_input(cause).with_remedy("move it, or choose another name"))
}

/// Refuses a path whose folder is missing, or that holds anything at all.
pub fn check_new(path: &Path) -> Result<(), Error> {
    if path.symlink_metadata().is_ok() {
        return Err(taken(path));
    }
    if !folder_of(path).is_dir() {
        return Err(Error::bad_input(format!("there is no folder {}", folder_of(path).display()))
            .with_remedy("make it first"));
    }
    Ok(())
}

/// Writes a file, in place of any that is there.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    draft(path, bytes).and_then(WholeFile::keep).map_err(|error| unwritten(path, &error))
}

/// Writes a file, but never in place of another.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    draft(path, bytes).and_then(WholeFile::keep_if_new).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => taken(path),
        _ => unwritten(path, &error),
    })
}

fn draft(path: &Path, bytes: &[u8]) -> io::Result<WholeFile> {
    let mut file = WholeFile::create(path, folder_of(path), ".furor-file-")?;
    file.write_all(bytes)?;
    Ok(file)
}

fn taken(path: &Path) -> Error {
    Error::bad_input(format!("{} already exists", path.display()))
        .with_remedy("choose another name, or move it")
}

fn unwritten(path: &Path, error: &io::Error) -> Error {
    Error::failure(format!("cannot write {}: {error}", path.display()))
}
