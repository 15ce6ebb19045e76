//! The itineraries in use, with the destination of each leg.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::route_cache::{DestinationId, RouteCache};
use crate::floor::region::Region;
use crate::setup::{Itinerary, Leg, Setup};
use crate::terms::CrowdId;

/// The first plans are the crowds' own, in the scene's order.
pub(super) type PlanId = u32;

/// A leg, and where it leads if that is one place or one crowd.
pub(super) type Stage = (Leg, Option<DestinationId>);

#[derive(Clone)]
struct Plan {
    source: Itinerary,
    stages: Arc<[Stage]>,
}

/// Plans that events made are dropped once nobody follows them, and their places reused.
#[derive(Clone)]
pub(super) struct Plans {
    plans: Vec<Option<Plan>>,
    /// How many are the crowds' own.
    lasting: usize,
    /// The others, by the address of their itinerary. It is only ever looked up.
    by_source: HashMap<usize, PlanId>,
    vacant: Vec<PlanId>,
    /// The crowds that others follow, each with the destination that moves with it.
    pub followed: BTreeMap<CrowdId, DestinationId>,
}

impl Plans {
    pub fn new(setup: &Setup, routes: &mut RouteCache) -> Self {
        let mut plans = Self {
            plans: Vec::new(),
            lasting: setup.crowds.len(),
            by_source: HashMap::new(),
            vacant: Vec::new(),
            followed: BTreeMap::new(),
        };
        for crowd in &setup.crowds {
            let plan = plans.draft(&crowd.goal, crowd.count.into(), routes);
            plans.plans.push(Some(plan));
        }
        plans
    }

    #[inline]
    pub fn stages(&self, plan: PlanId) -> &[Stage] {
        self.plans[plan as usize].as_ref().map_or(&[(Leg::Stay, None)], |plan| &plan.stages)
    }

    /// The plan for an itinerary that an event gives to so many people.
    pub fn adopt(&mut self, goal: &Itinerary, people: u64, routes: &mut RouteCache) -> PlanId {
        let plan = self.draft(goal, people, routes);
        let id = *self
            .by_source
            .entry(address(goal))
            .or_insert_with(|| self.vacant.pop().unwrap_or(self.plans.len() as PlanId));
        self.plans.resize(self.plans.len().max(id as usize + 1), None);
        self.plans[id as usize] = Some(plan);
        id
    }

    fn draft(&mut self, goal: &Itinerary, people: u64, routes: &mut RouteCache) -> Plan {
        let mut destination = |leg: &Leg| match leg {
            Leg::Exit(exit) => Some(*exit as DestinationId),
            Leg::Zone { region, .. } => Some(routes.add_destination(region, people)),
            Leg::Follow(crowd) => Some(*self.followed.entry(*crowd).or_insert_with(|| {
                routes
                    .add_destination(&Arc::new(Region::new(geo::MultiPolygon(Vec::new()))), people)
            })),
            Leg::BestExit | Leg::Stay | Leg::Wander | Leg::Heading(_) => None,
        };
        let stages = goal.iter().map(|leg| (leg.clone(), destination(leg))).collect();
        Plan { source: Arc::clone(goal), stages }
    }

    /// Drops the plans that events made and that are not `in_use`, with their destinations.
    pub fn forget_unused(&mut self, in_use: impl Iterator<Item = PlanId>, routes: &mut RouteCache) {
        if self.by_source.is_empty() {
            return;
        }
        let mut is_used = vec![false; self.plans.len()];
        is_used[..self.lasting].fill(true);
        in_use.for_each(|plan| is_used[plan as usize] = true);
        for (id, plan) in self.plans.iter_mut().enumerate().filter(|&(id, _)| !is_used[id]) {
            if let Some(spent) = plan.take() {
                self.by_source.remove(&address(&spent.source));
                self.vacant.push(id as PlanId);
            }
        }

        let mut is_needed = vec![false; routes.destination_count()];
        let stages = self.plans.iter().flatten().flat_map(|plan| plan.stages.iter());
        stages
            .filter_map(|stage| stage.1)
            .for_each(|destination| is_needed[destination as usize] = true);
        self.followed.retain(|_, destination| is_needed[*destination as usize]);
        routes.retain_destinations(&is_needed);
    }
}

fn address(itinerary: &Itinerary) -> usize {
    Arc::as_ptr(itinerary).addr()
}
