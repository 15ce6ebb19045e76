//! Choices that compile to single instructions, so that the model can run in lanes.

use glam::Vec2;

/// The people who are worked on at once: a block.
pub(super) const LANES: usize = 8;
/// Stands in for zero where we divide.
pub(super) const TINY: f32 = 1e-6;

#[inline(always)]
pub(super) fn pick(condition: bool, yes: f32, no: f32) -> f32 {
    if condition { yes } else { no }
}

#[inline(always)]
pub(super) fn pick_vector(condition: bool, yes: Vec2, no: Vec2) -> Vec2 {
    Vec2::new(pick(condition, yes.x, no.x), pick(condition, yes.y, no.y))
}

/// Unlike `f32::min`, the same on every processor for zeros of either sign.
#[inline(always)]
pub(super) fn lesser(a: f32, b: f32) -> f32 {
    pick(a < b, a, b)
}

#[inline(always)]
pub(super) fn greater(a: f32, b: f32) -> f32 {
    pick(a > b, a, b)
}

#[inline(always)]
pub(super) fn positive(x: f32) -> f32 {
    greater(x, 0.0)
}

#[inline(always)]
pub(super) fn between(low: f32, x: f32, high: f32) -> f32 {
    greater(low, lesser(x, high))
}

/// From 0 at `from` to 1 at `to`, and level beyond both.
#[inline(always)]
pub(super) fn rising(x: f32, from: f32, to: f32) -> f32 {
    between(0.0, (x - from) * (1.0 / (to - from)), 1.0)
}

#[inline(always)]
pub(super) fn unit(v: Vec2) -> Vec2 {
    v * greater(v.length(), TINY).recip()
}
