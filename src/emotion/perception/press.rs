//! The threat of being pressed by a crowd, and getting used to it. Reads the bodies. Every constant
//! here is our choice.
//!
//! Fear makes people push, and being pushed frightens. Without habituation the two would feed each
//! other at a shut gate for ever.

use rayon::prelude::*;

use crate::people::Reordering;
use crate::people::bodies::Bodies;
use crate::people::columns::{InBatches, LIGHT_BATCH, reorder};
use crate::terms::{Origin, Stimulus, StimulusKind, ramp};

/// Pressure, from 0 to 1, above which being pressed begins to frighten.
const BEARABLE_PRESSURE: f32 = 0.4;
/// People per m² from which it does, and at which it does in full.
const HEMMED_IN: [f32; 2] = [4.5, 6.5];
/// The same for someone who is trying to get on, though nobody shoves. It starts above the density
/// of a calm queue that moves.
const WEDGED: [f32; 2] = [6.3, 9.3];
/// The strength of the threat that the greatest pressure is.
const STRENGTH: f32 = 0.5;
/// Seconds of being pressed after which it frightens no more.
const HABITUATING: f32 = 30.0;
/// Seconds with room to move after which it frightens in full again.
const RECOVERING: f32 = 120.0;

/// How used each slot is to the press of a crowd, from 0 to 1.
#[derive(Clone, Default)]
pub(crate) struct Press {
    habituation: Vec<f32>,
}

impl Press {
    /// The threat that the press is to one person, if any.
    #[inline]
    pub(super) fn threat(&self, bodies: &Bodies, slot: usize) -> Option<Stimulus> {
        let pressed = pressed(bodies, slot);
        let strength =
            if pressed > 0.0 { STRENGTH * pressed * (1.0 - self.habituation[slot]) } else { 0.0 };
        (strength > 0.0).then(|| Stimulus::new(StimulusKind::Threat, strength, Origin::Crush))
    }

    pub fn habituate(&mut self, bodies: &Bodies, seconds: f32) {
        let (gain, loss) = (seconds / HABITUATING, seconds / RECOVERING);
        let people = self.habituation.par_iter_mut().enumerate().in_batches(4 * LIGHT_BATCH);
        people.for_each(|(slot, used)| {
            if bodies.density[slot] <= HEMMED_IN[0] {
                *used = if *used > loss { *used - loss } else { 0.0 };
            } else if pressed(bodies, slot) > 0.0 {
                *used = (*used + gain).min(1.0);
            }
        });
    }

    pub fn add(&mut self) {
        self.habituation.push(0.0);
    }

    pub fn reorder(&mut self, order: &Reordering) {
        reorder(&mut self.habituation, &order.old);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.habituation[..])
    }
}

/// Whether being pressed could frighten someone at any of these `densities`.
#[inline]
pub(super) fn may_frighten(densities: &[f32]) -> bool {
    densities.iter().fold(false, |may, &density| may | (density > HEMMED_IN[0]))
}

/// How far being pressed frightens someone, from 0 to 1. It takes a crowd with no way out of it, and
/// one's own pushing does not count: or a few people at a locked door would scare each other.
#[inline]
fn pressed(bodies: &Bodies, slot: usize) -> f32 {
    let (density, wish) = (bodies.density[slot], bodies.wish[slot]);
    if density <= HEMMED_IN[0] {
        return 0.0;
    }
    let shoved = ramp(bodies.pressure[slot], [BEARABLE_PRESSURE, 1.0]) * ramp(density, HEMMED_IN);
    let wedged = if wish.speed > 0.0 { ramp(density, WEDGED) } else { 0.0 };
    shoved.max(wedged) * (1.0 - wish.push)
}
