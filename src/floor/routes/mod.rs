//! Routes over the floor. Reads its outline and doors once, into a [`Mesh`] of triangles and its
//! narrow [`Passages`]. Over a [`Terrain`] it gives a [`Field`] for a goal that many share and a
//! [`Path`] for one person's own; and it gives a [`Spread`] for each hazard.
//!
//! Points and areas that are handed in and out are on the sheet. Inside, all is in plan coordinates.

mod detours;
mod escalators;
mod field;
mod footing;
mod lanes;
mod layout;
mod march;
mod mesh;
mod passages;
mod path;
mod ray;
mod renumber;
mod rooms;
mod spread;
mod stitching;
mod survey;
mod target;
mod terrain;
#[cfg(test)]
mod tests;
mod trail;
mod triangle;
mod wheels;

pub(crate) use detours::Junctions;
pub(crate) use field::Field;
pub(crate) use footing::Footing;
pub(crate) use lanes::Lanes;
pub(crate) use mesh::{FETCHED_AHEAD, Mesh, Spot};
pub(crate) use passages::Passages;
pub(crate) use path::{Path, Pathfinder};
pub(crate) use rooms::Rooms;
pub(crate) use spread::Spread;
pub(crate) use stitching::Flaw;
pub(crate) use survey::Patch;
pub(crate) use terrain::{Conditions, Danger, Terrain, Threat};
pub(crate) use trail::{Crossing, Prospect};
