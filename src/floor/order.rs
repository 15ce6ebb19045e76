//! The order in which things on the floor are kept, so that neighbours lie together in memory.

use glam::Vec2;

/// How far along a Hilbert curve a position's whole metres lie. The curve never jumps, so every stretch of
/// it is compact.
#[inline]
pub(crate) fn along_curve(p: Vec2) -> u32 {
    let whole = |metres: f32| (metres + 32_768.0) as u16;
    fast_hilbert::xy2h(whole(p.x), whole(p.y), 16)
}
