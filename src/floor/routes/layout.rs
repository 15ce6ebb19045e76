//! Reads the floor and its doors, and lays triangles over wherever a body's centre can be: small
//! ones at the corners that routes bend round, large ones in the open.

use geo::algorithm::buffer::{BufferStyle, LineJoin};
use geo::indexed::IntervalTreeMultiPolygon;
use geo::line_intersection::{LineIntersection, line_intersection};
use geo::{
    Area, BoundingRect, Buffer, Contains, Coord, LineString, LinesIter, MultiPolygon, Orient,
    Polygon, Simplify,
};
use glam::DVec2;
use rstar::primitives::Line;
use rstar::{PointDistance, RTree, RTreeObject};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::renumber::renumber;
use super::triangle::{Triangle, WALL};
use crate::floor::walls::WALL_GAP;

/// How far routes keep from walls, in metres: as far as walls keep a body's centre, so that a gap
/// has a route through it only if a body fits.
pub(super) const CLEARANCE: f64 = WALL_GAP as f64;
/// The same for doors. It is less, so that someone pressed against a closed door is not in it.
const DOOR_CLEARANCE: f64 = CLEARANCE - 0.01;
/// The angle of each straight piece round a door's corner, in radians.
const DOOR_ROUNDING: f64 = 0.8;
/// Corners sharper than this are cut off rather than drawn out to a point, in radians.
const SHARPEST_MITRE: f64 = 1.4;
/// Detail smaller than this is dropped from walls, in metres.
const DETAIL: f64 = 0.004;
/// Vertices lie on a grid this fine, in metres, which `f32` holds exactly out to 16 km.
const GRID: f64 = 1.0 / 1024.0;
/// A wall that turns less than this has a bend, not a corner: the cosine of 20°.
const STRAIGHT: f64 = 0.94;

// The sizes of triangles are our choice, trading the accuracy of routes against their cost.
/// The length of an edge at a corner, in metres.
const FINEST: f64 = 0.25;
/// How much longer edges get for each metre from a corner.
const GRADING: f64 = 0.5;
/// The length of an edge in the open, in metres, unless the budgets below need more.
const COARSEST: f64 = 1.0;
/// About how many vertices may be spent on open floor, and how many along walls.
const OPEN_VERTICES: f64 = 12_000.0;
const WALL_VERTICES: f64 = 40_000.0;
/// With more corners than this, each gets fewer triangles.
const FINE_CORNERS: f64 = 1000.0;
/// Up to so many storeys each get the whole of those budgets, and more share as much: that for open floor,
/// where routes are nearly straight, and those for walls and corners.
const OPEN_BUDGETS: f64 = 2.0;
const WALL_BUDGETS: f64 = 8.0;

type Segment = Line<[f64; 2]>;
type Cdt = ConstrainedDelaunayTriangulation<Point2<f64>>;

/// A corner that juts into the floor.
pub(super) struct Corner {
    pub position: DVec2,
    /// 1 for a right angle or sharper, falling to 0 for a straight wall.
    pub sharpness: f64,
    /// The free width in front of it, in metres.
    pub room: f64,
}

impl Corner {
    /// Beyond this, in metres, more room makes no difference.
    pub const AMPLE_ROOM: f64 = 4.0;
}

/// The triangles, and what is known of the floor from laying them.
pub(super) struct Layout {
    pub vertices: Vec<glam::Vec2>,
    pub triangles: Vec<Triangle>,
    pub corners: Vec<Corner>,
    /// Where each door keeps a body's centre out.
    pub doors: Vec<MultiPolygon<f64>>,
    /// The length of an edge in the open, in metres.
    pub coarsest: f64,
}

