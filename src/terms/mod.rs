//! The words that every other module shares: ids, time, the four emotions, stimuli, intents and
//! errors.

mod body;
pub(crate) mod branchless;
mod chance;
pub(crate) mod clock;
pub(crate) mod cost;
pub(crate) mod document;
mod emotions;
mod error;
mod fault;
mod hazard;
mod ids;
mod intent;
pub(crate) mod key;
mod measure;
mod personality;
mod place;
mod printable;
mod ramp;
mod reading;
mod stimulus;
mod stimulus_kind;
mod vector;
mod warning;

pub use body::BodyKind;
pub(crate) use body::{Mobility, WHEELCHAIR_OPENING};
pub use chance::Chance;
pub(crate) use chance::{Amount, Purpose};
pub use emotions::{Emotion, Emotions};
pub use error::Error;
pub(crate) use fault::{Fault, check_range, unknown};
pub use hazard::HazardKind;
pub use ids::{CrowdId, GroupId, PersonId};
pub(crate) use intent::{ACT_RADIUS, ATTACKER_RADIUS};
pub use intent::{Act, ActKind, Action, Expression, Intent};
pub(crate) use key::{Ranged, keys};
pub use measure::Measure;
pub use personality::{Personality, Role};
pub use place::Place;
pub(crate) use printable::printable;
pub(crate) use ramp::ramp;
pub use reading::Reading;
pub use stimulus::{Origin, Stimulus};
pub use stimulus_kind::StimulusKind;
pub use vector::Vector;
pub use warning::Warning;
