//! A rectangle at any angle, as walls, doors and flights are; and how a door is set into a wall.

use glam::DVec2;

use super::draft::Draft;
use super::items::{Item, Kind};
use super::shape::Shape;

// In metres.
/// Anything thicker is a block, and not a wall.
const THICKEST_WALL: f64 = 1.0;
/// How far from a wall a door may be drawn, and still be set into it.
const NEAR_A_WALL: f64 = 0.5;
/// How far a door stands out from each face of its wall.
const PROUD: f64 = 0.1;
/// A drag that covers less of a wall is taken for a click, which gives the usual width.
const NARROWEST_DOOR: f64 = 0.5;
const USUAL_DOOR: f64 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strip {
    /// The middles of its two ends.
    pub from: DVec2,
    pub to: DVec2,
    /// Negative if its corners go round clockwise.
    pub width: f64,
}

impl Strip {
    /// It runs from the first corner towards the second.
    pub fn of(shape: &Shape) -> Option<Self> {
        /// Metres by which rounding may have put a corner out.
        const SLACK: f64 = 0.005;
        let [a, b, c, d] = <[DVec2; 4]>::try_from(shape.polygons().concat().concat()).ok()?;
        let width = (b - a).try_normalize()?.perp_dot(d - a);
        let strip = Self { from: a.midpoint(d), to: b.midpoint(c), width };
        let is_true = strip.corners().iter().zip([a, b, c, d]).all(|(p, q)| p.distance(q) <= SLACK);
        (is_true && width != 0.0).then_some(strip)
    }

    /// A wall's or a door's, which runs along its longer side.
    fn slender(shape: &Shape) -> Option<Self> {
        let strip = Self::of(shape)?;
        let (middle, half) =
            (strip.from.midpoint(strip.to), strip.way().perp() * strip.width / 2.0);
        let turned = Self { from: middle - half, to: middle + half, width: strip.length() };
        let strip = if strip.width.abs() > strip.length() { turned } else { strip };
        Some(Self { width: strip.width.abs(), ..strip })
            .filter(|one| one.width <= THICKEST_WALL + 2.0 * PROUD)
    }

    pub fn length(self) -> f64 {
        self.from.distance(self.to)
    }

    pub fn way(self) -> DVec2 {
        (self.to - self.from).normalize_or(DVec2::X)
    }

    fn corners(self) -> [DVec2; 4] {
        let aside = self.way().perp() * self.width / 2.0;
        [self.from - aside, self.to - aside, self.to + aside, self.from + aside]
    }

    /// With its corners in order.
    pub fn polygon(self) -> Shape {
        Shape::Polygons(vec![vec![self.corners().into()]])
    }

    /// As a plain rectangle, if it is level or upright.
    pub fn shape(self) -> Shape {
        let [a, _, c, _] = self.corners();
        if self.way().abs().min_element() < 1e-9 { Shape::spanning(a, c) } else { self.polygon() }
    }

    /// Metres along it to a point, and from its middle line to that point.
    fn locate(self, point: DVec2) -> (f64, f64) {
        (self.way().dot(point - self.from), self.way().perp_dot(point - self.from).abs())
    }

    /// The part between so many metres along it.
    fn part(self, start: f64, end: f64) -> Self {
        Self { from: self.from + self.way() * start, to: self.from + self.way() * end, ..self }
    }
}

fn walls(items: &[Item]) -> impl DoubleEndedIterator<Item = (&Item, Strip)> {
    let walls = items.iter().filter(|item| item.target.kind == Kind::Wall);
    walls.filter_map(|item| Some((item, Strip::slender(item.shape.as_ref()?)?)))
}

/// The door that a drag or a click makes in the wall that it is on, if it is on one.
pub fn door_in_wall(items: &[Item], from: DVec2, to: DVec2) -> Option<Shape> {
    let gap = |wall: Strip| {
        let (along, aside) = wall.locate(from.midpoint(to));
        (0.0..=wall.length()).contains(&along).then_some(aside - wall.width / 2.0)
    };
    let near = walls(items)
        .filter_map(|(_, wall)| Some((gap(wall).filter(|&gap| gap <= NEAR_A_WALL)?, wall)));
    let (_, wall) = near.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let [one, other] = [from, to].map(|end| wall.locate(end).0);
    let width = if (one - other).abs() < NARROWEST_DOOR { USUAL_DOOR } else { (one - other).abs() };
    let door = wall.part((one + other - width) / 2.0, (one + other + width) / 2.0);
    Some(Strip { width: wall.width + 2.0 * PROUD, ..door }.shape())
}

/// Opens each wall that a door lies along, by just the door's width.
pub fn cut_doorway(draft: &mut Draft, items: &[Item], door: &Shape) {
    /// Metres: less is a rounding.
    const LEAST: f64 = 0.01;
    let Some(door) = Strip::slender(door) else { return };
    for (item, wall) in walls(items).rev() {
        let [(one, near), (other, far)] = [door.from, door.to].map(|end| wall.locate(end));
        let (start, end) = (one.min(other), one.max(other));
        let is_spanned = near.max(far) + wall.width / 2.0 <= door.width / 2.0 + LEAST;
        if !is_spanned || end <= LEAST || start >= wall.length() - LEAST {
            continue;
        }
        let pieces = [(0.0, start), (end, wall.length())].into_iter();
        let mut pieces =
            pieces.filter(|(a, b)| b - a > LEAST).map(|(a, b)| wall.part(a, b).shape());
        match pieces.next() {
            Some(piece) => draft.reshape(item.target, &piece),
            None => draft.remove(item.target),
        }
        for piece in pieces {
            draft.add_wall(&piece);
        }
    }
}
