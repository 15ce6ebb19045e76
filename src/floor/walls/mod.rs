//! Walls and doors, as bodies and eyes meet them. Built from the walkable area; answers what is
//! near a point, what lies between two, and where a step ends.

mod index;
mod isovist;
mod seams;
mod segment;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use geo::orient::Direction;
use geo::{MultiPolygon, Orient};
use glam::{UVec2, Vec2};

use super::sheet::Sheet;
use index::Index;
pub(crate) use index::{NEAR, Vicinity};
pub(crate) use isovist::Isovist;
use segment::Kind;
pub(crate) use segment::Segment;

/// Metres that a body's centre keeps from a wall: half the depth of a chest. Our choice.
pub(crate) const WALL_GAP: f32 = 0.13;
/// Metres. Nobody squeezes closer than this, so a gap under twice as wide stops everyone.
const TIGHTEST: f32 = 0.11;
/// Metres. A step is taken in strides shorter than `TIGHTEST`, so that none can reach a wall.
const STRIDE: f32 = 0.1;
/// Metres. A longer line is never clear: no floor is so large, and `f32` could not step along it.
const LONGEST_LINE: f32 = 1e6;

/// A door: its area is wall while it is closed.
pub(crate) struct Barrier {
    pub area: MultiPolygon<f64>,
    pub open: bool,
    /// Stops bodies, but not sight.
    pub see_through: bool,
}

/// The nearest wall to a point.
#[derive(Clone, Copy, Default)]
pub(crate) struct NearestWall {
    /// Metres; the reach of the search if no wall is nearer.
    pub distance: f32,
    /// The unit vector away from the wall; zero if it is not near.
    pub away: Vec2,
}

/// The floor's walls and the state of its doors. Clones share the geometry.
#[derive(Clone)]
pub(crate) struct Walls {
    sheet: Arc<Sheet>,
    index: Arc<Index>,
    doors: Arc<[Door]>,
    open: Vec<bool>,
}

struct Door {
    outline: Vec<Segment>,
    low: Vec2,
    high: Vec2,
    see_through: bool,
}

impl Door {
    fn new(number: usize, barrier: &Barrier) -> Self {
        let outline: Vec<_> =
            Segment::outline(&barrier.area.orient(Direction::Reversed), Kind::Door(number as u32))
                .collect();
        let corners = || outline.iter().map(|segment| segment.start);
        let (low, high) =
            (corners().fold(Vec2::MAX, Vec2::min), corners().fold(Vec2::MIN, Vec2::max));
        Self { outline, low, high, see_through: barrier.see_through }
    }

    fn covers(&self, p: Vec2) -> bool {
        let crossings = self.outline.iter().filter_map(|segment| segment.x_at(p.y.into()));
        p.cmpge(self.low).all()
            && p.cmple(self.high).all()
            && crossings.filter(|&x| x < p.x.into()).count() % 2 == 1
    }
}

/// The ends of every wall of a sheet, without its doors.
pub(super) fn fixed_walls(sheet: &Sheet) -> impl Iterator<Item = [Vec2; 2]> {
    let segments = seams::segments(sheet, std::iter::empty()).into_iter();
    segments.filter(|segment| segment.kind != Kind::Seam).map(|wall| [wall.start, wall.end])
}

impl Walls {
    /// The `barriers` are on the sheet.
    pub(crate) fn of(sheet: Arc<Sheet>, barriers: &[Barrier]) -> Self {
        let doors: Arc<[Door]> =
            barriers.iter().enumerate().map(|(number, door)| Door::new(number, door)).collect();
        let door_edges = doors.iter().flat_map(|door| door.outline.iter().copied());
        let index = Arc::new(Index::new(seams::segments(&sheet, door_edges)));
        Self { sheet, index, doors, open: barriers.iter().map(|door| door.open).collect() }
    }

    /// Those of one storey.
    #[cfg(test)]
    pub(crate) fn new(walkable: &MultiPolygon<f64>, barriers: &[Barrier]) -> Self {
        Self::of(Arc::new(Sheet::new(super::building::Building::flat(walkable.clone()))), barriers)
    }

    #[inline(always)]
    pub(crate) fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    pub(crate) fn set_open(&mut self, door: usize, open: bool) {
        self.open[door] = open;
    }

    pub(crate) fn is_open(&self, door: usize) -> bool {
        self.open[door]
    }

    /// Whether `p` is known to be `reach` or more from every wall, seam and door, open or not.
    #[inline(always)]
    pub(crate) fn are_beyond(&self, p: Vec2, reach: f32) -> bool {
        self.index.clearance_at(p, reach) >= reach
    }

    /// A lower bound on that distance, which is close near walls.
    #[inline(always)]
    fn clearance(&self, p: Vec2) -> f32 {
        self.index.clearance_at(p, 2.0 * NEAR)
    }

