//! A crowd simulator whose people feel.

// Imports point only up this list.
mod terms;

mod document;
mod error;
mod report;
mod text;

mod floor;

mod crowd;

mod neighbours;

mod groups;
mod perception;

mod architecture;
pub mod mind;
mod movement;

mod simulation;

mod observe;
mod scene;

mod run;

mod debrief;
mod experiment;
mod explain;
mod review;

pub use architecture::Architecture;
pub use debrief::Recorder;
pub use error::Error;
pub use experiment::{Comparison, Findings, Progress, Row, Sweep};
pub use explain::{Channel, Explanation, Handover, Reason};
pub use observe::{Crush, CrushSpell, Measure, Quality};
pub use review::Warning;
pub use run::{
    Area, Command, CrowdInfo, Door, Firing, Goal, Group, HazardState, Headcount, Layout, MindInfo,
    Options, Percentiles, Person, Seconds, SeedRun, Seeds, SignalState, Simulation, Summary, Whom,
};
pub use scene::Scene;
pub use simulation::clock::Work;
pub use terms::{Action, Emotion, Emotions, GroupId, PersonId, Personality, Role};

/// This release's version, as results record it.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