impl Layout {
    /// The edge of the mesh gets a vertex wherever a `notch` crosses it. The floor is one of so many `storeys`.
    pub fn new(
        walkable: &MultiPolygon<f64>,
        doors: &[MultiPolygon<f64>],
        notches: &[[glam::Vec2; 2]],
        storeys: usize,
    ) -> Result<Self, String> {
        let floor = offset(walkable, -CLEARANCE, LineJoin::Miter(SHARPEST_MITRE));
        let doors: Vec<_> = doors
            .iter()
            .map(|door| offset(door, DOOR_CLEARANCE, LineJoin::Round(DOOR_ROUNDING)))
            .collect();
        let walls = RTree::bulk_load(segments(&floor).collect());
        let frames: Vec<_> = doors.iter().flat_map(segments).collect();
        let corners = corners(&floor, &walls);
        let notches: Vec<_> = notches
            .iter()
            .map(|[a, b]| Line::new(a.as_dvec2().into(), b.as_dvec2().into()))
            .collect();
        let sizes = Sizes::new(&floor, &corners, &[&frames[..], &notches].concat(), storeys);
        let notches = RTree::bulk_load(notches);
        let frame_index = RTree::bulk_load(frames.clone());

        let divided = |ring: &LineString<f64>| {
            let points = ring
                .lines()
                .flat_map(|line| sizes.divide(segment(line), &[&frame_index, &notches]));
            LineString::from_iter(points.map(|p| p.to_array()))
        };
        let floor: MultiPolygon<f64> = floor
            .iter()
            .map(|part| {
                Polygon::new(
                    divided(part.exterior()),
                    part.interiors().iter().map(divided).collect(),
                )
            })
            .collect();
        let inside = IntervalTreeMultiPolygon::new(&floor);
        let on_floor = |p: DVec2| inside.contains(&Coord { x: p.x, y: p.y });

        let mut cdt =
            triangulate(&floor, sizes.scatter(&floor, &on_floor, &[&walls, &frame_index]))?;
        for &frame in &frames {
            let mut points = sizes.divide(frame, &[&walls, &frame_index]);
            points.push(snap(frame.to.into()));
            for pair in points.windows(2).filter(|pair| on_floor(pair[0].midpoint(pair[1]))) {
                let [from, to] = [pair[0], pair[1]].map(|p| cdt.insert(Point2::new(p.x, p.y)));
                cdt.try_add_constraint(from.map_err(unusable)?, to.map_err(unusable)?);
            }
        }
        let mut vertices: Vec<_> = cdt.vertices().map(|v| vector(v.position()).as_vec2()).collect();
        let mut triangles = triangles(&cdt, &vertices, &on_floor);
        renumber(&mut vertices, &mut triangles);
        if triangles.is_empty() {
            return Err(format!(
                "no part of the floor is wide enough for a person ({:.2} m); check its unit",
                2.0 * CLEARANCE
            ));
        }
        Ok(Self { vertices, triangles, corners, doors, coarsest: sizes.coarsest })
    }
}

fn unusable(error: spade::InsertionError) -> String {
    format!("the floor has a coordinate that cannot be used ({error}); check its outline")
}

fn offset(area: &MultiPolygon<f64>, distance: f64, join: LineJoin<f64>) -> MultiPolygon<f64> {
    let moved = area.buffer_with_style(BufferStyle::new(distance).line_join(join));
    moved.simplify(DETAIL).orient(geo::orient::Direction::Default)
}

fn snap(p: DVec2) -> DVec2 {
    (p / GRID).round() * GRID
}

fn vector(p: Point2<f64>) -> DVec2 {
    DVec2::new(p.x, p.y)
}

fn segment(line: geo::Line<f64>) -> Segment {
    Line::new(line.start.into(), line.end.into())
}

fn segments(area: &MultiPolygon<f64>) -> impl Iterator<Item = Segment> {
    area.lines_iter().map(segment)
}

fn rings(area: &MultiPolygon<f64>) -> impl Iterator<Item = Vec<DVec2>> {
    let rings =
        area.iter().flat_map(|part| std::iter::once(part.exterior()).chain(part.interiors()));
    rings.map(|ring| ring.coords().skip(1).map(|c| DVec2::new(c.x, c.y)).collect())
}

fn corners(floor: &MultiPolygon<f64>, walls: &RTree<Segment>) -> Vec<Corner> {
    let mut corners = Vec::new();
    for ring in rings(floor) {
        for (i, &position) in ring.iter().enumerate() {
            let before = (position - ring[(i + ring.len() - 1) % ring.len()]).normalize_or_zero();
            let after = (ring[(i + 1) % ring.len()] - position).normalize_or_zero();
            if before.perp_dot(after) < 0.0 && before.dot(after) < STRAIGHT {
                let front = (before - after).normalize_or_zero();
                let room = walls
                    .nearest_neighbor_iter(position.to_array())
                    .map(|wall| DVec2::from(wall.nearest_point(&position.to_array())) - position)
                    .take_while(|to| to.length() < Corner::AMPLE_ROOM)
                    .find(|to| to.dot(front) > 0.5 * to.length() + GRID)
                    .map_or(Corner::AMPLE_ROOM, DVec2::length);
                corners.push(Corner {
                    position: snap(position),
                    sharpness: (1.0 - before.dot(after)).min(1.0),
                    room,
                });
            }
        }
    }
    corners
}

/// How long an edge should be, anywhere.
struct Sizes {
    corners: RTree<[f64; 2]>,
    finest: f64,
    coarsest: f64,
}

impl Sizes {
    fn new(
        floor: &MultiPolygon<f64>,
        corners: &[Corner],
        frames: &[Segment],
        storeys: usize,
    ) -> Self {
        let perimeter: f64 = segments(floor).map(|wall| wall.length_2().sqrt()).sum();
        let corners: Vec<_> = corners
            .iter()
            .map(|c| c.position.to_array())
            .chain(frames.iter().map(|f| f.from))
            .collect();
        let [open, budget] =
            [OPEN_BUDGETS, WALL_BUDGETS].map(|whole| (whole / storeys as f64).min(1.0));
        Self {
            finest: FINEST * (corners.len() as f64 / (budget * FINE_CORNERS)).max(1.0),
            coarsest: COARSEST
                .max((floor.unsigned_area() / (open * OPEN_VERTICES)).sqrt())
                .max(perimeter / (budget * WALL_VERTICES)),
            corners: RTree::bulk_load(corners),
        }
    }

