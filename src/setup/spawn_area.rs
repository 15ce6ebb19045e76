//! Where a crowd appears, and random points in it that are clear of walls.

use geo::{Area, BooleanOps, BoundingRect, MultiPolygon};
use glam::Vec2;

use crate::floor::region::Region;
use crate::floor::walls::Walls;
use crate::terms::Chance;

/// The most people per m² that random placement takes.
pub(crate) const MOST_DENSITY: f64 = 6.0;

/// Metres kept between centres when there is room, and at the tightest.
pub(crate) const ROOMY: f32 = 0.5;
pub(crate) const TIGHTEST: f32 = 0.25;

/// Metres kept from walls.
const WALL_MARGIN: f32 = 0.15;

/// Metres around the first of a family within which the others are put.
const FAMILY_RADIUS: f32 = 1.2;

/// The walkable part of a crowd's `area`.
pub(crate) struct SpawnArea {
    /// None for the whole floor.
    pub shape: Option<Region>,
    /// The bounding box of each connected piece, with the boxes' areas summed so far.
    pub boxes: Vec<([Vec2; 2], f32)>,
    /// Square metres.
    pub area: f32,
}

impl SpawnArea {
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

    /// A random point of the area that is clear of walls, unless many tries find none.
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

    /// A random point of the area; beside a member of the family, if one is at hand.
    pub fn point_for(&self, kin: Option<Vec2>, walls: &Walls, chance: &mut Chance) -> Option<Vec2> {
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

    pub fn is_near(&self, p: Vec2) -> bool {
        self.shape.as_ref().is_none_or(|shape| shape.is_near(p, ROOMY + FAMILY_RADIUS))
    }
}
