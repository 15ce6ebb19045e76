//! furor from outside: one module for each promise, all in one binary so that it links once.

mod experiments;
mod measures;
#[cfg(feature = "cli")]
mod starting;
