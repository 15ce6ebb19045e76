//! How a group's feelings are tied together. An architecture is data: this module reads its file
//! into a wiring, which `emotion::architecture` carries out. No code asks for its name.

mod file;
mod rule;
mod wiring;

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use crate::Error;
use crate::disk::Reader;
use crate::terms::{Fault, Warning, document, unknown};
pub(crate) use file::ArchitectureFile;
pub(crate) use rule::Rule;
pub use rule::{ContagionRule, RuleTick};
pub(crate) use wiring::{
    Appraisers, Communication, Contagion, Doses, Joining, Leaving, Mirroring, Model, Overlay,
    Shared, Wiring,
};

/// The most numbers that a rule remembers of each person.
const MOST_MEMORY: usize = 256;
/// Keys that say nothing of the wiring.
const LABELS: [&str; 3] = ["format", "name", "title"];
/// An architecture file is a few lines; this is the most that is read.
const MOST_BYTES: u64 = 1 << 20;

macro_rules! built_in {
    ($($id:literal),*) => { [$(($id, include_str!(concat!("../../../architectures/", $id, ".toml")))),*] };
}

const BUILT_IN: [(&str, &str); 13] = built_in![
    "none",
    "1",
    "2",
    "3a",
    "3b",
    "4a",
    "4b",
    "5a",
    "5b",
    "overlay",
    "ascribe",
    "durupinar",
    "escapes"
];
/// So many of them are the control and the paper's.
const THE_PAPERS: usize = 9;

/// One way of tying a group's feelings together: a built-in one, or a user's own.
#[derive(Clone, Debug, PartialEq)]
pub struct Architecture {
    id: String,
    title: String,
    table: toml::Table,
    warnings: Vec<Warning>,
    pub(crate) wiring: Wiring,
    /// The code behind `communication = "rule"`.
    pub(crate) rule: Option<Rule>,
}

impl Architecture {
    /// The control and the paper's eight, in the paper's order.
    pub fn built_in() -> Vec<Self> {
        Self::read_all(&BUILT_IN[..THE_PAPERS])
    }

    /// All that have an id: those of [`Architecture::built_in`], then `overlay`, and then the
    /// literature's models of contagion.
    pub fn catalogue() -> Vec<Self> {
        Self::read_all(&BUILT_IN)
    }

    fn read_all(files: &[(&str, &str)]) -> Vec<Self> {
        files.iter().filter_map(|(id, text)| Self::from_text(id, text).ok()).collect()
    }

    /// Everyone keeps a state of its own, and catches feelings by `rule`. `id` names it in results.
    ///
    /// No scene's text can hold code, so it cannot be saved or swapped in by a command.
    pub fn from_rule(id: &str, rule: impl ContagionRule) -> Result<Self, Error> {
        let memory = rule.memory();
        if memory > MOST_MEMORY {
            return Err(Error::bad_input(format!(
                "a rule cannot remember {memory} numbers a person"
            ))
            .with_remedy(format!("keep to {MOST_MEMORY}")));
        }
        let fields = [("title", "A contagion rule in code"), ("communication", "rule")];
        let table = fields.into_iter().map(|(key, value)| (key.into(), value.into())).collect();
        Ok(Self::from_table(id, table, Some(&Rule { code: Arc::new(rule), memory }))?)
    }

    /// A built-in architecture by its id, or else a file.
    pub fn open(id_or_path: impl AsRef<Path>) -> Result<Self, Error> {
        let reader = Reader::new("");
        let opened =
            Self::read(id_or_path.as_ref(), &reader).map_err(|error| reader.explain(error))?;
        Ok(opened.after(reader.warnings()))
    }

    /// The same, through a reader that keeps the warnings.
    pub(crate) fn read(name: &Path, reader: &Reader) -> Result<Self, Error> {
        let shown = name.to_string_lossy();
        if let Some((id, text)) = BUILT_IN.iter().find(|(id, _)| id.eq_ignore_ascii_case(&shown)) {
            return Self::from_text(id, text);
        }
        let path = reader.path(name);
        if name.extension().is_none() && !path.is_file() {
            return Err(unknown("", "architecture", &shown, BUILT_IN.map(|(id, _)| id)).into());
        }
        let text = reader.text(name, MOST_BYTES).map_err(Error::bad_input)?;
        Self::parse(
            &name.file_stem().unwrap_or_default().to_string_lossy(),
            &path.to_string_lossy(),
            &text,
        )
    }

