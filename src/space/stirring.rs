//! Where on the floor anything is going on. Reads the bodies on each tick. Whoever is far from all of
//! it sleeps: walking, grouping and the search for neighbours pass it over, since they would only give
//! what they gave before.

use crate::terms::branchless::rounded;
use std::borrow::Cow;

use glam::Vec2;
use rayon::prelude::*;

use crate::floor::sheet::Sheet;
use crate::people::People;
use crate::people::bodies::Bodies;
use crate::people::columns::{InBatches, LIGHT_BATCH};

/// Metres by which the effects of a tick may lie from where something was seen to stir as it began.
pub(crate) const DRIFT: f32 = 2.0;
/// Metres along a cell.
const CELL: f32 = 2.0;
/// Cells along the raster. It wraps round, so on a larger floor some are woken needlessly.
const SIDE: usize = u128::BITS as usize;
/// About so many slots are looked at first. If this share of them stirs, too few could sleep to be worth finding.
const SAMPLED: usize = 64;
const BUSY: f32 = 0.7;

/// A part of the floor, as a bit for each cell.
#[derive(Clone, PartialEq)]
pub(crate) struct Patches([u128; SIDE]);

impl Patches {
    pub const EVERYWHERE: Self = Self([u128::MAX; SIDE]);
    const NOWHERE: Self = Self([0; SIDE]);

    /// The cells that hold some `places`.
    pub fn at(places: impl Iterator<Item = Vec2>) -> Self {
        let mut patches = Self::NOWHERE;
        places.for_each(|p| patches.insert(p));
        patches
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::NOWHERE
    }

    pub fn is_everywhere(&self) -> bool {
        *self == Self::EVERYWHERE
    }

    #[inline(always)]
    pub fn contains(&self, p: Vec2) -> bool {
        let [column, row] = cell_of(p);
        self.0[row] >> column & 1 == 1
    }

    /// By slot: whether the person is present, and in it.
    pub fn among<'a>(&self, bodies: &'a Bodies) -> Cow<'a, [bool]> {
        if self.is_everywhere() {
            return Cow::Borrowed(&bodies.present);
        }
        let people = bodies.position.par_iter().zip(&bodies.present).in_batches(4 * LIGHT_BATCH);
        Cow::Owned(people.map(|(&p, &present)| present & self.contains(p)).collect())
    }

    fn insert(&mut self, p: Vec2) {
        let [column, row] = cell_of(p);
        self.0[row] |= 1 << column;
    }

    /// With all that lies within so many metres.
    pub fn widened(&self, metres: f32) -> Self {
        if self.is_everywhere() {
            return Self::EVERYWHERE;
        }
        let mut rows = self.0;
        for _ in 0..((metres / CELL).ceil() as usize).min(SIDE / 2) {
            let wider = rows.map(|row| row | row.rotate_left(1) | row.rotate_right(1));
            rows = std::array::from_fn(|n| {
                wider[(n + SIDE - 1) % SIDE] | wider[n] | wider[(n + 1) % SIDE]
            });
        }
        Self(rows)
    }

    fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(row, more)| *row |= more);
    }
}

#[inline(always)]
fn cell_of(p: Vec2) -> [usize; 2] {
    [p.x, p.y].map(|metres| rounded(metres * (1.0 / CELL)) as usize % SIDE)
}

#[derive(Clone)]
pub(crate) struct Stirring {
    /// On this tick.
    pub now: Patches,
    pub since_regrouping: Patches,
    /// What has been noted for the next tick.
    pending: Patches,
    /// People never sleep at a seam, for what stirs beyond it lies elsewhere on the sheet.
    seams: Patches,
}

impl Stirring {
    pub fn new(sheet: &Sheet) -> Self {
        let mut seams = Patches::NOWHERE;
        for [a, b] in sheet.tiles.iter().flat_map(|tile| &tile.seams).map(|seam| seam.edge) {
            let points = (4.0 * a.distance(b) / CELL) as u32 + 1;
            (0..=points).for_each(|n| seams.insert(a.lerp(b, n as f32 / points as f32)));
        }
        let all = || Patches::EVERYWHERE;
        Self { now: all(), since_regrouping: all(), pending: all(), seams }
    }

    /// Something has changed at `p` that its people's bodies do not show: someone has come or gone.
    pub fn note(&mut self, p: Vec2) {
        for patches in [&mut self.now, &mut self.since_regrouping, &mut self.pending] {
            patches.insert(p);
        }
    }

    pub fn wake_everyone(&mut self) {
        for patches in [&mut self.now, &mut self.since_regrouping, &mut self.pending] {
            *patches = Patches::EVERYWHERE;
        }
    }

    /// Finds what stirs on this tick. Call it once the wishes are known.
    pub fn survey(&mut self, people: &People) {
        let bodies = &people.bodies;
        let sample = (0..bodies.len()).step_by(bodies.len() / SAMPLED + 1);
        let (sampled, stirring) =
            (sample.len(), sample.filter(|&slot| stirs(bodies, slot)).count());
        self.now = std::mem::replace(&mut self.pending, self.seams.clone());
        if stirring as f32 >= BUSY * sampled as f32 {
            self.now = Patches::EVERYWHERE;
        } else {
            let places = people.select(|slot| stirs(bodies, slot).then(|| bodies.position[slot]));
            places.into_iter().for_each(|p| self.now.insert(p));
        }
        self.since_regrouping.add(&self.now);
    }

    /// Starts afresh, from the places of those who have just changed group: more may follow there.
    pub fn note_regrouping(&mut self, changes: impl Iterator<Item = Vec2>) {
        self.since_regrouping = Patches::at(changes);
    }
}

/// Whether a step could change anything in a body that is left alone.
#[inline(always)]
fn stirs(bodies: &Bodies, slot: usize) -> bool {
    let lingering = bodies.hindrance[slot] + bodies.pressure[slot] + bodies.injury[slot];
    (bodies.wish[slot].speed + lingering > 0.0) | (bodies.velocity[slot] != Vec2::ZERO)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_widened_patch_holds_all_that_is_so_near(
            p in [-3e3f32..3e3, -3e3..3e3], way in [-1.0f32..1.0, -1.0..1.0], metres in 0.0f32..20.0,
        ) {
            let (p, mut patches) = (Vec2::from(p), Patches::NOWHERE);
            patches.insert(p);
            let wider = patches.widened(metres);
            prop_assert!(wider.contains(p + Vec2::from(way) * metres * 0.999));
            prop_assert!(!wider.contains(p + Vec2::X * (metres + 3.0 * CELL)));
        }
    }
}
