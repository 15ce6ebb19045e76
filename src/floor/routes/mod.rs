//! Routes over the floor. Reads its outline and doors once, into a [`Mesh`] of triangles; gives a
//! [`Field`] for each goal, which everyone bound there shares, and a [`Spread`] for each hazard.

mod field;
mod layout;
mod march;
mod mesh;
mod renumber;
mod spread;
mod survey;
mod target;
#[cfg(test)]
mod tests;
mod triangle;

use std::sync::Arc;

pub(crate) use field::{Field, Way};
pub(crate) use mesh::{Mesh, Spot};
pub(crate) use spread::Spread;

/// What stands in the way just now.
#[derive(Clone, Default)]
pub(crate) struct Conditions {
    /// Whether each door is closed; one that is not listed is open.
    pub closed: Vec<bool>,
    /// Each hazard, and how far it has spread in metres.
    pub dangers: Vec<(Arc<Spread>, f32)>,
}
