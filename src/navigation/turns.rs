//! Taking turns at a narrow passage. When people come to it from both sides, one side has the right
//! of way for a while, and the other stands back. Every constant here is our choice.

use std::collections::BTreeMap;

use super::journey::{Journey, Yielding};
use crate::floor::routes::{Crossing, Passages};
use crate::people::bodies::Bodies;

/// Metres free for a body's centre, above which two streams pass each other well enough.
const NARROW: f32 = 1.0;
/// Metres from the passage within which a person: is already in it; backs away from it; has a claim
/// to a turn, and stands when it is not its own; and stands then if it is crowded.
const INSIDE: f32 = 0.15;
const MOUTH: f32 = 1.4;
const CLAIMING: f32 = 2.5;
const QUEUEING: f32 = 10.0;
/// People per m² that leave room for the other stream to pass through; and that leave none, so that
/// those who wait back away.
const OPEN_RANKS: f32 = 1.5;
const CLOSED_RANKS: f32 = 2.8;
/// Seconds after which the other side has its turn, though this one has not finished.
const TURN: f32 = 25.0;

/// Someone whose next passage is a narrow one.
#[derive(Clone, Copy)]
pub(super) struct Comer {
    slot: usize,
    passage: u32,
    is_from_left: bool,
    distance: f32,
}

impl Comer {
    /// For someone with `length` metres to go, through these `crossings`.
    #[inline]
    pub fn new(
        slot: usize,
        length: f32,
        crossings: impl Iterator<Item = Crossing>,
        passages: &Passages,
    ) -> Option<Self> {
        let mut near = crossings.take_while(|crossing| length - crossing.beyond < QUEUEING);
        let is_ahead = |crossing: &Crossing| length - crossing.beyond > -INSIDE;
        let Crossing { passage, is_from_left, beyond } = near.find(|crossing| {
            is_ahead(crossing) && passages.all()[crossing.passage as usize].width() < NARROW
        })?;
        Some(Self { slot, passage, is_from_left, distance: length - beyond })
    }
}

/// By passage: which side has the right of way, and since when.
#[derive(Clone, Default)]
pub(super) struct Turns(BTreeMap<u32, (bool, f32)>);

impl Turns {
    /// Tells those of the `comers` who must yield to do so from `now` `until` the next survey.
    pub fn take(
        &mut self,
        mut comers: Vec<Comer>,
        bodies: &Bodies,
        journeys: &mut [Journey],
        [now, until]: [f32; 2],
    ) {
        comers.sort_by_key(|comer| comer.passage);
        let earlier = std::mem::take(&mut self.0);
        for comers in comers.chunk_by(|a, b| a.passage == b.passage) {
            let nearest = |side: bool| {
                let on_side = comers.iter().filter(|comer| comer.is_from_left == side);
                on_side.map(|comer| comer.distance).fold(f32::INFINITY, f32::min)
            };
            let (left, right) = (nearest(true), nearest(false));
            let (side, since) = match earlier.get(&comers[0].passage) {
                // Those who stood back are further off, and still have their claim.
                Some(_) if left.max(right) > QUEUEING => continue,
                Some(&(side, _))
                    if nearest(side) > CLAIMING + MOUTH && nearest(!side) < nearest(side) =>
                {
                    (!side, now)
                }
                Some(&(side, since)) if now - since >= TURN => (!side, now),
                Some(&turn) => turn,
                None if left.max(right) > CLAIMING => continue,
                None => (left < right, now),
            };
            self.0.insert(comers[0].passage, (side, since));
            for &Comer { slot, distance, .. } in
                comers.iter().filter(|comer| comer.is_from_left != side)
            {
                let yielding = match distance {
                    ..INSIDE => continue,
                    _ if distance < MOUTH || bodies.density[slot] > CLOSED_RANKS => {
                        Yielding::BacksAway
                    }
                    _ if distance < CLAIMING || bodies.density[slot] > OPEN_RANKS => {
                        Yielding::Stands
                    }
                    _ => continue,
                };
                (journeys[slot].yielding, journeys[slot].yields_until) = (yielding, until);
            }
        }
    }
}
