//! Finds the stretches of a floor that people can only use in one direction at a time: a narrow
//! passage, or several with no room between them. Every constant here is our choice.

use glam::Vec2;

use super::mesh::Mesh;
use super::passages::Passages;
use super::triangle::WALL;

/// Metres free for a body's centre, above which two streams pass each other well enough.
const NARROW: f32 = 1.0;
/// The floor between two passages is a room, not a corridor, if it has more triangles than this.
const MOST_TRIANGLES: usize = 600;

/// Where a narrow passage lies in its lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct InLane {
    pub lane: u32,
    /// Whether whoever walks from the lane's start to its end crosses the passage from the left.
    pub runs_from_left: bool,
    /// Metres from the lane's start, and to its end.
    pub before: f32,
    pub after: f32,
}

/// A passage, and whether its left side is meant.
type Side = (u32, bool);

/// By passage; nothing for those that are not narrow.
pub(crate) struct Lanes(Vec<Option<InLane>>);

impl Lanes {
    /// Where a passage lies in a lane, if it is narrow.
    #[inline]
    pub fn of(&self, passage: u32) -> Option<InLane> {
        self.0[passage as usize]
    }

    pub fn find(mesh: &Mesh, passages: &Passages) -> Self {
        let mut triangles = vec![Vec::new(); passages.all().len()];
        for triangle in 0..mesh.triangles.len() as u32 {
            if let Some(passage) = passages.through(triangle) {
                triangles[passage as usize].push(triangle);
            }
        }
        let all = passages.all();
        let is_narrow = |passage: u32| all[passage as usize].width() < NARROW;
        let apart = |a: u32, b: u32| all[a as usize].middle().distance(all[b as usize].middle());
        let joined = |side @ (passage, _): Side| {
            let (other, area) = beyond(mesh, passages, &triangles[passage as usize], side)?;
            (is_narrow(other.0) && area < NARROW * apart(passage, other.0)).then_some(other)
        };
        let mut lanes = vec![None; all.len()];
        for first in (0..all.len() as u32).filter(|&passage| is_narrow(passage)) {
            if lanes[first as usize].is_some() {
                continue;
            }
            let place =
                |runs_from_left, before| InLane { lane: first, runs_from_left, before, after: 0.0 };
            lanes[first as usize] = Some(place(true, 0.0));
            let mut members = vec![first];
            // Back to the start, then on to the end.
            let [start, end] = [true, false].map(|is_back| {
                let (mut side, mut metres) = ((first, is_back), 0.0);
                while let Some((next, is_left)) =
                    joined(side).filter(|s| lanes[s.0 as usize].is_none())
                {
                    metres += apart(side.0, next) * if is_back { -1.0 } else { 1.0 };
                    lanes[next as usize] = Some(place(is_left != is_back, metres));
                    members.push(next);
                    side = (next, !is_left);
                }
                metres
            });
            for member in members {
                if let Some(place) = &mut lanes[member as usize] {
                    (place.before, place.after) = (place.before - start, end - place.before);
                }
            }
        }
        Self(lanes)
    }
}

/// The one other passage that bounds the floor on this side, and the m² between the two.
fn beyond(mesh: &Mesh, passages: &Passages, own: &[u32], side: Side) -> Option<(Side, f32)> {
    let side_of = |passage: u32, triangle: u32| -> Side {
        (passage, passages.all()[passage as usize].has_on_left(mesh.centre(triangle)))
    };
    let beside = |triangle: u32| {
        mesh.triangles[triangle as usize].neighbours.into_iter().filter(|&other| other != WALL)
    };
    let mut between: Vec<u32> = own.iter().flat_map(|&triangle| beside(triangle)).collect();
    between.retain(|&other| !own.contains(&other) && side_of(side.0, other) == side);
    between.sort_unstable();
    between.dedup();
    let (mut next, mut far) = (0, None);
    while let Some(&triangle) = between.get(next) {
        (between.len() <= MOST_TRIANGLES).then_some(())?;
        for other in beside(triangle) {
            match passages.through(other) {
                None if !between.contains(&other) => between.push(other),
                Some(passage) if passage != side.0 => {
                    (far.get_or_insert(side_of(passage, triangle)).0 == passage).then_some(())?;
                }
                _ => {}
            }
        }
        next += 1;
    }
    let area = |&triangle: &u32| {
        let corners = mesh.triangles[triangle as usize].corners;
        let [a, b, c]: [Vec2; 3] = corners.map(|vertex| mesh.vertices[vertex as usize]);
        (b - a).perp_dot(c - a).abs() / 2.0
    };
    Some((far?, between.iter().map(area).sum()))
}
