//! What reaches a person with no source near: the irritation of a long wait, and announcements that
//! it heeds. Reads who is waiting. Every constant here is our choice.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use crate::people::columns::{InBatches, LIGHT_BATCH, reorder};
use crate::people::{People, Reordering};
use crate::setup::{Announcement, Setup};
use crate::terms::clock::Clock;
use crate::terms::{Chance, CrowdId, Origin, PersonId, Purpose, Reading, Stimulus, StimulusKind};

/// The provocation that a wait grows to. It keeps a default crowd's anger at about 0.75.
const EXASPERATED: f32 = 0.18;
/// That takes as long again as the person's patience, and at least so many seconds.
const QUICKEST: f32 = 10.0;
/// The seconds of waiting that are forgotten in each second of getting on.
const FORGETTING: f32 = 0.5;
/// The share of the wait so far that still counts after an announcement of intensity 1.
const EXPLAINED: f32 = 0.5;

#[derive(Clone, Copy)]
struct Temper {
    /// Seconds; infinite for someone who never minds.
    patience: f32,
    waited: f32,
    is_waiting: bool,
}

/// An announcement, while it reassures.
#[derive(Clone)]
struct Broadcast {
    stimulus: Stimulus,
    until: f64,
    /// In order.
    heeded_by: Arc<[PersonId]>,
}

#[derive(Clone, Default)]
pub(crate) struct Personal {
    has_patience: bool,
    /// By slot; empty in a scene without `patience`.
    tempers: Vec<Temper>,
    /// By event. One that fires again takes over from itself.
    broadcasts: BTreeMap<usize, Broadcast>,
}

impl Personal {
    pub fn new(setup: &Setup) -> Self {
        let has_patience = setup.crowds.iter().any(|crowd| crowd.patience.is_some());
        Self { has_patience, ..Self::default() }
    }

    /// Whether it has nothing for anyone.
    #[inline]
    pub fn is_quiet(&self) -> bool {
        !self.has_patience && self.broadcasts.is_empty()
    }

    #[inline]
    pub(super) fn add_to(&self, stimuli: &mut Vec<Stimulus>, slot: usize, people: &People) {
        if !self.is_quiet() {
            let is_heeded =
                |one: &&Broadcast| one.heeded_by.binary_search(&people.id[slot]).is_ok();
            stimuli.extend(self.broadcasts.values().filter(is_heeded).map(|one| one.stimulus));
            stimuli.extend(self.tempers.get(slot).and_then(Temper::provocation));
        }
    }

    /// Lets event number `event` reassure those in `slots`, whose ids rise.
    pub fn announce(
        &mut self,
        event: usize,
        announcement: &Announcement,
        slots: &[usize],
        people: &People,
        now: f64,
    ) {
        let Announcement { intensity, lasts, .. } = *announcement;
        if intensity == 0.0 {
            return;
        }
        self.broadcasts.insert(
            event,
            Broadcast {
                stimulus: Stimulus::new(
                    StimulusKind::Reassurance,
                    intensity,
                    Origin::Event(event as u32),
                ),
                until: now + lasts,
                heeded_by: slots.iter().map(|&slot| people.id[slot]).collect(),
            },
        );
        let counts = libm::powf(EXPLAINED, intensity);
        for &slot in slots {
            self.tempers.get_mut(slot).into_iter().for_each(|temper| temper.waited *= counts);
        }
    }

    /// Lets a tick pass.
    pub fn pass_tick(&mut self, clock: Clock, is_waiting: &(dyn Fn(usize) -> bool + Sync)) {
        self.broadcasts.retain(|_, broadcast| clock.outlasts_tick(broadcast.until));
        if !self.has_patience {
            return;
        }
        let seconds = clock.tick_seconds();
        self.tempers.par_iter_mut().enumerate().in_batches(LIGHT_BATCH).for_each(
            |(slot, temper)| {
                temper.is_waiting = is_waiting(slot);
                let change = if temper.is_waiting { seconds } else { -FORGETTING * seconds };
                temper.waited = (temper.waited + change).max(0.0);
            },
        );
    }

    pub fn readings(&self, slot: usize) -> Option<Reading> {
        let Temper { patience, waited, .. } = *self.tempers.get(slot)?;
        let left = || (1.0 - waited / patience.max(f32::EPSILON)).max(0.0);
        patience.is_finite().then(|| Reading::share("patience left", left()))
    }

    pub fn add(&mut self, id: PersonId, crowd: CrowdId, setup: &Setup) {
        if self.has_patience {
            let mut chance = Chance::new(setup.seed, id, 0, Purpose::Patience);
            let amount = setup.crowds[usize::from(crowd)].patience;
            let patience = amount.map_or(f32::INFINITY, |amount| amount.draw(&mut chance));
            self.tempers.push(Temper { patience, waited: 0.0, is_waiting: false });
        }
    }

    pub fn reorder(&mut self, order: &Reordering) {
        if self.has_patience {
            reorder(&mut self.tempers, &order.old);
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.tempers[..])
    }
}

impl Temper {
    fn provocation(&self) -> Option<Stimulus> {
        (self.is_waiting && self.waited > self.patience).then(|| {
            let share = ((self.waited - self.patience) / self.patience.max(QUICKEST)).min(1.0);
            Stimulus::new(StimulusKind::Provocation, EXASPERATED * share, Origin::Waiting)
        })
    }
}
