//! One module for each command: its arguments, and what it prints.

pub mod check;
pub mod compare;
pub mod completions;
mod experiment;
pub mod explain;
pub mod list;
pub mod new;
pub mod options;
pub mod render;
pub mod run;
pub mod schema;
pub mod sweep;
#[cfg(feature = "viewer")]
pub mod view;
