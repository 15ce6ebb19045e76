//! Fast marching over the mesh (Kimmel and Sethian, "Computing geodesic paths on manifolds").
//! Reads seeds and the cost of a metre at each vertex; writes each vertex's distance and direction.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;

use super::mesh::Mesh;
use super::passages::Passages;
use super::target::Approach;
use super::trail::{Step, Trail, gained};
use super::triangle::{Triangle, WALL};
use crate::terms::branchless::{greater, lesser, pick};

/// A vertex that has passed its distance on does so again only if it falls by this, in metres.
const WORTH_REPEATING: f32 = 0.002;
/// The most that the front is taken to turn along one edge, in radians. More is a corner or a ridge.
const SHARPEST_FRONT: f32 = 0.8;

/// What is known at one vertex.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The way to go, of unit length; zero at the goal and where there is no way.
    pub direction: Vec2,
    /// The cost of the route, in metres.
    pub distance: f32,
    /// How many closed doors the route passes.
    pub doors: u32,
}

/// What a march for a route needs beyond distances: it pays tolls, and leaves a trail.
pub(super) struct Routing<'a> {
    pub passages: &'a Passages,
    /// By passage: the metres that crossing it adds. It may be empty.
    pub tolls: &'a [f32],
    /// By vertex: dose a second.
    pub harm: &'a [f32],
    pub trail: Trail,
}

pub(super) struct March<'a> {
    pub routing: Option<Routing<'a>>,
    mesh: &'a Mesh,
    costs: &'a [f32],
    pub nodes: Vec<Node>,
    /// How many closed doors the front has passed. Vertices reached through fewer are final.
    pub doors: u32,
    settled: Vec<bool>,
    /// A distance's bits, which sort as it does, above the vertex.
    front: BinaryHeap<Reverse<u64>>,
}

impl<'a> March<'a> {
    pub fn new(mesh: &'a Mesh, costs: &'a [f32]) -> Self {
        let unreached = Node { direction: Vec2::ZERO, distance: f32::INFINITY, doors: u32::MAX };
        Self {
            routing: None,
            mesh,
            costs,
            nodes: vec![unreached; costs.len()],
            doors: 0,
            settled: vec![false; costs.len()],
            front: BinaryHeap::new(),
        }
    }

    /// Starts the front at a vertex from which the goal is straight ahead.
    pub fn seed(&mut self, vertex: u32, approach: Approach) {
        let cost = approach.distance * self.costs[vertex as usize];
        if self.offer(vertex, Approach { distance: cost, ..approach })
            && let Some(Routing { trail, harm, .. }) = &mut self.routing
        {
            trail.start(vertex, approach.distance, harm[vertex as usize]);
        }
    }

    /// Puts a vertex back on the front, if it has been reached.
    pub fn resume(&mut self, vertex: u32) {
        let distance = self.nodes[vertex as usize].distance;
        if distance.is_finite() {
            self.front.push(Reverse(u64::from(distance.to_bits()) << 32 | u64::from(vertex)));
        }
    }

    /// Moves the front as far as it goes over `passable` triangles.
    pub fn run(&mut self, passable: impl Fn(u32) -> bool) {
        while let Some(Reverse(key)) = self.front.pop() {
            let vertex = key as u32;
            if self.nodes[vertex as usize].distance.to_bits() != (key >> 32) as u32 {
                continue;
            }
            self.settled[vertex as usize] = true;
            for &triangle in self.mesh.fan(vertex).iter().filter(|&&t| passable(t)) {
                let Triangle { corners, neighbours, .. } = &self.mesh.triangles[triangle as usize];
                let own = usize::from(corners[1] == vertex) + 2 * usize::from(corners[2] == vertex);
                let [next, last] = [[1, 2], [2, 0], [0, 1]][own];
                let (left, right, twin) = (corners[next], corners[last], neighbours[next]);
                self.update(triangle, left, [vertex, right]);
                // Else only the edge leads to the right one, and the triangle beyond it has that on its left.
                if self.settled[left as usize]
                    || twin == WALL
                    || !passable(twin)
                    || !self.are_alike(triangle, twin)
                {
                    self.update(triangle, right, [vertex, left]);
                }
            }
        }
    }

    /// Whether going along the edge between two triangles is the same in both.
    #[inline(always)]
    fn are_alike(&self, one: u32, other: u32) -> bool {
        self.routing.as_ref().is_none_or(|Routing { passages, .. }| {
            passages.through(one) == passages.through(other) && !self.mesh.has_escalators
        })
    }

    /// Tells whether the offer was better than what the vertex had.
    #[inline(always)]
    fn offer(&mut self, vertex: u32, Approach { direction, distance }: Approach) -> bool {
        let margin = if self.settled[vertex as usize] { WORTH_REPEATING } else { 0.0 };
        let node = &mut self.nodes[vertex as usize];
        let is_better = distance + margin < node.distance && node.doors >= self.doors;
        if is_better {
            *node = Node { direction, distance, doors: self.doors };
            self.resume(vertex);
        }
        is_better
    }