    /// Whether nothing opaque lies between `a` and `b`: neither a wall nor a ceiling.
    #[inline]
    pub(crate) fn in_sight(&self, a: Vec2, b: Vec2) -> bool {
        self.is_open_line(a, b, |door| self.is_opaque(door))
    }

    /// Whether the straight line from `a` leads to `b`, with no wall or closed door between.
    #[inline]
    pub(crate) fn can_walk(&self, a: Vec2, b: Vec2) -> bool {
        self.is_open_line(a, b, |door| !self.open[door])
    }

    /// Where walking straight on from `p` by an `offset` ends, unless a wall or closed door stops it.
    pub(crate) fn walk_on(&self, p: Vec2, offset: Vec2) -> Option<Vec2> {
        self.sheet.follow(p, offset, |a, b| self.is_unblocked(a, b, |wall| self.is_solid(wall)))
    }

    #[inline(always)]
    fn is_open_line(&self, a: Vec2, b: Vec2, door_blocks: impl Fn(usize) -> bool) -> bool {
        // A line that leaves a tile does not come back to it.
        let is_within_tile = self.sheet.tile_at(a) == self.sheet.tile_at(b);
        let blocks = |segment: &Segment| match segment.kind {
            Kind::Wall | Kind::Copy => true,
            Kind::Seam => is_within_tile,
            Kind::Door(door) => door_blocks(door as usize),
        };
        if is_within_tile { self.is_unblocked(a, b, blocks) } else { self.joins(a, b, &blocks) }
    }

    #[inline(never)]
    fn joins(&self, a: Vec2, b: Vec2, blocks: &dyn Fn(&Segment) -> bool) -> bool {
        self.sheet.joins(a, b, |from, to| self.is_unblocked(from, to, blocks))
    }

    /// Whether `p` is on the floor and in no closed door.
    pub(crate) fn contains(&self, p: Vec2) -> bool {
        self.index.on_floor(p)
            && !self.doors.iter().zip(&self.open).any(|(door, open)| !open && door.covers(p))
    }

    /// Whether `p` is on the floor and at least `margin` (up to `NEAR`) from every wall and closed door.
    pub(crate) fn is_clear(&self, p: Vec2, margin: f32) -> bool {
        self.nearest(p, margin).distance >= margin && self.contains(p)
    }

    /// The nearest wall or closed door within `reach`, which is at most `NEAR`.
    #[inline]
    pub(crate) fn nearest(&self, p: Vec2, reach: f32) -> NearestWall {
        let none = NearestWall { distance: reach, away: Vec2::ZERO };
        if self.are_beyond(p, reach) {
            return none;
        }
        let mut nearest = None;
        let mut least = reach * reach;
        for listing in self.index.listings(self.index.cell_at(p)) {
            if listing.gap * listing.gap >= least {
                break;
            }
            let wall = self.index.segment(listing.segment);
            let offset = wall.offset_of(p);
            if offset.length_squared() < least && self.is_solid(wall) {
                (least, nearest) = (offset.length_squared(), Some(offset));
            }
        }
        let distance = least.sqrt();
        nearest.map_or(none, |offset| NearestWall {
            distance,
            away: offset / distance.max(f32::MIN_POSITIVE),
        })
    }

