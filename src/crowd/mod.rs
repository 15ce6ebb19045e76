//! People as columns: one vector for each attribute, all indexed by the same slot.

pub(crate) mod bodies;
pub(crate) mod columns;
