//! What a user should hear of, though it stops nothing.

use std::fmt;

use serde::Serialize;

use super::printable::printable;

/// A likely mistake in a scene.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Warning {
    /// The key that it concerns, such as `event[2].when`; empty if it concerns a whole file.
    pub key: String,
    /// That key's line in the scene's file, unless a setting made it.
    pub line: Option<usize>,
    /// What seems wrong.
    pub cause: String,
    /// What to do about it.
    pub remedy: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&format!("{} ({})", self.cause, self.remedy)))
    }
}
