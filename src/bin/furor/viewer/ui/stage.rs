//! The middle of the window: a pane for each run under one camera, with the legend and messages.

use std::sync::Arc;

use egui::{Id, PointerButton, Rect, Response, Sense, Ui};
use glam::DVec2;

use super::state::mode::Mode;
use super::{Studio, captions, legend, lesson, marks};
use crate::viewer::camera::{View, bounds, tile};
use crate::viewer::graphics::Shot;
use crate::viewer::session::report::Report;

/// Points: the strip beneath the panes, and the least room worth drawing in.
const FOOT: f32 = 30.0;
const SMALLEST: f32 = 100.0;

impl Studio {
    pub(super) fn stage(&mut self, ui: &mut Ui) -> Vec<Shot> {
        let (area, foot) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().bottom() - FOOT);
        if area.size().min_elem() < SMALLEST {
            return Vec::new();
        }
        let area = self.lesson_banner(ui, area);
        let count = self.report.as_ref().map_or(1, |report| report.panes.len());
        let subject = self.subject();
        let cells = tile(area, count, subject.map_or(DVec2::ONE, |[low, high]| high - low));
        let caption = if count > 1 { captions::HEIGHT } else { 0.0 };
        let within = |cell: Rect| cell.with_min_y((cell.top() + caption).min(cell.bottom() - 1.0));
        if let Some(bounds) = subject.filter(|_| self.camera.fits) {
            self.camera.fit(bounds, within(cells[0]).size());
        }
        if self.mode.is_training() {
            self.frame_trainee(area.size());
        } else {
            self.follow_person();
        }
        let (report, mut shots) = (self.report.clone(), Vec::new());
        for (index, &cell) in cells.iter().enumerate() {
            let response =
                ui.interact(within(cell), Id::new(("pane", index)), Sense::click_and_drag());
            let (view, painter) = (self.steer_camera(&response), ui.painter_at(response.rect));
            if self.mode == Mode::Edit {
                self.draw(&response, &painter, view);
            }
            let Some(report) = &report else { continue };
            let pane = &report.panes[index];
            shots.push(self.shot(report, index, view));
            if self.mode != Mode::Edit {
                marks::run(&painter, view, pane, count <= 2);
                self.mark_trainee(&painter, view, pane);
            }
            if self.mode == Mode::Watch {
                self.direct(&response, &painter, view, pane, index);
                lesson::measures(&painter, view.rect, &pane.scenery, &pane.reading);
            } else {
                self.walk_on_click(&response, view, pane);
            }
            if count > 1 {
                self.caption(ui, cell, report, index);
            }
        }
        if let Some(Report { scenery, .. }) = &report {
            legend::show(
                ui.painter(),
                foot.with_max_x(foot.right() - 130.0),
                self.asked.0,
                scenery,
            );
        }
        legend::scale_bar(ui.painter(), foot, self.camera);
        if self.mode == Mode::Watch {
            self.storey_corner(ui.ctx(), area.with_min_y(area.top() + caption));
        }
        self.messages(ui, area);
        shots
    }

    /// What the camera keeps in view: the lesson's frame, or the floors and any picture that is traced.
    fn subject(&self) -> Option<[DVec2; 2]> {
        let panes = self.report.iter().flat_map(|report| &report.panes);
        let taught = panes.clone().next().and_then(|pane| pane.scenery.lesson_frame());
        let traced =
            self.tracing().filter(|_| self.mode == Mode::Edit).map(|tracing| tracing.bounds);
        let corners =
            Vec::from_iter(panes.map(|pane| pane.scenery.bounds()).chain(traced).flatten());
        taught
            .filter(|_| self.mode == Mode::Watch)
            .or((!corners.is_empty()).then(|| bounds(corners)))
    }

    fn steer_camera(&mut self, response: &Response) -> View {
        let primary_pans = match self.mode {
            Mode::Edit => self.drawing.is_panning(),
            _ => self.director.pans(),
        };
        let pans = |button| button != PointerButton::Primary || primary_pans;
        let buttons = [PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle];
        if buttons.into_iter().any(|button| pans(button) && response.dragged_by(button)) {
            self.camera.pan(response.drag_delta());
            self.director.follows = false;
        }
        let zoom = response
            .ctx
            .input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 200.0).exp());
        if let Some(pointer) = response.hover_pos().filter(|_| zoom != 1.0) {
            let anchor = View { camera: self.camera, rect: response.rect }.scene(pointer);
            self.camera.zoom(zoom.into(), anchor);
        }
        View { camera: self.camera, rect: response.rect }
    }

    fn shot(&self, report: &Report, index: usize, view: View) -> Shot {
        let frame = Arc::clone(&report.panes[index].frame);
        let playhead = report.playhead + report.written.elapsed().as_secs_f64() * self.speed;
        let lag = (playhead - frame.time).clamp(-report.scenery.scene.step(), 0.0);
        let lag = if report.is_playing { lag as f32 } else { 0.0 };
        let scenery = Arc::clone(&report.panes[index].scenery);
        Shot { view, scenery, frame, lag, tint: self.asked.0.tint }
    }
}
