//! Getting out: by the best exit known, or by searching for one, room after room. Every constant
//! here is our choice.

use std::sync::Arc;

use super::course::{Aim, Stance};
use super::journey::Outlook;
use super::route_cache::DestinationId;
use super::route_choice::Wanted;
use super::search_map::SearchMap;
use super::traveller::Traveller;
use crate::floor::routes::Spot;
use crate::setup::ExitSet;

/// Seconds for which someone stands at a closed door before looking for another way out.
const PATIENCE: f32 = 20.0;
/// Metres a second below which it is standing.
const STANDING: f32 = 0.2;
/// Metres from a room's viewpoint at which everything in the room is seen.
const AT_VIEWPOINT: f32 = 1.5;

impl<'a> Traveller<'a> {
    /// None if no exit or safe zone can be reached from here, even with every door open.
    #[inline(always)]
    pub fn make_for_exit(&mut self) -> Option<Aim> {
        if !self.tick.env.setup.safe_zones.is_empty()
            && let Some(aim) = self.shelter()
        {
            return Some(aim);
        }
        match self.travel(Wanted::KnownExits) {
            Some(_) if self.journey.outlook == Outlook::Barred && self.tires_of_waiting() => {
                self.search()
            }
            None => self.search(),
            aim => aim,
        }
    }

    fn exits(&self) -> impl Iterator<Item = DestinationId> + use<> {
        0..self.tick.env.setup.exits.len() as DestinationId
    }

    /// Whether it has stood long enough at a closed door, while an exit that it does not know is open.
    fn tires_of_waiting(&mut self) -> bool {
        if self.memory.exits == ExitSet::ALL {
            return false;
        }
        if self.bodies.velocity[self.slot].length() < STANDING {
            self.journey.waits_until = self.journey.waits_until.min(self.now + PATIENCE);
        }
        self.now >= self.journey.waits_until
            && self
                .exits()
                .any(|exit| self.tick.routes.is_open(exit, self.spot(), self.here, self.mobility()))
    }

    /// Goes to the nearest room that it has not searched.
    #[inline(never)]
    fn search(&mut self) -> Option<Aim> {
        let (routes, env, spot, here) = (self.tick.routes, self.tick.env, self.spot(), self.here);
        self.exits().any(|exit| routes.is_connected(exit, spot, self.mobility())).then_some(())?;
        let map = self
            .tick
            .search_map
            .get_or_init(|| SearchMap::new(env.mesh(), routes, env.setup.exits.len()));
        if self.memory.searched.is_none() || self.is_due(self.tick.looking) {
            self.look_around(map);
        }
        let searched = self.memory.searched.clone()?;
        let is_wanted = |spot: Spot| {
            let is_new = |room: usize| map.is_worth_a_look(room) && !has(&searched, room);
            map.rooms
                .at(spot)
                .is_some_and(|room| map.rooms.all[room].viewpoint_spot == spot && is_new(room))
        };
        // The outlook of a barred exit stays, so that the exit is taken up again once it opens.
        let outlook = self.journey.outlook;
        let aim = self.walk_path(|pathfinder| pathfinder.to_nearest(spot, here, is_wanted));
        if self.journey.outlook.is_dangerous() {
            (self.memory.exits, self.journey.has_chosen) = (ExitSet::ALL, false);
            return Some(self.wait());
        }
        self.journey.outlook =
            if self.journey.route.is_some() { outlook } else { self.journey.outlook };
        if aim.is_none() {
            self.memory.searched = None;
        }
        self.stance = if aim == Some(Aim::Nothing) { Stance::Waiting } else { Stance::Searching };
        aim.or(Some(Aim::Nothing))
    }

    /// Strikes off the rooms that it can see into, and learns the exits of those that it stands in.
    fn look_around(&mut self, map: &SearchMap) {
        let rooms = &map.rooms;
        let end = self
            .memory
            .path
            .as_ref()
            .filter(|own| own.stint == self.journey.stint)
            .map(|own| own.path.end);
        let (own, target) = (rooms.at(self.spot()), end.and_then(|spot| rooms.at(spot)));
        let beside = own.into_iter().flat_map(|room| rooms.all[room].neighbours.iter().copied());
        let blank = || vec![0; rooms.all.len().div_ceil(64)].into();
        let mut searched = self.memory.searched.take().unwrap_or_else(blank);
        for room in own.into_iter().chain(target).chain(beside) {
            let (viewpoint, exits) = (rooms.all[room].viewpoint, &map.exits[room]);
            // A glance from the door does not show an exit round a corner.
            let range = if exits.iter().all(|&exit| self.memory.exits.contains(exit)) {
                rooms.radius / 2.0
            } else {
                AT_VIEWPOINT
            };
            if !has(&searched, room)
                && self.distance_to(viewpoint) < range
                && self.can_walk_straight_to(viewpoint)
            {
                Arc::make_mut(&mut searched)[room / 64] |= 1 << (room % 64);
                exits.iter().for_each(|&exit| self.memory.exits.insert(exit));
            }
        }
        if target.is_some_and(|room| has(&searched, room)) {
            self.journey.next_stint();
        }
        self.memory.searched = Some(searched);
    }
}

fn has(bits: &[u64], n: usize) -> bool {
    bits[n / 64] >> (n % 64) & 1 == 1
}
