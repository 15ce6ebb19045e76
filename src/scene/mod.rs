//! From a scene's text to a checked set-up, and from a mistake back to its line.

mod arrangement;
mod builder;
mod built_in;
mod check;
mod command;
mod enabled;
mod files;
mod format;
mod former;
mod layout;
mod lesson;
mod options;
mod own_mind;
mod pieces;
pub(crate) mod plans;
mod positions;
mod schema;
mod source;
mod starter;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::Error;
use crate::disk::Reader;
use crate::emotion::catalogue::MindKind;
use crate::setup::Architecture;
use crate::setup::Event;
use crate::setup::Setup;
use crate::terms::clock::Clock;
use crate::terms::document;
use crate::terms::{Fault, Warning, unknown};
use crate::world::{Mode, World};
pub use arrangement::Arrangement;
pub use builder::{SceneBuilder, Shape};
use built_in::BUILT_IN;
pub(crate) use check::{BASELINE, SceneOption};
pub use command::{Command, Goal, Whom};
use enabled::Disabled;
pub(crate) use format::MOST_EVENTS;
use format::{NEWEST_FORMAT, SceneFile};
pub use layout::{Area, CrowdInfo, Door, Flight, HalfLanding, Layout, MindInfo, Stair, Storey};
pub use lesson::Lesson;
use source::{MOST_BYTES, Source};

/// What happens in a run: the floor, the people and the events, with the architecture, mind and seed.
///
/// A scene is checked when it is made and never changes; [`Scene::with`] gives another. It is cheap
/// to clone.
#[derive(Clone)]
pub struct Scene {
    source: Arc<Source>,
    /// Without the entries that are disabled.
    table: Arc<toml::Table>,
    description: String,
    notes: String,
    pub(crate) options: Arc<[SceneOption]>,
    lesson: Option<Lesson>,
    pub(crate) setup: Arc<Setup>,
    pub(crate) mind: MindKind,
}

