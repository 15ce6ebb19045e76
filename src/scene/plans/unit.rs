//! The units that plans are drawn in, and whether a unit gives a plan a believable size.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The least and greatest length of a floor, in metres.
const POSSIBLE: RangeInclusive<f64> = 0.5..=10_000.0;
/// The lengths at which a unit is worth suggesting, and a file's word for it is believed.
const LIKELY: RangeInclusive<f64> = 2.0..=2_000.0;

/// What a file says its coordinates are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Measure {
    /// So many metres each, it claims. CAD programs write this whether or not anyone chose it.
    Claimed(f64),
    /// It does not say. Metres are assumed if the plan is then no longer than this.
    Unstated { longest: f64 },
    /// Longitude and latitude.
    Degrees,
    /// The stretched metres of web maps.
    WebMercator,
}

impl Measure {
    pub const METRES: Self = Self::Unstated { longest: *POSSIBLE.end() };

    /// By the number of a coordinate system in the EPSG register.
    pub fn of_system(code: u32) -> Self {
        match code {
            4326 | 4258 | 4269 | 4283 | 4979 => Self::Degrees,
            3857 | 900_913 => Self::WebMercator,
            _ => Self::METRES,
        }
    }
}

/// The length of one unit of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Unit {
    M,
    Cm,
    Mm,
    In,
    Ft,
}

impl Unit {
    const NAMED: [(Self, &str); 5] =
        [(Self::M, "m"), (Self::Cm, "cm"), (Self::Mm, "mm"), (Self::In, "in"), (Self::Ft, "ft")];

    pub(crate) fn metres(self) -> f64 {
        match self {
            Self::M => 1.0,
            Self::Cm => 0.01,
            Self::Mm => 0.001,
            Self::In => 0.0254,
            Self::Ft => 0.3048,
        }
    }
}

/// How many metres one unit is, for a plan of this width and height in its own units.
pub(super) fn metres_per_unit(
    size: [f64; 2],
    measure: Measure,
    given_unit: Option<Unit>,
    given_scale: Option<f64>,
) -> Result<f64, String> {
    let scale = given_scale.unwrap_or(1.0);
    let (unit, mut believable, source) = match (given_unit, measure) {
        (Some(unit), _) => (unit.metres(), POSSIBLE, "in the unit given"),
        (None, Measure::Claimed(metres)) => (metres, LIKELY, "in the unit that the file claims"),
        (None, Measure::Unstated { longest }) => {
            (1.0, *POSSIBLE.start()..=longest, "if it is in metres")
        }
        (None, Measure::Degrees | Measure::WebMercator) => {
            (1.0, POSSIBLE, "taken as longitude and latitude")
        }
    };
    if given_scale.is_some() {
        believable = POSSIBLE;
    }
    let length = size[0].max(size[1]) * scale;
    if believable.contains(&(length * unit)) {
        return Ok(unit * scale);
    }
    let sized = |metres: f64| size.map(|side| rounded(side * scale * metres)).join(" by ") + " m";
    let fitting = Unit::NAMED.iter().filter(|(other, _)| {
        let length = length * other.metres();
        LIKELY.contains(&length)
            || (other.metres() == unit && length > *LIKELY.end() && POSSIBLE.contains(&length))
    });
    let choices: Vec<_> =
        fitting.map(|(unit, name)| format!("{name:?} ({})", sized(unit.metres()))).collect();
    let remedy = if choices.is_empty() {
        format!(
            "a floor is {} to {} m long, so set `unit` and `scale` to suit",
            POSSIBLE.start(),
            POSSIBLE.end()
        )
    } else {
        format!("set `unit` to {}", choices.join(" or "))
    };
    Err(format!("the plan is {} {source}, which is unlikely; {remedy}", sized(unit)))
}

fn rounded(metres: f64) -> String {
    let decimals = [10.0, 1.0, 0.1, 0.01].iter().filter(|&&limit| metres < limit).count();
    format!("{metres:.decimals$}")
}
