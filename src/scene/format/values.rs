//! The kinds of value that many keys share.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::setup::ArchitectureFile;

/// A point: [x, y].
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<f64>")]
#[schemars(with = "[f64; 2]")]
pub(in crate::scene) struct Point(pub [f64; 2]);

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
pub(in crate::scene) enum Shape {
    Wkt(String),
    Rect { rect: [f64; 4] },
    Circle { circle: [f64; 3] },
    Polygon { polygon: Vec<Point> },
}

/// A number, { mean, sd } or { min, max }: drawn for each person.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "an amount is a number, { mean = ..., sd = ... } or { min = ..., max = ... }")]
pub(in crate::scene) enum Amount {
    Fixed(f64),
    Normal { mean: f64, sd: f64 },
    Even { min: f64, max: f64 },
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::scene) struct EmotionAmounts {
    /// An amount from 0 to 1; default 0.
    #[schemars(extend("default" = 0, "minimum" = 0, "maximum" = 1))]
    pub fear: Option<Amount>,
    /// An amount from 0 to 1; default 0.
    #[schemars(extend("default" = 0, "minimum" = 0, "maximum" = 1))]
    pub anger: Option<Amount>,
    /// An amount from 0 to 1; default 0.
    #[schemars(extend("default" = 0, "minimum" = 0, "maximum" = 1))]
    pub joy: Option<Amount>,
    /// An amount from 0 to 1; default 0.
    #[schemars(extend("default" = 0, "minimum" = 0, "maximum" = 1))]
    pub sadness: Option<Amount>,
}

/// true, false, or a number of seconds.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "give true, false or a number of seconds")]
pub(in crate::scene) enum Hold {
    Always(bool),
    Seconds(f64),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "give a built-in id such as \"5b\", a file, or a table of fields")]
pub(in crate::scene) enum ArchitectureChoice {
    Named(String),
    /// `architecture = 2`, without quotes.
    Numbered(u8),
    Table(#[schemars(with = "ArchitectureFile")] toml::Table),
}

/// A table for each mind that needs one, by the mind's name. The others ignore it.
#[derive(Default, Deserialize, JsonSchema)]
pub(in crate::scene) struct MindTables(
    #[schemars(with = "BTreeMap<String, serde_json::Value>")] pub BTreeMap<String, toml::Value>,
);

/// A storey: a number, or a name in quotes.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "give a number, or a name in quotes")]
pub(in crate::scene) enum Level {
    Numbered(f64),
    Named(String),
}
