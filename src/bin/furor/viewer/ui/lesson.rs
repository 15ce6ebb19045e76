//! A scene's lesson: the line on what to watch above the runs, and its measures on each of them.

use egui::{Align2, FontId, Painter, Rect, Ui, vec2};

use super::state::gallery;
use super::state::mode::Mode;
use super::state::pending::Destination;
use super::{Studio, theme};
use crate::viewer::scenery::Scenery;
use crate::viewer::session::record::Reading;

impl Studio {
    /// Writes the line at the top of `area`, and gives what is left of that. One of a series of lessons
    /// has a button for the next.
    pub(super) fn lesson_banner(&mut self, ui: &mut Ui, area: Rect) -> Rect {
        const MARGIN: f32 = 11.0;
        const BUTTON: egui::Vec2 = vec2(150.0, 28.0);
        let lesson = self.report.as_ref().and_then(|report| report.scenery.scene.lesson());
        let Some(lesson) =
            lesson.filter(|lesson| !lesson.watch.is_empty() && self.mode == Mode::Watch)
        else {
            return area;
        };
        let document = &self.work.document;
        let series = document.path().to_str().and_then(gallery::find);
        let series = series.filter(|(section, _)| section.is_series && document.file().is_none());
        let width = area.width() - 3.0 * MARGIN - series.map_or(0.0, |_| BUTTON.x + MARGIN);
        let text = ui.painter().layout(
            lesson.watch.clone(),
            FontId::proportional(15.0),
            theme::TEXT,
            width,
        );
        let height = (text.size().y.max(34.0) + 2.0 * MARGIN).min(area.height() / 3.0);
        let (strip, rest) = area.split_top_bottom_at_y(area.top() + height);
        let corner = strip.left_center() + vec2(1.5 * MARGIN, -text.size().y / 2.0);
        ui.painter_at(strip).galley(corner, text, theme::TEXT);
        if let Some((section, place)) = series {
            let next = (place + 1) % section.scenes.len();
            let name = format!("Next: {} of {}", next + 1, section.scenes.len());
            let rect =
                Rect::from_min_size(strip.right_top() + vec2(-MARGIN - BUTTON.x, 14.0), BUTTON);
            if ui.put(rect, theme::button(name, true)).clicked() {
                self.ask_to_leave(Destination::BuiltIn(section.scenes[next], Mode::Watch));
            }
        }
        rest
    }
}

/// The lesson's measures of one run so far, in a row in the pane's corner.
pub fn measures(painter: &Painter, pane: Rect, scenery: &Scenery, reading: &Reading) {
    let Some(lesson) = scenery.scene.lesson() else { return };
    let size = if pane.height() < 240.0 { 13.0 } else { 19.0 };
    let whose = lesson.crowd.map(|crowd| format!("{}: ", scenery.layout().crowds[crowd].name));
    let (mut pen, mut whose) = (pane.left_bottom() + vec2(6.0, -6.0), whose);
    for (measure, value) in lesson.measures.iter().zip(reading.taught) {
        let name = whose.take().unwrap_or_default() + &measure.name().replace('_', " ");
        let name = painter.layout_no_wrap(name, FontId::proportional(12.5), theme::MUTED);
        let value =
            painter.layout_no_wrap(theme::measure(value), FontId::proportional(size), theme::TEXT);
        let plate = vec2(name.size().x + value.size().x + 22.0, value.size().y + 6.0);
        if pen.x + plate.x > pane.right() && pen.x > pane.left() + 6.0 {
            pen = egui::pos2(pane.left() + 6.0, pen.y - plate.y - 3.0);
        }
        let plate = Align2::LEFT_BOTTOM.anchor_size(pen, plate);
        painter.rect_filled(plate, 5.0, theme::PANEL.gamma_multiply(0.9));
        let (left, right) =
            (plate.left_center() + vec2(8.0, 0.0), plate.right_center() - vec2(8.0, 0.0));
        painter.galley(Align2::LEFT_CENTER.anchor_size(left, name.size()).min, name, theme::MUTED);
        painter.galley(
            Align2::RIGHT_CENTER.anchor_size(right, value.size()).min,
            value,
            theme::TEXT,
        );
        pen.x = plate.right() + 4.0;
    }
}
