//! Who passes each door and exit, and how long they have waited on the way to it: since they came, or
//! since the door before.

use std::collections::{BTreeMap, HashMap};

use glam::Vec2;
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

use crate::floor::region::Region;
use crate::floor::walls::Walls;
use crate::terms::PersonId;
use crate::world::World;

/// Metres from a door within which people are followed: more than anyone runs in a tick.
const REACH: f32 = 1.0;
/// Metres from a door within which someone who vanishes, by an exit or on to a stair, has passed it.
const THRESHOLD: f32 = 0.3;

/// How one door or exit has been used.
#[derive(Clone, Copy, Default)]
pub(crate) struct PassageUse {
    pub people: u64,
    /// Seconds at which the first and the last passed.
    pub first: f64,
    pub last: f64,
    /// Seconds that they waited, in all and at most.
    pub waited: f64,
    pub longest_wait: f32,
}

/// Someone near a door.
#[derive(Clone, Copy)]
struct Approach {
    here: Vec2,
    /// Where they last stood outside its area, if they were seen to.
    outside: Option<Vec2>,
    has_passed: bool,
}

pub(crate) struct Passages {
    pub doors: Vec<PassageUse>,
    pub exits: Vec<PassageUse>,
    surroundings: RTree<GeomWithData<Rectangle<[f32; 2]>, usize>>,
    approaches: BTreeMap<(usize, PersonId), Approach>,
    /// The seconds of each who has waited, and has passed nothing since.
    waits: HashMap<PersonId, f32>,
    last_look: f64,
}

impl PassageUse {
    fn note(&mut self, time: f64, wait: Option<f32>) {
        self.first = if self.people == 0 { time } else { self.first };
        (self.people, self.last) = (self.people + 1, time);
        self.waited += f64::from(wait.unwrap_or(0.0));
        self.longest_wait = self.longest_wait.max(wait.unwrap_or(0.0));
    }
}

impl Approach {
    /// Moves on, and tells whether that was through the door. Whoever steps in and back out has
    /// not passed, and whoever is jostled to and fro passes once.
    fn step(&mut self, door: &Region, walls: &Walls, to: Vec2) -> bool {
        let from = std::mem::replace(&mut self.here, to);
        if door.contains(to) {
            return false;
        }
        let passes = match self.outside.replace(to) {
            // An area may be deeper than its wall, and be entered and left by the same side.
            Some(outside) => {
                door.is_touched(outside, to) || door.contains(from) && !walls.in_sight(outside, to)
            }
            None => door.contains(from),
        };
        passes && !std::mem::replace(&mut self.has_passed, true)
    }

    fn vanishes_through(&self, door: &Region) -> bool {
        let is_at_it =
            door.contains(self.here) || door.nearest(self.here).distance(self.here) < THRESHOLD;
        is_at_it && !self.has_passed
    }
}

impl Passages {
    pub fn new(world: &World) -> Self {
        let setup = &world.env.setup;
        let around = setup.doors.iter().enumerate().map(|(index, door)| {
            let Region { min, max, .. } = *door.place.region;
            GeomWithData::new(
                Rectangle::from_corners((min - REACH).into(), (max + REACH).into()),
                index,
            )
        });
        Self {
            doors: vec![PassageUse::default(); setup.doors.len()],
            exits: vec![PassageUse::default(); setup.exits.len()],
            surroundings: RTree::bulk_load(around.collect()),
            approaches: BTreeMap::new(),
            waits: HashMap::new(),
            last_look: world.env.clock.time(),
        }
    }

    pub fn record(&mut self, world: &World) {
        let (clock, departures) = (world.env.clock, &world.changes.departures);
        // Doors come first, so that one at an exit gets its leavers' waits.
        if !self.doors.is_empty() && (clock.is_tick() || !departures.is_empty()) {
            self.watch_doors(world);
        }
        for &(id, exit) in departures {
            self.exits[exit].note(clock.time(), self.waits.remove(&id));
        }
        // A caller may have skipped some steps, or have begun to record late.
        for (exit, &people) in self.exits.iter_mut().zip(&world.departures.by_exit) {
            (exit.people..people).for_each(|_| exit.note(clock.time(), None));
        }
        if clock.is_regrouping() {
            self.add_waits(world);
        }
    }

    fn add_waits(&mut self, world: &World) {
        let (people, time) = (&world.people, world.env.clock.time());
        let seconds = (time - std::mem::replace(&mut self.last_look, time)) as f32;
        let waits = |slot| world.navigation.is_waiting(people, slot).then(|| people.id[slot]);
        for id in people.select(waits) {
            *self.waits.entry(id).or_default() += seconds;
        }
        // Those who were taken off the floor.
        if self.waits.len() > people.by_id().len() {
            self.waits.retain(|&id, _| people.find(id).is_some());
        }
    }

    fn watch_doors(&mut self, world: &World) {
        let (people, time) = (&world.people, world.env.clock.time());
        let region = |door: usize| &*world.env.setup.doors[door].place.region;
        let surroundings = &self.surroundings;
        let doors_at = |p: Vec2| {
            let doors = surroundings.locate_all_at_point(p.to_array()).map(|entry| entry.data);
            doors.filter(|&door| world.env.walls.is_open(door))
        };
        let near =
            people.select(|slot| doors_at(people.bodies.position[slot]).next().map(|_| slot));
        let (mut earlier, mut passes) = (std::mem::take(&mut self.approaches), Vec::new());
        for (id, here) in
            near.into_iter().map(|slot| (people.id[slot], people.bodies.position[slot]))
        {
            for door in doors_at(here) {
                let fresh = Approach { here, outside: None, has_passed: false };
                let mut approach = earlier.remove(&(door, id)).unwrap_or(fresh);
                if approach.step(region(door), &world.env.walls, here) {
                    passes.push((door, id));
                }
                self.approaches.insert((door, id), approach);
            }
        }
        earlier.retain(|&(door, _), one| {
            world.env.walls.is_open(door) && one.vanishes_through(region(door))
        });
        for (door, id) in passes.into_iter().chain(earlier.into_keys()) {
            self.doors[door].note(time, self.waits.remove(&id));
        }
    }
}
