//! The pedestrian model, for one person: what each neighbour adds to their surroundings, and the
//! stride that follows. Pure functions without branches, so that many people can run them at once.
//!
//! Speed follows the gap ahead (Tordeux, Chraibi and Seyfried, "Collision-free speed model for
//! pedestrian dynamics") and the density ahead. People step aside early, as in Xu, Chraibi and
//! Seyfried, "Anticipation in a velocity-based model for pedestrian dynamics". Bodies are soft discs.

use std::f32::consts::PI;

use glam::Vec2;

use super::gait::{Gait, REACH};
use crate::floor::walls::Segment;

/// m²: the integral of a neighbour's weight in the density.
const DENSITY_AREA: f32 = PI * REACH * REACH / 3.0;
/// Metres a second. Nobody is shoved faster, however many stand on one spot.
const FASTEST_SHOVE: f32 = 1.5;
/// Metres a second. Someone who stands does not yield to less.
const FIRM_STANCE: f32 = 0.02;
/// Metres of overlap, summed over all who touch a person, that count as a full crush.
const CRUSHING_OVERLAP: f32 = 0.3;
/// Stands in for zero where we divide.
const TINY: f32 = 1e-6;

/// What others can see of a person.
#[derive(Clone, Copy, Default)]
pub(super) struct Figure {
    pub position: Vec2,
    pub velocity: Vec2,
    /// The wished direction; zero for someone who stands.
    pub course: Vec2,
}

/// All that a person knows of themselves.
#[derive(Clone, Copy, Default)]
pub(super) struct Walker {
    pub position: Vec2,
    pub course: Vec2,
    pub heading: Vec2,
    pub wished_speed: f32,
    pub pace: f32,
    pub push: f32,
    /// A random vector in the unit square, which changes now and then.
    pub whim: Vec2,
}

/// What the neighbours add up to.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    /// Metres to the nearest person in one's path.
    pub headway: f32,
    /// Neighbours, weighted by nearness.
    pub crowding: f32,
    /// The same, with those ahead counting more and those behind less.
    pub crowding_ahead: f32,
    /// The same, with those on the left counting up and those on the right down.
    pub crowding_left: f32,
    /// The same, counting only those ahead who come the other way.
    pub opposition: f32,
    pub repulsion: Vec2,
    /// The urge to step to the left; negative to the right.
    pub sidestep: f32,
    /// Metres by which other bodies overlap this one, as a vector away from them and as a plain sum.
    pub shove: Vec2,
    pub overlap: f32,
    /// People on this very spot, oneself included.
    pub on_the_spot: f32,
    /// The squared metres to the nearest wall.
    pub wall_squared: f32,
    /// The reciprocal of the metres of room on either side.
    pub wall_on_left: f32,
    pub wall_on_right: f32,
}

/// What a person does in one step.
#[derive(Clone, Copy, Default, Debug, PartialEq)]
pub(super) struct Stride {
    pub heading: Vec2,
    pub pace: f32,
    /// Walking and being shoved together, before walls have their say.
    pub velocity: Vec2,
    pub pressure: f32,
    pub density: f32,
    /// A lower bound on the metres to the nearest wall.
    pub wall_distance: f32,
}

/// Where a neighbour is.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub distance: f32,
    /// A unit vector.
    pub towards: Vec2,
}

impl Sighting {
    /// Also stands for oneself, and for someone behind a wall.
    pub(super) const OUT_OF_REACH: Self = Self { distance: 2.0 * REACH, towards: Vec2::ZERO };

    #[inline(always)]
    pub(super) fn of(other: Vec2, me: Vec2) -> Self {
        let offset = other - me;
        let distance = offset.length();
        Self { distance, towards: offset * distance.recip() }
            .unless((distance == 0.0) | (distance >= REACH))
    }

    #[inline(always)]
    pub(super) fn unless(self, hidden: bool) -> Self {
        let Self { distance, towards } = Self::OUT_OF_REACH;
        Self {
            distance: pick(hidden, distance, self.distance),
            towards: pick_vector(hidden, towards, self.towards),
        }
    }
}

