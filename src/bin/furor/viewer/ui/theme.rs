//! The window's look, and the small widgets that its panels share.

use egui::{
    Align, Color32, Context, FontId, Frame, Layout, Rect, Response, RichText, Sense, Stroke,
    TextStyle, Ui, Vec2, Visuals, vec2,
};
use furor::{Emotion, Emotions};

use crate::palette;

pub const fn colour([r, g, b]: [u8; 3]) -> Color32 {
    Color32::from_rgb(r, g, b)
}

pub const BACKGROUND: Color32 = colour(palette::BACKGROUND);
pub const TEXT: Color32 = colour(palette::TEXT);
pub const MUTED: Color32 = colour(palette::MUTED);
pub const PANEL: Color32 = colour([25, 28, 36]);
pub const RAISED: Color32 = colour([38, 42, 54]);
pub const RULE: Color32 = colour([50, 55, 69]);
pub const ACCENT: Color32 = colour([124, 160, 255]);
pub const CHOSEN: Color32 = colour([58, 84, 156]);
pub const WARNING: Color32 = colour([255, 150, 120]);

pub fn emotion(emotion: Emotion) -> Color32 {
    colour(palette::emotion(emotion))
}

/// The colour of an event of this kind.
pub fn event(kind: &str) -> Color32 {
    listed_event(kind).unwrap_or(MUTED)
}

/// The library names kinds by text, so a test holds this list to its schema.
fn listed_event(kind: &str) -> Option<Color32> {
    Some(match kind {
        "threat" => emotion(Emotion::Fear),
        "provocation" => emotion(Emotion::Anger),
        "delight" => emotion(Emotion::Joy),
        "loss" => emotion(Emotion::Sadness),
        "open" | "close" => colour(palette::DOOR),
        "alarm" | "hazard" => colour(palette::HAZARD),
        "all-clear" | "announce" => colour(palette::EXIT),
        "set-architecture" => ACCENT,
        "act" | "set-emotion" | "set-goal" | "add" | "move" | "remove" | "end" => MUTED,
        _ => return None,
    })
}

/// Takes the screen's `density`, its pixels to a point, or less if the panels would not fit.
pub fn fit(context: &Context, pixels: Vec2, density: f32) {
    const FEWEST_POINTS: Vec2 = vec2(1100.0, 560.0);
    context.set_pixels_per_point(density.min((pixels / FEWEST_POINTS).min_elem()).max(0.5));
}

pub fn apply(context: &Context) {
    // On a slow screen, a press and its release may be whole seconds apart.
    context.options_mut(|options| options.input_options.max_click_duration = 10.0);
    let mut visuals = Visuals::dark();
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
        (PANEL, PANEL, BACKGROUND);
    (visuals.selection.bg_fill, visuals.selection.stroke.color) = (CHOSEN, Color32::WHITE);
    (visuals.window_stroke.color, visuals.slider_trailing_fill) = (RULE, true);
    visuals.widgets.noninteractive.bg_stroke.color = RULE;
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, RAISED),
        (&mut widgets.hovered, RULE),
        (&mut widgets.active, CHOSEN),
        (&mut widgets.open, RULE),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, TEXT);
        (widget.corner_radius, widget.expansion) = (5.into(), 0.0);
    }
    widgets.hovered.bg_stroke = Stroke::NONE;
    context.set_theme(egui::Theme::Dark);
    context.set_visuals(visuals);
    context.style_mut(|style| {
        let sizes = [(TextStyle::Body, 13.5), (TextStyle::Button, 13.5), (TextStyle::Small, 11.5)];
        style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
        (style.spacing.item_spacing, style.spacing.button_padding) =
            (vec2(6.0, 6.0), vec2(9.0, 4.0));
        style.spacing.scroll.floating_allocated_width = 8.0;
        (style.spacing.interact_size.y, style.interaction.selectable_labels) = (23.0, false);
    });
}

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
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 25.0), Sense::click());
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

/// As 1:05.3.
pub fn clock(seconds: f64) -> String {
    let tenths = (seconds * 10.0).round() as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

pub fn measure(value: Option<f64>) -> String {
    value.map_or("–".into(), |value| format!("{value:.2}"))
}

#[cfg(test)]
mod tests {
    use crate::viewer::editor::schema;

    #[test]
    fn every_kind_of_event_has_a_colour() {
        let kinds: Vec<_> = schema::event_kinds().map(|(kind, _)| kind).collect();
        assert!(kinds.contains(&"threat"));
        for kind in kinds {
            assert!(super::listed_event(kind).is_some(), "{kind}");
        }
    }
}
