//! Walking from one tile of the sheet to the next. Whoever is near a seam is noticed beyond it too, so
//! that a queue runs on unbroken; whoever has stepped over is then moved across.

use glam::Vec2;

use super::walking::REACH;
use crate::floor::sheet::Sheet;
use crate::people::People;
use crate::people::bodies::Bodies;
use crate::people::columns::Slot;
use crate::space::grid::Entry;

#[derive(Clone, Default)]
pub(super) struct Seams {
    /// Those who could reach one on this tick, in order of slot, with where each was after the last step.
    near: Vec<(Slot, Vec2)>,
}

impl Seams {
    /// Notes who is near a seam, and gives a copy of each on the far side.
    pub fn watch(&mut self, sheet: &Sheet, people: &People) -> Vec<Entry> {
        let (bodies, mut copies) = (&people.bodies, Vec::new());
        self.near.clear();
        if sheet.is_flat() {
            return copies;
        }
        let is_near = |&slot: &usize| sheet.is_near_seam(bodies.position[slot], REACH);
        for slot in people.select(|slot| Some(slot).filter(is_near)) {
            let (here, before) = (bodies.position[slot], copies.len());
            for seam in
                sheet.tiles[sheet.tile_at(here)].seams.iter().filter(|seam| seam.faces(here, REACH))
            {
                copies.push(Entry { position: here + seam.leap, slot: slot as Slot });
            }
            self.near.extend((copies.len() > before).then_some((slot as Slot, here)));
        }
        copies.retain(|copy| !bodies.is_down(copy.slot as usize));
        copies
    }

    /// Moves those who have stepped over a seam into the tile beyond it.
    pub fn cross(&mut self, sheet: &Sheet, bodies: &mut Bodies) {
        for (slot, before) in &mut self.near {
            let position = &mut bodies.position[*slot as usize];
            if let Some(after) = sheet.follow(*before, *position - *before, |_, _| true)
                && after.distance_squared(*position) > REACH * REACH
            {
                *position = after;
            }
            *before = *position;
        }
    }
}
