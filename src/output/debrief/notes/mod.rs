//! What is noted of a run as it goes, for its debrief.

mod moments;
mod passages;
mod paths;
mod roll_call;
mod time_series;

use crate::output::floor_maps::{HeatMap, MOST_DOTS};
use crate::run::Simulation;
use crate::scene::Layout;
pub(super) use moments::{Look, Moment, Moments, Occurrence};
pub(super) use passages::{PassageUse, Passages};
pub(super) use paths::{Paths, Waypoint};
pub(super) use roll_call::RollCall;
pub(super) use time_series::{Sample, TimeSeries};

pub(super) struct Notes {
    /// The crowd and place on the maps of those there at the start, or of an even share of them.
    pub start: Vec<(usize, [f64; 2])>,
    pub heat_map: HeatMap,
    pub passages: Passages,
    pub time_series: TimeSeries,
    pub moments: Moments,
    pub paths: Paths,
    pub roll_call: RollCall,
    last_step: Option<u64>,
}

impl Notes {
    pub fn new(simulation: &Simulation, layout: &Layout) -> Self {
        let (heat_map, people) = (HeatMap::new(layout), simulation.people());
        let shown = people.clone().step_by(people.len().div_ceil(MOST_DOTS).max(1));
        Self {
            start: shown
                .map(|one| (one.crowd(), heat_map.place(one.storey(), one.position())))
                .collect(),
            heat_map,
            passages: Passages::new(&simulation.world),
            time_series: TimeSeries::new(simulation),
            moments: Moments::default(),
            paths: Paths::default(),
            roll_call: RollCall::default(),
            last_step: None,
        }
    }

    /// Takes each step once, however often it is called.
    pub fn record(&mut self, simulation: &Simulation) {
        let clock = simulation.world.env.clock;
        if self.last_step.replace(clock.steps) == Some(clock.steps) {
            return;
        }
        self.heat_map.record(simulation);
        self.passages.record(&simulation.world);
        self.time_series.record(simulation, &self.passages);
        if clock.is_regrouping() {
            self.moments.record(simulation, &self.heat_map);
            self.paths.record(simulation);
            self.roll_call.record(simulation);
        }
    }

    /// Makes the present moment the last.
    pub fn close(&mut self, simulation: &Simulation) {
        self.time_series.close(simulation, &self.passages);
        self.moments.close(simulation, &self.heat_map);
        self.paths.record(simulation);
        self.roll_call.record(simulation);
    }
}
