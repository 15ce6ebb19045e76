//! What is written for people to read: recordings, debriefs and experiments, with their charts.

mod charts;
pub(crate) mod debrief;
pub(crate) mod experiment;
mod files;
mod floor_maps;
mod headlines;
mod occasion;
mod places;
mod scene_copy;
mod words;
