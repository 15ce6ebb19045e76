//! Experiments: many runs of one scene, with their statistics and reports.

mod compare;
mod contrast;
mod csv;
mod findings;
mod limits;
mod options;
mod progress;
mod quantity;
mod results;
mod row;
mod statistics;
mod sweep;
mod workers;

pub use compare::Comparison;
pub use findings::Findings;
pub use options::OptionStudy;
pub use progress::Progress;
pub use row::Row;
pub use sweep::Sweep;
