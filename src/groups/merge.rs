//! The second half of a regrouping: what has come together is merged, and what is then too large is
//! cut into compact groups.

use glam::Vec2;
use rayon::prelude::*;

use super::{GroupingInput, Groups};
use crate::people::columns::{BATCH, InBatches, Slot};
use crate::space::stirring::Patches;
use crate::space::tree::Tree;

/// A set that is too large is cut into groups about this full, which leaves room for joiners
/// (our choice).
const FILL: f32 = 0.8;

/// A group, by its row; or a person alone, by its slot counted on from the last row.
type Unit = u32;

/// Two units with a link between them. Links sort by the distance between the units' centres.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    distance_bits: u32,
    units: [Unit; 2],
}

impl Groups {
    pub(super) fn merge(&mut self, tree: &Tree, input: &GroupingInput, awake: &Patches) {
        let rows = self.table.len() as Unit;
        let mut links = self.links(tree, input, awake);
        let sizes = self.table.iter().map(|group| group.members.len() as u32);
        let mut sets = Sets::new(sizes.chain(std::iter::repeat_n(1, self.row.len())));

        // Those alone link up without limit, so that a new mass of people is cut as a whole.
        links.retain(|&Link { units: [a, b], .. }| {
            let both_alone = a >= rows && b >= rows;
            if both_alone {
                sets.unite(a, b);
            }
            !both_alone
        });
        links.par_sort_unstable();
        for &Link { units: [a, b], .. } in &links {
            if (sets.size(a) + sets.size(b)) as usize <= input.rule.max_size {
                sets.unite(a, b);
            }
        }
        // Nobody stays alone beside a group just because it is full: it is cut in two.
        for &Link { units: [a, b], .. } in &links {
            if sets.size(a) == 1 {
                sets.unite(a, b);
            }
        }
        for set in sets.united().chunk_by(|a, b| a.0 == b.0) {
            self.unite(set.iter().map(|&(_, unit)| unit), rows, input);
        }
    }

    /// The links that could lead to a merger. Of two groups that fit into one, the smaller is at
    /// most half full, so only such groups need look around.
    fn links(&self, tree: &Tree, input: &GroupingInput, awake: &Patches) -> Vec<Link> {
        let unit = |slot: Slot| match self.row_of(slot as usize) {
            Some(row) => (row as Unit, self.table[row].members.len(), self.table[row].centre),
            None => (self.table.len() as Unit + slot, 1, input.place(slot)),
        };
        let is_looking = |me: Slot| {
            input.people.bodies.present[me as usize] && awake.contains(input.position(me))
        };
        let look_around = |mut links: Vec<Link>, me: Slot| {
            let members =
                self.of(me as usize).map_or(std::slice::from_ref(&me), |group| &group.members);
            if 2 * members.len() > input.rule.max_size || members[0] != me {
                return links;
            }
            let (mine, size, centre) = unit(me);
            input.for_each_near_any(tree, members, is_looking, |other, is_linked| {
                let (theirs, their_size, their_centre) = unit(other);
                let fits = size == 1 || size + their_size <= input.rule.max_size;
                let link = Link {
                    distance_bits: centre.distance_squared(their_centre).to_bits(),
                    units: [mine, theirs],
                };
                if (size, mine) < (their_size, theirs)
                    && fits
                    && links.last() != Some(&link)
                    && is_linked()
                {
                    links.push(link);
                }
            });
            links
        };
        let slots = (0..self.row.len() as Slot).into_par_iter().in_batches(BATCH);
        slots.fold(Vec::new, look_around).flatten_iter().collect()
    }

    /// Makes one group of `units`, or several if they are too many. The largest group among them
    /// passes its id to whichever holds most of its members.
    fn unite(
        &mut self,
        units: impl Iterator<Item = Unit> + Clone,
        rows: Unit,
        input: &GroupingInput,
    ) {
        let groups = units.clone().filter(|&unit| unit < rows);
        let heir = groups.max_by_key(|&row| {
            let group = &self.table[row as usize];
            (group.members.len(), std::cmp::Reverse(group.id))
        });
        let mut members = Vec::new();
        for unit in units {
            match unit.checked_sub(rows) {
                Some(slot) => members.push(slot),
                None => members.append(&mut self.table[unit as usize].members),
            }
        }
        let mut pieces = cut(&mut members, input);
        if let Some(row) = heir {
            pieces.sort_by_cached_key(|piece| {
                piece.iter().filter(|&&member| self.row[member as usize] == row).count()
            });
            let group = &mut self.table[row as usize];
            group.members = pieces.pop().unwrap_or_default();
            group.members.iter().for_each(|&member| self.row[member as usize] = row);
            group.measure(input);
        }
        pieces.into_iter().for_each(|piece| self.found(piece, input));
    }
}

/// Cuts people into compact sets of at most `max_size`, across the longer side each time.
fn cut(members: &mut [Slot], input: &GroupingInput) -> Vec<Vec<Slot>> {
    if members.len() <= input.rule.max_size {
        return vec![members.to_vec()];
    }
    let bounds = |(min, max): (Vec2, Vec2), p: Vec2| (min.min(p), max.max(p));
    let (min, max) =
        members.iter().map(|&member| input.place(member)).fold((Vec2::MAX, Vec2::MIN), bounds);
    let long = usize::from((max - min).y > (max - min).x);
    let pieces =
        (members.len() as f32 / (FILL * input.rule.max_size as f32).ceil()).ceil() as usize;
    let middle = members.len() * (pieces / 2) / pieces;
    members.select_nth_unstable_by(middle, |&a, &b| {
        let (p, q) = (input.place(a), input.place(b));
        p[long].total_cmp(&q[long]).then(p[1 - long].total_cmp(&q[1 - long])).then(a.cmp(&b))
    });
    let (first, second) = members.split_at_mut(middle);
    let (mut pieces, more) = if first.len() > 16 * BATCH {
        rayon::join(|| cut(first, input), || cut(second, input))
    } else {
        (cut(first, input), cut(second, input))
    };
    pieces.extend(more);
    pieces
}

/// Union-find over units, counting the people in each set. A set's root is its lowest unit, so the
/// outcome does not depend on the order in which the tree reported links.
struct Sets {
    parent: Vec<Unit>,
    people: Vec<u32>,
    joined: Vec<Unit>,
}

impl Sets {
    fn new(people: impl Iterator<Item = u32>) -> Self {
        let people: Vec<u32> = people.collect();
        Self { parent: (0..people.len() as Unit).collect(), people, joined: Vec::new() }
    }

    fn root(&mut self, mut unit: Unit) -> Unit {
        while self.parent[unit as usize] != unit {
            let grandparent = self.parent[self.parent[unit as usize] as usize];
            self.parent[unit as usize] = grandparent;
            unit = grandparent;
        }
        unit
    }

    fn size(&mut self, unit: Unit) -> u32 {
        let root = self.root(unit);
        self.people[root as usize]
    }

    fn unite(&mut self, a: Unit, b: Unit) {
        let (a, b) = (self.root(a), self.root(b));
        if a != b {
            self.parent[a.max(b) as usize] = a.min(b);
            self.people[a.min(b) as usize] += self.people[a.max(b) as usize];
            self.joined.extend([a, b]);
        }
    }

    /// (root, unit) for every unit that is no longer by itself, sorted.
    fn united(mut self) -> Vec<(Unit, Unit)> {
        let joined = std::mem::take(&mut self.joined);
        let mut pairs: Vec<_> = joined.into_iter().map(|unit| (self.root(unit), unit)).collect();
        pairs.par_sort_unstable();
        pairs.dedup();
        pairs
    }
}
