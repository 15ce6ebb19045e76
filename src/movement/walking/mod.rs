//! The pedestrian model. Reads each person's wish, the walls and the neighbours, and moves the bodies.

mod batch;
mod figures;
mod lanes;
mod notice;
mod pushing;
mod ranks;
mod speed;
mod stride;
mod surroundings;
#[cfg(test)]
mod tests;
mod walker;
mod walls;

use rayon::prelude::*;

use crate::floor::walls::Walls;
use crate::people::bodies::Bodies;
use crate::people::columns::{BATCH, InBatches, Scratch};
use crate::setup::Preset;
use crate::space::grid::{Entry, Grid};
use crate::space::stirring::Patches;
use batch::Batch;
use figures::Figures;
use lanes::Scene;
use notice::Notice;
pub(crate) use surroundings::REACH;

/// Seconds. A longer step is taken in parts, or bodies in contact would tremble.
const LONGEST_STEP: f32 = 0.0501;

/// The pedestrian model, with its working memory.
#[derive(Clone)]
pub(crate) struct Walking {
    time_gap: f32,
    /// By batch of slots.
    notices: Vec<Notice>,
    /// No step has been taken with them yet.
    are_fresh: bool,
    grid: Scratch<Grid>,
    figures: Scratch<Figures>,
}

impl Walking {
    pub(crate) fn new(preset: Preset) -> Self {
        let (grid, figures) = Default::default();
        Self { time_gap: preset.time_gap(), notices: Vec::new(), are_fresh: false, grid, figures }
    }

    /// Settles who is awake, being near what is `stirring`, and whom each of them notices. Those who are
    /// down are left out: the others step over them, or a few bodies would seal a door.
    ///
    /// `copies` show people beyond a seam. It gives a grid of all who can move or be noticed.
    pub(crate) fn notice(
        &mut self,
        bodies: &Bodies,
        walls: &Walls,
        copies: &[Entry],
        stirring: &Patches,
    ) -> &Grid {
        let awake = stirring.widened(REACH);
        let seen = awake.widened(REACH);
        self.notices.resize_with(bodies.len().div_ceil(BATCH), Notice::default);
        self.notices.iter_mut().for_each(|notice| (notice.awake, notice.is_seen) = (0, false));
        let mut included = vec![false; if stirring.is_empty() { 0 } else { bodies.len() }];
        let is_everywhere = awake.is_everywhere();
        let batches =
            included.par_chunks_mut(BATCH).zip(&mut self.notices).enumerate().in_batches(16);
        batches.for_each(|(batch, (included, notice))| {
            let slots = batch * BATCH..batch * BATCH + included.len();
            for (slot, is_included) in slots.clone().zip(&mut *included) {
                *is_included = bodies.present[slot] & !bodies.is_down(slot);
            }
            notice.awake = if is_everywhere {
                bits(included.iter().copied())
            } else {
                let people = included.iter_mut().zip(&bodies.position[slots]);
                bits(people.map(|(is_included, &p)| {
                    *is_included &= seen.contains(p);
                    *is_included & awake.contains(p)
                }))
            };
            notice.is_seen = included.contains(&true);
        });
        let grid = &mut self.grid.0;
        grid.rebuild_with(&bodies.position[..included.len()], &included, copies, REACH);
        let batches =
            self.notices.par_iter_mut().zip(bodies.position.par_chunks(BATCH)).enumerate();
        batches.in_batches(1).for_each_init(
            Default::default,
            |(candidates, near), (batch, (notice, positions))| {
                notice.list_neighbours(grid, batch * BATCH, &bodies.position, candidates);
                notice.list_walls(walls, positions, &bodies.wish[batch * BATCH..], near);
            },
        );
        self.are_fresh = true;
        grid
    }

    /// Moves everyone who is awake by step number `tick`, which lasts `dt` seconds.
    pub(crate) fn step(&mut self, bodies: &mut Bodies, walls: &Walls, dt: f32, tick: u64) {
        let time = (tick as f64 * f64::from(dt)) as f32;
        let parts = (dt / LONGEST_STEP).ceil();
        for _ in 0..parts as u32 {
            self.decide(bodies, walls, [time, dt / parts], true);
        }
    }

    /// Sets everyone's density as a step would, and moves nobody.
    pub(crate) fn measure_density(&mut self, bodies: &mut Bodies, walls: &Walls) {
        self.decide(bodies, walls, [0.0, LONGEST_STEP], false);
    }

    /// Everyone chooses a stride, from where everyone was; and takes it, if it `walks`.
    fn decide(&mut self, bodies: &mut Bodies, walls: &Walls, [time, dt]: [f32; 2], walks: bool) {
        self.figures.0.fill(bodies, walls.sheet(), &self.notices);
        let (figures, is_fresh) = (&self.figures.0, std::mem::take(&mut self.are_fresh));
        let scene = Scene { time_gap: self.time_gap, figures, is_fresh, time, dt };
        let batches = Batch::all(bodies).zip(&mut self.notices).in_batches(1);
        batches.for_each(|(batch, notice)| {
            lanes::decide(&scene, batch, notice, walks.then_some(walls))
        });
    }

    /// By batch: a bit for each slot that has been awake on this tick.
    pub(crate) fn awake(&self) -> impl IndexedParallelIterator<Item = u128> {
        self.notices.par_iter().map(|notice| notice.awake)
    }

    /// Drops the lists, which the next tick replaces.
    pub(crate) fn end_tick(&mut self) {
        self.notices.iter_mut().for_each(Notice::clear);
    }
}

/// The first is the lowest bit.
#[inline(always)]
fn bits(flags: impl DoubleEndedIterator<Item = bool>) -> u128 {
    flags.rev().fold(0, |bits, flag| bits << 1 | u128::from(flag))
}
