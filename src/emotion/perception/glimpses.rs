//! What a glance at each person takes in. Reads the bodies and the faces, once a tick, so that the eight who
//! look at a person need not each gather it.

use glam::{Vec2, Vec4};
use rayon::prelude::*;

use super::panic;
use crate::floor::sheet::Sheet;
use crate::people::bodies::Bodies;
use crate::people::columns::{BATCH, InBatches};
use crate::terms::Expression;

#[derive(Default)]
pub(crate) struct Glimpses {
    /// By slot: east and north in plan, or infinitely far for someone who has left; how frightened it
    /// looks; and its expressiveness.
    pub(super) each: Vec<Vec4>,
    /// By batch of slots: nobody in it shows any feeling.
    pub blank: Vec<bool>,
}

impl Glimpses {
    pub fn take(&mut self, bodies: &Bodies, sheet: &Sheet, shown: &[Expression]) {
        self.each.resize(bodies.len(), Vec4::ZERO);
        self.blank.resize(bodies.len().div_ceil(BATCH), false);
        let batches = (
            self.each.par_chunks_mut(BATCH),
            &mut self.blank,
            bodies.position.par_chunks(BATCH),
            bodies.present.par_chunks(BATCH),
            shown.par_chunks(BATCH),
        );
        batches.into_par_iter().in_batches(8).for_each(|(each, blank, places, present, shown)| {
            for (((glimpse, &p), &present), face) in
                each.iter_mut().zip(places).zip(present).zip(shown)
            {
                let p = if present { sheet.plan(p) } else { Vec2::INFINITY };
                *glimpse =
                    Vec4::from((p, panic::frightened(face.emotions.fear), face.expressiveness));
            }
            *blank = shown.iter().all(|face| face.emotions.lanes() == Vec4::ZERO);
        });
    }
}
