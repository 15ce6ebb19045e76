//! The way to one goal from everywhere. Reads the mesh, a terrain and tolls; gives each person a
//! direction, and what lies along its route.

use std::sync::Arc;

use geo::MultiPolygon;
use glam::{Vec2, Vec3};
use prefetch_index::prefetch_index;

use super::march::{March, Node, Routing};
use super::mesh::{Mesh, Spot};
use super::path::Pathfinder;
use super::target::{Approach, Target, towards};
use super::trail::{Crossing, Prospect, Trail};
use super::triangle::{Triangle, WALL, holds};

/// The least cosine between a blended direction and straight downhill. As every step then lowers
/// the distance, and no vertex but the goal's is a pit, nobody can circle or stall.
const DOWNHILL: f32 = 0.3;
/// Routes part along an edge if its ends, walking, would draw apart this many metres a metre.
const PARTING: f32 = 0.5;
/// Metres of edge up to which one corner of a plain triangle tells its length well enough.
const FINE: f32 = 2.0;
/// The ratio of costs within a triangle from which its slope no longer shows the way.
const STEEP: f32 = 1.3;
/// How far past a vertex someone leaving a ridge aims, in metres: more than one step.
const PAST_RIDGE: f32 = 0.2;
/// This close to the mesh's edge, in metres, a direction into the wall is turned along it.
const BRUSHING: f32 = 0.03;
/// The sine of an angle to a wall that is as good as parallel.
const GLANCING: f32 = 0.05;
/// This far outside the mesh, in metres, a person first makes for the mesh.
const ASTRAY: f32 = 0.07;

/// The routes to one goal, over the terrain and with the tolls that they were found for.
pub(crate) struct Field {
    nodes: Vec<Node>,
    trail: Trail,
    /// The nodes' directions again, and a bit for each triangle in which every blend of its corners' is fit to
    /// follow. Steering reads no more, and so finds them in the cache.
    directions: Vec<Vec2>,
    plain: Vec<u64>,
    /// By triangle: a danger makes the cost of a metre differ widely within it.
    steep: Vec<bool>,
    /// Triangles in which a toll is paid, in order, with their corners' distances short of it.
    tolled: Vec<(u32, Vec3)>,
    target: Arc<Target>,
    /// Where the march began.
    seeds: Arc<[(u32, Approach)]>,
}

