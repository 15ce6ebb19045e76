//! The routes and itineraries in use. One route serves everyone with that destination.

use std::sync::Arc;

use glam::Vec2;
use rayon::prelude::*;

use crate::floor::region::{Region, disc};
use crate::floor::routes::{Conditions, Field, Mesh, Spot, Way};
use crate::people::People;
use crate::setup::{Itinerary, Leg, NamedArea, Setup};
use crate::space::Environment;
use crate::terms::{CrowdId, Fault};

/// The first routes lead to the exits, in the scene's order.
pub(crate) type RouteId = u32;
/// The first plans are the crowds' own, in the scene's order.
pub(super) type PlanId = u32;

const NO_ROUTE: RouteId = RouteId::MAX;
/// The most members of a followed crowd that its followers choose among.
const MOST_GUIDES: usize = 64;
/// Seconds between drawings of the route to a followed crowd.
const TRACKING: f32 = 2.0;

#[derive(Clone)]
struct Route {
    goal: Arc<Region>,
    /// None if the goal has no passable place.
    field: Option<Arc<Field>>,
}

#[derive(Clone)]
struct Plan {
    source: Itinerary,
    /// Each leg, with its route if it has one.
    legs: Arc<[(Leg, RouteId)]>,
}

/// A crowd that others follow.
#[derive(Clone)]
pub(super) struct Guides {
    crowd: CrowdId,
    route: RouteId,
    pub positions: Vec<Vec2>,
    /// The exits that members have left by.
    pub exits: Vec<RouteId>,
    /// Some have left or are down, and none remain.
    pub are_gone: bool,
}

/// Plans and routes that commands made are dropped once nobody uses them, and their places reused.
#[derive(Clone)]
pub(super) struct RouteCache {
    routes: Vec<Option<Route>>,
    plans: Vec<Option<Plan>>,
    guides: Vec<Guides>,
    conditions: Conditions,
    /// How many routes and plans are the scene's own.
    lasting: (usize, usize),
}

impl RouteCache {
    pub fn new(setup: &Setup, conditions: Conditions) -> Result<Self, Fault> {
        let route = |exit: &NamedArea| Some(Route { goal: Arc::clone(&exit.region), field: None });
        let routes = setup.exits.iter().map(route).collect();
        let mut routes =
            Self { routes, plans: Vec::new(), guides: Vec::new(), conditions, lasting: (0, 0) };
        for crowd in &setup.crowds {
            let plan = routes.draft(&crowd.goal);
            routes.plans.push(Some(plan));
        }
        routes.lasting = (routes.routes.len(), routes.plans.len());
        routes.draw(&setup.floor.mesh, |_| true);
        match routes
            .routes
            .iter()
            .flatten()
            .take(setup.exits.len())
            .position(|route| route.field.is_none())
        {
            Some(exit) => {
                let cause = format!(
                    "exit `{}` has no place that a person can enter",
                    setup.exits[exit].name
                );
                Err(Fault::new(format!("exit[{exit}].area"), cause)
                    .remedy("let its area reach at least 0.3 m onto the floor"))
            }
            None => Ok(routes),
        }
    }

    #[inline(always)]
    pub fn way(&self, route: RouteId, mesh: &Mesh, spot: Spot, p: Vec2) -> Way {
        match self.routes.get(route as usize) {
            Some(Some(Route { field: Some(field), .. })) => field.way(mesh, spot, p),
            _ => Way { direction: Vec2::ZERO, distance: f32::INFINITY, barred: false },
        }
    }

    #[inline]
    pub fn plan(&self, plan: PlanId) -> &[(Leg, RouteId)] {
        self.plans[plan as usize].as_ref().map_or(&[(Leg::Stay, NO_ROUTE)], |plan| &plan.legs)
    }

    pub fn guides(&self, crowd: CrowdId) -> Option<&Guides> {
        self.guides.iter().find(|guides| guides.crowd == crowd)
    }

    pub fn note_departure(&mut self, crowd: CrowdId, exit: RouteId) {
        let guides = self.guides.iter_mut().find(|guides| guides.crowd == crowd);
        if let Some(guides) = guides.filter(|guides| !guides.exits.contains(&exit)) {
            guides.exits.push(exit);
        }
    }

    /// The plan for an itinerary, with its routes drawn.
    pub fn adopt(&mut self, goal: &Itinerary, mesh: &Mesh) -> PlanId {
        let known = self
            .plans
            .iter()
            .position(|plan| plan.as_ref().is_some_and(|plan| Arc::ptr_eq(&plan.source, goal)));
        known.unwrap_or_else(|| {
            let plan = self.draft(goal);
            self.draw(mesh, |route| route.field.is_none());
            occupy(&mut self.plans, plan)
        }) as PlanId
    }

