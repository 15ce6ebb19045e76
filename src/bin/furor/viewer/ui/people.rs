//! How the people of a run fare: out, safe and down, any crush, and how it ended.

use egui::{Align2, Color32, FontId, Sense, Ui, vec2};

use super::theme;
use crate::terminal::count;
use crate::viewer::session::report::Pane;

/// Four counts in large, and two lines beneath. It is always as high.
pub fn overview(ui: &mut Ui, pane: &Pane) {
    let people = pane.reading.people;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 54.0), Sense::hover());
    let tiles = [
        (people.inside.saturating_sub(people.safe + people.down), "inside", theme::TEXT),
        (people.left, "out", theme::GOOD),
        (people.safe, "safe", theme::GOOD),
        (people.down, "down", theme::BAD),
    ];
    let (painter, width, font) = (ui.painter(), (rect.width() + 4.0) / 4.0, FontId::proportional);
    for (index, (number, name, tone)) in (0u8..).zip(tiles).map(|(n, tile)| (f32::from(n), tile)) {
        let tile = egui::Rect::from_min_size(
            rect.min + vec2(index * width, 0.0),
            vec2(width - 4.0, rect.height()),
        );
        let (text, tone) = (count(number), if number > 0 { tone } else { theme::MUTED });
        let size = (96.0 / text.len() as f32).min(23.0);
        painter.rect_filled(tile, 6.0, theme::BACKGROUND);
        theme::bold(
            painter,
            tile.center() - vec2(0.0, 8.0),
            Align2::CENTER_CENTER,
            &text,
            font(size),
            tone,
        );
        painter.text(
            tile.center() + vec2(0.0, 15.0),
            Align2::CENTER_CENTER,
            name,
            font(12.0),
            theme::MUTED,
        );
    }
    let crush = pane.reading.crush.map(|crush| {
        format!("Crush: {} people, up to {:.1} per m²", count(crush.people), crush.density)
    });
    theme::status(
        ui,
        crush.as_deref().unwrap_or("No crush"),
        crush.is_some().then_some(theme::BAD),
    );
    let held = [(people.trapped, "trapped"), (people.waiting, "waiting to enter")];
    let held =
        held.into_iter().filter(|(n, _)| *n > 0).map(|(n, what)| format!("{} {what}", count(n)));
    let held = Vec::from_iter(held).join(", ");
    match ending(pane) {
        Some((text, tone)) => theme::status(ui, &text, Some(tone)),
        None if held.is_empty() => theme::status(ui, "Nobody is trapped", None),
        None => theme::status(ui, &held, Some(theme::WARNING)),
    }
}

/// The outcome, or else when the public were all out or safe.
pub fn ending(pane: &Pane) -> Option<(String, Color32)> {
    let at = theme::minutes(pane.frame.time);
    Some(match (pane.result.as_ref().map(|result| result.outcome.as_deref()), pane.cleared) {
        (Some(Some(outcome)), _) => {
            (format!("{} at {at}", theme::capital(outcome)), theme::outcome(outcome))
        }
        (_, Some(seconds)) => (format!("Clear at {}", theme::minutes(seconds)), theme::GOOD),
        (Some(None), None) => (format!("Ended at {at}"), theme::TEXT),
        (None, None) => return None,
    })
}

/// The same in a line.
pub fn in_brief(pane: &Pane) -> Vec<(String, Color32)> {
    let people = pane.reading.people;
    let counts = [
        (people.left, "out", theme::GOOD),
        (people.safe, "safe", theme::GOOD),
        (people.down, "down", theme::BAD),
    ];
    let counts = counts.map(|(n, what, tone)| {
        (format!("{} {what}", count(n)), if n > 0 { tone } else { theme::MUTED })
    });
    let crush =
        pane.reading.crush.map(|crush| (format!("{} in a crush", count(crush.people)), theme::BAD));
    counts.into_iter().chain(crush).chain(ending(pane)).collect()
}
