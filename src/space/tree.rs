//! A k-d tree of those present, built afresh for each regrouping.

use glam::Vec2;
use kiddo::{ImmutableKdTree, SquaredEuclidean};

use super::stirring::Patches;
use crate::people::People;
use crate::people::columns::Slot;

/// Below this many people, building on one thread is quicker.
const PARALLEL_FROM: usize = 4096;

/// The immutable tree, because the mutable one cannot hold many points on one line.
pub(crate) struct Tree(Option<ImmutableKdTree<f32, 2>>);

impl Tree {
    /// Of those who stand `within` these patches.
    pub fn new(people: &People, within: &Patches) -> Self {
        let entries = people.select(|slot| {
            let p = people.bodies.position[slot];
            within.contains(p).then_some((slot as Slot, p.to_array()))
        });
        Self(match entries.len() {
            0 => None,
            1..PARALLEL_FROM => ImmutableKdTree::new_from_entries(&entries).ok(),
            _ => ImmutableKdTree::new_from_entries_parallel(&entries).ok(),
        })
    }

    /// Visits everyone within `radius` of `p`, in no order to rely on.
    pub fn for_each_within(&self, p: Vec2, radius: f32, mut visit: impl FnMut(Slot)) {
        if let Some(tree) = &self.0 {
            let point = p.to_array();
            tree.query(&point)
                .within::<SquaredEuclidean<f32>>(radius * radius)
                .unsorted()
                .visit(|hit| visit(hit.item));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::terms::{Chance, Purpose};

    #[test]
    fn agrees_with_brute_force_on_scatters_lines_and_heaps() {
        let mut chance = Chance::new(1, 0, 0, Purpose::Placement);
        for (count, spread) in
            [(5000, [60.0, 60.0]), (300, [50.0, 0.0]), (300, [0.0, 0.0]), (1, [1.0, 1.0])]
        {
            let mut place = || Vec2::new(chance.unit(), chance.unit()) * Vec2::from(spread);
            let people = People::standing((0..count).map(|_| (place(), 0)));
            let (tree, positions) =
                (Tree::new(&people, &Patches::EVERYWHERE), &people.bodies.position);
            for &p in positions.iter().take(50) {
                let mut found = Vec::new();
                tree.for_each_within(p, 1.5, |slot| found.push(slot));
                found.sort_unstable();
                let near = |&slot: &Slot| positions[slot as usize].distance_squared(p) <= 2.25;
                assert_eq!(found, (0..count).filter(near).collect::<Vec<_>>());
            }
        }
    }
}
