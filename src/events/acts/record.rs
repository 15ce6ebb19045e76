//! Whom one act has reached, and what has become of their feeling.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::stage::Stage;
use crate::setup::Event;
use crate::terms::{CrowdId, Emotions, PersonId};

/// One firing of an act or an announcement.
#[derive(Clone)]
pub(crate) struct Entry {
    pub number: usize,
    pub event: Arc<Event>,
    pub time: f64,
    pub until: f64,
    pub is_over: bool,
    pub reached: u64,
    pub heeded: u64,
    /// Of those reached, in order.
    pub crowds: Vec<CrowdId>,
    /// Their mean feeling when it first reached each, and at its end.
    pub before: Emotions,
    pub after: Emotions,
}

#[derive(Clone, Copy)]
struct Reached {
    crowd: CrowdId,
    before: Emotions,
    after: Emotions,
    heeds: bool,
}

/// Everyone whom an act has reached so far.
#[derive(Clone, Default)]
pub(super) struct Audience(BTreeMap<PersonId, Reached>);

impl Audience {
    /// Notes that it has reached someone, who does as told or does not.
    pub fn note(&mut self, stage: Stage, slot: usize, heeds: bool) {
        let (crowd, felt) = (stage.people.crowd[slot], stage.emotion.felt()[slot]);
        let first = Reached { crowd, before: felt, after: felt, heeds };
        self.0.entry(stage.people.id[slot]).or_insert(first).heeds = heeds;
    }

    /// In order.
    pub fn ids(&self) -> impl Iterator<Item = PersonId> {
        self.0.keys().copied()
    }

    pub fn has_heeded(&self, id: PersonId) -> bool {
        self.0.get(&id).is_some_and(|reached| reached.heeds)
    }

    /// Notes how they feel now. Those who have left stay as they last were.
    pub fn refresh(&mut self, stage: Stage) {
        for (&id, reached) in &mut self.0 {
            reached.after =
                stage.people.find(id).map_or(reached.after, |slot| stage.emotion.felt()[slot]);
        }
    }

    /// An entry with its figures filled in.
    pub fn sum_up(&self, entry: &Entry) -> Entry {
        let mean = |of: fn(&Reached) -> Emotions| {
            let sum =
                |n: usize| self.0.values().map(|one| f64::from(of(one).to_array()[n])).sum::<f64>();
            Emotions::from(std::array::from_fn(|n| (sum(n) / self.0.len().max(1) as f64) as f32))
        };
        let crowds: BTreeSet<CrowdId> = self.0.values().map(|one| one.crowd).collect();
        Entry {
            reached: self.0.len() as u64,
            heeded: self.0.values().filter(|one| one.heeds).count() as u64,
            crowds: crowds.into_iter().collect(),
            before: mean(|one| one.before),
            after: mean(|one| one.after),
            ..entry.clone()
        }
    }
}
