//! One state for a whole group, as people come and go.
//!
//! Every member holds a copy of its group's state. So everyone always has a state, a leaver keeps the
//! group's, and the plain mean over members is the mean weighted by size.

use rayon::prelude::*;

use super::routing::mean_of;
use crate::groups::{GROUP_BATCH, Groups, MembershipChange};
use crate::people::Reordering;
use crate::people::columns::{BATCH, InBatches, Slot, reorder};
use crate::setup::{Joining, Leaving, Shared};
use crate::terms::Vector;

/// A blend is exponential, and has this much left to go when its time is up.
const BLEND_REMAINDER: f32 = 0.05;

/// The share of a blend that is left after a tick of so many seconds.
pub(crate) fn blend_keeps(shared: Shared, seconds: f32) -> f32 {
    libm::powf(BLEND_REMAINDER, seconds / shared.blend)
}

/// What people keep for themselves while they share. A column is empty until a wiring needs it.
#[derive(Clone)]
pub(crate) struct Sharing<V> {
    /// Each person's state when last alone, as it has faded since.
    earlier: Vec<V>,
    /// How far each person's feeling lags behind its state, while a change blends in.
    lag: Vec<V>,
}

impl<V: Vector> Sharing<V> {
    pub fn new() -> Self {
        Self { earlier: Vec::new(), lag: Vec::new() }
    }

    /// The state as the person feels it.
    #[inline]
    pub fn felt(&self, slot: usize, state: V) -> V {
        self.felt_with(1.0, slot, state)
    }

    /// The same, with only a `share` of the lag left.
    #[inline]
    pub fn felt_with(&self, share: f32, slot: usize, state: V) -> V {
        self.lag.get(slot).map_or(state, |&lag| state.plus(lag, share))
    }

    /// Starts afresh under a new wiring, from what everyone feels now.
    pub fn rewire(&mut self, shared: Option<Shared>, groups: &Groups, states: &mut [V]) {
        states.iter_mut().zip(&self.lag).for_each(|(state, &lag)| *state = state.plus(lag, 1.0));
        *self = Self::new();
        if let Some(shared) = shared {
            self.make_room(shared, states);
            self.level(groups, states, |_| true);
        }
    }

    /// Applies a regrouping's joinings and leavings.
    pub fn follow(
        &mut self,
        shared: Shared,
        groups: &Groups,
        changes: &[MembershipChange],
        states: &mut [V],
    ) {
        self.make_room(shared, states);
        let mut joined = vec![false; groups.table().len()];
        for change in changes {
            let slot = change.slot as usize;
            match (change.from, groups.row_of(slot), shared.leaving) {
                (None, _, Leaving::Restore) => self.earlier[slot] = self.felt(slot, states[slot]),
                (Some(_), None, Leaving::Restore) => self.change(slot, self.earlier[slot], states),
                _ => {}
            }
            groups.row_of(slot).into_iter().for_each(|row| joined[row] = true);
        }
        if shared.joining == Joining::Adopt {
            let is_new =
                |member: &Slot| changes.binary_search_by_key(member, |change| change.slot).is_ok();
            for (group, joined) in
                groups.table().iter().zip(&mut joined).filter(|(_, joined)| **joined)
            {
                // A group of newcomers alone has no state to adopt, and merges.
                if let Some(&old_hand) = group.members.iter().find(|member| !is_new(member)) {
                    let state = states[old_hand as usize];
                    group
                        .members
                        .iter()
                        .for_each(|&member| self.change(member as usize, state, states));
                    *joined = false;
                }
            }
        }
        self.level(groups, states, |row| joined[row]);
    }

    /// Gives all members of the `chosen` rows their mean state.
    pub fn level(
        &mut self,
        groups: &Groups,
        states: &mut [V],
        chosen: impl Fn(usize) -> bool + Sync,
    ) {
        let rows = groups.table().par_iter().enumerate().in_batches(GROUP_BATCH);
        let means: Vec<Option<V>> =
            rows.map(|(row, group)| chosen(row).then(|| mean_of(group, states))).collect();
        let mean_for = |slot: usize| groups.row_of(slot).and_then(|row| means[row]);
        self.lag.par_iter_mut().zip(&*states).enumerate().in_batches(16 * BATCH).for_each(
            |(slot, (lag, &state))| {
                *lag = mean_for(slot).map_or(*lag, |mean| lag.plus(state, 1.0).plus(mean, -1.0));
            },
        );
        let people = states.par_iter_mut().enumerate().in_batches(16 * BATCH);
        people.for_each(|(slot, state)| *state = mean_for(slot).unwrap_or(*state));
    }

    /// Lets one tick pass, in which blends go on and all that is kept here fades as any feeling
    /// does. `fade` gives what is left of a slot's state, and `keeps` the share that this is.
    pub fn pass_tick(
        &mut self,
        blend_keeps: f32,
        fade: impl Fn(usize, V) -> V + Sync,
        keeps: impl Fn(usize) -> f32 + Sync,
    ) {
        self.lag.par_iter_mut().enumerate().in_batches(16 * BATCH).for_each(|(slot, lag)| {
            let is_over = lag.dot(*lag) <= 1e-12;
            *lag = if is_over { V::ZERO } else { lag.times(blend_keeps * keeps(slot)) };
        });
        let earlier = self.earlier.par_iter_mut().enumerate().in_batches(BATCH);
        earlier.for_each(|(slot, state)| *state = fade(slot, *state));
    }

    /// A state that was set from outside is felt at once, and is the one to come back to.
    pub fn set(&mut self, slot: usize, state: V) {
        self.lag.get_mut(slot).into_iter().for_each(|lag| *lag = V::ZERO);
        self.earlier.get_mut(slot).into_iter().for_each(|earlier| *earlier = state);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.earlier[..]) + size_of_val(&self.lag[..])
    }

    pub fn reorder(&mut self, order: &Reordering) {
        for column in
            [&mut self.earlier, &mut self.lag].into_iter().filter(|column| !column.is_empty())
        {
            column.resize(order.new.len(), V::ZERO);
            reorder(column, &order.old);
        }
    }

    fn make_room(&mut self, shared: Shared, states: &[V]) {
        if shared.leaving == Leaving::Restore {
            self.earlier.extend_from_slice(&states[self.earlier.len()..]);
        }
        if shared.blend > 0.0 {
            self.lag.resize(states.len(), V::ZERO);
        }
    }

    fn change(&mut self, slot: usize, state: V, states: &mut [V]) {
        if let Some(lag) = self.lag.get_mut(slot) {
            *lag = lag.plus(states[slot], 1.0).plus(state, -1.0);
        }
        states[slot] = state;
    }
}
