//! What is waiting to be done with the work.

use std::path::PathBuf;

use super::mode::Mode;

/// Where the user goes on leaving the open document.
#[derive(Clone)]
pub enum Destination {
    Quit,
    New,
    BuiltIn(&'static str, Mode),
    File(PathBuf),
    /// A first scene on a plan: its text, and the path that it would have.
    Plan(String, PathBuf),
}

/// What must wait until the session has reported everything that was asked of it.
pub enum Pending {
    Save(PathBuf, Option<Destination>),
    /// Under another name, as a trainee's attempt is.
    SaveAttempt,
    Leave(Destination),
    Edit,
    BringBack,
}
