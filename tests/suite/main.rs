//! furor from outside: one module for each promise, all in one binary so that it links once.

mod embedding;
mod experiments;
mod mangled;
mod measures;
mod minds;
mod random_scenes;
#[cfg(feature = "cli")]
mod starting;

mod architectures;
mod contagion;
mod determinism;
mod drills;
mod explaining;
mod feeling;
mod folders;
mod layout;
mod mistakes;
mod overlay;
#[cfg(feature = "cli")]
mod plans;
#[cfg(feature = "cli")]
mod program;
mod scenarios;
mod sleep;
mod spellings;
mod stored;
mod storeys;
mod walking;
mod ways;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod window;
