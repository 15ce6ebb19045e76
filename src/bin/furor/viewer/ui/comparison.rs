//! Several runs at once: the live plot of consistency against throughput, with its table.

use egui::{FontId, Grid, Rect, RichText, Ui, Vec2};
use egui_plot::{AxisHints, Plot};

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
        let millions = |pane: &Pane| Some(pane.throughput(alone)? / 1e6);
        theme::heading(ui, "Consistency against throughput");
        let places =
            report.panes.iter().map(|pane| Some([millions(pane)?, pane.reading.consistency?]));
        scatter(ui, report, &places.collect::<Vec<_>>(), self.focus);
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

/// `places` has each pane's throughput and consistency, once it has both.
fn scatter(ui: &mut Ui, report: &Report, places: &[Option<[f64; 2]>], focus: usize) {
    let fastest = places.iter().flatten().map(|[x, _]| *x).fold(0.1, f64::max);
    let plot = still(Plot::new("comparison").height(200.0)).include_y(1.01);
    let plot = plot.include_y(places.iter().flatten().map(|[_, y]| y - 0.01).fold(0.9, f64::min));
    let across = AxisHints::new_x().label(RichText::new("million agent-steps a second").small());
    let plot = plot.include_x(0.0).include_x(1.2 * fastest).y_axis_min_width(30.0);
    let frame =
        plot.custom_x_axes(vec![across.label_spacing(20.0..=30.0)]).show(ui, |_| {}).transform;
    let painter = ui.painter_at(*frame.frame());
    let dots = report.panes.iter().zip(places).enumerate().filter_map(|(index, (pane, place))| {
        let tone = if index == focus { theme::TEXT } else { theme::ACCENT };
        Some((pane, frame.position_from_point(&(*place)?.into()), tone))
    });
    let mut taken = Vec::new();
    for (pane, dot, tone) in dots.clone() {
        let halo = 3.0 + 36.0 * pane.reading.distortion.unwrap_or(0.0) as f32;
        painter.circle_filled(dot, halo, theme::WARNING.gamma_multiply(0.22));
        painter.circle_filled(dot, 3.0, tone);
        taken.push(Rect::from_center_size(dot, Vec2::splat(6.0)));
    }
    for (pane, dot, tone) in dots {
        let name =
            painter.layout_no_wrap(pane.architecture.id().into(), FontId::proportional(12.0), tone);
        // The nearest free place on a spiral round the dot.
        let offsets = (0..48u8).map(f32::from).map(|n| (15.0 + 0.7 * n) * Vec2::angled(0.8 * n));
        let mut spots = offsets.map(|offset| Rect::from_center_size(dot + offset, name.size()));
        let is_free = |spot: &Rect| {
            frame.frame().contains_rect(*spot) && taken.iter().all(|t| !t.intersects(*spot))
        };
        if let Some(spot) = spots.find(is_free) {
            painter.line_segment([dot, spot.clamp(dot)], (1.0, tone.gamma_multiply(0.5)));
            painter.galley(spot.min, name, tone);
            taken.push(spot);
        }
    }
}
