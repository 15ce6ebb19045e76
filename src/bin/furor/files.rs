//! Writing one file: whole or not at all, and never over something that furor did not write.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use furor::Error;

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

pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let written =
        builder.prefix(".furor-draft-").tempfile_in(folder_of(path)).and_then(|mut draft| {
            draft.write_all(bytes)?;
            if let Ok(old) = path.metadata() {
                draft.as_file().set_permissions(old.permissions())?;
            }
            draft.as_file().sync_all()?;
            draft.persist(path).map(drop).map_err(|error| error.error)
        });
    written.map_err(|error| Error::failure(format!("cannot write {}: {error}", path.display())))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
