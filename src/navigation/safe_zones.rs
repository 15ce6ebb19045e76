//! Which safe zones can be used just now. Reads the hazards, the threats and how full each is. Every
//! constant here is our choice.

use std::ops::Range;

use super::journey::{Journey, Visit};
use super::places::Occupancy;
use super::route_cache::{DestinationId, RouteCache};
use crate::people::People;
use crate::setup::Setup;
use crate::terms::CrowdId;

/// The strength from which a threat drives people out of where they shelter or hide.
pub(super) const GRAVE: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Open,
    /// A threat is in it, or lately was.
    Threatened,
    /// A hazard has left no room in it. Hazards never recede.
    Lost,
}

#[derive(Clone)]
pub(super) struct SafeZones {
    /// They follow the exits, in the scene's order.
    first: DestinationId,
    states: Vec<State>,
}

impl SafeZones {
    pub fn new(setup: &Setup) -> Self {
        let states = vec![State::Open; setup.safe_zones.len()];
        Self { first: setup.exits.len() as DestinationId, states }
    }

    #[inline]
    pub fn destinations(&self) -> Range<DestinationId> {
        self.first..self.first + self.states.len() as DestinationId
    }

    /// A destination's index among the scene's safe zones, if it is one.
    #[inline]
    pub fn index_of(&self, destination: DestinationId) -> Option<usize> {
        self.destinations().contains(&destination).then(|| (destination - self.first) as usize)
    }

    /// Whether a destination is a safe zone that a crowd can use now.
    #[inline]
    pub fn admits(&self, destination: DestinationId, crowd: CrowdId, setup: &Setup) -> bool {
        self.index_of(destination)
            .is_some_and(|n| self.states[n] == State::Open && setup.safe_zones[n].is_for(crowd))
    }

    /// One that is full is like an exit whose door is shut: it is taken only if there is no other way.
    pub fn update(
        &mut self,
        people: &People,
        journeys: &[Journey],
        occupancy: &Occupancy,
        routes: &mut RouteCache,
    ) {
        if self.states.is_empty() {
            return;
        }
        let refused = |slot: usize| {
            journeys[slot].shelter().filter(|_| journeys[slot].visit == Visit::Refused)
        };
        for destination in people.select(refused) {
            self.states[(destination - self.first) as usize] = State::Lost;
        }
        for (id, state) in self.destinations().zip(&mut self.states) {
            let Some(zone) = routes.destination(id) else { continue };
            let mut grave = routes.threats().iter().filter(|threat| threat.strength >= GRAVE);
            *state = match *state {
                State::Lost => State::Lost,
                _ if routes.is_engulfed(id) => State::Lost,
                _ if grave.any(|threat| zone.region.contains(threat.position)) => State::Threatened,
                _ => State::Open,
            };
            routes.set_shut(id, occupancy.is_full(id));
        }
    }
}
