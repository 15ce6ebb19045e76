//! The course that follows from one person's itinerary and intent. Every constant is our choice.

use glam::Vec2;

use super::course::{Aim, Course, Stance};
use super::following::FOLLOWING;
use super::journey::Outlook;
use super::route_choice::Wanted;
use super::threats::is_wary;
use super::traveller::Traveller;
use super::zones::Call;
use crate::setup::Leg;
use crate::terms::{Action, Intent, Mobility, Role};

/// Metres from what it approaches at which a person stops.
const CONFRONTING: f32 = 1.0;
/// People per m² at which those who close in on something can get no nearer, and stop.
const THRONGED: f32 = 4.0;
/// Metres to the next waypoint of a wanderer, at most; its share of its speed; and the seconds that
/// it may linger.
const ROAMING: f32 = 12.0;
const STROLLING: f32 = 0.7;
const LINGERING: f32 = 4.0;
/// Metres from a waypoint that count as being there, and that it keeps from walls.
const THERE: f32 = 0.4;
const ELBOW_ROOM: f32 = 0.3;

impl Traveller<'_> {
    /// Decides, and puts that in place of the last tick's `course`.
    #[inline]
    pub fn decide(&mut self, course: &mut Course) {
        if self.bodies.is_down(self.slot) {
            *course = Course { action: Action::Down, ..Course::default() };
            return;
        }
        let mut aim = self.aim();
        let Intent { action, place, .. } = self.intent;
        // Routes and paths weigh hazards themselves.
        if !self.tick.env.hazards.is_empty()
            && self.remaining.is_none()
            && self.tick.env.leads_into_harm(
                self.spot(),
                self.here,
                aim.direction_from(self.here, self.sheet()),
            )
        {
            aim = Aim::Nothing;
        }
        *course = Course {
            aim,
            action: match action {
                Action::Walk if aim == Aim::Nothing => Action::Stand,
                Action::Down => Action::Stand,
                _ => action,
            },
            stance: self.stance,
            yielding: course.yielding,
            queueing: course.queueing,
            may_leave: self.may_leave,
            speed: self.speed,
            push: Course::push_for(&self.intent),
            facing: place,
            remaining: self.remaining.unwrap_or(course.remaining),
        };
    }

    #[inline]
    fn aim(&mut self) -> Aim {
        let (Intent { action, place, evacuates, .. }, here) = (self.intent, self.here);
        if evacuates {
            self.journey.sets_off_at = 0.0;
            self.evacuate();
        }
        self.journey.is_wary = (self.journey.is_wary || is_wary(&self.intent))
            && !self.tick.routes.threats().is_empty();
        if self.journey.is_recalled && !matches!(action, Action::Flee | Action::Freeze) {
            self.journey.end_recall();
        }
        let sheet = self.sheet();
        let away = || {
            place.and_then(|place| sheet.offset(place.0, here).try_normalize()).map(Aim::Heading)
        };
        let towards = |within: f32| {
            place.filter(|to| sheet.distance(here, to.0) > within).map(|to| Aim::Point(to.0))
        };
        match action {
            Action::Walk => self.pursue_goal(),
            Action::Flee => {
                if let Some(aim) = self.aim_despite_fright() {
                    return aim;
                }
                self.journey.sets_off_at = 0.0;
                let exit = self.make_for_exit();
                if exit.is_some() && !self.journey.is_recalled {
                    self.evacuate();
                }
                exit.or_else(away).unwrap_or_else(|| self.with_no_way_out())
            }
            Action::Approach => towards(CONFRONTING)
                .filter(|_| self.bodies.density[self.slot] < THRONGED)
                .unwrap_or_default(),
            Action::Follow => towards(FOLLOWING).unwrap_or_else(|| self.wait()),
            Action::Retreat => away().unwrap_or_default(),
            Action::Stand | Action::Freeze | Action::Down => Aim::Nothing,
        }
    }

    #[inline]
    pub fn evacuate(&mut self) {
        if self.has_somewhere_to_go() {
            self.journey.evacuate();
        }
    }

    #[inline(always)]
    pub fn pursue_goal(&mut self) -> Aim {
        if self.now < self.journey.sets_off_at {
            return self.wait();
        }
        let stages = &self.tick.plans.stages(self.journey.plan)[usize::from(self.journey.leg)..];
        let ((leg, destination), is_last) = (&stages[0], stages.len() == 1);
        if self.now >= self.journey.heeds_alarm_at
            && self.is_free_to_evacuate(leg, *destination, is_last)
        {
            self.evacuate();
        }
        let aim = match leg {
            _ if self.journey.is_evacuating => Some(self.leave()),
            Leg::BestExit => Some(self.leave()),
            Leg::Exit(_) => {
                let aim = destination
                    .and_then(|exit| self.travel(Wanted::One(exit)))
                    .unwrap_or_else(|| self.wait());
                (!self.journey.outlook.is_dangerous()).then_some(aim)
            }
            Leg::Stay => Some(Aim::Nothing),
            Leg::Wander => {
                self.speed *= STROLLING;
                Some(self.wander())
            }
            Leg::Heading(direction) => Some(Aim::Heading(*direction)),
            Leg::Zone { wait, .. } => {
                let next = stages.get(1).and_then(|stage| stage.1);
                destination.and_then(|zone| self.visit(Call { zone, wait: *wait, is_last, next }))
            }
            Leg::Follow(crowd) if self.tick.env.setup.role_of(self.crowd()) == Role::Attacker => {
                destination.and_then(|destination| self.hunt(*crowd, destination))
            }
            Leg::Follow(crowd) => match self.tick.guides.of(*crowd).zip(*destination) {
                Some((guides, destination)) => self.follow(guides, destination, is_last),
                None => Some(Aim::Nothing),
            },
        };
        aim.unwrap_or_else(|| self.give_up_leg(is_last))
    }

    /// Goes on to the next leg; after the last, makes for an exit, or failing that keeps safe.
    fn give_up_leg(&mut self, is_last: bool) -> Aim {
        if !is_last {
            self.journey.next_leg();
            return Aim::Nothing;
        }
        if !self.has_somewhere_to_go() {
            self.journey.outlook =
                if self.tick.env.hazards.is_empty() { Outlook::Clear } else { Outlook::Fatal };
            return self.keep_from_hazards().unwrap_or_else(|| self.wander());
        }
        self.evacuate();
        self.leave()
    }

    #[inline(always)]
    fn leave(&mut self) -> Aim {
        self.make_for_exit().unwrap_or_else(|| self.with_no_way_out())
    }

    /// Someone in a wheelchair waits for help, and lets the others by.
    fn with_no_way_out(&mut self) -> Aim {
        let waits = self.mobility() == Mobility::Wheels && self.has_somewhere_to_go();
        waits.then(|| self.keep_from_hazards()).flatten().unwrap_or_else(|| self.wander())
    }

    #[inline(never)]
    fn wander(&mut self) -> Aim {
        if self.now >= self.journey.waypoint_until {
            self.pick_waypoint();
        }
        if self.distance_to(self.journey.waypoint) > THERE {
            self.stance = Stance::Strolling;
            return Aim::Point(self.journey.waypoint);
        }
        let lingering = if self.intent.action == Action::Flee { 0.0 } else { LINGERING };
        self.journey.waypoint_until = self.journey.waypoint_until.min(self.now + lingering);
        self.wait()
    }

    /// Picks a point nearby that can be walked to straight. Later tries stay nearer, for narrow places.
    fn pick_waypoint(&mut self) {
        let (walls, here, mut chance) = (&self.tick.env.walls, self.here, self.chance());
        let reaches =
            [1.0, 1.0, 1.0, 1.0, 0.5, 0.5, 0.5, 0.25, 0.25, 0.1].map(|share| share * ROAMING);
        let mut points = reaches.into_iter().filter_map(|reach| {
            walls.walk_on(
                here,
                reach * Vec2::new(chance.between(-1.0, 1.0), chance.between(-1.0, 1.0)),
            )
        });
        // Nobody strolls on to a stair, and whoever is on one strolls off it.
        let is_in_bounds = |p: Vec2| {
            let sheet = self.sheet();
            sheet.tile_at(p) == sheet.tile_at(here) && !sheet.is_on_stair(p)
                || sheet.is_on_stair(here) && self.can_walk_straight_to(p)
        };
        let fits = |p: Vec2| self.mobility() == Mobility::OnFoot || self.can_walk_straight_to(p);
        let waypoint = points
            .find(|&p| walls.is_clear(p, ELBOW_ROOM) && is_in_bounds(p) && fits(p))
            .unwrap_or(here);
        let seconds = self.distance_to(waypoint) / self.bodies.free_speed[self.slot].max(0.1);
        (self.journey.waypoint, self.journey.waypoint_until) =
            (waypoint, self.now + 1.0 + 2.0 * seconds);
    }
}
