//! Choices that compile to single instructions, so that a loop can run in lanes.

use glam::Vec2;

/// The people who are worked on at once: a block.
pub(crate) const LANES: usize = 8;
/// Stands in for zero where we divide.
pub(crate) const TINY: f32 = 1e-6;

#[inline(always)]
pub(crate) fn pick(condition: bool, yes: f32, no: f32) -> f32 {
    if condition { yes } else { no }
}

#[inline(always)]
pub(crate) fn pick_vector(condition: bool, yes: Vec2, no: Vec2) -> Vec2 {
    Vec2::new(pick(condition, yes.x, no.x), pick(condition, yes.y, no.y))
}

/// Unlike `f32::min`, the same on every processor for zeros of either sign.
#[inline(always)]
pub(crate) fn lesser(a: f32, b: f32) -> f32 {
    pick(a < b, a, b)
}

#[inline(always)]
pub(crate) fn greater(a: f32, b: f32) -> f32 {
    pick(a > b, a, b)
}

#[inline(always)]
pub(crate) fn positive(x: f32) -> f32 {
    greater(x, 0.0)
}

#[inline(always)]
pub(crate) fn between(low: f32, x: f32, high: f32) -> f32 {
    greater(low, lesser(x, high))
}

/// From 0 at `from` to 1 at `to`, and level beyond both.
#[inline(always)]
pub(crate) fn rising(x: f32, from: f32, to: f32) -> f32 {
    between(0.0, (x - from) * (1.0 / (to - from)), 1.0)
}

#[inline(always)]
pub(crate) fn unit(v: Vec2) -> Vec2 {
    v * greater(v.length(), TINY).recip()
}

/// The nearest whole number to one of less than four million. A cast would first check the range, and
/// `round` is a library call on plain x86-64.
#[inline(always)]
pub(crate) fn rounded(x: f32) -> i32 {
    /// Added to so small a number, it leaves the nearest whole one in the low bits.
    const WHOLE: f32 = 12_582_912.0;
    (x + WHOLE).to_bits().wrapping_sub(WHOLE.to_bits()) as i32
}

/// The numbers of the bits that are set, from the lowest.
#[inline(always)]
pub(crate) fn set_bits(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// A block of a column, from `start` on. Beyond the column's end its last value repeats.
#[inline(always)]
pub(crate) fn block_of<T: Copy>(column: &[T], start: usize) -> [T; LANES] {
    #[cold]
    fn last<T: Copy>(rest: &[T]) -> [T; LANES] {
        std::array::from_fn(|lane| rest[lane.min(rest.len() - 1)])
    }
    column[start..].first_chunk().copied().unwrap_or_else(|| last(&column[start..]))
}
