//! Several architectures at once: the live plot of consistency against throughput, its table, and the
//! wiring of the one in focus.

use egui::{Grid, RichText, Ui};
use egui_plot::Plot;

use super::scatter::{self, Axis, Dot};
use super::{Studio, theme, wiring};
use crate::viewer::session::report::{Pane, Report};
use crate::viewer::session::timing::FEWEST_PEOPLE;

/// A plot that stays as it is put.
pub fn still(plot: Plot<'_>) -> Plot<'_> {
    plot.allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .show_grid(false)
}

impl Studio {
    /// A scene that is too small to time is plotted against distortion instead.
    pub(super) fn comparison(&mut self, ui: &mut Ui, report: &Report, in_focus: &Pane) {
        let (is_timed, timer) =
            (!report.is_too_small_to_time(), usize::from(self.plots_emotion_alone));
        let millions = |pane: &Pane| Some(pane.throughput?[timer] / 1e6);
        let (against, across) = match is_timed {
            true => (
                "throughput",
                Axis { title: "throughput (million agent-steps/s)", covers: [0.0, 0.1] },
            ),
            false => ("distortion", Axis { title: "distortion", covers: [0.0, 0.1] }),
        };
        theme::heading(ui, &format!("Consistency against {against}"));
        if is_timed {
            ui.checkbox(&mut self.plots_emotion_alone, "Time the emotions alone");
        }
        let dots = report.panes.iter().filter_map(|pane| {
            let distortion = pane.reading.distortion;
            Some(Dot {
                name: pane.architecture.id(),
                place: [
                    if is_timed { millions(pane) } else { distortion }?,
                    pane.reading.consistency?,
                ],
                halo: if is_timed { 3.0 + 36.0 * distortion.unwrap_or(0.0) as f32 } else { 0.0 },
                tone: theme::run(pane.letter),
            })
        });
        let axes = [across, Axis { title: "consistency", covers: [0.95, 1.0] }];
        scatter::show(ui, axes, &Vec::from_iter(dots), is_timed);
        let remark = match (
            is_timed,
            report.panes.iter().any(|pane| pane.reading.consistency.is_some()),
        ) {
            (_, false) => "No group has been stirred yet.".into(),
            (true, _) => "A wider halo is more distortion.".into(),
            (false, _) => format!(
                "With under {FEWEST_PEOPLE} people, this scene is too small to time. “A city square” is not."
            ),
        };
        theme::note(ui, remark);
        let columns = if is_timed { 4 } else { 3 };
        let table =
            Grid::new("measures").min_col_width(24.0).min_row_height(14.0).spacing([6.0, 3.0]);
        table.show(ui, |ui| {
            for name in &["", "consist.", "distort.", "intensity", "million/s"][..=columns] {
                ui.label(RichText::new(*name).small().color(theme::MUTED));
            }
            ui.end_row();
            for pane in &report.panes {
                let reading = pane.reading;
                let id: String = pane.architecture.id().chars().take(9).collect();
                ui.label(RichText::new(id).size(12.5).color(theme::run(pane.letter)));
                let values =
                    [reading.consistency, reading.distortion, reading.intensity, millions(pane)];
                for &value in &values[..columns] {
                    ui.label(RichText::new(theme::measure(value)).size(12.5));
                }
                ui.end_row();
            }
        });
        theme::heading(ui, &format!("How {} is wired", in_focus.architecture.id()));
        wiring::diagram(ui, &in_focus.architecture);
    }
}
