//! Shades a heat map's squares in classes of one quantity.

use super::heat_map::{HeatMap, Square};
use super::plan::plan;
use crate::analysis::measures::crowd_pressure::TURBULENT;
use crate::output::charts::{Colour, Map};

/// The colours run from light to dark. All are from Brewer's ColorBrewer.
#[derive(Clone, Copy)]
pub(crate) struct Shading {
    pub title: &'static str,
    colours: &'static [Colour],
    /// Of one class. The last has no upper end.
    width: f32,
    unit: &'static str,
    value: fn(&Square) -> f32,
}

impl Shading {
    pub const PRESSURE: Self = Self {
        title: "Peak crowd pressure",
        colours: &["#ffffcc", "#a1dab4", "#41b6c4", "#2c7fb8", "#253494"],
        width: TURBULENT / 2.0,
        unit: " per s²",
        value: |square| square.pressure,
    };
    pub const FEAR: Self = Self {
        title: "Peak fear",
        colours: &["#f2f0f7", "#cbc9e2", "#9e9ac8", "#756bb1", "#54278f"],
        width: 0.2,
        unit: "",
        value: |square| square.fear,
    };
    pub const ANGER: Self = Self {
        title: "Peak anger",
        colours: &["#fee5d9", "#fcae91", "#fb6a4a", "#de2d26", "#a50f15"],
        value: |square| square.anger,
        ..Self::FEAR
    };

    /// The darkest class is that of a `crush`, in people per m².
    pub fn density(crush: f32) -> Self {
        Self {
            title: "Peak density",
            colours: &["#ffffcc", "#ffeda0", "#fed976", "#feb24c", "#fd8d3c", "#bd0026"],
            width: crush / 5.0,
            unit: " per m²",
            value: |square| square.density,
        }
    }

    /// Whether any square is above the lowest class.
    pub fn shows(&self, heat_map: &HeatMap) -> bool {
        !heat_map.rectangles(|square| (self.value)(square) >= self.width).is_empty()
    }

    pub fn map(&self, heat_map: &HeatMap, pixels: f64) -> Map {
        let Self { title, colours, width, unit, value } = *self;
        let (mut map, last) = (plan(&heat_map.arrangement, title, pixels, &[]), colours.len() - 1);
        let bound = |class: usize| (class as f32 * width * 100.0).round() / 100.0;
        for (class, &colour) in colours.iter().enumerate() {
            let is_in = |square: &Square| ((value(square) / width) as usize).min(last) == class;
            map.shade(&heat_map.rectangles(is_in), colour);
            let meaning = match class == last {
                true => format!("{}+{unit}", bound(class)),
                false => format!("{}–{}", bound(class), bound(class + 1)),
            };
            map.key(&meaning, colour);
        }
        map
    }
}
