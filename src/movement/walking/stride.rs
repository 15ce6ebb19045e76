//! The second half of the pedestrian model: from one person's surroundings to their next stride.
//! Speed follows the gap ahead, as in Tordeux, Chraibi and Seyfried, "Collision-free speed model for
//! pedestrian dynamics", and the density ahead.
//!
//! The constants are our choice, fitted to the measured crowds in `docs/validation.md`.

use std::f32::consts::PI;

use glam::Vec2;

use super::branchless::{TINY, between, greater, lesser, pick, pick_vector, positive, unit};
use super::surroundings::{REACH, Surroundings};
use super::walker::Walker;

/// m/s² at which people gather speed. They can stop at once.
const ACCELERATION: f32 = 2.5;
/// Metres behind another's centre at which a person stops. It is less than a body, so people nudge.
const STANDSTILL: f32 = 0.22;
/// Metres of mean spacing at which free flow ends, and the seconds in which people cover any more.
const JAM_SPACING: f32 = 0.535;
const CROWD_TIME_GAP: f32 = 0.19;
/// A denser crowd shuffles: at so many m/s, falling evenly to nothing at so many people per m².
const SHUFFLE: f32 = 0.48;
const CRUSH: f32 = 6.5;
/// What full panic adds to those two, and the share that it adds to speed in a crowd.
const PANIC_SHUFFLE: f32 = 0.2;
const PANIC_CRUSH: f32 = 3.2;
const HASTE: f32 = 0.1;
/// m/s at which people work past those who will not clear the way, so that no jam is for good.
const SQUEEZING: f32 = 0.22;
/// Metres behind someone who goes the same way within which a person waits instead.
const QUEUEING: f32 = 0.45;
/// The opposition from which they do so in full. It is low, so that they go on when nearly abreast.
const FULLY_OPPOSED: f32 = 0.33;
/// How much walls on both sides shrink the floor that a crowd is spread over, and to what share at
/// most. Without it, narrow passages seem empty and flow is not linear in width.
const CONFINEMENT: f32 = 2.35;
const LEAST_FLOOR: f32 = 0.18;

/// Seconds in which the heading follows the aim.
const TURNING: f32 = 0.18;
/// The least forward part of an aim: neighbours can turn a person aside, but never back.
const LEAST_FORWARD: f32 = 0.2;
/// The weights of three sideways urges: to the emptier side, to the right in counterflow, and at
/// random when held up, which breaks arches at doors.
const SPREADING: f32 = 0.9;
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
/// Metres of overlap with people in panic, summed over them, at which pressure is full.
const CRUSHED: f32 = 0.08;

/// What a person does in one step.
#[derive(Clone, Copy, Default, Debug, PartialEq)]
pub(super) struct Stride {
    pub heading: Vec2,
    pub pace: f32,
    /// Walking and being shoved together, before walls have their say.
    pub velocity: Vec2,
    pub pressure: f32,
    pub density: f32,
    /// Metres to the nearest wall, up to `REACH`.
    pub wall_distance: f32,
}

/// Decides a person's next `dt` seconds.
#[inline(always)]
pub(super) fn stride(me: &Walker, around: &Surroundings, time_gap: f32, dt: f32) -> Stride {
    let walks = me.wished_speed > 0.0;
    let turned = unit(me.heading + (aim(me, around) - me.heading) * (dt / (TURNING + 0.5 * dt)));
    let heading = pick_vector(walks, turned, me.heading);
    let pace = lesser(
        lesser(me.wished_speed, me.pace + ACCELERATION * dt),
        safe_speed(me, around, time_gap),
    );

    let shove = around.shove * STIFFNESS + me.jitter * pick(around.on_the_spot > 1.0, 1.0, 0.0);
    let force = shove.length();
    let yielding =
        pick(walks | (force > FIRM_STANCE), lesser(1.0, FASTEST_SHOVE / (force + TINY)), 0.0);
    Stride {
        heading,
        pace,
        velocity: heading * pace + shove * yielding,
        pressure: lesser(1.0, around.pressing * (1.0 / CRUSHED)),
        density: density(around.crowding),
        wall_distance: around.wall_squared.sqrt(),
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
    let space = lesser(WALL_SPACE, (around.width() - opposed * LANE) / 2.0);
    let most = |wall: f32| WALL_APPROACH * (wall.recip() - space);
    let left = between(-most(around.wall_on_right), urge, most(around.wall_on_left));
    let forward = greater(LEAST_FORWARD, 1.0 + me.course.dot(around.repulsion));
    unit(me.course * forward + me.course.perp() * left)
}

/// The fastest that the person ahead, and the crowd ahead, allow.
#[inline(always)]
fn safe_speed(me: &Walker, around: &Surroundings, time_gap: f32) -> f32 {
    let following = (around.headway - STANDSTILL) / time_gap;

    let walled_off = nearness(around.wall_on_left) * nearness(around.wall_on_right) / 2.0;
    let floor = greater(LEAST_FLOOR, 1.0 - CONFINEMENT * walled_off);
    let density = density(positive(around.crowding_ahead)) / floor + TINY;
    let flowing = (density.sqrt().recip() - JAM_SPACING) * (1.0 / CROWD_TIME_GAP);
    let shuffling =
        (SHUFFLE + me.push * PANIC_SHUFFLE) * (1.0 - density / (CRUSH + me.push * PANIC_CRUSH));
    // Only those at the front squeeze: if all behind them did, a calm jam would become a crush.
    let at_the_front = (around.queue_gap - QUEUEING) / time_gap;
    let squeezing =
        lesser(SQUEEZING * lesser(1.0, around.opposition / FULLY_OPPOSED), at_the_front);
    positive(lesser(following, greater(flowing, greater(shuffling, squeezing))))
        * (1.0 + me.push * HASTE)
}

/// From 1 for a wall at one's side to 0 for one at `REACH`, given the reciprocal of its distance.
#[inline(always)]
fn nearness(wall: f32) -> f32 {
    1.0 - (wall * REACH).recip()
}

/// People per m². One counts oneself only in company, so that someone alone feels no crowd.
#[inline(always)]
fn density(crowding: f32) -> f32 {
    /// m²: the integral of a neighbour's weight over the circle of `REACH`.
    const AREA: f32 = PI * REACH * REACH / 3.0;
    (crowding + lesser(1.0, 2.0 * crowding)) * (1.0 / AREA)
}
