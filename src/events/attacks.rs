//! Attackers put people down, and are a threat for routes to keep away from. Reads the bodies and the
//! walls, and writes injury.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;

use super::timeline::MOST_LOGGED;
use crate::people::People;
use crate::setup::{Audience, Emitter, Setup, Signal, Who};
use crate::space::Environment;
use crate::terms::{ATTACKER_RADIUS, CrowdId, PersonId, Role, StimulusKind};

/// One person put down.
#[derive(Clone, Copy)]
pub(crate) struct Blow {
    pub time: f64,
    pub by: PersonId,
    pub person: PersonId,
    pub position: Vec2,
}

#[derive(Clone)]
pub(crate) struct Attacks {
    /// One for each crowd of attackers.
    threats: Arc<[Signal]>,
    /// When each who has harmed someone can again.
    ready_at: BTreeMap<PersonId, f64>,
    pub log: Vec<Blow>,
}

impl Attacks {
    pub fn new(setup: &Setup) -> Self {
        let threat = |crowd| Signal {
            kind: StimulusKind::Threat,
            act: None,
            emitter: Emitter::People(Who::Crowd(crowd)),
            radius: ATTACKER_RADIUS,
            intensity: 1.0,
            audience: Audience::Everyone,
            lasts: f64::INFINITY,
            order: None,
        };
        let attackers = (0..setup.crowds.len() as CrowdId)
            .filter(|&crowd| setup.role_of(crowd) == Role::Attacker);
        Self {
            threats: attackers.map(threat).collect(),
            ready_at: BTreeMap::new(),
            log: Vec::new(),
        }
    }

    /// The attackers as signals, under numbers that no event has.
    pub fn threats(&self) -> impl Iterator<Item = (usize, &Signal)> {
        self.threats.iter().enumerate().map(|(n, signal)| (usize::MAX - n, signal))
    }

    /// Lets each attacker who is ready put down the nearest person in reach and in sight.
    pub fn harm(&mut self, env: &Environment, people: &mut People) {
        if !env.setup.has_harms {
            return;
        }
        self.ready_at.retain(|_, time| !env.clock.has_reached(*time));
        let ready = people.select(|slot| {
            let harms = env.setup.crowds[usize::from(people.crowd[slot])].harms?;
            (!people.bodies.is_down(slot) && !self.ready_at.contains_key(&people.id[slot]))
                .then_some((slot, harms))
        });
        for (attacker, harms) in ready {
            let Some(victim) = nearest_victim(env, people, attacker, harms.radius) else {
                continue;
            };
            let (time, by) = (env.clock.time(), people.id[attacker]);
            people.bodies.injury[victim] = 1.0;
            self.ready_at.insert(by, time + harms.every);
            if self.log.len() < MOST_LOGGED {
                self.log.push(Blow {
                    time,
                    by,
                    person: people.id[victim],
                    position: people.bodies.position[victim],
                });
            }
        }
    }
}

fn nearest_victim(
    env: &Environment,
    people: &People,
    attacker: usize,
    radius: f32,
) -> Option<usize> {
    let (bodies, here) = (&people.bodies, people.bodies.position[attacker]);
    let mut near = people.select(|slot| {
        let metres = env.sheet().distance(here, bodies.position[slot]);
        let is_in_reach = metres <= radius
            && !bodies.is_down(slot)
            && env.setup.role_of(people.crowd[slot]) != Role::Attacker;
        is_in_reach.then_some((metres.to_bits(), slot))
    });
    near.sort_unstable();
    near.into_iter()
        .map(|(_, slot)| slot)
        .find(|&slot| env.walls.in_sight(here, bodies.position[slot]))
}
