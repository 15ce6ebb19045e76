//! An area laid on the mesh. It may be far smaller than a triangle, so close to it distances and
//! directions come from its own outline, exactly, and not from the mesh's vertices.

use std::collections::BTreeMap;
use std::hint::select_unpredictable;

use geo::{BoundingRect, Intersects, LinesIter, MultiPolygon, Orient};
use glam::Vec2;

use super::mesh::{Mesh, coord, vec2};
use super::triangle::{ROUNDING, Triangle, nearest_on_segment};
use crate::terms::branchless::lesser;

/// How many rings of triangles round the outline count as close to it.
const RINGS: usize = 2;
/// How far past the outline people aim, in metres, so that they cross it rather than graze it.
const OVERSHOOT: f32 = 0.02;

/// A stretch of the outline within one triangle, with the area on its left.
pub(super) type Stretch = [Vec2; 2];

/// How a triangle lies to the area.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Far,
    /// In a closed door.
    Shut,
    Inside,
    /// Close to the outline: an index of `Target::close`.
    Close(u32),
}

struct Close {
    /// Whether the outline runs through this very triangle.
    cut: bool,
    stretches: Vec<Stretch>,
}

/// The straight way to the area.
#[derive(Clone, Copy, Default)]
pub(super) struct Approach {
    /// Of unit length, or zero inside the area.
    pub direction: Vec2,
    /// In metres.
    pub distance: f32,
}

/// The part of an area that lies on open floor.
pub(super) struct Target {
    /// On the sheet.
    area: MultiPolygon<f64>,
    roles: Vec<Role>,
    close: Vec<Close>,
    /// Triangles of closed doors that the area covers, in whole or part.
    pub shut_in: Vec<u32>,
}

impl Target {
    /// `closed` is by triangle. A straight approach is taken only over triangles that are `safe`.
    pub fn new(
        mesh: &Mesh,
        area: &MultiPolygon<f64>,
        closed: &[bool],
        safe: impl Fn(u32) -> bool,
    ) -> Option<Self> {
        let area = area.orient(geo::orient::Direction::Default);
        let (cut, covered) = (cut(mesh, &area), mesh.triangles_in(&area));
        if cut.is_empty() && covered.is_empty() {
            return None;
        }
        let open = |triangle: u32| !closed[triangle as usize];
        let shut_in = covered.iter().chain(cut.keys()).copied().filter(|&t| !open(t)).collect();
        let roles = closed.iter().map(|&shut| if shut { Role::Shut } else { Role::Far }).collect();
        let mut target = Self { area, roles, close: Vec::new(), shut_in };
        for &triangle in covered.iter().filter(|&&t| open(t) && !cut.contains_key(&t)) {
            target.roles[triangle as usize] = Role::Inside;
        }
        let sources = || cut.iter().filter(|&(&t, _)| open(t));
        let mut marks = Marks {
            triangles: vec![0; closed.len()],
            vertices: vec![0; mesh.vertices.len()],
            round: 0,
        };
        let mut around = |source, rings| {
            let rings = if safe(source) { rings } else { 0 };
            marks.surroundings(mesh, source, rings, |t| open(t) && safe(t))
        };
        for triangle in sources().flat_map(|(&source, _)| around(source, RINGS)) {
            if target.roles[triangle as usize] == Role::Far {
                target.roles[triangle as usize] = Role::Close(target.close.len() as u32);
                target
                    .close
                    .push(Close { cut: cut.contains_key(&triangle), stretches: Vec::new() });
            }
        }
        // The stretch nearest to the outermost ring may lie one ring further off.
        for (&source, stretches) in sources() {
            for triangle in around(source, RINGS + 1) {
                if let Role::Close(index) = target.roles[triangle as usize] {
                    target.close[index as usize].stretches.extend(stretches);
                }
            }
        }
        Some(target)
    }

    /// The vertices in the area or in close sight of it.
    pub fn seeds(&self, mesh: &Mesh) -> Vec<(u32, Approach)> {
        let (mut seeds, mut is_seeded) = (Vec::new(), vec![false; mesh.vertices.len()]);
        for (triangle, number) in mesh.triangles.iter().zip(0..).filter(|&(_, n)| self.is_near(n)) {
            for vertex in triangle.corners {
                if !is_seeded[vertex as usize]
                    && let Some(approach) =
                        self.approach(mesh, number, mesh.vertices[vertex as usize])
                {
                    is_seeded[vertex as usize] = true;
                    seeds.push((vertex, approach));
                }
            }
        }
        seeds
    }

    /// Whether a triangle is in the area or close to it.
    #[inline]
    pub fn is_near(&self, triangle: u32) -> bool {
        matches!(self.roles[triangle as usize], Role::Inside | Role::Close(_))
    }

