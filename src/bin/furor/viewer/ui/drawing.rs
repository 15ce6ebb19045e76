//! The editor on screen: its tools, what the pointer does on the floor, and the outlines over it.

use egui::{Align2, Color32, Painter, PointerButton, Rect, Response, Ui, vec2};
use glam::DVec2;

use super::state::browser::Purpose;
use super::state::drawing::{Drag, TOOLS};
use super::state::toolbar::ToolButton;
use super::{Studio, marks, theme};
use crate::palette;
use crate::viewer::camera::{View, round_step};
use crate::viewer::editor::{Item, Kind, Shape, Strip, Target, Tool, pick, snap};

/// Points by which a click may miss.
const REACH: f64 = 7.0;
/// The least points between lines of the grid.
const GRID: f64 = 12.0;
/// The most dots for the positions of one crowd.
const MOST_DOTS: usize = 500;

fn tone(kind: Kind) -> Color32 {
    match kind {
        Kind::Scene | Kind::Room | Kind::Wall | Kind::Storey | Kind::Stair | Kind::Stairwell => {
            theme::colour(palette::WALL)
        }
        Kind::Objective | Kind::Option | Kind::Tracing => theme::MUTED,
        Kind::Exit => theme::colour(palette::EXIT),
        Kind::Door => theme::colour(palette::DOOR),
        Kind::Zone => theme::colour(palette::ZONE),
        Kind::Hazard => theme::colour(palette::HAZARD),
        Kind::Crowd => theme::TEXT,
        Kind::Event => theme::event("threat"),
    }
}

fn swatch(tool: Tool) -> Color32 {
    tone(match tool {
        Tool::Attacker => return theme::colour(palette::HARM),
        Tool::Room | Tool::Wall | Tool::Block | Tool::Stair | Tool::Stairwell => Kind::Wall,
        Tool::Exit | Tool::SafeZone | Tool::Steward => Kind::Exit,
        Tool::Door => Kind::Door,
        Tool::Zone => Kind::Zone,
        Tool::Select | Tool::Crowd | Tool::Trainee => Kind::Crowd,
        Tool::Hazard => Kind::Hazard,
        Tool::Event | Tool::Panicked => Kind::Event,
    })
}

impl Studio {
    pub(super) fn drawing_tools(&mut self, ui: &mut Ui) {
        for ToolButton { tool, name, key, hint } in TOOLS {
            match tool {
                Tool::Select => theme::heading(ui, " Build"),
                Tool::Crowd => theme::heading(ui, " People"),
                Tool::Attacker => theme::heading(ui, " Trouble"),
                _ => {}
            }
            if theme::tool(ui, swatch(tool), name, key.name(), self.drawing.tool == tool)
                .on_hover_text(hint)
                .clicked()
            {
                self.drawing.tool = tool;
            }
        }
        theme::heading(ui, " Start from");
        if theme::tool(ui, theme::MUTED, "A floor plan…", "", false)
            .on_hover_text("DXF, SVG, GeoJSON or WKT")
            .clicked()
        {
            self.browse(Purpose::OpenPlan);
        }
        if theme::tool(ui, theme::MUTED, "A picture…", "", false)
            .on_hover_text("Draw over a PNG of a plan")
            .clicked()
        {
            self.browse(Purpose::Trace);
        }
    }

