//! Finds each person's nearest few in sight: for a block at once, and then one by one for those whom
//! a wall, a seam or the edge of a crowd leaves in doubt.
//!
//! Which are nearest cannot be predicted, so no branch is taken on it. Each candidate is merged into a
//! sorted list by minima and maxima, with its index in the lowest bits of its distance.

use std::hint::select_unpredictable;

use multiversion::multiversion;

use crate::floor::walls::Walls;
use crate::people::bodies::Bodies;
use crate::people::columns::Slot;
use crate::space::grid::{Block, Entry, Grid, Hits};
use crate::terms::branchless::{LANES, block_of, greater, lesser, pick, set_bits};

/// The most neighbours that anyone attends to at once (our choice).
pub(crate) const MOST_NOTICED: usize = 8;
/// People who are expected within the radius that is tried first. The nearest few are nearly always among them.
const EXPECTED: f32 = 15.0;
/// The bits of a key that hold an index.
const INDEX: u32 = (1 << 14) - 1;

type Nearest = [Slot; MOST_NOTICED];

pub(super) struct Search<'a> {
    pub grid: &'a Grid,
    pub bodies: &'a Bodies,
    pub walls: &'a Walls,
    /// Metres.
    pub range: f32,
}

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Memory {
    candidates: Vec<Entry>,
    hits: Hits,
}

impl Search<'_> {
    /// Renews the `nearest` of those from the slot `first` on who have a bit in `chosen`.
    pub fn for_block(
        &self,
        first: usize,
        chosen: u8,
        nearest: &mut [Nearest],
        memory: &mut Memory,
    ) {
        if chosen == 0 {
            return;
        }
        let Self { grid, bodies, walls, range } = *self;
        let Memory { candidates, hits } = memory;
        let thinnest = block_of(&bodies.density, first).into_iter().fold(f32::MAX, lesser);
        let radius = (EXPECTED / (std::f32::consts::PI * thinnest)).sqrt().min(range);
        let block = Block::new(&bodies.position, first, chosen);
        let candidates = grid.near_any(&block, radius, candidates);
        let keys = keys_in_lanes(&block, candidates, radius);
        for lane in set_bits(chosen) {
            let (me, here) = (first + lane, bodies.position[first + lane]);
            let slot_of = |index: usize| Some(candidates.get(index)?.slot);
            let mut found = slots(me as Slot, std::array::from_fn(|n| keys[n][lane]), slot_of);
            // A key is the squared distance to within a small share.
            let furthest = lesser(keys[MOST_NOTICED - 1][lane].sqrt() * 1.01, radius);
            let is_plain = walls.are_beyond(here, furthest)
                || !walls.sheet().is_near_seam(here, radius)
                    && found.iter().all(|&other| self.sees(me, other));
            if !is_plain || candidates.len() > INDEX as usize {
                found = self.for_one(me, radius, hits);
            }
            if radius < range && found[MOST_NOTICED - 1] == me as Slot {
                found = self.for_one(me, range, hits);
            }
            nearest[lane] = found;
        }
    }

    #[inline(never)]
    fn for_one(&self, me: usize, radius: f32, hits: &mut Hits) -> Nearest {
        let here = self.bodies.position[me];
        let found = self.grid.around(self.walls.sheet(), here, radius, hits);
        if !self.walls.are_beyond(here, radius) {
            // Sight is costly, so it is asked only until enough have been seen.
            found.sort_unstable_by_key(|&(other, squared)| {
                (u64::from(squared.to_bits()) << 32) | u64::from(other)
            });
            let others =
                found.iter().map(|&(other, _)| other).filter(|&other| other as usize != me);
            let mut seen = others.filter(|&other| self.sees(me, other)).fuse();
            return std::array::from_fn(|_| seen.next().unwrap_or(me as Slot));
        }
        nearest_few(me as Slot, found)
    }

    #[inline(always)]
    fn sees(&self, me: usize, other: Slot) -> bool {
        let position = &self.bodies.position;
        other == me as Slot || self.walls.in_sight(position[me], position[other as usize])
    }
}

