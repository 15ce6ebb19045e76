//! Crowd pressure, after Helbing, Johansson and Al-Abideen, "Dynamics of crowd disasters": the density
//! times the variance, over time, of the local velocity. It tells a crowd that surges to and fro from
//! one that is only dense. Reads the bodies twice a second.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2, Vec4, Vec4Swizzles};

use crate::people::People;

/// The crowd pressure, per s², from which those authors found a crowd turbulent.
pub(crate) const TURBULENT: f32 = 0.02;

// The rest are our choices.
/// Metres along a square of floor. The local velocity of one is the mean of those who are less than
/// that from its middle each way, the nearer weighing more: much as the authors' Gaussian of 1 m does.
pub(super) const SQUARE: f32 = 1.5;
/// It is taken only of those at so many people per m², if they weigh as so many. In a thinner crowd
/// velocities vary because people choose to.
pub(crate) const DENSE: f32 = 4.0;
const FEWEST: f32 = 8.0;
/// The samples in a row over which the variance is taken: 5 s.
const WINDOW: usize = 10;

pub(super) type Square = [i32; 2];

pub(super) fn square_of(p: Vec2) -> Square {
    (p / SQUARE).floor().as_ivec2().into()
}

/// The last samples of one square, which has been dense in all of them.
#[derive(Clone, Copy, Default)]
struct History {
    /// The local velocity and density, the newest first.
    samples: [(Vec2, f32); WINDOW],
    count: usize,
}

impl History {
    fn with(mut self, velocity: Vec2, density: f32) -> Self {
        self.samples.rotate_right(1);
        (self.samples[0], self.count) = ((velocity, density), WINDOW.min(self.count + 1));
        self
    }

    fn pressure(&self) -> f32 {
        if self.count < WINDOW {
            return 0.0;
        }
        let (samples, share) = (self.samples.iter(), 1.0 / WINDOW as f32);
        let mean = samples.clone().map(|sample| sample.0).sum::<Vec2>() * share;
        let density = samples.clone().map(|sample| sample.1).sum::<f32>() * share;
        density * samples.map(|sample| sample.0.distance_squared(mean)).sum::<f32>() * share
    }
}

#[derive(Clone, Default)]
pub(crate) struct CrowdPressure {
    /// Each with its pressure now.
    squares: BTreeMap<Square, (History, f32)>,
    peak: f32,
}

impl CrowdPressure {
    pub(super) fn sample(&mut self, people: &People) {
        let renew = |(square, sum): (Square, Vec4)| {
            let history = self.squares.get(&square).map_or_else(History::default, |old| old.0);
            let history = history.with(sum.xy() / sum.w, sum.z / sum.w);
            (square, (history, history.pressure()))
        };
        self.squares =
            sums(people).into_iter().filter(|(_, sum)| sum.w >= FEWEST).map(renew).collect();
        self.peak = self.squares.values().fold(self.peak, |peak, square| peak.max(square.1));
    }

    /// Per s², at the last sample; 0 where the crowd has not been dense for long enough.
    pub fn at(&self, p: Vec2) -> f32 {
        self.squares.get(&square_of(p)).map_or(0.0, |square| square.1)
    }

    /// The highest anywhere so far.
    pub(super) fn peak(&self) -> f32 {
        self.peak
    }
}

/// By square: the weighted sums of velocity, of density and of the weights, over those who are dense.
fn sums(people: &People) -> BTreeMap<Square, Vec4> {
    // Everyone stands between the middles of four squares, and is first counted under the lowest.
    let (bodies, mut between) = (&people.bodies, BTreeMap::<Square, [Vec4; 4]>::new());
    let dense = people.select(|slot| {
        let place = bodies.position[slot] / SQUARE - 0.5;
        (bodies.density[slot] >= DENSE).then(|| (place.floor().as_ivec2().to_array(), place, slot))
    });
    for run in dense.chunk_by(|one, next| one.0 == next.0) {
        let sums = between.entry(run[0].0).or_default();
        for &(square, place, slot) in run {
            let (Vec2 { x, y }, own) =
                (place - IVec2::from(square).as_vec2(), bodies.velocity[slot]);
            let weights = [(1.0 - x) * (1.0 - y), x * (1.0 - y), (1.0 - x) * y, x * y];
            for (sum, weight) in sums.iter_mut().zip(weights) {
                *sum += weight * own.extend(bodies.density[slot]).extend(1.0);
            }
        }
    }
    let mut all = BTreeMap::new();
    for ([x, y], sums) in between {
        for (square, sum) in [[x, y], [x + 1, y], [x, y + 1], [x + 1, y + 1]].into_iter().zip(sums)
        {
            *all.entry(square).or_default() += sum;
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After 5 s in which nine people at 6 per m² have this velocity, by sample and by person.
    fn pressure(velocity: impl Fn(usize, usize) -> Vec2) -> f32 {
        let (here, mut watch) = (Vec2::splat(0.7), CrowdPressure::default());
        let mut people = People::standing([(here, 0); 9]);
        people.bodies.density.fill(6.0);
        for sample in 0..WINDOW {
            assert_eq!(watch.peak(), 0.0);
            (0..9).for_each(|slot| people.bodies.velocity[slot] = velocity(sample, slot));
            watch.sample(&people);
        }
        assert_eq!(watch.at(here), watch.peak());
        watch.peak()
    }

    #[test]
    fn it_is_density_times_the_variance_of_the_crowd_s_own_velocity() {
        let to_and_fro = |n: usize| Vec2::X * if n.is_multiple_of(2) { 0.1 } else { -0.1 };
        let surging = pressure(|sample, _| Vec2::Y + to_and_fro(sample));
        assert!((surging / (6.0 * 0.01) - 1.0).abs() < 1e-3, "{surging}");
        assert!(pressure(|_, person| Vec2::Y + to_and_fro(person)) < 1e-9);
    }
}
