//! The panel on the right of the editor: the selected thing's keys and dimensions.

use egui::{RichText, Ui};
use toml::Value;

use super::form::{self, Forms};
use super::{Studio, changes, dimensions, goal, theme};
use crate::viewer::editor::import::Choices;
use crate::viewer::editor::{Kind, Target, fields};

impl Studio {
    pub(super) fn properties(&mut self, ui: &mut Ui) {
        let target = self.drawing.selected;
        ui.add_space(8.0);
        ui.spacing_mut().item_spacing.y = 4.0;
        let name = RichText::new(theme::capital(target.kind.name())).size(18.0);
        let buttons = |ui: &mut Ui| {
            let is_thing = target.kind != Kind::Scene;
            [
                is_thing && ui.button("Delete").clicked(),
                is_thing
                    && ui.button("The scene").on_hover_text("The scene's own settings").clicked(),
            ]
        };
        match egui::Sides::new().height(24.0).show(ui, |ui| ui.label(name), buttons).1 {
            [true, _] => self.remove_selected(),
            [_, true] => self.drawing.selected = Target::default(),
            _ => {}
        }
        if target.kind == Kind::Scene {
            self.underlay_controls(ui);
        }
        if matches!(target.kind, Kind::Scene | Kind::Storey) {
            self.plan_button(ui);
        }
        ui.push_id(target, |ui| {
            self.keys(ui, target);
            self.drawn_dimensions(ui, target);
        });
        ui.add_space(8.0);
    }

    pub(super) fn set(&mut self, target: Target, key: &str, value: Option<Value>) {
        self.change(Some(format!("{target:?} {key}")), |draft| {
            fields::set(draft, target, key, value)
        });
    }

    /// Selects a thing, and turns to its storey if that is known.
    pub(super) fn select(&mut self, target: Target, storey: Option<usize>) {
        storey.into_iter().for_each(|storey| self.show_storey(Some(storey)));
        self.drawing.selected = target;
    }

    fn keys(&mut self, ui: &mut Ui, target: Target) {
        let names = self.work.document.names();
        let Some(keys) = target.table(names.scene) else { return };
        let forms = Forms { names, goal: [goal::first, goal::rest] };
        let mut all = fields::fields(target.kind, keys, names);
        let has_options = names.scene.contains_key("option");
        let is_shown = |key: &str| {
            fields::is_much_used(target.kind, key)
                || key == "enabled" && has_options && target.kind != Kind::Option
        };
        // Where a thing is comes after what it is.
        let place = Vec::from_iter(
            all.extract_if(.., |field| ["area", "positions"].contains(&&*field.key)),
        );
        all.retain(|field| field.key != "set");
        let mut change = forms.rows(ui, &all, keys, &is_shown);
        all.retain(|field| !is_shown(&field.key));
        all.extend(place.iter().cloned());
        change = forms.adder(ui, "+ more settings", &all, keys).or(change);
        change = forms.rows(ui, &place, keys, &|_| false).or(change);
        for key in fields::strays(target.kind, keys) {
            let (_, goes) = form::row(ui, key, "", true, |ui| {
                ui.colored_label(theme::WARNING, "is no setting here")
            });
            change = goes.then(|| (key.clone(), None)).or(change);
        }
        if target.kind == Kind::Option {
            let set = keys.get("set").and_then(Value::as_table).cloned().unwrap_or_default();
            change = changes::show(ui, forms, &set)
                .map(|set| ("set".into(), Some(set.into())))
                .or(change);
        }
        change.into_iter().for_each(|(key, value)| self.set(target, &key, value));
    }

    /// For the things whose shape is no key of their own.
    fn drawn_dimensions(&mut self, ui: &mut Ui, target: Target) {
        let is_drawn =
            matches!(target.kind, Kind::Room | Kind::Wall | Kind::Stair | Kind::Stairwell);
        let item = self.work.document.items().iter().find(|item| is_drawn && item.target == target);
        let Some(shape) = item.and_then(|item| item.shape.as_ref()) else { return };
        theme::heading(ui, "Place and size");
        if let Some(shape) = dimensions::show(ui, shape) {
            self.change(Some(format!("{target:?}")), |draft| draft.reshape(target, &shape));
        }
    }

    fn plan_button(&mut self, ui: &mut Ui) {
        let document = &self.work.document;
        let Some((floor, file)) =
            document.floor().and_then(|floor| Some((floor, floor.get("file")?.as_str()?)))
        else {
            return;
        };
        if theme::fixed(ui, "The plan's unit, layers and level…", ui.available_width(), false)
            .clicked()
        {
            self.open_plan(&document.locate(file), Some(Choices::of(floor)));
        }
    }
}
