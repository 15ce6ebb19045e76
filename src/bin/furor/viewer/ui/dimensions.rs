//! A shape's place and size, as numbers to type.

use egui::Ui;
use glam::DVec2;

use super::{theme, values};
use crate::viewer::editor::form::Number;
use crate::viewer::editor::{Shape, Strip};

const PLACE: Number = Number { unit: Some("m"), ..Number::ANY };
const SIZE: Number = Number { range: [0.05, 10_000.0], ..PLACE };
const ANGLE: Number = Number { range: [-180.0, 180.0], unit: Some("°"), is_whole: false };

/// Named numbers, two to a row. Gives them all once one is changed.
fn numbers<const N: usize>(ui: &mut Ui, all: [(&str, Number, f64); N]) -> Option<[f64; N]> {
    let (mut values, mut has_changed) = (all.map(|(_, _, value)| value), false);
    let half = (ui.available_width() - 6.0) / 2.0;
    for (pair, values) in all.chunks(2).zip(values.chunks_mut(2)) {
        ui.horizontal(|ui| {
            for (&(name, form, _), value) in pair.iter().zip(values) {
                theme::cell(ui, half, |ui| {
                    theme::cell(ui, 44.0, |ui| theme::note(ui, name));
                    let typed = values::number(ui, form, (*value * 1000.0).round() / 1000.0);
                    has_changed |= typed.map(|new| *value = new).is_some();
                });
            }
        });
    }
    has_changed.then_some(values)
}

/// Gives the shape as it has been changed.
pub fn show(ui: &mut Ui, shape: &Shape) -> Option<Shape> {
    if let &Shape::Circle(centre, radius) = shape {
        let [x, y, radius] = numbers(
            ui,
            [("x", PLACE, centre.x), ("y", PLACE, centre.y), ("radius", SIZE, radius)],
        )?;
        return Some(Shape::Circle(DVec2::new(x, y), radius));
    }
    if let Some(strip) = Strip::of(shape).filter(|_| matches!(shape, Shape::Polygons(_))) {
        let Strip { from, width, .. } = strip;
        let [x, y, length, across, angle] = numbers(
            ui,
            [
                ("x", PLACE, from.x),
                ("y", PLACE, from.y),
                ("length", SIZE, strip.length()),
                ("width", SIZE, width.abs()),
                ("angle", ANGLE, strip.way().to_angle().to_degrees()),
            ],
        )?;
        let from = DVec2::new(x, y);
        let to = from + length * DVec2::from_angle(angle.to_radians());
        return Some(Strip { from, to, width: across.copysign(width) }.polygon());
    }
    let [low, high] = shape.bounds();
    let size = high - low;
    let whole = numbers(
        ui,
        [
            ("left", PLACE, low.x),
            ("bottom", PLACE, low.y),
            ("width", SIZE, size.x),
            ("depth", SIZE, size.y),
        ],
    );
    let stretched = whole
        .map(|[x, y, width, depth]| shape.stretched(DVec2::new(x, y), DVec2::new(width, depth)));
    if matches!(shape, Shape::Rect(_)) {
        return stretched;
    }
    let corners = ui.collapsing("Corners", |ui| {
        let typed = shape.handles().into_iter().enumerate().filter_map(|(index, corner)| {
            let [x, y] = numbers(ui, [("x", PLACE, corner.x), ("y", PLACE, corner.y)])?;
            Some(shape.with_handle_at(index, DVec2::new(x, y)))
        });
        typed.last()
    });
    stretched.or(corners.body_returned.flatten())
}
