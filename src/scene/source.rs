//! A scene's text: reading it, making settings in it, and finding a mistake's place in it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use toml_edit::DocumentMut;

use super::built_in::BUILT_IN;
use super::enabled::Disabled;
use super::format::SceneFile;
use crate::disk::Reader;
use crate::emotion::catalogue::MindKind;
use crate::setup::Rule;
use crate::terms::{Error, Fault, Warning, document, unknown};

/// The largest scene file.
pub(super) const MOST_BYTES: u64 = 64 << 20;

/// A scene's text, and where it came from.
#[derive(Clone)]
pub(super) struct Source {
    /// The file or built-in name, as messages give it.
    pub file: String,
    pub folder: PathBuf,
    /// As it was read. Messages point at its lines.
    pub original: Arc<str>,
    /// With the settings made.
    pub text: Arc<str>,
    /// The key of each setting, as faults name it, and the setting as it was typed.
    pub settings: Vec<(String, String)>,
    pub disabled: Disabled,
    pub own_mind: Option<MindKind>,
    /// The code behind an architecture that the text can only name.
    pub rule: Option<Rule>,
    /// One for each file read so far that is not UTF-8, and for each doubt about a plan.
    pub warnings: Vec<Warning>,
    /// What was done in reading its plans.
    pub notes: Vec<String>,
}

impl Source {
    pub fn new(file: &str, folder: impl AsRef<Path>, text: &str) -> Self {
        let text: Arc<str> = text.trim_start_matches('\u{feff}').into();
        let (file, folder) = (file.to_owned(), folder.as_ref().to_owned());
        Self {
            file,
            folder,
            original: Arc::clone(&text),
            text,
            settings: Vec::new(),
            disabled: Disabled::default(),
            own_mind: None,
            rule: None,
            warnings: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn open(path: &Path) -> Result<Self, Error> {
        let file = path.to_string_lossy();
        let built_in = BUILT_IN.iter().find(|(name, _)| *name == file && !path.is_file());
        Ok(match built_in {
            Some((name, text)) => Self::new(name, "", text),
            None if path.extension().is_none() && !path.exists() => {
                let fault = unknown("", "scene", &file, BUILT_IN.iter().map(|&(name, _)| name));
                return Err(Fault {
                    cause: format!("`{file}` is neither a file nor a built-in scene"),
                    ..fault
                }
                .into());
            }
            None => Self::read(path)?,
        })
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        let reader = Reader::new("");
        let text = reader.text(path, MOST_BYTES).map_err(Error::bad_input)?;
        let source = Self::new(&path.to_string_lossy(), path.parent().unwrap_or(path), &text);
        Ok(Self { warnings: reader.warnings(), ..source })
    }

    pub fn set(&mut self, settings: &[(&str, &str)]) -> Result<(), Error> {
        // Text that is not TOML is left as it is, for the parser to report.
        let (false, Ok(mut edited)) = (settings.is_empty(), self.text.parse::<DocumentMut>())
        else {
            return Ok(());
        };
        for (key, value) in settings {
            let typed = format!("{key}={value}");
            let head = key.trim().split_once('.').map(|(head, _)| head);
            if let Some(head) = head.filter(|head| !edited.contains_key(head) && repeats(head)) {
                let fault = Fault::new("", format!("the scene has no `[[{head}]]`"));
                return Err(self.setting_error(fault.remedy("add one to its file first"), &typed));
            }
            let keys = document::set(&mut edited, key.trim(), &document::loose_value(value));
            let keys = keys.map_err(|fault| self.setting_error(fault, &typed))?;
            self.settings.extend(keys.into_iter().map(|key| (key, typed.clone())));
        }
        self.text = edited.to_string().into();
        Ok(())
    }

    pub fn error(&self, fault: Fault) -> Error {
        let fault = self.disabled.in_file(fault);
        let within = |inner: &str, outer: &str| {
            inner
                .strip_prefix(outer)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
        };
        let is_new = !document::has(&self.original, &fault.key);
        match self
            .settings
            .iter()
            .rfind(|(key, _)| within(&fault.key, key) || is_new && within(key, &fault.key))
        {
            Some((_, typed)) => self.setting_error(fault, typed),
            None => Error::located(fault, &self.file, &self.original),
        }
    }

    fn setting_error(&self, fault: Fault, typed: &str) -> Error {
        Error::from(Fault { cause: format!("in the setting `{typed}`: {}", fault.cause), ..fault })
            .in_file(&self.file)
    }
}

/// Whether a key at the top of a scene is that of a repeating table.
fn repeats(key: &str) -> bool {
    static SCHEMA: LazyLock<schemars::Schema> = LazyLock::new(|| schemars::schema_for!(SceneFile));
    SCHEMA.as_value()["properties"][key]["type"] == "array"
}
