//! How bodies get where they wish to go. Reads the wishes, the walls and the gates, and writes
//! position, velocity, heading, density and pressure.
//!
//! Who is near whom, a gate or a seam is found once a tick. Bodies move on every step.

mod external;
mod flights;
mod gates;
mod seams;
mod walking;

use glam::Vec2;
use rayon::prelude::*;

use crate::people::bodies::Bodies;
use crate::people::columns::{BATCH, InBatches};
use crate::people::{Newcomer, People, PerPerson, Reordering};
use crate::setup::Setup;
use crate::space::Environment;
use crate::terms::Mobility;
use external::ExternalMoves;
use flights::Flights;
use gates::Gates;
use seams::Seams;
pub(crate) use walking::REACH;
use walking::Walking;

#[derive(Clone)]
pub(crate) struct Movement {
    /// False when the caller supplies the positions.
    walks: bool,
    has_wheelchairs: bool,
    walking: Walking,
    gates: Gates,
    flights: Flights,
    seams: Seams,
    external: ExternalMoves,
    /// The [`Environment::upsets`] and the number of slots when it last looked round.
    known: (u64, usize),
}

impl Movement {
    pub fn new(setup: &Setup, walks: bool) -> Self {
        let (walking, gates) = (Walking::new(setup.walking), Gates::new(&setup.doors));
        let has_wheelchairs =
            setup.crowds.iter().any(|crowd| crowd.body.mobility() == Mobility::Wheels);
        let (flights, seams) = (Flights::new(setup.floor.sheet()), Seams::default());
        Self {
            walks,
            has_wheelchairs,
            walking,
            gates,
            flights,
            seams,
            external: ExternalMoves::default(),
            known: (0, 0),
        }
    }

    /// By flight: how many have passed its middle.
    pub fn passed(&self) -> &[u64] {
        &self.flights.passed
    }

    /// Moves everyone by one step.
    pub fn step(&mut self, env: &Environment, people: &mut People) {
        let is_tick = env.clock.is_tick();
        if is_tick || self.walks && self.known != (env.upsets, people.slots()) {
            self.look_round(env, people);
        }
        if is_tick {
            self.flights.amend_wishes(env.sheet(), &mut people.bodies);
        }
        if self.walks {
            self.walk(env, people);
        } else if is_tick {
            // Nobody feels pressed: the caller's bodies may be of any size.
            self.external.stop_the_stale(&mut people.bodies, env.clock.time());
            self.walking.measure_density(&mut people.bodies, &env.walls);
        }
        if env.clock.ends_tick() {
            self.locate(env, &mut people.bodies);
            self.walking.end_tick();
        }
    }

    fn look_round(&mut self, env: &Environment, people: &People) {
        self.flights.watch(env.sheet(), people);
        let copies = self.seams.watch(env.sheet(), people);
        let grid = self.walking.notice(&people.bodies, &env.walls, &copies, &env.stirring.now);
        self.gates.watch(&env.setup.doors, grid);
        self.known = (env.upsets, people.slots());
    }

    /// Finds the triangle that each who may have moved now stands in.
    fn locate(&self, env: &Environment, Bodies { position, spot, .. }: &mut Bodies) {
        let batches =
            (position.par_chunks(BATCH), spot.par_chunks_mut(BATCH), self.walking.awake());
        batches.into_par_iter().in_batches(2).for_each(|(points, spots, awake)| {
            env.mesh().locate_all(points, spots, awake);
        });
    }

    /// Puts someone where the caller has them at `time`, which may lie between two steps.
    pub fn place(
        &mut self,
        env: &Environment,
        bodies: &mut Bodies,
        slot: usize,
        to: Vec2,
        time: f64,
    ) {
        self.external.note(bodies, slot, env.sheet().offset(bodies.position[slot], to), time);
        bodies.put(slot, to, env.mesh());
    }

    fn walk(&mut self, env: &Environment, people: &mut People) {
        let (doors, sheet, seconds) = (&env.setup.doors, env.sheet(), env.clock.step as f32);
        let bodies = &mut people.bodies;
        self.gates.before_step(doors, sheet, bodies);
        self.walking.step(bodies, &env.walls, seconds, env.clock.steps);
        self.flights.carry(env, bodies);
        self.gates.hold_back(doors, sheet, bodies, seconds);
        if env.setup.can_disable() && env.clock.is_tick() {
            for slot in people.select(|slot| people.bodies.is_down(slot).then_some(slot)) {
                let bodies = &mut people.bodies;
                (bodies.velocity[slot], bodies.pressure[slot], bodies.density[slot]) =
                    (Vec2::ZERO, 0.0, 0.0);
            }
        }
        if self.has_wheelchairs {
            confine_wheelchairs(env, people);
        }
        self.seams.cross(env.sheet(), &mut people.bodies);
        self.flights.count(env.sheet(), &people.bodies);
    }
}

/// Puts back any wheelchair that has been steered or shoved into a way that it cannot take.
fn confine_wheelchairs(env: &Environment, people: &mut People) {
    let bodies = &people.bodies;
    let confined = people.select(|slot| {
        let (spot, here) = (bodies.spot[slot], bodies.position[slot]);
        (bodies.mobility(slot) == Mobility::Wheels)
            .then(|| (slot, env.mesh().confine_wheelchair(spot, here)))
    });
    let bodies = &mut people.bodies;
    for (slot, (spot, place)) in confined {
        bodies.velocity[slot] += (place - bodies.position[slot]) / env.clock.step as f32;
        (bodies.spot[slot], bodies.position[slot]) = (spot, place);
    }
}

impl PerPerson for Movement {
    fn add(&mut self, _: &Newcomer, _: &Setup) {}

    fn reorder(&mut self, order: &Reordering) {
        self.external.reorder(order);
    }

    fn bytes(&self) -> usize {
        self.external.bytes()
    }
}
