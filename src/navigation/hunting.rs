//! How an attacker follows a crowd: straight at the nearest of them who is on its feet. Every constant
//! here is our choice.

use super::course::{Aim, Stance};
use super::route_cache::DestinationId;
use super::route_choice::Wanted;
use super::traveller::Traveller;
use crate::terms::CrowdId;

/// Metres within which someone in plain sight is gone for; and at which the attacker is upon them.
const IN_VIEW: f32 = 15.0;
const UPON: f32 = 0.4;

impl Traveller<'_> {
    /// Goes for the members of a `crowd`, who are `destination`. None once all have left or are down.
    pub fn hunt(&mut self, crowd: CrowdId, destination: DestinationId) -> Option<Aim> {
        if self.tick.guides.of(crowd).is_some_and(|guides| guides.are_gone) {
            return None;
        }
        let (people, walls) = (self.tick.people, &self.tick.env.walls);
        let quarry = people
            .present()
            .filter(|&other| people.crowd[other] == crowd && !self.bodies.is_down(other));
        let mut nearest = None;
        for there in quarry.map(|other| self.bodies.position[other]) {
            let metres = self.sheet().distance(self.here, there);
            if metres < nearest.map_or(IN_VIEW, |(least, _)| least)
                && walls.in_sight(self.here, there)
            {
                nearest = Some((metres, there));
            }
        }
        if let Some((metres, there)) =
            nearest.filter(|&(_, there)| self.can_walk_straight_to(there))
        {
            return Some(if metres > UPON { Aim::Point(there) } else { Aim::Nothing });
        }
        let aim = self.travel(Wanted::One(destination)).unwrap_or_else(|| self.wait());
        self.stance = if self.stance == Stance::Travelling { Stance::Chasing } else { self.stance };
        (!self.journey.outlook.is_dangerous()).then_some(aim)
    }
}
