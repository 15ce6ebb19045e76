//! What each panel remembers between frames. Nothing here draws, or knows of the studio.

pub mod browser;
pub mod dialog;
pub mod director;
pub mod drawing;
pub mod gallery;
pub mod mode;
pub mod pending;
pub mod toolbar;
pub mod underlay;
pub mod why;
