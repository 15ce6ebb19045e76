//! The kinds of hazard.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a hazard looks like. All kinds act alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum HazardKind {
    /// Flames.
    Fire,
    /// Smoke or gas.
    Smoke,
    /// A flood.
    Water,
}

impl HazardKind {
    /// Its name in scenes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fire => "fire",
            Self::Smoke => "smoke",
            Self::Water => "water",
        }
    }

    /// That of a hazard whose scene gives only its name.
    pub(crate) fn going_by(name: &str) -> Self {
        let name = name.to_lowercase();
        let says = |words: [&str; 2]| words.iter().any(|word| name.contains(word));
        match () {
            () if says(["smoke", "fumes"]) => Self::Smoke,
            () if says(["water", "flood"]) => Self::Water,
            () => Self::Fire,
        }
    }
}
