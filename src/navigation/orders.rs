//! What announcements, stewards and fright do to people's goals and courses.

use glam::Vec2;

use super::course::{Aim, Stance};
use super::journey::Diversion;
use super::plans::PlanId;
use super::steering::direction;
use super::system::Navigation;
use crate::people::People;
use crate::setup::{Itinerary, Leg, WhenAfraid};
use crate::space::Environment;
use crate::terms::{Action, Place};

/// Metres a second at which someone who has come too near a line steps back (our choice).
const STEPPING_BACK: f32 = 0.5;

/// What an event tells people.
#[derive(Clone, Copy)]
pub(crate) struct Instruction<'a> {
    pub event: usize,
    /// None: make for an exit or a safe zone at once.
    pub goal: Option<&'a Itinerary>,
    pub keeps_delay: bool,
}

impl Navigation {
    /// Sends those in `slots` elsewhere, with their families, until the all-clear. Gives those who can
    /// go there.
    pub fn tell(
        &mut self,
        env: &Environment,
        people: &People,
        slots: &[usize],
        told: Instruction,
    ) -> Vec<usize> {
        let (mut slots, now) = (with_families(env, people, slots), env.clock.time() as f32);
        let plan =
            told.goal.filter(|_| !slots.is_empty()).map(|goal| self.adopt(goal, slots.len()));
        slots.retain(|&slot| plan.is_none_or(|plan| self.can_take_up(plan, people, slot)));
        for &slot in &slots {
            let journey = &mut self.travellers.journey[slot];
            self.diversions.put_aside(people.id[slot], journey, Some(told.event));
            match plan {
                None => {
                    journey.sets_off_at = 0.0;
                    journey.evacuate();
                }
                // Someone who is told again does not start again.
                Some(plan) if journey.plan == plan && !journey.is_evacuating => {}
                Some(plan) => {
                    journey.take_up_after(plan, told.keeps_delay.then_some((now, &self.plans)))
                }
            }
            journey.diversion = Some(Diversion::Told);
            for leg in told.goal.into_iter().flat_map(|goal| goal.iter()) {
                if let Leg::Exit(exit) = leg {
                    self.travellers.memory[slot].exits.insert(*exit);
                }
            }
        }
        slots
    }

    /// Gives those in `slots`, and their families, the goal that their crowd has for when it is
    /// afraid. Whoever cannot get there flees instead.
    pub(super) fn divert_the_frightened(
        &mut self,
        env: &Environment,
        people: &People,
        slots: &[usize],
    ) {
        let mut slots = with_families(env, people, slots);
        slots.sort_by_key(|&slot| people.crowd[slot]);
        for slots in slots.chunk_by(|&a, &b| people.crowd[a] == people.crowd[b]) {
            let crowd = &env.setup.crowds[usize::from(people.crowd[slots[0]])];
            let WhenAfraid::Go(goal) = &crowd.when_afraid else { continue };
            let plan = self.adopt(goal, slots.len());
            for &slot in slots {
                let can_go = self.can_take_up(plan, people, slot);
                let journey = &mut self.travellers.journey[slot];
                if journey.diversion.is_none() {
                    self.diversions.put_aside(people.id[slot], journey, None);
                    if can_go {
                        journey.take_up(plan)
                    } else {
                        journey.evacuate()
                    }
                    journey.diversion = Some(Diversion::Fright);
                }
            }
        }
    }

    fn adopt(&mut self, goal: &Itinerary, people: usize) -> PlanId {
        self.plans.adopt(goal, people as u64, &mut self.routes)
    }

    /// Whether a person's body could get to every place of a plan, with every door open.
    fn can_take_up(&self, plan: PlanId, people: &People, slot: usize) -> bool {
        let (spot, mobility) = (people.bodies.spot[slot], people.bodies.mobility(slot));
        self.plans.stages(plan).iter().all(|(leg, destination)| {
            matches!(leg, Leg::Follow(_))
                || destination.is_none_or(|one| self.routes.is_connected(one, spot, mobility))
        })
    }

    /// Whether a person has dropped its goal for an exit or a safe zone.
    pub fn is_evacuating(&self, slot: usize) -> bool {
        self.travellers.journey[slot].is_evacuating
    }

    /// Whether two people are on routes to the same place.
    pub fn are_bound_alike(&self, one: usize, other: usize) -> bool {
        let place =
            |slot: usize| self.travellers.journey[slot].route.map(|route| route.destination());
        place(one).is_some() && place(one) == place(other)
    }

    /// The way that a person has just chosen to walk: of length 1, or zero.
    pub fn direction(&self, env: &Environment, people: &People, slot: usize) -> Vec2 {
        let (spot, here) = (people.bodies.spot[slot], people.bodies.position[slot]);
        direction(self.course(slot).aim, &self.routes, env.mesh(), spot, here)
    }

    /// Stops someone before a steward for this tick, or has it step `back` that way.
    pub fn halt(&mut self, slot: usize, steward: Vec2, back: Option<Vec2>) {
        let course = &mut self.travellers.course[slot];
        (course.aim, course.stance) = (back.map_or(Aim::Nothing, Aim::Heading), Stance::Held);
        (course.speed, course.facing) = (course.speed.min(STEPPING_BACK), Some(Place(steward)));
        course.action = Action::Stand;
    }

    /// Lets someone keep its distance, as in any queue in which closing up gains nothing.
    pub fn queue_loosely(&mut self, slot: usize) {
        self.travellers.course[slot].queueing = 1.0;
    }
}

/// Those in `slots` and their families, each once and in order of id, but for any who are down.
fn with_families(env: &Environment, people: &People, slots: &[usize]) -> Vec<usize> {
    let family = |&slot: &usize| {
        env.setup.crowds[usize::from(people.crowd[slot])].family_of(people.id[slot])
    };
    let mut families: Vec<_> = slots.iter().map(family).collect();
    families.sort_unstable_by_key(|family| family.start);
    families.dedup();
    let members = families.into_iter().flatten().filter_map(|id| people.find(id));
    members.filter(|&slot| !people.bodies.is_down(slot)).collect()
}
