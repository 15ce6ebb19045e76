//! How one architecture's runs went over time. Reads each step; keeps sums over the seeds.

use xxhash_rust::xxh3::Xxh3;

use crate::terms::clock::INSTANT;
use crate::{Emotion, Measure, Quality, Scene, Simulation};

/// Seconds between points, unless the scene is so long that it would have over `MOST_POINTS`.
const INTERVAL: f64 = 0.5;
const MOST_POINTS: f64 = 4000.0;
/// The most points in a plotted line.
const MOST_PLOTTED: usize = 160;
/// The most events that are marked.
const MOST_EVENTS: usize = 12;

/// Something that is followed over time.
#[derive(Clone, Copy)]
pub(super) enum Series {
    /// Its mean over those present.
    Emotion(Emotion),
    Consistency,
}

pub(super) struct MeanSeries {
    interval: f64,
    /// For each point and series, the sum over the runs that had a value there, and their number.
    sums: Vec<[(f64, usize); 5]>,
    runs: usize,
    /// The point that the run in hand comes to next, and its measures at the one before.
    next: usize,
    earlier: Quality,
    /// Of everyone's position at every point of every run.
    paths: Xxh3,
    /// When the first run's events fired, and their names.
    pub events: Vec<(f64, String)>,
}

impl MeanSeries {
    pub fn new(scene: &Scene) -> Self {
        Self {
            interval: (scene.duration() / MOST_POINTS / INTERVAL).ceil().max(1.0) * INTERVAL,
            sums: Vec::new(),
            runs: 0,
            next: 0,
            earlier: Quality::default(),
            paths: Xxh3::new(),
            events: Vec::new(),
        }
    }

    /// Takes each run's start, and then each of its steps.
    pub fn watch(&mut self, simulation: &Simulation) {
        if simulation.world.env.clock.steps == 0 {
            (self.runs, self.next, self.earlier) = (self.runs + 1, 0, Quality::default());
        }
        if simulation.time() + INSTANT >= self.next as f64 * self.interval {
            self.take_point(simulation);
        }
        if self.runs == 1 && simulation.is_finished() {
            let fired = simulation.timeline().take(MOST_EVENTS);
            let name =
                |name: &str, kind: &str| if name.is_empty() { kind } else { name }.to_owned();
            self.events = fired.map(|event| (event.time, name(event.name, event.kind))).collect();
        }
    }

    fn take_point(&mut self, simulation: &Simulation) {
        let (mut sums, count) = ([0.0f64; 4], simulation.people().len());
        for person in simulation.people_unordered() {
            let levels = person.emotions().to_array();
            sums = std::array::from_fn(|n| sums[n] + f64::from(levels[n]));
            self.paths.update(person.position().map(f64::to_le_bytes).as_flattened());
        }
        let quality = simulation.quality().unwrap_or_default();
        let consistency = quality.since(&self.earlier).get(Measure::Consistency);
        let means = sums.map(|sum| (count > 0).then(|| sum / count as f64));
        self.sums.resize(self.sums.len().max(self.next + 1), Default::default());
        for (sum, value) in
            self.sums[self.next].iter_mut().zip(means.into_iter().chain([consistency]))
        {
            *sum = value.map_or(*sum, |value| (sum.0 + value, sum.1 + 1));
        }
        (self.next, self.earlier) = (self.next + 1, quality);
    }

    /// Equal for two architectures if everyone walked the same way under both.
    pub fn paths(&self) -> u64 {
        self.paths.digest()
    }

    /// The mean over seeds against time. It has a gap wherever most seeds have no value.
    pub fn line(&self, series: Series) -> Vec<[f64; 2]> {
        let series = if let Series::Emotion(emotion) = series { emotion as usize } else { 4 };
        let point = |(n, sums): (usize, &[(f64, usize); 5])| {
            let (sum, runs) = sums[series];
            [
                n as f64 * self.interval,
                if 2 * runs >= self.runs { sum / runs as f64 } else { f64::NAN },
            ]
        };
        let stride = self.sums.len().div_ceil(MOST_PLOTTED).max(1);
        self.sums.iter().enumerate().step_by(stride).map(point).collect()
    }
}
