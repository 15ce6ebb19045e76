//! Navigation's state, and its phases.

use std::sync::{Arc, OnceLock};

use super::course::{Aim, Course};
use super::deciding::decide;
use super::diversions::Diversions;
use super::entrances::Entrances;
use super::estimate::Weigher;
use super::exit_doors::ExitDoors;
use super::families;
use super::giving_way::GivingWay;
use super::guides::Guides;
use super::journey::{Journey, Memory, TravellerRow, Travellers};
use super::places::{Occupancy, Usher};
use super::plans::{PlanId, Plans};
use super::progress::JamWatch;
use super::queues::Queues;
use super::route_cache::{DestinationId, RouteCache};
use super::route_choice::confirm_switch;
use super::safe_zones::SafeZones;
use super::search_map::SearchMap;
use super::steering;
use super::survey::{SURVEYING, Survey};
use super::threats::Threats;
use super::traveller::{LEAST_SPEED, LOOKING, RECONSIDERING, Request, Tick};
use crate::floor::routes::Danger;

use crate::people::columns::Slot;
use crate::people::{Newcomer, People, PerPerson, Reordering};
use crate::setup::{Itinerary, Leg, Setup, Signal};
use crate::space::Environment;
use crate::space::hazard::ActiveHazard;
use crate::terms::{Fault, Intent, Role};

/// Routes are drawn again when a hazard has spread so many metres; or, while everyone is far from
/// it, this share of the nearest person's distance (our choices).
const SPREAD: f32 = 0.3;
const SPREAD_SHARE: f32 = 0.25;

#[derive(Clone)]
pub(crate) struct Navigation {
    pub(super) travellers: Travellers,
    pub(super) plans: Plans,
    pub(super) routes: RouteCache,
    pub(super) guides: Guides,
    pub(super) jam_watch: JamWatch,
    pub(super) safe_zones: SafeZones,
    pub(super) diversions: Diversions,
    queues: Queues,
    survey: Survey,
    threats: Threats,
    occupancy: Occupancy,
    entrances: Entrances,
    exit_doors: ExitDoors,
    /// Those who could reach their exit on this tick, and that exit.
    near_exits: Vec<(Slot, usize)>,
    giving_way: GivingWay,
    search_map: Arc<OnceLock<SearchMap>>,
    /// The terrain that people last chose in.
    epoch: u32,
    is_alarmed: bool,
}

/// The phases.
impl Navigation {
    /// Notes the threats among the `signals` that can be perceived on this tick.
    pub fn note_threats<'a>(
        &mut self,
        env: &Environment,
        people: &People,
        signals: impl Iterator<Item = (usize, &'a Signal)>,
    ) {
        self.threats.note_signals(signals, people, env.clock);
    }

    /// Chooses everyone's course for this tick. `have_come` counts each crowd's arrivals so far.
    pub fn choose(
        &mut self,
        env: &Environment,
        people: &People,
        intents: &[Intent],
        have_come: &[u32],
    ) {
        if let Some(threats) = self.threats.update(env, people, intents, self.routes.threats()) {
            self.routes.set_threats(threats);
        }
        self.look_ahead(env, people, have_come);
        let mut travellers = std::mem::take(&mut self.travellers);
        let requests = decide(&self.tick(env, people), intents, &mut travellers);
        self.grant(&requests, env, people, &mut travellers);
        for member in families::keep_together(&self.tick(env, people), &travellers) {
            member.apply(&mut travellers, env.setup.exits.len());
        }
        let now = env.clock.time() as f32;
        if env.clock.is_every(SURVEYING) {
            self.survey.take(env, people, &mut travellers, &mut self.routes, &mut self.queues);
            self.jam_watch.note_progress(&travellers, &people.bodies, now);
        }
        self.giving_way.amend(env, people, &self.routes, &mut travellers);
        (self.travellers, self.epoch) = (travellers, self.routes.epoch);
        let frightened = requests.iter().filter(|(_, request)| matches!(request, Request::Divert));
        self.divert_the_frightened(env, people, &Vec::from_iter(frightened.map(|&(slot, _)| slot)));
    }

