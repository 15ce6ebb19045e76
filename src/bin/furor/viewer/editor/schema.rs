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

    /// One entry of this list.
    pub fn entry(self) -> Self {
        Self(&self.definition()["items"])
    }

    /// A key of this table.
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

    /// What holds while it is not set, in words.
    pub fn otherwise(self) -> &'static str {
        self.0["x-default"].as_str().unwrap_or_default()
    }

    /// Whether this table must have a key.
    pub fn requires(self, name: &str) -> bool {
        entries(&self.definition()["required"]).any(|key| key == name)
    }

    /// The ways in which it can be written, if there are several.
    pub fn ways(self) -> impl Iterator<Item = Self> {
        entries(&self.definition()["anyOf"]).map(Self)
    }

    /// What the schema calls its kind of value, such as "Amount".
    pub fn type_name(self) -> Option<&'static str> {
        self.link()?.rsplit('/').next()
    }

    pub fn unit(self) -> Option<&'static str> {
        self.0["x-unit"].as_str()
    }

    /// The least and the most that its numbers may be.
    pub fn range(self) -> [Option<f64>; 2] {
        ["minimum", "maximum"].map(|end| self.0[end].as_f64())
    }

    /// "string", "number", "integer", "boolean", "array" or "object", if it takes only one of those.
    pub fn plain_type(self) -> Option<&'static str> {
        self.definition()["type"].as_str()
    }

    /// The words that it can be, if it is a choice.
    pub fn choices(self) -> Vec<&'static str> {
        let listed = entries(&self.definition()["enum"]);
        let words = |choice: &'static Value| entries(&choice["enum"]).chain([&choice["const"]]);
        let described = entries(&self.definition()["oneOf"]).flat_map(words);
        listed.chain(described).filter_map(Value::as_str).collect()
    }

    /// Where its type is spelled out.
    fn definition(self) -> &'static Value {
        self.link().and_then(|link| SCHEMA.pointer(link.trim_start_matches('#'))).unwrap_or(self.0)
    }

    fn link(self) -> Option<&'static str> {
        let holders = [self.0, &self.0["allOf"][0], &self.0["anyOf"][0]];
        holders.into_iter().find_map(|holder| holder["$ref"].as_str())
    }
}

/// Each kind of event, with the keys that it takes besides those that all take.
pub fn event_kinds() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    entries(&Key::scene().get("event").entry().get("kind").definition()["oneOf"]).filter_map(
        |kind| {
            Some((
                kind["const"].as_str()?,
                entries(&kind["x-keys"]).filter_map(Value::as_str).collect(),
            ))
        },
    )
}

/// What events of a kind do.
pub fn about_event(kind: &str) -> &'static str {
    let mut kinds = entries(&Key::scene().get("event").entry().get("kind").definition()["oneOf"]);
    kinds.find(|one| one["const"] == kind).map_or("", |one| Key(one).description())
}

/// One leg of a goal, written as a table.
pub fn leg() -> Key {
    Key(&SCHEMA["definitions"]["LegTable"])
}

/// The keys that events of this kind take besides those that all take.
pub fn own_keys(kind: &str) -> Vec<&'static str> {
    event_kinds().find(|(other, _)| *other == kind).map(|(_, keys)| keys).unwrap_or_default()
}

/// Metres within which an event is perceived, when the scene does not say.
pub fn event_radius() -> f64 {
    Key::scene().get("event").entry().get("radius").default().as_f64().unwrap_or_default()
}

fn entries(list: &'static Value) -> impl Iterator<Item = &'static Value> {
    list.as_array().into_iter().flatten()
}
