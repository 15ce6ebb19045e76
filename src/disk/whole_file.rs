//! Writes a file so that it appears whole or not at all.
//!
//! The program compiles this same file, so the two share it without its being public. It must use
//! nothing else of the library.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A file being written under a hidden name. It takes its own when it is kept, and vanishes if it is
/// dropped.
pub struct WholeFile {
    path: PathBuf,
    draft: BufWriter<NamedTempFile>,
}

impl WholeFile {
    /// Until then it is in `folder`, and its name begins with `prefix`.
    pub fn create(path: &Path, folder: &Path, prefix: &str) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        // As any new file has, less the umask. A temporary one would be private.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let draft = builder.prefix(prefix).tempfile_in(folder)?;
        Ok(Self { path: path.to_owned(), draft: BufWriter::new(draft) })
    }

    /// Gives it its name, in place of any file that has it, whose permissions it takes.
    pub fn keep(mut self) -> io::Result<()> {
        self.flush()?;
        let draft = self.draft.into_inner()?;
        if let Ok(old) = self.path.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        Ok(draft.persist(&self.path).map(drop)?)
    }

    /// Gives it its name, or fails with `AlreadyExists`.
    #[allow(dead_code, reason = "only the program calls it")]
    pub fn keep_if_new(mut self) -> io::Result<()> {
        self.flush()?;
        Ok(self.draft.into_inner()?.persist_noclobber(&self.path).map(drop)?)
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    /// Waits until the disk has it all.
    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()?;
        self.draft.get_ref().as_file().sync_all()
    }
}

/// The folder that holds a file, which for a bare name is the working directory.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
