//! Finding who is near whom.

pub(crate) mod grid;
