//! The routes in use. One field serves everyone with the same destination, tolls and needs, and
//! it is drawn when someone first asks for it. Drawing depends on nothing but the conditions noted
//! here, so it does not matter who asks, when, or on which thread.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::Vec2;

use crate::floor::Floor;
use crate::floor::region::Region;
use crate::floor::routes::{
    Conditions, Danger, Field, Footing, Junctions, Pathfinder, Spot, Terrain, Threat,
};
use crate::floor::walls::Walls;
use crate::people::columns::Scratch;
use crate::space::Environment;
use crate::terms::Mobility;

/// The first destinations are the exits and then the safe zones, in the scene's order.
pub(super) type DestinationId = u32;

/// How many sets of tolls are kept. The first is always empty. People keep to the route that they
/// chose, so older sets stay in use beside the newest.
pub(super) const TOLL_SETS: usize = 8;
const VARIANTS: u32 = (Needs::ALL.len() * TOLL_SETS) as u32;

/// A destination has fields if so many people are bound for it, or if it is among the first so many.
/// The few who are bound for any other find paths of their own, which cost far less.
const SHARED_BY: u64 = 16;
const ALWAYS_SHARED: usize = 32;

/// What someone asks of a way, beside where it leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Needs {
    /// It keeps away from threats.
    pub is_wary: bool,
    pub mobility: Mobility,
}

impl Needs {
    pub const NONE: Self = Self::of(Mobility::OnFoot);
    /// In order of [`Needs::index`].
    pub const ALL: [Self; 4] = [
        Self::NONE,
        Self { is_wary: true, ..Self::NONE },
        Self::of(Mobility::Wheels),
        Self { is_wary: true, mobility: Mobility::Wheels },
    ];

    /// Of someone who knows of no threat.
    pub const fn of(mobility: Mobility) -> Self {
        Self { is_wary: false, mobility }
    }

    #[inline]
    fn index(self) -> usize {
        2 * self.mobility as usize + usize::from(self.is_wary)
    }
}

/// One way to one destination, from everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RouteId(u32);

impl RouteId {
    pub(super) fn new(destination: DestinationId, toll_set: usize, needs: Needs) -> Self {
        Self(destination * VARIANTS + (Needs::ALL.len() * toll_set + needs.index()) as u32)
    }

    #[inline]
    pub(super) fn destination(self) -> DestinationId {
        self.0 / VARIANTS
    }

    pub(super) fn toll_set(self) -> usize {
        (self.0 % VARIANTS) as usize / Needs::ALL.len()
    }

    #[inline]
    pub(super) fn needs(self) -> Needs {
        Needs::ALL[self.index() % Needs::ALL.len()]
    }

    pub(super) fn with_needs(self, needs: Needs) -> Self {
        Self::new(self.destination(), self.toll_set(), needs)
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone)]
pub(super) struct Destination {
    pub region: Arc<Region>,
    pub footing: Arc<Footing>,
    /// It is an exit, and every door in it is closed; or a safe zone that is full.
    pub is_shut: bool,
    /// How many people have been given it as a goal.
    users: u64,
    /// By mobility.
    access: [OnceLock<Access>; 2],
}

/// How a destination lies in the present terrain.
#[derive(Clone)]
struct Access {
    /// The parts of the floor from which it can be reached without opening a door.
    parts: Vec<u32>,
    /// All of it is inside hazards that disable.
    is_engulfed: bool,
}

#[derive(Clone)]
pub(super) struct RouteCache {
    floor: Arc<Floor>,
    exits: usize,
    /// How many destinations are exits or safe zones.
    lasting: usize,
    /// Those that nobody is bound for any more are dropped, and their places reused.
    destinations: Vec<Option<Destination>>,
    vacant: Vec<DestinationId>,
    /// By the address of the region. It is only ever looked up.
    by_region: HashMap<usize, DestinationId>,
    /// By route. None if the destination has no place for a body.
    fields: Vec<OnceLock<Option<Arc<Field>>>>,
    /// The same before the doors last changed, and which were then closed, unless there was a hazard.
    /// Doors that open often close again.
    former_fields: Vec<OnceLock<Option<Arc<Field>>>>,
    formerly_closed: Option<Vec<bool>>,
    /// The routes that some thread is drawing.
    begun: Scratch<Mutex<BTreeSet<usize>>>,

