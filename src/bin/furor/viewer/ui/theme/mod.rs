//! The window's look, and the small widgets and turns of phrase that its panels share.

mod look;
mod widgets;
mod words;

pub use look::*;
pub use widgets::*;
pub use words::*;
