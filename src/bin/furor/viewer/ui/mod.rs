//! The window's panels. `state/` and the `Studio` hold what lasts between frames. Each other file
//! draws a part of the window from the session's reports and the document, and sends requests and edits.

mod bar;
mod captions;
mod cards;
mod changes;
mod comparison;
mod contents;
mod dialogs;
mod dimensions;
mod directing;
mod drawing;
mod exporting;
mod files;
mod form;
mod gallery;
mod goal;
mod importing;
mod inspector;
mod keys;
mod layout;
mod legend;
mod lesson;
mod marks;
mod messages;
mod objectives;
mod people;
mod properties;
mod runs;
mod scatter;
mod stage;
mod state;
mod storeys;
mod studio;
pub mod theme;
mod timeline;
mod trainee;
mod training;
mod underlay;
mod values;
mod versions;
mod why;
mod wiring;
mod work;

pub use studio::{Launch, Studio};
