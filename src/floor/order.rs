//! The order in which things on the floor are kept, so that neighbours lie together in memory.

use glam::Vec2;

/// Interleaves the bits of a position's whole metres.
pub(crate) fn z_order(p: Vec2) -> u32 {
    let spread = |metres: f32| {
        let bits = u32::from((metres + 32_768.0) as u16);
        let bits = (bits | bits << 8) & 0x00ff_00ff;
        let bits = (bits | bits << 4) & 0x0f0f_0f0f;
        let bits = (bits | bits << 2) & 0x3333_3333;
        (bits | bits << 1) & 0x5555_5555
    };
    spread(p.x) | spread(p.y) << 1
}
