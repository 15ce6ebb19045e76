//! For one emotion, what each person's level of it is made of.
//!
//! A rise is shared out among what flowed in on that tick, in proportion; a fall shrinks every part
//! alike. So the parts always add up to what is felt, whatever the mind.

use std::sync::Arc;

use rayon::prelude::*;

use super::account::{Cause, Share};
use super::inflow::{Inflow, Inflows};
use crate::emotion::Probe;
use crate::people::columns::{BATCH, InBatches, reorder};
use crate::setup::Effect;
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
    accounts: Vec<Vec<Share>>,
    /// How many slots had people when the accounts were last settled; and how many firings there were.
    settled: (usize, usize),
}

/// Takes one step of the world, and follows it in the ledgers.
pub(super) fn step(world: &mut World, ledgers: &mut [Ledger]) {
    let probes = world.env.clock.is_tick().then(|| world.probe());
    world.step(&mut |world| {
        if let Some(probes) = &probes {
            ledgers.iter_mut().for_each(|ledger| ledger.follow_tick(world, probes));
        }
    });
    ledgers.iter_mut().for_each(|ledger| ledger.follow_the_rest(world));
}

impl Ledger {
    pub fn new(emotion: Emotion, world: &World) -> Self {
        let mut ledger = Self { emotion, accounts: Vec::new(), settled: (0, 0) };
        ledger.follow_the_rest(world);
        ledger
    }

    pub fn shares(&self, slot: usize) -> &[Share] {
        &self.accounts[slot]
    }

    fn follow_tick(&mut self, world: &World, probes: &[Probe]) {
        let inflows = Inflows { world, emotion: self.emotion, accounts: &self.accounts };
        self.accounts = self.updated(
            world,
            |slot| probes[slot].idle[self.emotion],
            |slot| inflows.on_a_tick(slot, probes),
        );
    }

    /// Follows what changes feelings between ticks: arrivals, events that set them, and merging groups.
    fn follow_the_rest(&mut self, world: &World) {
        let (known, fired) =
            std::mem::replace(&mut self.settled, (world.people.slots(), world.timeline.log.len()));
        let reordering = world.changes.reordering.as_ref();
        self.accounts
            .resize(reordering.map_or(world.people.slots(), |order| order.new.len()), Vec::new());
        reordering.into_iter().for_each(|order| reorder(&mut self.accounts, &order.old));
        self.accounts.resize(world.people.slots(), Vec::new());
        let was = |slot: usize| {
            reordering.map_or(Some(slot), |order| order.old.get(slot).map(|&old| old as usize))
        };
        for slot in world.people.present().filter(|&slot| was(slot).is_none_or(|old| old >= known))
        {
            self.reset(world, slot, Cause::Start(world.people.crowd[slot]));
        }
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
                | Effect::AllClear(_)
                | Effect::SetGoal { .. }
                | Effect::SetArchitecture(_)
                | Effect::End { .. }
                | Effect::Add { .. }
                | Effect::Remove { .. }
                | Effect::Move { .. } => {}
            }
        }
        if world.emotion.architecture.wiring.shared.is_some()
            && (world.env.clock.is_regrouping() || world.timeline.log.len() > fired)
        {
            let inflows = Inflows { world, emotion: self.emotion, accounts: &self.accounts };
            self.accounts = self.updated(world, |_| f32::INFINITY, |slot| inflows.on_merging(slot));
        }
    }

    fn reset(&mut self, world: &World, slot: usize, cause: Cause) {
        let level = world.emotion.felt()[slot][self.emotion];
        self.accounts[slot].clear();
        if level > NOISE {
            credit(&mut self.accounts[slot], &Inflow::given(cause), level, world, slot);
        }
    }

    /// Everyone's account at the level now felt. What was there is `kept` up to a level, and the
    /// rest came from the `inflows`.
    fn updated<'a>(
        &self,
        world: &World,
        kept: impl Fn(usize) -> f32 + Sync,
        inflows: impl Fn(usize) -> Vec<Inflow<'a>> + Sync,
    ) -> Vec<Vec<Share>> {
        let update = |(slot, account): (usize, &Vec<Share>)| {
            let (level, before) = (
                world.emotion.felt()[slot][self.emotion],
                account.iter().map(|share| share.amount).sum::<f32>(),
            );
            if level <= NOISE || !world.people.bodies.present[slot] {
                return Vec::new();
            }
            let mut kept = kept(slot).min(level).min(before);
            let inflows = if level - kept > NOISE { inflows(slot) } else { Vec::new() };
            let total: f32 = inflows.iter().map(|inflow| inflow.weight).sum();
            // With nothing flowing in, as when a mood sustains an emotion, the old causes stand.
            kept = if total > 0.0 { kept } else { level };
            let mut account = account.clone();
            account.iter_mut().for_each(|share| share.amount *= kept / before);
            account.retain(|share| share.amount > 0.0);
            if account.is_empty() && total <= 0.0 {
                credit(&mut account, &Inflow::own(Cause::Memory, None, 1.0), level, world, slot);
            }
            for inflow in &inflows {
                credit(&mut account, inflow, (level - kept) * inflow.weight / total, world, slot);
            }
            account
        };
        self.accounts.par_iter().enumerate().in_batches(BATCH).map(update).collect()
    }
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