    /// Brings up to date what choosing reads.
    fn look_ahead(&mut self, env: &Environment, people: &People, have_come: &[u32]) {
        let Self { travellers, plans, routes, .. } = self;
        if env.clock.is_reordering() {
            self.diversions.forget_spent(people, &travellers.journey);
            let in_use = travellers.journey.iter().map(|journey| journey.plan);
            plans.forget_unused(in_use.chain(self.diversions.plans()), routes);
        }
        self.guides.track((env, people, have_come), travellers, plans, routes);
        if env.clock.is_every(SURVEYING) {
            self.entrances.forget_unused(env.clock.time() as f32);
            self.occupancy.count(env, people, &travellers.journey, plans, routes);
            self.safe_zones.update(people, &travellers.journey, &self.occupancy, routes);
        }
    }

    pub(super) fn tick<'a>(&'a self, env: &'a Environment, people: &'a People) -> Tick<'a> {
        Tick {
            env,
            people,
            plans: &self.plans,
            routes: &self.routes,
            queues: &self.queues,
            guides: &self.guides,
            occupancy: &self.occupancy,
            safe_zones: &self.safe_zones,
            search_map: &self.search_map,
            now: env.clock.steps as f32 * env.clock.step as f32,
            has_changed: self.epoch != self.routes.epoch,
            reconsidering: env.clock.schedule(RECONSIDERING),
            looking: env.clock.schedule(LOOKING),
        }
    }

    /// Settles the requests one after another, so that not everyone takes the same door or place.
    fn grant(
        &mut self,
        requests: &[(usize, Request)],
        env: &Environment,
        people: &People,
        travellers: &mut Travellers,
    ) {
        let mut askers = Vec::new();
        for &(slot, request) in requests {
            let (journey, course) = (&mut travellers.journey[slot], &mut travellers.course[slot]);
            match (request, journey.route) {
                (Request::Place(range), _) => askers.push((slot, range)),
                (Request::Switch(to), Some(from)) if course.aim == Aim::Route(from) => {
                    let (bodies, speed) = (&people.bodies, course.speed.max(LEAST_SPEED));
                    let weigher = Weigher {
                        mesh: env.mesh(),
                        routes: &self.routes,
                        queues: &self.queues,
                        bodies,
                        slot,
                        speed,
                    };
                    if let Some(book) = confirm_switch(weigher, [from, to]) {
                        book(&mut self.queues);
                        (journey.route, course.aim) = (Some(to), Aim::Route(to));
                    }
                }
                (Request::Switch(_) | Request::Divert, _) => {}
            }
        }
        let mut usher = Usher {
            env,
            people,
            plans: &self.plans,
            routes: &self.routes,
            occupancy: &self.occupancy,
            entrances: &mut self.entrances,
        };
        usher.share_out(&askers, &mut travellers.journey);
    }

    /// Turns courses into wishes for this tick.
    pub fn steer(&mut self, env: &Environment, people: &mut People) {
        let courses = &self.travellers.course;
        self.near_exits = steering::steer(env, &self.routes, courses, &mut people.bodies);
    }

    /// Slot and exit of all who have reached the exit that they are bound for, and may pass it.
    pub fn leavers(&mut self, env: &Environment, people: &People) -> Vec<(Slot, usize)> {
        let (exits, bodies, seconds) = (&env.setup.exits, &people.bodies, env.clock.step as f32);
        let has_arrived = |&(slot, exit): &(Slot, usize)| {
            let (here, velocity) = (bodies.position[slot as usize], bodies.velocity[slot as usize]);
            bodies.present[slot as usize]
                && exits[exit].region.is_reached(here - velocity * seconds, here)
        };
        let mut leavers = self.near_exits.iter().copied().filter(has_arrived).collect();
        self.exit_doors.admit(&mut leavers, env);
        for &(slot, exit) in &leavers {
            self.guides.note_departure(people.crowd[slot as usize], exit as DestinationId);
        }
        leavers
    }

    /// Takes note of a hazard that has broken out, or has spread far enough to matter to someone.
    pub fn follow_hazards(&mut self, env: &Environment, people: &People) {
        let (known, bodies) = (self.routes.dangers(), &people.bodies);
        let matters = |(now, known): (&ActiveHazard, &Danger)| {
            let metres = now.reach - known.reach;
            let is_near = |slot: usize| {
                SPREAD_SHARE * now.gap(env.mesh(), bodies.spot[slot], bodies.position[slot])
                    < metres
            };
            metres >= SPREAD && known.reach < now.spread.furthest() && people.present().any(is_near)
        };
        if known.len() != env.hazards.len()
            || env.clock.is_regrouping() && env.hazards.iter().zip(known).any(matters)
        {
            self.follow_floor(env);
        }
    }

    /// Takes note of the doors and hazards as they are now. No route is drawn until one is asked for.
    pub fn follow_floor(&mut self, env: &Environment) {
        let flow = |exit| self.exit_doors.flow(exit, &env.setup, |door| env.walls.is_open(door));
        self.routes.follow_floor(env, |exit| flow(exit) == 0.0);
    }
}

