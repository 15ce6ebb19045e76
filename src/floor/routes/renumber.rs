//! Renumbers the mesh in the order in which people are kept. A pass over the crowd then reads it
//! from end to end, instead of missing the cache for every person.

use glam::Vec2;

use super::triangle::{Triangle, WALL};
use crate::floor::order::along_curve;

pub(super) fn renumber(vertices: &mut Vec<Vec2>, triangles: &mut Vec<Triangle>) {
    let new_triangle =
        sort(triangles, |t| t.corners.map(|v| vertices[v as usize]).iter().sum::<Vec2>() / 3.0);
    let new_vertex = sort(vertices, |&vertex| vertex);
    for triangle in triangles {
        triangle.corners = triangle.corners.map(|vertex| new_vertex[vertex as usize]);
        triangle.neighbours =
            triangle.neighbours.map(|t| if t == WALL { WALL } else { new_triangle[t as usize] });
    }
}

/// Sorts by place, and gives each item's new number.
fn sort<T: Copy>(items: &mut Vec<T>, place: impl Fn(&T) -> Vec2) -> Vec<u32> {
    let mut old: Vec<usize> = (0..items.len()).collect();
    old.sort_by_cached_key(|&item| along_curve(place(&items[item])));
    *items = old.iter().map(|&item| items[item]).collect();
    let mut new = vec![0; old.len()];
    old.iter().zip(0..).for_each(|(&was, now)| new[was] = now);
    new
}
