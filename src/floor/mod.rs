//! The floor: its geometry, what can be seen across it, and the routes over it.

pub(crate) mod plan;
pub(crate) mod routes;
pub(crate) mod walls;
