//! The few neighbours whom each person notices.
//!
//! Who they are, and that they are in sight, is settled at each regrouping. How much each counts is
//! worked out whenever they are read; and so is sight, once a door has moved or someone was put elsewhere.

use std::hint::select_unpredictable;

use glam::{BVec4A, Vec2, Vec4};
use rayon::prelude::*;

use super::Environment;
use super::grid::{Grid, Hits};
use super::stirring::{DRIFT, Patches};
use crate::floor::sheet::TILES_APART;
use crate::floor::walls::Walls;
use crate::people::Reordering;
use crate::people::bodies::Bodies;
use crate::people::columns::{BATCH, InBatches, LIGHT_BATCH, Slot};

/// The most neighbours that anyone attends to at once (our choice).
pub(crate) const MOST_NOTICED: usize = 8;

/// People who are expected within the radius that is tried first. The nearest few are nearly always among them.
const EXPECTED: f32 = 15.0;

/// For each slot, the nearest others in sight, filled up with the slot itself.
#[derive(Clone, Default)]
pub(crate) struct NearestNeighbours {
    slots: Vec<[Slot; MOST_NOTICED]>,
    /// The [`Environment::upsets`] when they were found.
    upsets: u64,
}

impl NearestNeighbours {
    /// Finds them anew wherever anything has stirred.
    pub fn refresh(&mut self, env: &Environment, bodies: &Bodies) {
        let range = env.setup.emotion.contagion_range;
        let stirred = if self.slots.is_empty() {
            &Patches::EVERYWHERE
        } else {
            &env.stirring.since_regrouping
        };
        self.cover(bodies.len());
        self.upsets = env.upsets;
        if stirred.is_empty() {
            return;
        }
        let awake = stirred.widened(range + DRIFT);
        let included = awake.widened(range).among(bodies);
        let mut grid = Grid::default();
        grid.rebuild(&bodies.position, &included, range / 2.0);
        let people = self.slots.par_iter_mut().enumerate().in_batches(BATCH);
        people.for_each_init(Hits::default, |hits, (me, nearest)| {
            if awake.contains(bodies.position[me]) {
                let likely = (EXPECTED / (std::f32::consts::PI * bodies.density[me])).sqrt();
                let mut within =
                    |radius| nearest_in_sight(&grid, bodies, &env.walls, me, radius, hits);
                *nearest = within(likely.min(range));
                if likely < range && nearest[MOST_NOTICED - 1] == me as Slot {
                    *nearest = within(range);
                }
            }
        });
    }

    /// Gives newcomers nobody.
    fn cover(&mut self, slots: usize) {
        self.slots.extend((self.slots.len()..slots).map(|slot| [slot as Slot; MOST_NOTICED]));
    }

    pub fn reorder(&mut self, order: &Reordering) {
        if self.slots.is_empty() {
            return;
        }
        self.cover(order.new.len());
        let renumbered = |(me, &old): (usize, &Slot)| {
            let new = self.slots[old as usize].map(|other| order.new[other as usize]);
            new.map(|other| if other == Slot::MAX { me as Slot } else { other })
        };
        self.slots =
            order.old.par_iter().enumerate().in_batches(LIGHT_BATCH).map(renumbered).collect();
    }

    /// The neighbours as they stand now.
    pub fn read<'a>(&'a self, env: &'a Environment, bodies: &'a Bodies) -> Neighbourhood<'a> {
        let (walls, range) = (&env.walls, env.setup.emotion.contagion_range);
        Neighbourhood {
            nearest: &self.slots,
            bodies,
            walls,
            range,
            is_upset: self.upsets != env.upsets,
        }
    }

    /// Forgets everyone, when nothing reads neighbours.
    pub fn clear(&mut self) {
        self.slots.clear();
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }
}

#[inline(always)]
fn nearest_in_sight(
    grid: &Grid,
    bodies: &Bodies,
    walls: &Walls,
    me: usize,
    radius: f32,
    hits: &mut Hits,
) -> [Slot; MOST_NOTICED] {
    let here = bodies.position[me];
    let found = grid.around(walls.sheet(), here, radius, hits);
    let mut nearest = nearest_few(me as Slot, found);
    if walls.are_beyond(here, radius) {
        return nearest;
    }
    // Most often the nearest are in sight, and then the others need no test.
    let is_seen =
        |other: Slot| other == me as Slot || walls.in_sight(here, bodies.position[other as usize]);
    if let Some(hidden) = nearest.iter().position(|&other| !is_seen(other)) {
        let is_kept = |other| {
            nearest[..hidden].contains(&other) || other != nearest[hidden] && is_seen(other)
        };
        found.retain(|&(other, _)| is_kept(other));
        nearest = nearest_few(me as Slot, found);
    }
    nearest
}

