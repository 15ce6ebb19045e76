//! Which question has taken over the window.

use super::browser::Browser;
use super::work::Destination;

pub enum Dialog {
    Gallery,
    Files(Browser),
    /// Whether each architecture is chosen.
    Compare(Vec<bool>),
    Unsaved(Destination),
    Help,
}
