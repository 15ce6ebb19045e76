//! An exercise's objectives with how near each is, and what the acts so far have done.

use egui::{Color32, FontId, Rect, Sense, Shape, Ui, vec2};
use furor::{ActRecord, Emotion, Objective, ObjectiveStatus};

use super::theme;
use crate::viewer::session::report::Pane;

/// The most acts that are listed.
const MOST_ACTS: usize = 5;

pub fn list(ui: &mut Ui, pane: &Pane) {
    if pane.objectives.is_empty() {
        return;
    }
    theme::heading(ui, "Objectives");
    for objective in &pane.objectives {
        theme::inset().show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            headline(ui, objective, 13.5).on_hover_text(&objective.task);
            let is_kept = objective.status != ObjectiveStatus::Failed && objective.nearness == 0.0;
            if objective.never && is_kept {
                return;
            }
            let (rail, _) = ui.allocate_exact_size(vec2(ui.available_width(), 5.0), Sense::hover());
            let (share, tone) = match (objective.status, objective.never) {
                (ObjectiveStatus::Met, _) => (1.0, theme::GOOD),
                (ObjectiveStatus::Failed, _) => (1.0, theme::BAD),
                (_, true) => (objective.nearness, theme::WARNING),
                (_, false) => (objective.nearness, theme::ACCENT),
            };
            ui.painter().rect_filled(rail, 2.5, theme::RAISED);
            ui.painter().rect_filled(
                rail.with_max_x(rail.left() + share * rail.width()),
                2.5,
                tone,
            );
            theme::note(ui, &objective.now);
        });
    }
}

/// Its mark, its name and its worth.
pub fn headline(ui: &mut Ui, objective: &Objective, size: f32) -> egui::Response {
    const INDENT: f32 = 22.0;
    let (painter, font) = (ui.painter().clone(), FontId::proportional);
    let worth =
        painter.layout_no_wrap(theme::counted(objective.points, "point"), font(12.0), theme::MUTED);
    let width = ui.available_width() - INDENT - worth.size().x - 6.0;
    let name = painter.layout(theme::capital(&objective.name), font(size), theme::TEXT, width);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), name.size().y), Sense::hover());
    mark(ui, Rect::from_min_size(rect.min, vec2(16.0, size + 2.0)), objective.status);
    painter.galley(rect.min + vec2(INDENT, 0.0), name, theme::TEXT);
    painter.galley(rect.right_top() + vec2(-worth.size().x, size - 12.0), worth, theme::MUTED);
    response
}

fn mark(ui: &Ui, rect: Rect, status: ObjectiveStatus) {
    let line = |points: &[[f32; 2]]| {
        let points = points.iter().map(|&point| rect.center() + point.into());
        ui.painter().add(Shape::line(points.collect(), (1.8, Color32::BLACK)));
    };
    match status {
        ObjectiveStatus::Met => {
            ui.painter().circle_filled(rect.center(), 7.5, theme::GOOD);
            line(&[[-3.8, 0.0], [-1.0, 3.0], [3.8, -3.0]]);
        }
        ObjectiveStatus::Failed => {
            ui.painter().circle_filled(rect.center(), 7.5, theme::BAD);
            line(&[[-3.0, -3.0], [3.0, 3.0]]);
            line(&[[-3.0, 3.0], [3.0, -3.0]]);
        }
        _ => drop(ui.painter().circle_stroke(rect.center(), 6.5, (1.5, theme::MUTED))),
    }
}

/// What an act is called on a button.
pub fn act_name(act: &str) -> String {
    theme::capital(&act.replace(['-', '_'], " "))
}

/// Whom it reached, and what it did to them.
pub fn effect(record: &ActRecord) -> [String; 2] {
    /// A smaller change is no effect to speak of.
    const NOTICEABLE: f32 = 0.02;
    if record.reached == 0 {
        return ["reached nobody".into(), "Nobody was near and in sight.".into()];
    }
    let change = |emotion: &Emotion| (record.after[*emotion] - record.before[*emotion]).abs();
    let most = Emotion::ALL.into_iter().max_by(|a, b| change(a).total_cmp(&change(b)));
    let felt = most.filter(|most| change(most) >= NOTICEABLE).map(|emotion| {
        let (before, after) = (record.before[emotion], record.after[emotion]);
        let way = if after < before { "fell" } else { "rose" };
        format!("Their {} {way} from {before:.2} to {after:.2}.", emotion.name())
    });
    let heeded = record.heeded.map(|heeded| format!("{heeded} heeded it."));
    let what = Vec::from_iter(heeded.into_iter().chain(felt)).join(" ");
    let whom = format!("reached {} of {}", record.reached, record.crowds.join(", "));
    [whom, if what.is_empty() { "Their feeling has not changed.".into() } else { what }]
}

/// The latest first. With `by`, only that crowd's.
pub fn acts(ui: &mut Ui, pane: &Pane, by: Option<&str>) {
    let shown = pane.acts.iter().rev().filter(|record| by.is_none() || record.by.as_deref() == by);
    for record in shown.take(MOST_ACTS) {
        let ([whom, what], time) = (effect(record), theme::minutes(record.time));
        let actor = record.by.as_ref().filter(|_| by.is_none()).map(|by| format!(" by {by}"));
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.label(format!(
                "{time}  {}{} {whom}",
                act_name(&record.act),
                actor.unwrap_or_default()
            ));
            theme::note(ui, what);
        });
    }
}
