//! The shape of every soft threshold.

/// 0 up to `from`, 1 from `to`, and a straight line between.
#[inline]
pub(crate) fn ramp(value: f32, [from, to]: [f32; 2]) -> f32 {
    ((value - from) * (1.0 / (to - from))).clamp(0.0, 1.0)
}
