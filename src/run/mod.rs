//! The public face of a run: advancing it, commanding it and reading it.

mod acts;
mod external;
mod headcount;
mod jams;
mod score;
mod seeds;
mod simulation;
mod summary;
mod tasks;
#[cfg(test)]
mod tests;
mod view;

pub use acts::{ActRecord, Harm};
pub use headcount::Headcount;
pub use jams::Jam;
pub use score::{Objective, ObjectiveResult, ObjectiveStatus, Score};
pub use seeds::{Percentiles, SeedRun, Seeds};
pub use simulation::{Options, Simulation};
pub use summary::{Seconds, Summary};
pub use view::{Firing, Group, HazardState, Person, SignalState};
