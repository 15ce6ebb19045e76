//! Choosing an exit: among those known, by the walk and the queue, and away from danger. Every
//! constant here is our choice.

use super::course::Aim;
use super::journey::Journey;
use super::route_cache::RouteId;
use super::traveller::Traveller;
use crate::setup::ExitSet;

/// Another exit must cost less than this share of the present one, less `LOYALTY` metres.
const BETTER: f32 = 0.75;
const LOYALTY: f32 = 2.0;
/// A share that is more than the error in any route's length.
const ROUGHNESS: f32 = 0.05;
/// Metres added to a way that leads straight at a danger.
const DREAD: f32 = 40.0;
/// Metres added to a way through a closed door: more than any open way.
const BARRED: f32 = 1e6;
/// Metres within which an unknown exit ahead is noticed; and one in any direction.
const NOTICING: f32 = 20.0;
const BESIDE: f32 = 3.0;

impl Traveller<'_> {
    /// The route to the best exit known; none if there is no such route.
    #[inline]
    pub fn make_for_exit(&self, journey: &mut Journey, known: &mut ExitSet) -> Option<Aim> {
        if journey.exit.is_none() || self.is_due(self.tick.reconsidering) {
            self.reconsider(journey, known);
        }
        journey.exit.map(|exit| Aim::Route(RouteId::from(exit)))
    }

    fn reconsider(&self, journey: &mut Journey, known: &mut ExitSet) {
        let exits = 0..self.tick.env.setup.exits.len();
        for exit in exits.clone() {
            if !known.contains(exit) && self.notices(exit) {
                known.insert(exit);
            }
        }
        let present = journey.exit.map(usize::from).filter(|&exit| known.contains(exit));
        let to_beat = present.map_or(f32::INFINITY, |exit| match self.cost(exit) {
            cost if cost < BARRED => BETTER * cost - LOYALTY,
            cost => cost,
        });
        // A route is a cache miss to read, and none is shorter than the crow flies.
        let may_win = |exit: usize| {
            self.tick.env.setup.exits[exit]
                .region
                .is_near(self.here, to_beat + ROUGHNESS * to_beat.abs())
        };
        let cost = |exit: usize| match exit {
            _ if present == Some(exit) => to_beat,
            _ if known.contains(exit) && may_win(exit) => self.cost(exit),
            _ => f32::INFINITY,
        };
        let costs = exits.clone().map(|exit| (cost(exit), exit));
        let best = costs.filter(|(cost, _)| cost.is_finite()).min_by(|a, b| a.0.total_cmp(&b.0));
        journey.exit = best.map(|(_, exit)| exit as u8);
        journey.is_lost = best.is_none()
            && !exits.is_empty()
            && exits.into_iter().all(|exit| self.cost(exit).is_infinite());
    }

    /// In metres of free walking.
    fn cost(&self, exit: usize) -> f32 {
        let way = self.way(exit as RouteId);
        if way.barred {
            return BARRED + way.distance;
        }
        let towards = |danger: crate::terms::Place| {
            way.direction.dot((danger.0 - self.here).normalize_or_zero()).max(0.0)
        };
        way.distance
            + self.tick.traffic.delay(exit, way.distance)
            + DREAD * self.intent.place.map_or(0.0, towards)
    }

    fn notices(&self, exit: usize) -> bool {
        let edge = self.tick.env.setup.exits[exit].region.nearest(self.here);
        let (distance, ahead) = (
            edge.distance(self.here),
            self.tick.people.bodies.heading[self.slot].dot(edge - self.here),
        );
        // The edge may lie on a wall, so look just short of it.
        let short = self.here.move_towards(edge, (distance - 0.2).max(0.0));
        (distance < BESIDE || distance < NOTICING && ahead > 0.0)
            && self.tick.env.walls.in_sight(self.here, short)
    }
}
