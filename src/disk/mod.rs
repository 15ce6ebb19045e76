//! Reading users' files, and writing a file whole.

mod read;
mod whole_file;

pub(crate) use read::{Reader, read_bytes};
pub(crate) use whole_file::{WholeFile, folder_of};
