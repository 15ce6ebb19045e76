//! The small widgets that the panels share.

use egui::{
    Align, Align2, Color32, FontId, Frame, Layout, Painter, Pos2, Rect, Response, RichText, Sense,
    Ui, UiBuilder, Vec2, vec2,
};
use furor::{Emotion, Emotions};

use super::look::{ACCENT, BACKGROUND, CHOSEN, MUTED, PANEL, RAISED, RULE, TEXT, emotion};

/// The least size of a dialog's button.
pub const ANSWER: Vec2 = vec2(86.0, 30.0);

pub fn panel(across: i8, down: i8) -> Frame {
    Frame::new().fill(PANEL).inner_margin(egui::Margin::symmetric(across, down))
}

/// A button that stands out if it is the one chosen, or the one to press.
pub fn button(text: impl Into<egui::WidgetText>, stands_out: bool) -> egui::Button<'static> {
    let button = egui::Button::new(text);
    if stands_out { button.fill(CHOSEN) } else { button }
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text.to_uppercase()).size(11.0).extra_letter_spacing(1.2).color(MUTED));
}

pub fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).size(12.5).color(MUTED))
}

/// A name on the left and its value on the right.
pub fn row(ui: &mut Ui, name: &str, value: impl Into<String>) -> Response {
    let row = ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 15.0),
        Layout::left_to_right(Align::Min),
        |ui| {
            note(ui, name);
            let value = egui::Label::new(RichText::new(value).size(12.5)).wrap();
            ui.with_layout(Layout::top_down(Align::Max), |ui| ui.add(value));
        },
    );
    row.response
}

/// A labelled bar for a value from 0 to 1, or from -1 to 1 if it `is_signed`.
pub fn meter(ui: &mut Ui, name: &str, value: f32, is_signed: bool, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 13.0), Sense::hover());
    let (painter, font) = (ui.painter(), FontId::proportional(12.5));
    painter.text(rect.left_center(), egui::Align2::LEFT_CENTER, name, font.clone(), MUTED);
    painter.text(
        rect.right_center(),
        egui::Align2::RIGHT_CENTER,
        format!("{value:.2}"),
        font,
        TEXT,
    );
    let indent = if is_signed { 112.0 } else { 58.0 };
    let rail = Rect::from_min_max(rect.min + vec2(indent, 4.0), rect.max - vec2(38.0, 3.0));
    let (zero, full) = if is_signed { (0.5, 0.5) } else { (0.0, 1.0) };
    let bar = Rect::from_two_pos(
        rail.lerp_inside(vec2(zero, 0.0)),
        rail.lerp_inside(vec2(zero + full * value, 1.0)),
    );
    painter.rect_filled(rail, 3.0, RAISED);
    painter.rect_filled(bar, 3.0, colour);
}

pub fn emotion_meters(ui: &mut Ui, emotions: Emotions) {
    for one in Emotion::ALL {
        meter(ui, one.name(), emotions[one], false, emotion(one));
    }
}

/// A row of a toolbar: a swatch, a name and the key that chooses it.
pub fn tool(ui: &mut Ui, swatch: Color32, name: &str, key: &str, is_chosen: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::click());
    let (painter, font) = (ui.painter(), FontId::proportional);
    if is_chosen || response.hovered() {
        painter.rect_filled(rect, 5.0, if is_chosen { CHOSEN } else { RAISED });
    }
    let left = |indent: f32| rect.left_center() + Vec2::X * indent;
    painter.circle_filled(left(12.0), 4.0, swatch);
    painter.text(left(24.0), egui::Align2::LEFT_CENTER, name, font(13.5), TEXT);
    painter.text(left(rect.width() - 10.0), egui::Align2::CENTER_CENTER, key, font(11.0), MUTED);
    response
}

/// A dialog's frame.
pub fn card() -> Frame {
    panel(22, 18).corner_radius(10).stroke((1.0, RULE))
}

/// A dark box within a panel.
pub fn inset() -> Frame {
    panel(9, 6).fill(BACKGROUND).corner_radius(6)
}

pub fn title(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(21.0));
}

