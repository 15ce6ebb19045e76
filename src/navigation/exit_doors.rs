//! Doors that lie inside an exit's area. People would leave before they came to such a door, so the
//! exit itself is shut or metered as its doors are.

use geo::{Area, BooleanOps, Buffer, Distance, Euclidean, MultiPolygon};

use crate::floor::region::Region;
use crate::setup::Setup;
use crate::space::Environment;

/// The share of a door, or of the exit if that is smaller, that both must cover (our choice).
const INSIDE: f64 = 0.4;
/// An exit with several ways in is not its doors' alone if one way is so many metres from them all,
/// as is a yard that a doorless gap leads to as well (our choice).
const APART: f64 = 3.0;

#[derive(Clone)]
pub(super) struct ExitDoors {
    /// By exit: its doors, and how many people they may now let out.
    exits: Vec<(Vec<usize>, f32)>,
}

impl ExitDoors {
    pub fn new(setup: &Setup) -> Self {
        Self {
            exits: setup.exits.iter().map(|exit| (doors_in(&exit.region, setup), 1.0)).collect(),
        }
    }

    /// The most people a second that an exit's doors pass, of those that count as open.
    pub fn flow(&self, exit: usize, setup: &Setup, is_open: impl Fn(usize) -> bool) -> f32 {
        let flow = |&door: &usize| setup.doors[door].flow.unwrap_or(f32::INFINITY);
        match &self.exits[exit].0[..] {
            [] => f32::INFINITY,
            doors => doors.iter().filter(|&&door| is_open(door)).map(flow).sum(),
        }
    }

    /// Keeps those of the `leavers` whom the doors let out on this step.
    pub fn admit<T>(&mut self, leavers: &mut Vec<(T, usize)>, env: &Environment) {
        let flow =
            |doors: &Self, exit| doors.flow(exit, &env.setup, |door| env.walls.is_open(door));
        for exit in 0..self.exits.len() {
            let (flow, turns) = (flow(self, exit), &mut self.exits[exit].1);
            // An idle gate saves up one turn at most.
            *turns = match () {
                () if flow == 0.0 || flow == f32::INFINITY => flow,
                () if *turns < 1.0 => *turns + flow * env.clock.step as f32,
                () => 1.0,
            };
        }
        leavers.retain(|&(_, exit)| {
            let turns = &mut self.exits[exit].1;
            let has_turn = *turns >= 1.0;
            *turns -= f32::from(has_turn);
            has_turn
        });
    }
}

fn doors_in(exit: &Region, setup: &Setup) -> Vec<usize> {
    let on_floor = |area: &MultiPolygon<f64>| area.intersection(&setup.floor.walkable);
    let area_of = |door: usize| &setup.doors[door].place.region.area;
    let is_inside = |&door: &usize| {
        let region = &setup.doors[door].place.region;
        region.min.cmplt(exit.max).all() && exit.min.cmplt(region.max).all() && {
            let [door, exit] = [&region.area, &exit.area].map(on_floor);
            door.intersection(&exit).unsigned_area()
                > INSIDE * door.unsigned_area().min(exit.unsigned_area())
        }
    };
    let doors: Vec<usize> = (0..setup.doors.len()).filter(is_inside).collect();
    if doors.is_empty() {
        return doors;
    }
    let ways_in = on_floor(&exit.area.buffer(0.05).difference(&exit.area.buffer(0.01)));
    let is_apart = |way: &geo::Polygon| {
        doors.iter().all(|&door| Euclidean.distance(way, area_of(door)) > APART)
    };
    if ways_in.0.len() > 1 && ways_in.iter().any(is_apart) { Vec::new() } else { doors }
}
