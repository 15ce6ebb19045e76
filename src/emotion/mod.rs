//! How people feel: what they perceive, the minds that appraise it, and the architecture that ties
//! their feelings together.

pub(crate) mod architecture;
mod behaviour;
pub(crate) mod catalogue;
mod holds;
mod layer;
pub mod minds;
pub(crate) mod perception;
mod phases;
mod population;

pub(crate) use layer::{EmotionLayer, Inputs};
pub(crate) use phases::Probe;
