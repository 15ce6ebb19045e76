//! One mind's columns, and its three systems run over everybody. This is the one place where a mind
//! and an architecture meet. Each phase reads the old state and writes the new.

use std::sync::Arc;

use rayon::prelude::*;

use super::architecture::routing::{Channels, Routed, mean_of};
use super::architecture::sharing::Sharing;
use super::behaviour::Shown;
use super::holds::Holds;
use super::minds::{CrowdState, Mind, Moment, Perception, Profile, Situation, Temperament};
use super::perception::{Ambience, Perceiver, Senses};
use super::phases::{Minds, Probe};
use crate::groups::{GROUP_BATCH, Group, Groups, MembershipChange};
use crate::people::Reordering;
use crate::people::columns::{BATCH, InBatches, Scratch, Slot, columns};
use crate::setup::{Communication, Wiring};
use crate::terms::{Emotions, Intent, Purpose, Vector};

columns! {
    struct MindColumns<M: Mind> of MindRow {
        traits: M::Traits,
        memories: M::Memory,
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
    Temperament { keeps: 1.0 / (1.0 + x * (1.0 + x * (0.5 + x / 6.0))), seconds }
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

    /// Shifts all who are under a hold alike, so that their mean is its target and they still differ.
    /// A shared state takes the mean shift of those of its members who are held.
    fn hold(&mut self, channels: &Channels, holds: &Holds) {
        let mind = &*self.mind;
        let means = holds.means(&self.columns.felt, &channels.near.bodies.present);
        let towards = |(target, mean)| mind.vector(target).plus(mind.vector(mean), -1.0);
        let shifts: Vec<_> = holds
            .active()
            .iter()
            .zip(means)
            .map(|(hold, mean)| Some(towards((hold.target, mean?))))
            .collect();
        let own = |slot: usize| holds.of(slot).and_then(|hold| shifts[hold]);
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
        senses: Senses,
        crowd_state: &CrowdState,
        channels: &Channels,
    ) -> (u64, u64) {
        let (mind, traits, states) = (&*self.mind, &self.columns.traits, &self.columns.states);
        let reads_states = channels.wiring.communication == Communication::States;
        self.appraisals.0.resize(states.len(), M::Vector::ZERO);
        let batches = self
            .appraisals
            .0
            .par_chunks_mut(BATCH)
            .zip(self.columns.memories.par_chunks_mut(BATCH))
            .enumerate();
        let counts = batches.in_batches(1).map_init(
            || Perceiver::new(senses),
            |perceiver, (batch, (appraisals, memories))| {
                let slots = batch * BATCH..batch * BATCH + appraisals.len();
                perceiver.turn_to(slots.clone());
                let (mut runs, mut messages) = (0, 0);
                for ((slot, appraisal), memory) in slots.zip(appraisals).zip(memories) {
                    if !crowd_state.people.bodies.present[slot] || !channels.appraises(slot) {
                        *appraisal = M::Vector::ZERO;
                        continue;
                    }
                    let (ambience, read) = if reads_states {
                        Ambience::around(
                            slot,
                            crowd_state.near,
                            crowd_state.shown,
                            channels.contagion,
                        )
                    } else {
                        (None, 0)
                    };
                    let moment = Moment { crowd_state, slot, purpose: Purpose::Appraisal };
                    let seen = Perception { stimuli: perceiver.stimuli(slot), ambience, moment };
                    *appraisal = mind.appraise(&seen, &traits[slot], states[slot], memory);
                    (runs, messages) = (runs + 1, messages + read);
                }
                (runs, messages)
            },
        );
        counts.reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1))
    }

    fn route(&mut self, channels: &Channels) -> u64 {
        channels.route(&mut self.appraisals.0, &self.columns.states, &mut self.routed.0)
    }

    fn maintain(&mut self, channels: &Channels, holds: &Holds) -> u64 {
        let shared = channels.wiring.shared;
        let group_updates = shared.map_or(0, |shared| {
            self.sharing.blend(shared, channels.seconds);
            self.maintain_groups(channels)
        });
        let (mind, routed, sharing, fading) =
            (&*self.mind, &self.routed.0, &self.sharing, &self.columns.fading);
        let maintain = |(slot, (state, felt)): (usize, (&mut M::Vector, &mut Emotions))| {
            if !channels.near.bodies.present[slot] {
                return 0;
            }
            let row = shared.and_then(|_| channels.groups.row_of(slot));
            *state = match row {
                Some(row) => routed.groups[row],
                None => mind.maintain(
                    *state,
                    routed.people[slot],
                    temperament(fading[slot], channels.seconds),
                ),
            };
            *felt = mind.emotions(sharing.felt(slot, *state));
            u64::from(row.is_none())
        };
        let own_updates: u64 = self
            .columns
            .states
            .par_iter_mut()
            .zip(&mut self.columns.felt)
            .enumerate()
            .in_batches(BATCH)
            .map(maintain)
            .sum();
        if !holds.active().is_empty() {
            self.hold(channels, holds);
        }
        group_updates + own_updates
    }

    fn behave(&self, crowd_state: &CrowdState, intents: &mut [Intent], next: &mut Shown) {
        next.expressions.resize(intents.len(), Default::default());
        next.acts.resize(intents.len(), None);
        let people = (intents, &mut next.expressions, &mut next.acts)
            .into_par_iter()
            .enumerate()
            .in_batches(BATCH);
        people.for_each(|(slot, (intent, expression, act))| {
            if !crowd_state.people.bodies.present[slot] {
                *act = None;
                return;
            }
            let moment = Moment { crowd_state, slot, purpose: Purpose::Behaviour };
            let situation =
                Situation { felt: self.columns.felt[slot], last_intent: *intent, moment };
            let state = self.sharing.felt(slot, self.columns.states[slot]);
            let response = self.mind.behave(
                &situation,
                &self.columns.traits[slot],
                state,
                &self.columns.memories[slot],
            );
            (*intent, *expression, *act) = (response.intent, response.expression, response.act);
        });
    }

    fn probe(&self, senses: Senses, crowd_state: &CrowdState, channels: &Channels) -> Vec<Probe> {
        let (mind, mut perceiver) = (&*self.mind, Perceiver::new(senses));
        let reads_states = channels.wiring.communication == Communication::States;
        let probe = |slot: usize| {
            if slot.is_multiple_of(BATCH) {
                perceiver.turn_to(slot..self.columns.states.len().min(slot + BATCH));
            }
            let (state, temperament) = (
                self.columns.states[slot],
                temperament(self.columns.fading[slot], channels.seconds),
            );
            let felt_after =
                |state, appraisal| mind.emotions(mind.maintain(state, appraisal, temperament));
            let idle = felt_after(self.sharing.felt(slot, state), M::Vector::ZERO);
            if !crowd_state.people.bodies.present[slot] || !channels.appraises(slot) {
                return Probe { idle, ..Probe::default() };
            }
            let appraise = |stimuli: &[_], ambience| {
                let seen = Perception {
                    stimuli,
                    ambience,
                    moment: Moment { crowd_state, slot, purpose: Purpose::Appraisal },
                };
                mind.appraise(
                    &seen,
                    &self.columns.traits[slot],
                    state,
                    &mut self.columns.memories[slot].clone(),
                )
            };
            let unprompted = appraise(&[], None);
            // A stimulus is weighed from rest, as whoever receives the appraisal may be.
            let weigh = |&stimulus| {
                (
                    stimulus,
                    felt_after(M::Vector::ZERO, appraise(&[stimulus], None).plus(unprompted, -1.0)),
                )
            };
            let ambience = reads_states.then(|| {
                Ambience::around(slot, crowd_state.near, crowd_state.shown, channels.contagion).0
            });
            let caught = appraise(&[], ambience.flatten()).plus(unprompted, -1.0);
            let rise =
                |appraisal| felt_after(state, appraisal) - felt_after(state, M::Vector::ZERO);
            Probe {
                idle,
                unprompted: rise(unprompted),
                ambience: rise(caught),
                stimuli: perceiver.stimuli(slot).iter().map(weigh).collect(),
            }
        };
        (0..self.columns.states.len()).map(probe).collect()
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

    fn describe(&self, slot: usize) -> Vec<(String, String)> {
        self.mind.describe(
            &self.columns.traits[slot],
            self.sharing.felt(slot, self.columns.states[slot]),
            &self.columns.memories[slot],
        )
    }

    fn push(&mut self, profile: &Profile, feeling: Emotions) {
        let ((traits, memory), state) = (self.mind.person(profile), self.mind.vector(feeling));
        let (fading, felt) =
            ([std::f32::consts::LN_2 / profile.half_life], self.mind.emotions(state));
        self.columns.push(MindRow { traits, memories: memory, fading, states: state, felt });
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
