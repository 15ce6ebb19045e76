//! TOML as users write it: decoding with the key of any mistake, finding a key's line,
//! changing a value by its key without disturbing the rest, and writing tables out.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml_edit::{ArrayOfTables, Document, DocumentMut, Item, TableLike};

use crate::terms::{Fault, unknown};

/// Decodes a value. An unknown key or choice gets the nearest known one as its remedy.
pub(crate) fn decode<T: DeserializeOwned>(value: toml::Value) -> Result<T, Fault> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let path = error.path().to_string();
        let key = if path == "." { "" } else { &path };
        let last = key.rsplit('.').next().unwrap_or_default();
        let message = error.inner().message();
        let (found, expected) = message.rsplit_once(", expected ").unwrap_or((message, ""));
        let known = expected.split('`').skip(1).step_by(2);
        let name = found
            .split_once('`')
            .and_then(|(_, rest)| rest.rsplit_once('`'))
            .map_or("", |(name, _)| name);
        if message.starts_with("unknown field") {
            let fault = unknown(key, "key", name, known);
            if expected.is_empty() {
                fault.remedy("remove it: this table takes no keys")
            } else {
                fault
            }
        } else if message.starts_with("unknown variant") {
            unknown(key, last, name, known)
        } else if message.starts_with("missing field") {
            Fault::new(key, format!("`{name}` is missing")).remedy(format!("add the key `{name}`"))
        } else if message.starts_with("invalid") && !expected.is_empty() {
            let found = found.split_once(": ").map_or(found, |(_, found)| found);
            Fault::new(key, format!("`{last}` cannot be {}", plain(found)))
                .remedy(format!("give {}", plain(expected)))
        } else {
            Fault::new(key, format!("`{last}`: {message}"))
        }
    })
}

/// Serde's names for types, in a designer's words.
fn plain(kind: &str) -> String {
    match kind {
        "f64" | "f32" => "a number, without quotes".into(),
        "u64" | "u32" | "u16" | "usize" => "a whole number, 0 or more".into(),
        "a boolean" => "true or false".into(),
        "a string" => "text in quotes".into(),
        "a sequence" => {
            "a list in [brackets]; for a table that can repeat, double them, as in [[crowd]]".into()
        }
        "map" => "a table".into(),
        "sequence" => "a list".into(),
        _ if kind.starts_with("struct ") || kind == "a map" => "a table of keys".into(),
        _ if kind.starts_with("string ") => kind.replacen("string", "the text", 1),
        _ => kind.replacen("floating point", "the number", 1).replacen("integer", "the number", 1),
    }
}

/// Refuses a file from a later release before anything else in it can be misread.
pub(crate) fn check_format(table: &toml::Table, newest: i64) -> Result<(), Fault> {
    match table.get("format") {
        None => Ok(()),
        Some(toml::Value::Integer(format)) if (1..=newest).contains(format) => Ok(()),
        Some(other) => {
            let remedy = match other {
                toml::Value::Integer(_) => {
                    format!("it reads up to format {newest}; a later one needs a newer furor")
                }
                _ => format!("write a whole number with no quotes, as in `format = {newest}`"),
            };
            Err(Fault::new("format", format!("this furor cannot read `format = {other}`"))
                .remedy(remedy))
        }
    }
}

/// The bytes of `text` that hold a key such as `crowd[2].speed`, or else the nearest table above it.
pub(crate) fn span(text: &str, key: &str) -> Option<Range<usize>> {
    trace(text, key).0
}

/// Whether `text` has the key itself.
pub(crate) fn has(text: &str, key: &str) -> bool {
    trace(text, key).1
}

fn trace(text: &str, key: &str) -> (Option<Range<usize>>, bool) {
    let Ok(document) = Document::parse(text) else { return (None, false) };
    let (mut item, mut span) = (document.as_item(), None);
    for part in key.split(['.', '[']).filter(|part| !part.is_empty()) {
        let index = part.strip_suffix(']').and_then(|index| index.parse::<usize>().ok());
        let Some(child) = index.map_or_else(|| item.get(part), |index| item.get(index)) else {
            return (span, false);
        };
        let name =
            item.as_table_like().and_then(|table| table.key(part)).and_then(|name| name.span());
        span = match (name, child.span()) {
            (Some(name), Some(value)) if child.is_value() => Some(name.start..value.end),
            (name, value) => value.or(name).or(span),
        };
        item = child;
    }
    (span, true)
}

