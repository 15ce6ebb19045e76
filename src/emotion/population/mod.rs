//! One mind's columns, and its three systems run over everybody. This is the one place where a mind
//! and an architecture meet. Each phase reads the old state and writes the new.

mod appraiser;
mod batch;

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::architecture::routing::{Channels, Routed, mean_of};
use super::architecture::sharing::{Sharing, blend_keeps};
use super::behaviour::Shown;
use super::holds::Holds;
use super::minds::{CrowdState, Mind, Moment, Profile, Situation, Temperament};
use super::perception::panic::Exposure;
use super::perception::{Perceiver, Percepts};
use super::phases::{Minds, Surroundings};
use super::probe::Probe;
use crate::groups::{GROUP_BATCH, Group, Groups, MembershipChange};
use crate::people::Reordering;
use crate::people::columns::{BATCH, InBatches, Scratch, Slot, columns};
use crate::setup::{Communication, Shared, Wiring};
use crate::terms::{ActKind, Emotions, Intent, Purpose, Reading, Vector};
use appraiser::Appraiser;
use batch::Batch;

columns! {
    struct MindColumns<M: Mind> of MindRow {
        traits: M::Traits,
        memories: M::Memory,
        exposures: Exposure,
        /// The share of a feeling that fades in a second.
        fading: [f32; 1],
        states: M::Vector,
        felt: Emotions,
    }
}

pub(crate) struct Population<M: Mind> {
    mind: Arc<M>,
    columns: MindColumns<M>,
    sharing: Sharing<M::Vector>,
    appraisals: Scratch<Vec<M::Vector>>,
    routed: Scratch<Routed<M::Vector>>,
}

/// `exp(-fading × seconds)` by its series, which is exact enough for any allowed half-life.
#[inline]
fn temperament([fading]: [f32; 1], seconds: f32) -> Temperament {
    let x = fading * seconds;
    Temperament { keeps: 1.0 / (1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0)))), seconds }
}

/// The change of state that turns one feeling into another.
#[inline]
fn shift<M: Mind>(mind: &M, from: Emotions, to: Emotions) -> M::Vector {
    mind.vector(to).plus(mind.vector(from), -1.0)
}

impl<M: Mind> Population<M> {
    pub fn new(mind: M) -> Self {
        Self {
            mind: Arc::new(mind),
            columns: MindColumns::default(),
            sharing: Sharing::new(),
            appraisals: Scratch::default(),
            routed: Scratch::default(),
        }
    }

    /// Brings `felt` up to date with the states.
    fn read_out(&mut self) {
        let (mind, sharing) = (&*self.mind, &self.sharing);
        let people = self
            .columns
            .felt
            .par_iter_mut()
            .zip(&self.columns.states)
            .enumerate()
            .in_batches(4 * BATCH);
        people.for_each(|(slot, (felt, &state))| *felt = mind.emotions(sharing.felt(slot, state)));
    }

    /// Lets a tick pass for what people keep for themselves while they share a state.
    fn maintain_sharing(&mut self, shared: Shared, seconds: f32) {
        let (mind, fading) = (&*self.mind, &self.columns.fading);
        self.sharing.pass_tick(
            blend_keeps(shared, seconds),
            |slot, state| mind.maintain(state, M::Vector::ZERO, temperament(fading[slot], seconds)),
            |slot| temperament(fading[slot], seconds).keeps,
        );
    }

    /// Runs each group's one maintenance system, leaving the new state in place of what it received.
    fn maintain_groups(&mut self, channels: &Channels) -> u64 {
        let (mind, states, fading) = (&*self.mind, &self.columns.states, &self.columns.fading);
        let maintain = |(received, group): (&mut M::Vector, &Group)| {
            let temperament = temperament(mean_of(group, fading), channels.seconds);
            *received = mind.maintain(states[group.leader as usize], *received, temperament);
        };
        let rows = self
            .routed
            .0
            .groups
            .par_iter_mut()
            .zip(channels.groups.table())
            .in_batches(GROUP_BATCH);
        rows.filter(|(_, group)| group.exists()).map(maintain).count() as u64
    }

