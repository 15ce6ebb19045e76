//! The neighbours' faces, as one event to appraise. Reads what they show and what they flee from.

use super::panic;
use crate::emotion::sides::Sides;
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
            emotions: self.weighted * (1.0 / self.weight.max(f32::MIN_POSITIVE)),
            presence: self.weight.min(1.0),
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
    pub intents: &'a [Intent],
}

impl Faces<'_> {
    /// The faces round one person, summed up. `sympathy` says how far it feels with a slot that is
    /// not its opponent, from 0 to 1.
    #[inline(always)]
    pub fn impression(&self, me: usize, sympathy: impl Fn(usize) -> f32) -> Impression {
        let mut sum = Impression::default();
        for (slot, closeness) in self.near.padded(me) {
            let face = self.face(me, slot, closeness, &sympathy);
            sum.weighted = sum.weighted + face.shown * face.weight;
            sum.weight += face.weight;
            sum.frightened += face.fright;
            sum.faces += u64::from(closeness > 0.0);
        }
        sum
    }

    /// The same, one by one.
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
            fright: credence * panic::fright(emotions.fear, closeness),
        }
    }

    /// What a person flees from, or else the nearest neighbour who flees from something.
    #[inline]
    pub fn danger_near(&self, me: usize) -> Option<Place> {
        let danger = |slot: usize| {
            self.intents[slot].place.filter(|_| self.intents[slot].action == Action::Flee)
        };
        danger(me).or_else(|| self.near.of(me).find_map(|(slot, _)| danger(slot)))
    }
}
