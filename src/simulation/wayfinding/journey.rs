//! One person's progress along its itinerary, and the course that follows from it and the intent.
//! Every constant here is our choice.

use glam::Vec2;

use super::atlas::{Atlas, PlanId, RouteId};
use super::escape::LOOKING;
use super::exits::{ExitSet, RECONSIDERING, Traffic};
use super::{Aim, Course, Leg, Surroundings};
use crate::floor::routes::Way;
use crate::simulation::clock::{Clock, Rota};
use crate::terms::{Action, Chance, CrowdId, Intent, Purpose};

/// Metres a second that nobody exceeds, whatever the pace.
const TOP_SPEED: f32 = 10.0;
/// Metres from what it approaches at which a person stops; and from someone whom it follows.
const CONFRONTING: f32 = 1.0;
const FOLLOWING: f32 = 1.5;
/// People per m² at which those who close in on something can get no nearer, and stop.
const THRONGED: f32 = 4.0;
/// Metres from a waypoint that count as being there.
pub(super) const THERE: f32 = 0.4;
/// Metres to the next waypoint of a wanderer, at most; its pace; and the seconds that it may linger.
const ROAMING: f32 = 12.0;
const STROLLING: f32 = 0.7;
const LINGERING: f32 = 4.0;
/// Metres that a waypoint keeps from walls.
pub(super) const ELBOW_ROOM: f32 = 0.3;

#[derive(Clone, Copy)]
pub(super) struct Journey {
    pub plan: PlanId,
    pub leg: u16,
    /// The exit last chosen as the best.
    pub exit: Option<u8>,
    /// The goal is dropped for the best exit, until the all-clear or a new goal.
    pub is_evacuating: bool,
    /// It has had the all-clear or a new goal while in flight, so this flight does not drop the goal.
    is_recalled: bool,
    /// It has reached the zone of its leg.
    pub has_arrived: bool,
    /// It needs an exit, and no route leads to one.
    pub is_lost: bool,
    heeds_alarms: bool,
    /// Its calm speed, in metres a second.
    pub speed: f32,
    /// Seconds that it takes to respond.
    delay: f32,
    pub sets_off_at: f32,
    /// When it makes for an exit if it is then staying or wandering.
    heeds_alarm_at: f32,
    /// When it goes on to the next leg, once it has arrived; before that, when it tries again.
    pub waits_until: f32,
    pub waypoint: Vec2,
    /// When it gives up on the waypoint.
    pub waypoint_until: f32,
    /// The share taken of the dose of hazard that disables.
    pub dose: f32,
}

impl Journey {
    pub fn new(plan: PlanId, speed: f32, delay: f32, heeds_alarms: bool) -> Self {
        Self {
            plan,
            leg: 0,
            exit: None,
            is_evacuating: false,
            is_recalled: false,
            has_arrived: false,
            is_lost: false,
            heeds_alarms,
            speed,
            delay,
            sets_off_at: 0.0,
            heeds_alarm_at: f32::INFINITY,
            waits_until: 0.0,
            waypoint: Vec2::ZERO,
            waypoint_until: 0.0,
            dose: 0.0,
        }
    }

    pub fn is_down(&self) -> bool {
        // Summed ticks fall a rounding error short of the whole dose.
        self.dose >= 0.9999
    }

    pub fn take_up(&mut self, plan: PlanId) {
        *self = Self {
            dose: self.dose,
            is_recalled: true,
            ..Self::new(plan, self.speed, self.delay, self.heeds_alarms)
        };
    }

    pub fn hear_alarm(&mut self, now: f32) {
        if self.heeds_alarms {
            self.heeds_alarm_at = self.heeds_alarm_at.min(now + self.delay);
        }
    }

    pub fn hear_all_clear(&mut self) {
        (self.is_evacuating, self.is_recalled, self.heeds_alarm_at) = (false, true, f32::INFINITY);
    }
}

/// Whose turn it is to weigh the exits again, and to look along the route for hazards.
#[derive(Clone, Copy)]
pub(super) struct Rotas {
    pub reconsidering: Rota,
    pub looking: Rota,
}

impl Rotas {
    pub fn new(clock: Clock) -> Self {
        Self { reconsidering: clock.rota(RECONSIDERING), looking: clock.rota(LOOKING) }
    }
}