impl Surroundings {
    pub(super) const EMPTY: Self = Self {
        headway: 1e3,
        crowding: 0.0,
        crowding_ahead: 0.0,
        crowding_left: 0.0,
        opposition: 0.0,
        repulsion: Vec2::ZERO,
        sidestep: 0.0,
        shove: Vec2::ZERO,
        overlap: 0.0,
        on_the_spot: 0.0,
        wall_squared: REACH * REACH,
        wall_on_left: 1.0 / REACH,
        wall_on_right: 1.0 / REACH,
    };

    /// Adds one wall. One that is out of reach, or faces away, changes nothing.
    #[inline(always)]
    pub(super) fn with_wall(self, me: &Walker, wall: &Segment) -> Self {
        let offset = wall.offset_of(me.position);
        let squared = pick(wall.has_behind(me.position), 1e6, offset.length_squared());
        let on_left = offset.perp_dot(me.course) / (squared + TINY);
        Self {
            wall_squared: lesser(self.wall_squared, squared),
            wall_on_left: greater(self.wall_on_left, on_left),
            wall_on_right: greater(self.wall_on_right, -on_left),
            ..self
        }
    }

    /// Adds one neighbour. One who is `OUT_OF_REACH` changes nothing.
    #[inline(always)]
    pub(super) fn with(self, gait: &Gait, me: &Walker, other: &Figure, sighting: Sighting) -> Self {
        let Sighting { distance, towards } = sighting;
        let offset = towards * distance;
        let oncoming = positive(-me.course.dot(other.course));

        let path = gait.path + oncoming * (gait.oncoming_path - gait.path);
        let in_path = (offset.dot(me.heading) > 0.0) & (offset.perp_dot(me.heading).abs() < path);

        let nearness = positive(1.0 - distance * distance * (1.0 / (REACH * REACH)));
        let weight = nearness * nearness;
        let ahead = towards.dot(me.course);

        let intrusion = positive(1.0 - distance * gait.personal_space.recip());
        // People who meet turn their shoulders.
        let overlap = positive(gait.body + oncoming * (gait.sideways_body - gait.body) - distance);

        let to_the_left = me.course.perp_dot(offset) + oncoming * gait.keep_right;
        let in_the_way =
            positive(1.0 - to_the_left.abs() * gait.berth.recip()) * positive(ahead) * nearness;
        let slower = positive(
            1.0 - positive(other.velocity.dot(me.course)) * (me.wished_speed + TINY).recip(),
        );
        let stands = pick(other.course.length_squared() == 0.0, 1.0, 0.0);
        let urge = in_the_way * (gait.overtaking * slower + gait.dodging * (oncoming + stands));

        Self {
            headway: lesser(self.headway, pick(in_path, distance, Self::EMPTY.headway)),
            crowding: self.crowding + weight,
            crowding_ahead: self.crowding_ahead
                + weight
                    * (1.0
                        + ahead
                            * (gait.forward_bias
                                - gait.anticipation
                                    * (positive(other.velocity.dot(me.course)) - me.pace)))
                    * (1.0 + oncoming * (gait.oncoming_weight - 1.0)),
            crowding_left: self.crowding_left + weight * me.course.perp_dot(towards),
            opposition: self.opposition + nearness * oncoming * positive(ahead),
            repulsion: self.repulsion - towards * intrusion,
            sidestep: self.sidestep + pick(to_the_left < 0.0, urge, -urge),
            shove: self.shove - towards * overlap,
            overlap: self.overlap + overlap,
            ..self
        }
    }
}

