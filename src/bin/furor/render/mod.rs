//! Pictures of a run, drawn in software so that no display is needed.

mod canvas;
pub mod encode;
mod figure;
pub mod film;
pub mod hazard;
mod map;
mod margins;
mod painter;
pub mod places;
pub mod survey;

pub use painter::Painter;
