//! The kinds of value that many keys share.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::setup::ArchitectureFile;
use crate::terms::keys;

/// The latest time that a scene may name, in seconds: over eleven days.
pub const LATEST: f64 = 1e6;

/// A point: [x, y].
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<f64>")]
#[schemars(with = "[f64; 2]")]
pub struct Point(pub [f64; 2]);

/// Read through a list, because an array would drop a third number in silence.
impl TryFrom<Vec<f64>> for Point {
    type Error = String;

    fn try_from(numbers: Vec<f64>) -> Result<Self, String> {
        match numbers[..] {
            [x, y] if x.is_finite() && y.is_finite() => Ok(Self([x, y])),
            [_, _] => Err("a point needs two finite numbers".into()),
            _ => Err(format!("a point is two numbers, [x, y], and this has {}", numbers.len())),
        }
    }
}

/// WKT text, { rect = [x0, y0, x1, y1] }, { circle = [x, y, r] } or { polygon = [[x, y], ...] }.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
#[serde(
    expecting = "a shape is { rect = [x0, y0, x1, y1] }, { circle = [x, y, r] }, { polygon = [[x, y], ...] } or WKT in quotes"
)]
pub enum Shape {
    Wkt(String),
    Rect { rect: [f64; 4] },
    Circle { circle: [f64; 3] },
    Polygon { polygon: Vec<Point> },
}

/// A number, { mean, sd } or { min, max }: drawn for each person.
#[derive(Clone, Copy, Deserialize, Serialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "an amount is a number, { mean = ..., sd = ... } or { min = ..., max = ... }")]
pub enum Amount {
    Fixed(f64),
    Normal { mean: f64, sd: f64 },
    Even { min: f64, max: f64 },
}

keys! {
    #[derive(Clone, Copy, Default)]
    pub struct EmotionAmounts under "emotion" {
        /// How strongly this emotion is felt.
        pub fear: Amount = Amount::Fixed(0.0), range 0.0..=1.0;
        /// How strongly this emotion is felt.
        pub anger: Amount = Amount::Fixed(0.0), range 0.0..=1.0;
        /// How strongly this emotion is felt.
        pub joy: Amount = Amount::Fixed(0.0), range 0.0..=1.0;
        /// How strongly this emotion is felt.
        pub sadness: Amount = Amount::Fixed(0.0), range 0.0..=1.0;
    }
}

/// true, false, or a number of seconds.
#[derive(Clone, Copy, Deserialize, Serialize, JsonSchema)]
#[serde(untagged, expecting = "give true, false or a number of seconds")]
pub enum Hold {
    Always(bool),
    Seconds(f64),
}

#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(untagged, expecting = "give a built-in id such as \"5b\", a file, or a table of fields")]
pub enum ArchitectureChoice {
    Named(String),
    /// `architecture = 2`, without quotes.
    Numbered(u8),
    Table(#[schemars(with = "ArchitectureFile")] toml::Table),
}

/// A table for each mind that needs one, by the mind's name. The others ignore it.
#[derive(Default, Deserialize, JsonSchema)]
pub struct MindTables(
    #[schemars(with = "BTreeMap<String, serde_json::Value>")] pub BTreeMap<String, toml::Value>,
);

/// A storey: a number, or a name in quotes.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "give a number, or a name in quotes")]
pub enum Level {
    Numbered(f64),
    Named(String),
}
