//! Hazards break out, spread and injure.

use std::sync::Arc;

use crate::people::People;
use crate::space::Environment;
use crate::space::hazard::ActiveHazard;

#[derive(Clone)]
pub(crate) struct Hazards {
    /// Whether each of the scene's hazards has broken out.
    have_begun: Vec<bool>,
}

impl Hazards {
    pub fn new(count: usize) -> Self {
        Self { have_begun: vec![false; count] }
    }

    /// Lets hazards break out and grow.
    pub fn spread(&mut self, env: &mut Environment) {
        for (index, hazard) in env.setup.hazards.iter().enumerate() {
            if env.clock.has_reached(hazard.at)
                && !std::mem::replace(&mut self.have_begun[index], true)
            {
                let spread = env.mesh().spread(&hazard.place.region.area, &env.closed_doors());
                let active =
                    |spread| ActiveHazard { hazard: index, spread: Arc::new(spread), reach: 0.0 };
                env.hazards.extend(spread.map(active));
            }
        }
        for active in &mut env.hazards {
            let hazard = &env.setup.hazards[active.hazard];
            active.reach = hazard.spread * (env.clock.time() - hazard.at).max(0.0) as f32;
        }
    }

    /// Lets hazards go on from where they are, now that doors have opened or closed.
    pub fn follow_doors(&self, env: &mut Environment) {
        let (mesh, doors) = (&env.setup.floor.mesh, env.closed_doors());
        for active in &mut env.hazards {
            let source = &env.setup.hazards[active.hazard].place.region.area;
            if let Some(spread) = active.spread.resumed(mesh, source, &doors, active.reach) {
                active.spread = Arc::new(spread);
            }
        }
    }

    /// Adds one tick's injury to those who are inside a hazard.
    pub fn injure(&self, env: &Environment, people: &mut People) {
        for active in &env.hazards {
            let Some(limit) = env.setup.hazards[active.hazard].disables_after else { continue };
            let is_inside = |&slot: &usize| {
                active.gap(env.mesh(), people.bodies.spot[slot], people.bodies.position[slot])
                    <= 0.0
            };
            for slot in people.select(|slot| Some(slot).filter(is_inside)) {
                people.bodies.injury[slot] += env.clock.tick_seconds() / limit;
            }
        }
    }
}
