//! What a scene says of how to read its plan.

use super::unit::Unit;

/// The checked keys of a scene's `[floor]`.
#[derive(Clone, Default)]
pub(crate) struct PlanOptions {
    pub unit: Option<Unit>,
    /// How many times larger the place is than its drawing.
    pub scale: Option<f64>,
    pub level: Option<String>,
    pub walkable_layers: Vec<String>,
    pub obstacle_layers: Vec<String>,
    pub wall_layers: Vec<String>,
    pub opening_layers: Vec<String>,
    /// In metres.
    pub wall_thickness: f64,
    /// Lines and outlines are taken as they are, and nothing else is solid.
    pub is_literal: bool,
}
