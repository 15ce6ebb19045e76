//! Routing: reads everyone's appraisal and state, and writes what each maintenance system receives.

use rayon::prelude::*;

use super::{Appraisers, Communication, Wiring};
use crate::crowd::columns::{BATCH, InBatches};
use crate::groups::{GROUP_BATCH, Group, Groups};
use crate::neighbours::noticed::Neighbourhood;
use crate::terms::Vector;

/// The ways along which vectors can travel on one tick.
#[derive(Clone, Copy)]
pub(crate) struct Channels<'a> {
    pub wiring: Wiring,
    pub groups: &'a Groups,
    pub near: Neighbourhood<'a>,
    /// The scene's `contagion`.
    pub contagion: f32,
    pub seconds: f32,
}

/// What the maintenance systems receive.
pub(crate) struct Routed<V> {
    /// By slot. Where a state is shared, a member's entry is its say in the group's.
    pub people: Vec<V>,
    /// By row of the group table; empty unless states are shared.
    pub groups: Vec<V>,
    /// Each group's mean state, which pulls on the members.
    means: Vec<V>,
}

impl<V> Default for Routed<V> {
    fn default() -> Self {
        Self { people: Vec::new(), groups: Vec::new(), means: Vec::new() }
    }
}

impl Channels<'_> {
    /// Whether a person's appraisal system runs at all.
    #[inline]
    pub fn appraises(&self, slot: usize) -> bool {
        self.wiring.appraisers != Appraisers::LeaderAlone || self.groups.leader_of(slot) == slot
    }

    /// Routes `appraisals`, which it may take for its own. Gives the number of vectors that passed
    /// from one person or group to another.
    pub fn route<V: Vector>(
        &self,
        appraisals: &mut Vec<V>,
        states: &[V],
        routed: &mut Routed<V>,
    ) -> u64 {
        let wiring = self.wiring;
        let leader_feeds_members =
            wiring.appraisers != Appraisers::Everyone && wiring.shared.is_none();
        let mut messages = 0;
        if wiring.pull > 0.0 {
            messages += self.for_groups(&mut routed.means, |group| {
                (mean_of(group, states), group.members.len())
            });
        }
        if leader_feeds_members
            || wiring.pull > 0.0
            || wiring.communication == Communication::Appraisals
        {
            messages += self.for_people(appraisals, states, routed);
        } else {
            std::mem::swap(appraisals, &mut routed.people);
        }
        if wiring.shared.is_some() {
            let says = &routed.people;
            messages += self.for_groups(&mut routed.groups, |group| match wiring.appraisers {
                Appraisers::Everyone => (mean_of(group, says), group.members.len()),
                _ => (says[group.leader as usize], 1),
            });
        }
        messages
    }

    fn for_people<V: Vector>(&self, appraisals: &[V], states: &[V], routed: &mut Routed<V>) -> u64 {
        let pull = 1.0 - libm::expf(-self.wiring.pull * self.seconds);
        let means = &routed.means;
        let receive = |(slot, received): (usize, &mut V)| {
            if !self.near.bodies.present[slot] {
                return 0;
            }
            let voice = if self.wiring.appraisers == Appraisers::Everyone {
                slot
            } else {
                self.groups.leader_of(slot)
            };
            let mut messages = u64::from(voice != slot);
            *received = appraisals[voice];
            if self.wiring.communication == Communication::Appraisals {
                let (mut sum, mut total) = (V::ZERO, 0.0f32);
                for (other, closeness) in self.near.padded(slot) {
                    (sum, total, messages) = (
                        sum.plus(appraisals[other], closeness),
                        total + closeness,
                        messages + u64::from(closeness > 0.0),
                    );
                }
                // A mean: a sum would make the same event stronger in a denser crowd.
                *received = received.plus(sum, self.contagion / total.max(1.0));
            }
            if let Some(row) = self.groups.row_of(slot).filter(|_| pull > 0.0) {
                *received = received.plus(means[row].plus(states[slot], -1.0), pull);
                messages += 1;
            }
            messages
        };
        routed.people.resize(appraisals.len(), V::ZERO);
        routed.people.par_iter_mut().enumerate().in_batches(BATCH).map(receive).sum()
    }

    /// Fills a column by row with what `gather` gives, and sums the messages that it counts.
    fn for_groups<V: Vector>(
        &self,
        column: &mut Vec<V>,
        gather: impl Fn(&Group) -> (V, usize) + Sync,
    ) -> u64 {
        column.resize(self.groups.table().len(), V::ZERO);
        let rows = column.par_iter_mut().zip(self.groups.table()).in_batches(GROUP_BATCH);
        let fill = |(value, group): (&mut V, &Group)| {
            let messages;
            (*value, messages) = if group.exists() { gather(group) } else { (V::ZERO, 0) };
            messages as u64
        };
        rows.map(fill).sum()
    }
}

/// The mean of a column over a group's members.
pub(crate) fn mean_of<V: Vector>(group: &Group, column: &[V]) -> V {
    V::mean(group.members.iter().map(|&member| column[member as usize]))
}
