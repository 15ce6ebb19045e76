//! Finds the narrow places of a floor, where queues form: doorways, gates, gaps and the mouths of
//! corridors and flights. Each is a line from wall to wall. Every constant here is our choice.

use glam::Vec2;

use super::mesh::{Mesh, Spot};
use super::triangle::WALL;

/// Metres of free width above which an opening is no narrow place.
const WIDEST: f32 = 8.0;
/// The same for a door, which may be a gate however wide it is.
const WIDEST_DOOR: f32 = 100.0;
/// Metres from a corner at which the width is taken. No vertex lies at so odd a distance.
const FROM_CORNER: f32 = 0.0931;
/// The widths tried from one point: so many on either side of straight across, so many radians apart.
const SLANTS: i8 = 4;
const SLANT: f32 = 0.26;
/// Two walls face each other if the cosine between their normals is less than this.
const FACING: f32 = -0.3;
/// A doorway is a passage up to so many metres wide, with the floor within so many metres of it.
const DOORWAY_WIDTH: f32 = 2.5;
const DOORWAY_DEPTH: f32 = 1.3;

/// In place of a passage's number: there is none.
pub(super) const NO_PASSAGE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Passage {
    ends: [Vec2; 2],
    /// The door that it lies in.
    pub door: Option<usize>,
    /// The flight whose mouth it is.
    pub flight: Option<usize>,
}

impl Passage {
    /// How many times the depth of a doorway `p` is from it.
    fn depths_off(&self, p: Vec2) -> f32 {
        super::triangle::nearest_on_segment(p, self.ends).distance(p) / DOORWAY_DEPTH
    }

    /// The metres across it that are free for a body's centre.
    pub fn width(&self) -> f32 {
        self.ends[0].distance(self.ends[1])
    }

    pub(super) fn middle(&self) -> Vec2 {
        self.ends[0].midpoint(self.ends[1])
    }

    #[inline]
    pub(super) fn has_on_left(&self, p: Vec2) -> bool {
        (self.ends[1] - self.ends[0]).perp_dot(p - self.ends[0]) > 0.0
    }
}

/// All the passages of a floor. No two run through one triangle.
pub(crate) struct Passages {
    all: Vec<Passage>,
    /// By triangle: the passage that runs through it.
    through: Vec<u32>,
    /// By triangle: how far its centre is out of the nearest doorway that reaches it, and that passage.
    doorways: Vec<(f32, u32)>,
}

/// A line across the floor, and the triangle in which it starts.
type Candidate = (Passage, u32);

impl Passages {
    pub(crate) fn find(mesh: &Mesh) -> Self {
        let mut candidates = in_doors(mesh);
        candidates.extend(at_mouths(mesh));
        candidates.extend(at_corners(mesh));
        // Doors and stairs first, since they have flows of their own; then the narrowest, which decides the flow.
        candidates.sort_by_key(|(passage, _)| {
            (passage.door.is_none(), passage.flight.is_none(), passage.width().to_bits())
        });
        let count = mesh.triangles.len();
        let mut found = Self {
            all: Vec::new(),
            through: vec![NO_PASSAGE; count],
            doorways: vec![(f32::INFINITY, NO_PASSAGE); count],
        };
        let (mut taken, mut crossed) = (vec![false; count], Vec::new());
        for (passage, start) in candidates {
            crossed.clear();
            mesh.cast(start, passage.ends, |triangle, _| {
                crossed.push(triangle);
                !taken[triangle as usize]
            });
            if crossed.iter().all(|&triangle| !taken[triangle as usize]) {
                for &triangle in &crossed {
                    found.through[triangle as usize] = found.all.len() as u32;
                    let beside = mesh.triangles[triangle as usize].neighbours;
                    for other in beside.into_iter().chain([triangle]).filter(|&t| t != WALL) {
                        taken[other as usize] = true;
                    }
                }
                found.mark_doorway(mesh, &passage, &mut crossed);
                found.all.push(passage);
            }
        }
        found
    }

    pub(crate) fn all(&self) -> &[Passage] {
        &self.all
    }

    pub(crate) fn is_doorway(&self, spot: Spot) -> bool {
        self.doorways.get(spot.0 as usize).is_some_and(|&(out, _)| out < 1.0)
    }

    /// From 0 in the middle of a doorway to 1 clear of all: for `p`, or for its spot if that is less.
    pub(crate) fn out_of_doorway(&self, mesh: &Mesh, spot: Spot, p: Vec2) -> f32 {
        let nearest = |&(out, passage): &(f32, u32)| {
            Some(self.all.get(passage as usize)?.depths_off(mesh.plan(p)).min(out))
        };
        self.doorways.get(spot.0 as usize).and_then(nearest).map_or(1.0, |out| out.min(1.0))
    }

    /// The number of the passage that runs through a triangle, if any does.
    #[inline]
    pub(super) fn through(&self, triangle: u32) -> Option<u32> {
        Some(self.through[triangle as usize]).filter(|&passage| passage != NO_PASSAGE)
    }

    /// The passage that a step within one triangle crosses, and whether it does from the left.
    #[inline]
    pub(super) fn crossed(&self, triangle: u32, from: Vec2, to: Vec2) -> Option<(u32, bool)> {
        let number = self.through(triangle)?;
        let [starts, ends] = [from, to].map(|p| self.all[number as usize].has_on_left(p));
        (starts != ends).then_some((number, starts))
    }

