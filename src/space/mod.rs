//! What is where: the floor as it stands, a grid for bodies, a k-d tree for groups, and the few whom
//! each person notices.

mod environment;
pub(crate) mod grid;
pub(crate) mod hazard;
pub(crate) mod nearest;
pub(crate) mod tree;

pub(crate) use environment::Environment;
