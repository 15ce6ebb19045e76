//! The caption above each of several runs: what tells it from the others, and how its people fare.

use egui::{Align2, Color32, FontId, Grid, Id, Pos2, Rect, RichText, Sense, Ui, vec2};

use super::{Studio, people, theme};
use crate::terminal::count;
use crate::viewer::session::letter;
use crate::viewer::session::report::{Pane, Report};
use crate::viewer::session::worker::Request;

/// Points.
pub const HEIGHT: f32 = 44.0;

/// What a run is, in a few words.
fn name(report: &Report, pane: &Pane) -> String {
    let has_options = report.panes.iter().any(|pane| pane.script.option.is_some());
    let option = has_options.then(|| pane.script.option.clone().unwrap_or("As it is".into()));
    let fork =
        pane.forked.map(|(of, at)| format!("Fork of {} at {}", letter(of), theme::minutes(at)));
    let one = &pane.architecture;
    let architecture =
        report.compares_architectures().then(|| format!("{}: {}", one.id(), one.title()));
    let parts = Vec::from_iter([fork, option, architecture].into_iter().flatten());
    let plain = if pane.letter == 0 { "The first run" } else { "Another run of the same" };
    if parts.is_empty() { plain.into() } else { parts.join("  ·  ") }
}

/// A run's letter, on its own colour.
fn badge(painter: &egui::Painter, centre: Pos2, pane: &Pane, size: f32) {
    painter.rect_filled(
        Rect::from_center_size(centre, vec2(size, size)),
        5.0,
        theme::run(pane.letter),
    );
    let font = FontId::proportional(0.68 * size);
    theme::bold(
        painter,
        centre,
        Align2::CENTER_CENTER,
        &letter(pane.letter).to_string(),
        font,
        Color32::BLACK,
    );
}

impl Studio {
    pub(super) fn caption(&mut self, ui: &Ui, cell: Rect, report: &Report, index: usize) {
        let (pane, cell) = (&report.panes[index], cell.shrink(1.0));
        let strip = cell.with_max_y(cell.top() + HEIGHT);
        let (rest, cross) = strip.split_left_right_at_x(strip.right() - 26.0);
        let chooser = ui.interact(rest, Id::new(("caption", index)), Sense::click());
        if chooser.on_hover_text(name(report, pane)).clicked() {
            self.focus = index;
        }
        let closer = ui.interact(cross, Id::new(("close", index)), Sense::click());
        if closer.on_hover_text("Close this run").clicked() {
            self.worker.send(Request::Close(index));
            self.focus -= usize::from(self.focus > index);
        }
        let (painter, font, is_chosen) =
            (ui.painter_at(cell), FontId::proportional, index == self.focus);
        painter.rect_filled(strip, 0.0, if is_chosen { theme::RAISED } else { theme::PANEL });
        let edge = if is_chosen { theme::run(pane.letter) } else { theme::RULE };
        painter.rect_stroke(cell, 0.0, (1.0, edge), egui::StrokeKind::Inside);
        painter.text(cross.center(), Align2::CENTER_CENTER, "×", font(16.0), theme::MUTED);
        badge(&painter, strip.left_center() + vec2(22.0, 0.0), pane, 28.0);

        let (painter, left) = (ui.painter_at(rest), rest.min + vec2(44.0, 0.0));
        let mut title =
            egui::text::LayoutJob::simple_singleline(name(report, pane), font(14.5), theme::TEXT);
        title.wrap = egui::text::TextWrapping::truncate_at_width(rest.right() - left.x);
        painter.galley(left + vec2(0.0, 5.0), painter.layout_job(title), theme::TEXT);
        let directions = pane.script.directions.len() as u64;
        let directed =
            (directions > 0).then(|| (theme::counted(directions, "direction"), theme::MUTED));
        let mut pen = left + vec2(0.0, 25.0);
        for (text, tone) in people::in_brief(pane).into_iter().chain(directed) {
            pen.x = painter.text(pen, Align2::LEFT_TOP, text, font(12.5), tone).right() + 12.0;
        }
    }
}

/// A row for each run.
pub fn table(ui: &mut Ui, report: &Report) {
    let grid = Grid::new("people").min_col_width(34.0).min_row_height(18.0).spacing([5.0, 3.0]);
    grid.show(ui, |ui| {
        for name in ["", "out", "safe", "down", "crush", "clear"] {
            ui.label(RichText::new(name).small().color(theme::MUTED));
        }
        ui.end_row();
        for pane in &report.panes {
            let (rect, response) = ui.allocate_exact_size(vec2(18.0, 18.0), Sense::hover());
            badge(ui.painter(), rect.center(), pane, 18.0);
            response.on_hover_text(name(report, pane));
            let (people, crushed) =
                (pane.reading.people, pane.reading.crush.map_or(0, |crush| crush.people));
            for (number, is_bad) in
                [(people.left, false), (people.safe, false), (people.down, true), (crushed, true)]
            {
                ui.colored_label(
                    if is_bad && number > 0 { theme::BAD } else { theme::TEXT },
                    count(number),
                );
            }
            ui.label(pane.cleared.map_or("–".into(), theme::minutes));
            ui.end_row();
        }
    });
}
