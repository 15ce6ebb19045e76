//! How one variant's runs went, over time and over the floor. Its sums are exact, so the order in
//! which runs finish changes nothing.

use crate::output::floor_maps::HeatMap;
use crate::output::occasion::Tally;
use crate::{Scene, Simulation};

/// The most points in time, and the least seconds between two.
const MOST_POINTS: f64 = 1200.0;
const FINEST: f64 = 1.0;

/// Something that is counted over time.
#[derive(Clone, Copy)]
pub(super) enum Series {
    There,
    Waiting,
    Afraid,
    Angry,
}

pub(super) struct Course {
    pub heat_map: HeatMap,
    interval: f64,
    /// At each point, each series summed over the runs.
    points: Vec<[u64; 4]>,
    /// The same at their ends, which stands for the points after them.
    end: [u64; 4],
    runs: u32,
}

impl Course {
    pub fn new(scene: &Scene) -> Self {
        Self {
            heat_map: HeatMap::new(&scene.layout()),
            interval: (scene.duration() / MOST_POINTS / FINEST).ceil().max(1.0) * FINEST,
            points: Vec::new(),
            end: [0; 4],
            runs: 0,
        }
    }

    /// Takes one run's start, and then each of its steps.
    pub fn record(&mut self, simulation: &Simulation) {
        self.heat_map.record(simulation);
        let is_due =
            simulation.world.env.clock.has_reached(self.points.len() as f64 * self.interval);
        if is_due || simulation.is_finished() {
            let Tally { there, afraid, angry, remaining, .. } = Tally::of(simulation);
            self.end =
                [there, if remaining > 0 { simulation.waiting.now } else { 0 }, afraid, angry];
            self.points.push(self.end);
        }
    }

    /// Adds a finished run.
    pub fn add(&mut self, run: &Self) {
        let sum = |a: [u64; 4], b: &[u64; 4]| std::array::from_fn(|n| a[n] + b[n]);
        self.points.resize(self.points.len().max(run.points.len()), self.end);
        for (n, point) in self.points.iter_mut().enumerate() {
            *point = sum(*point, run.points.get(n).unwrap_or(&run.end));
        }
        (self.end, self.runs) = (sum(self.end, &run.end), self.runs + 1);
        self.heat_map.add(&run.heat_map);
    }

    /// The same, with the map as a mean over the runs that were added.
    pub fn mean(mut self) -> Self {
        self.heat_map.divide(self.runs);
        self
    }

    /// A time a little after the last change.
    pub fn settled(&self) -> f64 {
        let last = self.points.iter().rposition(|point| *point != self.end).unwrap_or(0);
        1.05 * (last + 1) as f64 * self.interval
    }

    /// Time, and the mean count.
    pub fn line(&self, series: Series) -> Vec<[f64; 2]> {
        let mean = |sums: &[u64; 4]| sums[series as usize] as f64 / f64::from(self.runs);
        let points = self.points.iter().enumerate();
        points.map(|(n, sums)| [n as f64 * self.interval, mean(sums)]).collect()
    }
}
