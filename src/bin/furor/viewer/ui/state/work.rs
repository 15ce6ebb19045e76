//! What has been directed in the document, and what is waiting to be done with it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use crate::viewer::session::record::Script;

/// Where the user goes on leaving the open document.
#[derive(Clone)]
pub enum Destination {
    Quit,
    New,
    BuiltIn(&'static str),
    File(PathBuf),
}

/// What must wait until the session has reported everything that was asked of it.
pub enum Pending {
    Save(PathBuf, Option<Destination>),
    Leave(Destination),
    Edit,
}

pub struct Work {
    /// The script of the pane in focus, and the scene's text that repeats it.
    pub directed: Option<(Arc<Script>, String)>,
    /// With when it was asked for.
    pub pending: Option<(Pending, Instant)>,
    /// When the file was last checked for changes.
    pub watched: Instant,
}

impl Work {
    pub fn new() -> Self {
        Self { directed: None, pending: None, watched: Instant::now() }
    }
}
