//! furor from outside: one module for each promise, all in one binary so that it links once.

#[cfg(feature = "cli")]
mod starting;
