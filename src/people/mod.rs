//! People as columns: one vector for each attribute, all indexed by the same slot. [`People`] is
//! the only way to add, remove or reorder anyone, and it keeps every system's columns in step.
//!
//! Slots are kept roughly in spatial order, so that neighbours on the floor are neighbours in
//! memory. Someone who leaves keeps a slot, marked absent, until the next reordering.

mod batches;
pub(crate) mod bodies;
pub(crate) mod columns;
mod newcomer;

use glam::Vec2;
use rayon::prelude::*;

use crate::floor::order::along_curve;
use crate::setup::{Setup, Who};
use crate::terms::{CrowdId, PersonId};
use bodies::{Bodies, Body};
pub(crate) use columns::Reordering;
use columns::{BATCH, InBatches, LIGHT_BATCH, Slot, reorder};
pub(crate) use newcomer::{Arrival, Newcomer, personality};

/// The most newcomers who are drawn before they are added, which bounds the memory for that.
const ADDED_AT_ONCE: usize = 16 * LIGHT_BATCH;

/// A system that keeps something for each person.
pub(crate) trait PerPerson: Send {
    /// Gives the newcomer the next slot.
    fn add(&mut self, newcomer: &Newcomer, setup: &Setup);

    /// Someone has left. Its slot stays until the next reordering, so most systems need do nothing.
    fn remove(&mut self, _slot: usize, _people: &People, _setup: &Setup) {}

    fn reorder(&mut self, order: &Reordering);

    /// The bytes that a copy of its columns takes.
    fn bytes(&self) -> usize;
}

/// Who is on the floor, and where.
#[derive(Clone, Default)]
pub(crate) struct People {
    pub id: Vec<PersonId>,
    pub crowd: Vec<CrowdId>,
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
        let among = |(run, present): (usize, &[bool])| {
            let mut chosen = Vec::new();
            for (slot, &is_present) in (run * LIGHT_BATCH..).zip(present) {
                if is_present && let Some(one) = choose(slot) {
                    chosen.push(one);
                }
            }
            chosen
        };
        if self.slots() <= LIGHT_BATCH {
            return among((0, &self.bodies.present));
        }
        let runs = self.bodies.present.par_chunks(LIGHT_BATCH).enumerate().in_batches(1);
        let mut runs: Vec<Vec<T>> = runs.map(among).collect();
        let mut all = Vec::with_capacity(runs.iter().map(Vec::len).sum());
        runs.iter_mut().for_each(|run| all.append(run));
        all
    }

    pub fn find(&self, id: PersonId) -> Option<usize> {
        self.rank(id).ok().map(|rank| self.by_id[rank] as usize)
    }

    fn rank(&self, id: PersonId) -> Result<usize, usize> {
        self.by_id.binary_search_by_key(&id, |&slot| self.id[slot as usize])
    }

    /// The slots of those whom an event concerns.
    pub fn slots_of(&self, who: &Who) -> Vec<Slot> {
        match who {
            Who::Everyone => self.by_id.clone(),
            Who::Crowd(crowd) => {
                self.select(|slot| (self.crowd[slot] == *crowd).then_some(slot as Slot))
            }
            Who::People(ids) => {
                ids.iter().filter_map(|&id| self.find(id)).map(|slot| slot as Slot).collect()
            }
        }
    }

    /// Adds people, whose ids rise, at `now` seconds. They take their slots in spatial order.
    pub fn add(
        &mut self,
        arrivals: &[Arrival],
        setup: &Setup,
        now: f32,
        systems: &mut [&mut dyn PerPerson],
    ) {
        let Some(first) = arrivals.first() else { return };
        // A crowd's ids are consecutive, so a batch goes into `by_id` in one piece.
        let (rank, next) = (self.rank(first.id).unwrap_or_else(|rank| rank), self.slots() as Slot);
        let order = Reordering::new(
            in_spatial_order(arrivals.iter().map(|one| one.position).zip(0..).map(key).collect()),
            arrivals.len(),
        );
        self.by_id.splice(rank..rank, order.new.iter().map(|slot| next + slot));
        for run in order.old.chunks(ADDED_AT_ONCE) {
            let draw = |&n: &Slot| {
                (arrivals[n as usize], Newcomer::draw(arrivals[n as usize], setup, now))
            };
            let drawn: Vec<_> = run.par_iter().in_batches(LIGHT_BATCH).map(draw).collect();
            let add_to = |system: &mut &mut dyn PerPerson| {
                drawn.iter().for_each(|(_, newcomer)| system.add(newcomer, setup))
            };
            let mut add_bodies =
                || drawn.iter().for_each(|(arrival, newcomer)| self.push(arrival, newcomer, setup));
            if run.len() < LIGHT_BATCH {
                add_bodies();
                systems.iter_mut().for_each(add_to);
            } else {
                rayon::join(|| systems.par_iter_mut().for_each(add_to), add_bodies);
            }
        }
    }

    fn push(&mut self, arrival: &Arrival, newcomer: &Newcomer, setup: &Setup) {
        let body = Body::standing(arrival.position, newcomer.free_speed, newcomer.tie_breaker);
        self.id.push(arrival.id);
        self.crowd.push(arrival.crowd);
        let kind = setup.crowds[usize::from(arrival.crowd)].body;
        self.bodies.push(Body { kind, spot: arrival.spot, ..body });
    }

    /// Takes people off the floor, in one pass however many they are.
    pub fn remove(&mut self, slots: &[Slot], setup: &Setup, systems: &mut [&mut dyn PerPerson]) {
        let mut ranks: Vec<usize> =
            slots.iter().filter_map(|&slot| self.rank(self.id[slot as usize]).ok()).collect();
        ranks.sort_unstable();
        remove_at(&mut self.by_id, &ranks);
        for slot in slots.iter().map(|&slot| slot as usize) {
            self.bodies.present[slot] = false;
            systems.iter_mut().for_each(|system| system.remove(slot, self, setup));
        }
    }

    /// Drops the slots of those who have left, and puts neighbours side by side in memory again.
    /// None if that changes nothing.
    pub fn reorder(&mut self, systems: &mut [&mut dyn PerPerson]) -> Option<Reordering> {
        let old = in_spatial_order(
            self.select(|slot| Some(key((self.bodies.position[slot], slot as Slot)))),
        );
        if old.len() == self.slots() && old.is_sorted() {
            return None;
        }
        let order = Reordering::new(old, self.slots());
        reorder(&mut self.id, &order.old);
        reorder(&mut self.crowd, &order.old);
        self.bodies.reorder(&order);
        self.by_id
            .par_iter_mut()
            .in_batches(16 * BATCH)
            .for_each(|slot| *slot = order.new[*slot as usize]);
        systems.iter_mut().for_each(|system| system.reorder(&order));
        Some(order)
    }

    /// The bytes that a copy takes.
    pub fn bytes(&self) -> usize {
        self.slots() * size_of::<(PersonId, CrowdId, Slot)>() + self.bodies.bytes()
    }
}

