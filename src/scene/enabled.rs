//! `enabled = false`, which leaves an entry of any repeating table out. It is dealt with before the
//! scene is decoded, so nothing else knows of it.

use std::collections::BTreeMap;

use serde_json::json;
use toml::{Table, Value};

use super::format::{NEWEST_FORMAT, SceneFile};
use crate::terms::{Fault, document};

pub(super) const KEY: &str = "enabled";
/// Tables whose entries get no name from their number.
const UNNUMBERED: [&str; 3] = ["event", "option", "tracing"];

/// The entries that are left out. By table: each one's place in the file, and its name.
#[derive(Clone, Default)]
pub(super) struct Disabled(BTreeMap<String, Vec<(usize, String)>>);

impl Disabled {
    /// Takes the key out of every entry, and those entries out that it disables. The others keep
    /// the names that their numbers give them.
    pub fn leave_out(scene: &mut Table) -> Result<Self, Fault> {
        let mut disabled = Self::default();
        for (kind, list) in scene.iter_mut() {
            for (index, entry) in entries(list) {
                match entry.remove(KEY) {
                    None | Some(Value::Boolean(true)) => {}
                    Some(Value::Boolean(false)) => {
                        let name = name_of(kind, index, entry);
                        disabled.0.entry(kind.clone()).or_default().push((index, name));
                    }
                    Some(other) => {
                        let cause = format!("`{KEY}` cannot be {other}");
                        return Err(Fault::new(format!("{kind}[{index}].{KEY}"), cause)
                            .remedy("give true or false, without quotes"));
                    }
                }
            }
        }
        if disabled.0.is_empty() {
            return Ok(disabled);
        }
        // A misspelt key is a mistake there too.
        document::check_format(scene, NEWEST_FORMAT)?;
        document::decode::<SceneFile>(scene.clone().into())?;
        for (kind, left_out) in &disabled.0 {
            let list = &mut scene[kind];
            for (index, entry) in entries(list).filter(|_| !UNNUMBERED.contains(&kind.as_str())) {
                entry.insert("name".into(), name_of(kind, index, entry).into());
            }
            let mut is_kept =
                (0..).map(|index| left_out.binary_search_by_key(&index, |one| one.0).is_err());
            if let Some(list) = list.as_array_mut() {
                list.retain(|_| is_kept.next() == Some(true));
            }
        }
        Ok(disabled)
    }

    /// The place in the file of the entry that is at `index` among those enabled.
    pub fn index_in_file(&self, kind: &str, index: usize) -> usize {
        let left_out = self.0.get(kind).into_iter().flatten();
        left_out.fold(index, |index, (other, _)| index + usize::from(*other <= index))
    }

    /// The same for a key such as `event[2].when`.
    pub fn key_in_file(&self, key: &str) -> String {
        let moved = || {
            let (kind, rest) = key.split_once('[')?;
            let (index, rest) = rest.split_once(']')?;
            Some(format!("{kind}[{}]{rest}", self.index_in_file(kind, index.parse().ok()?)))
        };
        moved().unwrap_or_else(|| key.to_owned())
    }

    /// A fault of the enabled entries, as one of the file. A name that is unknown only because its
    /// entry is disabled is said to be so.
    pub fn in_file(&self, fault: Fault) -> Fault {
        let key = self.key_in_file(&fault.key);
        let is_named = |name: &str| {
            fault.cause.starts_with("unknown") && fault.cause.ends_with(&format!(" `{name}`"))
        };
        let mut all =
            self.0.iter().flat_map(|(kind, list)| list.iter().map(move |one| (kind, one)));
        match all.find(|(_, (_, name))| is_named(name)) {
            Some((kind, (_, name))) => {
                Fault::new(key, format!("the {kind} `{name}` is used, but is not enabled"))
                    .remedy(format!("enable it, or set `{KEY} = false` on what uses it too"))
            }
            None => Fault { key, ..fault },
        }
    }
}

fn entries(list: &mut Value) -> impl Iterator<Item = (usize, &mut Table)> {
    let entries = list.as_array_mut().into_iter().flatten().enumerate();
    entries.filter_map(|(index, entry)| Some((index, entry.as_table_mut()?)))
}

fn name_of(kind: &str, index: usize, entry: &Table) -> String {
    let given = entry.get("name").and_then(Value::as_str).filter(|name| !name.is_empty());
    given.map_or_else(|| format!("{kind} {}", index + 1), str::to_owned)
}

/// Adds the key to each repeating table of the scene's schema.
pub(super) fn describe(schema: &mut serde_json::Value) {
    let key = json!({
        "description": "False leaves this entry out, as if it were not written.\n\nDefault: true.",
        "type": "boolean",
        "default": true,
        "x-default": "true",
    });
    // The `[floor]` has a storey's keys, but for this one.
    schema["definitions"]["StoreyTable"] = schema["definitions"]["FloorTable"].clone();
    schema["properties"]["storey"]["items"]["$ref"] = "#/definitions/StoreyTable".into();
    let lists = schema["properties"].as_object().into_iter().flatten();
    let links = lists.filter_map(|(_, list)| list["items"]["$ref"].as_str()?.strip_prefix('#'));
    for link in Vec::from_iter(links.map(str::to_owned)) {
        if let Some(table) = schema.pointer_mut(&link) {
            table["properties"][KEY] = key.clone();
        }
    }
}
