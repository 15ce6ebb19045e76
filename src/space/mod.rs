//! What is where: the floor as it stands, a grid for bodies, a k-d tree for groups, the few whom each
//! person notices, and where anything stirs.

mod environment;
pub(crate) mod grid;
pub(crate) mod hazard;
pub(crate) mod nearest;
pub(crate) mod stirring;
pub(crate) mod tree;

pub(crate) use environment::Environment;