    /// All that may be within `NEAR` of `p`. If nothing is, a rough lower bound on the metres to anything.
    #[inline(always)]
    pub(crate) fn vicinity(&self, p: Vec2) -> Result<Vicinity<'_>, f32> {
        self.index.vicinity(p)
    }

    /// Visits every wall and closed door in the vicinity of `p` that faces it, or would from `leeway`
    /// metres away. With each goes whether it could hide someone within `NEAR`.
    #[inline(always)]
    pub(crate) fn for_each_facing(
        &self,
        (p, vicinity): (Vec2, Vicinity),
        leeway: f32,
        mut visit: impl FnMut(&Segment, bool),
    ) {
        for &number in vicinity.0 {
            let wall = self.index.segment(number);
            let along = wall.end - wall.start;
            let before = along.perp_dot(p - wall.start);
            if (before * before.abs() > -leeway * leeway * along.length_squared())
                & self.is_solid(wall)
            {
                visit(wall, self.index.is_screen(number));
            }
        }
    }

    /// What can be seen from `eye`, with the doors as they are now.
    pub(crate) fn isovist(&self, eye: Vec2) -> Isovist {
        let is_opaque = |segment: &&Segment| match segment.kind {
            Kind::Wall | Kind::Copy | Kind::Seam => true,
            Kind::Door(door) => self.is_opaque(door as usize),
        };
        Isovist::new(eye, self.index.all().iter().filter(is_opaque))
    }

    /// [`Walls::in_sight`] of an isovist's eye, which most often needs no line to be followed.
    #[inline(always)]
    pub(crate) fn in_sight_of(&self, p: Vec2, isovist: &Isovist) -> bool {
        if isovist.is_plainly_seen(p) {
            return true;
        }
        let is_within_tile = self.sheet.tile_at(p) == self.sheet.tile_at(isovist.eye);
        let known = if is_within_tile { isovist.contains(p) } else { None };
        known.unwrap_or_else(|| self.in_sight(p, isovist.eye))
    }

    #[inline(always)]
    fn is_opaque(&self, door: usize) -> bool {
        !self.open[door] && !self.doors[door].see_through
    }

    /// `p` if a body fits there, else the nearest such point that is `within` metres of it.
    pub(crate) fn nearest_free(&self, p: Vec2, within: f32) -> Option<Vec2> {
        if self.is_clear(p, TIGHTEST) {
            return Some(p);
        }
        let beside = |wall: &Segment| {
            let (foot, along) =
                (p - wall.offset_of(p), (wall.end - wall.start).normalize() * WALL_GAP);
            // The slanting four find the inside of a corner.
            [along.perp(), -along.perp()]
                .map(|out| [foot + out, foot + out + along, foot + out - along])
        };
        (self.index.around(p, within + WALL_GAP).filter(|wall| self.is_solid(wall)))
            .flat_map(|wall| beside(wall).into_iter().flatten())
            .filter_map(|spot| self.push_clear(spot))
            .filter(|&spot| spot.distance(p) <= within + WALL_GAP && self.contains(spot))
            .min_by(|a, b| a.distance_squared(p).total_cmp(&b.distance_squared(p)))
    }

    /// Where a body at `from` ends up if it tries to move by `step`, sliding along what it meets.
    pub(crate) fn slide(&self, from: Vec2, step: Vec2) -> Vec2 {
        let strides = (step.length() / STRIDE) as u32 + 1;
        let stride = step / strides as f32;
        let mut here = from;
        for _ in 0..strides {
            let is_reached =
                |&next: &Vec2| self.is_unblocked(here, next, |wall| self.is_solid(wall));
            match self.push_clear(here + stride).filter(is_reached) {
                Some(next) => here = next,
                None => break,
            }
        }
        here
    }

    /// Moves `p` out to `WALL_GAP` from the walls, or fails if it cannot get even `TIGHTEST` from them.
    fn push_clear(&self, mut p: Vec2) -> Option<Vec2> {
        const PUSHES: usize = 3;
        const CLOSE_ENOUGH: f32 = 0.001;
        let mut wall = self.nearest(p, WALL_GAP);
        for _ in 0..PUSHES {
            if wall.distance >= WALL_GAP - CLOSE_ENOUGH {
                break;
            }
            p += wall.away * (WALL_GAP - wall.distance);
            wall = self.nearest(p, WALL_GAP);
        }
        (wall.distance >= TIGHTEST).then_some(p)
    }

    #[inline]
    fn is_solid(&self, segment: &Segment) -> bool {
        match segment.kind {
            Kind::Wall | Kind::Copy => true,
            Kind::Seam => false,
            Kind::Door(door) => !self.open[door as usize],
        }
    }

    /// Whether no segment that `blocks` cuts the line, by the quickest way that can tell.
    #[inline(always)]
    fn is_unblocked(&self, a: Vec2, b: Vec2, blocks: impl Fn(&Segment) -> bool) -> bool {
        let (squared, around_b) = (a.distance_squared(b), self.index.rough_clearance_at(b));
        if squared < around_b * around_b {
            return true;
        }
        if squared <= 4.0 * NEAR * NEAR {
            let (middle, stops) = (a.midpoint(b), |wall: &Segment| wall.cuts(a, b) && blocks(wall));
            return match self.index.few_near(middle) {
                Some(few) => !few.iter().any(|&number| stops(self.index.segment(number))),
                None => {
                    !self.index.near(self.index.cell_at(middle), squared.sqrt() / 2.0).any(stops)
                }
            };
        }
        self.trace(a, b, blocks)
    }

    /// The same for a long line. Each look at a cell clears the stretch of the line on either side:
    /// by the cell's clearance, or by testing all that is near.
    fn trace(&self, a: Vec2, b: Vec2, blocks: impl Fn(&Segment) -> bool) -> bool {
        let length = a.distance(b);
        if !(0.0..LONGEST_LINE).contains(&length) {
            return false;
        }
        let (direction, end) = ((b - a) / length, length - self.clearance(b));
        let (mut covered, mut tested) = (self.clearance(a), UVec2::MAX);
        while covered < end {
            let reach = NEAR.min((end - covered) / 2.0);
            let cell = self.index.cell_at(a + direction * (covered + reach));
            let clearance = self.index.clearance(cell);
            if clearance < reach
                && cell != tested
                && self.index.near(cell, reach).any(|wall| wall.cuts(a, b) && blocks(wall))
            {
                return false;
            }
            if reach < NEAR {
                break;
            }
            tested = cell;
            covered += reach + clearance.max(reach);
        }
        true
    }
}
