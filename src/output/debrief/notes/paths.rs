//! The ways that trainees and attackers went. A path that grows long is thinned.

use std::collections::BTreeMap;

use glam::DVec2;

use crate::run::Simulation;
use crate::terms::{PersonId, Role};

/// The most people of each role who are followed, and the most points of one path.
const MOST_PEOPLE: usize = 6;
const MOST_POINTS: usize = 1000;
/// Metres that someone must move for a new point.
const STRIDE: f64 = 0.3;

#[derive(Clone, Copy)]
pub(crate) struct Waypoint {
    pub time: f64,
    pub storey: usize,
    pub position: [f64; 2],
}

pub(crate) struct Path {
    pub role: Role,
    pub crowd: usize,
    /// Never empty.
    pub points: Vec<Waypoint>,
}

#[derive(Default)]
pub(crate) struct Paths(BTreeMap<PersonId, Path>);

impl Paths {
    pub fn record(&mut self, simulation: &Simulation) {
        let is_followed = |role: Role| matches!(role, Role::Trainee | Role::Attacker);
        if !simulation.world.env.setup.crowd_traits.iter().any(|crowd| is_followed(crowd.role)) {
            return;
        }
        for person in simulation.people().filter(|person| is_followed(person.role())) {
            let (role, crowd) = (person.role(), person.crowd());
            if !self.0.contains_key(&person.id()) && self.of(role).count() == MOST_PEOPLE {
                continue;
            }
            let points = &mut self
                .0
                .entry(person.id())
                .or_insert(Path { role, crowd, points: Vec::new() })
                .points;
            let here = Waypoint {
                time: simulation.time(),
                storey: person.storey(),
                position: person.position(),
            };
            if points.len() == MOST_POINTS {
                *points = points.iter().copied().step_by(2).collect();
            }
            if points
                .last()
                .is_none_or(|last| last.storey != here.storey || last.metres_to(&here) >= STRIDE)
            {
                points.push(here);
            }
        }
    }

    pub fn of(&self, role: Role) -> impl Iterator<Item = &Path> {
        self.0.values().filter(move |path| path.role == role)
    }
}

impl Waypoint {
    pub fn metres_to(&self, other: &Self) -> f64 {
        DVec2::from(self.position).distance(other.position.into())
    }
}

impl Path {
    /// Where it was at a time.
    pub fn at(&self, time: f64) -> Waypoint {
        self.points[self.points.partition_point(|point| point.time <= time).saturating_sub(1)]
    }

    pub fn metres(&self) -> f64 {
        self.points.windows(2).map(|pair| pair[0].metres_to(&pair[1])).sum()
    }
}
