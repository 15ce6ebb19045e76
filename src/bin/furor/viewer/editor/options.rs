//! The changes that an option makes: each names a key of some thing, as `--set` does.

use toml::{Table, Value};

use super::draft::Draft;
use super::fields::{fields, get};
use super::form::{Field, Form};
use super::items::{Kind, Target, free_name};
use super::names::Names;

/// Adds an option that changes nothing yet.
pub fn add_option(draft: &mut Draft) -> Target {
    let (name, set) = (free_name(&draft.items(), Kind::Option, "option"), Table::new());
    draft.add(Kind::Option, toml::toml! { name = name set = set })
}

/// What the keys of a thing start with. A thing with no name of its own goes by its number.
pub fn prefix(target: Target, scene: &Table) -> String {
    let name = target.table(scene).and_then(|keys| keys.get("name")?.as_str());
    let name = name.filter(|name| !name.contains('.')).map_or(target.index.to_string(), Into::into);
    if target.kind == Kind::Scene {
        String::new()
    } else {
        format!("{}.{name}.", target.kind.name())
    }
}

/// Every key of a thing that an option could change, with those of its tables spelled out.
pub fn changeable(target: Target, names: Names) -> Vec<Field> {
    fn spelled_out(field: Field) -> Vec<Field> {
        let Form::Table(inner) = field.form else { return vec![field] };
        let under = |one: Field| Field { key: format!("{}.{}", field.key, one.key), ..one };
        inner.into_iter().flat_map(spelled_out).map(under).collect()
    }
    let own = target.table(names.scene).map_or(Vec::new(), |keys| fields(target.kind, keys, names));
    let mut all = Vec::from_iter(own.into_iter().flat_map(spelled_out));
    all.retain(|field| !["name", "note", "notes", "title", "description"].contains(&&*field.key));
    all.retain(|field| !field.key.starts_with("lesson."));
    all.sort_by_key(|field| field.key != "enabled");
    all
}

/// The value on which a change starts: the present one, or the other if there are only two.
pub fn first_value(target: Target, field: &Field, names: Names) -> Value {
    let present = target.table(names.scene).and_then(|keys| get(keys, &field.key)).cloned();
    match present.unwrap_or_else(|| field.start(names)) {
        Value::Boolean(is_on) if field.form == Form::Flag => (!is_on).into(),
        value => value,
    }
}

/// The name of the thing whose key this is, and the key's field.
pub fn resolve(key: &str, names: Names) -> Option<(String, Field)> {
    let things = names.items.iter().map(|item| (item.target, item.name.as_str()));
    things.chain([(Target::default(), "the scene")]).find_map(|(target, name)| {
        let by_name = format!("{}.{name}.", target.kind.name());
        let own = key.strip_prefix(&prefix(target, names.scene)).or(key.strip_prefix(&by_name))?;
        let field = changeable(target, names).into_iter().find(|field| field.key == own)?;
        Some((name.to_owned(), field))
    })
}

/// An option's `set`, with each key in one piece however it was written.
pub fn changes(set: &Table, names: Names) -> Table {
    let mut flat = Table::new();
    for (key, value) in set {
        match value.as_table().filter(|inner| !inner.is_empty() && resolve(key, names).is_none()) {
            Some(inner) => {
                let under = inner.iter().map(|(rest, one)| (format!("{key}.{rest}"), one.clone()));
                flat.extend(changes(&under.collect(), names));
            }
            None => drop(flat.insert(key.clone(), value.clone())),
        }
    }
    flat
}