    /// Offers `vertex` the ways through one triangle, of whose other corners the first has just
    /// been settled.
    #[inline(always)]
    fn update(&mut self, triangle: u32, vertex: u32, ends: [u32; 2]) {
        let (v, a, b) = (vertex as usize, ends[0] as usize, ends[1] as usize);
        let is_earlier = self.nodes[v].distance <= self.nodes[a].distance;
        if is_earlier && !self.settled[b] {
            return;
        }
        let (vertices, here) = (&self.mesh.vertices, self.mesh.vertices[v]);
        let (to_a, to_b) = (vertices[a] - here, vertices[b] - here);
        // Only at an obtuse corner can a later vertex better an earlier one.
        if is_earlier && to_a.dot(to_b) >= 0.0 {
            return;
        }
        let (mut through, mut tolls) = ([None; 2], [0.0; 2]);
        if let Some(routing) = &self.routing
            && let Some(number) = routing.passages.through(triangle)
        {
            let passage = &routing.passages.all()[number as usize];
            let toll = routing.tolls.get(number as usize).copied().unwrap_or(0.0);
            let is_from_left = passage.has_on_left(here);
            for (n, end) in [a, b].into_iter().enumerate() {
                if passage.has_on_left(vertices[end]) != is_from_left {
                    (through[n], tolls[n]) = (Some((number, is_from_left, toll)), toll);
                }
            }
        }
        let length = to_a.length();
        let distance =
            self.nodes[a].distance + tolls[0] + length * mean(self.costs[v], self.costs[a]);
        let across = self.settled[b].then(|| self.across(v, [a, b], tolls)).flatten();
        let (way, share) = across
            .filter(|(way, _)| way.distance < distance)
            .unwrap_or((Approach { direction: to_a / length, distance }, 0.0));
        let is_barred =
            self.routing.is_some() && self.mesh.is_against_belt(triangle, way.direction);
        if !is_barred
            && self.offer(vertex, way)
            && let Some(Routing { trail, harm, .. }) = &mut self.routing
        {
            let nearer = usize::from(share > 0.5);
            let (to, offset) = (ends[nearer], [to_a, to_b][nearer]);
            let (node, cost) = (self.nodes[to as usize], self.costs[v]);
            // Where every metre costs the same, the march has measured the length already.
            let metres = if self.costs[a] == cost && self.costs[b] == cost {
                (way.distance - tolls[nearer] - node.distance) / cost
            } else {
                gained(offset, way.direction, node.direction)
            };
            let harm = mean(harm[v], harm[to as usize]);
            trail.extend(vertex, Step { to, metres, harm, through: through[nearer] });
        }
    }

    /// The best way from `v` over the edge from `a` to `b`, and the share of that edge at which it
    /// crosses; none if it is by one of the ends. `tolls` are paid on the way to each.
    ///
    /// The directions at the ends tell how the front is curved along the edge. Taking it as
    /// straight would overstate every distance from a small goal by a share of the edge's length.
    #[inline(always)]
    fn across(&self, v: usize, [a, b]: [usize; 2], tolls: [f32; 2]) -> Option<(Approach, f32)> {
        let (mut start, mut end) = (self.nodes[a], self.nodes[b]);
        (start.distance, end.distance) = (start.distance + tolls[0], end.distance + tolls[1]);
        let (to_a, edge) = (
            self.mesh.vertices[a] - self.mesh.vertices[v],
            self.mesh.vertices[b] - self.mesh.vertices[a],
        );
        let (squared, edge_cost) = (edge.length_squared(), mean(self.costs[a], self.costs[b]));
        let (foot, height) = (-to_a.dot(edge) / squared, to_a.perp_dot(edge).abs() / squared);
        let mean_cost = mean(self.costs[v], edge_cost);
        let share_for = |rise: f32| {
            let share =
                foot - rise * height / (squared * mean_cost * mean_cost - rise * rise).sqrt();
            ((share > 0.0) & (share < 1.0)).then_some(share)
        };
        let rise = end.distance - start.distance;
        let straight = share_for(rise)?;
        // Both are times the edge's length.
        let (turn, sharpest) =
            ((start.direction - end.direction).dot(edge), SHARPEST_FRONT * squared.sqrt());
        let smooth = (start.distance > 0.0) & (end.distance > 0.0) & (turn < sharpest);
        let sag = pick(
            smooth,
            0.5 * greater(turn, -sharpest) * lesser(self.costs[a], self.costs[b]),
            0.0,
        );
        let share = share_for(rise - sag * (1.0 - 2.0 * straight))
            .map_or(straight, |curved| mean(curved, straight));

        let step = to_a + edge * share;
        let cost = mean(self.costs[v], self.costs[a] + (self.costs[b] - self.costs[a]) * share);
        let at_edge = start.distance + rise * share - sag * share * (1.0 - share);
        let metres = step.length();
        let distance = greater(at_edge, lesser(start.distance, end.distance)) + metres * cost;
        (metres > 0.0).then(|| (Approach { direction: step / metres, distance }, share))
    }
}

/// `f32::midpoint` goes by way of `f64`, which is slower.
#[inline(always)]
fn mean(a: f32, b: f32) -> f32 {
    0.5 * (a + b)
}
