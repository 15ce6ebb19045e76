//! How long the public waits: in queues, at shut doors, and outside for room to enter. It looks twice
//! a second.

use crate::terms::Role;
use crate::world::World;

#[derive(Clone, Default)]
pub(crate) struct WaitWatch {
    last_look: f64,
    /// How many waited then.
    pub now: u64,
    person_seconds: f64,
}

impl WaitWatch {
    pub fn after_step(&mut self, world: &World) {
        if !world.env.clock.is_regrouping() {
            return;
        }
        let (people, setup) = (&world.people, &world.env.setup);
        let waits = |slot: usize| {
            let is_public = || setup.role_of(people.crowd[slot]) == Role::Public;
            (world.navigation.is_waiting(people, slot) && is_public()).then_some(())
        };
        let time = world.env.clock.time();
        self.now = people.select(waits).len() as u64 + outside(world);
        self.person_seconds += self.now as f64 * (time - self.last_look);
        self.last_look = time;
    }

    /// The mean seconds over all of the public who have come; none if there are none.
    pub fn mean(&self, world: &World) -> Option<f64> {
        let entered = world.env.setup.public().map(|crowd| world.arrivals.entered(crowd));
        let people = entered.sum::<u64>() + outside(world);
        (people > 0).then(|| (100.0 * self.person_seconds / people as f64).round() / 100.0)
    }
}

/// Those who are due, and have had no room yet.
fn outside(world: &World) -> u64 {
    let (setup, time) = (&world.env.setup, world.env.clock.time());
    setup.public().map(|crowd| u64::from(world.arrivals.waiting(crowd, setup, time))).sum()
}
