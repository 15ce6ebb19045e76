//! How far a hazard must travel, round walls, to reach each place.

use geo::MultiPolygon;
use glam::Vec2;

use super::march::{March, Node};
use super::mesh::{Mesh, Spot};
use super::target::{Approach, Target};

/// The longest edge of a drawn front, in metres, or as a share of its reach if that is more.
const DRAWN_EDGE: f32 = 0.4;
const DRAWN_SHARE: f32 = 0.05;

/// The plain walking distance from an area.
pub(crate) struct Spread {
    nodes: Vec<Node>,
    source: Target,
    /// By triangle: whether a closed door stops it.
    closed: Vec<bool>,
}

impl Mesh {
    /// Distances from an area, which closed doors stop; `None` if the area is not on the floor.
    pub(crate) fn spread(&self, from: &MultiPolygon<f64>, closed_doors: &[bool]) -> Option<Spread> {
        let (closed, costs) = (self.closed(closed_doors), vec![1.0; self.vertices.len()]);
        let source = Target::new(self, from, &closed, |_| true)?;
        let mut march = March::new(self, &costs);
        source.seeds(self).into_iter().for_each(|(vertex, approach)| march.seed(vertex, approach));
        march.run(|triangle| !closed[triangle as usize]);
        Some(Spread { nodes: march.nodes, source, closed })
    }
}

impl Spread {
    /// The same hazard after doors have opened or closed, when it had spread `reach` metres from
    /// `from`. It keeps what it has reached, and goes on from there without a leap.
    pub(crate) fn resumed(
        &self,
        mesh: &Mesh,
        from: &MultiPolygon<f64>,
        closed_doors: &[bool],
        reach: f32,
    ) -> Option<Self> {
        let (closed, costs) = (mesh.closed(closed_doors), vec![1.0; mesh.vertices.len()]);
        let source = Target::new(mesh, from, &closed, |_| true)?;
        let mut held_up = vec![false; mesh.vertices.len()];
        for (triangle, _) in mesh.triangles.iter().zip(&self.closed).filter(|door| *door.1) {
            triangle.corners.iter().for_each(|&vertex| held_up[vertex as usize] = true);
        }
        let mut march = March::new(mesh, &costs);
        for (node, vertex) in self.nodes.iter().zip(0..).filter(|(node, _)| node.distance <= reach)
        {
            let distance = if held_up[vertex as usize] { reach } else { node.distance };
            march.seed(vertex, Approach { direction: node.direction, distance });
        }
        // A later pass leaves the vertices of an earlier one as they are.
        march.doors += 1;
        source.seeds(mesh).into_iter().for_each(|(vertex, approach)| march.seed(vertex, approach));
        march.run(|triangle| !closed[triangle as usize]);
        let merged = |(old, new): (&Node, Node)| match old.distance <= reach {
            true => *old,
            false => Node { distance: new.distance.max(reach.next_up()), ..new },
        };
        Some(Self {
            nodes: self.nodes.iter().zip(march.nodes).map(merged).collect(),
            source,
            closed,
        })
    }

    /// In metres: 0 inside the area, and infinite where the hazard never gets.
    pub(crate) fn distance(&self, mesh: &Mesh, spot: Spot, p: Vec2) -> f32 {
        self.distance_in_plan(mesh, spot, mesh.plan(p))
    }

    fn distance_in_plan(&self, mesh: &Mesh, spot: Spot, p: Vec2) -> f32 {
        let Some(triangle) = mesh.triangles.get(spot.0 as usize) else { return f32::INFINITY };
        if let Some(approach) = self.source.approach(mesh, spot.0, p) {
            return approach.distance;
        }
        // Half of each corner's slope makes the blend exact for a front of even curvature.
        let estimates = glam::Vec3::from(triangle.corners.map(|vertex| {
            let node = self.nodes[vertex as usize];
            node.distance - 0.5 * node.direction.dot(p - mesh.vertices[vertex as usize])
        }));
        if estimates.is_finite() {
            triangle.weights(mesh.nearest_in(spot.0, p)).dot(estimates).max(0.0)
        } else {
            f32::INFINITY
        }
    }

    /// The way towards the area, round walls; none inside it.
    pub(crate) fn direction(&self, mesh: &Mesh, spot: Spot, p: Vec2) -> Option<Vec2> {
        let corners = mesh.triangles.get(spot.0 as usize)?.corners;
        let of_corners =
            || corners.iter().map(|&vertex| self.nodes[vertex as usize].direction).sum();
        self.source
            .approach(mesh, spot.0, mesh.plan(p))
            .map_or_else(of_corners, |way| way.direction)
            .try_normalize()
    }

    /// Triangles that cover everything within `reach` metres, for drawing.
    pub(crate) fn outline(&self, mesh: &Mesh, reach: f32) -> Vec<[Vec2; 3]> {
        let finest = DRAWN_EDGE.max(DRAWN_SHARE * reach);
        let (mut drawn, mut pending) = (Vec::new(), Vec::new());
        for (triangle, number) in mesh.triangles.iter().zip(0..) {
            let measured = |p: Vec2| (p, self.distance_in_plan(mesh, Spot(number), p));
            pending.push(
                triangle
                    .corners
                    .map(|v| (mesh.vertices[v as usize], self.nodes[v as usize].distance)),
            );
            while let Some(corners @ [a, b, c]) = pending.pop() {
                let size = a.0.distance(b.0).max(b.0.distance(c.0)).max(c.0.distance(a.0));
                let furthest = a.1.max(b.1).max(c.1);
                if furthest - size > reach {
                    continue;
                }
                if furthest <= reach || size <= finest {
                    draw_within(
                        corners.map(|(p, far)| (p + mesh.shift(number), far)),
                        reach,
                        &mut drawn,
                    );
                } else {
                    let [ab, bc, ca] =
                        [(a, b), (b, c), (c, a)].map(|(from, to)| measured(from.0.midpoint(to.0)));
                    pending.extend([[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]);
                }
            }
        }
        drawn
    }

    /// The greatest distance to which it ever gets.
    pub(crate) fn furthest(&self) -> f32 {
        self.distances().filter(|distance| distance.is_finite()).fold(0.0, f32::max)
    }

    /// The distance of each vertex.
    pub(super) fn distances(&self) -> impl Iterator<Item = f32> {
        self.nodes.iter().map(|node| node.distance)
    }
}

/// Adds the part of a triangle that is within `reach`, given each corner and its distance.
fn draw_within([a, b, c]: [(Vec2, f32); 3], reach: f32, drawn: &mut Vec<[Vec2; 3]>) {
    let mut ring = Vec::with_capacity(4);
    for ((from, start), (to, end)) in [(a, b), (b, c), (c, a)] {
        if start <= reach {
            ring.push(from);
        }
        if (start <= reach) != (end <= reach) {
            ring.push(from.lerp(to, (reach - start) / (end - start)));
        }
    }
    drawn.extend((2..ring.len()).map(|i| [ring[0], ring[i - 1], ring[i]]));
}
