//! One straight piece of wall, and its geometry.

use geo::{LineString, MultiPolygon};
use glam::{DVec2, Vec2};

/// An edge of the floor or of a door, with the free side on its left.
#[derive(Clone, Copy)]
pub(crate) struct Segment {
    pub start: Vec2,
    pub end: Vec2,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Wall,
    /// Part of the outline of this door.
    Door(u32),
    /// Part of a tile's outline that can be walked across, into another tile.
    Seam,
    /// A wall of that other tile, as it stands beyond the seam.
    Copy,
}

impl Segment {
    /// Every edge of `area` that has a length.
    pub(super) fn outline(area: &MultiPolygon<f64>, kind: Kind) -> impl Iterator<Item = Self> {
        let point = |c: geo::Coord| Vec2::new(c.x as f32, c.y as f32);
        area.iter()
            .flat_map(|polygon| std::iter::once(polygon.exterior()).chain(polygon.interiors()))
            .flat_map(LineString::lines)
            .map(move |line| Self { start: point(line.start), end: point(line.end), kind })
            .filter(|segment| segment.start.distance_squared(segment.end) > 0.0)
    }

    /// A plain wall.
    #[inline(always)]
    pub(crate) const fn wall(start: Vec2, end: Vec2) -> Self {
        Self { start, end, kind: Kind::Wall }
    }

    /// Whether floor is on one side of it, and none on the other.
    pub(super) fn is_outline(&self) -> bool {
        matches!(self.kind, Kind::Wall | Kind::Seam)
    }

    /// The vector to `p` from the nearest point of the segment.
    #[inline(always)]
    pub(crate) fn offset_of(&self, p: Vec2) -> Vec2 {
        let (along, to_p) = (self.end - self.start, p - self.start);
        to_p - along * (to_p.dot(along) * along.length_squared().recip()).clamp(0.0, 1.0)
    }

    /// Whether `p` is on the solid side of the segment's line.
    #[inline(always)]
    pub(crate) fn has_behind(&self, p: Vec2) -> bool {
        (self.end - self.start).perp_dot(p - self.start) < 0.0
    }

    /// Whether the line from `a` to `b` passes from one side to the other. Grazing an end counts,
    /// so nothing slips between two segments that meet.
    #[inline(always)]
    pub(crate) fn cuts(&self, a: Vec2, b: Vec2) -> bool {
        let (along, ray) = (self.end - self.start, b - a);
        (along.perp_dot(a - self.start) * along.perp_dot(b - self.start) < 0.0)
            & (ray.perp_dot(self.start - a) * ray.perp_dot(self.end - a) <= 0.0)
    }

    /// Like `cuts`, for counting: of two segments that meet on the line, exactly one is crossed.
    pub(super) fn separates(&self, a: DVec2, b: DVec2) -> bool {
        let (start, end) = (self.start.as_dvec2(), self.end.as_dvec2());
        let left = |from: DVec2, to: DVec2, p: DVec2| (to - from).perp_dot(p - from) > 0.0;
        left(start, end, a) != left(start, end, b) && left(a, b, start) != left(a, b, end)
    }

    /// Where the segment crosses the horizontal line at `y`, counting its lower end but not its upper.
    pub(super) fn x_at(&self, y: f64) -> Option<f64> {
        let (start, end) = (self.start.as_dvec2(), self.end.as_dvec2());
        ((start.y > y) != (end.y > y))
            .then(|| start.x + (y - start.y) / (end.y - start.y) * (end.x - start.x))
    }
}
