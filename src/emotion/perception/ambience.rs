//! The neighbours' faces, as one event to appraise. Reads what they show and what they flee from.

use crate::terms::branchless::{greater, lesser};
use glam::{Mat4, Vec4};

use super::{Glimpses, panic};
use crate::emotion::sides::Sides;
use crate::people::columns::BATCH;
use crate::space::nearest::Neighbourhood;
use crate::terms::{Action, Emotions, Expression, Intent, Place};

/// How much the fright of an opponent counts beside a friend's (our choice). A danger is one to
/// both, but one may be the danger oneself.
const OPPONENTS_FRIGHT: f32 = 0.5;

/// The feeling that a person sees around it: its neighbours' states, as one event to appraise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ambience {
    /// The neighbours' expressions, averaged by closeness, expressiveness and the person's sympathy.
    pub emotions: Emotions,
    /// How present they are: 1 in any company, less when the only ones are far off.
    pub presence: f32,
    /// The scene's `contagion`: how catching a feeling is, 1 by default.
    pub contagion: f32,
    /// How far their fright shows that there is a threat, from 0 to 1. It takes several of them,
    /// reassurance cancels it, and it wears off in seconds.
    pub panic: f32,
    /// What they flee from, while there is `panic` and if they know.
    pub danger: Option<Place>,
}

/// One neighbour, as one person takes it.
#[derive(Clone, Copy)]
pub(crate) struct Face {
    pub slot: usize,
    pub shown: Emotions,
    /// Its say in the feeling that is caught.
    pub weight: f32,
    /// How much it counts as frightened, from 0 to 1.
    pub fright: f32,
}

/// All the faces that one person sees, summed up.
#[derive(Clone, Copy, Default)]
pub(crate) struct Impression {
    weighted: Emotions,
    weight: f32,
    pub frightened: f32,
    pub faces: u64,
}

impl Impression {
    /// None for someone who has nobody to feel with and nothing to be alarmed by.
    #[inline]
    pub fn ambience(self, contagion: f32, panic: f32, danger: Option<Place>) -> Option<Ambience> {
        (self.weight > 0.0 || panic > 0.0).then(|| Ambience {
            emotions: self.weighted * (1.0 / greater(self.weight, f32::MIN_POSITIVE)),
            presence: lesser(self.weight, 1.0),
            contagion,
            panic,
            danger,
        })
    }
}

/// Everybody as their neighbours saw them at the end of the last tick.
#[derive(Clone, Copy)]
pub(crate) struct Faces<'a> {
    pub near: Neighbourhood<'a>,
    pub sides: Sides<'a>,
    pub shown: &'a [Expression],
    /// Empty unless states are communicated.
    pub glimpses: &'a Glimpses,
    pub intents: &'a [Intent],
}

impl Faces<'_> {
    /// The faces round one person, summed up. `sympathy` says how far it feels with a slot that is
    /// not its opponent, from 0 to 1.
    #[inline(always)]
    pub fn impression(&self, me: usize, sympathy: impl Fn(usize) -> f32) -> Impression {
        let (slots, glimpses) = (self.near.slots(me), &self.glimpses.each[..]);
        let (own, shown) = (glimpses[me], &self.shown[..glimpses.len()]);
        let glimpse = |half: usize| {
            let of = |n: usize| glimpses[slots[4 * half + n] as usize];
            let numbers = Mat4::from_cols(of(0), of(1), of(2), of(3)).transpose();
            let (east, north) = (numbers.x_axis - own.x, numbers.y_axis - own.y);
            (east * east + north * north, numbers.z_axis, numbers.w_axis)
        };
        let halves = [glimpse(0), glimpse(1)];
        let noticed = self.near.noticed_at(me, slots, Some([halves[0].0, halves[1].0]));
        let (mut weighted, mut weights, mut frights) = (Vec4::ZERO, Vec4::ZERO, Vec4::ZERO);
        for (half, (_, frightened, expressiveness)) in halves.into_iter().enumerate() {
            let (of, closeness) =
                (|n: usize| slots[4 * half + n] as usize, noticed.closeness[half]);
            let mut sympathy =
                Vec4::new(sympathy(of(0)), sympathy(of(1)), sympathy(of(2)), sympathy(of(3)));
            if self.sides.has_opponents {
                sympathy *= self.sides.are_friendly(me, noticed.half(half));
            }
            let weight = closeness * expressiveness * sympathy;
            let part = |n: usize| shown[of(n)].emotions.lanes() * weight[n];
            weighted += (part(0) + part(1)) + (part(2) + part(3));
            let fright = frightened * panic::in_view(closeness);
            weights += weight;
            frights += (OPPONENTS_FRIGHT + (1.0 - OPPONENTS_FRIGHT) * sympathy) * fright;
        }
        // Summed in an order that is the same on every processor.
        let (low, high) = (
            Vec4::new(weights.x, weights.y, frights.x, frights.y),
            Vec4::new(weights.z, weights.w, frights.z, frights.w),
        );
        let sums = low + high;
        let (weight, frightened, faces) = (sums.x + sums.y, sums.z + sums.w, noticed.count());
        Impression { weighted: weighted.to_array().into(), weight, frightened, faces }
    }

    /// How many faces a person has round it, if all are in batches of slots that are `blank`.
    #[inline(always)]
    pub fn count_if_blank(&self, me: usize, blank: &[bool]) -> Option<u64> {
        let slots = self.near.slots(me);
        let are_blank = slots.iter().fold(true, |are, &slot| are & blank[slot as usize / BATCH]);
        are_blank
            .then(|| slots.iter().map(|&slot| u32::from(slot as usize != me)).sum::<u32>().into())
    }

    /// The faces of [`Faces::impression`], one by one.
    pub fn around(&self, me: usize, sympathy: impl Fn(usize) -> f32) -> Vec<Face> {
        self.near
            .of(me)
            .map(|(slot, closeness)| self.face(me, slot, closeness, &sympathy))
            .collect()
    }

    #[inline(always)]
    fn face(
        &self,
        me: usize,
        slot: usize,
        closeness: f32,
        sympathy: &impl Fn(usize) -> f32,
    ) -> Face {
        let Expression { emotions, expressiveness } = self.shown[slot];
        let sympathy = if self.sides.are_opposed(me, slot) { 0.0 } else { sympathy(slot) };
        let credence = OPPONENTS_FRIGHT + (1.0 - OPPONENTS_FRIGHT) * sympathy;
        Face {
            slot,
            shown: emotions,
            weight: closeness * expressiveness * sympathy,
            fright: credence
                * panic::frightened(emotions.fear)
                * panic::in_view(Vec4::splat(closeness)).x,
        }
    }

    /// What a person flees from, or else the nearest neighbour who flees from something.
    #[inline(always)]
    pub fn danger_near(&self, me: usize) -> Option<Place> {
        self.danger(me).or_else(|| self.neighbours_danger(me))
    }

    #[inline(never)]
    fn neighbours_danger(&self, me: usize) -> Option<Place> {
        self.near.of(me).find_map(|(slot, _)| self.danger(slot))
    }

    #[inline(always)]
    fn danger(&self, slot: usize) -> Option<Place> {
        let Intent { action, place, .. } = self.intents[slot];
        place.filter(|_| action == Action::Flee)
    }
}
