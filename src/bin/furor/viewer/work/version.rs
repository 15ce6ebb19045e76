//! One piece of work that a file could hold: a scene's text, and what was directed in it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use furor::{Command, Error};

use crate::viewer::editor::{moved, with_events};
use crate::viewer::session::record::Script;

#[derive(Clone, Debug)]
pub struct Version {
    /// What it is, in words.
    pub label: String,
    /// The file from which the paths in it start.
    pub home: PathBuf,
    /// The document's text at the time.
    pub base: Arc<str>,
    /// The same as it ran, which may have been under another architecture.
    pub scene: Arc<str>,
    pub directions: Arc<[Command]>,
    /// Seconds: how far it had been played.
    pub reached: f64,
}

impl Version {
    pub fn of_text(label: &str, text: &str, home: &Path) -> Self {
        let (label, home, base) = (label.to_owned(), home.to_owned(), Arc::<str>::from(text));
        Self { label, home, scene: Arc::clone(&base), base, directions: [].into(), reached: 0.0 }
    }

    /// An option stays an option: saving its run must not make it the scene.
    pub fn of_run(label: &str, script: &Script, reached: f64, home: &Path) -> Self {
        let scene = if script.option.is_some() { &script.base } else { script.scene.text() };
        Self {
            base: Arc::clone(&script.base),
            directions: script.directions[..].into(),
            reached,
            ..Self::of_text(label, scene, home)
        }
    }

    /// The scene, with the directions as its last events.
    pub fn text(&self) -> Result<String, Error> {
        match self.directions.is_empty() {
            true => Ok(self.scene.to_string()),
            false => with_events(&self.scene, &self.directions),
        }
    }

    /// Whether all the work in another is in this one too. Which architecture it ran under is no work.
    pub fn covers(&self, other: &Self) -> bool {
        self.directions.starts_with(&other.directions)
            && (self.base == other.base || self.base == other.scene)
    }

    /// The same, with its paths written to start from another file.
    pub fn moved_to(&self, home: &Path) -> Self {
        let base: Arc<str> = moved(&self.base, &self.home, home).into();
        let scene = match self.scene == self.base {
            true => Arc::clone(&base),
            false => moved(&self.scene, &self.home, home).into(),
        };
        Self { home: home.to_owned(), base, scene, ..self.clone() }
    }
}
