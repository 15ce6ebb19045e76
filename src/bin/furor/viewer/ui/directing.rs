//! Directing a live run: the tools on the left, and what a click on the floor orders.

use egui::{Color32, Painter, PointerButton, Rect, Response, Shape, Ui};
use furor::{Command, Emotion, Emotions, Goal, Role, Whom};
use glam::DVec2;

use super::state::director::{TOOLS, Tool};
use super::state::toolbar::ToolButton;
use super::{Studio, marks, objectives, theme};
use crate::palette;
use crate::viewer::camera::View;
use crate::viewer::frame::Tint;
use crate::viewer::session::Order;
use crate::viewer::session::report::Pane;
use crate::viewer::session::worker::Request;

/// Points by which a click may miss.
const REACH: f64 = 10.0;
/// Seconds for which a dropped event is perceived: long enough to move a default person.
const EVENT_LASTS: f64 = 2.0;

impl Studio {
    pub(super) fn directing_tools(&mut self, ui: &mut Ui) {
        theme::heading(ui, " Direct");
        for ToolButton { tool, name, key, hint } in TOOLS {
            let swatch = match tool {
                Tool::Evoke(emotion) => theme::emotion(emotion),
                Tool::Inspect | Tool::Select => theme::TEXT,
                Tool::Send => theme::colour(palette::EXIT),
            };
            if theme::tool(ui, swatch, name, key.name(), self.director.tool == tool)
                .on_hover_text(hint)
                .clicked()
            {
                self.director.tool = tool;
            }
        }
        let reach = egui::DragValue::new(&mut self.director.radius).range(0.5..=500.0).speed(0.2);
        ui.add_sized(
            [ui.available_width(), 23.0],
            reach.prefix("reach  ").suffix(" m").max_decimals(1),
        );
        theme::heading(ui, " Announce");
        for (kind, name, command, hint) in [
            ("alarm", "Alarm", Command::alarm(), "Everyone who is staying makes for a way out"),
            (
                "announce",
                "Reassure",
                Command::announce().intensity(1.0),
                "An announcement that calms those who heed it",
            ),
            (
                "all-clear",
                "All clear",
                Command::all_clear(),
                "Calms everyone, and sends them back to their own goals",
            ),
        ] {
            if theme::tool(ui, theme::event(kind), name, "", false).on_hover_text(hint).clicked() {
                self.order(Order::Do(command));
            }
        }
        theme::heading(ui, " Colour by");
        let tints = [Tint::Emotion, Tint::Fear, Tint::Density, Tint::Group];
        for (tint, name) in tints.into_iter().zip(["Emotion", "Fear", "Density", "Group"]) {
            ui.radio_value(&mut self.lens.tint, tint, name);
        }
        theme::heading(ui, " Show");
        ui.checkbox(&mut self.lens.outlines, "Groups");
        ui.checkbox(&mut self.lens.routes, "Routes");
    }

    /// Handles the pointer in one pane, and draws over it.
    pub(super) fn direct(
        &mut self,
        response: &Response,
        painter: &Painter,
        view: View,
        pane: &Pane,
        index: usize,
    ) {
        let scenery = &pane.scenery;
        self.why.draw(painter, view, pane, &scenery.arrangement);
        self.mark_selection(painter, view, pane);
        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else {
            return;
        };
        let (point, reach) = (view.scene(pointer), view.camera.metres(REACH).max(0.6));
        let (place, here) = scenery.locate(point);
        if response.clicked() || response.secondary_clicked() || response.drag_started() {
            self.focus = index;
        }
        let inspects = self.director.tool == Tool::Inspect;
        if response.secondary_clicked() || inspects && response.clicked() {
            self.director.selected = pane.frame.nearest(point, reach).into_iter().collect();
        }
        match self.director.tool {
            Tool::Evoke(emotion) if response.clicked() => {
                let event = here(Command::evoke(emotion, place)).radius(self.director.radius);
                self.order(Order::Do(event.lasting(EVENT_LASTS)));
            }
            Tool::Evoke(emotion) => {
                let tone = theme::emotion(emotion).gamma_multiply(0.35);
                painter.circle_stroke(pointer, view.points(self.director.radius), (1.0, tone));
            }
            Tool::Send if response.clicked() => {
                self.send_to(|whom| here(Command::set_goal(whom, Goal::Position(place))), pane)
            }
            Tool::Select if response.clicked() => {
                match scenery.door_at(point, view.camera.metres(REACH / 3.0)) {
                    Some(door) => self.set_door(
                        &scenery.layout().doors[door].area.name,
                        !pane.frame.doors_open[door],
                    ),
                    None => {
                        self.director.selected =
                            pane.frame.nearest(point, reach).into_iter().collect()
                    }
                }
            }
            Tool::Select => self.drag_round(response, painter, view, pane, point),
            Tool::Inspect if pane.frame.nearest(point, reach).is_some() => {
                response.ctx.set_cursor_icon(egui::CursorIcon::PointingHand)
            }
            Tool::Inspect | Tool::Send => {}
        }
    }

