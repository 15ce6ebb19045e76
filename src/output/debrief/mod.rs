//! The record of a run: its data files, and `report.html`, the debrief that goes to a client. It only
//! ever reads the run, and what it gathers for the report does not grow with the run's length.

mod accounts;
mod acts;
mod attack;
mod charts;
mod doors;
mod exercise;
mod finished_run;
mod hazards;
mod inner_life;
mod maps;
mod notes;
mod opening;
mod page;
mod recorder;
mod rerun;
mod stairs;
mod tables;
mod timeline;

pub use recorder::Recorder;