    fn draft(&mut self, goal: &Itinerary) -> Plan {
        Plan {
            source: Arc::clone(goal),
            legs: goal.iter().map(|leg| (leg.clone(), self.route_for(leg))).collect(),
        }
    }

    fn route_for(&mut self, leg: &Leg) -> RouteId {
        match leg {
            Leg::Exit(exit) => *exit as RouteId,
            Leg::Zone { region, .. } => {
                let known = self
                    .routes
                    .iter()
                    .position(|route| route.as_ref().is_some_and(|r| Arc::ptr_eq(&r.goal, region)));
                known.unwrap_or_else(|| {
                    occupy(&mut self.routes, Route { goal: Arc::clone(region), field: None })
                }) as RouteId
            }
            Leg::Follow(crowd) => {
                self.guides(*crowd).map(|guides| guides.route).unwrap_or_else(|| {
                    let route = occupy(&mut self.routes, Route { goal: around(&[]), field: None })
                        as RouteId;
                    self.guides.push(Guides {
                        crowd: *crowd,
                        route,
                        positions: Vec::new(),
                        exits: Vec::new(),
                        are_gone: false,
                    });
                    route
                })
            }
            Leg::BestExit | Leg::Stay | Leg::Wander | Leg::Heading(_) => NO_ROUTE,
        }
    }

    pub fn conditions(&self) -> &Conditions {
        &self.conditions
    }

    pub fn redraw(&mut self, mesh: &Mesh, conditions: Conditions) {
        self.conditions = conditions;
        self.draw(mesh, |_| true);
    }

    fn draw(&mut self, mesh: &Mesh, wanted: impl Fn(&Route) -> bool + Sync) {
        let routes = self
            .routes
            .par_iter_mut()
            .flatten()
            .filter(|route| !route.goal.area.0.is_empty() && wanted(route));
        routes.for_each(|route| {
            route.field = mesh.field(&route.goal.area, &self.conditions).map(Arc::new)
        });
    }

    /// Notes where the followed crowds are, and now and then draws the routes to them again.
    pub fn track_guides(&mut self, env: &Environment, people: &People, have_come: &[u32]) {
        for guides in &mut self.guides {
            let had_any = !guides.positions.is_empty();
            let mut able = people.select(|slot| {
                let is_guide = people.crowd[slot] == guides.crowd && !people.bodies.is_down(slot);
                is_guide.then(|| (people.id[slot], people.bodies.position[slot]))
            });
            able.par_sort_unstable_by_key(|&(id, _)| id);
            guides.positions =
                able.iter().take(MOST_GUIDES).map(|&(_, position)| position).collect();
            // A crowd that is still to arrive is waited for.
            let have_been = had_any || guides.are_gone || have_come[usize::from(guides.crowd)] > 0;
            guides.are_gone = guides.positions.is_empty() && have_been;
            let is_time =
                !had_any || env.clock.ticks().is_multiple_of(env.clock.ticks_in(TRACKING));
            if is_time && !guides.positions.is_empty() {
                let goal = around(&guides.positions);
                let field = env.setup.floor.mesh.field(&goal.area, &self.conditions).map(Arc::new);
                self.routes[guides.route as usize] = Some(Route { goal, field });
            }
        }
    }

    pub fn forget_unused(&mut self, in_use: impl Iterator<Item = PlanId>) {
        let (routes, plans) = self.lasting;
        if self.plans[plans..].iter().all(Option::is_none) {
            return;
        }
        let mut used = vec![false; self.plans.len()];
        in_use.for_each(|plan| used[plan as usize] = true);
        self.plans
            .iter_mut()
            .zip(used)
            .skip(plans)
            .filter(|(_, used)| !used)
            .for_each(|(plan, _)| *plan = None);
        let is_used = |route: RouteId| {
            self.plans.iter().flatten().any(|plan| plan.legs.iter().any(|leg| leg.1 == route))
        };
        self.guides.retain(|guides| is_used(guides.route));
        for (id, route) in self.routes.iter_mut().enumerate().skip(routes) {
            route.take_if(|_| !is_used(id as RouteId));
        }
    }
}

/// Puts `value` in the first free place, and tells which.
fn occupy<T>(places: &mut Vec<Option<T>>, value: T) -> usize {
    let free = places.iter().position(Option::is_none).unwrap_or(places.len());
    places.resize_with(places.len().max(free + 1), || None);
    places[free] = Some(value);
    free
}

/// The ground under some people, small enough not to reach through a wall.
fn around(positions: &[Vec2]) -> Arc<Region> {
    Arc::new(Region::new(positions.iter().map(|p| disc(p.x.into(), p.y.into(), 0.12, 4)).collect()))
}
