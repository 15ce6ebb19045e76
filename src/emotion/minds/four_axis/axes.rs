//! The four axes, the feeling that each band of them is called, and the face and greeting that the
//! strongest picks. The paper shows its bands in pictures; these words are our choice.

use crate::emotion::minds::nodes::named;
use crate::terms::Emotion;

named! {
    /// Each runs from -1 to 1.
    Axis { Anger = "anger", Fear = "fear", Relation = "relation", Happiness = "happiness" }
}

/// A level on each axis.
pub(super) type Levels = [f32; 4];

/// The levels at which the mild, the marked and the extreme band begin.
const BANDS: [f32; 3] = [0.1, 0.4, 0.7];

/// One end of an axis.
pub(super) struct Pole {
    /// For each of the three bands.
    feelings: [&'static str; 3],
    /// What the face shows when this is the strongest feeling.
    face: Option<Emotion>,
    greeting: &'static str,
}

const fn pole(feelings: [&'static str; 3], face: Option<Emotion>, greeting: &'static str) -> Pole {
    Pole { feelings, face, greeting }
}

/// Each axis's lower and upper end.
static POLES: [[Pole; 2]; 4] = [
    [
        pole(["at ease", "calm", "serene"], None, "polite"),
        pole(["irritated", "angry", "furious"], Some(Emotion::Anger), "abrasive"),
    ],
    [
        pole(["assured", "confident", "brave"], None, "bold"),
        pole(["apprehensive", "afraid", "terrified"], Some(Emotion::Fear), "timid"),
    ],
    [
        pole(["cool", "hostile", "hateful"], Some(Emotion::Anger), "cold"),
        pole(["friendly", "fond", "devoted"], Some(Emotion::Joy), "warm"),
    ],
    [
        pole(["glum", "sad", "miserable"], Some(Emotion::Sadness), "listless"),
        pole(["content", "happy", "elated"], Some(Emotion::Joy), "cheerful"),
    ],
];

impl Axis {
    pub fn feeling(self, level: f32) -> &'static str {
        let band = BANDS.iter().rposition(|&start| level.abs() >= start);
        band.map_or("neutral", |band| self.pole(level).feelings[band])
    }

    fn pole(self, level: f32) -> &'static Pole {
        &POLES[self][usize::from(level > 0.0)]
    }
}

/// The axis that is furthest from rest, and its level; of equals, the first.
#[inline]
pub(super) fn strongest(levels: Levels) -> (Axis, f32) {
    let further =
        |best: Axis, next: Axis| if levels[next].abs() > levels[best].abs() { next } else { best };
    let axis = Axis::ALL.into_iter().fold(Axis::Anger, further);
    (axis, levels[axis])
}

/// The face that the strongest feeling picks: none for calm or confidence.
pub(super) fn face(levels: Levels) -> &'static str {
    marked_pole(levels).and_then(|pole| pole.face).map_or("none", Emotion::name)
}

pub(super) fn greeting(levels: Levels) -> &'static str {
    marked_pole(levels).map_or("plain", |pole| pole.greeting)
}

fn marked_pole(levels: Levels) -> Option<&'static Pole> {
    let (axis, level) = strongest(levels);
    (level.abs() >= BANDS[0]).then(|| axis.pole(level))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_strongest_feeling_alone_picks_the_face_and_the_greeting() {
        for (levels, shown, greets) in [
            ([0.6, 0.5, 0.0, 0.0], "anger", "abrasive"),
            ([0.0, 0.2, -0.8, 0.3], "anger", "cold"),
            ([0.0, 0.2, 0.5, -0.3], "joy", "warm"),
            ([0.2, -0.9, 0.0, 0.0], "none", "bold"),
            ([0.0; 4], "none", "plain"),
        ] {
            assert_eq!((face(levels), greeting(levels)), (shown, greets));
        }
    }

    #[test]
    fn each_band_has_its_feeling() {
        let feelings = [-0.8, -0.2, 0.05, 0.4, 1.0].map(|level| Axis::Fear.feeling(level));
        assert_eq!(feelings, ["brave", "assured", "neutral", "afraid", "terrified"]);
    }
}
