//! Doors that pass only so many people a second. A step into one is undone until it is the
//! person's turn.

use glam::Vec2;

use crate::floor::sheet::Sheet;
use crate::people::bodies::Bodies;
use crate::people::columns::{Scratch, Slot};
use crate::setup::Door;
use crate::space::grid::{Grid, Hits};

/// Metres from a gate beyond which nobody reaches it in one tick.
const REACH: f32 = 1.5;

#[derive(Clone)]
pub(crate) struct Gates {
    /// Each limited door's index, and how many people it may now admit.
    turns: Vec<(usize, f32)>,
    /// Those who could reach a gate on this tick, each after that gate's number.
    near: Vec<(usize, Slot)>,
    /// Those of them who are outside it before the step, with where they stand.
    outside: Scratch<Vec<(usize, usize, Vec2)>>,
}

impl Gates {
    pub fn new(doors: &[Door]) -> Self {
        let limited = doors.iter().enumerate().filter(|(_, door)| door.flow.is_some());
        Self {
            turns: limited.map(|(door, _)| (door, 1.0)).collect(),
            near: Vec::new(),
            outside: Scratch::default(),
        }
    }

    /// Notes who could reach a gate on this tick. The `grid` has copies of those beyond a seam.
    pub fn watch(&mut self, doors: &[Door], grid: &Grid) {
        let mut hits = Hits::default();
        self.near.clear();
        for (gate, &(door, _)) in self.turns.iter().enumerate() {
            let region = &doors[door].place.region;
            let near = grid.within(
                region.centre(),
                region.min.distance(region.max) / 2.0 + REACH,
                &mut hits,
            );
            self.near.extend(near.iter().map(|&(slot, _)| (gate, slot)));
        }
        self.near.sort_unstable();
        self.near.dedup();
    }

    /// Notes who could step into a gate.
    pub fn before_step(&mut self, doors: &[Door], sheet: &Sheet, bodies: &Bodies) {
        let outside = |&(gate, slot): &(usize, Slot)| {
            let (region, slot) = (&doors[self.turns[gate].0].place.region, slot as usize);
            let is_outside = !region.contains(sheet.beside(bodies.position[slot], region.centre()));
            (is_outside && bodies.present[slot]).then_some((gate, slot, bodies.position[slot]))
        };
        self.outside.0.clear();
        self.outside.0.extend(self.near.iter().filter_map(outside));
    }

    /// Admits as many of those who did as each gate's flow allows, and puts the rest back.
    pub fn hold_back(&mut self, doors: &[Door], sheet: &Sheet, bodies: &mut Bodies, seconds: f32) {
        for (door, turns) in &mut self.turns {
            // An idle gate saves up one turn at most.
            *turns = if *turns < 1.0 {
                *turns + doors[*door].flow.unwrap_or(0.0) * seconds
            } else {
                1.0
            };
        }
        for &(gate, slot, before) in &self.outside.0 {
            let (door, turns) = &mut self.turns[gate];
            let region = &doors[*door].place.region;
            let [from, to] =
                [before, bodies.position[slot]].map(|p| sheet.beside(p, region.centre()));
            if !region.is_touched(from, to) {
                continue;
            }
            if *turns >= 1.0 {
                *turns -= 1.0;
            } else {
                bodies.position[slot] = before;
                bodies.velocity[slot] = Vec2::ZERO;
            }
        }
    }
}