    conditions: Conditions,
    threats: Vec<Threat>,
    walls: Walls,
    /// By [`Needs::index`].
    terrains: [OnceLock<Arc<Terrain>>; Needs::ALL.len()],
    /// Counts the changes of terrain.
    pub epoch: u32,

    /// Each by passage, in metres.
    tolls: [Arc<[f32]>; TOLL_SETS],
    pub newest_tolls: usize,
    junctions: Arc<OnceLock<Junctions>>,
}

impl RouteCache {
    pub fn new(env: &Environment) -> Self {
        let mut routes = Self {
            floor: Arc::clone(&env.setup.floor),
            exits: env.setup.exits.len(),
            lasting: env.setup.exits.len() + env.setup.safe_zones.len(),
            destinations: Vec::new(),
            vacant: Vec::new(),
            by_region: HashMap::new(),
            fields: Vec::new(),
            former_fields: Vec::new(),
            formerly_closed: None,
            begun: Scratch::default(),
            conditions: Conditions { closed: env.closed_doors(), dangers: Vec::new() },
            threats: Vec::new(),
            walls: env.walls.clone(),
            terrains: Default::default(),
            epoch: 0,
            tolls: Default::default(),
            newest_tolls: 0,
            junctions: Arc::default(),
        };
        for exit in &env.setup.exits {
            routes.add_destination(&exit.region, 0);
        }
        for zone in &env.setup.safe_zones {
            routes.add_destination(env.setup.region_of(zone), SHARED_BY);
        }
        routes
    }

    /// The destination that is this very region, now that so many more people are bound for it.
    pub fn add_destination(&mut self, region: &Arc<Region>, users: u64) -> DestinationId {
        let id = self.by_region.get(&Arc::as_ptr(region).addr()).copied().unwrap_or_else(|| {
            let id = self.vacant.pop().unwrap_or(self.destinations.len() as DestinationId);
            self.destinations.resize(self.destinations.len().max(id as usize + 1), None);
            for fields in [&mut self.fields, &mut self.former_fields] {
                fields.resize(self.destinations.len() * VARIANTS as usize, OnceLock::new());
            }
            self.set_region(id, Arc::clone(region));
            id
        });
        self.destinations[id as usize].iter_mut().for_each(|known| known.users += users);
        id
    }

    /// Moves a destination.
    pub fn set_region(&mut self, id: DestinationId, region: Arc<Region>) {
        let users = self.clear_destination(id).map_or(0, |old| old.users);
        let footing = Arc::new(Footing::new(&self.floor.mesh, &region.area));
        self.by_region.insert(Arc::as_ptr(&region).addr(), id);
        self.destinations[id as usize] = Some(Destination {
            region,
            footing,
            is_shut: false,
            users,
            access: Default::default(),
        });
    }

    /// Drops every destination but the exits, the safe zones and those `in_use`.
    pub fn retain_destinations(&mut self, in_use: &[bool]) {
        for id in (self.lasting..in_use.len()).filter(|&id| !in_use[id]) {
            if self.clear_destination(id as DestinationId).is_some() {
                self.vacant.push(id as DestinationId);
            }
        }
    }

    fn clear_destination(&mut self, id: DestinationId) -> Option<Destination> {
        let first = RouteId::new(id, 0, Needs::NONE).index();
        for fields in [&mut self.fields, &mut self.former_fields] {
            fields[first..first + VARIANTS as usize].fill(OnceLock::new());
        }
        let old = self.destinations[id as usize].take()?;
        self.by_region.remove(&Arc::as_ptr(&old.region).addr());
        Some(old)
    }

    /// One more than the highest destination's number.
    pub fn destination_count(&self) -> usize {
        self.destinations.len()
    }

    pub fn route_count(&self) -> usize {
        self.fields.len()
    }

    #[inline]
    pub fn destination(&self, id: DestinationId) -> Option<&Destination> {
        self.destinations.get(id as usize)?.as_ref()
    }

