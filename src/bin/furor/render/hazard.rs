//! The look of flames, smoke and water. The viewer's `hazard.glsl` paints the same, in motion.

use furor::HazardKind;
use glam::{Mat2, Vec2, Vec3, Vec3Swizzles};

use crate::palette::{self, Rgb};

pub const OPACITY: f32 = 0.88;

/// The colour at a point, which is in metres from anywhere fixed.
pub fn colour(kind: HazardKind, point: [f32; 2]) -> Rgb {
    let grain = match kind {
        HazardKind::Smoke => [0.45, 0.45],
        HazardKind::Water => [0.55, 1.1],
        _ => [1.5, 0.9],
    };
    let p = Vec2::from(point) * Vec2::from(grain);
    let turn = Mat2::from_cols_array(&[0.8, 0.6, -0.6, 0.8]);
    let n = 0.62 * noise(turn * p) + 0.38 * noise(turn.transpose() * (2.3 * p));
    let level = match kind {
        HazardKind::Smoke => 1.4 * n - 0.2,
        HazardKind::Water => 0.65 * n + 0.36 * (1.0 - 14.0 * (n - 0.55).abs()).max(0.0).powi(2),
        _ => 1.7 * n - 0.4,
    };
    let [dark, usual, light] = palette::hazard(kind);
    let lower = palette::mix(dark, usual, (2.0 * level).clamp(0.0, 1.0));
    palette::mix(lower, light, (2.0 * level - 1.0).clamp(0.0, 1.0))
}

/// Smooth, and from 0 to 1.
fn noise(p: Vec2) -> f32 {
    let (cell, share) = (p.floor(), p.fract_gl().map(|t| t * t * (3.0 - 2.0 * t)));
    let hash = |by: Vec2| {
        let p = (Vec3::new(cell.x + by.x, cell.y + by.y, cell.x + by.x) * 0.1031).fract_gl();
        let p = p + p.dot(p.yzx() + 33.33);
        ((p.x + p.y) * p.z).fract()
    };
    let row = |y| hash(Vec2::new(0.0, y)) * (1.0 - share.x) + hash(Vec2::new(1.0, y)) * share.x;
    row(0.0) * (1.0 - share.y) + row(1.0) * share.y
}
