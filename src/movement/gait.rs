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
}

impl Gait {
    const MEASURED: Self = Self {
        time_gap: 0.6,
        standstill: 0.23,
        path: 0.28,
        crowd_time_gap: 0.38,
        jam_spacing: 0.40,
        shuffle: 0.3,
        crush: 7.0,
        forward_bias: 1.0,
        acceleration: 3.0,
        turning: 0.2,
        personal_space: 0.54,
        repulsion: 1.0,
        berth: 0.55,
        overtaking: 0.6,
        dodging: 1.5,
        keep_right: 0.1,
        wall_space: 0.35,
        wall_repulsion: 0.4,
        body: 0.38,
        sideways_body: 0.27,
        stiffness: 6.0,
        sway: 0.2,
        haste: 0.1,
        panic_shuffle: 0.3,
        panic_crush: 3.0,
        oncoming_weight: 1.0,
        oncoming_path: 0.24,
    };

    pub(super) fn of(preset: Preset) -> Self {
        match preset {
            Preset::Measured => Self::MEASURED,
            Preset::Imo => Self { time_gap: 1.1, ..Self::MEASURED },
        }
    }
}