/// The least keys of each lane, among some `candidates`.
#[multiversion(targets("x86_64+avx2"))]
fn keys_in_lanes(block: &Block, candidates: &[Entry], radius: f32) -> [[f32; LANES]; MOST_NOTICED] {
    let block = *block;
    let mut keys = [[f32::INFINITY; LANES]; MOST_NOTICED];
    for (index, &other) in (0..INDEX).zip(candidates) {
        let mut pushed = [0.0; LANES];
        for (lane, pushed) in pushed.iter_mut().enumerate() {
            let (squared, is_near) = block.measure(lane, other, radius);
            *pushed = pick(is_near, key(squared, index), f32::INFINITY);
        }
        for kept in &mut keys {
            for (kept, pushed) in kept.iter_mut().zip(&mut pushed) {
                (*kept, *pushed) = (lesser(*kept, *pushed), greater(*kept, *pushed));
            }
        }
    }
    keys
}

/// The nearest of `found` (slot and squared distance), but for `me`.
#[inline]
fn nearest_few(me: Slot, found: &[(Slot, f32)]) -> Nearest {
    let mut keys = [f32::INFINITY; MOST_NOTICED];
    for (index, &(other, squared)) in (0..INDEX).zip(found) {
        let (key, before) = (pick(other == me, f32::INFINITY, key(squared, index)), keys);
        for n in 0..MOST_NOTICED {
            keys[n] = lesser(if n > 0 { greater(before[n - 1], key) } else { key }, before[n]);
        }
    }
    slots(me, keys, |index| Some(found.get(index)?.0))
}

#[inline(always)]
fn key(squared: f32, index: u32) -> f32 {
    // The offset keeps a distance of 0 from becoming a subnormal number.
    f32::from_bits((squared + 0.01).to_bits() & !INDEX | index)
}

/// Whom the `keys` stand for, and `me` for each that is infinite.
#[inline(always)]
fn slots(me: Slot, keys: [f32; MOST_NOTICED], slot_of: impl Fn(usize) -> Option<Slot>) -> Nearest {
    let mut nearest = [me; MOST_NOTICED];
    for (nearest, key) in nearest.iter_mut().zip(keys) {
        // Infinity has an index of 0.
        let found = slot_of((key.to_bits() & INDEX) as usize).unwrap_or(me);
        *nearest = select_unpredictable(key < f32::INFINITY, found, me);
    }
    nearest
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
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

        #[test]
        fn a_block_finds_those_that_each_would_alone(
            places in prop::collection::vec((1u8..60, 1u8..30), 1..300), density in 0.0f32..8.0,
        ) {
            let ring = |low, high| geo::Rect::new(low, high).to_polygon().exterior().clone();
            let room = geo::Polygon::new(ring((0.0, 0.0), (15.0, 8.0)), vec![ring((7.05, 1.0), (7.1, 7.0))]);
            let place = |&(x, y): &(u8, u8)| (Vec2::new(x.into(), y.into()) / 4.0, 0);
            let mut bodies = crate::people::People::standing(places.iter().map(place)).bodies;
            bodies.density.fill(density);
            let (mut grid, walls, mut memory) = (Grid::default(), Walls::new(&room.into(), &[]), Memory::default());
            grid.rebuild(&bodies.position, &bodies.present, 1.5);
            let search = Search { grid: &grid, bodies: &bodies, walls: &walls, range: 3.0 };
            let mut nearest = vec![[0; MOST_NOTICED]; places.len().min(LANES)];
            search.for_block(0, u8::MAX >> (LANES - nearest.len()), &mut nearest, &mut memory);
            for (me, found) in nearest.into_iter().enumerate() {
                let squared = |other: Slot| bodies.position[me].distance_squared(bodies.position[other as usize]);
                prop_assert_eq!(found.map(squared), search.for_one(me, 3.0, &mut memory.hits).map(squared));
            }
        }
    }
}