    /// The straight way from `p` in `triangle`, if the area is close and in sight.
    pub fn approach(&self, mesh: &Mesh, triangle: u32, p: Vec2) -> Option<Approach> {
        let is_inside = || self.area.intersects(&coord(p + mesh.shift(triangle)));
        let close = match self.roles[triangle as usize] {
            Role::Far | Role::Shut => return None,
            Role::Inside if mesh.nearest_in(triangle, p) == p || is_inside() => {
                return Some(Approach::default());
            }
            Role::Inside => return Some(towards(p, mesh.centre(triangle))),
            Role::Close(index) => &self.close[index as usize],
        };
        if close.cut && is_inside() {
            return Some(Approach::default());
        }
        let eye = mesh.eye(triangle, p);
        let in_sight = |stretch: &&Stretch| self.sees(mesh, triangle, eye, entry(p, **stretch));
        let stretch = nearest(p, close.stretches.iter())
            .filter(in_sight)
            .or_else(|| nearest(p, close.stretches.iter().filter(in_sight)))?;
        let inwards = (stretch[1] - stretch[0]).perp().normalize_or_zero();
        Some(Approach {
            direction: (entry(p, *stretch) + inwards * OVERSHOOT - p).normalize_or(inwards),
            distance: nearest_on_segment(p, *stretch).distance(p).max(f32::EPSILON),
        })
    }

    /// Whether the straight line passes no wall or closed door.
    fn sees(&self, mesh: &Mesh, at: u32, from: Vec2, to: Vec2) -> bool {
        mesh.cast(at, [from, to], |t, _| self.roles[t as usize] != Role::Shut).is_none()
    }
}

/// The straight way from one point to another.
pub(super) fn towards(from: Vec2, to: Vec2) -> Approach {
    Approach { direction: (to - from).normalize_or(Vec2::X), distance: from.distance(to) }
}

fn nearest<'a>(p: Vec2, stretches: impl Iterator<Item = &'a Stretch>) -> Option<&'a Stretch> {
    let (mut nearest, mut least) = (None, f32::INFINITY);
    for stretch in stretches {
        let squared = nearest_on_segment(p, *stretch).distance_squared(p);
        nearest = select_unpredictable(squared < least, Some(stretch), nearest);
        least = lesser(squared, least);
    }
    nearest
}

/// Where to cross a stretch from `p`: at its nearest point, but not at its very end.
fn entry(p: Vec2, [a, b]: Stretch) -> Vec2 {
    let trim = (b - a) * (OVERSHOOT / a.distance(b)).min(0.5);
    nearest_on_segment(p, [a + trim, b - trim])
}

/// The area's outline, cut up by triangle.
pub(super) fn cut(mesh: &Mesh, area: &MultiPolygon<f64>) -> BTreeMap<u32, Vec<Stretch>> {
    let mut stretches: BTreeMap<u32, Vec<Stretch>> = BTreeMap::new();
    for line in area.lines_iter() {
        for triangle in mesh.triangles_near(line.bounding_rect()) {
            let ends = [line.start, line.end].map(|end| vec2(end) - mesh.shift(triangle));
            if let Some(stretch) = clip(&mesh.triangles[triangle as usize], ends) {
                stretches.entry(triangle).or_default().push(stretch);
            }
        }
    }
    stretches
}

fn clip(triangle: &Triangle, [a, b]: Stretch) -> Option<Stretch> {
    let (start, end) = (triangle.weights(a) + ROUNDING, triangle.weights(b) + ROUNDING);
    let (mut first, mut last) = (0.0f32, 1.0f32);
    for edge in 0..3 {
        let crossing = start[edge] / (start[edge] - end[edge]);
        match (start[edge] < 0.0, end[edge] < 0.0) {
            (true, true) => return None,
            (true, false) => first = first.max(crossing),
            (false, true) => last = last.min(crossing),
            (false, false) => {}
        }
    }
    let stretch = [a.lerp(b, first), a.lerp(b, last)];
    (first < last && stretch[0] != stretch[1]).then_some(stretch)
}

/// By triangle and by vertex: the last round of searching that came to it.
struct Marks {
    triangles: Vec<u32>,
    vertices: Vec<u32>,
    round: u32,
}

impl Marks {
    /// A triangle, and the `usable` ones within so many rings of it.
    fn surroundings(
        &mut self,
        mesh: &Mesh,
        centre: u32,
        rings: usize,
        usable: impl Fn(u32) -> bool,
    ) -> Vec<u32> {
        self.round += 1;
        let is_new = |marks: &mut [u32], n: u32| {
            std::mem::replace(&mut marks[n as usize], self.round) != self.round
        };
        let (mut found, mut ring) = (Vec::with_capacity(8 * (rings + 1).pow(2)), 0..1);
        found.push(centre);
        is_new(&mut self.triangles, centre);
        for _ in 0..rings {
            for n in ring.clone() {
                let corners = mesh.triangles[found[n] as usize].corners.into_iter();
                let fans = corners
                    .filter(|&vertex| is_new(&mut self.vertices, vertex))
                    .flat_map(|v| mesh.fan(v));
                found.extend(fans.filter(|&&t| is_new(&mut self.triangles, t) && usable(t)));
            }
            ring = ring.end..found.len();
        }
        found
    }
}
