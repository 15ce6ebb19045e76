//! The reference and the committed schema are what the keys' declarations give. With
//! `FUROR_WRITE_DOCS=1` these tests write them anew.

use std::path::Path;
use std::{env, fs};

use furor::{Measure, Scene};
use serde_json::{Map, Value};

/// Kinds of value, which the reference describes once and not key by key.
const VALUES: [&str; 4] = ["Shape", "Amount", "Limits", "ArchitectureChoice"];
/// Keys that are written as others are: a crowd's, or the floor's.
const BORROWED: [&str; 6] = [
    "event.emotion",
    "event.goal",
    "storey",
    "crowd.when_afraid",
    "objective.when",
    "objective.never",
];
/// Tables that are documented as a whole, besides their keys.
const WHOLES: [&str; 2] = ["crowd.goal", "event.when"];

fn schema() -> Value {
    serde_json::from_str(&Scene::schema()).unwrap()
}

/// Every key of the schema, dotted and in order, with what the schema says of it.
pub fn keys() -> Map<String, Value> {
    let (schema, mut keys) = (schema(), Map::new());
    collect("", &schema, &schema, &mut keys);
    keys
}

/// Tells whether there were any keys under `path`.
fn collect(path: &str, node: &Value, root: &Value, keys: &mut Map<String, Value>) -> bool {
    if let Some(target) = node["$ref"].as_str() {
        let is_value = VALUES.iter().any(|name| target.ends_with(name)) || BORROWED.contains(&path);
        return !is_value && collect(path, root.pointer(&target[1..]).unwrap(), root, keys);
    }
    let mut found = false;
    // Every repeating table has `enabled`, which is described and tried once for all.
    let properties = node["properties"].as_object().into_iter().flatten();
    for (name, property) in properties.filter(|(name, _)| *name != "enabled") {
        let key = format!("{path}.{name}").trim_start_matches('.').to_owned();
        if !collect(&key, property, root, keys) || WHOLES.contains(&&*key) {
            keys.insert(key, property.clone());
        }
        found = true;
    }
    let choices = ["allOf", "anyOf"].into_iter().filter_map(|word| node[word].as_array()).flatten();
    for inner in choices.chain(node.get("items")) {
        found |= collect(path, inner, root, keys);
    }
    found
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The first paragraph of a description.
fn meaning(node: &Value) -> &str {
    text(&node["description"]).lines().next().expect("every key and kind has a comment")
}

/// How a key's value is written.
fn written_as(node: &Value, root: &Value) -> String {
    let holders = [node, &node["allOf"][0], &node["anyOf"][0]];
    let Some(link) = holders.into_iter().find_map(|holder| holder["$ref"].as_str()) else {
        return match text(&node["type"]) {
            "array" => format!("list of {}s", written_as(&node["items"], root)),
            "boolean" => "true or false".into(),
            "integer" => "whole number".into(),
            "string" => "text".into(),
            "object" => "table".into(),
            other => other.into(),
        };
    };
    let (name, definition) = (link.rsplit('/').next().unwrap(), root.pointer(&link[1..]).unwrap());
    match (name, definition["enum"].as_array()) {
        (_, Some(words)) => words.iter().map(Value::to_string).collect::<Vec<_>>().join(", "),
        ("ArchitectureChoice", _) => "id, file or table".into(),
        ("Hold", _) => "true, false or number".into(),
        ("Level", _) => "number or text".into(),
        _ if definition["oneOf"].is_array() => "text".into(),
        _ if definition["type"] == "object" && !VALUES.contains(&name) => "table".into(),
        _ => name.to_lowercase(),
    }
}

/// Rows that differ only in their name become one.
fn table(header: &[&str], rows: impl Iterator<Item = (String, Vec<String>)>) -> String {
    let line = |cells: &[String]| format!("| {} |\n", cells.join(" | ")).replace("  ", " ");
    let rows: Vec<_> = rows.collect();
    let lines = rows.chunk_by(|a, b| a.1 == b.1).map(|alike| {
        let names: Vec<_> = alike.iter().map(|(name, _)| format!("`{name}`")).collect();
        line(&[&[names.join(", ")], &alike[0].1[..]].concat())
    });
    let head = format!("| {} |\n|{}\n", header.join(" | "), "---|".repeat(header.len()));
    head + &lines.collect::<String>()
}

/// The keys under the tables that are `wanted`, less those under another of `all` that is nearer.
fn table_of_keys(wanted: &[&str], all: &[&str]) -> String {
    let (root, keys) = (schema(), keys());
    let is_wanted = |key: &str| {
        let above = all.iter().filter(|table| key.starts_with(&format!("{table}.")));
        wanted.contains(above.max_by_key(|table| table.len()).unwrap_or(&"*"))
    };
    let rows = keys.iter().filter(|(key, _)| is_wanted(key)).map(|(key, node)| {
        let [unit, default, range] = ["x-unit", "x-default", "x-range"].map(|x| text(&node[x]));
        let cells = [meaning(node), &written_as(node, &root), unit, default, range];
        (key.clone(), cells.map(String::from).into())
    });
    table(&["Key", "Meaning", "Value", "Unit", "Default", "Range"], rows)
}

fn table_of_event_kinds() -> String {
    let root = schema();
    let rows = root["definitions"]["EventKind"]["oneOf"].as_array().unwrap().iter().map(|kind| {
        let keys = kind["x-keys"].as_array().unwrap().iter().map(|key| format!("`{}`", text(key)));
        let cells = vec![meaning(kind).into(), keys.collect::<Vec<_>>().join(", ")];
        (text(&kind["const"]).into(), cells)
    });
    table(&["`kind`", "What it does", "Takes, besides its name and timing"], rows)
}

fn table_of_lists() -> String {
    let root = schema();
    let lists =
        root["properties"].as_object().unwrap().iter().filter(|one| one.1["type"] == "array");
    let rows =
        lists.map(|(name, node)| (format!("[[{name}]]"), vec![text(&node["x-range"]).into()]));
    table(&["Table", "Entries"], rows)
}

/// The page, with the table under each `<!-- generated: ... -->` made anew.
fn with_fresh_tables(page: &str) -> String {
    fn marker(line: &str) -> Option<&str> {
        line.strip_prefix("<!-- generated: ")?.strip_suffix(" -->")
    }
    fn tables(marker: &str) -> Vec<&str> {
        marker.strip_prefix("keys of ").into_iter().flat_map(|names| names.split(' ')).collect()
    }
    let all: Vec<_> = page.lines().filter_map(marker).flat_map(tables).collect();
    let (mut fresh, mut lines) = (String::new(), page.lines().peekable());
    while let Some(line) = lines.next() {
        fresh += &format!("{line}\n");
        let Some(marker) = marker(line) else { continue };
        while lines.next_if(|line| line.starts_with('|')).is_some() {}
        fresh += &match marker {
            "kinds of event" => table_of_event_kinds(),
            "lists" => table_of_lists(),
            _ => table_of_keys(&tables(marker), &all),
        };
    }
    fresh
}

#[track_caller]
fn assert_current(name: &str, fresh: impl Fn(&str) -> String) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(name);
    let read = || fs::read_to_string(&path).unwrap().replace('\r', "");
    if env::var_os("FUROR_WRITE_DOCS").is_some() {
        fs::write(&path, fresh(&read())).unwrap();
    }
    assert!(read() == fresh(&read()), "docs/{name} is stale: run this with FUROR_WRITE_DOCS=1");
}

#[test]
fn the_committed_schema_is_current() {
    assert_current("scene.schema.json", |_| Scene::schema() + "\n");
}

#[test]
fn the_tables_of_the_reference_are_current() {
    assert_current("scenes.md", with_fresh_tables);
}

#[test]
fn every_measure_is_defined_on_its_page() {
    let page = include_str!("../../../docs/measures.md");
    for measure in Measure::ALL {
        assert!(page.contains(&format!("\n| `{}` |", measure.name())), "{measure:?}");
    }
}
