//! Where the followed crowds are, and where they are going. Every constant here is our choice.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use rayon::prelude::*;

use super::course::{Aim, Course};
use super::journey::Travellers;
use super::plans::Plans;
use super::route_cache::{DestinationId, RouteCache, RouteId};
use crate::floor::region::{Region, disc};
use crate::people::People;
use crate::setup::Leg;
use crate::space::Environment;
use crate::terms::CrowdId;

/// The most members of a followed crowd that its followers choose among.
const MOST_GUIDES: usize = 64;
/// The route to them is drawn again when one has moved so many metres, but no sooner than so many seconds.
const MOVED: f32 = 0.5;
const TRACKING: f32 = 2.0;

#[derive(Clone, Copy)]
pub(super) struct Guide {
    pub position: Vec2,
    /// The route that it is walking, and the metres of it that are left.
    pub route: Option<(RouteId, f32)>,
    /// Metres a second.
    pub speed: f32,
}

/// A crowd that others follow.
#[derive(Clone, Default)]
pub(super) struct GuidingCrowd {
    pub members: Vec<Guide>,
    /// Where they were when the route to them was drawn.
    routed: Vec<Vec2>,
    /// The exits that members have left by.
    pub exits: Vec<DestinationId>,
    /// Some have left or are down, and none remain.
    pub are_gone: bool,
    /// How many follow each member, on average.
    pub followers_each: f32,
}

#[derive(Clone, Default)]
pub(super) struct Guides(BTreeMap<CrowdId, GuidingCrowd>);

impl Guides {
    pub fn of(&self, crowd: CrowdId) -> Option<&GuidingCrowd> {
        self.0.get(&crowd)
    }

    /// Tells a crowd's followers that one of its members has left by an exit.
    pub fn note_departure(&mut self, crowd: CrowdId, exit: DestinationId) {
        if let Some(guides) = self.0.get_mut(&crowd).filter(|guides| !guides.exits.contains(&exit))
        {
            guides.exits.push(exit);
        }
    }

    /// `have_come` counts each crowd's arrivals so far.
    pub fn track(
        &mut self,
        (env, people, have_come): (&Environment, &People, &[u32]),
        travellers: &Travellers,
        plans: &Plans,
        routes: &mut RouteCache,
    ) {
        self.0.retain(|crowd, _| plans.followed.contains_key(crowd));
        let is_time = env.clock.is_every(TRACKING);
        for (&crowd, &destination) in &plans.followed {
            let guides = self.0.entry(crowd).or_default();
            let have_been =
                !guides.members.is_empty() || guides.are_gone || have_come[usize::from(crowd)] > 0;
            guides.members = members(crowd, env, people, &travellers.course, routes);
            // A crowd that is still to arrive is waited for.
            guides.are_gone = guides.members.is_empty() && have_been;
            if is_time || guides.routed.is_empty() {
                let follows = |slot: usize| {
                    let journey = &travellers.journey[slot];
                    matches!(plans.stages(journey.plan)[usize::from(journey.leg)].0, Leg::Follow(of) if of == crowd)
                };
                let followers = people.select(|slot| follows(slot).then_some(())).len();
                guides.followers_each = followers as f32 / guides.members.len().max(1) as f32;
                guides.move_destination(destination, routes);
            }
        }
    }
}

impl GuidingCrowd {
    fn move_destination(&mut self, destination: DestinationId, routes: &mut RouteCache) {
        let has_moved = |(guide, was): (&Guide, &Vec2)| guide.position.distance(*was) > MOVED;
        if self.members.len() != self.routed.len()
            || self.members.iter().zip(&self.routed).any(has_moved)
        {
            self.routed = self.members.iter().map(|guide| guide.position).collect();
            // The ground under each, small enough not to reach through a wall.
            let ground = self.routed.iter().map(|p| disc(p.x.into(), p.y.into(), 0.16, 4));
            routes.set_region(destination, Arc::new(Region::new(ground.collect())));
        }
    }
}

fn members(
    crowd: CrowdId,
    env: &Environment,
    people: &People,
    courses: &[Course],
    routes: &RouteCache,
) -> Vec<Guide> {
    let bodies = &people.bodies;
    let mut able = people
        .select(|slot| (people.crowd[slot] == crowd && !bodies.is_down(slot)).then_some(slot));
    able.par_sort_unstable_by_key(|&slot| people.id[slot]);
    let guide = |&slot: &usize| {
        let (position, Course { aim, speed, .. }) = (bodies.position[slot], courses[slot]);
        let left = |route| {
            Some(routes.field(route)?.prospect(env.mesh(), bodies.spot[slot], position)?.length)
        };
        let route = if let Aim::Route(route) = aim {
            left(route).map(|metres| (route, metres))
        } else {
            None
        };
        Guide { position, route, speed }
    };
    able.iter().take(MOST_GUIDES).map(guide).collect()
}
