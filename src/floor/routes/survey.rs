//! Sizes up an unknown floor, so that a first scene can be put on it.

use glam::Vec2;

use super::mesh::Mesh;
use super::triangle::WALL;

/// The largest piece of a floor within which people can walk from anywhere to anywhere.
pub(crate) struct Survey {
    /// In square metres.
    pub area: f32,
    /// The place in it nearest to its centre of area.
    pub middle: Vec2,
    /// Its southernmost place that is not in a squeeze or at a corner.
    pub south: Vec2,
}

impl Mesh {
    pub(crate) fn survey(&self) -> Survey {
        let size = |triangle: u32| {
            let [a, b, c] = self.points(triangle);
            (b - a).perp_dot(c - a) / 2.0
        };
        let pieces = self
            .pieces()
            .into_iter()
            .map(|piece| (piece.iter().map(|&t| size(t)).sum::<f32>(), piece));
        let (area, piece) = pieces.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        let centre: Vec2 = piece.iter().map(|&t| self.centre(t) * (size(t) / area)).sum();
        let least = |measure: &dyn Fn(u32) -> (bool, f32)| {
            let measured = piece.iter().map(|&triangle| (measure(triangle), self.centre(triangle)));
            measured
                .min_by(|a, b| a.0.0.cmp(&b.0.0).then(a.0.1.total_cmp(&b.0.1)))
                .map_or(centre, |(_, place)| place)
        };
        let cramped = |triangle: u32| {
            self.triangles[triangle as usize].corners.iter().any(|&v| self.costs[v as usize] > 1.0)
        };
        Survey {
            area,
            middle: least(&|triangle| (cramped(triangle), self.centre(triangle).distance(centre))),
            south: least(&|triangle| (cramped(triangle), self.centre(triangle).y)),
        }
    }

    /// The triangles of each connected piece.
    fn pieces(&self) -> Vec<Vec<u32>> {
        let (mut pieces, mut seen) = (Vec::new(), vec![false; self.triangles.len()]);
        for first in 0..self.triangles.len() as u32 {
            let (mut piece, mut pending) = (Vec::new(), vec![first]);
            while let Some(triangle) = pending.pop() {
                if triangle != WALL && !std::mem::replace(&mut seen[triangle as usize], true) {
                    piece.push(triangle);
                    pending.extend(self.triangles[triangle as usize].neighbours);
                }
            }
            pieces.extend((!piece.is_empty()).then_some(piece));
        }
        pieces
    }
}