    /// The state that a person acts on when it feels so.
    #[inline(always)]
    fn outward(&self, slot: usize, felt: Emotions) -> M::Vector {
        let (mind, own) = (&*self.mind, self.columns.felt[slot]);
        let state = self.sharing.felt(slot, self.columns.states[slot]);
        if felt == own { state } else { mind.limit(state.plus(shift(mind, own, felt), 1.0)) }
    }

    /// Moves each slot's feeling to what is `wanted` of it, if anything is. A shared state takes the
    /// mean shift of those of its members who have one.
    fn move_to(
        &mut self,
        channels: &Channels,
        wanted: &(dyn Fn(usize, Emotions) -> Option<Emotions> + Sync),
    ) {
        let (mind, felt) = (&*self.mind, &self.columns.felt);
        let own = |slot: usize| Some(shift(mind, felt[slot], wanted(slot, felt[slot])?));
        let of_group = |group: &Group| {
            let mut held =
                group.members.iter().filter_map(|&member| own(member as usize)).peekable();
            held.peek().is_some().then(|| M::Vector::mean(held))
        };
        let shared: Option<Vec<_>> =
            channels.wiring.shared.map(|_| channels.groups.table().iter().map(of_group).collect());
        self.columns.states.par_iter_mut().enumerate().in_batches(4 * BATCH).for_each(
            |(slot, state)| {
                let shift = shared
                    .as_ref()
                    .zip(channels.groups.row_of(slot))
                    .map_or_else(|| own(slot), |(shared, row)| shared[row]);
                *state = shift.map_or(*state, |shift| mind.limit(state.plus(shift, 1.0)));
            },
        );
        self.read_out();
    }
}