/// The typeface has one weight, so this draws the text twice.
pub fn bold(
    painter: &Painter,
    place: Pos2,
    anchor: Align2,
    text: &str,
    font: FontId,
    tone: Color32,
) {
    let galley = painter.layout_no_wrap(text.to_owned(), font, tone);
    let corner = anchor.anchor_size(place, galley.size()).min;
    painter.galley(corner, galley.clone(), tone);
    painter.galley(corner + Vec2::X / painter.pixels_per_point(), galley, tone);
}

/// A button of one width, whatever it says.
pub fn fixed(ui: &mut Ui, text: &str, width: f32, stands_out: bool) -> Response {
    ui.add_sized([width, 24.0], button(text, stands_out).truncate())
}

/// The same, which opens a menu.
pub fn menu(ui: &mut Ui, text: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> Response {
    let opener = button(text, false).min_size(vec2(width, 24.0));
    let shown = ui.allocate_ui_with_layout(vec2(width, 24.0), Layout::top_down(Align::Min), |ui| {
        egui::menu::menu_custom_button(ui, opener, contents).response
    });
    let tip = shown.inner.rect.right_center() + vec2(-11.0, 3.0);
    let corners = vec![tip, tip + vec2(-3.5, -4.5), tip + vec2(3.5, -4.5)];
    ui.painter().add(egui::Shape::convex_polygon(corners, MUTED, egui::Stroke::NONE));
    shown.inner
}

/// A menu's entry, with a line on what it does.
pub fn described(ui: &mut Ui, name: &str, about: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(340.0, 42.0), Sense::click());
    let (painter, font) = (ui.painter(), FontId::proportional);
    if response.hovered() {
        painter.rect_filled(rect, 5.0, RAISED);
    }
    painter.text(rect.min + vec2(4.0, 4.0), Align2::LEFT_TOP, name, font(14.5), TEXT);
    painter.text(rect.min + vec2(4.0, 23.0), Align2::LEFT_TOP, about, font(12.0), MUTED);
    response
}

/// A row of a list to choose from.
pub fn entry(ui: &mut Ui, name: &str, is_chosen: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::click());
    if is_chosen || response.hovered() {
        ui.painter().rect_filled(rect, 6.0, if is_chosen { CHOSEN } else { RAISED });
    }
    let place = rect.left_center() + Vec2::X * 10.0;
    ui.painter().text(place, Align2::LEFT_CENTER, name, FontId::proportional(15.0), TEXT);
    response
}

/// A dialog's buttons, of which the first stands out. Gives the index of the one that is clicked.
pub fn answers<const N: usize>(ui: &mut Ui, names: [&str; N]) -> Option<usize> {
    let row = ui.horizontal(|ui| {
        names.map(|name| ui.add(button(name, name == names[0]).min_size(ANSWER)).clicked())
    });
    row.inner.iter().position(|&is_clicked| is_clicked)
}

/// One line of a set width in a row. What does not fit is cut off.
pub fn cell<T>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let (rect, _) = ui.allocate_exact_size(vec2(width, 23.0), Sense::hover());
    let mut within =
        ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
    within.shrink_clip_rect(rect.expand2(vec2(1.0, 20.0)));
    contents(&mut within)
}

/// A line that is always there, and lights up in some `tone` when there is something to tell.
pub fn status(ui: &mut Ui, text: &str, tone: Option<Color32>) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::hover());
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 6.0, tone.map_or(BACKGROUND, |tone| tone.gamma_multiply(0.18)));
    painter.circle_filled(rect.left_center() + Vec2::X * 13.0, 3.5, tone.unwrap_or(RULE));
    let (place, font) = (rect.left_center() + Vec2::X * 24.0, FontId::proportional(13.0));
    painter.text(place, Align2::LEFT_CENTER, text, font, tone.unwrap_or(MUTED));
}

/// Words that can be clicked, and take little room.
pub fn link(ui: &mut Ui, text: &str) -> Response {
    ui.add(egui::Button::new(RichText::new(text).size(12.5).color(ACCENT)).frame(false))
}

/// For a menu that may not fit the window.
pub fn long_menu(ui: &Ui) -> egui::ScrollArea {
    let height = ui.ctx().screen_rect().height() - 60.0;
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height)
}
