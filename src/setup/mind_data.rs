//! What a scene says to particular minds.

use std::collections::BTreeMap;

/// Each mind's own table, by the mind's name.
pub(crate) type MindData = BTreeMap<String, toml::Value>;
