//! The open scene's text: its undo history, and its file on disk.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use furor::{Command, Error, Scene, Warning};

use super::draft::Draft;
use super::items::{Item, Kind, items};
use super::names::Names;
use super::storeys::storeys;
use crate::files;

const BLANK: &str = "format = 1\nduration = 120\n";
/// The most bytes of earlier texts that are kept for undoing.
const UNDO_BUDGET: usize = 128 << 20;

/// When a file was last changed, and its length.
type Stamp = (SystemTime, u64);

pub struct Document {
    text: String,
    table: toml::Table,
    items: Vec<Item>,
    /// The one that is drawn on, by its number in the layout.
    storey: usize,
    /// A file, or a name with none.
    path: PathBuf,
    /// None if it has no file.
    stamp: Option<Stamp>,
    /// Its file's text, as it was last read or written here.
    saved: String,
    /// Set if the file was not UTF-8 when it was last read here.
    warning: Option<Warning>,
    undo: Vec<String>,
    redo: Vec<String>,
    /// Edits in a row on one topic, as by a slider, are undone as one.
    topic: Option<String>,
}

impl Document {
    /// `path` is where the text came from: a file or a built-in name.
    pub fn new(text: &str, path: &Path) -> Self {
        let mut document = Self {
            text: String::new(),
            table: toml::Table::new(),
            items: Vec::new(),
            storey: 0,
            path: path.to_owned(),
            stamp: stamp(path),
            saved: text.to_owned(),
            warning: None,
            undo: Vec::new(),
            redo: Vec::new(),
            topic: None,
        };
        document.put(text.to_owned());
        document
    }

    pub fn blank() -> Self {
        Self::unfiled(BLANK, Path::new("untitled"))
    }

    /// A text with no file, even if one has its name.
    pub fn unfiled(text: &str, path: &Path) -> Self {
        Self { stamp: None, ..Self::new(text, path) }
    }

    /// Reads a file, whether or not it is a good scene. A file of another kind is refused.
    pub fn open(path: &Path) -> Result<Self, Error> {
        if !is_scene(path) {
            return Err(Error::bad_input(format!("{} is not a scene", path.display())));
        }
        let (text, warning) = Scene::read_text(path)?;
        Ok(Self { warning, ..Self::new(&text, path) })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn table(&self) -> &toml::Table {
        &self.table
    }

    pub fn items(&self) -> &[Item] {
        &self.items
    }

    pub fn names(&self) -> Names<'_> {
        Names { scene: &self.table, items: &self.items }
    }

    /// The keys of the storey in hand.
    pub fn floor(&self) -> Option<&toml::Value> {
        storeys(&self.table).get(self.storey)?.keys(&self.table)
    }

    /// Where a file is that the scene names.
    pub fn locate(&self, name: &str) -> PathBuf {
        self.path.parent().unwrap_or(&self.path).join(name)
    }