/// Decides a person's next `dt` seconds.
#[inline(always)]
pub(super) fn stride(gait: &Gait, me: &Walker, around: &Surroundings, dt: f32) -> Stride {
    let walks = me.wished_speed > 0.0;
    let heading = pick_vector(walks, turn(gait, me, around, dt), me.heading);
    let pace = lesser(
        lesser(me.wished_speed, me.pace + gait.acceleration * dt),
        safe_speed(gait, me, around),
    );

    let shove = around.shove * gait.stiffness + me.whim * pick(around.on_the_spot > 1.0, 1.0, 0.0);
    let force = shove.length();
    let yielding =
        pick(walks | (force > FIRM_STANCE), lesser(1.0, FASTEST_SHOVE / (force + TINY)), 0.0);
    Stride {
        heading,
        pace,
        velocity: heading * pace + shove * yielding,
        pressure: lesser(1.0, around.overlap / CRUSHING_OVERLAP),
        density: density(around.crowding),
        wall_distance: around.wall_squared.sqrt(),
    }
}

/// The new heading: the course, bent by neighbours and walls, and approached smoothly.
#[inline(always)]
fn turn(gait: &Gait, me: &Walker, around: &Surroundings, dt: f32) -> Vec2 {
    const LEAST_FORWARD: f32 = 0.2;
    let held_up = positive(1.0 - me.pace / (me.wished_speed + TINY));
    let shy_of = |wall: f32| gait.wall_repulsion * positive(1.0 - (wall * gait.wall_space).recip());
    let from_walls = shy_of(around.wall_on_right) - shy_of(around.wall_on_left);
    let bend = around.repulsion * gait.repulsion;
    let forward = greater(LEAST_FORWARD, 1.0 + bend.dot(me.course));
    let sidestep = greater(-1.0, lesser(1.0, around.sidestep));
    let left = me.course.perp_dot(bend) + from_walls
        - gait.spreading * around.crowding_left
        - gait.giving_way * lesser(1.0, around.opposition)
        + sidestep
        + gait.sway * held_up * me.whim.x;
    let aim = unit(me.course * forward + me.course.perp() * left);
    unit(me.heading + (aim - me.heading) * (dt / (gait.turning + 0.5 * dt)))
}

/// The fastest that the person ahead, and the crowd ahead, allow.
#[inline(always)]
fn safe_speed(gait: &Gait, me: &Walker, around: &Surroundings) -> f32 {
    let following = (around.headway - gait.standstill) / gait.time_gap;
    let walled_off = |wall: f32| {
        let nearness = 1.0 - (wall * REACH).recip();
        0.5 * nearness * nearness
    };
    let floor = 1.0
        - gait.confinement * (walled_off(around.wall_on_left) + walled_off(around.wall_on_right));
    let density = density(positive(around.crowding_ahead)) / floor + TINY;
    let flowing = (density.sqrt().recip() - gait.jam_spacing) / gait.crowd_time_gap;
    let crush = gait.crush + me.push * gait.panic_crush;
    let shuffling = (gait.shuffle + me.push * gait.panic_shuffle) * (1.0 - density / crush);
    positive(lesser(
        following,
        greater(greater(flowing, shuffling), gait.squeezing * lesser(1.0, around.opposition)),
    )) * (1.0 + me.push * gait.haste)
}

/// People per m². One counts oneself only in company, so that someone alone feels no crowd.
#[inline(always)]
fn density(crowding: f32) -> f32 {
    (crowding + lesser(1.0, 2.0 * crowding)) * (1.0 / DENSITY_AREA)
}

#[inline(always)]
fn pick(condition: bool, yes: f32, no: f32) -> f32 {
    if condition { yes } else { no }
}

#[inline(always)]
fn pick_vector(condition: bool, yes: Vec2, no: Vec2) -> Vec2 {
    Vec2::new(pick(condition, yes.x, no.x), pick(condition, yes.y, no.y))
}

/// Unlike `f32::min`, one instruction, and the same on every processor for zeros of either sign.
#[inline(always)]
pub(super) fn lesser(a: f32, b: f32) -> f32 {
    pick(a < b, a, b)
}

#[inline(always)]
pub(super) fn greater(a: f32, b: f32) -> f32 {
    pick(a > b, a, b)
}

#[inline(always)]
fn positive(x: f32) -> f32 {
    greater(x, 0.0)
}

#[inline(always)]
fn unit(v: Vec2) -> Vec2 {
    v * greater(v.length(), TINY).recip()
}
