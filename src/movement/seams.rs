//! Walking from one tile of the sheet to the next. Whoever is near a seam is noticed beyond it too, so
//! that a queue runs on unbroken; whoever has stepped over is then moved across.

use glam::Vec2;
use rayon::prelude::*;

use super::walking::REACH;
use crate::floor::sheet::Sheet;
use crate::people::People;
use crate::people::bodies::Bodies;
use crate::people::columns::{BATCH, InBatches, Slot};
use crate::space::grid::Entry;

#[derive(Clone, Default)]
pub(super) struct Seams {
    /// Those who could reach one on this tick, in order of slot, with where each was after the last step.
    near: Vec<(Slot, Vec2)>,
}

impl Seams {
    /// Notes who is near a seam, and gives a copy of each on the far side.
    pub fn watch(&mut self, sheet: &Sheet, people: &People) -> Vec<Entry> {
        self.near.clear();
        if sheet.is_flat() {
            return Vec::new();
        }
        let bodies = &people.bodies;
        let faced = |here: Vec2| {
            sheet.tiles[sheet.tile_at(here)]
                .seams
                .iter()
                .filter(move |seam| seam.faces(here, REACH))
        };
        self.near = people.select(|slot| {
            let here = bodies.position[slot];
            (sheet.is_near_seam(here, REACH) && faced(here).next().is_some())
                .then_some((slot as Slot, here))
        });
        let on_their_feet = self
            .near
            .par_iter()
            .in_batches(BATCH)
            .filter(|&&(slot, _)| !bodies.is_down(slot as usize));
        on_their_feet
            .flat_map_iter(|&(slot, here)| {
                faced(here).map(move |seam| Entry { position: here + seam.leap, slot })
            })
            .collect()
    }

    /// Moves those who have stepped over a seam into the tile beyond it.
    pub fn cross(&mut self, sheet: &Sheet, bodies: &mut Bodies) {
        self.near.par_iter_mut().in_batches(2 * BATCH).for_each(|(slot, before)| {
            let now = bodies.position[*slot as usize];
            let after = sheet.follow(*before, now - *before, |_, _| true);
            *before =
                after.filter(|after| after.distance_squared(now) > REACH * REACH).unwrap_or(now);
        });
        self.near.iter().for_each(|&(slot, after)| bodies.position[slot as usize] = after);
    }
}