    /// Reads the text of an architecture file. `id` names it in results, unless it has a `name`.
    pub fn from_text(id: &str, text: &str) -> Result<Self, Error> {
        Self::parse(id, id, text)
    }

    fn parse(id: &str, file: &str, text: &str) -> Result<Self, Error> {
        let table = Error::parse_toml(file, text)?;
        if table.is_empty() {
            let error = Error::bad_input("the architecture has no fields").in_file(file);
            return Err(error.with_remedy("add one, such as `pull = 0.5`; the control is `none`"));
        }
        Self::from_table(id, table, None).map_err(|fault| Error::located(fault, file, text))
    }

    /// `rule` is the code that the table may ask for.
    pub(crate) fn from_table(
        id: &str,
        table: toml::Table,
        rule: Option<&Rule>,
    ) -> Result<Self, Fault> {
        let (file, wiring) = decode(&table)?;
        file::misfit(&wiring, &table).map_or(Ok(()), Err)?;
        let needs_rule = wiring.communication == Communication::Rule;
        if needs_rule && rule.is_none() {
            let cause = "a contagion rule is code, which no file or command can hold";
            return Err(Fault::new("communication", cause)
                .remedy("start the run under the rule itself, from Python or Rust"));
        }
        let architecture = Self {
            id: file.name.filter(|name| !name.trim().is_empty()).unwrap_or_else(|| id.to_owned()),
            title: file.title,
            table,
            warnings: Vec::new(),
            wiring,
            rule: rule.filter(|_| needs_rule).cloned(),
        };
        let poses_as_control = architecture.id == BUILT_IN[0].0 && !architecture.is_control();
        Ok(if poses_as_control { architecture.called_custom() } else { architecture })
    }

    fn called_custom(mut self) -> Self {
        self.id = "custom".into();
        self.table.remove("name");
        if Self::read_all(&BUILT_IN[..1]).iter().any(|control| control.title == self.title) {
            self.table.remove("title");
            self.title.clear();
        }
        self.warnings.push(Warning {
            key: "architecture".into(),
            line: None,
            cause: "with those fields `none` is no longer the control, and is called `custom`"
                .into(),
            remedy: "set them on another architecture, or give this one a `name`".into(),
        });
        self
    }

    /// The same with some fields changed, as in `[("pull", "0.3")]`. What is called `none` is always
    /// the control: once changed it is called `custom`, with a warning.
    pub fn with(&self, fields: &[(&str, &str)]) -> Result<Self, Error> {
        let changed = Self::from_table(&self.id, self.table_with(fields), self.rule.as_ref())
            .map_err(|fault| Error::from(fault).in_file(&format!("architecture {}", self.id)))?;
        Ok(changed.after(self.warnings.clone()))
    }

    /// With some earlier warnings before its own.
    fn after(mut self, warnings: Vec<Warning>) -> Self {
        self.warnings.splice(..0, warnings);
        self
    }

    fn table_with(&self, fields: &[(&str, &str)]) -> toml::Table {
        let mut table = self.table.clone();
        for &(field, value) in fields {
            table.insert(field.to_owned(), value.trim().parse().unwrap_or_else(|_| value.into()));
        }
        table
    }