impl Pathfinder<'_> {
    /// The routes to `goal`, or `None` if there is no place in it for a body's centre.
    pub(crate) fn field(&self, goal: &MultiPolygon<f64>) -> Option<Field> {
        let Self { mesh, passages, terrain, .. } = *self;
        let (closed, costs) = (&terrain.closed, &terrain.costs);
        let corners = |triangle: u32| mesh.triangles[triangle as usize].corners;
        let is_plain = |triangle| {
            corners(triangle).iter().all(|&v| costs[v as usize] == mesh.costs[v as usize])
                && passages.through(triangle).is_none()
                && mesh.escalator_at(triangle).is_none()
        };
        let target = Target::new(mesh, goal, closed, is_plain)?;
        let seeds = target.seeds(mesh).into();
        self.march(Arc::new(target), seeds)
    }

    /// The routes to the goal of a field that was found over the same terrain, with other tolls.
    pub(crate) fn field_like(&self, other: &Field) -> Option<Field> {
        self.march(Arc::clone(&other.target), Arc::clone(&other.seeds))
    }

    fn march(&self, target: Arc<Target>, seeds: Arc<[(u32, Approach)]>) -> Option<Field> {
        let Self { mesh, passages, terrain, tolls } = *self;
        let (closed, costs) = (&terrain.closed, &terrain.costs);
        let corners = |triangle: u32| mesh.triangles[triangle as usize].corners;

        let mut march = March::new(mesh, costs);
        let trail = Trail::new(costs.len());
        march.routing = Some(Routing { passages, tolls, harm: &terrain.harm, trail });
        seeds.iter().for_each(|&(vertex, approach)| march.seed(vertex, approach));
        march.run(|triangle| !closed[triangle as usize]);

        // What is still unreached is reached through one closed door, then through two, and so on.
        let is_allowed = |triangle: u32| !mesh.is_barred(triangle, terrain.mobility);
        let doors = closed.iter().zip(0..).filter(|&(&shut, t)| shut && is_allowed(t));
        let in_doors: Vec<u32> = doors.flat_map(|(_, t)| corners(t)).collect();
        while march.doors == 0
            || in_doors.iter().any(|&v| march.nodes[v as usize].doors == march.doors)
        {
            march.doors += 1;
            for &triangle in target.shut_in.iter().filter(|&&t| is_allowed(t)) {
                for vertex in corners(triangle) {
                    march.seed(
                        vertex,
                        towards(mesh.vertices[vertex as usize], mesh.centre(triangle)),
                    );
                }
            }
            for through_doors in [true, false] {
                in_doors.iter().for_each(|&vertex| march.resume(vertex));
                march.run(|triangle| {
                    closed[triangle as usize] == through_doors && is_allowed(triangle)
                });
            }
        }
        let is_steep = |triangle: &Triangle| {
            let factors =
                Vec3::from(triangle.corners.map(|v| costs[v as usize] / mesh.costs[v as usize]));
            factors.max_element() > STEEP * factors.min_element()
        };
        let is_even = costs[..] == mesh.costs[..];
        let steep = mesh.triangles.iter().map(|triangle| !is_even && is_steep(triangle)).collect();
        let (nodes, trail) = (march.nodes, march.routing?.trail.compacted());
        let (directions, plain) = (nodes.iter().map(|node| node.direction).collect(), Vec::new());
        let mut field =
            Field { nodes, trail, directions, plain, steep, tolled: Vec::new(), target, seeds };
        let triangles = || 0..mesh.triangles.len() as u32;
        field.tolled =
            triangles().filter_map(|t| Some((t, self.short_of_toll(&field, t)?))).collect();
        let mut plain =
            Vec::from_iter(triangles().map(|t| field.is_fit(mesh, t, field.distances(mesh, t))));
        for &(triangle, heights) in &field.tolled {
            plain[triangle as usize] = field.is_fit(mesh, triangle, heights);
        }
        let word =
            |flags: &[bool]| flags.iter().rfold(0, |bits, &flag| bits << 1 | u64::from(flag));
        field.plain = plain.chunks(64).map(word).collect();
        Some(field)
    }

    /// A toll is a cliff in the distances, which would bend directions. Taken off the corners that
    /// have yet to pay it, the slope is smooth again.
    fn short_of_toll(&self, field: &Field, triangle: u32) -> Option<Vec3> {
        let passage = self.passages.through(triangle)?;
        let toll = self.tolls.get(passage as usize).filter(|&&toll| toll > 0.0)?;
        let distance = |vertex: u32| {
            let is_next =
                field.trail.crossings(vertex).next().is_some_and(|next| next.passage == passage);
            field.nodes[vertex as usize].distance - if is_next { *toll } else { 0.0 }
        };
        Some(self.mesh.triangles[triangle as usize].corners.map(distance).into())
    }
}

impl Field {
    /// Whether any of its routes may cross each of so many passages.
    pub(crate) fn crossed(&self, passages: usize) -> Vec<bool> {
        self.trail.crossed(passages)
    }

    #[inline(always)]
    fn is_plain(&self, Spot(triangle): Spot) -> bool {
        self.plain[triangle as usize / 64] >> (triangle % 64) & 1 == 1
    }

    /// Whether every blend of a triangle's directions leads downhill, and into no wall.
    #[inline]
    fn is_fit(&self, mesh: &Mesh, number: u32, heights: Vec3) -> bool {
        let triangle = &mesh.triangles[number as usize];
        let downhill = -triangle.gradient(heights);
        let of = |corner: usize| self.directions[triangle.corners[corner] as usize];
        let directions = [of(0), of(1), of(2)];
        let is_clear = |edge: usize| {
            let inwards = triangle.inwards(edge);
            let least = -GLANCING * inwards.length();
            directions.iter().all(|direction| direction.dot(inwards) > least)
        };
        directions.iter().fold(true, |all, &direction| all & descends(direction, downhill))
            && (0..3).all(|edge| triangle.neighbours[edge] != WALL || is_clear(edge))
            && !self.target.is_near(number)
    }

