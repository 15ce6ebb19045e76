//! Walking. Reads each person's wish, the walls and the neighbours, and moves the bodies.

mod branchless;
mod lanes;
mod preset;
mod stride;
mod surroundings;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use glam::Vec2;
use rayon::prelude::*;

use crate::crowd::bodies::{Bodies, Wish};
use crate::crowd::columns::{BATCH, Scratch};
use crate::floor::walls::{WALL_GAP, Walls};
use crate::neighbours::grid::Grid;
use lanes::{LANES, Lists, Scene};
pub(crate) use preset::Preset;
use stride::Stride;
pub(crate) use surroundings::REACH;
use surroundings::{Figure, Walker};

/// Seconds. A longer step is taken in parts, or bodies in contact would tremble.
const LONGEST_STEP: f32 = 0.0501;
/// Seconds for which a whim lasts. Our choice.
const WHIM_SECONDS: f32 = 1.0;
/// Seconds over which the feeling of being pressed builds and fades. Our choice.
const PRESSURE_SECONDS: f32 = 0.5;
/// The fewest people worth another thread in a phase that does little for each.
const LIGHT_BATCH: usize = 8 * BATCH;

/// The pedestrian model, with its working memory.
#[derive(Clone)]
pub(crate) struct Movement {
    time_gap: f32,
    work: Scratch<Work>,
}

#[derive(Default)]
struct Work {
    grid: Grid,
    /// In grid order.
    figures: Vec<Figure>,
    strides: Vec<Stride>,
    /// By slot: each person's place in grid order. Atomic so that threads can fill it in any order.
    places: Vec<AtomicU32>,
}

impl Movement {
    pub(crate) fn new(preset: Preset) -> Self {
        Self { time_gap: preset.time_gap(), work: Scratch::default() }
    }

    /// Moves everyone who is present by step number `tick`, which lasts `dt` seconds.
    pub(crate) fn step(&mut self, bodies: &mut Bodies, walls: &Walls, dt: f32, tick: u64) {
        let time = (tick as f64 * f64::from(dt)) as f32;
        let parts = (dt / LONGEST_STEP).ceil();
        let work = &mut self.work.0;
        for _ in 0..parts as u32 {
            work.grid.rebuild(&bodies.position, &bodies.present, REACH);
            work.gather(bodies);
            work.decide(self.time_gap, bodies, walls, dt / parts, time);
            work.advance(bodies, walls, dt / parts);
        }
    }

    /// Sets everyone's density as a step would, and moves nobody.
    pub(crate) fn measure_density(&mut self, bodies: &mut Bodies, walls: &Walls) {
        let work = &mut self.work.0;
        work.grid.rebuild(&bodies.position, &bodies.present, REACH);
        work.gather(bodies);
        work.decide(self.time_gap, bodies, walls, LONGEST_STEP, 0.0);
        for (entry, stride) in work.grid.entries().iter().zip(&work.strides) {
            bodies.density[entry.slot as usize] = stride.density;
        }
    }
}

impl Work {
    /// Copies what others can see of each person into grid order.
    fn gather(&mut self, bodies: &Bodies) {
        self.places.resize_with(bodies.len(), AtomicU32::default);
        let entries = self.grid.entries().par_iter().enumerate().with_min_len(LIGHT_BATCH);
        let figures = entries.map(|(place, entry)| {
            let slot = entry.slot as usize;
            self.places[slot].store(place as u32, Relaxed);
            Figure {
                position: entry.position,
                velocity: bodies.velocity[slot],
                course: course(bodies.wish[slot]),
                push: bodies.wish[slot].push,
            }
        });
        figures.collect_into_vec(&mut self.figures);
    }

