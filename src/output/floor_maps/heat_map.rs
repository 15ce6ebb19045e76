//! What the maps show: the worst density, crowd pressure, fear and anger on each square of floor.
//! A larger floor gets larger squares, never more of them.

use glam::{DVec2, UVec2, Vec2};

use crate::run::Simulation;
use crate::scene::{Arrangement, Layout};
use crate::world::World;

/// The most squares along the floor, and the least metres along one.
const MOST_ACROSS: f32 = 160.0;
const FINEST: f32 = 0.5;
/// The width of a map over its height, where storeys can be arranged to suit.
const ASPECT: f64 = 1.7;
/// The most people who are drawn one by one.
pub(crate) const MOST_DOTS: usize = 4000;

#[derive(Clone, Copy, Default)]
pub(crate) struct Square {
    /// The most people per m² round anyone on it.
    pub density: f32,
    /// The highest crowd pressure where anyone on it stood, per s².
    pub pressure: f32,
    /// The highest that the mean fear, and the mean anger, of those on it has been.
    pub fear: f32,
    pub anger: f32,
    is_visited: bool,
    /// Of those on it now: their summed fear and anger, and their number.
    now: (Vec2, u32),
}

pub(crate) struct HeatMap {
    /// Metres along a square.
    pub side: f32,
    /// The storeys side by side. All places here are places in that picture.
    pub arrangement: Arrangement,
    corner: DVec2,
    size: UVec2,
    squares: Vec<Square>,
    /// The squares that someone is on now.
    occupied: Vec<usize>,
}

impl HeatMap {
    pub fn new(layout: &Layout) -> Self {
        let arrangement = layout.packed(ASPECT);
        let [min, max] = arrangement.layout.bounds.map(DVec2::from);
        let extent = (max - min).as_vec2();
        let side = FINEST * (extent.max_element() / MOST_ACROSS / FINEST).ceil().max(1.0);
        let size = (extent / side).as_uvec2() + 1;
        Self {
            side,
            arrangement,
            corner: min,
            size,
            squares: vec![Square::default(); size.element_product() as usize],
            occupied: Vec::new(),
        }
    }

    pub fn record(&mut self, simulation: &Simulation) {
        let (world, pressure) = (&simulation.world, &simulation.crush.pressure);
        // A few people cross a square unseen unless they are looked at often; a multitude does not.
        let is_few = world.people.by_id().len() <= MOST_DOTS;
        if !(world.env.clock.is_regrouping() || is_few && world.env.clock.is_tick()) {
            return;
        }
        let (bodies, felt) = (&world.people.bodies, world.emotion.felt());
        for slot in world.people.present() {
            let at = ((place(&self.arrangement, world, slot) - self.corner).as_vec2() / self.side)
                .as_uvec2()
                .min(self.size - 1);
            let index = (at.y * self.size.x + at.x) as usize;
            let square = &mut self.squares[index];
            if square.now.1 == 0 {
                self.occupied.push(index);
            }
            square.now =
                (square.now.0 + Vec2::new(felt[slot].fear, felt[slot].anger), square.now.1 + 1);
            // On the crush watch's own samples, so that map and table agree.
            if world.env.clock.is_regrouping() {
                square.density = square.density.max(bodies.density[slot]);
                square.pressure = square.pressure.max(pressure.at(bodies.position[slot]));
            }
        }
        for index in self.occupied.drain(..) {
            let square = &mut self.squares[index];
            let (sum, people) = std::mem::take(&mut square.now);
            [square.fear, square.anger] =
                (sum / people as f32).max(Vec2::new(square.fear, square.anger)).into();
            square.is_visited = true;
        }
    }

    /// Adds another run's density, fear and anger. They are rounded so that sums are exact in any order.
    pub fn add(&mut self, other: &Self) {
        let rounded = |value: f32| (value * 64.0).round() / 64.0;
        for (sum, square) in self.squares.iter_mut().zip(&other.squares) {
            sum.density += rounded(square.density);
            sum.fear += rounded(square.fear);
            sum.anger += rounded(square.anger);
            sum.is_visited |= square.is_visited;
        }
    }

    /// Turns sums into means.
    pub fn divide(&mut self, runs: u32) {
        for Square { density, fear, anger, .. } in &mut self.squares {
            [density, fear, anger].into_iter().for_each(|sum| *sum /= runs.max(1) as f32);
        }
    }

    /// Where a point of a storey is in the picture.
    pub fn place(&self, storey: usize, point: [f64; 2]) -> [f64; 2] {
        self.arrangement.place(storey, point).unwrap_or(point)
    }

    /// Rectangles that cover the visited squares that are `wanted`, in the picture.
    pub fn rectangles(&self, wanted: impl Fn(&Square) -> bool) -> Vec<[[f64; 2]; 2]> {
        let is_in = |square: &Square| square.is_visited && wanted(square);
        let corner = |x: usize, y: usize| {
            (self.corner + DVec2::new(x as f64, y as f64) * f64::from(self.side)).into()
        };
        let mut rectangles = Vec::new();
        for (y, row) in self.squares.chunks(self.size.x as usize).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| is_in(a) == is_in(b)) {
                if is_in(&run[0]) {
                    rectangles.push([corner(x, y), corner(x + run.len(), y + 1)]);
                }
                x += run.len();
            }
        }
        rectangles
    }
}

#[inline]
fn place(arrangement: &Arrangement, world: &World, slot: usize) -> DVec2 {
    let (frame, here) = (&world.env.setup.floor.frame, world.people.bodies.position[slot]);
    arrangement.place(frame.sheet.storey_at(here), frame.scene(here)).unwrap_or_default().into()
}
