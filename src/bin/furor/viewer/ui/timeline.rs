//! The bar along the bottom: the transport, and a timeline of the crowd's mood and the events.

use egui::{Align2, FontId, Mesh, Painter, Pos2, Rect, RichText, Sense, Shape, Ui, pos2, vec2};
use furor::Emotion;

use super::{Studio, theme};
use crate::viewer::camera::round_step;
use crate::viewer::session::record::{Mark, Reading};
use crate::viewer::session::report::{Pane, Report};
use crate::viewer::session::worker::Request;

const SPEEDS: [f64; 9] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0];

/// Where the timeline is, and the seconds that it spans.
#[derive(Clone, Copy)]
struct Axis {
    rect: Rect,
    span: f64,
}

impl Axis {
    fn x(self, seconds: f64) -> f32 {
        self.rect.left() + self.rect.width() * (seconds / self.span).clamp(0.0, 1.0) as f32
    }

    fn seconds(self, x: f32) -> f64 {
        self.span * f64::from((x - self.rect.left()) / self.rect.width()).clamp(0.0, 1.0)
    }
}

impl Studio {
    pub(super) fn transport(&mut self, ui: &mut Ui) {
        let is_playing = self.report.as_ref().is_some_and(|report| report.is_playing);
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 52.0),
            egui::Layout::left_to_right(egui::Align::Center),
            |ui| {
                for (icon, hint, request) in [
                    (
                        "⟲",
                        "Start again, with nothing directed (R). Ctrl+Z brings the run back.",
                        Request::Reset,
                    ),
                    ("⏮", "Rewind to the start (Home)", Request::Seek(0.0)),
                    (
                        if is_playing { "⏸" } else { "⏵" },
                        "Play or pause (Space)",
                        Request::TogglePlay,
                    ),
                    ("⏭", "One step (full stop)", Request::Nudge(1)),
                ] {
                    let is_allowed =
                        !(self.mode.is_training() && matches!(request, Request::Reset));
                    let is_main = matches!(request, Request::TogglePlay);
                    let button = theme::button(RichText::new(icon).size(15.0), is_main);
                    let size = if is_main { [44.0, 34.0] } else { [32.0, 28.0] };
                    let response = ui.add_enabled_ui(is_allowed, |ui| ui.add_sized(size, button));
                    if response.inner.on_hover_text(hint).clicked() {
                        self.worker.send(request);
                    }
                }
                self.speed_menu(ui);
                self.clock(ui);
                self.timeline(ui);
            },
        );
    }

    pub(super) fn set_speed(&mut self, speed: f64) {
        self.speed = speed.clamp(SPEEDS[0], SPEEDS[SPEEDS.len() - 1]);
        self.worker.send(Request::Speed(self.speed));
    }

    fn speed_menu(&mut self, ui: &mut Ui) {
        let menu = theme::menu(ui, &format!("{}×", self.speed), 74.0, |ui| {
            for speed in SPEEDS {
                if ui.selectable_label(speed == self.speed, format!("{speed}×")).clicked() {
                    self.set_speed(speed);
                    ui.close_menu();
                }
            }
        });
        menu.on_hover_text("Speed (- and =)");
    }

    fn clock(&self, ui: &mut Ui) {
        let (rect, _) = ui.allocate_exact_size(vec2(86.0, 40.0), Sense::hover());
        let Some(report) = &self.report else { return };
        let remark = match report.is_playing && report.pace < 0.8 * self.speed {
            _ if report.is_seeking => "catching up".into(),
            true => format!("reaching {:.2}×", report.pace),
            false => format!("of {}", theme::minutes(report.scenery.scene.duration())),
        };
        let (painter, font, clock) =
            (ui.painter(), FontId::proportional, theme::clock(report.time()));
        painter.text(rect.center_top(), Align2::CENTER_TOP, clock, font(20.0), theme::TEXT);
        painter.text(rect.center_bottom(), Align2::CENTER_BOTTOM, remark, font(11.5), theme::MUTED);
    }

    fn timeline(&mut self, ui: &mut Ui) {
        let (whole, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        let (Some(report), Some(pane)) = (&self.report, self.pane()) else { return };
        let rect = Rect::from_min_max(whole.min + vec2(4.0, 6.0), whole.max - vec2(10.0, 14.0));
        let (axis, painter) = (Axis { rect, span: span(report) }, ui.painter());
        painter.rect_filled(rect, 3.0, theme::BACKGROUND);
        mood(painter, axis, &pane.readings);
        ticks(painter, axis);
        let marks = self.marks(pane);
        let mut last = f32::MIN;
        for (mark, has_fired) in &marks {
            let (top, colour) = (pos2(axis.x(mark.time), rect.top()), theme::event(&mark.kind));
            if (top.x - std::mem::replace(&mut last, top.x)).abs() >= 1.0 || mark.kind != "set-goal"
            {
                painter.vline(top.x, rect.y_range(), (1.0, colour.gamma_multiply(0.3)));
                painter.circle(
                    top,
                    3.5,
                    if *has_fired { colour } else { theme::PANEL },
                    (1.2, colour),
                );
            }
        }
        let now = pos2(axis.x(report.playhead), rect.bottom());
        painter.vline(now.x, rect.expand(3.0).y_range(), (2.0, theme::TEXT));
        painter.circle_filled(now, 5.0, theme::TEXT);

        let pointed = response.interact_pointer_pos().map(|pointer| axis.seconds(pointer.x));
        let has_moved =
            ui.input(|input| input.pointer.delta().x != 0.0 || input.pointer.any_pressed());
        if let Some(pointer) = response.hover_pos() {
            response.on_hover_text_at_pointer(hint(axis, pointer, &marks));
        }
        if let Some(seconds) = pointed.filter(|_| has_moved) {
            self.worker.send(Request::Play(false));
            self.worker.send(Request::Seek(seconds));
        }
    }

    /// What has fired, and what the scene has fixed for later, each with whether it has fired.
    fn marks(&self, pane: &Pane) -> Vec<(Mark, bool)> {
        let known = pane.readings.last().map_or(0.0, |last| last.time).max(pane.frame.time);
        let mut marks: Vec<_> = pane.marks.iter().map(|mark| (mark.clone(), true)).collect();
        for key in ["event", "hazard"] {
            let tables = self.work.document.table().get(key).and_then(|list| list.as_array());
            let is_due = |table: &&toml::Value| {
                table.get("when").is_none() && table.get("enabled") != Some(&false.into())
            };
            for table in tables.into_iter().flatten().filter(is_due) {
                let text = |key| table.get(key).and_then(|text| text.as_str()).map(str::to_owned);
                let at = table.get("at").and_then(crate::viewer::editor::shape::number);
                if let Some(time) = at.filter(|&at| at > known || key == "hazard") {
                    let (kind, name) =
                        (text("kind").unwrap_or(key.into()), text("name").unwrap_or_default());
                    marks.push((Mark { time, kind, name }, time <= known));
                }
            }
        }
        marks
    }
}