/// A text as a document, in order to read or change `key`.
pub(crate) fn parse(text: &str, key: &str) -> Result<DocumentMut, Fault> {
    text.parse().map_err(|error| Fault::new(key, format!("{error}")))
}

/// Adds entries to a repeating table, however the text spells it.
pub(crate) fn append(text: &str, key: &str, entries: &[toml::Table]) -> Result<String, Fault> {
    let mut document = parse(text, key)?;
    if let Some(list) = document.get_mut(key).and_then(Item::as_array_mut) {
        list.extend(entries.iter().map(|entry| lines(entry).into_inline_table()));
        return Ok(document.to_string());
    }
    let sections = entries.iter().map(|entry| format!("\n{}", write_entry(key, entry)));
    let line_end = if text.ends_with('\n') || entries.is_empty() { "" } else { "\n" };
    Ok([text, line_end, &sections.collect::<String>()].concat())
}

/// A line for each key.
pub(crate) fn write_keys(keys: &toml::Table) -> String {
    lines(keys).to_string()
}

/// The same under the heading `[name]`.
pub(crate) fn write_table(name: &str, keys: &toml::Table) -> String {
    write_section(name, lines(keys).into())
}

/// The same under the heading `[[name]]`.
pub(crate) fn write_entry(name: &str, keys: &toml::Table) -> String {
    write_section(name, ArrayOfTables::from_iter([lines(keys)]).into())
}

fn write_section(name: &str, section: Item) -> String {
    let mut document = DocumentMut::new();
    document.insert(name, section);
    document.to_string()
}

/// Inner tables are written inline, as scenes write shapes and amounts.
fn lines(keys: &toml::Table) -> toml_edit::Table {
    keys.iter().map(|(key, value)| (key, inline(value))).collect()
}

fn inline(value: &toml::Value) -> toml_edit::Value {
    match value {
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(number) => (*number).into(),
        toml::Value::Float(number) => (*number).into(),
        toml::Value::Boolean(flag) => (*flag).into(),
        toml::Value::Datetime(moment) => (*moment).into(),
        toml::Value::Array(list) => list.iter().map(inline).collect(),
        toml::Value::Table(keys) => lines(keys).into_inline_table().into(),
    }
}

/// A value typed on a command line: TOML if it is that, and otherwise text.
pub(crate) fn loose_value(text: &str) -> toml_edit::Value {
    text.trim().parse().unwrap_or_else(|_| text.into())
}

/// Sets a key such as `crowd.fans.count`, where a repeating table is picked by name, by number from
/// 0, or all at once by `*`. Gives the keys that were set, in the form that faults use.
pub(crate) fn set(
    document: &mut DocumentMut,
    key: &str,
    value: &toml_edit::Value,
) -> Result<Vec<String>, Fault> {
    set_in(document.as_table_mut(), key, value, true)
}

fn set_in(
    table: &mut dyn TableLike,
    key: &str,
    value: &toml_edit::Value,
    is_top: bool,
) -> Result<Vec<String>, Fault> {
    let Some((head, rest)) = key.split_once('.') else {
        let mut value = value.clone();
        if let Some(old) = table.get_mut(key).and_then(Item::as_value_mut) {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        } else {
            table.insert(key, Item::Value(value));
        }
        return Ok(vec![key.to_owned()]);
    };
    let fresh =
        if is_top { toml_edit::table() } else { toml_edit::value(toml_edit::InlineTable::new()) };
    let item = table.entry(head).or_insert(fresh.clone());
    if item.is_array() || item.is_array_of_tables() {
        return set_in_list(item, head, rest, value);
    }
    if !item.is_table_like() {
        *item = fresh;
    }
    let keys = item
        .as_table_like_mut()
        .map_or(Ok(Vec::new()), |table| set_in(table, rest, value, false))?;
    Ok(keys.into_iter().map(|key| format!("{head}.{key}")).collect())
}

