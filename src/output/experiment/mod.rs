//! Experiments: many runs of one scene, with their statistics and reports.

mod compare;
mod csv;
mod findings;
mod limits;
mod progress;
mod quantity;
mod row;
mod statistics;
mod sweep;
mod words;

pub use compare::Comparison;
pub use findings::Findings;
pub use progress::Progress;
pub use row::Row;
pub use sweep::Sweep;
