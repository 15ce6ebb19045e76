//! How a group's feelings are tied together. An architecture is data: this module reads its file
//! into a wiring, which `emotion::architecture` carries out. No code asks for its name.

mod wiring;

use std::path::Path;
use std::str::FromStr;

use crate::Error;
use crate::disk::Reader;
use crate::terms::{Fault, Warning, document, unknown};
pub(crate) use wiring::{
    Appraisers, ArchitectureFile, Communication, Joining, Leaving, Shared, Wiring,
};

/// An architecture file is a few lines; this is the most that is read.
const MOST_BYTES: u64 = 1 << 20;

macro_rules! built_in {
    ($($id:literal),*) => { [$(($id, include_str!(concat!("../../../architectures/", $id, ".toml")))),*] };
}

const BUILT_IN: [(&str, &str); 9] = built_in!["none", "1", "2", "3a", "3b", "4a", "4b", "5a", "5b"];

/// One way of tying a group's feelings together: the control, one of the paper's eight, or a user's own.
#[derive(Clone, Debug, PartialEq)]
pub struct Architecture {
    id: String,
    title: String,
    table: toml::Table,
    warnings: Vec<Warning>,
    pub(crate) wiring: Wiring,
}

impl Architecture {
    /// The control and the paper's eight, in the paper's order.
    pub fn built_in() -> Vec<Self> {
        BUILT_IN.iter().filter_map(|(id, text)| Self::from_text(id, text).ok()).collect()
    }

    /// A built-in architecture by its id, or else a file.
    pub fn open(id_or_path: impl AsRef<Path>) -> Result<Self, Error> {
        let reader = Reader::new("");
        let opened =
            Self::read(id_or_path.as_ref(), &reader).map_err(|error| reader.explain(error))?;
        Ok(Self { warnings: reader.warnings(), ..opened })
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
        Self::from_table(id, table).map_err(|fault| Error::located(fault, file, text))
    }

    pub(crate) fn from_table(id: &str, table: toml::Table) -> Result<Self, Fault> {
        document::check_format(&table, wiring::NEWEST_FORMAT)?;
        let file: ArchitectureFile = document::decode(table.clone().into())?;
        let wiring = file.wiring()?;
        Ok(Self {
            id: file.name.unwrap_or_else(|| id.to_owned()),
            title: file.title,
            table,
            warnings: Vec::new(),
            wiring,
        })
    }

    /// The same with some fields changed, as in `[("pull", "0.3")]`.
    pub fn with(&self, fields: &[(&str, &str)]) -> Result<Self, Error> {
        let mut table = self.table.clone();
        for &(field, value) in fields {
            table.insert(field.to_owned(), value.trim().parse().unwrap_or_else(|_| value.into()));
        }
        Self::from_table(&self.id, table)
            .map(|changed| Self { warnings: self.warnings.clone(), ..changed })
            .map_err(|fault| Error::from(fault).in_file(&format!("architecture {}", self.id)))
    }

    /// Its name in results: a built-in id, or its file's name.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// One line on what it does.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// A warning if its file is not UTF-8.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Every field of its file that applies, defaults included, as in `("state", "shared")`.
    pub fn fields(&self) -> Vec<(&'static str, String)> {
        self.wiring.fields()
    }

    /// As a scene names it: by id if it is built in, and otherwise spelled out, so that it needs no file.
    pub(crate) fn to_value(&self) -> toml::Value {
        if Self::built_in().contains(self) {
            return self.id.as_str().into();
        }
        let mut table = self.table.clone();
        table.insert("name".into(), self.id.as_str().into());
        table.into()
    }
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
    fn the_nine_built_in_files_all_parse_and_all_differ() {
        let all = Architecture::built_in();
        assert_eq!(all.len(), BUILT_IN.len());
        for (n, one) in all.iter().enumerate() {
            assert!(all[..n].iter().all(|other| other.wiring != one.wiring), "{}", one.id);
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
        ] {
            let error = Architecture::from_text("mine", text).unwrap_err();
            assert!(error.cause().contains(reason) && error.line() == Some(2), "{error}");
        }
    }
}