/// The nearest of `found` (slot and squared distance), but for `me`.
///
/// Which are nearest cannot be predicted, so this takes no branch on it: each is merged into a
/// sorted list by minima and maxima, with its index in the lowest bits of its distance.
#[inline]
fn nearest_few(me: Slot, found: &[(Slot, f32)]) -> [Slot; MOST_NOTICED] {
    const INDEX: u32 = (1 << 14) - 1;
    let mut keys = [f32::INFINITY; MOST_NOTICED];
    for (index, &(other, squared)) in (0..INDEX).zip(found) {
        // The offset keeps a distance of 0 from becoming a subnormal number.
        let key = f32::from_bits((squared + 0.01).to_bits() & !INDEX | index);
        let key = if other == me { f32::INFINITY } else { key };
        let before = keys;
        for n in 0..MOST_NOTICED {
            let pushed = if n > 0 && before[n - 1] > key { before[n - 1] } else { key };
            keys[n] = if pushed < before[n] { pushed } else { before[n] };
        }
    }
    let mut nearest = [me; MOST_NOTICED];
    for (nearest, key) in nearest.iter_mut().zip(keys) {
        // Infinity has an index of 0.
        let found = found.get((key.to_bits() & INDEX) as usize).map_or(me, |found| found.0);
        *nearest = select_unpredictable(key < f32::INFINITY, found, me);
    }
    nearest
}

/// Reads the noticed neighbours as they stand now.
#[derive(Clone, Copy)]
pub(crate) struct Neighbourhood<'a> {
    nearest: &'a [[Slot; MOST_NOTICED]],
    pub bodies: &'a Bodies,
    pub walls: &'a Walls,
    /// Metres at which a neighbour's closeness has faded to nothing.
    pub range: f32,
    /// They may no longer be in sight.
    is_upset: bool,
}

/// One person's neighbours, filled up with entries of closeness 0, so that a weighted sum needs no branch.
pub(crate) struct Noticed {
    pub slots: [Slot; MOST_NOTICED],
    /// 1 beside the person, 0 at the range.
    pub closeness: [f32; MOST_NOTICED],
}

impl Neighbourhood<'_> {
    /// Each neighbour's slot and closeness.
    #[inline]
    pub fn of(self, me: usize) -> impl Iterator<Item = (usize, f32)> + use<> {
        self.padded(me).filter(|&(_, closeness)| closeness > 0.0)
    }

    /// The same, with the entries of closeness 0.
    #[inline(always)]
    pub fn padded(self, me: usize) -> impl Iterator<Item = (usize, f32)> + use<> {
        let Noticed { slots, closeness } = self.noticed(me);
        (0..MOST_NOTICED).map(move |n| (slots[n] as usize, closeness[n]))
    }

    /// Those who were nearest at the last regrouping, filled up with `me`.
    #[inline(always)]
    pub fn slots(self, me: usize) -> [Slot; MOST_NOTICED] {
        self.nearest.get(me).copied().unwrap_or([me as Slot; MOST_NOTICED])
    }

    #[inline(always)]
    pub fn noticed(self, me: usize) -> Noticed {
        let position = &self.bodies.position[..];
        let present = &self.bodies.present[..position.len()];
        let (here, slots) = (position[me], self.slots(me));
        let (mut closeness, fading) = ([0.0; MOST_NOTICED], 1.0 / (self.range * self.range));
        for first in [0, 4] {
            let of = |n: usize| slots[first + n] as usize;
            let (a, b, c, d) = (position[of(0)], position[of(1)], position[of(2)], position[of(3)]);
            let (east, north) =
                (Vec4::new(a.x, b.x, c.x, d.x) - here.x, Vec4::new(a.y, b.y, c.y, d.y) - here.y);
            let mut squared = east * east + north * north;
            if squared.cmpgt(Vec4::splat(TILES_APART * TILES_APART)).any() {
                squared = self.squares_in_plan(here, [a, b, c, d]);
            }
            let counts = |n: usize| present[of(n)] & (of(n) != me);
            let counts = BVec4A::new(counts(0), counts(1), counts(2), counts(3));
            let close = Vec4::select(counts, (1.0 - squared * fading).max(Vec4::ZERO), Vec4::ZERO);
            close.write_to_slice(&mut closeness[first..]);
        }
        let mut noticed = Noticed { slots, closeness };
        if self.is_upset {
            self.hide(here, &mut noticed);
        }
        noticed
    }

    /// The squared metres to four people, of whom some are on another tile.
    #[inline(never)]
    fn squares_in_plan(self, here: Vec2, others: [Vec2; 4]) -> Vec4 {
        let sheet = self.walls.sheet();
        let here = sheet.plan(here);
        others.map(|there| sheet.plan(there).distance_squared(here)).into()
    }

    /// Strikes out those who are out of sight.
    #[inline(never)]
    fn hide(self, here: Vec2, noticed: &mut Noticed) {
        for (&other, closeness) in noticed.slots.iter().zip(&mut noticed.closeness) {
            if *closeness > 0.0 && !self.walls.in_sight(here, self.bodies.position[other as usize])
            {
                *closeness = 0.0;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_nearest_few_are_those_that_sorting_gives(mut squared in prop::collection::vec(0u8..100, 0..60)) {
            let found: Vec<_> = (0..).zip(&squared).map(|(slot, &d)| (slot, f32::from(d) / 25.0)).collect();
            let nearest = nearest_few(0, &found).into_iter().take_while(|&slot| slot != 0);
            let distances: Vec<u8> = nearest.map(|slot| squared[slot as usize]).collect();
            squared.drain(..squared.len().min(1));
            squared.sort_unstable();
            squared.truncate(MOST_NOTICED);
            prop_assert_eq!(distances, squared);
        }
    }
}
