//! Counts and mean feelings over time. When the series is full it drops every other sample and goes on
//! at half the rate, so a run of any length fits.

use super::passages::Passages;
use crate::output::occasion::Tally;
use crate::run::Simulation;
use crate::terms::Emotions;

/// Seconds between samples, at first.
const INTERVAL: f64 = 0.5;
const MOST_SAMPLES: usize = 600;
/// The most crowds whose feelings are followed. The largest are chosen.
const MOST_CROWDS: usize = 12;

pub(crate) struct Sample {
    pub time: f64,
    pub inside: u64,
    pub public: Tally,
    /// How many of the public wait.
    pub waiting: u64,
    /// How many have passed each door, and have left by each exit.
    pub by_door: Vec<u64>,
    pub by_exit: Vec<u64>,
    /// How many have passed each flight, and how many queue for each stair.
    pub passed: Vec<u64>,
    pub queues: Vec<u32>,
    /// The mean feeling of each crowd followed, while any of it is on the floor.
    pub feelings: Vec<Option<Emotions>>,
}

pub(crate) struct TimeSeries {
    /// Never empty, once the first has been recorded.
    pub samples: Vec<Sample>,
    /// The indices of the crowds followed, in the scene's order.
    pub crowds: Vec<usize>,
    interval: f64,
    due: f64,
}

impl TimeSeries {
    pub fn new(simulation: &Simulation) -> Self {
        let world = &simulation.world;
        let all = &world.env.setup.crowds;
        let mut crowds: Vec<usize> = (0..all.len()).collect();
        crowds.sort_by_key(|&crowd| std::cmp::Reverse(all[crowd].count));
        crowds.truncate(MOST_CROWDS);
        crowds.sort_unstable();
        Self { samples: Vec::new(), crowds, interval: INTERVAL, due: 0.0 }
    }

    pub fn record(&mut self, simulation: &Simulation, passages: &Passages) {
        let (world, now) = (&simulation.world, simulation.time());
        if !world.env.clock.has_reached(self.due) {
            return;
        }
        if self.samples.len() == MOST_SAMPLES {
            // In place, so that a long run asks for no more memory.
            let mut is_dropped = true;
            self.samples.retain(|_| {
                is_dropped = !is_dropped;
                !is_dropped
            });
            self.interval *= 2.0;
        }
        self.samples.push(self.sample(simulation, passages));
        self.due = ((now / self.interval).round() + 1.0) * self.interval;
    }

    /// Makes the present moment the last sample.
    pub fn close(&mut self, simulation: &Simulation, passages: &Passages) {
        self.samples.pop_if(|last| last.time == simulation.time());
        self.samples.push(self.sample(simulation, passages));
    }

    fn sample(&self, simulation: &Simulation, passages: &Passages) -> Sample {
        let world = &simulation.world;
        let mut sums = vec![([0.0f64; 4], 0u32); world.env.setup.crowds.len()];
        let felt = world.emotion.felt();
        for slot in world.people.present() {
            let (sum, people) = &mut sums[usize::from(world.people.crowd[slot])];
            sum.iter_mut()
                .zip(felt[slot].to_array())
                .for_each(|(sum, level)| *sum += f64::from(level));
            *people += 1;
        }
        let mean = |(sum, people): ([f64; 4], u32)| {
            (people > 0).then(|| sum.map(|sum| (sum / f64::from(people)) as f32).into())
        };
        Sample {
            time: world.env.clock.time(),
            inside: world.people.by_id().len() as u64,
            public: Tally::of(simulation),
            waiting: simulation.waiting.now,
            by_door: passages.doors.iter().map(|door| door.people).collect(),
            by_exit: world.departures.by_exit.clone(),
            passed: world.movement.passed().to_vec(),
            queues: simulation.stairs.queues().collect(),
            feelings: self.crowds.iter().map(|&crowd| mean(sums[crowd])).collect(),
        }
    }

    /// The seconds over which flows are averaged: long enough to smooth out single people.
    pub fn window(&self) -> f64 {
        20.0 * self.interval
    }

    /// Time and people a minute, from a running `count`, each over the `window` before that time.
    pub fn rate(&self, count: impl Fn(&Sample) -> u64) -> Vec<[f64; 2]> {
        let flow = |sample: &Sample| {
            let from =
                self.samples.partition_point(|one| one.time < sample.time - self.window() - 1e-3);
            let people = count(sample).saturating_sub(count(&self.samples[from]));
            [sample.time, 60.0 * people as f64 / self.window()]
        };
        self.samples.iter().map(flow).collect()
    }
}
