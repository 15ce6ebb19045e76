//! Shares out the room in a zone. Each arrival gets a place of its own: as far in as the numbers
//! bound there call for, apart from the others' places, and out of the doorways. Every constant
//! here is our choice.

use std::collections::{BTreeMap, HashMap};

use glam::{IVec2, Vec2};

use super::entrances::Entrances;
use super::journey::{Bound, Journey, Visit};
use super::plans::Plans;
use super::route_cache::{DestinationId, Needs, RouteCache};
use crate::floor::region::Region;
use crate::floor::routes::Spot;
use crate::people::People;
use crate::space::Environment;
use crate::terms::{Chance, Purpose};

/// People per m² at which a zone is used while there is room to spare; and at which it is full.
const AT_EASE: f32 = 0.4;
const FULL: f32 = 3.0;
/// Places keep apart by this over the root of the density. Random places fill up at about that.
const SPACING: f32 = 0.72;
/// How many places an arrival chooses among, and how many points it tries to find them.
const CHOICES: usize = 32;
const TRIES: usize = 400;
/// Metres that a place keeps from walls, from where the person came in, and from a hazard that disables.
const ELBOW_ROOM: f32 = 0.25;
const PAST_THE_ENTRANCE: f32 = 1.5;
pub(super) const FROM_HARM: f32 = 2.0;
/// Metres between the places of a family.
const FAMILY_REACH: f32 = 1.5;
/// Metres across the cells in which places are kept. It is more than the widest spacing.
const CELL: f32 = 1.2;

/// How one zone is used.
#[derive(Clone, Copy, Default)]
struct Use {
    /// All whose leg it is, and those of them who are in it.
    bound: u32,
    inside: u32,
    /// Square metres of floor.
    area: f32,
}

#[derive(Clone, Default)]
pub(super) struct Occupancy(BTreeMap<DestinationId, Use>);

impl Occupancy {
    pub fn is_full(&self, zone: DestinationId) -> bool {
        self.0.get(&zone).is_some_and(|zone| zone.inside as f32 >= (FULL * zone.area).max(1.0))
    }

    /// The people per m² that it has once all who are bound for it are there.
    pub fn density(&self, zone: DestinationId) -> f32 {
        self.0.get(&zone).map_or(0.0, |zone| (zone.bound as f32 / zone.area).min(FULL))
    }

    pub fn count(
        &mut self,
        env: &Environment,
        people: &People,
        journeys: &[Journey],
        plans: &Plans,
        routes: &RouteCache,
    ) {
        let exits = env.setup.exits.len();
        if routes.destination_count() == exits {
            return;
        }
        let visitors = people.select(|slot| match journeys[slot].bound(plans) {
            Bound::To(zone) if zone as usize >= exits => {
                Some((zone, journeys[slot].visit != Visit::Approaching))
            }
            Bound::AnyExit => {
                let zone = journeys[slot].route?.destination();
                (exits..exits + env.setup.safe_zones.len())
                    .contains(&(zone as usize))
                    .then_some((zone, false))
            }
            _ => None,
        });
        let earlier = std::mem::take(&mut self.0);
        for (zone, is_inside) in visitors {
            let counts = self.0.entry(zone).or_default();
            (counts.bound, counts.inside) =
                (counts.bound + 1, counts.inside + u32::from(is_inside));
        }
        for (zone, counts) in &mut self.0 {
            counts.area = earlier.get(zone).map_or(0.0, |earlier| earlier.area);
            if let Some(destination) = routes.destination(*zone).filter(|_| counts.area == 0.0) {
                counts.area = floor_area(&destination.region, env);
            }
        }
    }
}

