//! The picture that is traced over in the editor.

use std::path::PathBuf;

use egui::TextureHandle;
use furor::Error;
use glam::DVec2;

pub struct Underlay {
    /// The last file that was read.
    pub picture: Option<(PathBuf, Result<TextureHandle, Error>)>,
    pub opacity: f32,
    /// The points clicked so far, while its scale is being set.
    pub ruler: Option<Vec<DVec2>>,
    /// The distance between the ruler's two points.
    pub metres: f64,
}

impl Default for Underlay {
    fn default() -> Self {
        Self { picture: None, opacity: 0.6, ruler: None, metres: 10.0 }
    }
}
