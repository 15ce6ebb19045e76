//! The scene file, key for key. This is the one place for a key's meaning, default, range and unit:
//! see [`keys!`](crate::terms::keys).

mod crowd;
mod event;
mod floor;
mod objective;
mod scene;
mod stair;
mod values;

pub(super) use crowd::{CrowdTable, Goal, GoalLeg, LegTable, MOST_EVER, SPEEDS};
pub(super) use event::{
    ALL_CLEAR_LASTS, EventKind, EventTable, HOLDING_RADIUS, LATEST_COMMAND, Limits, When,
};
pub(crate) use floor::MOST_STOREYS;
pub(super) use floor::{DoorTable, FloorTable, ZoneTable};
pub(super) use objective::ObjectiveTable;
pub(crate) use scene::MOST_EVENTS;
pub(super) use scene::{LessonTable, NEWEST_FORMAT, OptionTable, SceneFile};
pub(super) use stair::{EndTable, SlopeSpeeds, StairTable, StairwellTable};
pub(super) use values::{Amount, ArchitectureChoice, EmotionAmounts, Hold, Level, Point, Shape};