fn set_in_list(
    list: &mut Item,
    head: &str,
    key: &str,
    value: &toml_edit::Value,
) -> Result<Vec<String>, Fault> {
    let name = |index: usize| {
        let given = list.get(index)?.get("name").and_then(Item::as_str);
        let given = given.filter(|name| !name.is_empty());
        Some(given.map_or_else(|| format!("{head} {}", index + 1), str::to_owned))
    };
    let names: Vec<String> = (0..).map_while(name).collect();
    let after = |label: &str| key.strip_prefix(label)?.strip_prefix('.');
    let by_name = names.iter().enumerate().filter_map(|(index, name)| Some((index, after(name)?)));
    let by_number = (0..names.len())
        .filter_map(|index| Some((index, after(&index.to_string()).or(after("*"))?)));
    // A name may hold a dot, so the longest that fits is meant. Events may share one.
    let chosen: Vec<_> = match by_name.clone().map(|(_, rest)| rest.len()).min() {
        Some(shortest) => by_name.filter(|(_, rest)| rest.len() == shortest).collect(),
        None => by_number.collect(),
    };
    if chosen.is_empty() {
        let Some((label, _)) = key.split_once('.') else {
            return Err(Fault::new(
                "",
                format!("`{head}.{key}` does not say which {head} and which key"),
            )
            .remedy(format!("write `{head}.NAME.KEY`, or `{head}.*.KEY` for all")));
        };
        return Err(unknown("", head, label, names.iter().map(String::as_str)));
    }
    let mut keys = Vec::new();
    for (index, rest) in chosen {
        let table = list.get_mut(index).and_then(Item::as_table_like_mut);
        let table = table.ok_or_else(|| {
            Fault::new("", format!("`{head}` is a plain list")).remedy("set the whole list")
        })?;
        keys.extend(
            set_in(table, rest, value, false)?
                .into_iter()
                .map(|key| format!("{head}[{index}].{key}")),
        );
    }
    Ok(keys)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "seed = 1 # luck\n[[crowd]]\nname = \"a.b\"\ncount = 5\n[[crowd]]\nspeed = { mean = 1, sd = 2 }\n";

    #[test]
    fn a_key_is_found_in_repeating_and_inline_tables() {
        let found = |key| span(TEXT, key).map(|span| &TEXT[span]);
        assert_eq!(found("crowd[0].count"), Some("count = 5"));
        assert_eq!(found("crowd[1].speed.sd"), Some("sd = 2"));
        assert!(found("crowd[1].count").is_some_and(|text| text.starts_with("[[crowd]]")));
    }

    #[test]
    fn an_entry_is_appended_as_a_person_would_write_it() {
        let entry = "kind = \"end\"\n\"a b\" = { at = [1, 2.5] }\n";
        let text = append("seed = 1", "event", &[entry.parse().unwrap()]).unwrap();
        assert_eq!(text, format!("seed = 1\n\n[[event]]\n{entry}"));
    }

    #[test]
    fn setting_picks_by_name_number_or_star_and_keeps_comments() {
        let mut document: DocumentMut = TEXT.parse().unwrap();
        let mut set = |key| set(&mut document, key, &7.into());
        assert_eq!(set("crowd.a.b.count").unwrap(), ["crowd[0].count"]);
        assert_eq!(set("crowd.1.emotion.fear").unwrap(), ["crowd[1].emotion.fear"]);
        assert_eq!(set("crowd.crowd 2.count").unwrap(), ["crowd[1].count"]);
        assert_eq!(set("crowd.*.party").unwrap().len(), 2);
        assert_eq!(set("crowd.nobody.count").unwrap_err().cause, "unknown crowd `nobody`");
        set("seed").unwrap();
        assert!(document.to_string().starts_with("seed = 7 # luck"));
    }
}
