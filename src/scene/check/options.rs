//! Checks each `[[option]]`'s name, and reads its settings.

use std::collections::BTreeSet;

use toml_edit::{DocumentMut, Item, TableLike};

use crate::scene::format::OptionTable;
use crate::scene::source::Source;
use crate::terms::{Fault, document};

/// What results call the scene as it is.
pub(crate) const BASELINE: &str = "baseline";

/// One option. Its settings are checked only when it is taken.
#[derive(Clone, Debug)]
pub(crate) struct SceneOption {
    pub name: String,
    pub note: String,
    /// Keys and values, as for `--set`.
    pub settings: Vec<(String, String)>,
}

/// The settings are read from the text, which alone tells `a.b = 1` from `a = { b = 1 }`.
pub(in crate::scene) fn options(
    tables: &[OptionTable],
    source: &Source,
) -> Result<Vec<SceneOption>, Fault> {
    if tables.is_empty() {
        return Ok(Vec::new());
    }
    let document = document::parse(&source.text, "option")?;
    let mut names = BTreeSet::from([BASELINE]);
    let mut options = Vec::new();
    for (index, table @ OptionTable { name, note, .. }) in tables.iter().enumerate() {
        let refuse = |key: &str, cause: String, remedy: &str| {
            Err(Fault::new(format!("option[{index}].{key}"), cause).remedy(remedy))
        };
        if name.trim().is_empty() {
            return refuse(
                "name",
                "the option has no name".into(),
                "say what it is, in a few words",
            );
        }
        if !names.insert(name) {
            let cause = match name == BASELINE {
                true => format!("`{name}` is what results call the scene as it is"),
                false => format!("more than one option is called `{name}`"),
            };
            return refuse("name", cause, "rename the option");
        }
        let written = &document["option"][source.disabled.index_in_file("option", index)]["set"];
        let mut settings = Vec::new();
        if let Some(keys) = written.as_table_like() {
            gather("", keys, &document, &mut settings);
        }
        if table.set.is_empty() || settings.is_empty() {
            let remedy = "give it a key, as in `set = { \"crowd.fans.count\" = 500 }`";
            return refuse("set", format!("the option `{name}` changes nothing"), remedy);
        }
        let heads = settings.iter().filter_map(|(key, _)| key.trim().split('.').next());
        if let Some(head) = heads.into_iter().find(|head| ["seed", "option"].contains(head)) {
            let remedy = "remove that key: each option is tried alone, and all on the same seeds";
            return refuse("set", format!("an option cannot set `{head}`"), remedy);
        }
        options.push(SceneOption { name: name.clone(), note: note.clone(), settings });
    }
    Ok(options)
}

/// Follows dotted keys and headings down to the values. A table in braces is a value, unless it
/// stands for a repeating table or one of its entries.
fn gather(
    above: &str,
    keys: &dyn TableLike,
    scene: &DocumentMut,
    settings: &mut Vec<(String, String)>,
) {
    let repeats = |key: &str| scene.get(key).is_some_and(|item| item.get(0).is_some());
    for (key, item) in keys.iter() {
        let path = format!("{above}{key}");
        let is_on_the_way = |inner: &&dyn TableLike| {
            inner.is_dotted()
                || repeats(&path)
                || above.strip_suffix('.').is_some_and(repeats)
                || item.is_table() && !key.contains('.')
        };
        match item.as_table_like().filter(is_on_the_way) {
            Some(inner) => gather(&format!("{path}."), inner, scene, settings),
            None => settings.extend(text_of(item).map(|value| (path, value))),
        }
    }
}

fn text_of(item: &Item) -> Option<String> {
    let mut value = item.clone().into_value().ok()?;
    value.decor_mut().clear();
    Some(value.to_string())
}
