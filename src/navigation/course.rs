//! What a person has decided on one tick, for steering to turn into a wish.

use crate::terms::branchless::{lesser, positive};
use glam::Vec2;

use super::route_cache::RouteId;
use crate::floor::sheet::Sheet;
use crate::terms::{Action, Intent, Place};

/// Metres a second that nobody exceeds, whatever the pace (our choice).
const TOP_SPEED: f32 = 10.0;

/// What a person is making for until the next tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Aim {
    #[default]
    Nothing,
    Route(RouteId),
    Point(Vec2),
    Heading(Vec2),
}

impl Aim {
    /// The way to a point or along a heading; zero for any other aim.
    #[inline]
    pub(super) fn direction_from(self, here: Vec2, sheet: &Sheet) -> Vec2 {
        match self {
            Self::Point(there) => sheet.offset(here, there).normalize_or_zero(),
            Self::Heading(direction) => direction,
            Self::Nothing | Self::Route(_) => Vec2::ZERO,
        }
    }
}

/// How a person stands to its goal, as far as others and the reports are concerned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Stance {
    /// It has nowhere to get to, or holds its ground.
    #[default]
    Idle,
    /// It stands for now, and makes way for whoever must pass.
    Waiting,
    /// It is on a route or a path to a fixed place.
    Travelling,
    /// The same, after someone who moves.
    Chasing,
    /// It is on a path to the next room that it will search for an exit.
    Searching,
    /// It wanders.
    Strolling,
    /// Stewards hold it back.
    Held,
}

/// How a person lets an opposing stream go first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Yielding {
    Stands,
    BacksAway,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Course {
    pub aim: Aim,
    pub action: Action,
    pub stance: Stance,
    /// As the last survey told it to.
    pub yielding: Option<Yielding>,
    /// From 0 to 1: how plainly it will have to wait, as the last survey found.
    pub queueing: f32,
    /// False for someone who takes the route to an exit only to keep others company.
    pub may_leave: bool,
    /// Metres a second.
    pub speed: f32,
    pub push: f32,
    /// What the person faces when standing.
    pub facing: Option<Place>,
    /// Metres still to go: on a path as of this tick, on a route as of the last survey.
    pub remaining: f32,
}

impl Course {
    /// Written so that a mind's NaN becomes 0.
    #[inline(always)]
    pub(super) fn speed_for(intent: &Intent, free_speed: f32) -> f32 {
        lesser(positive(free_speed * intent.pace), TOP_SPEED)
    }

    /// Likewise.
    #[inline(always)]
    pub(super) fn push_for(intent: &Intent) -> f32 {
        lesser(positive(intent.push), 1.0)
    }

    pub(super) fn is_under_way(&self) -> bool {
        matches!(self.stance, Stance::Travelling | Stance::Chasing | Stance::Searching)
    }

    /// Stands, and lets others by.
    pub(super) fn wait(&mut self) {
        (self.aim, self.stance) = (Aim::Nothing, Stance::Waiting);
        self.action = if self.action == Action::Walk { Action::Stand } else { self.action };
    }
}