    fn at(&self, p: DVec2) -> f64 {
        let corner = self
            .corners
            .nearest_neighbor(p.to_array())
            .map_or(f64::INFINITY, |&c| p.distance(c.into()));
        (self.finest + GRADING * corner).min(self.coarsest)
    }

    /// Vertices along a segment, with its start and without its end, and wherever `others` cross it.
    fn divide(&self, segment: Segment, others: &[&RTree<Segment>]) -> Vec<DVec2> {
        let line = |s: &Segment| geo::Line::new(s.from, s.to);
        let start = DVec2::from(segment.from);
        let mut cuts = vec![start, segment.to.into()];
        for other in others
            .iter()
            .flat_map(|index| index.locate_in_envelope_intersecting(segment.envelope()))
        {
            if let Some(LineIntersection::SinglePoint { intersection, .. }) =
                line_intersection(line(&segment), line(other))
            {
                cuts.push(DVec2::new(intersection.x, intersection.y));
            }
        }
        cuts.sort_by(|a, b| a.distance_squared(start).total_cmp(&b.distance_squared(start)));
        let mut points = Vec::new();
        for pair in cuts.windows(2) {
            self.halve(pair[0], pair[1], &mut points);
        }
        points.dedup();
        points
    }

    fn halve(&self, from: DVec2, to: DVec2, points: &mut Vec<DVec2>) {
        let middle = from.midpoint(to);
        if from.distance(to) > 1.2 * self.at(middle) {
            self.halve(from, middle, points);
            self.halve(middle, to, points);
        } else {
            points.push(snap(from));
        }
    }

    /// Vertices for the open floor: one in each leaf of a quadtree, unless it would crowd an edge.
    fn scatter(
        &self,
        floor: &MultiPolygon<f64>,
        on_floor: &impl Fn(DVec2) -> bool,
        edges: &[&RTree<Segment>],
    ) -> Vec<DVec2> {
        let Some(bounds) = floor.bounding_rect() else { return Vec::new() };
        let clear = |p: DVec2, radius: f64| {
            let p = p.to_array();
            edges.iter().all(|index| {
                index.nearest_neighbor(p).is_none_or(|edge| edge.distance_2(&p) > radius * radius)
            })
        };
        let mut side = self.coarsest;
        while side < bounds.width().max(bounds.height()) {
            side *= 2.0;
        }
        let mut cells = vec![(DVec2::from(bounds.center().x_y()), side, 0.0)];
        let mut points = Vec::new();
        while let Some((centre, side, row)) = cells.pop() {
            if side <= 1.2 * self.at(centre) {
                // Rows are staggered, which makes the triangles acute.
                let p = snap(centre + DVec2::X * row * side / 4.0);
                if on_floor(p) && clear(p, 0.4 * side) {
                    points.push(p);
                }
            } else if on_floor(centre) || !clear(centre, 0.71 * side) {
                let quarters = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)];
                cells.extend(
                    quarters.map(|(x, y)| (centre + DVec2::new(x, y) * side / 4.0, side / 2.0, y)),
                );
            }
        }
        points
    }
}

fn triangulate(floor: &MultiPolygon<f64>, mut points: Vec<DVec2>) -> Result<Cdt, String> {
    let mut edges = Vec::new();
    for ring in rings(floor) {
        let first = points.len();
        let pairs = (0..ring.len()).map(|i| [i, (i + 1) % ring.len()]);
        edges
            .extend(pairs.filter(|&[i, j]| ring[i] != ring[j]).map(|pair| pair.map(|i| first + i)));
        points.extend(ring);
    }
    // Walls cross only where they were within `DETAIL` of each other, and there either will do.
    Cdt::try_bulk_load_cdt(points.iter().map(|p| Point2::new(p.x, p.y)).collect(), edges, |_| ())
        .map_err(unusable)
}

fn triangles(
    cdt: &Cdt,
    vertices: &[glam::Vec2],
    on_floor: &impl Fn(DVec2) -> bool,
) -> Vec<Triangle> {
    let faces: Vec<_> = cdt.inner_faces().filter(|face| on_floor(vector(face.center()))).collect();
    let mut numbers = vec![WALL; cdt.num_all_faces()];
    for (number, face) in faces.iter().enumerate() {
        numbers[face.index()] = number as u32;
    }
    let triangles = faces.iter().map(|face| {
        let edges = face.adjacent_edges();
        let corners = edges.map(|edge| edge.prev().from().index() as u32);
        let neighbours = edges.map(|edge| numbers[edge.rev().face().index()]);
        Triangle::new(corners.map(|v| vertices[v as usize]), corners, neighbours)
    });
    triangles.collect()
}
