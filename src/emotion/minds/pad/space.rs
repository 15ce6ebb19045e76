//! Where the four everyday emotions lie in pleasure, arousal and dominance, and how a point there
//! is read back.

use glam::Vec3;

use crate::terms::Emotions;

// Directions from Mehrabian's ratings, as GAMYGDALA (Popescu, Broekens and van Someren) lists them
// for fear (-.64, .60, -.43), anger (-.51, .59, .25) and joy (.76, .48, .35). Sadness
// (-.63, -.27, -.33) is our choice. Each is scaled to a length of 1.
const FEAR: Vec3 = Vec3::new(-0.655_08, 0.614_14, -0.440_13);
const ANGER: Vec3 = Vec3::new(-0.622_74, 0.720_43, 0.305_27);
const JOY: Vec3 = Vec3::new(0.787_87, 0.497_60, 0.362_83);
const SADNESS: Vec3 = Vec3::new(-0.828_16, -0.354_92, -0.433_80);

/// A level this near 0 is rounding. A pure emotion lies on an edge of the cone, and without this it
/// would fall inside and outside it at random, which is slow.
const ROUNDING: f32 = 1e-5;

#[inline]
pub(super) fn point(feeling: Emotions) -> Vec3 {
    FEAR * feeling.fear + ANGER * feeling.anger + JOY * feeling.joy + SADNESS * feeling.sadness
}

/// The mixture nearest to `point`, by non-negative least squares; levels may exceed 1.
///
/// Joy and sadness nearly cancel, so with both a small nudge would read as a storm of each. They lie
/// on opposite sides of the plane of fear and anger, and the point's side picks one.
#[inline(always)]
pub(super) fn mixture(point: Vec3) -> Emotions {
    if point.dot(FEAR.cross(ANGER)) >= -ROUNDING {
        let [fear, anger, joy] = fit(point, JOY);
        Emotions { fear, anger, joy, sadness: 0.0 }
    } else {
        let [fear, anger, sadness] = fit(point, SADNESS);
        Emotions { fear, anger, joy: 0.0, sadness }
    }
}

/// The weights of fear, anger and `third`, for a point on the side of `third`.
#[inline(always)]
fn fit(point: Vec3, third: Vec3) -> [f32; 3] {
    let scale = 1.0 / FEAR.cross(ANGER).dot(third);
    let [fear, anger, other] =
        [ANGER.cross(third), third.cross(FEAR), FEAR.cross(ANGER)].map(|n| n.dot(point) * scale);
    if fear >= -ROUNDING && anger >= -ROUNDING {
        return [fear, anger, other].map(|level| if level > ROUNDING { level } else { 0.0 });
    }
    fit_faces(point, third, fear, anger)
}

#[cold]
fn fit_faces(point: Vec3, third: Vec3, fear: f32, anger: f32) -> [f32; 3] {
    // Outside the cone, the nearest point lies on a face that `point` is beyond.
    let (with_fear, with_anger) = (fit_pair(point, FEAR, third), fit_pair(point, ANGER, third));
    let explained = |[a, b]: [f32; 2], first: Vec3| point.dot(first * a + third * b);
    if fear >= 0.0 || anger < 0.0 && explained(with_fear, FEAR) >= explained(with_anger, ANGER) {
        [with_fear[0], 0.0, with_fear[1]]
    } else {
        [0.0, with_anger[0], with_anger[1]]
    }
}

/// Non-negative least squares on two directions of length 1.
#[inline(always)]
fn fit_pair(point: Vec3, first: Vec3, second: Vec3) -> [f32; 2] {
    let (p, q, overlap) = (point.dot(first), point.dot(second), first.dot(second));
    let scale = 1.0 / (1.0 - overlap * overlap);
    match [(p - overlap * q) * scale, (q - overlap * p) * scale] {
        [a, b] if a >= 0.0 && b >= 0.0 => [a, b],
        _ if p >= q => [p.max(0.0), 0.0],
        _ => [0.0, q.max(0.0)],
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_mixture_without_both_joy_and_sadness_reads_back(levels in [0.0f32..1.0, 0.0..1.0, -1.0..1.0]) {
            let given = Emotions::from([levels[0], levels[1], levels[2].max(0.0), (-levels[2]).max(0.0)]);
            prop_assert!(mixture(point(given)).distance(given) < 1e-4);
        }

        #[test]
        fn a_small_nudge_changes_the_reading_little(levels in [0.0f32..1.0, 0.0..1.0, 0.0..1.0, 0.0..1.0], nudge in [-0.01f32..0.01, -0.01..0.01, -0.01..0.01]) {
            let state = point(levels.into());
            let read = mixture(state + Vec3::from(nudge));
            prop_assert!(read.to_array().iter().all(|&level| level >= 0.0));
            prop_assert!(read.distance(mixture(state)) < 0.1);
        }
    }
}
