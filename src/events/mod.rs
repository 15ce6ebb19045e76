//! What happens to a crowd: the timeline of events, people coming and going, doors, hazards, acts,
//! attacks and injury in a crush; and how an exercise stands.

mod acts;
mod agenda;
mod arrivals;
mod attacks;
mod clearance;
mod conditions;
pub(crate) mod crushing;
mod departures;
pub(crate) mod doors;
mod hazards;
mod occupancy;
mod placement;
mod registry;
mod scoring;
mod timeline;

pub(crate) use acts::{Acts, Entry, Stage};
pub(crate) use arrivals::Arrivals;
pub(crate) use attacks::Attacks;
pub(crate) use clearance::Clearance;
pub(crate) use conditions::{Census, Tallies};
pub(crate) use departures::Departures;
pub(crate) use hazards::Hazards;
pub(crate) use placement::Placement;
pub(crate) use scoring::{Scoring, Standing};
pub(crate) use timeline::{Cursor, MOST_LOGGED, Timeline};
