//! The goals that people have put aside, for fright or because they were told to. The all-clear gives
//! them back. Few scenes have any, so they take no column.

use std::collections::BTreeMap;

use super::journey::Journey;
use super::plans::PlanId;
use crate::people::People;
use crate::terms::PersonId;

#[derive(Clone, Copy)]
pub(super) struct OwnGoal {
    pub plan: PlanId,
    pub leg: u16,
    /// The event that last sent the person elsewhere, if one did.
    pub told_by: Option<usize>,
}

/// An entry means something only while its person's journey has a diversion.
#[derive(Clone, Default)]
pub(super) struct Diversions(BTreeMap<PersonId, OwnGoal>);

impl Diversions {
    pub fn of(&self, id: PersonId) -> Option<OwnGoal> {
        self.0.get(&id).copied()
    }

    /// Notes the goal of someone who is about to be diverted, perhaps not for the first time.
    pub fn put_aside(&mut self, id: PersonId, journey: &Journey, told_by: Option<usize>) {
        let now = OwnGoal { plan: journey.plan, leg: journey.leg, told_by };
        let earlier = self.of(id).filter(|_| journey.diversion.is_some());
        self.0.insert(id, OwnGoal { told_by, ..earlier.unwrap_or(now) });
    }

    pub fn restore(&mut self, people: &People, journeys: &mut [Journey]) {
        self.forget_spent(people, journeys);
        for (id, own) in std::mem::take(&mut self.0) {
            if let Some(journey) = people.find(id).map(|slot| &mut journeys[slot]) {
                journey.take_up(own.plan);
                journey.leg = own.leg;
            }
        }
    }

    /// Forgets those who have left, or have had a new goal of their own.
    pub fn forget_spent(&mut self, people: &People, journeys: &[Journey]) {
        self.0.retain(|&id, _| {
            people.find(id).is_some_and(|slot| journeys[slot].diversion.is_some())
        });
    }

    pub fn plans(&self) -> impl Iterator<Item = PlanId> {
        self.0.values().map(|own| own.plan)
    }
}
