//! For one emotion, what each person's level of it is made of.
//!
//! A rise is shared out among what flowed in on that tick, in proportion; a fall shrinks every part
//! alike. So the parts always add up to what is felt, whatever the mind.

use std::sync::Arc;

use rayon::prelude::*;

use super::account::{Cause, Share};
use super::inflow::{Inflow, Inflows};
use crate::emotion::Probe;
use crate::people::columns::{BATCH, InBatches, Slot, reorder};
use crate::setup::{Effect, Joining, Leaving, Shared};
use crate::terms::{Emotion, Origin};
use crate::world::World;

/// The most parts kept for one person; the smallest gives way.
const MOST_SHARES: usize = 12;
/// A part's chain is that of its first inflow, until one comes that is this many times larger.
const STRONGER: f32 = 3.0;
/// A rise smaller than this is rounding.
const NOISE: f32 = 1e-6;

pub(super) struct Ledger {
    pub emotion: Emotion,
    /// Of each person's own state, and of what an overlay adds to that.
    accounts: Vec<Vec<Share>>,
    laid: Vec<Vec<Share>>,
    /// Each account when its person was last alone, or was last given a feeling.
    earlier: Vec<Vec<Share>>,
    /// How many firings there were when the accounts were last settled, and the wiring's sharing.
    fired: usize,
    shared: Option<Shared>,
}

impl Ledger {
    /// The world must keep the control.
    pub fn new(emotion: Emotion, world: &World) -> Self {
        let (accounts, laid, earlier) = Default::default();
        let mut ledger = Self { emotion, accounts, laid, earlier, fired: 0, shared: None };
        ledger.follow_the_rest(world);
        ledger
    }

    pub fn shares(&self, slot: usize) -> Vec<Share> {
        [&self.accounts[slot][..], &self.laid[slot]].concat()
    }

    pub fn follow_tick(&mut self, world: &World, probes: &[Probe]) {
        let inflows = self.inflows(world);
        self.accounts = updated(
            world,
            &self.accounts,
            &|slot| world.emotion.own()[slot][self.emotion],
            &|slot, _| probes[slot].idle[self.emotion],
            &|slot| inflows.on_a_tick(slot, probes),
        );
        self.follow_overlays(world);
    }

    fn follow_overlays(&mut self, world: &World) {
        if world.emotion.overlays.is_none() {
            return self.laid.iter_mut().for_each(Vec::clear);
        }
        let (inflows, felt, own) = (self.inflows(world), world.emotion.felt(), world.emotion.own());
        self.laid = updated(
            world,
            &self.laid,
            &|slot| (felt[slot] - own[slot])[self.emotion],
            &|_, before| before,
            &|slot| inflows.of_overlay(slot),
        );
    }

    /// Follows what changes feelings between ticks: arrivals, events that set them, and shared states.
    pub fn follow_the_rest(&mut self, world: &World) {
        let fired = std::mem::replace(&mut self.fired, world.timeline.log.len());
        self.follow_arrivals(world);
        self.follow_events(world, fired);
        if world.emotion.overlays.is_none() {
            self.follow_overlays(world);
        }
        let shared = world.emotion.architecture.wiring.shared;
        if std::mem::replace(&mut self.shared, shared) != shared {
            self.earlier.clone_from(&self.accounts);
        }
        if let Some(shared) =
            shared.filter(|_| world.env.clock.is_regrouping() || self.fired > fired)
        {
            self.follow_sharing(world, shared);
        }
    }

    fn inflows<'a>(&'a self, world: &'a World) -> Inflows<'a> {
        let Self { emotion, ref accounts, ref laid, ref earlier, .. } = *self;
        Inflows { world, emotion, accounts, laid, earlier }
    }

    fn follow_arrivals(&mut self, world: &World) {
        let (known, reordering) = (self.accounts.len(), world.changes.reordering.as_ref());
        for column in [&mut self.accounts, &mut self.laid, &mut self.earlier] {
            if let Some(order) = reordering {
                column.resize(order.new.len(), Vec::new());
                reorder(column, &order.old);
            }
            column.resize(world.people.slots(), Vec::new());
        }
        let was = |slot: usize| {
            reordering.map_or(Some(slot), |order| order.old.get(slot).map(|&old| old as usize))
        };
        for slot in world.people.present().filter(|&slot| was(slot).is_none_or(|old| old >= known))
        {
            let crowd = world.people.crowd[slot];
            let is_held =
                world.env.clock.steps > 0 && world.emotion.holds.for_arrivals(crowd).is_some();
            self.reset(world, slot, if is_held { Cause::Hold(crowd) } else { Cause::Start(crowd) });
        }
    }

