//! The scene format as a JSON Schema, which gives editors completion. It is derived from the types
//! that read a scene, so it cannot drift from them.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::Value;

use super::format::SceneFile;
use super::{Scene, enabled};

impl Scene {
    /// The text of a JSON Schema for scene files. It is of draft 7, which TOML editors read.
    pub fn schema() -> String {
        let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(fit_for_toml));
        let mut schema = settings.into_generator().into_root_schema_for::<SceneFile>().to_value();
        enabled::describe(&mut schema);
        format!("{schema:#}")
    }
}

/// TOML has no null, and an editor has no use for the names of Rust's numbers.
fn fit_for_toml(schema: &mut Schema) {
    let Some(keywords) = schema.as_object_mut() else { return };
    keywords.retain(|keyword, value| keyword != "format" && !value.is_null());
    if let Some(Value::Array(types)) = keywords.get_mut("type") {
        types.retain(|name| name != "null");
        if let [only] = &types[..] {
            keywords["type"] = only.clone();
        }
    }
    if let Some(Value::Array(choices)) = keywords.get_mut("anyOf") {
        choices.retain(|choice| choice["type"] != "null");
    }
}
