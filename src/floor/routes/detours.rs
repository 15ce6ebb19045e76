//! Which passages there is a way round. A toll on any other changes nobody's route, so no field need be
//! drawn for it.

use super::footing::Footing;
use super::mesh::Mesh;
use super::passages::Passages;
use super::triangle::WALL;

/// The floor as a graph, with every door open. Its first nodes are the passages, and the others are the
/// parts between them.
pub(crate) struct Junctions {
    /// By triangle.
    nodes: Vec<u32>,
    neighbours: Vec<Vec<u32>>,
}

impl Junctions {
    pub(crate) fn new(mesh: &Mesh, passages: &Passages) -> Self {
        let triangles = || 0..mesh.triangles.len() as u32;
        let parts =
            mesh.number_parts(&Vec::from_iter(triangles().map(|t| passages.through(t).is_some())));
        let (mut nodes, mut count) = (Vec::new(), passages.all().len() as u32);
        for (triangle, part) in triangles().zip(parts) {
            // A part's number is that of its first triangle.
            let known = passages.through(triangle).or_else(|| nodes.get(part as usize).copied());
            nodes.push(known.unwrap_or(count));
            count += u32::from(known.is_none());
        }
        let mut neighbours = vec![Vec::new(); count as usize];
        for (triangle, &node) in mesh.triangles.iter().zip(&nodes) {
            for other in triangle.neighbours.into_iter().filter(|&other| other != WALL) {
                let (other, known) = (nodes[other as usize], &mut neighbours[node as usize]);
                if other != node && !known.contains(&other) {
                    known.push(other);
                }
            }
        }
        Self { nodes, neighbours }
    }

    /// Whether the `goal` can be reached from both sides of a passage without going through it.
    pub(crate) fn has_way_round(&self, passage: u32, goal: &Footing) -> bool {
        let mut is_reached = vec![false; self.neighbours.len()];
        let mut pending: Vec<u32> =
            goal.triangles.iter().map(|&(t, _)| self.nodes[t as usize]).collect();
        while let Some(node) = pending.pop() {
            if node != passage && !std::mem::replace(&mut is_reached[node as usize], true) {
                pending.extend(&self.neighbours[node as usize]);
            }
        }
        self.neighbours[passage as usize].iter().filter(|&&side| is_reached[side as usize]).count()
            > 1
    }
}
