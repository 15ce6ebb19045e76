//! People as columns: one vector for each attribute, all indexed by the same slot.
//!
//! Slots are kept roughly in spatial order, so that neighbours on the floor are neighbours in
//! memory. Someone who leaves keeps a slot, marked absent, until the next reordering.

pub(crate) mod bodies;
pub(crate) mod columns;

use glam::Vec2;
use rayon::prelude::*;

use crate::floor::order::z_order;
use crate::floor::routes::Spot;
use crate::terms::{CrowdId, PersonId, Role};
use bodies::Bodies;
use columns::{BATCH, InBatches, LIGHT_BATCH, Slot, reorder};

/// What the members of one `[[crowd]]` have in common, as far as others can tell.
#[derive(Clone, Debug, Default)]
pub(crate) struct Part {
    /// Different sides never share a group.
    pub side: u16,
    /// The sides that it faces.
    pub opposes: Vec<u16>,
    /// Its members lead any group that they are in.
    pub leads: bool,
    pub role: Role,
    /// False: it feels, but moves as if calm.
    pub reacts: bool,
    /// The fear at which a member drops its goal and runs.
    pub flees_at: f32,
}

/// Who is on the floor, and where.
#[derive(Clone, Default)]
pub(crate) struct People {
    pub id: Vec<PersonId>,
    pub crowd: Vec<CrowdId>,
    /// Where each stands in the route mesh.
    pub spot: Vec<Spot>,
    pub bodies: Bodies,
    /// The slots of those present, in order of id.
    by_id: Vec<Slot>,
}

impl People {
    /// How many slots there are, those of the absent included.
    pub fn slots(&self) -> usize {
        self.id.len()
    }

    /// The slots of those present, in order of id.
    pub fn by_id(&self) -> &[Slot] {
        &self.by_id
    }

    /// The slots of those present, in the order of memory.
    pub fn present(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.slots()).filter(|&slot| self.bodies.present[slot])
    }

    /// What `choose` gives for those present, in the order of memory, worked out on all threads.
    pub fn select<T: Send>(&self, choose: impl Fn(usize) -> Option<T> + Sync) -> Vec<T> {
        let runs = self.bodies.present.par_chunks(LIGHT_BATCH).enumerate();
        runs.flat_map_iter(|(run, present)| {
            let slots = (run * LIGHT_BATCH..).zip(present).filter(|(_, present)| **present);
            slots.filter_map(|(slot, _)| choose(slot))
        })
        .collect()
    }

    pub fn find(&self, id: PersonId) -> Option<usize> {
        self.rank(id).ok().map(|rank| self.by_id[rank] as usize)
    }

    fn rank(&self, id: PersonId) -> Result<usize, usize> {
        self.by_id.binary_search_by_key(&id, |&slot| self.id[slot as usize])
    }

    pub fn push(&mut self, id: PersonId, crowd: CrowdId, position: Vec2, spot: Spot, quirk: u32) {
        let is_newest = self.by_id.last().is_none_or(|&last| self.id[last as usize] < id);
        let rank =
            if is_newest { self.by_id.len() } else { self.rank(id).unwrap_or_else(|rank| rank) };
        self.by_id.insert(rank, self.slots() as Slot);
        self.id.push(id);
        self.crowd.push(crowd);
        self.spot.push(spot);
        self.bodies.push(position, quirk);
    }

    pub fn remove(&mut self, slot: usize) {
        if let Ok(rank) = self.rank(self.id[slot]) {
            self.by_id.remove(rank);
        }
        self.bodies.present[slot] = false;
    }

    /// The slots of those present along a Z-order curve, which keeps each run of slots compact.
    pub fn spatial_order(&self) -> Vec<Slot> {
        let key = |slot: usize| u64::from(z_order(self.bodies.position[slot])) << 32 | slot as u64;
        let mut keys = self.select(|slot| Some(key(slot)));
        keys.par_sort_unstable();
        keys.into_par_iter().in_batches(16 * BATCH).map(|key| key as Slot).collect()
    }

    pub fn reorder(&mut self, order: &Reordering) {
        reorder(&mut self.id, &order.old);
        reorder(&mut self.crowd, &order.old);
        reorder(&mut self.spot, &order.old);
        self.bodies.reorder(&order.old);
        self.by_id
            .par_iter_mut()
            .in_batches(16 * BATCH)
            .for_each(|slot| *slot = order.new[*slot as usize]);
    }
}

/// How slots were renumbered.
#[derive(Clone)]
pub(crate) struct Reordering {
    /// For each new slot, the old one.
    pub old: Vec<Slot>,
    /// For each old slot, the new one; `Slot::MAX` for the absent.
    pub new: Vec<Slot>,
}

impl Reordering {
    pub fn new(old: Vec<Slot>, slots_before: usize) -> Self {
        let mut new = vec![Slot::MAX; slots_before];
        for (now, &was) in old.iter().enumerate() {
            new[was as usize] = now as Slot;
        }
        Self { old, new }
    }
}
