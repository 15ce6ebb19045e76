//! What a person has decided on one tick, for steering to carry out on each step.

use glam::Vec2;

use super::route_cache::RouteId;
use crate::terms::{Action, Place};

/// What a person is making for until the next tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Aim {
    #[default]
    Nothing,
    Route(RouteId),
    Point(Vec2),
    Heading(Vec2),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Course {
    pub aim: Aim,
    pub action: Action,
    /// Metres a second.
    pub speed: f32,
    pub push: f32,
    /// What the person minds: shied from on a route, and faced when standing.
    pub minding: Option<Place>,
    /// Metres of route still to go, as of the last step.
    pub remaining: f32,
}