/// One person on one tick, with all that it may consult.
pub(super) struct Traveller<'a> {
    pub around: &'a Surroundings<'a>,
    pub atlas: &'a Atlas,
    pub traffic: &'a Traffic,
    pub rotas: &'a Rotas,
    pub slot: usize,
    pub here: Vec2,
    pub intent: Intent,
    pub now: f32,
}

impl<'a> Traveller<'a> {
    #[inline]
    pub fn new(
        around: &'a Surroundings,
        atlas: &'a Atlas,
        traffic: &'a Traffic,
        rotas: &'a Rotas,
        slot: usize,
        intent: Intent,
    ) -> Self {
        let now = around.clock.steps as f32 * around.clock.step as f32;
        Self {
            around,
            atlas,
            traffic,
            rotas,
            slot,
            here: around.people.bodies.position[slot],
            intent,
            now,
        }
    }

    #[inline]
    pub fn is_called(&self, rota: Rota) -> bool {
        rota.calls(self.around.people.id[self.slot])
    }

    #[inline]
    pub fn way(&self, route: RouteId) -> Way {
        self.atlas.way(
            route,
            &self.around.setup.floor.mesh,
            self.around.people.spot[self.slot],
            self.here,
        )
    }

    #[inline]
    pub fn course(&self, journey: &mut Journey, known: &mut ExitSet) -> Course {
        if journey.is_down() {
            return Course { action: Action::Down, ..Course::default() };
        }
        let Intent { action, place, mut pace, push, evacuates } = self.intent;
        journey.is_evacuating |= evacuates && !self.around.setup.exits.is_empty();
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
                .filter(|_| self.around.people.bodies.density[self.slot] < THRONGED)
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
            speed: within(journey.speed * pace, TOP_SPEED),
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
        let legs = self.atlas.plan(journey.plan);
        let is_last = usize::from(journey.leg) + 1 == legs.len();
        let (leg, route) = &legs[usize::from(journey.leg)];
        let is_idle =
            matches!(leg, Leg::Stay | Leg::Wander) || is_last && matches!(leg, Leg::Zone { .. });
        journey.is_evacuating |=
            is_idle && self.now >= journey.heeds_alarm_at && !self.around.setup.exits.is_empty();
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
        let guides = self.atlas.guides(crowd)?;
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
                    || !self.around.walls.can_walk(self.here, guide) =>
            {
                Aim::Route(route)
            }
            Some(guide) if guide.distance(self.here) > FOLLOWING => Aim::Point(guide),
            Some(_) => Aim::Nothing,
        })
    }

    fn wander(&self, journey: &mut Journey) -> Aim {
        if self.now >= journey.waypoint_until {
            self.pick_waypoint(
                journey,
                [self.here - ROAMING, self.here + ROAMING],
                &mut self.chance(),
                |_| true,
            );
        }
        if self.here.distance(journey.waypoint) > THERE {
            return Aim::Point(journey.waypoint);
        }
        let lingering = if self.intent.action == Action::Flee { 0.0 } else { LINGERING };
        journey.waypoint_until = journey.waypoint_until.min(self.now + lingering);
        Aim::Nothing
    }

    /// Picks a point of a box that can be walked to straight. Later tries stay nearer, for narrow places.
    pub fn pick_waypoint(
        &self,
        journey: &mut Journey,
        [min, max]: [Vec2; 2],
        chance: &mut Chance,
        suits: impl Fn(Vec2) -> bool,
    ) {
        let walls = self.around.walls;
        let tries = [1.0, 1.0, 1.0, 1.0, 0.5, 0.5, 0.5, 0.25, 0.25, 0.1].into_iter();
        let mut points = tries.map(|reach| {
            self.here
                .lerp(Vec2::new(chance.between(min.x, max.x), chance.between(min.y, max.y)), reach)
        });
        journey.waypoint = points
            .find(|&p| suits(p) && walls.is_clear(p, ELBOW_ROOM) && walls.can_walk(self.here, p))
            .unwrap_or(self.here);
        journey.waypoint_until =
            self.now + 1.0 + 2.0 * self.here.distance(journey.waypoint) / journey.speed.max(0.1);
    }

    pub fn chance(&self) -> Chance {
        Chance::new(
            self.around.setup.seed,
            self.around.people.id[self.slot],
            self.around.clock.ticks(),
            Purpose::Waypoint,
        )
    }
}
