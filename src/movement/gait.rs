//! The numbers of the pedestrian model. Unless a source is named they are our choice, fitted to the
//! measured crowds in `docs/validation.md`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Which crowds the walking is fitted to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Preset {
    /// Laboratory crowds: about 1.9 people a second through a door 1 m wide.
    #[default]
    Measured,
    /// The cautious design value of IMO's MSC.1/Circ.1533: at most 1.33 a second through that door.
    Imo,
}

/// Metres within which people take notice of each other.
pub(super) const REACH: f32 = crate::floor::walls::NEAR;

/// How people walk among others.
#[derive(Clone, Copy)]
pub(super) struct Gait {
    pub time_gap: f32,
    pub standstill: f32,
    pub path: f32,
    pub crowd_time_gap: f32,
    pub jam_spacing: f32,
    pub shuffle: f32,
    pub crush: f32,
    pub forward_bias: f32,
    pub acceleration: f32,
    pub turning: f32,
    pub personal_space: f32,
    pub repulsion: f32,
    pub berth: f32,
    pub overtaking: f32,
    pub dodging: f32,
    pub keep_right: f32,
    pub wall_space: f32,
    pub wall_repulsion: f32,
    pub body: f32,
    pub sideways_body: f32,
    pub stiffness: f32,
    pub sway: f32,
    pub haste: f32,
    pub panic_shuffle: f32,
    pub panic_crush: f32,
    pub oncoming_weight: f32,
    pub oncoming_path: f32,
    pub anticipation: f32,
    pub spreading: f32,
    pub giving_way: f32,
    pub squeezing: f32,
    pub confinement: f32,
}

impl Gait {
    const MEASURED: Self = Self {
        time_gap: 0.49,
        standstill: 0.21,
        path: 0.37,
        crowd_time_gap: 0.22,
        jam_spacing: 0.47,
        shuffle: 0.48,
        crush: 6.88,
        forward_bias: 3.61,
        acceleration: 1.97,
        turning: 0.15,
        personal_space: 0.52,
        repulsion: 0.79,
        berth: 0.69,
        overtaking: 1.31,
        dodging: 1.68,
        keep_right: 0.19,
        wall_space: 0.29,
        wall_repulsion: 0.37,
        body: 0.35,
        sideways_body: 0.28,
        stiffness: 6.0,
        sway: 0.09,
        haste: 0.09,
        panic_shuffle: 0.23,
        panic_crush: 3.2,
        oncoming_weight: 0.54,
        oncoming_path: 0.25,
        spreading: 0.83,
        giving_way: 0.22,
        squeezing: 0.2,
        anticipation: 0.43,
        confinement: 0.96,
    };

    pub(super) fn of(preset: Preset) -> Self {
        match preset {
            Preset::Measured => Self::MEASURED,
            Preset::Imo => Self { time_gap: 1.1, ..Self::MEASURED },
        }
    }
}