    /// Those of some fields that would mean nothing in it, with the others set. The control takes none.
    /// A field that is unknown or out of range is not among them, so that setting it is refused.
    pub(crate) fn lacks<'a>(&self, fields: &[(&'a str, &str)]) -> Vec<&'a str> {
        let keys = || fields.iter().map(|&(key, _)| key);
        if self.is_control() {
            return keys().collect();
        }
        let mut table = self.table_with(fields);
        while let Ok((_, wiring)) = decode(&table) {
            match file::misfit(&wiring, &table) {
                Some(fault)
                    if keys().any(|key| key == fault.key) && table.contains_key(&fault.key) =>
                {
                    table.remove(&fault.key);
                }
                Some(_) => break,
                None => {
                    let applying = wiring.fields();
                    let applies = |key: &str| applying.iter().any(|(other, _)| *other == key);
                    table.retain(|key, _| LABELS.contains(&key) || applies(key));
                    break;
                }
            }
        }
        keys().filter(|&key| !table.contains_key(key)).collect()
    }

    pub(crate) fn is_control(&self) -> bool {
        self.wiring == Wiring::CONTROL
    }

    /// Its name in results: a built-in id, or its file's name.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// One line on what it does.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// A warning if its file is not UTF-8, or if it was called `none` and is not the control.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Every field of its file that applies, defaults included, as in `("state", "shared")`.
    pub fn fields(&self) -> Vec<(&'static str, String)> {
        self.wiring.fields()
    }

    /// As a scene names it: by id if it is built in, and otherwise spelled out, so that it needs no file.
    pub(crate) fn to_value(&self) -> toml::Value {
        let namesake = BUILT_IN.iter().find(|(id, _)| *id == self.id);
        if namesake
            .is_some_and(|(id, text)| Self::from_text(id, text).is_ok_and(|one| one == *self))
        {
            return self.id.as_str().into();
        }
        let mut table = self.table.clone();
        table.insert("name".into(), self.id.as_str().into());
        table.into()
    }
}

fn decode(table: &toml::Table) -> Result<(ArchitectureFile, Wiring), Fault> {
    document::check_format(table, file::NEWEST_FORMAT)?;
    let file: ArchitectureFile = document::decode(table.clone().into())?;
    file.wiring().map(|wiring| (file, wiring))
}

impl FromStr for Architecture {
    type Err = Error;

    fn from_str(id_or_path: &str) -> Result<Self, Error> {
        Self::open(id_or_path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_files_all_parse_and_all_differ() {
        let all = Architecture::catalogue();
        assert_eq!(all.len(), BUILT_IN.len());
        for (n, one) in all.iter().enumerate() {
            assert!(all[..n].iter().all(|other| other.wiring != one.wiring), "{}", one.id);
        }
    }

    #[test]
    fn only_the_control_is_called_none_and_none_is_nameless() {
        for (file, text, id, warnings) in [
            ("none", "pull = 0.5", "custom", 1),
            ("mine", "name = 'none'\npull = 0.5", "custom", 1),
            ("mine", "name = 'none'\nstate = 'own'", "none", 0),
            ("mine", "name = ' '\npull = 0.5", "mine", 0),
        ] {
            let read = Architecture::from_text(file, text).unwrap();
            assert_eq!((read.id(), read.warnings().len()), (id, warnings), "{text}");
        }
    }

    #[test]
    fn a_meaningless_combination_is_refused_at_its_line_with_the_reason() {
        for (text, reason) in [
            ("state = 'shared'\npull = 0.5", "nothing to pull"),
            ("state = 'own'\nleaving = 'restore'", "own state"),
            ("state = 'own'\nblend = 2", "own state"),
            ("appraisal = 'everyone'\nfollowers = 'stopped'", "everyone appraises"),
            ("appraisal = 'leader'\ncommunication = 'appraisals'", "first-hand"),
            ("state = 'shared'\noverlay = 0.5", "no state of their own"),
            ("pull = 1\nwitness = 5", "without an overlay"),
            ("communication = 'doses'\nbias = 1", "mirror"),
            ("communication = 'highest'\nemotions = []", "empty"),
            ("communication = 'states'\nrate = 1", "contagion model"),
            ("state = 'shared'\nstrength = 2", "without a pull"),
            ("state = 'own'\ncommunication = 'rule'", "is code"),
        ] {
            let error = Architecture::from_text("mine", text).unwrap_err();
            assert!(error.cause().contains(reason) && error.line() == Some(2), "{error}");
        }
    }
}
