//! Keeps new people apart from those already placed.

use glam::{IVec2, Vec2};

use crate::setup::ROOMY;

/// Where people already stand: cells that wrap round, each with the head of a linked list.
pub(super) struct Occupancy {
    /// Cells along a side, a power of two.
    side: i32,
    first: Vec<Link>,
    rest: Vec<Link>,
}

/// A point, and where the next is among the rest.
type Link = (Vec2, u32);

const EMPTY: Link = (Vec2::INFINITY, u32::MAX);
const CELL: f32 = 2.0 * ROOMY;

impl Occupancy {
    pub fn new(expected: usize) -> Self {
        let side = expected.isqrt().max(8).next_power_of_two();
        Self { side: side as i32, first: vec![EMPTY; side * side], rest: Vec::new() }
    }

    fn cell(&self, at: IVec2) -> usize {
        ((at.y & (self.side - 1)) * self.side + (at.x & (self.side - 1))) as usize
    }

    pub fn insert(&mut self, p: Vec2) {
        let cell = self.cell((p / CELL).floor().as_ivec2());
        let before = std::mem::replace(&mut self.first[cell], (p, EMPTY.1));
        if before != EMPTY {
            self.first[cell].1 = self.rest.len() as u32;
            self.rest.push(before);
        }
    }

    /// Whether nobody is within `spacing`, which is at most `ROOMY`.
    pub fn is_free(&self, p: Vec2, spacing: f32) -> bool {
        let corner = ((p - ROOMY) / CELL).floor().as_ivec2();
        let firsts = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
            .map(|offset| self.first[self.cell(corner + offset)]);
        firsts.iter().all(|first| {
            let mut others =
                std::iter::successors(Some(first), |&&(_, next)| self.rest.get(next as usize));
            others.all(|(other, _)| other.distance_squared(p) >= spacing * spacing)
        })
    }
}
