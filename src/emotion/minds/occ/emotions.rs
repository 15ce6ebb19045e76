//! The 22 emotions of Ortony, Clore and Collins: where each pulls the mood, and what it is in
//! everyday terms.

use crate::emotion::minds::nodes::{Families, named};
use Feeling::*;

named! {
    /// The eleven pleasant emotions, and then the eleven unpleasant ones.
    Feeling {
        Joy = "joy", Hope = "hope", Satisfaction = "satisfaction", Relief = "relief",
        HappyFor = "happy-for", Gloating = "gloating", Pride = "pride", Admiration = "admiration",
        Gratification = "gratification", Gratitude = "gratitude", Love = "love",
        Distress = "distress", Fear = "fear", FearsConfirmed = "fears-confirmed",
        Disappointment = "disappointment", Pity = "pity", Resentment = "resentment",
        Shame = "shame", Reproach = "reproach", Remorse = "remorse", Anger = "anger", Hate = "hate",
    }
}

pub(super) const FEELINGS: usize = Feeling::ALL.len();

/// The 22 emotions, and then the mood's pleasure, arousal and dominance, measured from rest.
pub(super) type State = [f32; LEVELS];
pub(super) const LEVELS: usize = FEELINGS + 3;

/// The shares are our choice. Relief and the regard for others (love, gratitude, admiration) are no
/// joy, or whoever was calmed by a steward would be left joyful.
pub(super) const FAMILIES: Families<Feeling> = Families([
    &[(Fear, 1.0)],
    &[(Anger, 1.0), (Reproach, 0.3), (Hate, 0.3), (Resentment, 0.3)],
    &[
        (Joy, 1.0),
        (HappyFor, 0.5),
        (Gloating, 0.5),
        (Pride, 0.5),
        (Gratification, 0.5),
        (Hope, 0.3),
        (Satisfaction, 0.3),
    ],
    &[
        (Distress, 1.0),
        (FearsConfirmed, 0.5),
        (Disappointment, 0.5),
        (Pity, 0.5),
        (Shame, 0.5),
        (Remorse, 0.5),
    ],
]);

impl Feeling {
    /// Pleasure, arousal and dominance, from Gebhard, "ALMA: A Layered Model of Affect". His distress
    /// is unaroused, which suits no panic; ours is aroused, as Durupinar's is.
    #[inline]
    pub const fn pad(self) -> [f32; 3] {
        match self {
            Joy => [0.4, 0.2, 0.1],
            Hope => [0.2, 0.2, -0.1],
            Satisfaction => [0.3, -0.2, 0.4],
            Relief => [0.2, -0.3, 0.4],
            HappyFor => [0.4, 0.2, 0.2],
            Gloating => [0.3, -0.3, -0.1],
            Pride => [0.4, 0.3, 0.3],
            Admiration => [0.5, 0.3, -0.2],
            Gratification => [0.6, 0.5, 0.4],
            Gratitude => [0.4, 0.2, -0.3],
            Love => [0.3, 0.1, 0.2],
            Distress => [-0.4, 0.2, -0.5],
            Fear => [-0.64, 0.6, -0.43],
            FearsConfirmed => [-0.5, -0.3, -0.7],
            Disappointment => [-0.3, 0.1, -0.4],
            Pity => [-0.4, -0.2, -0.5],
            Resentment => [-0.2, -0.3, -0.2],
            Shame | Remorse => [-0.3, 0.1, -0.6],
            Reproach => [-0.3, -0.1, 0.4],
            Anger => [-0.51, 0.59, 0.25],
            Hate => [-0.6, 0.6, 0.3],
        }
    }
}