impl<M: Mind> Minds for Population<M> {
    fn appraise(
        &mut self,
        around: &Surroundings,
        channels: &Channels,
        kept: &mut [Option<Percepts>],
    ) -> (u64, u64) {
        let MindColumns { traits, memories, exposures, states, felt, .. } = &mut self.columns;
        let (mind, traits, states, felt) = (&*self.mind, &*traits, &*states, &*felt);
        let reads_faces = channels.wiring.communication == Communication::States;
        let may_sleep = M::SLEEPS && (!reads_faces || channels.keeps_appraisals_apart());
        let blank = if reads_faces { &around.faces.glimpses.blank[..] } else { &[] };
        self.appraisals.0.resize(states.len(), M::Vector::ZERO);
        let batches = (
            self.appraisals.0.par_chunks_mut(BATCH),
            memories.par_chunks_mut(BATCH),
            exposures.par_chunks_mut(BATCH),
            kept,
        );
        let counts = batches.into_par_iter().enumerate().in_batches(1).map_init(
            || (Perceiver::new(around.senses), Percepts::default(), Vec::with_capacity(BATCH)),
            |(perceiver, passing, awake), (batch, (appraisals, memories, exposures, kept))| {
                let slots = batch * BATCH..batch * BATCH + appraisals.len();
                let appraises = channels.appraisers(slots.clone());
                passing.is_whole = false;
                let percepts = kept.as_mut().unwrap_or(passing);
                if !percepts.is_whole {
                    perceiver.perceive(slots.clone(), |slot| appraises[slot % BATCH], percepts);
                }
                let may_sleep =
                    may_sleep && percepts.is_empty() && blank.get(batch) != Some(&false);
                let (first, blank) = (slots.start, may_sleep.then_some(blank));
                let (traits, states, felt) = (&traits[first..], &states[first..], &felt[first..]);
                let batch = Batch {
                    mind,
                    around,
                    channels,
                    percepts,
                    blank,
                    first,
                    appraises,
                    traits,
                    states,
                    felt,
                };
                match reads_faces {
                    true => batch.appraise::<true>(appraisals, memories, exposures, awake),
                    false => batch.appraise::<false>(appraisals, memories, exposures, awake),
                }
            },
        );
        counts.reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1))
    }

    fn route(&mut self, channels: &Channels) -> u64 {
        channels.route(&mut self.appraisals.0, &self.columns.states, &mut self.routed.0)
    }

    fn maintain(&mut self, channels: &Channels, caught: &[Emotions], holds: &Holds) -> u64 {
        let shared = channels.wiring.shared;
        let group_updates = shared.map_or(0, |shared| {
            self.maintain_sharing(shared, channels.seconds);
            self.maintain_groups(channels)
        });
        let (mind, routed, sharing, fading) =
            (&*self.mind, &self.routed.0, &self.sharing, &self.columns.fading);
        let maintain = |(batch, (states, felt)): (usize, (&mut [M::Vector], &mut [Emotions]))| {
            let slots = batch * BATCH..batch * BATCH + states.len();
            let (present, received) =
                (&channels.near.bodies.present[slots.clone()], &routed.people[slots.clone()]);
            let is_nothing =
                |vectors: &[M::Vector]| vectors.iter().all(|&vector| vector == M::Vector::ZERO);
            if M::SLEEPS && shared.is_none() && is_nothing(states) && is_nothing(received) {
                return present.iter().filter(|&&present| present).count() as u64;
            }
            let mut updates = 0;
            for (n, slot) in slots.enumerate().filter(|&(n, _)| present[n]) {
                let row = shared.and_then(|_| channels.groups.row_of(slot));
                states[n] = match row {
                    Some(row) => routed.groups[row],
                    None => mind.maintain(
                        states[n],
                        received[n],
                        temperament(fading[slot], channels.seconds),
                    ),
                };
                felt[n] = mind.emotions(sharing.felt(slot, states[n]));
                updates += u64::from(row.is_none());
            }
            updates
        };
        let batches =
            self.columns.states.par_chunks_mut(BATCH).zip(self.columns.felt.par_chunks_mut(BATCH));
        let own_updates: u64 = batches.enumerate().in_batches(2).map(maintain).sum();
        if self.appraisals.0.is_empty() {
            // Routing took them as they were, and the next tick can have their memory.
            std::mem::swap(&mut self.appraisals.0, &mut self.routed.0.people);
        }
        if !caught.is_empty() {
            self.move_to(channels, &|slot, felt| {
                Some((felt + caught[slot]).map(|level| level.clamp(0.0, 1.0)))
            });
        }
        if !holds.active().is_empty() {
            // All under one hold are shifted alike, so that their mean is its target and they still differ.
            let means = holds.means(&self.columns.felt, &channels.near.bodies.present);
            self.move_to(channels, &|slot, felt| holds.wanted(slot, felt, &means));
        }
        group_updates + own_updates
    }

    fn behave(
        &self,
        crowd_state: &CrowdState,
        felt: &[Emotions],
        intents: &mut [Intent],
        next: &mut Shown,
    ) {
        next.expressions.resize(intents.len(), Default::default());
        let batches = intents.par_chunks_mut(BATCH).zip(next.expressions.par_chunks_mut(BATCH));
        let acts = batches.enumerate().in_batches(2).map(|(batch, (intents, expressions))| {
            let (slots, mut acts) = (batch * BATCH..batch * BATCH + intents.len(), Vec::new());
            let (traits, memories) =
                (&self.columns.traits[slots.clone()], &self.columns.memories[slots.clone()]);
            let (present, manners) = (
                &crowd_state.people.bodies.present[slots.clone()],
                &crowd_state.manners[slots.clone()],
            );
            let (felt, expressions) = (&felt[slots.clone()], &mut expressions[..intents.len()]);
            for (n, intent) in intents.iter_mut().enumerate().filter(|&(n, _)| present[n]) {
                let slot = slots.start + n;
                let moment = Moment { crowd_state, slot, purpose: Purpose::Behaviour };
                let situation = Situation { felt: felt[n], last_intent: *intent, moment };
                let state = self.outward(slot, felt[n]);
                let response = self.mind.behave(&situation, &traits[n], state, &memories[n]);
                (*intent, expressions[n]) = (response.intent, manners[n].show(response.expression));
                if let Some(act) =
                    response.act.filter(|act| self.mind.can_do(act.kind, &traits[n], state))
                {
                    acts.push((slot, act));
                }
            }
            acts
        });
        next.acts.set(acts.collect::<Vec<_>>().into_iter().flatten());
    }

    fn probe(&self, slots: Range<usize>, around: &Surroundings, channels: &Channels) -> Vec<Probe> {
        let (mind, columns, mut perceiver) =
            (&*self.mind, &self.columns, Perceiver::new(around.senses));
        let blend_keeps =
            channels.wiring.shared.map_or(1.0, |shared| blend_keeps(shared, channels.seconds));
        let mut percepts = Percepts::default();
        perceiver.perceive(slots.clone(), |_| true, &mut percepts);
        let probe = |slot: usize| {
            let (traits, state, felt) =
                (&columns.traits[slot], &columns.states[slot], &columns.felt[slot]);
            let temperament = temperament(columns.fading[slot], channels.seconds);
            let faded = |lag_left| {
                let state = self.sharing.felt_with(lag_left, slot, *state);
                mind.emotions(mind.maintain(state, M::Vector::ZERO, temperament))
            };
            let appraised = channels.appraises(slot).then(|| {
                let (memory, exposure) = (&columns.memories[slot], columns.exposures[slot]);
                let appraiser = Appraiser { mind, around, channels, slot, traits, state, felt };
                appraiser.probe(percepts.of(slot), memory, exposure, temperament)
            });
            let idle = faded(1.0);
            Probe { idle, blending: faded(blend_keeps) - idle, ..appraised.unwrap_or_default() }
        };
        slots.map(probe).collect()
    }

    fn follow(&mut self, wiring: Wiring, groups: &Groups, changes: &[MembershipChange]) {
        if let Some(shared) = wiring.shared.filter(|_| !changes.is_empty()) {
            self.sharing.follow(shared, groups, changes, &mut self.columns.states);
            self.read_out();
        }
    }

    fn rewire(&mut self, wiring: Wiring, groups: &Groups) {
        self.sharing.rewire(wiring.shared, groups, &mut self.columns.states);
        self.read_out();
    }

    fn set(&mut self, feelings: &[(Slot, Emotions)], wiring: Wiring, groups: &Groups) {
        let mut touched = vec![false; groups.table().len()];
        for &(slot, feeling) in feelings {
            let slot = slot as usize;
            self.columns.states[slot] = self.mind.vector(feeling);
            self.sharing.set(slot, self.columns.states[slot]);
            groups.row_of(slot).into_iter().for_each(|row| touched[row] = true);
        }
        if wiring.shared.is_some() {
            self.sharing.level(groups, &mut self.columns.states, |row| touched[row]);
        }
        self.read_out();
    }

    fn felt(&self) -> &[Emotions] {
        &self.columns.felt
    }

    fn state(&self, slot: usize) -> &[f32] {
        self.columns.states[slot].as_ref()
    }

    fn can_do(&self, slot: usize, felt: Emotions, act: &ActKind) -> bool {
        self.mind.can_do(act, &self.columns.traits[slot], self.outward(slot, felt))
    }

    fn readings(&self, slot: usize, felt: Emotions) -> Vec<Reading> {
        self.mind.readings(
            &self.columns.traits[slot],
            self.outward(slot, felt),
            &self.columns.memories[slot],
        )
    }

    fn push(&mut self, profile: &Profile, feeling: Emotions) {
        let ((traits, memory), state) = (self.mind.person(profile), self.mind.vector(feeling));
        let (fading, felt) =
            ([std::f32::consts::LN_2 / profile.half_life], self.mind.emotions(state));
        let exposures = Exposure::default();
        self.columns.push(MindRow {
            traits,
            memories: memory,
            exposures,
            fading,
            states: state,
            felt,
        });
    }

    fn reorder(&mut self, order: &Reordering) {
        self.sharing.reorder(order);
        self.columns.reorder(order);
    }

    fn bytes(&self) -> usize {
        self.columns.bytes() + self.sharing.bytes()
    }

    fn duplicate(&self) -> Box<dyn Minds> {
        Box::new(Self {
            mind: Arc::clone(&self.mind),
            columns: self.columns.clone(),
            sharing: self.sharing.clone(),
            appraisals: Scratch::default(),
            routed: Scratch::default(),
        })
    }
}