    fn follow_events(&mut self, world: &World, fired: usize) {
        for &(_, event) in &world.timeline.log[fired..] {
            match &world.timeline.events[event].effect {
                Effect::SetEmotion { who, .. } => {
                    let cause = Cause::Stimulus(Origin::Event(event as u32), None);
                    for slot in world.people.slots_of(who) {
                        self.reset(world, slot as usize, cause);
                    }
                }
                // These change a feeling only through appraisal, if at all.
                Effect::Signal(_)
                | Effect::Door { .. }
                | Effect::Alarm
                | Effect::Announce(_)
                | Effect::AllClear(_)
                | Effect::SetGoal { .. }
                | Effect::SetArchitecture(_)
                | Effect::End { .. }
                | Effect::Add { .. }
                | Effect::Remove { .. }
                | Effect::Move { .. } => {}
            }
        }
    }

    fn follow_sharing(&mut self, world: &World, shared: Shared) {
        let changes = &world.changes.memberships;
        for joiner in changes.iter().filter(|change| change.from.is_none()) {
            self.earlier[joiner.slot as usize].clone_from(&self.accounts[joiner.slot as usize]);
        }
        let has_changed =
            |slot: Slot| changes.binary_search_by_key(&slot, |change| change.slot).is_ok();
        // The part of what a person felt that is still in what it feels.
        let surviving = |slot: usize| match world.groups.of(slot) {
            _ if shared.blend > 0.0 || !has_changed(slot as Slot) => 1.0,
            None => f32::from(shared.leaving == Leaving::Keep),
            Some(group)
                if shared.joining == Joining::Adopt
                    && !group.members.iter().copied().all(has_changed) =>
            {
                0.0
            }
            Some(group) => 1.0 / group.members.len() as f32,
        };
        let inflows = self.inflows(world);
        self.accounts = updated(
            world,
            &self.accounts,
            &|slot| world.emotion.own()[slot][self.emotion],
            &|slot, before| before * surviving(slot),
            &|slot| inflows.of_shared_state(slot, 1.0),
        );
    }

    /// Starts an account afresh from what the person was given, which only the control still has
    /// once a shared state has evened it out.
    fn reset(&mut self, world: &World, slot: usize, cause: Cause) {
        let level =
            world.emotion.felt_under_control().unwrap_or(world.emotion.felt())[slot][self.emotion];
        self.accounts[slot].clear();
        self.laid[slot].clear();
        if level > NOISE {
            credit(&mut self.accounts[slot], &Inflow::given(cause), level, world, slot);
        }
        self.earlier[slot].clone_from(&self.accounts[slot]);
    }
}

/// Everyone's account at its new `level`. Of the level before, so much is `kept`, and the rest came
/// from the `inflows`.
fn updated<'a>(
    world: &World,
    accounts: &[Vec<Share>],
    level: &(dyn Fn(usize) -> f32 + Sync),
    kept: &(dyn Fn(usize, f32) -> f32 + Sync),
    inflows: &(dyn Fn(usize) -> Vec<Inflow<'a>> + Sync),
) -> Vec<Vec<Share>> {
    let update = |(slot, account): (usize, &Vec<Share>)| {
        let (level, before) = (level(slot), account.iter().map(|share| share.amount).sum::<f32>());
        if level <= NOISE || !world.people.bodies.present[slot] {
            return Vec::new();
        }
        let mut kept = kept(slot, before).min(level).min(before);
        let inflows = if level - kept > NOISE { inflows(slot) } else { Vec::new() };
        let total: f32 = inflows.iter().map(|inflow| inflow.weight).sum();
        // With nothing flowing in, as when a mood sustains an emotion, the old causes stand.
        kept = if total > 0.0 { kept } else { level };
        let mut account = account.clone();
        account.iter_mut().for_each(|share| share.amount *= kept / before);
        account.retain(|share| share.amount > 0.0);
        if account.is_empty() && total <= 0.0 {
            credit(&mut account, &Inflow::own(Cause::Unknown, None, 1.0), level, world, slot);
        }
        for inflow in &inflows {
            credit(&mut account, inflow, (level - kept) * inflow.weight / total, world, slot);
        }
        account
    };
    accounts.par_iter().enumerate().in_batches(BATCH).map(update).collect()
}

fn credit(account: &mut Vec<Share>, inflow: &Inflow, amount: f32, world: &World, slot: usize) {
    let link = || Arc::new(inflow.link(world, slot));
    if let Some(share) = account
        .iter_mut()
        .find(|share| share.cause == inflow.cause && share.link.channel == inflow.channel)
    {
        share.amount += amount;
        if amount > STRONGER * share.inflow && !inflow.has_passed(world.people.id[slot]) {
            (share.link, share.inflow) = (link(), amount);
        }
    } else if amount > 0.0 {
        account.push(Share { cause: inflow.cause, amount, link: link(), inflow: amount });
        if account.len() > MOST_SHARES {
            account.sort_by(|a, b| b.amount.total_cmp(&a.amount));
            account.pop();
        }
    }
}
