//! The trainee's view during an attempt: the acts along the bottom, and the objectives on the right.

use egui::{Align2, FontId, Response, RichText, ScrollArea, Sense, Ui, vec2};
use furor::{Command, Emotion, Goal, Whom};

use super::state::mode::{Mode, Phase};
use super::trainee::COMMON_ACTS;
use super::{Studio, objectives, people, theme};
use crate::viewer::camera::View;
use crate::viewer::session::report::Pane;
use crate::viewer::session::worker::Request;

/// Points to a metre. A floor that would be shown smaller than the first is followed at the second.
const SMALLEST_SCALE: f64 = 11.0;
const FOLLOWING_SCALE: f64 = 20.0;

impl Studio {
    /// An attempt or its replay ends on the result.
    pub(super) fn follow_attempt(&mut self) {
        let is_over =
            self.worker.is_current() && self.pane().is_some_and(|pane| pane.result.is_some());
        if is_over && matches!(self.mode, Mode::Train(Phase::Attempt | Phase::Replay)) {
            self.mode = Mode::Train(Phase::Result);
        }
    }

    /// Keeps the trainee's storey on show, and the trainee in view of a pane this large.
    pub(super) fn frame_trainee(&mut self, size: egui::Vec2) {
        let Some((storey, point)) = self.pane().and_then(|pane| pane.trainee) else { return };
        self.lens.storey = self.work.document.has_storeys().then_some(storey);
        if self.camera.fits && self.camera.scale < SMALLEST_SCALE && self.mode != Mode::TRAINING {
            (self.camera.scale, self.camera.fits, self.director.follows) =
                (FOLLOWING_SCALE, false, true);
        }
        if self.director.follows && !self.camera.fits {
            // The view moves only once the trainee nears its edge, so that a click lands where it was aimed.
            let slack = glam::DVec2::new(size.x.into(), size.y.into()) * 0.2 / self.camera.scale;
            let point = glam::DVec2::from(point);
            self.camera.centre = self.camera.centre.clamp(point - slack, point + slack);
        }
    }

    /// A click on the floor walks the trainee there.
    pub(super) fn walk_on_click(&mut self, response: &Response, view: View, pane: &Pane) {
        let is_walking = response.clicked() && self.mode == Mode::Train(Phase::Attempt);
        let Some(point) =
            response.interact_pointer_pos().filter(|_| is_walking).map(|at| view.scene(at))
        else {
            return;
        };
        let (place, here) = pane.scenery.locate(point);
        self.order_trainee(|crowd| {
            here(Command::set_goal(Whom::Crowd(crowd), Goal::Position(place)))
        });
        (self.director.bound_for, self.director.follows) = (Some(point), true);
    }

    pub(super) fn start_or_pause(&mut self) {
        if self.mode == Mode::TRAINING {
            (self.mode, self.notice) = (Mode::Train(Phase::Attempt), None);
        }
        self.worker.send(Request::TogglePlay);
    }

    pub(super) fn trainee_controls(&mut self, ui: &mut Ui) {
        let row = egui::Layout::left_to_right(egui::Align::Center);
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 52.0), row, |ui| {
            let is_playing = self.report.as_ref().is_some_and(|report| report.is_playing);
            let is_briefing = self.mode == Mode::TRAINING;
            let name = if is_briefing {
                "Start"
            } else if is_playing {
                "Pause"
            } else {
                "Go on"
            };
            let button = theme::button(RichText::new(name).size(17.0), !is_playing);
            if ui.add_sized([130.0, 46.0], button).on_hover_text("Space").clicked() {
                self.start_or_pause();
            }
            is_briefing.then(|| ui.disable());
            theme::cell(ui, 190.0, |ui| {
                theme::note(ui, "Walk: click on the floor, or use\nthe arrows or W, A, S and D.")
            });
            ScrollArea::horizontal().show(ui, |ui| {
                for (index, act) in self.acts().into_iter().enumerate() {
                    if self.act_button(ui, index, act).clicked() {
                        self.toggle_act(act);
                    }
                }
            });
        });
    }

    /// It is lit while its act is kept up.
    fn act_button(&self, ui: &mut Ui, index: usize, act: &str) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(108.0, 46.0), Sense::click());
        let (painter, font) = (ui.painter(), FontId::proportional);
        let is_on = self.director.keeps_acting && self.director.act == act;
        let unlit = if response.hovered() { theme::RULE } else { theme::RAISED };
        painter.rect_filled(rect, 6.0, if is_on { theme::CHOSEN } else { unlit });
        let (middle, name) =
            (rect.center() - vec2(0.0, if is_on { 6.0 } else { 0.0 }), objectives::act_name(act));
        painter.text(middle, Align2::CENTER_CENTER, name, font(15.0), theme::TEXT);
        if is_on {
            painter.text(
                middle + vec2(0.0, 17.0),
                Align2::CENTER_CENTER,
                "press to stop",
                font(11.0),
                theme::TEXT,
            );
        }
        if index < 9 {
            painter.text(
                rect.min + vec2(7.0, 4.0),
                Align2::LEFT_TOP,
                index + 1,
                font(11.0),
                theme::MUTED,
            );
        }
        response.on_hover_text(
            COMMON_ACTS.get(index).map_or("Do this to those near you", |(_, about)| about),
        )
    }

    pub(super) fn trainee_panel(&mut self, ui: &mut Ui) {
        let Some(pane) = self.pane().cloned() else { return };
        ui.add_space(8.0);
        let is_replay = self.mode == Mode::Train(Phase::Replay);
        let clock = |ui: &mut Ui| {
            ui.label(RichText::new(theme::minutes(pane.frame.time)).size(26.0));
            theme::note(
                ui,
                if is_replay {
                    "replay".into()
                } else {
                    format!("of {}", theme::minutes(pane.scenery.scene.duration()))
                },
            );
        };
        let button = |ui: &mut Ui| {
            ui.button(if is_replay { "Back to the result" } else { "Start again" }).clicked()
        };
        match egui::Sides::new().height(32.0).show(ui, clock, button).1 {
            true if is_replay => self.worker.send(Request::Seek(f64::INFINITY)),
            true => self.set_mode(Mode::TRAINING),
            false => {}
        }
        people::overview(ui, &pane);
        for emotion in [Emotion::Fear, Emotion::Anger] {
            theme::meter(
                ui,
                emotion.name(),
                pane.reading.mood[emotion],
                false,
                theme::emotion(emotion),
            );
        }
        objectives::list(ui, &pane);
        theme::heading(ui, "What you did");
        let trainee = self.trainee();
        if !pane.acts.iter().any(|record| record.by == trainee) {
            theme::note(ui, "Nothing yet. Walk up to people, and choose an act beneath the floor.");
        }
        objectives::acts(ui, &pane, trainee.as_deref());
    }
}
