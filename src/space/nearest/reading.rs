//! How much each noticed neighbour counts just now. Reads the lists and the bodies.

use glam::{Vec2, Vec4};

use super::search::MOST_NOTICED;
use crate::floor::sheet::TILES_APART;
use crate::floor::walls::Walls;
use crate::people::bodies::Bodies;
use crate::people::columns::Slot;

/// Reads the noticed neighbours as they stand now.
#[derive(Clone, Copy)]
pub(crate) struct Neighbourhood<'a> {
    nearest: &'a [[Slot; MOST_NOTICED]],
    pub bodies: &'a Bodies,
    pub walls: &'a Walls,
    /// One over the squared metres at which a neighbour's closeness has faded to nothing.
    fading: f32,
    /// They may no longer be in sight.
    is_upset: bool,
}

/// One person's neighbours, filled up with entries of closeness 0, so that a weighted sum needs no branch.
pub(crate) struct Noticed {
    pub slots: [Slot; MOST_NOTICED],
    /// 1 beside the person, 0 at the range; in two halves.
    pub closeness: [Vec4; 2],
}

impl Noticed {
    /// Each slot and its closeness.
    #[inline(always)]
    pub fn padded(&self) -> impl Iterator<Item = (usize, f32)> + use<> {
        let (slots, closeness) =
            (self.slots, [self.closeness[0].to_array(), self.closeness[1].to_array()]);
        (0..MOST_NOTICED).map(move |n| (slots[n] as usize, closeness[n / 4][n % 4]))
    }

    /// The slots of one half.
    #[inline(always)]
    pub fn half(&self, half: usize) -> [usize; 4] {
        let of = |n: usize| self.slots[4 * half + n] as usize;
        [of(0), of(1), of(2), of(3)]
    }

    /// How many count at all.
    #[inline(always)]
    pub fn count(&self) -> u64 {
        let bits = |half: usize| self.closeness[half].cmpgt(Vec4::ZERO).bitmask() as u8;
        (bits(0) | bits(1) << 4).count_ones().into()
    }
}

impl<'a> Neighbourhood<'a> {
    pub(super) fn new(
        nearest: &'a [[Slot; MOST_NOTICED]],
        bodies: &'a Bodies,
        walls: &'a Walls,
        range: f32,
        is_upset: bool,
    ) -> Self {
        Self { nearest, bodies, walls, fading: 1.0 / (range * range), is_upset }
    }

    /// Each neighbour's slot and closeness.
    #[inline]
    pub fn of(&self, me: usize) -> impl Iterator<Item = (usize, f32)> + use<> {
        self.padded(me).filter(|&(_, closeness)| closeness > 0.0)
    }

    /// The same, with the entries of closeness 0.
    #[inline(always)]
    pub fn padded(&self, me: usize) -> impl Iterator<Item = (usize, f32)> + use<> {
        self.noticed(me).padded()
    }

    /// Those who were nearest at the last regrouping, filled up with `me`.
    #[inline(always)]
    pub fn slots(&self, me: usize) -> [Slot; MOST_NOTICED] {
        self.nearest.get(me).copied().unwrap_or([me as Slot; MOST_NOTICED])
    }

    #[inline(always)]
    pub fn noticed(&self, me: usize) -> Noticed {
        let position = &self.bodies.position[..];
        let present = &self.bodies.present[..position.len()];
        let (here, slots) = (position[me], self.slots(me));
        let (mut squares, mut are_all_there) = ([Vec4::ZERO; 2], true);
        for (half, squared) in squares.iter_mut().enumerate() {
            let of = |n: usize| slots[4 * half + n] as usize;
            let (a, b, c, d) = (position[of(0)], position[of(1)], position[of(2)], position[of(3)]);
            let (east, north) =
                (Vec4::new(a.x, b.x, c.x, d.x) - here.x, Vec4::new(a.y, b.y, c.y, d.y) - here.y);
            *squared = east * east + north * north;
            are_all_there &= present[of(0)] & present[of(1)] & present[of(2)] & present[of(3)];
        }
        let [first, second] = squares;
        let is_across_seam = first.max(second).cmpgt(Vec4::splat(TILES_APART * TILES_APART)).any();
        self.noticed_at(me, slots, (are_all_there & !is_across_seam).then_some(squares))
    }

    /// The same, given its `slots`; and if they are known, the squared metres to each in plan, which are
    /// infinite for one who has left.
    #[inline(always)]
    pub fn noticed_at(
        &self,
        me: usize,
        slots: [Slot; MOST_NOTICED],
        squares: Option<[Vec4; 2]>,
    ) -> Noticed {
        let closeness = match squares {
            Some([first, second]) if (slots[MOST_NOTICED - 1] as usize != me) & !self.is_upset => {
                [self.closeness(first), self.closeness(second)]
            }
            _ => self.with_care(me),
        };
        Noticed { slots, closeness }
    }

    #[inline(always)]
    fn closeness(&self, squared: Vec4) -> Vec4 {
        (1.0 - squared * self.fading).max(Vec4::ZERO)
    }

    /// The closeness of neighbours of whom some may be missing, on another tile or out of sight.
    #[inline(never)]
    fn with_care(&self, me: usize) -> [Vec4; 2] {
        let (Self { bodies, walls, .. }, mut squares) = (self, [f32::INFINITY; MOST_NOTICED]);
        let (here, sheet) = (bodies.position[me], walls.sheet());
        let in_plan: Vec2 = sheet.plan(here);
        for (other, squared) in self.slots(me).into_iter().zip(&mut squares) {
            let (other, there) = (other as usize, bodies.position[other as usize]);
            if other != me
                && bodies.present[other]
                && (!self.is_upset || walls.in_sight(here, there))
            {
                *squared = sheet.plan(there).distance_squared(in_plan);
            }
        }
        [0, 4].map(|first| self.closeness(Vec4::from_slice(&squares[first..])))
    }
}
