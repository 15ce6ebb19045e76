//! The way to one goal from everywhere. Reads the mesh and the conditions; gives each person a
//! direction and a distance.

use geo::MultiPolygon;
use glam::{Vec2, Vec3};

use super::Conditions;
use super::march::{March, Node};
use super::mesh::{Mesh, Spot};
use super::target::{Approach, Target, towards};
use super::triangle::{Triangle, WALL, holds};

// How hazards are shunned is our choice.
/// The berth that routes give a hazard, in metres, on top of half a triangle.
const BERTH: f32 = 1.5;
/// The extra cost of a metre at a hazard's edge. It rises from nothing across the berth.
const DANGER_COST: f32 = 20.0;
/// Inside, it goes on rising to this many times as much, so that the way out leads outwards.
const DEEPEST_DANGER: f32 = 3.0;

/// The least cosine between a blended direction and straight downhill. As every step then lowers
/// the distance, and no vertex but the goal's is a pit, nobody can circle or stall.
const DOWNHILL: f32 = 0.3;
/// Routes part along an edge if its ends, walking, would draw apart this many metres a metre.
const PARTING: f32 = 0.5;
/// How far past a vertex someone leaving a ridge aims, in metres: more than one step.
const PAST_RIDGE: f32 = 0.2;
/// This close to the mesh's edge, in metres, a direction into the wall is turned along it.
const BRUSHING: f32 = 0.03;
/// The sine of an angle to a wall that is as good as parallel.
const GLANCING: f32 = 0.05;
/// This far outside the mesh, in metres, a person first makes for the mesh.
const ASTRAY: f32 = 0.07;

/// Where a person should go next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Way {
    /// Of unit length; zero in the goal, and where it cannot be reached.
    pub direction: Vec2,
    /// The cost of the route in metres; infinite if there is none even with every door open.
    pub distance: f32,
    /// Every route passes a closed door, and `direction` leads to that door.
    pub barred: bool,
}

impl Way {
    const NONE: Self = Self { direction: Vec2::ZERO, distance: f32::INFINITY, barred: false };
}

/// The routes to one goal, under the conditions in which they were found.
pub(crate) struct Field {
    nodes: Vec<Node>,
    /// By triangle: every blend of its corners' directions is fit to follow.
    plain: Vec<bool>,
    target: Target,
}

impl Mesh {
    /// The routes to `goal`, or `None` if there is no place in it for a body's centre.
    pub(crate) fn field(&self, goal: &MultiPolygon<f64>, conditions: &Conditions) -> Option<Field> {
        let (closed, costs) = (self.closed(conditions), self.costs_under(conditions));
        let corners = |triangle: u32| self.triangles[triangle as usize].corners;
        let safe = |triangle| {
            corners(triangle).iter().all(|&v| costs[v as usize] == self.costs[v as usize])
        };
        let target = Target::new(self, goal, &closed, safe)?;

        let mut march = March::new(self, &costs);
        target.seeds(self).for_each(|(vertex, approach)| march.seed(vertex, approach));
        march.run(|triangle| !closed[triangle as usize]);

        // What is still unreached is reached through one closed door, then through two, and so on.
        let in_doors: Vec<u32> =
            closed.iter().zip(0..).filter(|door| *door.0).flat_map(|(_, t)| corners(t)).collect();
        while march.doors == 0
            || in_doors.iter().any(|&v| march.nodes[v as usize].doors == march.doors)
        {
            march.doors += 1;
            for &triangle in &target.shut_in {
                for vertex in corners(triangle) {
                    march.seed(
                        vertex,
                        towards(self.vertices[vertex as usize], self.centre(triangle)),
                    );
                }
            }
            for through_doors in [true, false] {
                in_doors.iter().for_each(|&vertex| march.resume(vertex));
                march.run(|triangle| closed[triangle as usize] == through_doors);
            }
        }
        Some(Field::new(self, march.nodes, target))
    }

