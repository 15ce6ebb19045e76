//! The colours of the viewer and of rendered pictures.
//!
//! The four emotions differ in lightness as well as in hue, and none is green, so they stay apart
//! under the common kinds of colour blindness.

use furor::{Emotion, Emotions, HazardKind};

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// Outside the floor.
pub const BACKGROUND: Rgb = [18, 20, 26];
/// Where people can walk.
pub const FLOOR: Rgb = [38, 42, 53];
/// The face of a wall.
pub const WALL: Rgb = [168, 176, 196];
/// Its body.
pub const MASONRY: Rgb = [104, 113, 136];
/// The inside of a large obstacle.
pub const SOLID: Rgb = [60, 66, 83];
/// Titles and figures.
pub const TEXT: Rgb = [228, 231, 238];
/// Lesser text.
pub const MUTED: Rgb = [148, 156, 174];
/// Someone who feels nothing in particular.
pub const CALM: Rgb = [122, 132, 150];
/// Exits, safe zones, routes and stewards.
pub const EXIT: Rgb = [60, 190, 140];
/// The floor of an exit.
pub const WAY_OUT: Rgb = [52, 152, 118];
/// Doors, open or closed.
pub const DOOR: Rgb = [222, 196, 160];
/// Danger of any kind.
pub const HAZARD: Rgb = [255, 120, 40];
/// Attackers, and a crush.
pub const HARM: Rgb = [255, 64, 112];
/// Floor from which no exit can be reached.
pub const CUT_OFF: Rgb = [236, 110, 190];
/// Named places.
pub const ZONE: Rgb = [120, 150, 220];

/// A hazard's darkest, usual and lightest colour. `hazard.glsl` has the same.
pub fn hazard(kind: HazardKind) -> [Rgb; 3] {
    match kind {
        HazardKind::Smoke => [[54, 55, 61], [98, 96, 97], [150, 145, 140]],
        HazardKind::Water => [[16, 52, 108], [26, 84, 158], [96, 160, 224]],
        _ => [[84, 18, 12], [206, 66, 16], [255, 168, 52]],
    }
}

/// Metres: how thick the walls round a floor are drawn, at so many pixels to a metre.
pub fn wall_weight(scale: f32) -> f32 {
    (0.28 * scale).clamp(2.0, 9.0) / scale
}

/// An emotion at its full strength.
#[inline]
pub fn emotion(emotion: Emotion) -> Rgb {
    match emotion {
        Emotion::Fear => [255, 214, 64],
        Emotion::Anger => [240, 80, 60],
        Emotion::Joy => [70, 205, 255],
        Emotion::Sadness => [140, 100, 240],
    }
}

/// Calm grey, blended towards the strongest emotion's colour. The blend eases out, so that a faint
/// feeling already shows.
#[inline]
pub fn feeling(emotions: Emotions) -> Rgb {
    let rest = 1.0 - emotions.intensity();
    mix(CALM, emotion(emotions.strongest()), 1.0 - rest * rest)
}

/// `from`, moved a `share` of the way to `to`.
#[inline]
pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|i| {
        (f32::from(from[i]) + (f32::from(to[i]) - f32::from(from[i])) * share + 0.5) as u8
    })
}
