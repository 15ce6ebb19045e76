//! The dialog for a floor plan: its unit, level and layers, beside the drawing and the floor that they give.

use std::path::Path;

use egui::{
    Align2, Color32, ComboBox, DragValue, FontId, Label, Rect, ScrollArea, Sense, Ui, UiBuilder,
    Vec2, pos2, vec2,
};
use furor::{Plan, Simulation};
use glam::DVec2;

use super::state::dialog::{Dialog, PlanDialog};
use super::state::gallery::texture;
use super::state::pending::Destination;
use super::{Studio, theme};
use crate::palette;
use crate::render::Painter;
use crate::viewer::camera::{Camera, View, bounds};
use crate::viewer::editor::import::{Choices, Import, UNITS, USUAL_THICKNESS, scene_path};
use crate::viewer::session::worker::Request;

/// Points: the whole, the column of choices, and the strip of words beneath the pictures.
const SIZE: Vec2 = vec2(1160.0, 630.0);
const CHOICES: f32 = 400.0;
const VERDICT: f32 = 130.0;

/// For each part that a layer can have: its name, its meaning and its colour.
const PARTS: [(&str, &str, [u8; 3]); 4] = [
    ("wall", "Its lines are walls, and what they enclose is floor", palette::TEXT),
    ("door", "Its shapes cut gaps in the walls", palette::DOOR),
    ("solid", "Its closed shapes are obstacles", palette::HAZARD),
    ("floor", "Its closed shapes are floor", palette::ZONE),
];

impl Studio {
    pub(super) fn open_plan(&mut self, path: &Path, in_use: Option<Choices>) {
        let (is_in_use, import) = (in_use.is_some(), Import::new(path, in_use.unwrap_or_default()));
        let dialog = PlanDialog { import, is_in_use, picture: None, pointed: None };
        self.dialog = Some(Dialog::Plan(Box::new(dialog)));
        self.worker.send(Request::Play(false));
    }

    /// True once it is answered.
    pub(super) fn choose_reading(&mut self, ui: &mut Ui, dialog: &mut PlanDialog) -> bool {
        let size = SIZE.min(ui.ctx().screen_rect().size() - vec2(60.0, 50.0));
        let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
        let (left, right) = whole.split_left_right_at_x(whole.left() + CHOICES);
        let (left, foot) =
            left.with_max_x(left.right() - 16.0).split_top_bottom_at_y(left.bottom() - 34.0);
        let (pictures, words) = right.split_top_bottom_at_y(right.bottom() - VERDICT);
        let [mut left, mut foot, mut words] = [left, foot, words.with_min_y(words.top() + 8.0)]
            .map(|rect| ui.new_child(UiBuilder::new().max_rect(rect)));
        let is_new = dialog.import.update();
        theme::title(&mut left, "Open a floor plan");
        theme::note(
            &mut left,
            dialog.import.path.file_name().unwrap_or_default().to_string_lossy(),
        );
        if let Some(Ok(plan)) = dialog.import.plan.clone() {
            settings(&mut left, &plan, &mut dialog.import.choices);
            layers(&mut left, &plan, dialog);
            previews(ui, pictures, &plan, dialog, is_new);
        }
        ScrollArea::vertical()
            .id_salt("verdict")
            .auto_shrink(false)
            .show(&mut words, |ui| verdict(ui, &dialog.import));

        let start = dialog.import.current().and_then(|outcome| outcome.as_ref().ok());
        let buttons = foot.horizontal(|ui| {
            let uses = ui.add_enabled(
                start.is_some(),
                theme::button("Use this plan", true).min_size(theme::ANSWER),
            );
            (
                uses.clicked(),
                ui.add(theme::button("Cancel", false).min_size(theme::ANSWER)).clicked(),
            )
        });
        let Some(start) = start.filter(|_| buttons.inner.0) else { return buttons.inner.1 };
        if dialog.is_in_use {
            let keys = dialog.import.choices.keys();
            self.change(None, |draft| {
                keys.into_iter().for_each(|(key, value)| draft.set_on_floor(key, value))
            });
            self.camera.fits = true;
        } else {
            self.ask_to_leave(Destination::Plan(
                start.scene().text().into(),
                scene_path(&dialog.import.path),
            ));
        }
        true
    }
}

fn extent(plan: &Plan) -> [DVec2; 2] {
    bounds(plan.lines.iter().flatten().map(|&point| point.into()))
}

