//! What others ask of navigation: who can get where, who is trapped or stuck, and which way someone goes.

use glam::Vec2;

use super::course::{Aim, Course, Stance};
use super::journey::{Bound, Outlook, Visit};
use super::plans::PlanId;
use super::progress::JammedPeople;
use super::route_cache::{DestinationId, Needs, RouteId};
use super::system::Navigation;
use crate::floor::routes::Spot;
use crate::people::People;
use crate::setup::Leg;
use crate::space::Environment;
use crate::terms::{Action, Mobility};

impl Navigation {
    #[inline]
    pub fn course(&self, slot: usize) -> &Course {
        &self.travellers.course[slot]
    }

    pub fn is_under_way(&self, slot: usize) -> bool {
        self.course(slot).is_under_way()
    }

    /// Whether a crowd's goal can be reached from a spot, with every door open.
    pub fn can_reach_goal(
        &self,
        env: &Environment,
        crowd: usize,
        spot: Spot,
        mobility: Mobility,
    ) -> bool {
        self.plans.stages(crowd as PlanId).iter().all(|(leg, destination)| match leg {
            Leg::BestExit => {
                (0..env.setup.exits.len()).any(|exit| self.can_reach_exit(exit, spot, mobility))
            }
            Leg::Exit(_) | Leg::Zone { .. } => {
                destination.is_some_and(|one| self.routes.is_connected(one, spot, mobility))
            }
            Leg::Stay | Leg::Wander | Leg::Follow(_) | Leg::Heading(_) => true,
        })
    }

    /// The same for one exit.
    pub fn can_reach_exit(&self, exit: usize, spot: Spot, mobility: Mobility) -> bool {
        self.routes.is_connected(exit as DestinationId, spot, mobility)
    }

    /// Whether a storey is one of several, and no exit can be reached from any part of it.
    pub fn is_cut_off(&self, env: &Environment, storey: usize) -> bool {
        let exits = 0..env.setup.exits.len();
        let has_way_out =
            |spot| exits.clone().any(|exit| self.can_reach_exit(exit, spot, Mobility::OnFoot));
        !env.sheet().is_flat() && !exits.is_empty() && !env.mesh().spots_in(storey).any(has_way_out)
    }

    /// The metres from a point to an exit: round hazards, and through closed doors if need be.
    pub fn distance_to_exit(&self, env: &Environment, exit: usize, p: Vec2) -> Option<f32> {
        let field = self.routes.field(RouteId::new(exit as DestinationId, 0, Needs::NONE))?;
        Some(field.prospect(env.mesh(), env.mesh().locate(p, Spot::default()), p)?.length)
    }

    /// The points through which a person's course leads, from where it stands.
    pub fn trace(&self, env: &Environment, people: &People, slot: usize) -> Vec<Vec2> {
        /// Metres between points, and the most of them.
        const STRIDE: f32 = 0.25;
        const MOST_POINTS: usize = 2000;
        let (mesh, mut here, mut spot) =
            (env.mesh(), people.bodies.position[slot], people.bodies.spot[slot]);
        let mut points = vec![here];
        match self.course(slot).aim {
            Aim::Nothing | Aim::Heading(_) => {}
            Aim::Point(there) => {
                let ahead = self.travellers.memory[slot]
                    .path
                    .as_ref()
                    .map(|own| &own.path.points[own.next as usize..]);
                let bends = ahead.filter(|ahead| ahead[0].0 == there).into_iter().flatten().skip(1);
                points.extend(std::iter::once(there).chain(bends.map(|bend| bend.0)));
            }
            Aim::Route(route) => {
                while let Some(field) = self.routes.field(route)
                    && let direction = field.direction(mesh, spot, here)
                    && direction != Vec2::ZERO
                    && field.prospect(mesh, spot, here).is_some_and(|way| way.length >= STRIDE)
                    && points.len() < MOST_POINTS
                {
                    here =
                        env.sheet().follow(here, STRIDE * direction, |_, _| true).unwrap_or(here);
                    spot = mesh.locate(here, spot);
                    points.push(here);
                }
            }
        }
        points
    }

    /// The flight that a person's route next enters or leaves, if within so many metres.
    pub fn next_flight(
        &self,
        env: &Environment,
        people: &People,
        slot: usize,
        within: f32,
    ) -> Option<usize> {
        let Aim::Route(route) = self.course(slot).aim else { return None };
        let (spot, here) = (people.bodies.spot[slot], people.bodies.position[slot]);
        let way = self.routes.field(route)?.prospect(env.mesh(), spot, here)?;
        let mut near = way.crossings.take_while(|crossing| way.length - crossing.beyond < within);
        near.find_map(|crossing| env.setup.floor.passages.all()[crossing.passage as usize].flight)
    }

    /// Whether a closed door, a deadly hazard or too narrow a way shuts a person off from where it needs to get,
    /// whatever it is doing just now.
    pub fn is_trapped(&self, env: &Environment, people: &People, slot: usize) -> bool {
        let (journey, bodies, exits) =
            (&self.travellers.journey[slot], &people.bodies, env.setup.exits.len());
        let is_open = |destination| {
            self.routes.is_open(
                destination,
                bodies.spot[slot],
                bodies.position[slot],
                bodies.mobility(slot),
            )
        };
        let has_no_way_out = || {
            let crowd = people.crowd[slot];
            (exits > 0 || env.setup.safe_zones.iter().any(|zone| zone.is_for(crowd)))
                && !(0..exits as DestinationId).chain(self.safe_zones_for(env, crowd)).any(is_open)
        };
        let is_shut_off = || match (
            &self.plans.stages(journey.plan)[usize::from(journey.leg)].0,
            journey.bound(&self.plans),
        ) {
            (_, Bound::AnyExit) => has_no_way_out(),
            _ if self.course(slot).action == Action::Flee => has_no_way_out(),
            (Leg::Follow(crowd), Bound::To(moving)) => {
                self.guides.of(*crowd).is_some_and(|guides| {
                    let mut leads = guides.exits.iter().copied().chain([moving]);
                    (guides.are_gone || !guides.members.is_empty()) && !leads.any(is_open)
                })
            }
            (_, Bound::To(destination)) if journey.visit == Visit::Approaching => {
                !is_open(destination)
            }
            (_, Bound::To(_) | Bound::Nowhere) => {
                journey.heeds_alarm_at.is_finite() && has_no_way_out()
            }
        };
        !bodies.is_down(slot)
            && (journey.outlook == Outlook::Fatal || is_shut_off())
            && !self.is_safe(env, people, slot)
    }

    /// Those who are stuck just now. A queue that stewards hold back is no jam.
    pub fn jams(&self, env: &Environment, people: &People) -> Vec<JammedPeople> {
        let mut jams = self.jam_watch.jams(env, people, |slot| self.is_trapped(env, people, slot));
        jams.retain(|jam| jam.slots.iter().all(|&slot| self.course(slot).stance != Stance::Held));
        jams
    }
}
