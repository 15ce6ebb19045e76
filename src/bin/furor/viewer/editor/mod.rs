//! Changing a scene: its text, the things that the text describes, and what each tool does to it.
//! Nothing here draws.

mod document;
mod draft;
pub mod fields;
pub mod form;
pub mod import;
mod items;
mod names;
pub mod options;
pub mod schema;
pub mod shape;
pub mod storeys;
mod strip;
#[cfg(test)]
mod tests;
mod tools;
pub mod tracing;

pub use document::{Document, is_scene, moved, with_events, write_scene};
pub use draft::Draft;
pub use items::{Item, Kind, Target, pick, snap};
pub use names::Names;
pub use shape::Shape;
pub use strip::Strip;
pub use tools::Tool;
