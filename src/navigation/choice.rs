//! The course that follows from one person's itinerary and intent. Every constant is our choice.

use glam::Vec2;

use super::course::{Aim, Course};
use super::journey::Journey;
use super::route_cache::RouteId;
use super::traveller::Traveller;
use crate::setup::{ExitSet, Leg};
use crate::terms::{Action, CrowdId, Intent};

/// Metres a second that nobody exceeds, whatever the pace.
const TOP_SPEED: f32 = 10.0;
/// Metres from what it approaches at which a person stops; and from someone whom it follows.
const CONFRONTING: f32 = 1.0;
const FOLLOWING: f32 = 1.5;
/// People per m² at which those who close in on something can get no nearer, and stop.
const THRONGED: f32 = 4.0;
/// A wanderer's pace, as a share of its calm speed.
const STROLLING: f32 = 0.7;

impl Traveller<'_> {
    #[inline]
    pub fn course(&self, journey: &mut Journey, known: &mut ExitSet) -> Course {
        if self.tick.people.bodies.is_down(self.slot) {
            return Course { action: Action::Down, ..Course::default() };
        }
        let Intent { action, place, mut pace, push, evacuates } = self.intent;
        journey.is_evacuating |= evacuates && !self.tick.env.setup.exits.is_empty();
        journey.sets_off_at = if evacuates { 0.0 } else { journey.sets_off_at };
        let away =
            || place.and_then(|place| (self.here - place.0).try_normalize()).map(Aim::Heading);
        journey.is_lost = false;
        journey.is_recalled &= matches!(action, Action::Flee | Action::Freeze);
        self.look_for_escape(journey, known);
        let aim = match action {
            Action::Walk => self.pursue_goal(journey, known, &mut pace),
            Action::Flee => {
                journey.sets_off_at = 0.0;
                let exit = self.make_for_exit(journey, known);
                journey.is_evacuating |= exit.is_some() && !journey.is_recalled;
                exit.or_else(away).unwrap_or_else(|| self.wander(journey))
            }
            Action::Approach => place
                .filter(|to| to.0.distance(self.here) > CONFRONTING)
                .filter(|_| self.tick.people.bodies.density[self.slot] < THRONGED)
                .map_or(Aim::Nothing, |to| Aim::Point(to.0)),
            Action::Follow => place
                .filter(|to| to.0.distance(self.here) > FOLLOWING)
                .map_or(Aim::Nothing, |to| Aim::Point(to.0)),
            Action::Retreat => away().unwrap_or_default(),
            Action::Stand | Action::Freeze | Action::Down => Aim::Nothing,
        };
        let action = match action {
            Action::Walk if aim == Aim::Nothing => Action::Stand,
            Action::Down => Action::Stand,
            _ => action,
        };
        // Written so that a mind's NaN becomes 0.
        let within = |value: f32, top: f32| if value > 0.0 { value.min(top) } else { 0.0 };
        Course {
            aim,
            action,
            speed: within(self.free_speed() * pace, TOP_SPEED),
            push: within(push, 1.0),
            minding: place,
            remaining: 0.0,
        }
    }

    #[inline]
    fn pursue_goal(&self, journey: &mut Journey, known: &mut ExitSet, pace: &mut f32) -> Aim {
        if self.now < journey.sets_off_at {
            return Aim::Nothing;
        }
        let legs = self.tick.routes.plan(journey.plan);
        let is_last = usize::from(journey.leg) + 1 == legs.len();
        let (leg, route) = &legs[usize::from(journey.leg)];
        let is_idle =
            matches!(leg, Leg::Stay | Leg::Wander) || is_last && matches!(leg, Leg::Zone { .. });
        journey.is_evacuating |=
            is_idle && self.now >= journey.heeds_alarm_at && !self.tick.env.setup.exits.is_empty();
        match leg {
            _ if journey.is_evacuating => self.leave(journey, known),
            Leg::BestExit => self.leave(journey, known),
            Leg::Exit(_) => Aim::Route(*route),
            Leg::Stay => Aim::Nothing,
            Leg::Wander => {
                *pace *= STROLLING;
                self.wander(journey)
            }
            Leg::Heading(direction) => Aim::Heading(*direction),
            Leg::Zone { region, wait } => self.visit(journey, region, *route, *wait, is_last),
            Leg::Follow(crowd) => match self.follow(*crowd, *route, is_last) {
                Some(aim) => aim,
                None if is_last => self.leave(journey, known),
                None => {
                    journey.leg += 1;
                    Aim::Nothing
                }
            },
        }
    }

    /// Makes for the best exit; someone who knows of none looks for one.
    #[inline]
    fn leave(&self, journey: &mut Journey, known: &mut ExitSet) -> Aim {
        self.make_for_exit(journey, known).unwrap_or_else(|| self.wander(journey))
    }

    /// Keeps near the closest member of a crowd; none once they have all gone. With `to_the_end`,
    /// it also follows them out of their exit.
    fn follow(&self, crowd: CrowdId, route: RouteId, to_the_end: bool) -> Option<Aim> {
        let guides = self.tick.routes.guides(crowd)?;
        let trails = guides.exits.iter().filter(|_| to_the_end).map(|&exit| (self.way(exit), exit));
        let open = trails.filter(|(way, _)| !way.barred && way.distance.is_finite());
        if let Some((trail, exit)) = open.min_by(|a, b| a.0.distance.total_cmp(&b.0.distance))
            && (guides.are_gone || trail.distance < self.way(route).distance)
        {
            return Some(Aim::Route(exit));
        }
        if guides.are_gone {
            return None;
        }
        let distance = |p: &Vec2| p.distance_squared(self.here).to_bits();
        Some(match guides.positions.iter().copied().min_by_key(distance) {
            None => Aim::Nothing,
            Some(guide)
                if guide.distance(self.here) > 4.0 * FOLLOWING
                    || !self.tick.env.walls.can_walk(self.here, guide) =>
            {
                Aim::Route(route)
            }
            Some(guide) if guide.distance(self.here) > FOLLOWING => Aim::Point(guide),
            Some(_) => Aim::Nothing,
        })
    }
}
