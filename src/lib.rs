//! A crowd simulator whose people feel.
//!
//! A [`Scene`] says what happens, and names a [mind](mind::Mind) (how one person feels) and an
//! [`Architecture`] (how a group's feelings are tied together). A [`Simulation`] runs it, takes
//! [`Command`]s, and shows each [`Person`] and [`Group`].
//!
//! ```
//! use furor::{Command, Emotion, Scene, Shape, Simulation};
//!
//! let scene = Scene::on_floor(Shape::Rect([0.0, 0.0, 30.0, 20.0]))
//!     .exit("north", Shape::Rect([14.0, 19.5, 16.0, 20.0]))
//!     .crowd("visitors", 100, Shape::Circle([15.0, 8.0, 6.0]))
//!     .set("crowd.visitors.goal", "stay")
//!     .set("architecture", "5b")
//!     .build()?;
//! let mut simulation = Simulation::new(&scene)?;
//! let before = simulation.clone();
//!
//! simulation.command(&Command::evoke(Emotion::Fear, [15.0, 8.0]).lasting(2.0))?;
//! simulation.advance(3.0)?;
//! assert!(simulation.people().any(|person| person.emotions().fear > 0.5));
//! assert!(before.people().all(|person| person.emotions().fear == 0.0));
//! # Ok::<(), furor::Error>(())
//! ```
//!
//! `docs/library.md` is the guide, and `examples/game_loop.rs` shows a game that moves people itself.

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
    Area, Command, CrowdInfo, Door, Firing, Goal, Group, HazardState, Headcount, Jam, Layout,
    MindInfo, Options, Percentiles, Person, SceneBuilder, Seconds, SeedRun, Seeds, Shape,
    SignalState, Simulation, Summary, Whom,
};
pub use scene::Scene;
pub use simulation::clock::Work;
pub use terms::{Action, Emotion, Emotions, GroupId, PersonId, Personality, Role};

/// This release's version, as results record it.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
