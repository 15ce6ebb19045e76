//! The picture that is traced over in the editor.

use egui::TextureHandle;
use glam::DVec2;

use crate::viewer::editor::Tracing;

pub struct Underlay {
    pub tracing: Tracing,
    pub texture: TextureHandle,
    pub opacity: f32,
    /// The points clicked so far, while its scale is being set.
    pub ruler: Option<Vec<DVec2>>,
    /// The distance between the ruler's two points.
    pub metres: f64,
}

impl Underlay {
    pub fn bounds(&self) -> [DVec2; 2] {
        self.tracing.bounds
    }
}