    pub(super) fn order(&mut self, order: Order) {
        self.worker.send(Request::Give((!self.director.directs_all).then_some(self.focus), order));
    }

    fn set_door(&mut self, name: &str, open: bool) {
        self.order(Order::Do(if open { Command::open(name) } else { Command::close(name) }));
    }

    fn send_to(&mut self, go: impl Fn(Whom) -> Command, pane: &Pane) {
        let stewards = pane.scenery.crowds(Role::Steward);
        let orders: Vec<_> = match &self.director.selected[..] {
            [] => stewards.map(|crowd| Order::Do(go(Whom::Crowd(crowd)))).collect(),
            people => vec![Order::DoTo(go(Whom::Everyone), people.to_vec())],
        };
        if orders.is_empty() {
            self.say("There are no stewards. Select some people first, or add stewards in Edit.");
        }
        orders.into_iter().for_each(|order| self.order(order));
    }

    fn drag_round(
        &mut self,
        response: &Response,
        painter: &Painter,
        view: View,
        pane: &Pane,
        point: DVec2,
    ) {
        if response.drag_started_by(PointerButton::Primary) {
            self.director.anchor =
                response.ctx.input(|input| input.pointer.press_origin()).map(|p| view.scene(p));
        }
        let Some(anchor) = self.director.anchor else { return };
        let rect = Rect::from_two_pos(view.screen(anchor), view.screen(point));
        painter.rect(
            rect,
            0.0,
            theme::ACCENT.gamma_multiply(0.1),
            (1.0, theme::ACCENT),
            egui::StrokeKind::Middle,
        );
        if response.drag_stopped() {
            let within =
                pane.frame.places().filter(|&(_, place)| rect.contains(view.screen(place)));
            (self.director.selected, self.director.anchor) =
                (within.map(|(id, _)| id).collect(), None);
            self.director.selected.sort_unstable();
        }
    }

    fn mark_selection(&self, painter: &Painter, view: View, pane: &Pane) {
        let selected = &self.director.selected;
        if selected.is_empty() {
            return;
        }
        if let Some(details) = &pane.details {
            for line in &details.route {
                let line = line.iter().map(|&point| view.screen(point.into())).collect();
                painter.add(Shape::line(line, (1.5, theme::colour(palette::EXIT))));
            }
        }
        let (radius, width) = if selected.len() == 1 {
            (view.points(0.3) + 4.0, 2.0)
        } else {
            (view.points(0.24), 1.0)
        };
        marks::rings(painter, view, &pane.frame, selected, (radius, (width, Color32::WHITE)));
    }

    /// Buttons that set what the selected people feel.
    pub(super) fn emotion_buttons(&mut self, ui: &mut Ui) {
        theme::heading(ui, "Set the feeling");
        ui.horizontal(|ui| {
            ui.add(egui::Slider::new(&mut self.director.level, 0.0..=1.0).max_decimals(2));
            ui.checkbox(&mut self.director.holds, "hold").on_hover_text("Keep their mean there");
        });
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (3.0, 6.0);
            let level = self.director.level;
            let stirred = Emotion::ALL
                .map(|one| (one.name(), theme::emotion(one), Emotions::only(one, level)));
            for (name, tone, emotions) in
                [("calm", theme::TEXT, Emotions::CALM)].into_iter().chain(stirred)
            {
                if ui.button(egui::RichText::new(name).color(tone)).clicked() {
                    let set = Command::set_emotion(Whom::Everyone, emotions);
                    let set = if self.director.holds { set.held(f64::INFINITY) } else { set };
                    self.order(Order::DoTo(set, self.director.selected.clone()));
                }
            }
        });
    }

    pub(super) fn door_switches(&mut self, ui: &mut Ui, pane: &Pane) {
        if pane.frame.doors_open.is_empty() {
            return;
        }
        theme::heading(ui, "Doors open");
        ui.horizontal_wrapped(|ui| {
            for (door, mut open) in
                pane.scenery.layout().doors.iter().zip(pane.frame.doors_open.clone())
            {
                if ui.checkbox(&mut open, &door.area.name).changed() {
                    self.set_door(&door.area.name, open);
                }
            }
        });
    }

    pub(super) fn act_buttons(&mut self, ui: &mut Ui) {
        if self.trainee().is_none() {
            return;
        }
        theme::heading(ui, "Trainee: walk with W, A, S, D");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
            for act in self.acts() {
                let is_on = act == self.director.act && self.director.keeps_acting;
                if ui.add(theme::button(objectives::act_name(act), is_on)).clicked() {
                    self.toggle_act(act);
                }
            }
        });
    }
}
