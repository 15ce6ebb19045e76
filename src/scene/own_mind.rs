//! Scenes for a mind from outside the library.

use std::path::Path;

use super::{Scene, Source};
use crate::Error;
use crate::emotion::catalogue::MindKind;
use crate::emotion::minds::Mind;

impl Scene {
    /// The same scene with a mind of your own.
    pub fn with_mind<M: Mind>(&self) -> Result<Self, Error> {
        Self::build_for(Source::clone(&self.source), MindKind::of::<M>(), Some(self))
    }

    /// As [`Scene::open`], with a mind of your own. The file may then name that mind, use its acts
    /// and hold its `mind.NAME` tables.
    pub fn open_with_mind<M: Mind>(file_or_name: impl AsRef<Path>) -> Result<Self, Error> {
        Self::build_for(Source::open(file_or_name.as_ref())?, MindKind::of::<M>(), None)
    }

    fn build_for(source: Source, mind: MindKind, earlier: Option<&Self>) -> Result<Self, Error> {
        let name = toml::Value::from(mind.name).to_string();
        Self::build(Source { own_mind: Some(mind), ..source }, &[("mind", &name)], earlier)
    }
}
