//! Keeps new people apart from those already placed.

use glam::{IVec2, Vec2};

use crate::setup::ROOMY;

/// Where people already stand: cells that wrap round, each with a linked list.
pub(super) struct Occupancy {
    /// Cells along a side, a power of two.
    side: i32,
    first: Vec<u32>,
    points: Vec<(Vec2, u32)>,
}

const END: u32 = u32::MAX;
const CELL: f32 = 2.0 * ROOMY;

impl Occupancy {
    pub fn new(expected: usize) -> Self {
        let side = expected.isqrt().max(8).next_power_of_two();
        Self {
            side: side as i32,
            first: vec![END; side * side],
            points: Vec::with_capacity(expected),
        }
    }

    fn cell(&self, at: IVec2) -> usize {
        ((at.y & (self.side - 1)) * self.side + (at.x & (self.side - 1))) as usize
    }

    pub fn insert(&mut self, p: Vec2) {
        let cell = self.cell((p / CELL).floor().as_ivec2());
        self.points.push((p, self.first[cell]));
        self.first[cell] = self.points.len() as u32 - 1;
    }

    /// Whether nobody is within `spacing`, which is at most `ROOMY`.
    pub fn is_free(&self, p: Vec2, spacing: f32) -> bool {
        let corner = ((p - ROOMY) / CELL).floor().as_ivec2();
        [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].into_iter().all(|offset| {
            let first = self.points.get(self.first[self.cell(corner + offset)] as usize);
            let mut others =
                std::iter::successors(first, |&&(_, next)| self.points.get(next as usize));
            others.all(|(other, _)| other.distance_squared(p) >= spacing * spacing)
        })
    }
}