/// The square metres of floor in a region, by an even grid of samples.
fn floor_area(region: &Region, env: &Environment) -> f32 {
    /// Metres between samples at the least, and the most samples along a side.
    const FINEST: f32 = 0.25;
    const MOST: f32 = 48.0;
    let size = region.max - region.min;
    let counts = (size / FINEST).ceil().clamp(Vec2::ONE, Vec2::splat(MOST));
    let cells =
        (0..counts.x as i32).flat_map(|x| (0..counts.y as i32).map(move |y| IVec2::new(x, y)));
    let points = cells.map(|cell| region.min + (cell.as_vec2() + 0.5) * size / counts);
    let hits = points.filter(|&p| region.contains(p) && env.walls.contains(p)).count();
    hits.max(1) as f32 * (size / counts).element_product()
}

/// The places that people have, by cell. It is only ever looked up.
#[derive(Default)]
struct Taken(HashMap<IVec2, Vec<Vec2>>);

impl Taken {
    fn insert(&mut self, p: Vec2) {
        self.0.entry((p / CELL).floor().as_ivec2()).or_default().push(p);
    }

    /// Metres to the nearest, up to `CELL`.
    fn clearance(&self, p: Vec2) -> f32 {
        let cell = (p / CELL).floor().as_ivec2();
        let around = (-1..=1).flat_map(|x| (-1..=1).map(move |y| cell + IVec2::new(x, y)));
        let near = around.filter_map(|cell| self.0.get(&cell)).flatten();
        near.map(|other| other.distance(p)).fold(CELL, f32::min)
    }
}

/// What sharing out reads.
pub(super) struct Usher<'a> {
    pub env: &'a Environment,
    pub people: &'a People,
    pub plans: &'a Plans,
    pub routes: &'a RouteCache,
    pub occupancy: &'a Occupancy,
    pub entrances: &'a mut Entrances,
}

/// One place that a person could take.
#[derive(Clone, Copy)]
struct Choice {
    point: Vec2,
    distance: f32,
    /// Metres to the nearest place that is taken.
    clearance: f32,
    /// From 0 in the middle of a doorway to 1 clear of all.
    out_of_the_way: f32,
}

