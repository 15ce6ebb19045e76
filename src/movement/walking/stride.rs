//! The second half of the pedestrian model: from one person's surroundings to their next stride.
//!
//! The constants are our choice, fitted to the measured crowds in `docs/validation.md`.

use crate::floor::walls::WALL_GAP;
use glam::Vec2;

use super::pushing::{felt_pressure, is_wedged};
use super::speed::{hindrance, speed};
use super::surroundings::{RADIUS, Surroundings, density};
use super::walker::Walker;
use crate::terms::branchless::{TINY, between, greater, lesser, pick, pick_vector, positive, unit};

/// m/s² at which people gather speed. They can stop at once.
const ACCELERATION: f32 = 2.5;

/// Seconds in which the heading follows the aim.
const TURNING: f32 = 0.18;
/// The least forward part of an aim: neighbours can turn a person aside, but never back.
const LEAST_FORWARD: f32 = 0.2;
/// The weights of three sideways urges: to the emptier side, to the right in counterflow, and at
/// random when held up, which breaks arches at doors.
const SPREADING: f32 = 1.7;
const GIVING_WAY: f32 = 1.0;
const SWAY: f32 = 0.15;
/// Metres that people like to keep from a wall, and the sideways aim allowed for each metre more.
const WALL_SPACE: f32 = 0.24;
const WALL_APPROACH: f32 = 6.0;
/// Metres of a narrow passage that people leave free for someone who opposes them.
const LANE: f32 = 0.3;

/// m/s of shove for each metre of overlap. Above a third of the steps a second, bodies tremble.
const STIFFNESS: f32 = 6.0;
/// m/s. Nobody is shoved faster, however many stand on one spot.
const FASTEST_SHOVE: f32 = 1.5;
/// m/s. Someone who stands does not yield to less.
const FIRM_STANCE: f32 = 0.02;

/// What a person does in one step.
#[derive(Clone, Copy, Default, Debug, PartialEq)]
pub(super) struct Stride {
    pub heading: Vec2,
    pub pace: f32,
    pub hindrance: f32,
    /// Walking and being shoved together, before walls have their say.
    pub velocity: Vec2,
    pub pressure: f32,
    pub density: f32,
    /// Metres by which it stays clear of the nearest wall. Below 0 it may meet one.
    pub leeway: f32,
}

/// Decides a person's next `dt` seconds.
#[inline(always)]
pub(super) fn stride(me: &Walker, around: &Surroundings, time_gap: f32, dt: f32) -> Stride {
    let (walks, is_free) = (me.wished_speed > 0.0, !is_wedged(me, around));
    let turned = unit(me.heading + (aim(me, around) - me.heading) * (dt / (TURNING + 0.5 * dt)));
    let heading = pick_vector(walks, turned, me.heading);
    let speed = speed(me, around, time_gap);
    let pace = pick(is_free, lesser(speed, me.pace + ACCELERATION * dt), 0.0);

    // A larger body gives less. A smaller one gives no more, or it would tremble.
    let shove = around.shove * (STIFFNESS / greater(1.0, me.size))
        + me.jitter * pick(around.on_the_spot > 0.0, 1.0, 0.0);
    let force = shove.length();
    let yields = is_free & (walks | (force > FIRM_STANCE));
    let yielding = pick(yields, lesser(1.0, FASTEST_SHOVE / (force + TINY)), 0.0);
    let velocity = heading * pace + shove * yielding;
    Stride {
        heading,
        pace,
        hindrance: hindrance(me, speed, dt),
        velocity,
        pressure: felt_pressure(me, around, dt),
        density: density(around.crowding),
        leeway: around.wall_squared.sqrt() - WALL_GAP - velocity.length() * dt,
    }
}

/// The course, bent by neighbours and walls.
#[inline(always)]
fn aim(me: &Walker, around: &Surroundings) -> Vec2 {
    let held_up = positive(1.0 - me.pace / (me.wished_speed + TINY));
    let (opposed, counterflow) = (lesser(1.0, around.opposition), lesser(1.0, around.counterflow));
    // In counterflow people keep to their lane: spreading would block the other one.
    let urge = me.course.perp_dot(around.repulsion) + between(-1.0, around.sidestep, 1.0)
        - SPREADING * around.crowding_left * (1.0 - counterflow)
        - GIVING_WAY * counterflow
        + SWAY * held_up * me.jitter.x;
    // Nobody steps aside into a wall, and whoever brushes one moves off it.
    let bulk = (me.size - 1.0) * RADIUS;
    let space =
        lesser(WALL_SPACE + bulk, (around.width() - opposed * (LANE + 2.0 * positive(bulk))) / 2.0);
    let most = |wall: f32| WALL_APPROACH * (wall.recip() - space);
    let left = between(-most(around.wall_on_right), urge, most(around.wall_on_left));
    let forward = greater(LEAST_FORWARD, 1.0 + me.course.dot(around.repulsion));
    unit(me.course * forward + me.course.perp() * left)
}
