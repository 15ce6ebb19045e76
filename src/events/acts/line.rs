//! A line of stewards who hold people back, and perhaps let so many a second through. Reads the courses
//! that people have just chosen, and halts some. Every constant here is our choice.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;

use super::record::Audience;
use super::stage::{Contact, Stage};
use crate::navigation::Navigation;
use crate::setup::Signal;
use crate::terms::PersonId;

/// Metres before a steward at which people stop, and within which they step back; and the metres
/// behind it from which they are through.
const STAND_OFF: f32 = 1.2;
const TOO_NEAR: f32 = 0.5;
const THROUGH: f32 = 0.3;
/// Whoever walks less than this share of its way across the line goes along it, or turns back.
const ACROSS: f32 = 0.2;
/// Metres before a steward who holds someone, within which the others queue and do not close up.
const QUEUE: f32 = 15.0;
/// People per m² from which they stop where they are, as they do at a shut door.
const CROWDED: f32 = 1.8;

#[derive(Clone, Default)]
pub(super) struct Line {
    /// For each steward, the sum of the directions in which people have come at it. It stands across that.
    streams: BTreeMap<PersonId, Vec2>,
    /// Each steward with each person who is in its sum.
    counted: BTreeSet<(PersonId, PersonId)>,
    /// Those who have been waved through.
    admitted: BTreeSet<PersonId>,
    /// The tick on which each of the others came up to it.
    came_at: BTreeMap<PersonId, u64>,
    /// How many may now be waved through.
    turns: f32,
}

/// Someone who has come up to the line.
struct Comer {
    contact: Contact,
    /// The way across the line there, and the metres to go.
    across: Vec2,
    ahead: f32,
}

impl Line {
    pub fn hold(
        &mut self,
        signal: &Signal,
        flow: Option<f32>,
        stage: Stage,
        navigation: &mut Navigation,
        audience: &mut Audience,
    ) {
        let Stage { env, people, .. } = stage;
        if env.clock.is_reordering() {
            self.counted.retain(|&(_, id)| people.find(id).is_some());
            self.admitted.retain(|&id| people.find(id).is_some());
            self.came_at.retain(|&id, _| people.find(id).is_some());
        }
        let mut comers = self.comers(signal, stage, navigation);
        comers.retain(|&Comer { contact: Contact { slot, .. }, .. }| {
            let obeys = stage.obeys(slot, signal.intensity);
            let is_admitted = self.admitted.contains(&people.id[slot]);
            audience.note(stage, slot, obeys || is_admitted);
            obeys && !is_admitted
        });
        if let Some(flow) = flow {
            self.admit(flow, &comers, stage);
            comers.retain(|comer| !self.admitted.contains(&people.id[comer.contact.slot]));
        }
        if !comers.is_empty() {
            self.let_the_rest_queue(signal, &comers, stage, navigation, audience);
        }
        for Comer { contact: Contact { actor, slot }, across, ahead } in comers {
            navigation.halt(
                slot,
                people.bodies.position[actor],
                (ahead < TOO_NEAR).then_some(-across),
            );
        }
    }

    /// Those who are about to cross, each once, the foremost first.
    fn comers(&mut self, signal: &Signal, stage: Stage, navigation: &Navigation) -> Vec<Comer> {
        let Stage { env, people, .. } = stage;
        let offset = |Contact { actor, slot }| {
            env.sheet().offset(people.bodies.position[slot], people.bodies.position[actor])
        };
        let in_sight =
            stage.near(signal, signal.radius).into_iter().filter(|&one| stage.is_in_sight(one));
        let walkers: Vec<_> =
            in_sight.map(|one| (one, navigation.direction(env, people, one.slot))).collect();
        for &(contact, direction) in &walkers {
            let (steward, person) = (people.id[contact.actor], people.id[contact.slot]);
            if direction.dot(offset(contact)) > 0.0 && self.counted.insert((steward, person)) {
                *self.streams.entry(steward).or_default() += direction;
            }
        }
        let comer = |(contact, direction): (Contact, Vec2)| {
            let across = self.streams.get(&people.id[contact.actor])?.try_normalize()?;
            let ahead = across.dot(offset(contact));
            (direction.dot(across) > ACROSS && (-THROUGH..STAND_OFF).contains(&ahead))
                .then_some(Comer { contact, across, ahead })
        };
        let mut comers: Vec<Comer> = walkers.into_iter().filter_map(comer).collect();
        comers.sort_by(|a, b| a.ahead.total_cmp(&b.ahead));
        let mut seen = BTreeSet::new();
        comers.retain(|comer| seen.insert(comer.contact.slot));
        comers
    }

