//! What a person knows of themselves as a step begins.

use glam::Vec2;

use crate::terms::branchless::{pick, pick_vector};

/// Seconds for which one draw of the jitter lasts. Our choice.
const JITTER_SECONDS: f32 = 1.0;

/// What others can see of a person.
#[derive(Clone, Copy, Default)]
pub(super) struct Figure {
    pub position: Vec2,
    pub velocity: Vec2,
    /// The wished direction; zero for someone who stands.
    pub course: Vec2,
    /// How hard it presses on whoever is ahead: its own pushing, and what it passes on from behind.
    pub thrust: f32,
    /// Its radius over an adult's.
    pub size: f32,
}

/// What others cannot see of a body.
#[derive(Clone, Copy, Default)]
pub(super) struct Gait {
    pub heading: Vec2,
    pub wished_speed: f32,
    pub pace: f32,
    pub push: f32,
    pub patience: f32,
    pub pressure: f32,
    pub hindrance: f32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Walker {
    pub position: Vec2,
    pub course: Vec2,
    pub heading: Vec2,
    pub wished_speed: f32,
    pub pace: f32,
    pub push: f32,
    pub patience: f32,
    pub pressure: f32,
    pub hindrance: f32,
    pub size: f32,
    /// A random vector, from -1 to 1 each way, which changes now and then.
    pub jitter: Vec2,
}

impl Walker {
    #[inline(always)]
    pub(super) fn new(figure: Figure, gait: Gait, tie_breaker: u32, time: f32) -> Self {
        let Figure { position, velocity, course, size, .. } = figure;
        let is_zero = |v: Vec2| (v.x == 0.0) & (v.y == 0.0);
        let walks = !is_zero(course);
        // Someone who sets off or turns back does so on the spot.
        let sets_off =
            walks & ((gait.heading.dot(course) < -0.2) | is_zero(velocity) & (gait.pace == 0.0));
        Self {
            position,
            course,
            heading: pick_vector(sets_off, course, gait.heading),
            wished_speed: pick(walks, gait.wished_speed, 0.0),
            pace: pick(sets_off, 0.0, gait.pace),
            push: gait.push,
            patience: gait.patience,
            pressure: gait.pressure,
            hindrance: gait.hindrance,
            size,
            jitter: jitter(tie_breaker, time),
        }
    }
}

/// A vector in the square from -1 to 1, drawn afresh every `JITTER_SECONDS`, at a moment of one's own.
#[inline(always)]
fn jitter(tie_breaker: u32, time: f32) -> Vec2 {
    let draws = time / JITTER_SECONDS;
    let turn =
        draws as u32 + u32::from(draws.fract() + f32::from(tie_breaker as u8) / 256.0 >= 1.0);
    // Fibonacci hashing, twice over.
    let scramble = |bits: u32| (bits ^ (bits >> 15)).wrapping_mul(0x9E37_79B9);
    let bits = scramble(scramble(tie_breaker.wrapping_add(turn.wrapping_mul(0x9E37_79B9))));
    Vec2::new(f32::from((bits >> 16) as i16), f32::from(bits as i16)) / 32768.0
}
