//! The one currency in which ways are weighed: the expected time, which is the walk, plus the
//! longest queue, plus danger. Every constant here is our choice.

use super::journey::Outlook;
use super::queues::{Delay, Queues, Stop};
use super::route_cache::{DestinationId, Needs, RouteCache, RouteId};
use crate::floor::routes::{Crossing, Mesh, Path, Prospect};
use crate::people::bodies::Bodies;

/// Another way is clearly better if it saves so many seconds, and this share of the time.
const WORTH_SECONDS: f32 = 1.5;
const WORTH_SHARE: f32 = 0.08;
/// The shares of the dose that a person can still take from which a way is harmful, and fatal.
const HARMFUL: f32 = 0.05;
const FATAL: f32 = 0.9;
/// Seconds that rank a barred way after every open one, and a fatal way after those.
const LAST_RESORT: f32 = 1e6;

#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub outlook: Outlook,
    /// Metres.
    pub length: f32,
    pub delay: Delay,
    /// It leads through a hazard, even one that disables nobody.
    pub meets_hazard: bool,
    /// Seconds, danger included.
    pub seconds: f32,
    /// Seconds that another way must come under to be clearly better.
    pub to_beat: f32,
}

/// Weighs ways for one person.
#[derive(Clone, Copy)]
pub(super) struct Weigher<'a> {
    pub mesh: &'a Mesh,
    pub routes: &'a RouteCache,
    pub queues: &'a Queues,
    pub bodies: &'a Bodies,
    pub slot: usize,
    /// Metres a second at which it would walk.
    pub speed: f32,
}

impl<'a> Weigher<'a> {
    #[inline]
    pub fn prospect(
        self,
        route: RouteId,
    ) -> Option<Prospect<impl Iterator<Item = Crossing> + Clone + use<'a>>> {
        let (spot, here) = (self.bodies.spot[self.slot], self.bodies.position[self.slot]);
        let prospect = self.routes.field(route)?.prospect(self.mesh, spot, here)?;
        let is_shut = self.routes.destination(route.destination())?.is_shut;
        Some(Prospect { barred: prospect.barred || is_shut, ..prospect })
    }

    /// None if the route does not lead from here. `is_own` if the person is on it already.
    pub fn route(self, route: RouteId, is_own: bool) -> Option<Estimate> {
        Some(self.weigh(Some(route), self.prospect(route)?, is_own))
    }

    /// The same for a route that is not its own; but none if the walk alone would take so many seconds.
    pub fn route_under(self, route: RouteId, seconds: f32) -> Option<Estimate> {
        let way = self.prospect(route).filter(|way| way.cost / self.speed < seconds)?;
        Some(self.weigh(Some(route), way, false))
    }

    /// Of the last `remaining` metres of a path.
    pub fn path(self, path: &Path, remaining: f32, is_own: bool) -> Estimate {
        self.weigh(None, path.prospect(remaining), is_own)
    }

    /// The seconds to a destination that is so many metres off, if the way is clear and only its
    /// own queue holds the person up.
    #[inline]
    pub fn at_best(self, destination: DestinationId, metres: f32) -> f32 {
        let stops = self.queues.stops(
            Some(RouteId::new(destination, 0, Needs::NONE)),
            metres,
            std::iter::empty(),
        );
        metres / self.speed + self.queues.delay(stops, true).seconds
    }

    pub fn stops(self, route: RouteId) -> Vec<Stop> {
        let stops =
            |way: Prospect<_>| self.queues.stops(Some(route), way.length, way.crossings).collect();
        self.prospect(route).map_or_else(Vec::new, stops)
    }

    fn weigh(
        self,
        route: Option<RouteId>,
        Prospect { length, cost, dose, barred, crossings }: Prospect<
            impl Iterator<Item = Crossing> + Clone,
        >,
        is_own: bool,
    ) -> Estimate {
        let share = dose / self.speed / (1.0 - self.bodies.injury[self.slot]);
        let (outlook, rank) = match () {
            () if share >= FATAL => (Outlook::Fatal, 2.0),
            () if barred => (Outlook::Barred, 1.0),
            () if share >= HARMFUL => (Outlook::Harmful, 0.0),
            () => (Outlook::Clear, 0.0),
        };
        let delay = self.queues.delay(self.queues.stops(route, length, crossings), is_own);
        let seconds = cost / self.speed + delay.seconds + rank * LAST_RESORT;
        let to_beat = seconds - WORTH_SECONDS - WORTH_SHARE * (length / self.speed + delay.seconds);
        Estimate { outlook, length, delay, meets_hazard: dose > 0.0, seconds, to_beat }
    }
}
