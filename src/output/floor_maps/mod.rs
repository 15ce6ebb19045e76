//! What the maps of debriefs and of options share: the plan, and the worst that happened on each part.

mod heat_map;
mod plan;
mod shading;

pub(super) use heat_map::{HeatMap, MOST_DOTS};
pub(super) use plan::{BODY, DOOR, EXIT, HALF, HAZARD, SAFE, WHOLE, name, plan, rings};
pub(super) use shading::Shading;