    /// The cost of a metre at each vertex, hazards included.
    fn costs_under(&self, conditions: &Conditions) -> Vec<f32> {
        let berth = BERTH + self.coarsest / 2.0;
        let mut costs = self.costs.clone();
        for (spread, reach) in &conditions.dangers {
            for (cost, distance) in costs.iter_mut().zip(spread.distances()) {
                let depth = ((reach + berth - distance) / berth).clamp(0.0, DEEPEST_DANGER);
                *cost += DANGER_COST * depth * depth.min(1.0);
            }
        }
        costs
    }
}

impl Field {
    fn new(mesh: &Mesh, nodes: Vec<Node>, target: Target) -> Self {
        let plain = mesh.triangles.iter().zip(0..).map(|(triangle, number)| {
            let corners = triangle.corners.map(|vertex| nodes[vertex as usize]);
            let downhill = -triangle.gradient(corners.map(|node| node.distance).into());
            let clear = |edge, node: &Node| {
                let inwards = triangle.inwards(edge);
                triangle.neighbours[edge] != WALL
                    || node.direction.dot(inwards) > -GLANCING * inwards.length()
            };
            !target.is_near(number)
                && corners.iter().all(|node| {
                    descends(node.direction, downhill) && (0..3).all(|edge| clear(edge, node))
                })
        });
        Self { plain: plain.collect(), nodes, target }
    }

    /// The way for someone at `p`, which [`Mesh::locate`] has placed at `spot`.
    #[inline(always)]
    pub(crate) fn way(&self, mesh: &Mesh, spot: Spot, p: Vec2) -> Way {
        let Some(triangle) = mesh.triangles.get(spot.0 as usize) else { return Way::NONE };
        let weights = triangle.weights(p);
        if self.plain[spot.0 as usize] && holds(weights) {
            let way = self.blend(triangle, weights);
            return Way { direction: way.direction.normalize(), ..way };
        }
        self.careful_way(mesh, spot.0, p)
    }

    /// The corners' ways, mixed. The direction is not of unit length.
    #[inline(always)]
    fn blend(&self, triangle: &Triangle, weights: Vec3) -> Way {
        let node = |corner: usize| &self.nodes[triangle.corners[corner] as usize];
        let (a, b, c) = (node(0), node(1), node(2));
        Way {
            direction: a.direction * weights.x + b.direction * weights.y + c.direction * weights.z,
            distance: a.distance * weights.x + b.distance * weights.y + c.distance * weights.z,
            barred: a.doors | b.doors | c.doors != 0,
        }
    }

    /// The way near the goal, a wall or a ridge between two routes.
    fn careful_way(&self, mesh: &Mesh, at: u32, p: Vec2) -> Way {
        if let Some(Approach { direction, distance }) = self.target.approach(mesh, at, p) {
            return Way { direction, distance, barred: false };
        }
        let triangle = &mesh.triangles[at as usize];
        let distances =
            Vec3::from(triangle.corners.map(|vertex| self.nodes[vertex as usize].distance));
        if !distances.is_finite() {
            return Way::NONE;
        }
        let weights = triangle.weights(p);
        let within = if holds(weights) { p } else { mesh.nearest_in(at, p) };
        let (way, downhill) =
            (self.blend(triangle, triangle.weights(within)), -triangle.gradient(distances));
        let blended = if descends(way.direction, downhill) { way.direction } else { downhill };
        let wanted = self.off_ridge(mesh, triangle, downhill).map_or(blended, |aim| aim - within);
        let mut direction = along_walls(triangle, weights, downhill, wanted.normalize_or(Vec2::X));
        if within.distance_squared(p) > ASTRAY * ASTRAY {
            direction = ((within - p).normalize() + direction / 2.0).normalize();
        }
        Way { direction, ..way }
    }

    /// If routes part within a triangle, where to make for: just past its lowest corner. A blend
    /// of opposed directions would dither there.
    fn off_ridge(&self, mesh: &Mesh, triangle: &Triangle, downhill: Vec2) -> Option<Vec2> {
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
        parting.then(|| lowest + node.direction * PAST_RIDGE)
    }
}

fn descends(direction: Vec2, downhill: Vec2) -> bool {
    let descent = direction.dot(downhill);
    descent > 0.0
        && descent * descent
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