/// Setting it up, and what events do to it.
impl Navigation {
    pub fn new(env: &Environment) -> Result<Self, Fault> {
        let (setup, mut routes) = (&*env.setup, RouteCache::new(env));
        let footings = || {
            (0..setup.exits.len())
                .filter_map(|exit| Some(&routes.destination(exit as DestinationId)?.footing))
        };
        if let Some(exit) = footings().position(|footing| footing.is_empty()) {
            let cause =
                format!("exit `{}` has no place that a person can enter", setup.exits[exit].name);
            return Err(Fault::new(format!("exit[{exit}].area"), cause)
                .remedy("let its area reach at least 0.3 m onto the floor"));
        }
        for (id, safe) in SafeZones::new(setup).destinations().zip(&setup.safe_zones) {
            if routes.destination(id).is_none_or(|zone| zone.footing.is_empty()) {
                let cause = format!(
                    "safe zone `{}` has no place that a person can enter",
                    setup.zones[safe.zone].name
                );
                return Err(Fault::new(format!("zone[{}].area", safe.zone), cause)
                    .remedy("let its area reach at least 0.3 m onto the floor"));
            }
        }
        let (mut queues, exit_doors) =
            (Queues::new(setup, footings().map(|footing| footing.frontage)), ExitDoors::new(setup));
        for exit in 0..setup.exits.len() {
            queues.meter_exit(exit, exit_doors.flow(exit, setup, |_| true).recip());
        }
        let mut navigation = Self {
            travellers: Travellers::default(),
            plans: Plans::new(setup, &mut routes),
            routes,
            guides: Guides::default(),
            jam_watch: JamWatch::default(),
            safe_zones: SafeZones::new(setup),
            diversions: Diversions::default(),
            queues,
            survey: Survey::default(),
            threats: Threats::default(),
            occupancy: Occupancy::default(),
            entrances: Entrances::default(),
            exit_doors,
            near_exits: Vec::new(),
            giving_way: GivingWay::default(),
            search_map: Arc::default(),
            epoch: 0,
            is_alarmed: false,
        };
        navigation.follow_floor(env);
        Ok(navigation)
    }

    pub fn sound_alarm(&mut self, now: f32) {
        self.is_alarmed = true;
        self.travellers.journey.iter_mut().for_each(|journey| journey.hear_alarm(now));
    }

    pub fn give_all_clear(&mut self, people: &People) {
        self.diversions.restore(people, &mut self.travellers.journey);
        self.is_alarmed = false;
        self.threats.forget();
        self.travellers.journey.iter_mut().for_each(Journey::hear_all_clear);
    }

    /// Gives people a new goal: at once, or with `delayed_from` after each one's delay.
    pub fn assign(&mut self, slots: &[Slot], goal: &Itinerary, delayed_from: Option<f32>) {
        let plan = self.plans.adopt(goal, slots.len() as u64, &mut self.routes);
        let delayed = delayed_from.map(|now| (now, &self.plans));
        slots
            .iter()
            .for_each(|&slot| self.travellers.journey[slot as usize].take_up_after(plan, delayed));
    }
}

impl PerPerson for Navigation {
    fn add(&mut self, &Newcomer { crowd, delay, now, .. }: &Newcomer, setup: &Setup) {
        let heeds_alarms = !matches!(setup.role_of(crowd), Role::Trainee | Role::Attacker);
        let mut journey = Journey::new(PlanId::from(crowd), delay, heeds_alarms);
        let crowd = &setup.crowds[usize::from(crowd)];
        if !matches!(crowd.goal[0], Leg::Stay | Leg::Wander) {
            journey.sets_off_at = now + delay;
        }
        if self.is_alarmed {
            journey.hear_alarm(now);
        }
        let memory = Memory { exits: crowd.knows, path: None, searched: None };
        self.travellers.push(TravellerRow { journey, memory, course: Course::default() });
        self.jam_watch.add();
    }

    fn reorder(&mut self, order: &Reordering) {
        self.travellers.reorder(order);
        self.jam_watch.reorder(order);
    }

    fn bytes(&self) -> usize {
        self.travellers.bytes() + self.jam_watch.bytes()
    }
}
