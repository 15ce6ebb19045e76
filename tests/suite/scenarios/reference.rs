//! The schema, the reference and the checks agree on every key, default and range.

use std::collections::{BTreeMap, BTreeSet};

use furor::Scene;
use serde_json::Value;

const REFERENCE: &str = include_str!("../../../docs/scenes.md");
/// Kinds of value, which the reference describes once and not key by key.
const VALUES: [&str; 4] = ["Shape", "Amount", "Limits", "ArchitectureChoice"];
/// Keys that are written as a crowd's are.
const BORROWED: [&str; 2] = ["event.emotion", "event.goal"];
/// Tables that are documented as a whole, besides their keys.
const WHOLES: [&str; 2] = ["crowd.goal", "event.when"];

/// Every key of the schema, dotted, with what the schema says of it.
pub fn keys() -> BTreeMap<String, Value> {
    let (schema, mut keys) = (serde_json::from_str(&Scene::schema()).unwrap(), BTreeMap::new());
    collect("", &schema, &schema, &mut keys);
    keys
}

/// Tells whether there were any keys under `path`.
fn collect(path: &str, node: &Value, root: &Value, keys: &mut BTreeMap<String, Value>) -> bool {
    if let Some(target) = node["$ref"].as_str() {
        let is_value = VALUES.iter().any(|name| target.ends_with(name)) || BORROWED.contains(&path);
        return !is_value && collect(path, root.pointer(&target[1..]).unwrap(), root, keys);
    }
    let mut found = false;
    for (name, property) in node["properties"].as_object().into_iter().flatten() {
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

/// Each key in the reference's tables, with its cells of default and range.
fn documented() -> BTreeMap<String, [String; 2]> {
    let mut keys = BTreeMap::new();
    for line in REFERENCE.lines().filter(|line| line.starts_with("| `")) {
        if let [_, names, _, _, default, range, _] =
            line.split('|').map(str::trim).collect::<Vec<_>>()[..]
        {
            for name in names.split(", ") {
                keys.insert(
                    name.trim_matches('`').to_owned(),
                    [default.into(), range.replace(',', "")],
                );
            }
        }
    }
    keys
}

#[test]
fn the_committed_schema_is_current() {
    let committed = include_str!("../../../docs/scene.schema.json").replace('\r', "");
    assert!(committed.trim_end() == Scene::schema(), "run `furor schema > docs/scene.schema.json`");
}

#[test]
fn the_reference_has_every_key_with_the_schemas_default_and_range() {
    let (keys, documented) = (keys(), documented());
    let [known, listed] = [keys.keys().collect::<BTreeSet<_>>(), documented.keys().collect()];
    assert_eq!(known.symmetric_difference(&listed).count(), 0, "{:?}", &known ^ &listed);
    for (key, schema) in &keys {
        let [default, range] = &documented[key];
        assert!(schema["description"].is_string(), "{key}");
        if let (Some(min), Some(max)) = (schema["minimum"].as_f64(), schema["maximum"].as_f64()) {
            assert_eq!(*range, format!("{min} to {max}"), "{key}");
        } else {
            assert!(!range.contains(" to "), "the schema has no range for {key}");
        }
        let expected = match &schema["default"] {
            Value::Object(amount) => format!("mean {}, sd {}", amount["mean"], amount["sd"]),
            Value::Null | Value::Array(_) => continue,
            Value::String(text) if text.is_empty() => continue,
            plain => plain.to_string(),
        };
        assert_eq!(default.split(';').next(), Some(&*expected), "{key}");
    }
}