fn settings(ui: &mut Ui, plan: &Plan, choices: &mut Choices) {
    let [low, high] = extent(plan);
    let (size, width) = ((high - low) * choices.scale.unwrap_or(1.0), 260.0);
    egui::Grid::new("reading").num_columns(2).min_col_width(100.0).show(ui, |ui| {
        theme::note(ui, "Unit");
        let own = "as the file says";
        ComboBox::from_id_salt("unit")
            .width(width)
            .selected_text(choices.unit.as_deref().unwrap_or(own))
            .show_ui(ui, |ui| {
                ui.selectable_value(&mut choices.unit, None, own);
                for (unit, metres) in UNITS {
                    let [across, up] = (size * metres).to_array();
                    let text = format!("{unit}: the drawing is {across:.1} by {up:.1} m");
                    ui.selectable_value(&mut choices.unit, Some(unit.into()), text);
                }
            });
        ui.end_row();
        theme::note(ui, "Level");
        ui.add_enabled_ui(plan.levels.len() > 1, |ui| {
            let all =
                if plan.levels.len() > 1 { "all, each as a storey" } else { "it has only one" };
            ComboBox::from_id_salt("level")
                .width(width)
                .selected_text(choices.level.as_deref().unwrap_or(all))
                .show_ui(ui, |ui| {
                    ui.selectable_value(&mut choices.level, None, all);
                    for level in &plan.levels {
                        ui.selectable_value(&mut choices.level, Some(level.clone()), level);
                    }
                });
        });
        ui.end_row();
        for (name, value, usual, range, [before, after]) in [
            ("Scale", &mut choices.scale, 1.0, 1e-6..=1e6, ["1 : ", ""]),
            (
                "Lines of wall",
                &mut choices.wall_thickness,
                USUAL_THICKNESS,
                0.01..=2.0,
                ["", " m thick"],
            ),
        ] {
            theme::note(ui, name);
            let mut number = value.unwrap_or(usual);
            let field = DragValue::new(&mut number)
                .range(range)
                .speed(usual / 10.0)
                .prefix(before)
                .suffix(after);
            if ui.add(field.update_while_editing(false)).changed() {
                *value = Some(number).filter(|&number| number != usual);
            }
            ui.end_row();
        }
    });
}

fn layers(ui: &mut Ui, plan: &Plan, dialog: &mut PlanDialog) {
    theme::heading(ui, "What is on each layer");
    dialog.pointed = None;
    if plan.layers.is_empty() {
        theme::note(ui, "It has no named layers.");
    }
    ScrollArea::vertical().id_salt("layers").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        // To a scene, "*" is everything in the plan.
        let names = plan.layers.iter().map(|(name, _)| name.as_str()).chain(["*"]);
        for (index, name) in names.enumerate() {
            let row = ui.horizontal(|ui| {
                let label = Label::new(if name == "*" { "(everything)" } else { name }).truncate();
                theme::cell(ui, ui.available_width() - 215.0, |ui| ui.add(label));
                for ((part, meaning, _), chosen) in
                    PARTS.into_iter().zip(&mut dialog.import.choices.layers)
                {
                    let place = chosen.iter().position(|other| other.eq_ignore_ascii_case(name));
                    if theme::fixed(ui, part, 48.0, place.is_some())
                        .on_hover_text(meaning)
                        .clicked()
                    {
                        match place {
                            Some(place) => drop(chosen.remove(place)),
                            None => chosen.push(name.into()),
                        }
                    }
                }
            });
            dialog.pointed =
                ui.rect_contains_pointer(row.response.rect).then_some(index).or(dialog.pointed);
        }
    });
}