    /// Everyone chooses a stride, from where everyone was.
    fn decide(&mut self, time_gap: f32, bodies: &Bodies, walls: &Walls, dt: f32, time: f32) {
        let scene = Scene { time_gap, walls, grid: &self.grid, figures: &self.figures, dt };
        self.strides.resize(self.figures.len(), Stride::default());
        let blocks = self.strides.par_chunks_mut(LANES).enumerate().with_min_len(BATCH / LANES);
        blocks.for_each_init(Lists::default, |lists, (block, strides)| {
            let mut people = [Walker::default(); LANES];
            let people = &mut people[..strides.len()];
            for (person, place) in people.iter_mut().zip(block * LANES..) {
                *person = walker(&scene, bodies, place, time);
            }
            lanes::decide(&scene, people, strides, lists);
        });
    }

    /// Everyone takes their stride, as far as the walls allow.
    fn advance(&self, bodies: &mut Bodies, walls: &Walls, dt: f32) {
        let Bodies { position, velocity, heading, pace, pressure, density, present, .. } = bodies;
        let columns =
            (position, velocity, heading, pace, pressure, density, &*present, &self.places);
        columns.into_par_iter().with_min_len(LIGHT_BATCH).for_each(
            |(position, velocity, heading, pace, pressure, density, &present, place)| {
                if !present {
                    return;
                }
                let place = place.load(Relaxed) as usize;
                let stride = &self.strides[place];
                (*heading, *pace, *density) = (stride.heading, stride.pace, stride.density);
                *pressure = ease(*pressure, stride.pressure, dt);

                let (step, room) = (stride.velocity * dt, stride.wall_distance - WALL_GAP);
                if step.length_squared() <= room * room.max(0.0) {
                    (*position, *velocity) = (*position + step, stride.velocity);
                } else {
                    let end = walls.slide(*position, step);
                    (*position, *velocity) = (end, (end - *position) / dt);
                }
            },
        );
    }
}

/// The direction in which someone wishes to walk; zero if they wish to stand.
#[inline]
fn course(wish: Wish) -> Vec2 {
    if wish.speed > 0.0 { wish.direction } else { Vec2::ZERO }
}

/// The person at `place` in grid order.
#[inline]
fn walker(scene: &Scene, bodies: &Bodies, place: usize, time: f32) -> Walker {
    let slot = scene.grid.entries()[place].slot as usize;
    let Figure { position, course, .. } = scene.figures[place];
    let (wish, heading) = (bodies.wish[slot], bodies.heading[slot]);
    let walks = course != Vec2::ZERO;
    // Someone who sets off or turns back does so on the spot.
    let sets_off = walks
        && (heading.dot(course) < -0.2
            || bodies.velocity[slot] == Vec2::ZERO && bodies.pace[slot] == 0.0);
    Walker {
        position,
        course,
        heading: if sets_off { course } else { heading },
        wished_speed: if walks { wish.speed } else { 0.0 },
        pace: if sets_off { 0.0 } else { bodies.pace[slot] },
        push: wish.push,
        whim: whim(bodies.quirk[slot], time),
    }
}

/// A vector in the square from -1 to 1, drawn afresh every `WHIM_SECONDS`, at a moment of one's own.
#[inline]
fn whim(quirk: u32, time: f32) -> Vec2 {
    let turn = (time / WHIM_SECONDS + f32::from(quirk as u8) / 256.0) as u32;
    // Fibonacci hashing, twice over.
    let scramble = |bits: u32| (bits ^ (bits >> 15)).wrapping_mul(0x9E37_79B9);
    let bits = scramble(scramble(quirk.wrapping_add(turn.wrapping_mul(0x9E37_79B9))));
    Vec2::new(f32::from((bits >> 16) as i16), f32::from(bits as i16)) / 32768.0
}

/// Moves a felt pressure towards the actual one, and right to zero once it is too faint to matter.
#[inline]
fn ease(felt: f32, actual: f32, dt: f32) -> f32 {
    const FAINTEST: f32 = 1e-4;
    let eased = felt + (actual - felt) * (dt / PRESSURE_SECONDS);
    if eased < FAINTEST { 0.0 } else { eased }
}