    /// Whether people go there by a field, and not each by a path.
    pub fn is_shared(&self, id: DestinationId) -> bool {
        (id as usize) < self.exits + ALWAYS_SHARED
            || self.destination(id).is_some_and(|destination| destination.users >= SHARED_BY)
    }

    /// Whether it can be reached from a spot with every door open.
    pub fn is_connected(&self, id: DestinationId, spot: Spot, mobility: Mobility) -> bool {
        self.destination(id)
            .is_some_and(|one| one.footing.is_connected_to(&self.floor.mesh, spot, mobility))
    }

    /// Whether it can be reached from `p` with the doors as they are.
    pub fn is_open(&self, id: DestinationId, spot: Spot, p: Vec2, mobility: Mobility) -> bool {
        let part = self.terrain(Needs::of(mobility)).part_at(&self.floor.mesh, spot, p);
        self.destination(id).zip(part).is_some_and(|(destination, part)| {
            !destination.is_shut
                && self.access(destination, mobility).parts.binary_search(&part).is_ok()
        })
    }

    pub fn is_engulfed(&self, id: DestinationId) -> bool {
        !self.conditions.dangers.is_empty()
            && self
                .destination(id)
                .is_some_and(|destination| self.access(destination, Mobility::OnFoot).is_engulfed)
    }

