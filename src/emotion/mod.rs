//! How people feel: what they perceive, the minds that appraise it, and the architecture that ties
//! their feelings together.

pub(crate) mod architecture;
mod behaviour;
pub(crate) mod catalogue;
mod holds;
mod inputs;
mod layer;
mod manner;
pub mod minds;
pub(crate) mod perception;
mod phases;
mod population;
mod probe;
mod sides;

pub(crate) use inputs::Inputs;
pub(crate) use layer::{EmotionLayer, Prober};
pub(crate) use probe::Probe;