    /// Above the floor: undoing, snapping, the storey, and what the tool in hand does.
    pub(super) fn editing_strip(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let document = &self.work.document;
            for (name, is_redo, can) in
                [("Undo", false, document.can_undo()), ("Redo", true, document.can_redo())]
            {
                if ui.add_enabled(can, egui::Button::new(name)).clicked() {
                    self.undo_or_redo(is_redo);
                }
            }
            let mut snaps = !self.drawing.is_freehand;
            self.drawing.is_freehand ^= ui.checkbox(&mut snaps, "Snap").changed();
            ui.separator();
            self.storey_chooser(ui);
            if ui
                .button("Add a storey")
                .on_hover_text("A copy of this floor, above the highest")
                .clicked()
            {
                self.add_storey();
            }
        });
        let hint = match TOOLS.iter().find(|button| button.tool == self.drawing.tool) {
            _ if self.drawing.underlay.ruler.is_some() => {
                "Click two points whose distance you know, and give it on the right."
            }
            button => button.map_or("", |button| button.hint),
        };
        ui.add(egui::Label::new(egui::RichText::new(hint).color(theme::ACCENT)).truncate());
    }

    pub(super) fn undo_or_redo(&mut self, is_redo: bool) {
        if is_redo {
            self.work.document.redo()
        } else {
            self.work.document.undo()
        }
        (self.drawing.selected, self.drawing.drag) = (Target::default(), None);
        self.load();
    }

    pub(super) fn remove_selected(&mut self) {
        let target = std::mem::take(&mut self.drawing.selected);
        self.change(None, |draft| draft.remove(target));
    }

    /// Handles the pointer on the floor, and draws over it.
    pub(super) fn draw(&mut self, response: &Response, painter: &Painter, view: View) {
        // A camera that refitted after each edit would move the floor from under the pointer.
        self.camera.fits &= !response.is_pointer_button_down_on();
        grid(painter, view, round_step(view.camera.metres(GRID)));
        if self.draw_underlay(response, painter, view) {
            return;
        }
        let culprit = self.culprit().filter(|(_, storey)| Some(*storey) == self.shown_storey());
        let mut taken = Vec::new();
        for item in self.work.document.items() {
            let is_at_fault = culprit.is_some_and(|(target, _)| target == item.target);
            sketch(
                painter,
                view,
                item,
                [item.target == self.drawing.selected, is_at_fault],
                &mut taken,
            );
        }
        if let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) {
            self.follow_pointer(response, painter, view, pointer);
        }
    }

    fn follow_pointer(
        &mut self,
        response: &Response,
        painter: &Painter,
        view: View,
        pointer: egui::Pos2,
    ) {
        let step = round_step(view.camera.metres(GRID));
        let (point, reach) = (view.scene(pointer), view.camera.metres(REACH));
        let (items, is_freehand) = (self.work.document.items(), self.drawing.is_freehand);
        let snapped = |point| if is_freehand { point } else { snap(items, point, step, reach) };
        let pressed = response
            .ctx
            .input(|input| input.pointer.press_origin())
            .map_or(point, |p| view.scene(p));
        let (from, to) = (snapped(pressed), snapped(point));
        if self.drawing.tool == Tool::Room && response.clicked() {
            return self.add_corner(to, reach);
        }
        if self.drawing.tool != Tool::Room || response.drag_started_by(PointerButton::Primary) {
            self.drawing.corners.clear();
        }
        let corners = self.drawing.corners.iter().chain([&to]).map(|&corner| view.screen(corner));
        painter.line(corners.collect(), (1.5, theme::ACCENT));
        if response.drag_started_by(PointerButton::Primary) || response.clicked() {
            self.drawing.drag = Some(self.begin_drag(pressed, from, reach));
        }
        let whole = |by: DVec2| if is_freehand { by } else { (by / step).round() * step };
        let shape = self.drawing.drag.as_ref().and_then(|drag| match drag {
            Drag::Drawing(from) => self.drawing.tool.shape(*from, to, self.work.document.items()),
            Drag::Moving(shape, from) => Some(shape.moved(whole(point - from))),
            Drag::Resizing(shape, handle) => Some(shape.with_handle_at(*handle, to)),
            Drag::Panning => None,
        });
        if let Some(shape) = &shape {
            outline(painter, view, shape, (1.5, theme::ACCENT).into());
            let [low, high] = shape.bounds();
            let strip = Strip::of(shape).map(|strip| DVec2::new(strip.length(), strip.width.abs()));
            let [length, width] = strip.unwrap_or(high - low).to_array();
            let size = format!("{length:.1} × {width:.1} m");
            marks::tag(painter, pointer + vec2(14.0, 14.0), Align2::LEFT_TOP, &size, theme::TEXT);
        } else if self.drawing.tool != Tool::Select {
            painter.circle_filled(view.screen(to), 3.0, swatch(self.drawing.tool));
        }
        if response.drag_stopped() || response.clicked() {
            self.end_drag(shape, response.clicked());
        }
    }

    fn add_corner(&mut self, corner: DVec2, reach: f64) {
        let corners = &mut self.drawing.corners;
        if corners.len() >= 3 && corners[0].distance(corner) <= 2.0 * reach {
            let room = Shape::Polygons(vec![vec![std::mem::take(corners)]]);
            self.drawing.selected =
                self.edit(None, |draft| draft.add_room(room)).unwrap_or_default();
        } else if corners.last() != Some(&corner) {
            corners.push(corner);
        }
    }

    fn begin_drag(&mut self, point: DVec2, snapped: DVec2, reach: f64) -> Drag {
        if self.drawing.tool != Tool::Select {
            return Drag::Drawing(snapped);
        }
        let items = self.work.document.items();
        let selected = items.iter().find(|item| item.target == self.drawing.selected);
        if let Some(shape) = selected.and_then(|item| item.shape.as_ref())
            && let Some(handle) =
                shape.handles().iter().position(|handle| handle.distance(point) <= reach)
        {
            return Drag::Resizing(shape.clone(), handle);
        }
        let (picked, before) = (pick(items, point, reach), self.drawing.selected);
        self.drawing.selected = picked.map_or(Target::default(), |item| item.target);
        // A room lies under everything, so it moves only once it is selected.
        let moved = picked.filter(|item| item.target.kind != Kind::Room || item.target == before);
        moved
            .and_then(|item| item.shape.clone())
            .map_or(Drag::Panning, |shape| Drag::Moving(shape, point))
    }

    fn end_drag(&mut self, shape: Option<Shape>, is_click: bool) {
        let (tool, target) = (self.drawing.tool, self.drawing.selected);
        match (self.drawing.drag.take(), shape) {
            (Some(Drag::Drawing(_)), Some(shape)) => {
                self.drawing.selected =
                    self.edit(None, |draft| tool.add(draft, shape)).unwrap_or(target);
            }
            (Some(_), Some(shape)) if !is_click => {
                self.change(None, |draft| draft.reshape(target, &shape));
            }
            _ => {}
        }
    }
}

