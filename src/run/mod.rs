//! The public face of a run: advancing it, commanding it and reading it.

mod external;
mod headcount;
mod jams;
mod seeds;
mod simulation;
mod summary;
mod view;

pub use headcount::Headcount;
pub use jams::Jam;
pub use seeds::{Percentiles, SeedRun, Seeds};
pub use simulation::{Options, Simulation};
pub use summary::{Seconds, Summary};
pub use view::{Firing, Group, HazardState, Person, SignalState};
