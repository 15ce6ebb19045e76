//! The short way to the commonest decision: to go on to the exit that one has chosen. It gives just what
//! deciding in full would.

use super::course::{Aim, Course, Stance};
use super::journey::{Journey, Outlook};
use super::route_cache::{Needs, RouteId};
use super::threats::is_wary;
use super::traveller::Tick;
use crate::setup::{Leg, WhenAfraid};
use crate::terms::{Action, Intent};

/// What is the same for everyone on a tick on which nothing has changed.
#[derive(Clone, Copy)]
pub(super) struct Routine<'a> {
    tick: &'a Tick<'a>,
    exits: usize,
    has_threats: bool,
}

impl<'a> Routine<'a> {
    /// None if everyone must think again, or might shelter instead of leaving.
    pub fn new(tick: &'a Tick) -> Option<Self> {
        let (setup, has_threats) = (&tick.env.setup, !tick.routes.threats().is_empty());
        let routine = Self { tick, exits: setup.exits.len(), has_threats };
        (!tick.has_changed && setup.safe_zones.is_empty()).then_some(routine)
    }

    /// Sets the course of someone who only carries on, and tells whether it does.
    #[inline(always)]
    pub fn carry_on(
        self,
        slot: usize,
        intent: &Intent,
        journey: &Journey,
        course: &mut Course,
    ) -> bool {
        let is_kept = |&route: &RouteId| {
            self.keeps_to(route, slot, intent, journey) && self.is_leaving(slot, intent, journey)
        };
        let Some(route) = journey.route.filter(is_kept) else { return false };
        *course = Course {
            aim: Aim::Route(route),
            action: intent.action,
            stance: Stance::Travelling,
            may_leave: true,
            speed: Course::speed_for(intent, self.tick.people.bodies.free_speed[slot]),
            push: Course::push_for(intent),
            facing: intent.place,
            ..*course
        };
        true
    }

    /// Whether a route leads to an exit, still suits the person, and is not due to be weighed.
    #[inline(always)]
    fn keeps_to(self, route: RouteId, slot: usize, intent: &Intent, journey: &Journey) -> bool {
        let people = self.tick.people;
        let is_wary = (journey.is_wary | is_wary(intent)) & self.has_threats;
        ((route.destination() as usize) < self.exits)
            & (route.needs() == Needs { is_wary, mobility: people.bodies.mobility(slot) })
            & (journey.is_wary == is_wary)
            & (journey.outlook == Outlook::Clear)
            & journey.has_chosen
            & !journey.is_recalled
            & !people.bodies.is_down(slot)
            & !self.tick.reconsidering.is_due_for(people.id[slot])
    }

    /// Whether it has set out for any exit, and its intent changes nothing in that.
    #[inline(always)]
    fn is_leaving(self, slot: usize, intent: &Intent, journey: &Journey) -> bool {
        let Tick { env, people, plans, now, .. } = *self.tick;
        let has_fled = journey.is_evacuating & (journey.sets_off_at == 0.0);
        match intent.action {
            Action::Flee => {
                let crowd = &env.setup.crowds[usize::from(people.crowd[slot])];
                has_fled && !matches!(crowd.when_afraid, WhenAfraid::Go(_))
            }
            Action::Walk if intent.evacuates => has_fled,
            Action::Walk => {
                let leg = || &plans.stages(journey.plan)[usize::from(journey.leg)].0;
                now >= journey.sets_off_at
                    && (journey.is_evacuating || matches!(leg(), Leg::BestExit))
            }
            _ => false,
        }
    }
}
