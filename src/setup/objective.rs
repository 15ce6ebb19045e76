//! An `[[objective]]`: something to bring about or to prevent, for points.

use super::event::Condition;

pub(crate) struct Objective {
    pub name: String,
    pub condition: Condition,
    /// The event that must have fired before the condition can hold.
    pub after: Option<usize>,
    /// The condition is to be prevented.
    pub never: bool,
    /// Seconds from the start after which the condition no longer counts.
    pub within: Option<f64>,
    pub points: u64,
}
