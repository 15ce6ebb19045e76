//! What the emotion layer reads of the rest of a run, and the view of it that each phase is given.

use super::architecture::routing::Channels;
use super::behaviour::{Behaviour, Shown};
use super::manner::Manner;
use super::minds::{CrowdState, SLOW_TICK};
use super::perception::{Faces, Glimpses, Personal, Press, Senses, Sources};
use super::phases::Surroundings;
use super::sides::Sides;
use crate::groups::Groups;
use crate::people::People;
use crate::setup::Wiring;
use crate::space::Environment;
use crate::space::nearest::{NearestNeighbours, Neighbourhood};

#[derive(Clone, Copy)]
pub(crate) struct Inputs<'a> {
    pub env: &'a Environment,
    pub people: &'a People,
    pub groups: &'a Groups,
}

impl<'a> Inputs<'a> {
    pub(super) fn senses(
        self,
        sources: &'a Sources,
        press: &'a Press,
        personal: &'a Personal,
    ) -> Senses<'a> {
        let Self { env, people, .. } = self;
        let (hazards, crowd_traits) = (&env.hazards, &env.setup.crowd_traits);
        Senses {
            sources,
            hazards,
            press,
            personal,
            people,
            crowd_traits,
            walls: &env.walls,
            mesh: env.mesh(),
        }
    }

    pub(super) fn surroundings(
        self,
        (senses, glimpses): (Senses<'a>, &'a Glimpses),
        nearest: &'a NearestNeighbours,
        Behaviour { manners, intents, shown, .. }: &'a Behaviour,
    ) -> Surroundings<'a> {
        let (near, sides) = (self.neighbourhood(nearest), self.sides());
        Surroundings {
            senses,
            faces: Faces { near, sides, shown: &shown.expressions, glimpses, intents },
            crowd_state: self.crowd_state(nearest, shown, manners),
        }
    }

    pub(super) fn crowd_state(
        self,
        nearest: &'a NearestNeighbours,
        shown: &'a Shown,
        manners: &'a [Manner],
    ) -> CrowdState<'a> {
        let Environment { setup, clock, .. } = self.env;
        CrowdState {
            people: self.people,
            crowd_traits: &setup.crowd_traits,
            manners,
            near: self.neighbourhood(nearest),
            shown: &shown.expressions,
            acts: &shown.acts,
            seed: setup.seed,
            tick: clock.ticks(),
            is_slow_tick: clock.is_every(SLOW_TICK),
            time: clock.time() as f32,
            seconds: clock.tick_seconds(),
        }
    }

    pub(super) fn channels(self, nearest: &'a NearestNeighbours, wiring: Wiring) -> Channels<'a> {
        Channels {
            wiring,
            groups: self.groups,
            near: self.neighbourhood(nearest),
            sides: self.sides(),
            contagion: self.env.setup.emotion.contagion * wiring.strength,
            seconds: self.env.clock.tick_seconds(),
        }
    }

    fn neighbourhood(self, nearest: &'a NearestNeighbours) -> Neighbourhood<'a> {
        nearest.read(self.env, &self.people.bodies)
    }

    fn sides(self) -> Sides<'a> {
        Sides::new(self.people, &self.env.setup.crowd_traits)
    }
}