    fn access<'a>(
        &self,
        Destination { footing, access, .. }: &'a Destination,
        mobility: Mobility,
    ) -> &'a Access {
        let (mesh, terrain) = (&self.floor.mesh, self.terrain(Needs::of(mobility)));
        access[mobility as usize].get_or_init(|| Access {
            parts: footing.parts(mesh, terrain),
            is_engulfed: footing.is_engulfed(mesh, terrain),
        })
    }

    #[inline(always)]
    pub fn field(&self, route: RouteId) -> Option<&Field> {
        self.fields[route.index()].get().unwrap_or_else(|| self.await_field(route)).as_deref()
    }

    /// While another thread draws the route, this one draws that to another exit, which is likely to be
    /// asked for next.
    #[cold]
    fn await_field(&self, route: RouteId) -> &Option<Arc<Field>> {
        let drawn = |route: RouteId| self.fields[route.index()].get_or_init(|| self.draw(route));
        let begun = || self.begun.0.lock().unwrap_or_else(PoisonError::into_inner);
        let exits = if (route.destination() as usize) < self.exits { 0..self.exits } else { 0..0 };
        let others =
            exits.map(|exit| RouteId::new(exit as DestinationId, route.toll_set(), route.needs()));
        let mut undrawn = std::iter::once(route)
            .chain(others)
            .filter(|&one| self.fields[one.index()].get().is_none());
        if let Some(one) = undrawn.find(|one| begun().insert(one.index())) {
            drawn(one);
            begun().remove(&one.index());
        }
        drawn(route)
    }

    /// The same, if it has been drawn.
    #[inline(always)]
    pub fn drawn(&self, route: RouteId) -> Option<&Field> {
        self.fields.get(route.index())?.get()?.as_deref()
    }

    fn draw(&self, route: RouteId) -> Option<Arc<Field>> {
        let Destination { region, footing, .. } = self.destination(route.destination())?;
        let pathfinder = self.pathfinder(route.toll_set(), route.needs());
        if route.toll_set() == 0 {
            return pathfinder.field(&region.area).map(Arc::new);
        }
        let free = RouteId::new(route.destination(), 0, route.needs());
        let free = self.fields[free.index()].get_or_init(|| self.draw(free)).as_ref()?;
        let junctions =
            self.junctions.get_or_init(|| Junctions::new(pathfinder.mesh, pathfinder.passages));
        let mut passages =
            (0..).zip(pathfinder.tolls).zip(free.crossed(pathfinder.passages.all().len()));
        let matters = |((passage, &toll), is_crossed)| {
            toll > 0.0 && is_crossed && junctions.has_way_round(passage, footing)
        };
        if passages.any(matters) {
            pathfinder.field_like(free).map(Arc::new)
        } else {
            Some(Arc::clone(free))
        }
    }

    pub fn pathfinder(&self, toll_set: usize, needs: Needs) -> Pathfinder<'_> {
        let Floor { mesh, passages, .. } = &*self.floor;
        Pathfinder { mesh, passages, terrain: self.terrain(needs), tolls: &self.tolls[toll_set] }
    }

    pub fn terrain(&self, needs: Needs) -> &Terrain {
        let (mesh, in_sight) = (&self.floor.mesh, |a, b| self.walls.in_sight(a, b));
        self.terrains[needs.index()].get_or_init(|| {
            Arc::new(match needs {
                Needs::NONE => Terrain::new(mesh, &self.conditions),
                Needs { is_wary: false, mobility } => {
                    self.terrain(Needs::NONE).with_mobility(mesh, mobility)
                }
                Needs { is_wary: true, mobility } => {
                    self.terrain(Needs::of(mobility)).with_threats(mesh, &self.threats, in_sight)
                }
            })
        })
    }

    pub fn dangers(&self) -> &[Danger] {
        &self.conditions.dangers
    }

    pub fn threats(&self) -> &[Threat] {
        &self.threats
    }

    /// Notes the doors and hazards as they are now, and which exits their doors shut.
    pub fn follow_floor(&mut self, env: &Environment, is_shut: impl Fn(usize) -> bool) {
        let dangers = env.hazards.iter().map(|active| Danger {
            spread: Arc::clone(&active.spread),
            reach: active.reach,
            disables_after: env.setup.hazards[active.hazard].disables_after,
        });
        self.set_conditions(Conditions { closed: env.closed_doors(), dangers: dangers.collect() });
        self.walls = env.walls.clone();
        self.terrains = Default::default();
        self.epoch += 1;
        for (id, destination) in self.destinations.iter_mut().enumerate() {
            if let Some(destination) = destination {
                destination.access = Default::default();
                destination.is_shut =
                    if id < self.exits { is_shut(id) } else { destination.is_shut };
            }
        }
    }

    /// Puts the fields by, and takes up those from before if they hold again.
    fn set_conditions(&mut self, now: Conditions) {
        let before = std::mem::replace(&mut self.conditions, now);
        let are_harmless = before.dangers.is_empty() && self.conditions.dangers.is_empty();
        let earlier =
            std::mem::replace(&mut self.formerly_closed, are_harmless.then_some(before.closed));
        std::mem::swap(&mut self.fields, &mut self.former_fields);
        if !are_harmless {
            self.forget_fields(|_| true);
        } else if earlier.as_ref() != Some(&self.conditions.closed) {
            self.fields.fill(OnceLock::new());
        }
    }

    pub fn set_shut(&mut self, id: DestinationId, is_shut: bool) {
        if let Some(destination) = &mut self.destinations[id as usize] {
            self.epoch +=
                u32::from(std::mem::replace(&mut destination.is_shut, is_shut) != is_shut);
        }
    }

    pub fn set_threats(&mut self, threats: Vec<Threat>) {
        self.threats = threats;
        for needs in Needs::ALL.into_iter().filter(|needs| needs.is_wary) {
            self.terrains[needs.index()].take();
        }
        self.epoch += 1;
        self.forget_fields(|route| route.needs().is_wary);
    }

    pub fn tolls(&self) -> &[f32] {
        &self.tolls[self.newest_tolls]
    }

    /// Makes `tolls` the newest, in place of set number `set`, which is not the first.
    pub fn set_tolls(&mut self, set: usize, tolls: Vec<f32>) {
        (self.tolls[set], self.newest_tolls) = (tolls.into(), set);
        self.forget_fields(|route| route.toll_set() == set);
    }

    /// Frees some fields. Any that is asked for again is drawn again, so no result changes.
    pub fn forget_fields(&mut self, chosen: impl Fn(RouteId) -> bool) {
        let all = [&mut self.fields, &mut self.former_fields];
        for (route, field) in all.into_iter().flat_map(|fields| (0..).map(RouteId).zip(fields)) {
            if field.get().is_some() && chosen(route) {
                field.take();
            }
        }
    }
}