/// Up to the end of the longest run, once that is known.
fn span(report: &Report) -> f64 {
    report
        .panes
        .iter()
        .map(|pane| pane.end.unwrap_or(pane.scenery.scene.duration()))
        .fold(1.0, f64::max)
}

/// The mean of each emotion, stacked, and scaled to the run's peak.
fn mood(painter: &Painter, axis: Axis, readings: &[Reading]) {
    let Some(last) = readings.last() else { return };
    painter.rect_filled(axis.rect.with_max_x(axis.x(last.time)), 3.0, theme::RAISED);
    let total = |reading: &Reading| reading.mood.to_array().iter().sum::<f32>();
    let height = 0.9 * axis.rect.height() / readings.iter().map(total).fold(0.25, f32::max);
    let (mut mesh, mut floors) = (Mesh::default(), vec![axis.rect.bottom(); readings.len()]);
    for emotion in Emotion::ALL {
        let colour = theme::emotion(emotion).gamma_multiply(0.8);
        for (index, (reading, floor)) in readings.iter().zip(&mut floors).enumerate() {
            let (x, next) = (axis.x(reading.time), mesh.vertices.len() as u32);
            mesh.colored_vertex(pos2(x, *floor), colour);
            *floor -= height * reading.mood[emotion];
            mesh.colored_vertex(pos2(x, *floor), colour);
            if index > 0 {
                mesh.indices.extend([next - 2, next - 1, next, next - 1, next, next + 1]);
            }
        }
    }
    painter.add(Shape::mesh(mesh));
}

fn ticks(painter: &Painter, axis: Axis) {
    let least = axis.span * 70.0 / f64::from(axis.rect.width().max(70.0));
    let within_a_minute = [1.0, 2.0, 5.0, 10.0, 15.0, 30.0].into_iter().find(|&step| step >= least);
    let step = within_a_minute.unwrap_or_else(|| 60.0 * round_step((least / 60.0).max(1.0)));
    for seconds in (0..=(axis.span / step) as u32).map(|n| f64::from(n) * step) {
        let place = pos2(axis.x(seconds), axis.rect.bottom() + 3.0);
        let font = FontId::proportional(10.5);
        painter.text(place, Align2::CENTER_TOP, theme::minutes(seconds), font, theme::MUTED);
    }
}

fn hint(axis: Axis, pointer: Pos2, marks: &[(Mark, bool)]) -> String {
    let near = marks.iter().filter(|(mark, _)| (axis.x(mark.time) - pointer.x).abs() < 6.0).take(8);
    let lines: Vec<_> = near
        .map(|(mark, _)| format!("{}  {}  {}", theme::clock(mark.time), mark.kind, mark.name))
        .collect();
    if lines.is_empty() { theme::clock(axis.seconds(pointer.x)) } else { lines.join("\n") }
}
