//! One search for a block of people. Consecutive slots lie close together, so they have most of their
//! neighbours in common, and each of those can be tested against all of them at once.

use glam::{Vec2, Vec4};

use super::{AT_ONCE, Entry, Grid};
use crate::people::columns::Slot;
use crate::terms::branchless::{LANES, block_of, pick};

/// Metres by which a row is taken to be higher each way, to cover rounding.
const SLACK: f32 = 0.01;

/// Some consecutive slots, as lanes. One that was not chosen is near nobody.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Block {
    xs: [f32; LANES],
    ys: [f32; LANES],
    slots: [Slot; LANES],
}

impl Block {
    /// Those from the slot `first` on who have a bit in `chosen`.
    #[inline(always)]
    pub fn new(positions: &[Vec2], first: usize, chosen: u8) -> Self {
        let positions = block_of(positions, first);
        let mut block = Self { xs: [0.0; LANES], ys: [0.0; LANES], slots: [0; LANES] };
        for (lane, p) in positions.into_iter().enumerate() {
            block.xs[lane] = p.x;
            block.ys[lane] = pick(u32::from(chosen) & 1 << lane != 0, p.y, f32::NAN);
            block.slots[lane] = (first + lane) as Slot;
        }
        block
    }

    /// The squared metres from a lane to someone, and whether that is another within `radius`.
    #[inline(always)]
    pub fn measure(&self, lane: usize, other: Entry, radius: f32) -> (f32, bool) {
        let (east, north) = (other.position.x - self.xs[lane], other.position.y - self.ys[lane]);
        let squared = east * east + north * north;
        (squared, (squared <= radius * radius) & (other.slot != self.slots[lane]))
    }

    /// The least and the greatest of `values`, among the lanes whose `y` is from `south` to `north`.
    #[inline(always)]
    fn bounds(&self, values: &[f32; LANES], south: f32, north: f32) -> (f32, f32) {
        let half = |first: usize| {
            let (ys, values) =
                (Vec4::from_slice(&self.ys[first..]), Vec4::from_slice(&values[first..]));
            let counts = ys.cmpge(Vec4::splat(south)) & ys.cmple(Vec4::splat(north));
            (Vec4::select(counts, values, Vec4::MAX), Vec4::select(counts, values, Vec4::MIN))
        };
        let (first, second) = (half(0), half(4));
        (first.0.min(second.0).min_element(), first.1.max(second.1).max_element())
    }
}

impl Grid {
    /// Everyone within `radius` of any of a block, and some more, in order. `memory` is only ever grown.
    #[inline(always)]
    pub(crate) fn near_any<'a>(
        &self,
        block: &Block,
        radius: f32,
        memory: &'a mut Vec<Entry>,
    ) -> &'a [Entry] {
        let (south, north) = block.bounds(&block.ys, f32::MIN, f32::MAX);
        let (height, reach, mut count) = (self.rows_a_metre.recip(), radius + SLACK, 0);
        for row in self.rows_across(south - radius, north + radius) {
            let edge = row.number as f32 * height;
            let (west, east) = block.bounds(&block.xs, edge - reach, edge + height + reach);
            if west > east {
                continue;
            }
            let span = row.span(&self.tables, &self.entries, west - radius, east + radius);
            if memory.len() < count + span.len() + AT_ONCE {
                memory.resize(2 * (count + span.len()) + 4 * AT_ONCE, Entry::default());
            }
            // A copy of a fixed size takes no branch. What it takes too much is overwritten.
            let mut copied = 0;
            while copied == 0 || copied < span.len() {
                memory[count + copied..][..AT_ONCE]
                    .copy_from_slice(&self.entries[span.start + copied..][..AT_ONCE]);
                copied += AT_ONCE;
            }
            count += span.len();
        }
        &memory[..count]
    }
}
