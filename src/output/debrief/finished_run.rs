//! What the debrief's page, charts, maps and tables are all made from.

use super::heat_map::HeatMap;
use super::time_series::TimeSeries;
use crate::run::{Simulation, Summary};
use crate::scene::Layout;

/// A finished run, and all that is known of it.
pub(super) struct FinishedRun<'a> {
    pub simulation: &'a Simulation,
    pub summary: &'a Summary,
    pub layout: Layout,
    pub time_series: &'a TimeSeries,
    pub heat_map: &'a HeatMap,
}
