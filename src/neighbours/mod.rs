//! Finding who is near whom: a grid for bodies, a k-d tree for groups, and the few whom each
//! person notices.

pub(crate) mod grid;
pub(crate) mod noticed;
pub(crate) mod tree;
