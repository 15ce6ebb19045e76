//! What the debrief's page, charts, maps and tables are all made from.

use super::notes::Notes;
use crate::output::occasion::Occasion;
use crate::run::{Simulation, Summary};
use crate::scene::Layout;
use crate::setup::Setup;
use crate::{ActRecord, Error};

/// A finished run, and all that is known of it.
pub(super) struct FinishedRun<'a> {
    pub simulation: &'a Simulation,
    pub setup: &'a Setup,
    pub summary: &'a Summary,
    pub layout: Layout,
    pub occasion: Occasion,
    pub notes: &'a Notes,
    pub acts: Vec<ActRecord>,
    /// The same run had the trainee done nothing, if the trainee did anything.
    pub idle: Option<Summary>,
    /// The file that holds the scene as it ran, or why there is none.
    pub scene_file: Result<&'a str, Error>,
}
