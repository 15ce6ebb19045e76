//! Choosing a route: the one with the least expected time, kept until another is clearly better.
//! The choice among exits and the choice among doors are one and the same. Every constant here is
//! our choice.

use super::course::{Aim, Stance};
use super::estimate::{Estimate, Weigher};
use super::journey::Outlook;
use super::queues::Queues;
use super::route_cache::{Destination, DestinationId, RouteId};
use super::traveller::{Request, Traveller};
use crate::setup::ExitSet;
use crate::space::hazard::HAZARD_RANGE;

/// Seconds of queue at a passage from which a person looks for a way round it.
pub(super) const WORTH_A_DETOUR: f32 = 2.0;
/// Metres within which an unknown exit ahead is noticed; and one in any direction.
const NOTICING: f32 = 20.0;
const BESIDE: f32 = 3.0;
/// A share that is more than the error in any route's length.
const ROUGHNESS: f32 = 0.05;
/// Metres from a hazard that someone whom it cuts off backs away to.
const SAFE_DISTANCE: f32 = 4.0;
/// Metres inside it beyond which turning back is no better than going on.
const PAST_TURNING: f32 = 1.5;

/// The destinations that would do.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    KnownExits,
    One(DestinationId),
}

impl Traveller<'_> {
    /// Takes the best route to what is `wanted`; none if there is no route at all.
    #[inline(always)]
    pub fn travel(&mut self, wanted: Wanted) -> Option<Aim> {
        let is_fit = |route: RouteId| {
            route.needs() == self.needs()
                && match wanted {
                    Wanted::KnownExits => {
                        (route.destination() as usize) < self.tick.env.setup.exits.len()
                            || self.may_shelter_in(route.destination())
                    }
                    Wanted::One(destination) => route.destination() == destination,
                }
        };
        let is_due = match self.journey.route {
            Some(route) if !is_fit(route) => {
                self.journey.route = None;
                true
            }
            Some(_) => self.is_due(self.tick.reconsidering),
            None => self.is_due(self.tick.looking),
        };
        if is_due || !self.journey.has_chosen || self.tick.has_changed && self.is_in_trouble() {
            self.reconsider(wanted);
        }
        let route = self.journey.route?;
        Some(self.set_off(Aim::Route(route)))
    }

    /// Goes for `aim` as far as its outlook allows.
    #[inline(always)]
    pub fn set_off(&mut self, aim: Aim) -> Aim {
        match self.journey.outlook {
            Outlook::Fatal => self.keep_from_hazards().unwrap_or(aim),
            // Only those who push go on pressing towards a closed door.
            Outlook::Barred if self.is_crowded() && self.intent.push == 0.0 => self.wait(),
            Outlook::Clear | Outlook::Harmful | Outlook::Barred => {
                self.stance = Stance::Travelling;
                aim
            }
        }
    }

    /// Backs away from the nearest hazard that disables, and then waits. None when deep inside one.
    pub fn keep_from_hazards(&mut self) -> Option<Aim> {
        let (env, spot) = (self.tick.env, self.spot());
        match env.nearest_harm(spot, self.here) {
            Some((hazard, gap)) if gap < SAFE_DISTANCE => {
                let towards = hazard.spread.direction(env.mesh(), spot, self.here);
                towards.filter(|_| gap > -PAST_TURNING).map(|towards| Aim::Heading(-towards))
            }
            _ => Some(self.wait()),
        }
    }

    /// Whether its route was or has become anything but clear.
    fn is_in_trouble(&self) -> bool {
        let now =
            || self.weigher().route(self.journey.route?, true).map(|estimate| estimate.outlook);
        self.journey.outlook != Outlook::Clear || now() != Some(Outlook::Clear)
    }

    #[inline(never)]
    fn reconsider(&mut self, wanted: Wanted) {
        let weigher = self.weigher();
        let own = self.journey.route.and_then(|route| Some((route, weigher.route(route, true)?)));
        if wanted == Wanted::KnownExits {
            self.notice_exits();
        }
        let mut best = self.best_other(wanted, own);
        if wanted == Wanted::KnownExits
            && best.or(own).is_some_and(|(_, way)| self.needs_the_signs(way))
        {
            self.memory.exits = ExitSet::ALL;
            best = self.best_other(wanted, own);
        }
        let chosen = match (own, best) {
            // Only a queue is at stake, and others may be about to join the same one.
            (Some(own), Some(best))
                if own.1.outlook == Outlook::Clear && self.journey.has_chosen =>
            {
                self.request = Some(Request::Switch(best.0));
                Some(own)
            }
            _ => best.or(own),
        };
        self.journey.has_chosen = true;
        self.journey.route = chosen.map(|(route, _)| route);
        self.journey.outlook = chosen.map_or(Outlook::Clear, |(_, estimate)| estimate.outlook);
    }

    /// What its whole crowd knows is asked first, since that is in the cache.
    fn knows(&self, exit: usize) -> bool {
        self.tick.env.setup.crowds[usize::from(self.crowd())].knows.contains(exit)
            || self.memory.exits.contains(exit)
    }

    fn notice_exits(&mut self) {
        let (env, heading) = (self.tick.env, self.bodies.heading[self.slot]);
        for (number, exit) in env.setup.exits.iter().enumerate() {
            if self.knows(number) {
                continue;
            }
            let here = self.sheet().beside(self.here, exit.region.min);
            if !exit.region.is_near(here, NOTICING) {
                continue;
            }
            let edge = exit.region.nearest(here);
            let distance = edge.distance(here);
            // Someone who knows no way out looks all round.
            let is_looked_at = heading.dot(edge - here) > 0.0 || self.memory.searched.is_some();
            // The edge may lie on a wall, so look just short of it.
            let short = edge.move_towards(here, 0.2);
            if (distance < BESIDE || distance < NOTICING && is_looked_at)
                && env.walls.in_sight(self.here, short)
            {
                self.memory.exits.insert(number);
            }
        }
    }

    /// Someone who finds a hazard across the best way out that it knows looks for the signs to the others.
    fn needs_the_signs(&self, way: Estimate) -> bool {
        let (env, spot) = (self.tick.env, self.spot());
        let is_near =
            || env.hazards.iter().any(|one| one.gap(env.mesh(), spot, self.here) < HAZARD_RANGE);
        (way.outlook == Outlook::Fatal
            || (way.meets_hazard || way.outlook == Outlook::Barred) && is_near())
            && self.memory.exits != ExitSet::ALL
    }

    /// The best route that is clearly better than its `own`.
    fn best_other(
        &self,
        wanted: Wanted,
        own: Option<(RouteId, Estimate)>,
    ) -> Option<(RouteId, Estimate)> {
        let (weigher, routes) = (self.weigher(), self.tick.routes);
        let (mut best, mut to_beat) = (None, own.map_or(f32::INFINITY, |(_, own)| own.to_beat));
        let mut consider = |destination: DestinationId| {
            // A route may have to be drawn before it is read, and none is shorter than the crow flies.
            let Some(Destination { region, footing, .. }) = routes.destination(destination) else {
                return;
            };
            let least =
                self.sheet().gap_to_box(self.here, [region.min, region.max]) * (1.0 - ROUGHNESS);
            if weigher.at_best(destination, least) >= to_beat
                || !footing.is_connected_to(weigher.mesh, self.spot(), self.mobility())
            {
                return;
            }
            for toll_set in [0, routes.newest_tolls] {
                let route = RouteId::new(destination, toll_set, self.needs());
                let estimate = match own {
                    Some((own, estimate)) if own == route => estimate,
                    _ => match weigher.route_under(route, to_beat) {
                        Some(estimate) => estimate,
                        None => return,
                    },
                };
                if estimate.seconds < to_beat {
                    (best, to_beat) = (Some((route, estimate)), estimate.seconds);
                }
                if estimate.delay.at_passages < WORTH_A_DETOUR {
                    return;
                }
            }
        };
        match wanted {
            Wanted::One(destination) => consider(destination),
            Wanted::KnownExits => {
                let exits = &self.tick.env.setup.exits;
                let known = || (0..exits.len()).filter(|&exit| self.knows(exit));
                let gap = |&exit: &usize| {
                    self.sheet().distance(self.here, exits[exit].region.centre()).to_bits()
                };
                // The nearest first, since it rules most of the others out.
                let nearest = own.is_none().then(|| known().min_by_key(gap)).flatten();
                let others = known().filter(|&exit| Some(exit) != nearest);
                nearest.into_iter().chain(others).for_each(|exit| consider(exit as DestinationId));
                let safe_zones = self.tick.safe_zones.destinations();
                safe_zones.filter(|&zone| self.may_shelter_in(zone)).for_each(consider);
            }
        }
        best
    }
}

/// The queues that a change of route leaves and joins, if it is still clearly better now that those
/// who asked before have changed theirs.
pub(super) fn confirm_switch(
    weigher: Weigher,
    [from, to]: [RouteId; 2],
) -> Option<impl FnOnce(&mut Queues) + use<>> {
    let is_better = weigher.route(to, false)?.seconds < weigher.route(from, true)?.to_beat;
    let [left, joined] = is_better.then(|| [from, to].map(|route| weigher.stops(route)))?;
    Some(move |queues: &mut Queues| {
        queues.book(&left, -1.0);
        queues.book(&joined, 1.0);
    })
}
