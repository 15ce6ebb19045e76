//! The window's colours, sizes and spacing.

use egui::{Color32, Context, FontId, Stroke, TextStyle, Vec2, Visuals, vec2};
use furor::Emotion;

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
pub const WARNING: Color32 = colour([255, 170, 110]);
pub const GOOD: Color32 = colour([84, 214, 160]);
pub const BAD: Color32 = colour([255, 104, 136]);

/// The colour of a run's letter. All are pale, so that none is taken for an emotion's.
pub fn run(letter: u8) -> Color32 {
    const COLOURS: [[u8; 3]; 5] =
        [[160, 188, 255], [255, 196, 150], [160, 226, 186], [232, 180, 232], [222, 222, 214]];
    colour(COLOURS[usize::from(letter) % COLOURS.len()])
}

pub fn outcome(outcome: &str) -> Color32 {
    match outcome {
        "passed" => GOOD,
        "failed" => BAD,
        _ => TEXT,
    }
}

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

/// Takes the screen's `density`, its pixels to a point; less if the panels would not fit, and more in
/// a large window, which may be read from the back of a room.
pub fn fit(context: &Context, pixels: Vec2, density: f32) {
    const FEWEST_POINTS: Vec2 = vec2(1100.0, 600.0);
    const AMPLE_POINTS: Vec2 = vec2(1536.0, 864.0);
    let enlarged = (pixels / AMPLE_POINTS).min_elem().clamp(density, 1.25 * density);
    context.set_pixels_per_point(enlarged.min((pixels / FEWEST_POINTS).min_elem()).max(0.5));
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
    visuals.text_cursor.blink = false;
    context.set_theme(egui::Theme::Dark);
    context.set_visuals(visuals);
    context.style_mut(|style| {
        let sizes = [(TextStyle::Body, 13.5), (TextStyle::Button, 13.5), (TextStyle::Small, 11.5)];
        style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
        (style.spacing.item_spacing, style.spacing.button_padding) =
            (vec2(6.0, 6.0), vec2(9.0, 4.0));
        style.spacing.scroll.floating_allocated_width = 8.0;
        style.spacing.scroll.dormant_handle_opacity = 0.5;
        (style.spacing.interact_size.y, style.interaction.selectable_labels) = (23.0, false);
    });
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
