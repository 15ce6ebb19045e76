//! Reads an architecture's fields, and draws how it wires the three systems of a group of three.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};
use furor::Architecture;

use super::theme;

/// Points.
const ROW: f32 = 42.0;
const NODE: f32 = 7.0;

pub fn tooltip(ui: &mut Ui, architecture: &Architecture) {
    ui.set_width(250.0);
    diagram(ui, architecture);
}

pub fn diagram(ui: &mut Ui, architecture: &Architecture) {
    let fields = architecture.fields();
    let is = |key: &str, value: &str| fields.iter().any(|(k, v)| *k == key && v == value);
    let (is_shared, is_led) = (is("state", "shared"), is("appraisal", "leader"));
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 2.0 * ROW + 48.0), Sense::hover());
    let lines: Vec<_> = fields.iter().map(|(key, value)| format!("{key} = {value}")).collect();
    response.on_hover_text(lines.join("\n"));

    let (painter, font) = (ui.painter(), FontId::proportional(12.0));
    painter.rect_filled(rect, 6.0, theme::BACKGROUND);
    let node = |row: u8, person: u8| {
        pos2(
            rect.right() - 28.0 - 48.0 * f32::from(2 - person),
            rect.top() + 31.0 + ROW * f32::from(row),
        )
    };
    for (row, name) in (0..).zip(["appraisal", "maintenance", "behaviour"]) {
        let place = pos2(rect.left() + 10.0, node(row, 0).y);
        painter.text(place, Align2::LEFT_CENTER, name, font.clone(), theme::MUTED);
    }
    let title = if is_led { "leader" } else { "three people" };
    painter.text(node(0, 1) - vec2(0.0, 18.0), Align2::CENTER_CENTER, title, font, theme::MUTED);

    for person in 0..3 {
        let (state, is_heard) =
            (node(1, if is_shared { 1 } else { person }), !is_led || person == 1);
        let tone = if is_heard && !is_shared { theme::MUTED } else { theme::ACCENT };
        arrow(painter, node(0, if is_led { 1 } else { person }), state, tone);
        arrow(
            painter,
            state,
            node(2, person),
            if is_shared { theme::ACCENT } else { theme::MUTED },
        );
        appraiser(painter, node(0, person), is_heard, is("followers", "stopped"));
        painter.circle_filled(state, NODE + if is_shared { 2.0 } else { 0.0 }, theme::ACCENT);
        painter.circle_filled(node(2, person), NODE, theme::TEXT);
    }
    for (one, other) in [(0, 1), (1, 0), (1, 2), (2, 1)] {
        if is("communication", "appraisals") {
            arrow(painter, node(0, one), node(1, if is_shared { 1 } else { other }), theme::ACCENT);
        } else if is("communication", "states") {
            arrow(painter, node(1, if is_shared { 1 } else { one }), node(0, other), theme::ACCENT);
        } else if !is("communication", "none") {
            // A contagion model goes from what one shows to the other's state.
            arrow(painter, node(2, one), node(1, if is_shared { 1 } else { other }), theme::ACCENT);
        }
        if !is_shared && !is("pull", "0") {
            arrow(painter, node(1, one), node(1, other), theme::ACCENT);
        }
        if fields.iter().any(|(key, _)| *key == "overlay") {
            arrow(painter, node(1, one), node(2, other), theme::ACCENT);
        }
    }
}

/// Full if it is heard, hollow if it runs unused, and crossed out if it is stopped.
fn appraiser(painter: &Painter, centre: Pos2, is_heard: bool, is_stopped: bool) {
    let (cross, stroke) =
        (Rect::from_center_size(centre, vec2(NODE, NODE)), Stroke::new(1.2, theme::MUTED));
    if is_heard {
        painter.circle_filled(centre, NODE, theme::TEXT);
        return;
    }
    painter.circle_stroke(centre, NODE, stroke);
    if is_stopped {
        painter.line_segment([cross.left_top(), cross.right_bottom()], stroke);
        painter.line_segment([cross.left_bottom(), cross.right_top()], stroke);
    }
}

fn arrow(painter: &Painter, from: Pos2, to: Pos2, tone: Color32) {
    pointer(painter, from, to, NODE + 3.0, tone);
}

/// An arrow that stops `gap` points short of both its ends.
pub fn pointer(painter: &Painter, from: Pos2, to: Pos2, gap: f32, tone: Color32) {
    let way = (to - from).normalized();
    let (tip, barb) = (to - gap * way, 3.0 * way.rot90());
    painter.line_segment([from + gap * way, tip - 3.0 * way], (1.3, tone));
    let head = vec![tip, tip - 6.0 * way - barb, tip - 6.0 * way + barb];
    painter.add(Shape::convex_polygon(head, tone, Stroke::NONE));
}