    /// Waves people through in the order in which they came up. A family goes together, and uses a
    /// turn for each.
    fn admit(&mut self, flow: f32, comers: &[Comer], Stage { env, people, .. }: Stage) {
        // An idle line saves up one turn at most.
        self.turns =
            if self.turns < 1.0 { self.turns + flow * env.clock.tick_seconds() } else { 1.0 };
        let mut came_at =
            |slot: usize| *self.came_at.entry(people.id[slot]).or_insert(env.clock.ticks());
        let mut queue = Vec::from_iter(
            comers.iter().map(|comer| (came_at(comer.contact.slot), comer.contact.slot)),
        );
        queue.sort_by_key(|&(tick, _)| tick);
        for (_, slot) in queue {
            if self.turns < 1.0 {
                break;
            }
            let family =
                env.setup.crowds[usize::from(people.crowd[slot])].family_of(people.id[slot]);
            self.turns -= family.filter(|&id| self.admitted.insert(id)).count() as f32;
        }
    }

    /// Those behind the people who are held keep their distance, and stop once they are crowded, or
    /// a calm crowd would pack its own front rank against the line.
    fn let_the_rest_queue(
        &self,
        signal: &Signal,
        held: &[Comer],
        stage: Stage,
        navigation: &mut Navigation,
        audience: &mut Audience,
    ) {
        let (Stage { env, people, .. }, bodies) = (stage, &stage.people.bodies);
        // For each steward, the hindmost whom it holds.
        let holding: BTreeMap<usize, &Comer> =
            held.iter().map(|comer| (comer.contact.actor, comer)).collect();
        let mut is_settled = vec![false; people.slots()];
        held.iter().for_each(|comer| is_settled[comer.contact.slot] = true);
        for contact @ Contact { actor, slot } in stage.near(signal, QUEUE) {
            let Some(last) = holding.get(&actor).filter(|_| !is_settled[slot]) else { continue };
            let offset = env.sheet().offset(bodies.position[slot], bodies.position[actor]);
            let direction = navigation.direction(env, people, slot);
            // Round a door people close in from the sides, where they may not see the steward.
            let is_behind = match navigation.are_bound_alike(slot, last.contact.slot) {
                true => last.across.dot(offset) > 0.0 && direction.dot(last.across) > -ACROSS,
                false => {
                    last.across.dot(offset) >= STAND_OFF && direction.dot(last.across) > ACROSS
                }
            };
            let is_making_for_it = is_behind
                && direction.dot(offset) > 0.0
                && direction.perp_dot(offset).abs() < signal.radius;
            let sees_the_queue = || {
                stage.is_in_sight(contact)
                    || stage.is_in_sight(Contact { actor: last.contact.slot, slot })
            };
            if is_making_for_it && !self.admitted.contains(&people.id[slot]) && sees_the_queue() {
                is_settled[slot] = true;
                navigation.queue_loosely(slot);
                let obeys = stage.obeys(slot, signal.intensity);
                audience.note(stage, slot, obeys);
                if obeys && bodies.density[slot] > CROWDED {
                    navigation.halt(slot, bodies.position[actor], None);
                }
            }
        }
    }
}
