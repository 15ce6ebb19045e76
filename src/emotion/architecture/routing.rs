//! Routing: reads everyone's appraisal and state, and writes what each maintenance system receives.
//!
//! The rules are written once, over any [`Message`]. A run routes a mind's vectors, and an
//! explanation routes terms that remember where they came from.

use std::ops::Range;

use rayon::prelude::*;

use crate::emotion::sides::Sides;
use crate::groups::{GROUP_BATCH, Group, Groups};
use crate::people::columns::{BATCH, InBatches};
use crate::setup::{Appraisers, Communication, Wiring};
use crate::space::nearest::Neighbourhood;
use crate::terms::Vector;

/// The ways by which a message passes from one person to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Link {
    Leader,
    Group,
    Neighbour,
}

/// What can be routed: it is only ever added and scaled.
pub(crate) trait Message: Sized {
    const NOTHING: Self;

    /// `self + other × factor`.
    fn add(self, other: Self, factor: f32) -> Self;

    /// The same message, once it has passed along `link`.
    fn over(self, link: Link) -> Self;

    fn average(messages: impl ExactSizeIterator<Item = Self>) -> Self;
}

impl<V: Vector> Message for V {
    const NOTHING: Self = V::ZERO;

    #[inline]
    fn add(self, other: Self, factor: f32) -> Self {
        self.plus(other, factor)
    }

    #[inline]
    fn over(self, _: Link) -> Self {
        self
    }

    #[inline]
    fn average(messages: impl ExactSizeIterator<Item = Self>) -> Self {
        V::mean(messages)
    }
}

/// Where the rules find the messages that they combine.
pub(super) trait Senders<M> {
    fn appraisal(&self, slot: usize) -> M;
    fn state(&self, slot: usize) -> M;
    /// The mean state of the group in this row of the table.
    fn mean_state(&self, row: usize) -> M;
}

struct Vectors<'a, V> {
    appraisals: &'a [V],
    states: &'a [V],
    means: &'a [V],
}

impl<V: Vector> Senders<V> for Vectors<'_, V> {
    #[inline]
    fn appraisal(&self, slot: usize) -> V {
        self.appraisals[slot]
    }

    #[inline]
    fn state(&self, slot: usize) -> V {
        self.states[slot]
    }

    #[inline]
    fn mean_state(&self, row: usize) -> V {
        self.means[row]
    }
}

/// The ways along which vectors can travel on one tick.
#[derive(Clone, Copy)]
pub(crate) struct Channels<'a> {
    pub wiring: Wiring,
    pub groups: &'a Groups,
    pub near: Neighbourhood<'a>,
    pub sides: Sides<'a>,
    /// The scene's `contagion`, times the wiring's strength.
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
    #[inline(always)]
    pub fn appraises(&self, slot: usize) -> bool {
        self.near.bodies.present[slot]
            && !self.sides.is_attacker(slot)
            && (self.wiring.appraisers != Appraisers::LeaderAlone
                || self.groups.leader_of(slot) == slot)
    }

    /// The same for a batch of slots.
    pub fn appraisers(&self, slots: Range<usize>) -> [bool; BATCH] {
        let mut appraises = [false; BATCH];
        if self.sides.has_opponents || self.wiring.appraisers == Appraisers::LeaderAlone {
            appraises.iter_mut().zip(slots).for_each(|(one, slot)| *one = self.appraises(slot));
        } else {
            appraises[..slots.len()].copy_from_slice(&self.near.bodies.present[slots]);
        }
        appraises
    }

    /// Whether each appraisal reaches the maintenance of its own appraiser, and nobody else's.
    pub fn keeps_appraisals_apart(&self) -> bool {
        let Wiring { appraisers, shared, communication, .. } = self.wiring;
        appraisers == Appraisers::Everyone
            && shared.is_none()
            && communication != Communication::Appraisals
    }

    /// The group whose state a person shares, if it has none of its own.
    pub fn shared_group(&self, slot: usize) -> Option<&Group> {
        self.wiring.shared.and(self.groups.of(slot))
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
            routed.people = std::mem::take(appraisals);
        }
        if wiring.shared.is_some() {
            let says = &routed.people;
            messages += self.for_groups(&mut routed.groups, |group| {
                self.group_receives(group, |member| says[member])
            });
        }
        messages
    }

    /// What one person receives, and in how many messages. Under a shared state, it is that
    /// person's say in the group's. `pull` is [`Self::pull`].
    #[inline(always)]
    pub(super) fn person_receives<M: Message>(
        &self,
        slot: usize,
        senders: &impl Senders<M>,
        pull: f32,
    ) -> (M, u64) {
        let appraiser = match self.wiring.appraisers {
            Appraisers::Everyone => slot,
            Appraisers::LeaderAlone | Appraisers::LeaderCounts => self.groups.leader_of(slot),
        };
        let mut messages = u64::from(appraiser != slot);
        let mut received = senders.appraisal(appraiser);
        if appraiser != slot {
            received = received.over(Link::Leader);
        }
        if self.wiring.communication == Communication::Appraisals {
            let (mut sum, mut total) = (M::NOTHING, 0.0f32);
            let mut noticed = self.near.noticed(slot);
            if self.sides.has_opponents {
                noticed = self.sides.without_opponents(slot, noticed);
            }
            for (other, closeness) in noticed.padded() {
                sum = sum.add(senders.appraisal(other), closeness);
                total += closeness;
            }
            messages += noticed.count();
            // A mean: a sum would make the same event stronger in a denser crowd.
            received = received.add(sum.over(Link::Neighbour), self.contagion / total.max(1.0));
        }
        if pull > 0.0
            && let Some(row) = self.groups.row_of(slot)
        {
            let gap = senders.mean_state(row).add(senders.state(slot), -1.0);
            received = received.add(gap.over(Link::Group), pull);
            messages += 1;
        }
        (received, messages)
    }

    /// What a group's shared state receives from its members' says, and in how many messages.
    #[inline]
    pub(super) fn group_receives<M: Message>(
        &self,
        group: &Group,
        say: impl Fn(usize) -> M,
    ) -> (M, usize) {
        match self.wiring.appraisers {
            Appraisers::Everyone => {
                let says = group.members.iter().map(|&member| say(member as usize));
                (M::average(says).over(Link::Group), group.members.len())
            }
            Appraisers::LeaderAlone | Appraisers::LeaderCounts => {
                (say(group.leader as usize).over(Link::Leader), 1)
            }
        }
    }

    /// The share of the gap to its group's mean that a state closes in one tick.
    pub(super) fn pull(&self) -> f32 {
        1.0 - libm::expf(-self.wiring.pull * self.wiring.strength * self.seconds)
    }

    fn for_people<V: Vector>(&self, appraisals: &[V], states: &[V], routed: &mut Routed<V>) -> u64 {
        let (senders, pull) = (Vectors { appraisals, states, means: &routed.means }, self.pull());
        let receive = |(slot, received): (usize, &mut V)| {
            let mut messages = 0;
            if self.near.bodies.present[slot] {
                (*received, messages) = self.person_receives(slot, &senders, pull);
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
