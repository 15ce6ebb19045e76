//! A named place's outline, ready to be asked whether someone is in it.

use geo::{BoundingRect, MultiPolygon};
use glam::Vec2;

/// An area in the floor's local metres.
#[derive(Debug)]
pub(crate) struct Region {
    pub area: MultiPolygon<f64>,
    pub min: Vec2,
    pub max: Vec2,
    edges: Vec<[Vec2; 2]>,
}

impl Region {
    pub fn new(area: MultiPolygon<f64>) -> Self {
        let point = |c: geo::Coord<f64>| Vec2::new(c.x as f32, c.y as f32);
        let rings =
            area.iter().flat_map(|part| std::iter::once(part.exterior()).chain(part.interiors()));
        let edges = rings
            .flat_map(|ring| ring.lines())
            .map(|line| [point(line.start), point(line.end)])
            .collect();
        let (min, max) = area
            .bounding_rect()
            .map_or((Vec2::ZERO, Vec2::ZERO), |b| (point(b.min()), point(b.max())));
        Self { area, min, max, edges }
    }

    /// Whether `p` is within `margin` of the bounding box.
    #[inline]
    pub fn is_near(&self, p: Vec2, margin: f32) -> bool {
        p.cmpge(self.min - margin).all() && p.cmple(self.max + margin).all()
    }

    #[inline]
    pub fn contains(&self, p: Vec2) -> bool {
        let crosses = |[a, b]: &&[Vec2; 2]| {
            (a.y > p.y) != (b.y > p.y) && ((*b - *a).perp_dot(p - *a) > 0.0) == (b.y > a.y)
        };
        self.is_near(p, 0.0) && self.edges.iter().filter(crosses).count() % 2 == 1
    }

    /// Whether a step ends inside, or passes through: an area may be thinner than a step is long.
    #[inline(always)]
    pub fn is_touched(&self, from: Vec2, to: Vec2) -> bool {
        let step = to - from;
        let crosses = |&[a, b]: &[Vec2; 2]| {
            step.perp_dot(a - from) * step.perp_dot(b - from) < 0.0
                && (b - a).perp_dot(from - a) * (b - a).perp_dot(to - a) < 0.0
        };
        self.is_near(to, step.abs().max_element())
            && (self.contains(to) || self.edges.iter().any(crosses))
    }

    /// The same for someone who makes for it, and is there once within a hair of its edge.
    #[inline(always)]
    pub fn is_reached(&self, from: Vec2, to: Vec2) -> bool {
        /// Metres: more than rounding, and less than a body keeps from a wall.
        const MARGIN: f32 = 0.01;
        self.is_near(to, (to - from).abs().max_element() + MARGIN)
            && (self.is_touched(from, to) || self.nearest(to).distance(to) < MARGIN)
    }

    pub fn centre(&self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// The point of the outline nearest to `p`.
    pub fn nearest(&self, p: Vec2) -> Vec2 {
        let on_edge = |&[a, b]: &[Vec2; 2]| {
            a.lerp(
                b,
                ((p - a).dot(b - a) / a.distance_squared(b).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0),
            )
        };
        let nearer = |a: &Vec2, b: &Vec2| a.distance_squared(p).total_cmp(&b.distance_squared(p));
        self.edges.iter().map(on_edge).min_by(nearer).unwrap_or(self.min)
    }
}

/// A regular polygon that stands for a circle, with the circle's own area.
pub(crate) fn disc(x: f64, y: f64, radius: f64, sides: u32) -> geo::Polygon<f64> {
    let angle = std::f64::consts::TAU / f64::from(sides);
    let reach = radius * (angle / libm::sin(angle)).sqrt();
    let corner = |n: u32| {
        (x + reach * libm::cos(angle * f64::from(n)), y + reach * libm::sin(angle * f64::from(n)))
    };
    geo::Polygon::new((0..sides).map(corner).collect(), Vec::new())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_over_a_thin_area_touches_it() {
        let strip = Region::new(geo::Rect::new((1.0, 0.0), (1.05, 2.0)).to_polygon().into());
        assert!(strip.contains(Vec2::new(1.02, 1.0)) && !strip.contains(Vec2::new(1.1, 1.0)));
        assert!(strip.is_touched(Vec2::new(0.95, 1.0), Vec2::new(1.1, 1.0)));
        assert!(!strip.is_touched(Vec2::new(0.95, 2.1), Vec2::new(1.1, 2.1)));
    }
}
