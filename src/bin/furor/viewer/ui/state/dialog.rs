//! Which question has taken over the window.

use egui::TextureHandle;

use super::browser::Browser;
use super::pending::Destination;
use crate::viewer::editor::import::Import;
use crate::viewer::export::Export;
use crate::viewer::work::recovery::Orphan;

pub enum Dialog {
    Gallery,
    Files(Browser),
    /// Whether each architecture is chosen.
    Compare(Vec<bool>),
    /// The same for each option.
    Options(Vec<bool>),
    Unsaved(Destination),
    /// What is unsaved, and what can be brought back.
    Versions,
    /// None once it is answered.
    Recovered(Option<Orphan>),
    Plan(Box<PlanDialog>),
    Export(Export),
    Help,
}

pub struct PlanDialog {
    pub import: Import,
    /// Whether it is the plan of the storey in hand, and not that of a new scene.
    pub is_in_use: bool,
    pub picture: Option<TextureHandle>,
    /// The layer under the pointer.
    pub pointed: Option<usize>,
}