    /// How the scene should name a file: from its own folder if the file is in there.
    pub fn name_of(&self, file: &Path) -> String {
        let folder =
            self.file().and_then(|own| Some(fs::canonicalize(own).ok()?.parent()?.to_owned()));
        let within = folder.and_then(|folder| file.strip_prefix(folder).ok());
        within.unwrap_or(file).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    pub fn has_people(&self) -> bool {
        self.table.contains_key("crowd")
    }

    pub fn has_storeys(&self) -> bool {
        storeys(&self.table).len() > 1
    }

    /// Takes another storey in hand. False if it is already.
    pub fn turn_to(&mut self, storey: usize) -> bool {
        let is_new = std::mem::replace(&mut self.storey, storey) != storey;
        if is_new {
            self.items = items(&self.table, storey);
        }
        is_new
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn file(&self) -> Option<&Path> {
        self.stamp.map(|_| &*self.path)
    }

    pub fn warning(&self) -> Option<&Warning> {
        self.warning.as_ref()
    }

    /// Whether this is its file, by any name.
    pub fn is_at(&self, path: &Path) -> bool {
        let whole = |path: &Path| fs::canonicalize(path).ok();
        self.file().and_then(whole).is_some_and(|own| whole(path) == Some(own))
    }

    /// Whether its lines are those of its file.
    pub fn is_as_filed(&self) -> bool {
        self.file().is_some() && self.text == self.saved
    }

    /// The text to run: while there is no crowd yet, with an empty one. None while it is begun
    /// and has no floor.
    pub fn preview(&self) -> Option<String> {
        let floor = self.table.get("floor");
        let has_floor =
            floor.is_some_and(|floor| floor.get("walkable").or(floor.get("file")).is_some());
        if self.has_people() && has_floor || self.text.parse::<toml::Table>().is_err() {
            return Some(self.text.clone());
        }
        match has_floor {
            true => Some(format!("{}\n[[crowd]]\ncount = 0\n", self.text)),
            false => self.is_as_filed().then(|| self.text.clone()),
        }
    }

    /// Makes a change that can be undone. One that fails changes nothing.
    pub fn edit<T>(
        &mut self,
        topic: Option<String>,
        change: impl FnOnce(&mut Draft) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut draft = Draft::parse(&self.text)?.on_storey(self.storey);
        let outcome = change(&mut draft)?;
        if topic.is_some() && topic == self.topic {
            self.put(draft.text());
        } else if self.replace(draft.text()) {
            self.topic = topic;
        }
        Ok(outcome)
    }

    /// Takes a whole new text, as a change that can be undone. False if it is no change.
    pub fn replace(&mut self, text: String) -> bool {
        if text == self.text {
            return false;
        }
        let old = self.put(text);
        self.undo.push(old);
        while self.undo.iter().map(String::len).sum::<usize>() > UNDO_BUDGET {
            self.undo.remove(0);
        }
        (self.redo, self.topic) = (Vec::new(), None);
        true
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        let undone = self.undo.pop().map(|text| self.put(text));
        self.redo.extend(undone);
        self.topic = None;
    }

    pub fn redo(&mut self) {
        let redone = self.redo.pop().map(|text| self.put(text));
        self.undo.extend(redone);
        self.topic = None;
    }

    /// Writes `text` whole or not at all, and makes that file its own. `own` is its text, with the
    /// paths in it written for there; `text` is the same, perhaps with more events.
    pub fn save(&mut self, text: &str, own: &str, path: &Path) -> Result<(), Error> {
        if self.is_at(path) {
            write(path, text)?
        } else {
            write_scene(path, text)?
        }
        if own != self.text {
            *self = Self::new(own, path);
        }
        (self.path, self.stamp, self.saved) = (path.to_owned(), stamp(path), text.to_owned());
        Ok(())
    }

    /// Its file's new text, once after each change that is made elsewhere.
    pub fn changed_text(&mut self) -> Result<Option<String>, Error> {
        let Some(now) = stamp(&self.path).filter(|now| self.stamp.is_some_and(|old| old != *now))
        else {
            return Ok(None);
        };
        self.stamp = Some(now);
        let (text, warning) = Scene::read_text(&self.path)?;
        self.warning = warning;
        Ok((std::mem::replace(&mut self.saved, text.clone()) != text).then_some(text))
    }

    /// Gives the text that it had.
    fn put(&mut self, text: String) -> String {
        self.table = text.parse().unwrap_or_default();
        self.items = items(&self.table, self.storey);
        std::mem::replace(&mut self.text, text)
    }
}

/// A scene's text with commands as its last events.
pub fn with_events(text: &str, commands: &[Command]) -> Result<String, Error> {
    let mut draft = Draft::parse(text)?;
    for command in commands {
        let keys =
            command.to_string().parse().map_err(|error| Error::failure(format!("{error}")))?;
        draft.add(Kind::Event, keys);
    }
    Ok(draft.text())
}

/// A scene's text, with the paths in it written for a file in another folder.
pub fn moved(text: &str, from: &Path, to: &Path) -> String {
    let scene = (from.parent() != to.parent()).then(|| Scene::from_text_at(text, from));
    let moved = scene.and_then(|scene| scene.ok()?.moved_to(to).ok());
    moved.map_or_else(|| text.to_owned(), |scene| scene.text().to_owned())
}

/// By its name, or else by what it holds. A plan or a picture is not.
pub fn is_scene(path: &Path) -> bool {
    let table = || Scene::read_text(path).ok()?.0.parse::<toml::Table>().ok();
    has_scene_name(path) || table().is_some_and(|table| table.contains_key("floor"))
}

fn has_scene_name(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

/// Writes a scene, but never under the name of another kind of file.
pub fn write_scene(path: &Path, text: &str) -> Result<(), Error> {
    if !has_scene_name(path) {
        return Err(Error::bad_input(format!("{} is no name for a scene", path.display()))
            .with_remedy("end it in .toml"));
    }
    write(path, text)
}

fn stamp(path: &Path) -> Option<Stamp> {
    let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((file.modified().ok()?, file.len()))
}

/// A link is followed, so that it stays a link.
fn write(path: &Path, text: &str) -> Result<(), Error> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if fs::metadata(&target).is_ok_and(|old| old.permissions().readonly() || !old.is_file()) {
        let cause = format!("{} is read-only, or not a plain file", path.display());
        return Err(Error::bad_input(cause).with_remedy("save under another name"));
    }
    if text.contains(char::REPLACEMENT_CHARACTER)
        && let Ok((_, Some(warning))) = Scene::read_text(path)
    {
        return Err(Error::bad_input(format!("{}; saving over it would lose them", warning.cause))
            .with_remedy("save under another name"));
    }
    files::write_whole(&target, text.as_bytes())
}
