//! The changes that an option makes, each picked from the scene's things and their keys.

use egui::Ui;
use toml::{Table, Value};

use super::form::{Forms, apply, label};
use super::theme;
use crate::viewer::editor::form::{Field, Form};
use crate::viewer::editor::{Kind, Names, Target, options};

/// Gives the option's `set` as it has been changed.
pub fn show(ui: &mut Ui, forms: Forms, set: &Table) -> Option<Table> {
    let old = options::changes(set, forms.names);
    let mut new = old.clone();
    theme::heading(ui, "What it changes");
    theme::menu(ui, "Add a change", 130.0, |ui| new.extend(offers(ui, forms.names)));
    for (key, value) in &old {
        let unknown = || Field {
            key: key.clone(),
            help: "",
            form: Form::like(value),
            default: None,
            otherwise: "",
            is_required: false,
        };
        let (thing, field) =
            options::resolve(key, forms.names).unwrap_or_else(|| (key.clone(), unknown()));
        let (name, field) =
            (label(&field.key), Field { key: "value".into(), is_required: false, ..field });
        theme::inset().show(ui, |ui| {
            ui.label(theme::capital(&thing));
            let Some(change) =
                ui.push_id(key, |ui| forms.field(ui, &name, &field, Some(value))).inner
            else {
                return;
            };
            let mut holder = Table::from_iter([(field.key.clone(), value.clone())]);
            apply(&mut holder, change);
            match holder.remove(&field.key) {
                Some(value) => new.insert(key.clone(), value),
                None => new.remove(key),
            };
        });
    }
    theme::note(
        ui,
        "For a gate or stewards that only this option has: draw them, untick “enabled” on them, and turn that on here.",
    );
    (new != old).then_some(new)
}

fn offers(ui: &mut Ui, names: Names) -> Option<(String, Value)> {
    let things = names
        .items
        .iter()
        .filter(|item| !matches!(item.target.kind, Kind::Room | Kind::Wall | Kind::Option));
    let things =
        things.map(|item| (item.target, format!("{}: {}", item.target.kind.name(), item.name)));
    let mut choice = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    theme::long_menu(ui).show(ui, |ui| {
        for (target, name) in
            [(Target::default(), "the scene".to_owned())].into_iter().chain(things)
        {
            let keys = |ui: &mut Ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for field in options::changeable(target, names) {
                    if ui.button(label(&field.key)).on_hover_text(field.help).clicked() {
                        let key = options::prefix(target, names.scene) + &field.key;
                        choice = Some((key, options::first_value(target, &field, names)));
                        ui.close_menu();
                    }
                }
            };
            ui.push_id(target, |ui| ui.menu_button(name, |ui| theme::long_menu(ui).show(ui, keys)));
        }
    });
    choice
}
