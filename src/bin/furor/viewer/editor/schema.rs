//! What the library's JSON Schema says of a scene's keys, so that the editor keeps no default, range
//! or kind of event of its own.

use std::sync::LazyLock;

use furor::Scene;
use serde_json::Value;

static SCHEMA: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(&Scene::schema()).unwrap_or_default());

/// The scene, one of its tables, or a key. An unknown key is one of which nothing is said.
#[derive(Clone, Copy)]
pub struct Key(&'static Value);

impl Key {
    pub fn scene() -> Self {
        Self(&SCHEMA)
    }

    /// A key of this table. Those of a repeating table are its entries'.
    pub fn get(self, name: &str) -> Self {
        Self(&self.definition()["properties"][name])
    }

    /// This table's keys, in the order of the reference.
    pub fn keys(self) -> impl Iterator<Item = (&'static str, Self)> {
        let keys = self.definition()["properties"].as_object().into_iter().flatten();
        keys.map(|(name, key)| (name.as_str(), Self(key)))
    }

    pub fn description(self) -> &'static str {
        self.0["description"].as_str().unwrap_or_default()
    }

    pub fn default(self) -> &'static Value {
        &self.0["default"]
    }

    pub fn unit(self) -> Option<&'static str> {
        self.0["x-unit"].as_str()
    }

    /// The least and the most that its numbers may be.
    pub fn range(self) -> [Option<f64>; 2] {
        ["minimum", "maximum"].map(|end| self.0[end].as_f64())
    }

    /// "string", "number", "integer", "boolean" or "array", if it takes only one of those.
    pub fn plain_type(self) -> Option<&'static str> {
        self.0["type"].as_str()
    }

    /// The words that it can be, if it is a choice.
    pub fn choices(self) -> Vec<&'static str> {
        let listed = entries(&self.definition()["enum"]);
        let described = entries(&self.definition()["oneOf"]).map(|choice| &choice["const"]);
        listed.chain(described).filter_map(Value::as_str).collect()
    }

    /// Where its type is spelled out.
    fn definition(self) -> &'static Value {
        let holders = [self.0, &self.0["items"], &self.0["allOf"][0], &self.0["anyOf"][0]];
        let link = holders.into_iter().find_map(|holder| holder["$ref"].as_str());
        link.and_then(|link| SCHEMA.pointer(link.trim_start_matches('#'))).unwrap_or(self.0)
    }
}

/// Each kind of event, with the keys that it takes besides those that all take.
pub fn event_kinds() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    entries(&Key::scene().get("event").get("kind").definition()["oneOf"]).filter_map(|kind| {
        Some((
            kind["const"].as_str()?,
            entries(&kind["x-keys"]).filter_map(Value::as_str).collect(),
        ))
    })
}

/// The keys that events of this kind take besides those that all take.
pub fn own_keys(kind: &str) -> Vec<&'static str> {
    event_kinds().find(|(other, _)| *other == kind).map(|(_, keys)| keys).unwrap_or_default()
}

/// Metres within which an event is perceived, when the scene does not say.
pub fn event_radius() -> f64 {
    Key::scene().get("event").get("radius").default().as_f64().unwrap_or_default()
}

fn entries(list: &'static Value) -> impl Iterator<Item = &'static Value> {
    list.as_array().into_iter().flatten()
}
