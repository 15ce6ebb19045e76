//! The units that plans are drawn in.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
