//! Follows a straight line through the mesh, so only where a body's centre can go.

use glam::Vec2;

use super::mesh::Mesh;
use super::triangle::{ROUNDING, WALL};

/// The most triangles that a line is followed through. It only stops rounding from making a loop.
const LONGEST: usize = 4096;

/// Where a line meets the edge of the mesh.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    /// The share of the line that lies before it.
    pub share: f32,
    /// The wall's unit normal, into the floor; zero if the line was stopped for another reason.
    pub normal: Vec2,
}

impl Mesh {
    /// Follows the line from `from`, in triangle `at`, to `to`. `enter` is told of each triangle and
    /// of the shares of the line at which it is entered and left, and stops the line by saying no.
    pub(super) fn cast(
        &self,
        mut at: u32,
        [from, to]: [Vec2; 2],
        mut enter: impl FnMut(u32, [f32; 2]) -> bool,
    ) -> Option<Hit> {
        let mut share = 0.0f32;
        for _ in 0..LONGEST {
            let triangle = &self.triangles[at as usize];
            let (start, end) = (triangle.weights(from), triangle.weights(to));
            let crossed_at = |edge: usize| start[edge] / (start[edge] - end[edge]);
            let leaves_by = (0..3).filter(|&k| end[k] < -10.0 * ROUNDING && end[k] < start[k]);
            let edge = leaves_by.min_by(|&j, &k| crossed_at(j).total_cmp(&crossed_at(k)));
            let next = edge.map_or(1.0, |edge| crossed_at(edge).clamp(share, 1.0));
            if !enter(at, [share, next]) {
                break;
            }
            let edge = edge?;
            (at, share) = (triangle.neighbours[edge], next);
            if at == WALL {
                return Some(Hit { share, normal: triangle.inwards(edge).normalize() });
            }
        }
        Some(Hit { share, normal: Vec2::ZERO })
    }

    /// A point just inside a triangle and next to `p`. Looking from there keeps lines off vertices
    /// and walls.
    pub(super) fn eye(&self, triangle: u32, p: Vec2) -> Vec2 {
        self.nearest_in(triangle, p).lerp(self.centre(triangle), 0.01)
    }
}
