//! A k-d tree of those present, built afresh for each regrouping. It has a branch for each run of slots,
//! since those lie close together already, and so all threads can build it.

use glam::Vec2;
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use rayon::prelude::*;

use super::stirring::Patches;
use crate::people::People;
use crate::people::columns::Slot;

/// The fewest slots of a branch, and the most branches: every search looks at the bounds of all.
const BRANCH: usize = 2048;
const MOST_BRANCHES: usize = 48;

pub(crate) struct Tree(Vec<Branch>);

struct Branch {
    min: Vec2,
    max: Vec2,
    /// The immutable kind, because the mutable one cannot hold many points on one line.
    tree: ImmutableKdTree<f32, 2>,
}

impl Tree {
    /// Of those who stand `within` these patches.
    pub fn new(people: &People, within: &Patches) -> Self {
        let (bodies, size) = (&people.bodies, people.slots().div_ceil(MOST_BRANCHES).max(BRANCH));
        let branch = |(run, positions): (usize, &[Vec2])| {
            let (mut entries, mut min, mut max) = (Vec::with_capacity(size), Vec2::MAX, Vec2::MIN);
            for (slot, &p) in (run * size..).zip(positions) {
                if bodies.present[slot] && within.contains(p) {
                    entries.push((slot as Slot, p.to_array()));
                    (min, max) = (min.min(p), max.max(p));
                }
            }
            (!entries.is_empty()).then_some(())?;
            Some(Branch { min, max, tree: ImmutableKdTree::new_from_entries(&entries).ok()? })
        };
        Self(bodies.position.par_chunks(size).enumerate().filter_map(branch).collect())
    }

    /// Visits everyone within `radius` of `p`, in no order to rely on.
    pub fn for_each_within(&self, p: Vec2, radius: f32, mut visit: impl FnMut(Slot)) {
        let (point, low, high) = (p.to_array(), p - radius, p + radius);
        for Branch { min, max, tree } in &self.0 {
            if (low.cmple(*max) & high.cmpge(*min)).all() {
                tree.query(&point)
                    .within::<SquaredEuclidean<f32>>(radius * radius)
                    .unsorted()
                    .visit(|hit| visit(hit.item));
            }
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
