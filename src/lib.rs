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

mod disk;

mod floor;

mod setup;

mod people;

mod space;

mod groups;

mod movement;
mod navigation;

mod emotion;

mod events;

mod world;

mod scene;

mod analysis;

mod run;

mod output;

pub use analysis::explain::{Channel, Explanation, Handover, Reason};
pub use analysis::measures::{CrowdQuality, Crush, CrushSpell, Quality, StairUse};
pub use emotion::minds as mind;
pub use floor::building::StairKind;
pub use output::debrief::Recorder;
pub use output::experiment::{Comparison, Findings, OptionStudy, Progress, Row, Sweep};
pub use run::{
    ActRecord, Firing, Group, Harm, HazardState, Headcount, Jam, Objective, ObjectiveResult,
    ObjectiveStatus, Options, Percentiles, Person, Score, Seconds, SeedRun, Seeds, SignalState,
    Simulation, Summary,
};
pub use scene::plans::Plan;
pub use scene::{
    Area, Arrangement, Command, CrowdInfo, Door, Flight, Goal, HalfLanding, Layout, Lesson,
    MindInfo, Scene, SceneBuilder, Shape, Stair, Storey, Whom,
};
pub use setup::{Architecture, ContagionRule, RuleTick};
pub use terms::HazardKind;
pub use terms::cost::Work;
pub use terms::{
    Action, BodyKind, Emotion, Emotions, Error, GroupId, Measure, PersonId, Personality, Reading,
    Role, Warning,
};

/// This release's version, as results record it.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
