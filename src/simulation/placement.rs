//! Finding room for people at random: on the floor, clear of walls and of each other.

use geo::{Area, BooleanOps, BoundingRect, MultiPolygon};
use glam::{IVec2, Vec2};

use super::setup::Patch;
use crate::floor::region::Region;
use crate::floor::walls::Walls;
use crate::terms::Chance;

/// The most people per m² that random placement takes.
pub(crate) const MOST_DENSITY: f64 = 6.0;

/// Metres kept between centres when there is room, and at the tightest.
pub(super) const ROOMY: f32 = 0.5;
pub(super) const TIGHTEST: f32 = 0.25;

/// Metres kept from walls.
const WALL_MARGIN: f32 = 0.15;

/// Metres around the first of a family within which the others are put.
const FAMILY_RADIUS: f32 = 1.2;

impl Patch {
    /// The walkable part of `shape`, or the whole floor.
    pub fn new(shape: Option<Region>, walkable: &MultiPolygon<f64>) -> Self {
        let overlap = shape.as_ref().map(|shape| shape.area.intersection(walkable));
        let pieces = overlap.as_ref().unwrap_or(walkable);
        let mut total = 0.0;
        let boxed = |bounds: geo::Rect| {
            total += bounds.unsigned_area() as f32;
            (
                [bounds.min(), bounds.max()]
                    .map(|corner| Vec2::new(corner.x as f32, corner.y as f32)),
                total,
            )
        };
        let boxes = pieces.iter().filter_map(BoundingRect::bounding_rect).map(boxed).collect();
        Self { shape, boxes, area: pieces.unsigned_area() as f32 }
    }

    /// A random point of the patch that is clear of walls, unless many tries find none.
    pub fn point(&self, walls: &Walls, chance: &mut Chance) -> Option<Vec2> {
        let total = self.boxes.last()?.1;
        let tries = (200.0 * total / self.area).min(1e6) as u32;
        (0..tries).find_map(|_| {
            let share = total * chance.unit();
            let ([min, max], _) = self.boxes
                [self.boxes.partition_point(|&(_, sum)| sum < share).min(self.boxes.len() - 1)];
            let p = Vec2::new(chance.between(min.x, max.x), chance.between(min.y, max.y));
            self.admits(p, walls).then_some(p)
        })
    }

    /// A random point of the patch; beside a member of the family, if one is at hand.
    pub(super) fn point_for(
        &self,
        kin: Option<Vec2>,
        walls: &Walls,
        chance: &mut Chance,
    ) -> Option<Vec2> {
        let Some(kin) = kin.filter(|&kin| self.is_near(kin)) else {
            return self.point(walls, chance);
        };
        let p =
            kin + Vec2::new(chance.between(-1.0, 1.0), chance.between(-1.0, 1.0)) * FAMILY_RADIUS;
        (self.admits(p, walls) && walls.can_walk(kin, p)).then_some(p)
    }

    fn admits(&self, p: Vec2, walls: &Walls) -> bool {
        self.shape.as_ref().is_none_or(|shape| shape.contains(p)) && walls.is_clear(p, WALL_MARGIN)
    }

    pub(super) fn is_near(&self, p: Vec2) -> bool {
        self.shape.as_ref().is_none_or(|shape| shape.is_near(p, ROOMY + FAMILY_RADIUS))
    }
}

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