    /// The distances of a triangle's corners, as far as they tell which way is downhill.
    fn heights(&self, mesh: &Mesh, triangle: u32) -> Vec3 {
        match self.tolled.binary_search_by_key(&triangle, |tolled| tolled.0) {
            Ok(index) => self.tolled[index].1,
            Err(_) => self.distances(mesh, triangle),
        }
    }

    #[inline]
    fn distances(&self, mesh: &Mesh, triangle: u32) -> Vec3 {
        let corners = mesh.triangles[triangle as usize].corners;
        let of = |corner: usize| self.nodes[corners[corner] as usize].distance;
        Vec3::new(of(0), of(1), of(2))
    }

    /// The way for someone at `p`, which [`Mesh::locate`] has placed at `spot`. It is of unit
    /// length; zero in the goal, and where that cannot be reached.
    #[inline(always)]
    pub(crate) fn direction(&self, mesh: &Mesh, spot: Spot, p: Vec2) -> Vec2 {
        let Some(triangle) = mesh.triangles.get(spot.0 as usize) else { return Vec2::ZERO };
        let weights = triangle.weights(mesh.plan(p));
        match self.is_plain(spot) && holds(weights) {
            true => self.blend(triangle, weights).normalize(),
            false => self.careful_direction(mesh, spot.0, mesh.plan(p)),
        }
    }

    /// Starts to bring what [`Field::direction`] will read into the cache.
    #[inline(always)]
    pub(crate) fn prefetch_direction(&self, mesh: &Mesh, spot: Spot) {
        if let Some(Triangle { corners, .. }) = mesh.triangles.get(spot.0 as usize) {
            corners.iter().for_each(|&vertex| prefetch_index(&self.directions, vertex as usize));
        }
    }

    /// The same for [`Field::prospect`], which reads one of these corners.
    #[inline(always)]
    pub(crate) fn prefetch_prospect(&self, mesh: &Mesh, spot: Spot) {
        if let Some(Triangle { corners, .. }) = mesh.triangles.get(spot.0 as usize) {
            for &vertex in corners {
                prefetch_index(&self.trail.labels, vertex as usize);
                prefetch_index(&self.nodes, vertex as usize);
                prefetch_index(&mesh.vertices, vertex as usize);
            }
        }
    }

