//! The walls that each walker takes notice of on one tick, in plan and arranged in lanes.

use glam::Vec2;

use crate::floor::walls::{NEAR, Segment, Vicinity, Walls};
use crate::people::bodies::Wish;
use crate::terms::branchless::{LANES, positive};

/// Metres that someone can go in a tick: for each metre a second that it wishes, and by being shoved or
/// carried. It may come to face a wall that it is so far behind.
const WALKED: f32 = 0.1;
const SHOVED: f32 = 0.25;
/// Metres: where the walls lie that fill up a lane.
const FAR: f32 = 1e6;

/// One wall for each lane of a block.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct WallRank([[f32; LANES]; 4]);

impl WallRank {
    const NONE: Self = Self([[FAR; LANES], [FAR; LANES], [2.0 * FAR; LANES], [FAR; LANES]]);

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Segment {
        let point = |x: usize| Vec2::new(self.0[x][lane], self.0[x + 1][lane]);
        Segment::wall(point(0), point(2))
    }
}

/// The walls of one block after another.
#[derive(Clone, Default)]
pub(super) struct WallLists {
    ranks: Vec<WallRank>,
    /// Where each block's end.
    ends: Vec<u32>,
}

impl WallLists {
    pub fn clear(&mut self) {
        self.ranks.clear();
        self.ends.clear();
    }

    #[inline(always)]
    pub fn of(&self, block: usize) -> &[WallRank] {
        let start = block.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.ranks[start as usize..self.ends[block] as usize]
    }

    /// Ends all blocks before this one.
    #[inline(always)]
    pub fn go_on_to(&mut self, block: usize) {
        self.ends.resize(block, self.ranks.len() as u32);
    }

    /// Sets wall number `n` of a lane, in the block that has not been ended.
    #[inline(always)]
    fn set(&mut self, n: usize, lane: usize, [start, end]: [Vec2; 2]) {
        let n = n + self.ends.last().map_or(0, |&end| end as usize);
        if n == self.ranks.len() {
            self.ranks.push(WallRank::NONE);
        }
        let [a, b, c, d] = &mut self.ranks[n].0;
        (a[lane], b[lane], c[lane], d[lane]) = (start.x, start.y, end.x, end.y);
    }
}

/// Notes the index and vicinity of each of a batch who has a bit in `chosen`, and may be near a wall. In a
/// loop of their own, those reads overlap.
#[inline(always)]
pub(super) fn find_vicinities<'a>(
    walls: &'a Walls,
    positions: &[Vec2],
    chosen: u128,
    found: &mut Vec<(usize, Vicinity<'a>)>,
) {
    found.clear();
    // A circle in which nobody is near a wall spares most people their look-up.
    let (mut centre, mut free) = (Vec2::ZERO, 0.0);
    for (n, &p) in positions.iter().enumerate() {
        if p.distance_squared(centre) >= free * free
            && chosen.to_le_bytes()[n / 8] >> (n % 8) & 1 == 1
        {
            match walls.vicinity(p) {
                Ok(vicinity) => found.push((n, vicinity)),
                Err(clearance) => (centre, free) = (p, positive(clearance - NEAR)),
            }
        }
    }
}

/// Gives a lane the walls that it may face; and, as `screens`, those that may hide someone from it.
#[inline(always)]
pub(super) fn list(
    walls: &Walls,
    (p, vicinity): (Vec2, Vicinity),
    wish: Wish,
    lane: usize,
    [faced, screens]: [&mut WallLists; 2],
) {
    let (shift, mut counts) = (walls.sheet().shift_at(p), [0; 2]);
    walls.for_each_facing((p, vicinity), SHOVED + WALKED * wish.speed, |wall, is_screen| {
        let ends = [wall.start - shift, wall.end - shift];
        if ends[0] == ends[1] {
            // A sliver has been rounded to a point, which has no side to face.
            return;
        }
        faced.set(counts[0], lane, ends);
        counts[0] += 1;
        if is_screen && !wall.has_behind(p) && wall.offset_of(p).length_squared() <= NEAR * NEAR {
            screens.set(counts[1], lane, ends);
            counts[1] += 1;
        }
    });
}