    /// Spreads from the passage's own `triangles` to their neighbours, so as not to reach through walls.
    fn mark_doorway(&mut self, mesh: &Mesh, passage: &Passage, triangles: &mut Vec<u32>) {
        if passage.width() > DOORWAY_WIDTH {
            return;
        }
        let depths_off = |triangle: u32| passage.depths_off(mesh.centre(triangle));
        let (number, mut next) = (self.all.len() as u32, 0);
        while let Some(&triangle) = triangles.get(next) {
            let (nearest, out) = (&mut self.doorways[triangle as usize], depths_off(triangle));
            if out < nearest.0 {
                *nearest = (out, number);
            }
            // One that lies mostly outside is marked too, and ends the spreading.
            let is_own = self.through[triangle as usize] == number;
            for other in mesh.triangles[triangle as usize].neighbours {
                if (is_own || out < 1.0) && other != WALL && !triangles.contains(&other) {
                    triangles.push(other);
                }
            }
            next += 1;
        }
    }
}

/// Each stretch of wall, as its triangle and its two vertices, with the floor on its left.
fn walls(mesh: &Mesh, triangle: u32) -> impl Iterator<Item = (u32, [u32; 2])> {
    let corners = mesh.triangles[triangle as usize].corners;
    let edges = (0..3).filter(move |&k| mesh.triangles[triangle as usize].neighbours[k] == WALL);
    edges.map(move |k| (triangle, [corners[(k + 1) % 3], corners[(k + 2) % 3]]))
}

/// The way across each door, from each wall that it touches.
fn in_doors(mesh: &Mesh) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for (door, triangles) in mesh.doors.iter().enumerate() {
        for (triangle, ends) in triangles.iter().flat_map(|&triangle| walls(mesh, triangle)) {
            let [a, b] = ends.map(|vertex| mesh.vertices[vertex as usize]);
            let inside = |other: u32| triangles.binary_search(&other).is_ok();
            let ends = across(mesh, triangle, a.lerp(b, 0.47), (b - a).perp(), WIDEST_DOOR, inside);
            candidates.extend(
                ends.map(|ends| (Passage { ends, door: Some(door), flight: None }, triangle)),
            );
        }
    }
    candidates
}

/// The way across each end of each flight.
fn at_mouths(mesh: &Mesh) -> Vec<Candidate> {
    let mouths = (0..mesh.triangles.len() as u32).filter_map(|t| Some((t, mesh.mouth_at(t)?)));
    let sides = mouths.flat_map(|(t, flight)| walls(mesh, t).map(move |side| (side, flight)));
    let candidate = |((triangle, ends), flight): ((u32, [u32; 2]), usize)| {
        let [a, b] = ends.map(|vertex| mesh.vertices[vertex as usize]);
        let inside = |other: u32| mesh.mouth_at(other).is_some();
        let ends = across(mesh, triangle, a.lerp(b, 0.47), (b - a).perp(), WIDEST_DOOR, inside)?;
        Some((Passage { ends, door: None, flight: Some(flight) }, triangle))
    };
    sides.filter_map(candidate).collect()
}

/// The way across from beside each vertex at which a wall juts into the floor.
fn at_corners(mesh: &Mesh) -> Vec<Candidate> {
    /// The sine of a bend that is only the rounding of a straight wall.
    const STRAIGHT: f32 = 0.03;
    let walls: Vec<_> = (0..mesh.triangles.len() as u32).flat_map(|t| walls(mesh, t)).collect();
    let along =
        |[a, b]: [u32; 2]| (mesh.vertices[b as usize] - mesh.vertices[a as usize]).normalize();
    let (mut arriving, mut leaving) =
        (vec![Vec2::ZERO; mesh.vertices.len()], vec![Vec2::ZERO; mesh.vertices.len()]);
    for &(_, ends @ [from, to]) in &walls {
        (leaving[from as usize], arriving[to as usize]) = (along(ends), along(ends));
    }
    let mut candidates = Vec::new();
    for &(triangle, ends @ [a, b]) in &walls {
        for (corner, other) in [(a as usize, b as usize), (b as usize, a as usize)] {
            if arriving[corner].perp_dot(leaving[corner]) < -STRAIGHT {
                let (corner, other) = (mesh.vertices[corner], mesh.vertices[other]);
                let start =
                    corner.move_towards(other, FROM_CORNER.min(0.47 * corner.distance(other)));
                let ends = across(mesh, triangle, start, along(ends).perp(), WIDEST, |_| true);
                candidates.extend(
                    ends.map(|ends| (Passage { ends, door: None, flight: None }, triangle)),
                );
            }
        }
    }
    candidates
}

/// The shortest line from a point of a wall to one that faces it, over `allowed` triangles.
fn across(
    mesh: &Mesh,
    triangle: u32,
    start: Vec2,
    inwards: Vec2,
    mut longest: f32,
    allowed: impl Fn(u32) -> bool,
) -> Option<[Vec2; 2]> {
    let (inwards, mut shortest) = (inwards.normalize(), None);
    for slant in (0..=SLANTS).flat_map(|n| [n, -n]).skip(1) {
        let (sin, cos) = libm::sincosf(SLANT * f32::from(slant));
        let far = start + Vec2::new(cos, sin).rotate(inwards) * longest;
        let hit = mesh.cast(triangle, [start, far], |triangle, _| allowed(triangle));
        if let Some(hit) = hit.filter(|hit| hit.normal.dot(inwards) < FACING && hit.share > 0.0) {
            shortest = Some([start, start.lerp(far, hit.share)]);
            longest *= hit.share;
        }
    }
    shortest
}