fn grid(painter: &Painter, view: View, step: f64) {
    let [low, high] =
        [view.rect.left_bottom(), view.rect.right_top()].map(|corner| view.scene(corner) / step);
    let stroke = |n: i64| (1.0, theme::TEXT.gamma_multiply(if n % 10 == 0 { 0.07 } else { 0.025 }));
    let place = |n: i64| view.screen(DVec2::splat(n as f64 * step));
    for n in low.x as i64..=high.x as i64 {
        painter.vline(place(n).x, view.rect.y_range(), stroke(n));
    }
    for n in low.y as i64..=high.y as i64 {
        painter.hline(view.rect.x_range(), place(n).y, stroke(n));
    }
}

/// `taken` has the room of the names so far.
fn sketch(
    painter: &Painter,
    view: View,
    item: &Item,
    [is_selected, is_at_fault]: [bool; 2],
    taken: &mut Vec<Rect>,
) {
    let (Some(shape), kind) = (&item.shape, item.target.kind) else { return };
    let (name, colour) = match (is_at_fault, item.is_enabled) {
        (true, _) => (format!("{}: see the message", item.name), theme::BAD),
        (_, true) => (item.name.clone(), tone(kind)),
        (_, false) => (format!("{} (not enabled)", item.name), theme::MUTED),
    };
    let stroke = match (is_at_fault, is_selected) {
        (true, _) => (3.0, colour),
        (_, true) => (1.5, theme::ACCENT),
        _ => (1.0, colour.gamma_multiply(0.55)),
    };
    outline(painter, view, shape, stroke.into());
    let [low, high] = shape.bounds();
    let mut above = view.screen(low.midpoint(high).with_y(high.y));
    if let (Kind::Event, Shape::Circle(centre, _)) = (kind, shape) {
        above = view.screen(*centre);
        painter.circle(above, 4.0, Color32::WHITE, (2.0, tone(kind)));
    } else if let Shape::Points(points) = shape {
        above = points.first().map_or(above, |&first| view.screen(first) - vec2(0.0, 5.0));
    }
    if is_at_fault || !matches!(kind, Kind::Room | Kind::Wall) {
        let size = vec2(6.0 * name.chars().count() as f32 + 10.0, 17.0);
        let rows = [-6.0, 22.0, -25.0].map(|down| above + vec2(0.0, down));
        let is_free = |&at: &egui::Pos2| {
            taken.iter().all(|other| !other.intersects(Align2::CENTER_BOTTOM.anchor_size(at, size)))
        };
        let place =
            rows.into_iter().find(is_free).or((is_selected || is_at_fault).then_some(rows[0]));
        taken.extend(place.map(|at| marks::tag(painter, at, Align2::CENTER_BOTTOM, &name, colour)));
    }
    for handle in shape.handles().into_iter().filter(|_| is_selected) {
        painter.rect_filled(
            Rect::from_center_size(view.screen(handle), vec2(7.0, 7.0)),
            1.0,
            Color32::WHITE,
        );
    }
}

fn outline(painter: &Painter, view: View, shape: &Shape, stroke: egui::Stroke) {
    for ring in shape.polygons().concat() {
        painter.add(egui::Shape::closed_line(
            ring.into_iter().map(|p| view.screen(p)).collect(),
            stroke,
        ));
    }
    if let Shape::Points(points) = shape {
        for &point in points.iter().take(MOST_DOTS) {
            painter.circle_stroke(view.screen(point), view.points(0.3) + 3.0, stroke);
        }
    }
}