/// What sorts a slot along a Hilbert curve, which keeps each run of slots compact.
#[inline]
fn key((position, slot): (Vec2, Slot)) -> u64 {
    u64::from(along_curve(position)) << 32 | u64::from(slot)
}

fn in_spatial_order(mut keys: Vec<u64>) -> Vec<Slot> {
    keys.par_sort_unstable();
    keys.into_par_iter().in_batches(16 * BATCH).map(|key| key as Slot).collect()
}

/// Removes the entries at `indices`, which rise, moving each of the others once at most.
fn remove_at(list: &mut Vec<Slot>, indices: &[usize]) {
    for (removed, &index) in indices.iter().enumerate() {
        let next = indices.get(removed + 1).copied().unwrap_or(list.len());
        list.copy_within(index + 1..next, index - removed);
    }
    list.truncate(list.len() - indices.len());
}

#[cfg(test)]
impl People {
    /// People who stand at these places, each with its crowd, for testing one system alone.
    pub fn standing(places: impl IntoIterator<Item = (Vec2, CrowdId)>) -> Self {
        let mut people = Self::default();
        for (id, (position, crowd)) in (0..).zip(places) {
            people.by_id.push(id);
            people.id.push(id);
            people.crowd.push(crowd);
            people.bodies.push(Body::standing(position, 1.0, 0));
        }
        people
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn removing_in_one_pass_keeps_the_rest_in_order(goes in prop::collection::vec(any::<bool>(), 0..40)) {
            let mut list: Vec<Slot> = (0..goes.len() as Slot).collect();
            let kept: Vec<Slot> = list.iter().copied().filter(|&n| !goes[n as usize]).collect();
            remove_at(&mut list, &Vec::from_iter((0..goes.len()).filter(|&n| goes[n])));
            prop_assert_eq!(list, kept);
        }
    }
}
