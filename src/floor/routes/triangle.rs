//! One triangle of the mesh, in the form that makes "where in it is this point?" quick.

use glam::{Vec2, Vec3};

use crate::terms::branchless::{between, greater};

/// In place of a neighbour: there is a wall beyond this edge.
pub(super) const WALL: u32 = u32::MAX;
/// A weight this far below zero is rounding, and the point still counts as inside.
pub(super) const ROUNDING: f32 = 1e-4;

/// Edge `k` lies opposite corner `k`.
#[derive(Clone, Copy)]
pub(super) struct Triangle {
    origin: Vec2,
    /// The gradients of the weights of corners 1 and 2, per metre.
    slopes: [Vec2; 2],
    /// Indices of vertices, counter-clockwise.
    pub corners: [u32; 3],
    /// The triangle beyond each edge, or [`WALL`].
    pub neighbours: [u32; 3],
}

impl Triangle {
    pub fn new([a, b, c]: [Vec2; 3], corners: [u32; 3], neighbours: [u32; 3]) -> Self {
        let (ab, ac) = (b - a, c - a);
        let double_area = ab.as_dvec2().perp_dot(ac.as_dvec2()) as f32;
        Self {
            origin: a,
            slopes: [-ac.perp() / double_area, ab.perp() / double_area],
            corners,
            neighbours,
        }
    }

    /// The barycentric weights of `p`. Weight `k` is negative beyond edge `k`.
    #[inline]
    pub fn weights(&self, p: Vec2) -> Vec3 {
        let [second, third] =
            [self.slopes[0].dot(p - self.origin), self.slopes[1].dot(p - self.origin)];
        Vec3::new(1.0 - second - third, second, third)
    }

    /// The gradient of the plane through a value at each corner.
    #[inline]
    pub fn gradient(&self, values: Vec3) -> Vec2 {
        self.slopes[0] * (values.y - values.x) + self.slopes[1] * (values.z - values.x)
    }

    /// Points inwards from an edge; its length is one over the triangle's height there.
    #[inline]
    pub fn inwards(&self, edge: usize) -> Vec2 {
        self.gradient(Vec3::AXES[edge])
    }
}

/// Whether a point with these weights is in the triangle.
#[inline]
pub(super) fn holds(weights: Vec3) -> bool {
    (weights.x >= -ROUNDING) & (weights.y >= -ROUNDING) & (weights.z >= -ROUNDING)
}

/// The point from `a` to `b` that is nearest to `p`.
#[inline]
pub(super) fn nearest_on_segment(p: Vec2, [a, b]: [Vec2; 2]) -> Vec2 {
    let along = b - a;
    a + along
        * between(0.0, (p - a).dot(along) / greater(along.length_squared(), f32::MIN_POSITIVE), 1.0)
}

/// The point of a counter-clockwise triangle that is nearest to `p`.
pub(super) fn nearest_in_triangle(p: Vec2, [a, b, c]: [Vec2; 3]) -> Vec2 {
    let edges = [[a, b], [b, c], [c, a]];
    if edges.iter().all(|&[from, to]| (to - from).perp_dot(p - from) >= 0.0) {
        return p;
    }
    let nearer =
        |x: Vec2, y: Vec2| if y.distance_squared(p) < x.distance_squared(p) { y } else { x };
    edges.into_iter().map(|edge| nearest_on_segment(p, edge)).fold(a, nearer)
}