impl Scene {
    /// The names of the built-in scenes. The first is the viewer's default.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|&(name, _)| name)
    }

    /// The built-in scene of this name.
    pub fn built_in(name: &str) -> Result<Self, Error> {
        let (_, text) = BUILT_IN
            .iter()
            .find(|(other, _)| *other == name)
            .ok_or_else(|| unknown("", "scene", name, Self::built_in_names()))?;
        Self::from_text_at(text, name)
    }

    /// Reads a file, or else the built-in scene of that name.
    pub fn open(file_or_name: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(file_or_name, &[])
    }

    /// The same, with settings as for [`Scene::with`]. They are made before anything is checked.
    pub fn open_with(
        file_or_name: impl AsRef<Path>,
        settings: &[(&str, &str)],
    ) -> Result<Self, Error> {
        Self::build(Source::open(file_or_name.as_ref())?, settings, None)
    }

    /// Reads a scene's text. Its paths start from the working directory.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        Self::from_text_at(text, "scene")
    }

    /// Reads a scene's text as if it were the file at `path`, which need not exist.
    pub fn from_text_at(text: &str, path: impl AsRef<Path>) -> Result<Self, Error> {
        let (path, bytes) = (path.as_ref(), text.len());
        if bytes as u64 > MOST_BYTES {
            return Err(Error::bad_input(format!(
                "the scene has {bytes} bytes, and the limit is {MOST_BYTES}"
            )));
        }
        Self::build(
            Source::new(&path.to_string_lossy(), path.parent().unwrap_or(path), text),
            &[],
            None,
        )
    }

    /// A scene file's text, unchecked, as an editor needs it; with a warning if it is not UTF-8.
    pub fn read_text(path: impl AsRef<Path>) -> Result<(String, Option<Warning>), Error> {
        let mut source = Source::read(path.as_ref())?;
        Ok((source.text.to_string(), source.warnings.pop()))
    }

    /// Reads a text that was written by code, with settings made before anything is checked.
    pub(crate) fn from_text_with(text: &str, settings: &[(&str, &str)]) -> Result<Self, Error> {
        Self::build(Source::new("scene", "", text), settings, None)
    }

    /// The same scene with some keys set, as in `[("crowd.fans.count", "500"), ("seed", "2")]`.
    ///
    /// A value is TOML, or else taken as text. A repeating table is picked by its name, by its number
    /// from 0, or all at once by `*`. A key such as `architecture.pull` sets a field of the architecture.
    pub fn with(&self, settings: &[(&str, &str)]) -> Result<Self, Error> {
        Self::build(Source::clone(&self.source), settings, Some(self))
    }

    /// The same scene under another architecture.
    pub fn with_architecture(&self, architecture: &Architecture) -> Result<Self, Error> {
        self.with_architecture_and(architecture, &[])
    }

    pub(crate) fn with_architecture_and(
        &self,
        architecture: &Architecture,
        settings: &[(&str, &str)],
    ) -> Result<Self, Error> {
        let mut source = Source::clone(&self.source);
        source.warnings.extend_from_slice(architecture.warnings());
        source.rule.clone_from(&architecture.rule);
        let value = architecture.to_value().to_string();
        Self::build(source, &[settings, &[("architecture", &value)]].concat(), Some(self))
    }

    /// The same scene with another seed.
    pub fn with_seed(&self, seed: u64) -> Result<Self, Error> {
        self.with(&[("seed", &seed.to_string())])
    }

    /// The built-in name, or the file's name without its folder and extension.
    pub fn name(&self) -> &str {
        Path::new(&self.source.file).file_stem().and_then(|name| name.to_str()).unwrap_or("scene")
    }

    /// Its `title`, or else its name.
    pub fn title(&self) -> &str {
        if self.setup.title.is_empty() { self.name() } else { &self.setup.title }
    }

    /// Its `description`; it may be empty.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Its `notes`; they may be empty.
    pub(crate) fn notes(&self) -> &str {
        &self.notes
    }

    /// What it is meant to show, if it has a `[lesson]`.
    pub fn lesson(&self) -> Option<&Lesson> {
        self.lesson.as_ref()
    }

    /// Its text, comments and settings included.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// The architecture that a run starts under.
    pub fn architecture(&self) -> &Architecture {
        &self.setup.architecture
    }

    /// The name of its mind.
    pub fn mind(&self) -> &'static str {
        self.mind.name
    }

    /// Its seed.
    pub fn seed(&self) -> u64 {
        self.setup.seed
    }

    /// The most seconds that a run lasts.
    pub fn duration(&self) -> f64 {
        self.setup.duration
    }

    /// Seconds in one step.
    pub fn step(&self) -> f64 {
        self.setup.step
    }

    /// The steps after which a run's pattern of work repeats: some have an emotion tick, and one a
    /// regrouping. Whoever times single steps should compare those that lie this far apart.
    pub fn cycle(&self) -> u64 {
        Clock::new(self.step()).steps_per_regrouping
    }

    /// The world at the start of this scene's run.
    pub(crate) fn start(&self, mode: Mode) -> Result<World, Error> {
        World::new(Arc::clone(&self.setup), self.mind, mode).map_err(|fault| self.error(fault))
    }

    /// What may be wrong in how its files were read: each that is not UTF-8, and each doubt about
    /// a plan. [`Simulation::warnings`](crate::Simulation::warnings) looks for much more.
    pub fn warnings(&self) -> &[Warning] {
        &self.source.warnings
    }

    /// What was done in reading its plans, such as the projection or unit that was used.
    pub fn plan_notes(&self) -> &[String] {
        &self.source.notes
    }

    /// Its keys as they were given, settings included.
    pub(crate) fn table(&self) -> &toml::Table {
        &self.table
    }

    /// A fault found later, as in placing people, at its line.
    pub(crate) fn error(&self, fault: Fault) -> Error {
        self.source.error(fault)
    }

    /// A fault's key as the file has it, where disabled entries count.
    pub(crate) fn key_in_file(&self, key: &str) -> String {
        self.source.disabled.key_in_file(key)
    }

    /// Checks an event's table against this scene.
    pub(crate) fn event(&self, event: &toml::Table) -> Result<Event, Error> {
        Ok(check::command(event, &Reader::new(&self.source.folder), &self.setup)?)
    }

    /// The same scene with more events after its own.
    pub(crate) fn with_events(&self, events: &[toml::Table]) -> Result<Self, Error> {
        let text =
            document::append(self.text(), "event", events).map_err(|fault| self.error(fault))?;
        Self::build(Source { text: text.into(), ..Source::clone(&self.source) }, &[], Some(self))
    }

    /// The same scene with these of its events left out.
    pub(crate) fn without_events(&self, events: &[usize]) -> Result<Self, Error> {
        let mut document = document::parse(self.text(), "event")?;
        for &event in events {
            let index = self.source.disabled.index_in_file("event", event);
            document["event"][index][enabled::KEY] = toml_edit::value(false);
        }
        let text = document.to_string().into();
        Self::build(Source { text, ..Source::clone(&self.source) }, &[], Some(self))
    }

    /// Whether it has a mind or a contagion rule that its text can only name.
    pub(crate) fn needs_own_code(&self) -> bool {
        self.source.own_mind.is_some() || self.source.rule.is_some()
    }

    fn build(
        mut source: Source,
        settings: &[(&str, &str)],
        earlier: Option<&Self>,
    ) -> Result<Self, Error> {
        let (fields, keys): (Vec<_>, Vec<_>) =
            settings.iter().partition(|(key, _)| key.starts_with("architecture."));
        source.set(&keys)?;
        let reader = Reader::new(&source.folder);
        reader.remember(&source.warnings);
        let mut table =
            Error::parse_toml(&source.file, &source.text).map_err(|error| reader.explain(error))?;
        source.disabled = Disabled::default();
        source.disabled =
            Disabled::leave_out(&mut table).map_err(|fault| reader.explain(source.error(fault)))?;
        let same_floor = |earlier: &&Self| {
            ["floor", "storey", "stair", "stairwell", "door"]
                .iter()
                .all(|&key| earlier.table.get(key) == table.get(key))
        };
        let floor = earlier.filter(same_floor).map(|earlier| Arc::clone(&earlier.setup.floor));
        if floor.is_none() {
            // Its plans are read again, perhaps in another way.
            reader.forget(plans::WARNING_KEY);
            source.notes.clear();
        }
        let check = || {
            document::check_format(&table, NEWEST_FORMAT)?;
            let file: SceneFile = document::decode(table.clone().into())?;
            let (own_mind, rule) = (source.own_mind, source.rule.as_ref());
            let context = check::Context { reader: &reader, floor, own_mind, rule };
            let (setup, mind) = check::setup(&file, &table, &context)?;
            let lesson = file.lesson.as_ref().map(|table| Lesson::check(table, &setup));
            let options = check::options(file.option()?, &source)?;
            Ok(((setup, mind), [file.description, file.notes], lesson.transpose()?, options))
        };
        let ((setup, mind), [description, notes], lesson, options) = match check() {
            Ok(checked) => checked,
            Err(fault) => {
                let former = earlier.is_none().then(|| source.as_formerly(&table, &fault, &fields));
                return former.flatten().ok_or_else(|| reader.explain(source.error(fault)));
            }
        };
        source.warnings = reader.warnings();
        source.notes.extend(reader.notes());
        let scene = Self {
            source: Arc::new(source),
            table: Arc::new(table),
            description,
            notes,
            options: options.into(),
            lesson,
            setup: Arc::new(setup),
            mind,
        };
        if fields.is_empty() {
            return Ok(scene);
        }
        let fields: Vec<_> = fields
            .iter()
            .map(|&(key, value): &(&str, &str)| (&key["architecture.".len()..], value))
            .collect();
        scene.with_architecture(&scene.architecture().with(&fields)?)
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Scene").field("file", &self.source.file).finish_non_exhaustive()
    }
}
