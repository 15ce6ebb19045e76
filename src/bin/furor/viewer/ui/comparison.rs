//! Several runs at once: the live plot of consistency against throughput, with its table.

use egui::{Align2, Grid, RichText, Ui};
use egui_plot::{Plot, PlotPoint, Points, Text};

use super::{Studio, theme};
use crate::viewer::session::report::{Pane, Report};

/// A plot that stays as it is put.
pub fn still(plot: Plot<'_>) -> Plot<'_> {
    plot.allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .show_grid(false)
}

impl Studio {
    pub(super) fn comparison(&mut self, ui: &mut Ui, report: &Report) {
        let alone = self.plots_emotion_alone;
        let millions = |pane: &Pane| {
            Some(
                if alone { pane.reading.emotion_throughput? } else { pane.reading.throughput? }
                    / 1e6,
            )
        };
        theme::heading(ui, "Consistency against throughput");
        let fastest = report.panes.iter().filter_map(millions).fold(0.1, f64::max);
        let plot = Plot::new("comparison").height(180.0).include_y(0.8).include_y(1.02);
        let plot = still(plot).include_x(0.0).include_x(1.2 * fastest).y_axis_min_width(24.0);
        plot.x_axis_label(RichText::new("million agent-steps a second").small()).show(ui, |plot| {
            for (index, pane) in report.panes.iter().enumerate() {
                let Some((x, y)) = millions(pane).zip(pane.reading.consistency) else { continue };
                let tone = if index == self.focus { theme::TEXT } else { theme::ACCENT };
                let ring = 4.0 + 24.0 * pane.reading.distortion.unwrap_or(0.0) as f32;
                let id = pane.architecture.id();
                plot.points(
                    Points::new([x, y]).radius(ring).color(theme::WARNING.gamma_multiply(0.3)),
                );
                plot.points(Points::new([x, y]).radius(3.0).color(tone).name(id));
                let label = Text::new(PlotPoint::new(x, y), format!("  {id}")).color(tone);
                plot.text(label.anchor(Align2::LEFT_TOP));
            }
        });
        theme::note(ui, "A wider halo is more distortion.");
        let table =
            Grid::new("measures").min_col_width(28.0).min_row_height(14.0).spacing([8.0, 3.0]);
        table.show(ui, |ui| {
            for name in ["", "consist.", "distort.", "intensity", "million/s"] {
                ui.label(RichText::new(name).small().color(theme::MUTED));
            }
            ui.end_row();
            for pane in &report.panes {
                let reading = pane.reading;
                let id: String = pane.architecture.id().chars().take(6).collect();
                ui.label(RichText::new(id).size(12.5).color(theme::ACCENT));
                for value in
                    [reading.consistency, reading.distortion, reading.intensity, millions(pane)]
                {
                    ui.label(RichText::new(theme::measure(value)).size(12.5));
                }
                ui.end_row();
            }
        });
        ui.checkbox(&mut self.plots_emotion_alone, "Time the emotions alone");
        ui.checkbox(&mut self.director.directs_all, "Direct all runs at once");
    }
}