impl Usher<'_> {
    /// Gives each of the `askers`, in turn, a place within so many metres of it.
    pub fn share_out(&mut self, askers: &[(usize, f32)], journeys: &mut [Journey]) {
        if askers.is_empty() {
            return;
        }
        let has_place = |journey: &Journey| matches!(journey.visit, Visit::Placed | Visit::Settled);
        let mut taken = Taken::default();
        let places =
            self.people.select(|slot| has_place(&journeys[slot]).then(|| journeys[slot].waypoint));
        places.into_iter().for_each(|p| taken.insert(p));
        for &(slot, range) in askers {
            let bound @ Bound::To(zone) = journeys[slot].bound(self.plans) else { continue };
            self.note_entrance(slot, zone);
            let is_there = |other: &&Journey| has_place(other) && other.bound(self.plans) == bound;
            let kin = self
                .family(slot)
                .map(|other| &journeys[other])
                .find(is_there)
                .map(|kin| kin.waypoint);
            let beside_kin =
                kin.and_then(|kin| self.choose(slot, zone, (kin, FAMILY_REACH), &taken));
            let place = beside_kin.or_else(|| {
                self.choose(slot, zone, (self.people.bodies.position[slot], range), &taken)
            });
            let journey = &mut journeys[slot];
            journey.visit = if place.is_some() { Visit::Placed } else { Visit::Refused };
            journey.waypoint = place.unwrap_or_default();
            journey.next_stint();
            place.into_iter().for_each(|p| taken.insert(p));
        }
    }

    /// Notes where someone is who has just walked in.
    fn note_entrance(&mut self, slot: usize, zone: DestinationId) {
        /// Metres: more than anyone goes between coming in and asking.
        const STEP: f32 = 0.75;
        let (here, velocity) =
            (self.people.bodies.position[slot], self.people.bodies.velocity[slot]);
        let before = here - STEP * velocity.normalize_or_zero();
        if self.routes.destination(zone).is_some_and(|zone| !zone.region.contains(before)) {
            self.entrances.note(zone, here, self.env.clock.time() as f32);
        }
    }

    fn family(&self, slot: usize) -> impl Iterator<Item = usize> {
        let crowd = &self.env.setup.crowds[usize::from(self.people.crowd[slot])];
        crowd.family_of(self.people.id[slot]).filter_map(|id| self.people.find(id))
    }

    /// A place within `range` metres of `centre`; none if there is no safe one.
    fn choose(
        &self,
        slot: usize,
        zone: DestinationId,
        (centre, range): (Vec2, f32),
        taken: &Taken,
    ) -> Option<Vec2> {
        let (region, bodies) = (&self.routes.destination(zone)?.region, &self.people.bodies);
        let (here, counts) =
            (bodies.position[slot], self.occupancy.0.get(&zone).copied().unwrap_or_default());
        let density = counts.bound.max(1) as f32 / counts.area.max(f32::EPSILON);
        let spacing = SPACING / density.max(AT_EASE).sqrt();
        let (mesh, terrain) =
            (self.env.mesh(), self.routes.terrain(Needs::of(bodies.mobility(slot))));
        let own_part = terrain.part_at(mesh, bodies.spot[slot], here);
        let weigh = |point: Vec2| {
            let spot = mesh.locate(point, Spot::default());
            let is_safe = self.env.nearest_harm(spot, point).is_none_or(|(_, gap)| gap > FROM_HARM);
            (is_safe && terrain.part_at(mesh, spot, point) == own_part).then(|| Choice {
                point,
                distance: point.distance(here),
                clearance: taken.clearance(point),
                out_of_the_way: self.env.setup.floor.passages.out_of_doorway(mesh, spot, point),
            })
        };
        let is_good = |choice: &Choice| choice.out_of_the_way >= 1.0 && choice.clearance >= spacing;
        let is_within = |&p: &Vec2| region.contains(p) && self.env.walls.is_clear(p, ELBOW_ROOM);

        // Someone who was there all along stays put, and someone alone at a point goes to it.
        let was_there =
            (bodies.velocity[slot] == Vec2::ZERO).then_some(here).and_then(weigh).filter(is_good);
        let is_a_point =
            counts.bound <= 1 && region.min.distance(region.max) < 2.0 * PAST_THE_ENTRANCE;
        let the_point =
            Some(region.centre()).filter(|p| is_a_point && is_within(p)).and_then(weigh);
        if let Some(choice) = the_point.or(was_there) {
            return Some(choice.point);
        }

        let mut chance = Chance::new(
            self.env.setup.seed,
            self.people.id[slot],
            self.env.clock.ticks(),
            Purpose::Waypoint,
        );
        let (min, max) = (region.min.max(centre - range), region.max.min(centre + range));
        let points = (0..TRIES)
            .map(|_| Vec2::new(chance.between(min.x, max.x), chance.between(min.y, max.y)));
        let mut choices: Vec<Choice> =
            points.filter(is_within).filter_map(weigh).take(CHOICES).collect();
        let is_own = |choice: &Choice| self.entrances.is_own(zone, here, choice.point);
        choices.sort_by_cached_key(|choice| (!is_own(choice), choice.distance.to_bits()));
        // The nearest share of its own part that holds everyone at ease is filled, from its far end.
        let own = choices.partition_point(is_own);
        let needed = ((density / AT_EASE * own as f32).ceil() as usize).min(own);
        let (near, far) = choices.split_at(needed);
        let mut in_order = near.iter().rev().chain(far);
        let good = in_order.find(|choice| is_good(choice) && choice.distance > PAST_THE_ENTRANCE);
        let roominess = |&&Choice { clearance, out_of_the_way: out, .. }: &&Choice| {
            (clearance * out * out * out).to_bits()
        };
        good.or(choices.iter().max_by_key(roominess))
            .copied()
            .or_else(|| weigh(here))
            .map(|choice| choice.point)
    }
}