/// The drawing and the floor, one beside the other or above it, whichever shows them larger.
fn previews(ui: &Ui, area: Rect, plan: &Plan, dialog: &mut PlanDialog, is_new: bool) {
    let [low, high] = extent(plan);
    let cells = crate::viewer::camera::tile(area, 2, (high - low).max(DVec2::splat(1e-9)));
    let [drawn, read] = [0, 1].map(|n| cells[n].shrink(3.0));
    if is_new {
        let size = (read.size() * ui.ctx().pixels_per_point()).round();
        let start = dialog.import.outcome.as_ref().and_then(|(_, outcome)| outcome.as_ref().ok());
        dialog.picture = start
            .and_then(|start| {
                let arrangement = start.scene().layout().side_by_side(f64::from(size.x / size.y));
                let frame = arrangement.layout.bounds;
                Painter::thumbnail(arrangement, frame, [size.x as u32, size.y as u32], start)
            })
            .map(|picture| texture(ui.ctx(), &picture));
    }
    for rect in [drawn, read] {
        ui.painter().rect_filled(rect, 4.0, theme::BACKGROUND);
    }
    drawing(ui, drawn, plan, dialog);
    match &dialog.picture {
        Some(picture) => drop(ui.painter().image(
            picture.id(),
            read,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        )),
        None => drop(ui.painter().text(
            read.center(),
            Align2::CENTER_CENTER,
            "No floor yet",
            FontId::proportional(15.0),
            theme::MUTED,
        )),
    }
    for (rect, name) in [(drawn, "As it is drawn"), (read, "As people can walk it")] {
        super::marks::tag(
            ui.painter(),
            rect.min + vec2(4.0, 4.0),
            Align2::LEFT_TOP,
            name,
            theme::MUTED,
        );
    }
}

fn drawing(ui: &Ui, rect: Rect, plan: &Plan, dialog: &PlanDialog) {
    let [low, high] = extent(plan);
    // Its unit may be anything, so the camera's limits do not hold.
    let scale = 0.9
        * (DVec2::new(rect.width().into(), rect.height().into())
            / (high - low).max(DVec2::splat(1e-9)))
        .min_element();
    let view = View { camera: Camera { centre: low.midpoint(high), scale, fits: true }, rect };
    let mut tones = vec![theme::MUTED.gamma_multiply(0.45); plan.lines.len()];
    for ((_, _, colour), chosen) in PARTS.into_iter().zip(&dialog.import.choices.layers).rev() {
        let is_chosen = |name: &str| {
            chosen.iter().any(|other| other == "*" || other.eq_ignore_ascii_case(name))
        };
        let lines =
            plan.layers.iter().filter(|(name, _)| is_chosen(name)).flat_map(|(_, lines)| lines);
        lines.for_each(|&line| tones[line] = theme::colour(colour));
    }
    let pointed =
        dialog.pointed.and_then(|layer| plan.layers.get(layer)).map_or(&[][..], |layer| &layer.1);
    let strokes = tones.into_iter().map(|tone| (1.0, tone)).enumerate();
    for (line, stroke) in strokes
        .chain(pointed.iter().map(|&line| (line, (2.0, theme::emotion(furor::Emotion::Fear)))))
    {
        ui.painter_at(rect).line(
            plan.lines[line].iter().map(|&point| view.screen(point.into())).collect(),
            stroke,
        );
    }
}

fn verdict(ui: &mut Ui, import: &Import) {
    let failure = import.plan.as_ref().and_then(|plan| plan.as_ref().err());
    match failure.map(Err).or(import.current().map(Result::as_ref)) {
        None => drop(theme::note(ui, "Reading the plan…")),
        Some(Ok(start)) => findings(ui, start, import.has_guessed),
        Some(Err(error)) => {
            let file = format!("{}: ", import.path.display());
            let cause = error.cause().replace(&file, "");
            // These name keys, for which the dialog has pickers.
            let cause = match cause.split_once("; set `") {
                Some((why, how)) if how.starts_with("walkable_layers") => {
                    format!("{why}. Mark the layers that hold its walls, or its floor")
                }
                _ => cause.replace("set `unit` to", "choose the unit"),
            };
            ui.colored_label(theme::WARNING, theme::sentences(&cause, None));
        }
    }
}

fn findings(ui: &mut Ui, start: &Simulation, has_guessed: bool) {
    let (scene, layout) = (start.scene(), start.scene().layout());
    let ([[x0, y0], [x1, y1]], storeys) = (layout.bounds, &layout.storeys);
    let area: f64 = storeys.iter().map(|storey| storey.floor.square_metres).sum();
    let size = format!(
        "{:.1} by {:.1} m, with {area:.0} m² of floor on {}.",
        x1 - x0,
        y1 - y0,
        theme::counted(storeys.len() as u64, "storey")
    );
    ui.label(egui::RichText::new(size).size(15.0));
    let guess = if has_guessed { "The layers were first marked by their names. " } else { "" };
    theme::note(
        ui,
        format!(
            "{guess}The scene starts with some people, a threat and a way out. Next, put the exits where they really are."
        ),
    );
    for warning in scene.warnings() {
        ui.colored_label(theme::WARNING, theme::sentences(&warning.cause, Some(&warning.remedy)));
    }
}
