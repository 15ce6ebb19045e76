//! The controls for values that fit on one line. Each gives the new value once it is changed.

use egui::{ComboBox, DragValue, Id, Slider, TextEdit, Ui};
use toml::{Table, Value};

use super::theme;
use crate::viewer::editor::form::Number;
use crate::viewer::editor::shape::{self, list, tidy};

/// Points: a menu that says how a value is given.
const HOW: f32 = 90.0;

/// Gives the index of the one that is picked.
pub fn pick(ui: &mut Ui, width: f32, shown: &str, options: &[impl AsRef<str>]) -> Option<usize> {
    let menu =
        ComboBox::from_id_salt("pick").width(width).height(320.0).truncate().selected_text(shown);
    let list = |ui: &mut Ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        options.is_empty().then(|| theme::note(ui, "The scene has none yet."));
        let mut names = options.iter().map(AsRef::as_ref).enumerate();
        names
            .by_ref()
            .filter(|(_, name)| ui.selectable_label(*name == shown, *name).clicked())
            .last()
    };
    theme::cell(ui, width, |ui| menu.show_ui(ui, list).inner.flatten().map(|(index, _)| index))
}

/// A number that can be dragged, or clicked and typed.
pub fn number(ui: &mut Ui, form: Number, mut amount: f64) -> Option<f64> {
    /// Points of dragging that cross a range, unless that would be faster than `FASTEST` a point.
    const SWEEP: f64 = 200.0;
    const FASTEST: f64 = 0.1;
    let Number { range: [least, most], unit, is_whole } = form;
    let field = DragValue::new(&mut amount)
        .range(least..=most)
        .clamp_existing_to_range(false)
        .speed(if is_whole { 0.3 } else { (most / SWEEP - least / SWEEP).min(FASTEST) })
        .suffix(unit.map(|unit| format!(" {unit}")).unwrap_or_default())
        .custom_formatter(|value, _| format!("{}", (value * 1e6).round() / 1e6))
        .max_decimals(if is_whole { 0 } else { 3 });
    ui.add(field.update_while_editing(false)).changed().then_some(amount)
}

/// The same, and a share has a slider.
pub fn level(ui: &mut Ui, form: Number, mut amount: f64) -> Option<f64> {
    if !form.is_level() {
        return number(ui, form, amount);
    }
    ui.spacing_mut().slider_width = ui.available_width() - 54.0;
    let slider = Slider::new(&mut amount, 0.0..=1.0).fixed_decimals(2);
    ui.add(slider.clamping(egui::SliderClamping::Edits)).changed().then_some(amount)
}

/// Gives what was typed once the field is left, if that is a change.
pub fn text(ui: &mut Ui, text: &str, hint: &str, is_long: bool) -> Option<String> {
    let id: Id = ui.id().with("text");
    let mut typed = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| text.to_owned());
    let field = if is_long {
        TextEdit::multiline(&mut typed).desired_rows(2)
    } else {
        TextEdit::singleline(&mut typed)
    };
    let response = ui
        .add(field.id(id.with("field")).hint_text(hint).desired_width(ui.available_width() - 8.0));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed.clone()));
    }
    let is_cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
    (response.lost_focus() && !is_cancelled && typed != text).then_some(typed)
}

pub fn point(ui: &mut Ui, value: &Value) -> Option<Value> {
    let mut parts = shape::point(value).unwrap_or_default().to_array();
    let mut has_changed = false;
    for (name, part) in ["x", "y"].into_iter().zip(&mut parts) {
        theme::note(ui, name);
        has_changed |= number(ui, Number::ANY, *part).map(|new| *part = new).is_some();
    }
    has_changed.then(|| list(parts))
}

/// A table of some numbers, each in its own field.
fn numbers(ui: &mut Ui, form: Number, keys: &[&str], value: &Value) -> Option<Value> {
    let mut table = value.as_table()?.clone();
    let bare = Number { unit: form.unit.filter(|_| keys.len() == 1), ..form };
    for &key in keys {
        let form = if key == "sd" { Number { range: [0.0, f64::MAX], ..bare } } else { bare };
        if let Some(new) =
            number(ui, form, value.get(key).and_then(shape::number).unwrap_or_default())
        {
            table.insert(key.into(), tidy(new));
        }
    }
    if let Some(unit) = form.unit.filter(|_| keys.len() > 1) {
        theme::note(ui, unit);
    }
    (Some(&table) != value.as_table()).then(|| table.into())
}

fn table_of(keys: &[&str], numbers: [f64; 2]) -> Value {
    Table::from_iter(keys.iter().zip(numbers).map(|(key, one)| (key.to_string(), tidy(one)))).into()
}

pub fn amount(ui: &mut Ui, form: Number, value: &Value) -> Option<Value> {
    const WAYS: [(&str, &[&str]); 3] =
        [("exactly", &[]), ("between", &["min", "max"]), ("mean, sd", &["mean", "sd"])];
    let way = WAYS
        .iter()
        .position(|(_, keys)| keys.iter().any(|key| value.get(key).is_some()))
        .unwrap_or(0);
    let first = WAYS[way].1.first().map_or(Some(value), |key| value.get(key));
    let first = first.and_then(shape::number).unwrap_or_default();
    let spread = if form.range[1] <= 1.0 { 0.2 } else { (0.5 * first).max(1.0) };
    match pick(ui, HOW, WAYS[way].0, &WAYS.map(|(name, _)| name)).filter(|&new| new != way) {
        Some(0) => Some(tidy(first)),
        Some(1) => Some(table_of(WAYS[1].1, [first, (first + spread).min(form.range[1])])),
        Some(_) => Some(table_of(WAYS[2].1, [first, spread / 2.0])),
        None if way == 0 => number(ui, form, first).map(tidy),
        None => numbers(ui, form, WAYS[way].1, value),
    }
}

pub fn limits(ui: &mut Ui, form: Number, value: &Value) -> Option<Value> {
    const WAYS: [(&str, &[&str]); 3] =
        [("between", &["above", "below"]), ("above", &["above"]), ("below", &["below"])];
    let way = WAYS
        .iter()
        .position(|(_, keys)| keys.iter().all(|key| value.get(key).is_some()))
        .unwrap_or(0);
    let first = value.get(WAYS[way].1[0]).and_then(shape::number).unwrap_or_default();
    let second = if form.is_level() { 1.0 } else { first + 10.0 };
    match pick(ui, HOW, WAYS[way].0, &WAYS.map(|(name, _)| name)).filter(|&new| new != way) {
        Some(new) => Some(table_of(WAYS[new].1, [first, second.min(form.range[1])])),
        None => numbers(ui, form, WAYS[way].1, value),
    }
}

pub fn hold(ui: &mut Ui, form: Number, value: &Value) -> Option<Value> {
    const WAYS: [&str; 3] = ["no", "for good", "for a time"];
    let way = value.as_bool().map_or(2, usize::from);
    match pick(ui, HOW + 6.0, WAYS[way], &WAYS).filter(|&new| new != way) {
        Some(2) => Some(10.into()),
        Some(new) => Some((new == 1).into()),
        None => number(ui, form, shape::number(value)?).map(tidy),
    }
}