    /// What lies along the route from there; none if there is no route even with every door open.
    #[inline]
    pub(crate) fn prospect(
        &self,
        mesh: &Mesh,
        spot: Spot,
        p: Vec2,
    ) -> Option<Prospect<impl Iterator<Item = Crossing> + Clone + use<'_>>> {
        let (triangle, p) = (mesh.triangles.get(spot.0 as usize)?, mesh.plan(p));
        let weights = triangle.weights(p);
        if self.is_plain(spot) && mesh.coarsest < FINE {
            return Some(self.by_way_of(triangle.corners[weights.max_position()], mesh, p));
        }
        let nodes = triangle.corners.map(|vertex| self.nodes[vertex as usize]);
        let lowest = || Vec3::from(nodes.map(|node| node.distance)).min_position();
        let leading = if self.steep[spot.0 as usize] { lowest() } else { weights.max_position() };
        nodes[leading].distance.is_finite().then_some(())?;
        let rough = self.by_way_of(triangle.corners[leading], mesh, p);
        let lengths = Vec3::from(triangle.corners.map(|v| self.trail.labels[v as usize].length));
        let straight = self.target.approach(mesh, spot.0, p);
        let length = match straight {
            Some(approach) => approach.distance,
            // Routes that part within the triangle may differ widely in length.
            None if lengths.max_element() - lengths.min_element() < 2.0 * mesh.coarsest => {
                weights.clamp(Vec3::ZERO, Vec3::ONE).dot(lengths).max(0.0)
            }
            None => rough.length,
        };
        let barred = straight.is_none() && nodes.iter().any(|node| node.doors != 0);
        Some(Prospect {
            length,
            cost: (rough.cost + length - rough.length).max(0.0),
            barred,
            ..rough
        })
    }

    /// The prospect from `p`, taken from that of one vertex nearby.
    #[inline]
    fn by_way_of(
        &self,
        vertex: u32,
        mesh: &Mesh,
        p: Vec2,
    ) -> Prospect<impl Iterator<Item = Crossing> + Clone + use<'_>> {
        let (node, label) = (self.nodes[vertex as usize], self.trail.labels[vertex as usize]);
        let short_of_it = (mesh.vertices[vertex as usize] - p).dot(node.direction);
        Prospect {
            length: (label.length + short_of_it).max(0.0),
            cost: (node.distance - label.tolls + short_of_it).max(0.0),
            dose: label.dose,
            barred: node.doors != 0,
            crossings: self.trail.crossings(vertex),
        }
    }

    /// The corners' directions, mixed. It is not of unit length.
    #[inline(always)]
    fn blend(&self, triangle: &Triangle, weights: Vec3) -> Vec2 {
        let of = |corner: usize| self.directions[triangle.corners[corner] as usize];
        of(0) * weights.x + of(1) * weights.y + of(2) * weights.z
    }

    /// The way near the goal, a wall or a ridge between two routes.
    fn careful_direction(&self, mesh: &Mesh, at: u32, p: Vec2) -> Vec2 {
        if let Some(Approach { direction, .. }) = self.target.approach(mesh, at, p) {
            return direction;
        }
        let (triangle, heights) = (&mesh.triangles[at as usize], self.heights(mesh, at));
        if !heights.is_finite() {
            return Vec2::ZERO;
        }
        let weights = triangle.weights(p);
        let within = if holds(weights) { p } else { mesh.nearest_in(at, p) };
        let (blend, downhill) =
            (self.blend(triangle, triangle.weights(within)), -triangle.gradient(heights));
        let blended = if descends(blend, downhill) { blend } else { downhill };
        let wanted =
            self.past_lowest_corner(mesh, at, downhill).map_or(blended, |aim| aim - within);
        let direction = along_walls(triangle, weights, downhill, wanted.normalize_or(Vec2::X));
        if within.distance_squared(p) > ASTRAY * ASTRAY {
            return ((within - p).normalize() + direction / 2.0).normalize();
        }
        direction
    }

    /// If routes part within a triangle, or it is steep, where to make for: just past its lowest
    /// corner. A blend of opposed directions would dither there, and so would a slope that the next
    /// triangle's faces.
    fn past_lowest_corner(&self, mesh: &Mesh, at: u32, downhill: Vec2) -> Option<Vec2> {
        let triangle = &mesh.triangles[at as usize];
        let [a, b, c] =
            triangle.corners.map(|v| (mesh.vertices[v as usize], self.nodes[v as usize]));
        if [a, b, c].iter().all(|(_, node)| descends(node.direction, downhill)) {
            return None;
        }
        let parting = [(a, b), (b, c), (c, a)].iter().any(|((from, start), (to, end))| {
            (end.direction - start.direction).dot(to - from) > PARTING * from.distance(*to)
        });
        let (lowest, node) =
            [a, b, c].into_iter().min_by(|x, y| x.1.distance.total_cmp(&y.1.distance))?;
        (parting || self.steep[at as usize]).then(|| lowest + node.direction * PAST_RIDGE)
    }
}

#[inline(always)]
fn descends(direction: Vec2, downhill: Vec2) -> bool {
    let descent = direction.dot(downhill);
    descent * descent.abs()
        > DOWNHILL * DOWNHILL * direction.length_squared() * downhill.length_squared()
}

/// Turns a direction that leads into a wall at hand so that it runs downhill along that wall.
fn along_walls(triangle: &Triangle, weights: Vec3, downhill: Vec2, direction: Vec2) -> Vec2 {
    let blocks = |&edge: &usize| {
        let inwards = triangle.inwards(edge);
        triangle.neighbours[edge] == WALL
            && direction.dot(inwards) < 0.0
            && weights[edge] < BRUSHING * inwards.length()
    };
    (0..3).find(blocks).map_or(direction, |edge| {
        let along = triangle.inwards(edge).perp().normalize();
        if along.dot(downhill) < 0.0 { -along } else { along }
    })
}
