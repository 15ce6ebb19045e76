//! The words that every other module shares: ids, the four emotions, stimuli and intents.

mod chance;
mod emotions;
mod fault;
mod intent;
mod personality;
mod stimulus;
mod vector;

pub use chance::Chance;
pub(crate) use chance::{Amount, Purpose};
pub use emotions::{Emotion, Emotions};
pub(crate) use fault::{Fault, check_range, unknown};
pub use intent::{Act, ActKind, Action, Expression, Intent};
pub use personality::{Personality, Role};
pub use stimulus::{Origin, Place, Stimulus, StimulusKind};
pub use vector::Vector;

/// A person's id: given from 0 in the scene's order, and never reused within a run.
pub type PersonId = u32;

/// A group's id, kept for as long as most of the group stays together.
pub type GroupId = u32;

/// Which `[[crowd]]` of the scene a person belongs to, in the file's order.
pub type CrowdId = u16;
