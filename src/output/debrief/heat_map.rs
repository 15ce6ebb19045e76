//! What the maps show: the worst density, fear and anger on each square of floor, and where people began.
//! A larger floor gets larger squares, never more of them.

use glam::{UVec2, Vec2};

use crate::floor::Frame;
use crate::terms::CrowdId;
use crate::world::World;

/// The most squares along the floor, and the least metres along one.
const MOST_ACROSS: f32 = 160.0;
const FINEST: f32 = 0.5;
/// The most people who are drawn one by one.
pub(super) const MOST_DOTS: usize = 4000;

#[derive(Clone, Copy, Default)]
pub(super) struct Square {
    /// The most people per m² round anyone on it.
    pub density: f32,
    /// The highest that the mean fear, and the mean anger, of those on it has been.
    pub fear: f32,
    pub anger: f32,
    is_visited: bool,
    /// Of those on it now: their summed fear and anger, and their number.
    now: (Vec2, u32),
}

pub(super) struct HeatMap {
    /// Metres along a square.
    pub side: f32,
    /// The crowd and place of those there at the start, or of an even share of them.
    pub start: Vec<(CrowdId, [f64; 2])>,
    frame: Frame,
    corner: Vec2,
    size: UVec2,
    squares: Vec<Square>,
    /// The squares that someone is on now.
    occupied: Vec<usize>,
}

impl HeatMap {
    pub fn new(world: &World) -> Self {
        let (floor, people) = (&world.env.setup.floor, &world.people);
        let [min, max] = floor.bounds();
        let side = FINEST * ((max - min).max_element() / MOST_ACROSS / FINEST).ceil().max(1.0);
        let size = ((max - min) / side).as_uvec2() + 1;
        let shown = people.by_id().iter().step_by(people.by_id().len().div_ceil(MOST_DOTS).max(1));
        let dot =
            |slot: usize| (people.crowd[slot], floor.frame.scene(people.bodies.position[slot]));
        Self {
            side,
            start: shown.map(|&slot| dot(slot as usize)).collect(),
            frame: floor.frame,
            corner: min,
            size,
            squares: vec![Square::default(); size.element_product() as usize],
            occupied: Vec::new(),
        }
    }

    pub fn record(&mut self, world: &World) {
        // A few people cross a square unseen unless they are looked at often; a multitude does not.
        let is_few = world.people.by_id().len() <= MOST_DOTS;
        if !(world.env.clock.is_regrouping() || is_few && world.env.clock.is_tick()) {
            return;
        }
        let (bodies, felt) = (&world.people.bodies, world.emotion.felt());
        for slot in world.people.present() {
            let at =
                ((bodies.position[slot] - self.corner) / self.side).as_uvec2().min(self.size - 1);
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

    /// Rectangles that cover the visited squares that are `wanted`, in the scene's coordinates.
    pub fn rectangles(&self, wanted: impl Fn(&Square) -> bool) -> Vec<[[f64; 2]; 2]> {
        let is_in = |square: &Square| square.is_visited && wanted(square);
        let corner = |x: usize, y: usize| {
            self.frame.scene(self.corner + Vec2::new(x as f32, y as f32) * self.side)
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
