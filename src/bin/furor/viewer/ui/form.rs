//! Draws a table's keys as rows, each with the control that its form calls for.

use egui::{Label, RichText, TextEdit, Ui};
use toml::{Table, Value};

use super::{dimensions, theme, values};
use crate::viewer::editor::form::{Field, Form};
use crate::viewer::editor::shape::{number, tidy};
use crate::viewer::editor::{Names, Shape};

/// Points: a row's name, its button for removing, and the indent of what is within it.
const NAME: f32 = 90.0;
const CROSS: f32 = 14.0;
const INDENT: i8 = 8;
/// The most entries of a list that are shown.
const MOST_ENTRIES: usize = 30;

/// A key such as `emotion.fear`, and its new value; none removes it.
pub type Change = (String, Option<Value>);

/// Draws a part of a goal, given its key.
pub type GoalControl = fn(&mut Ui, Forms, &str, &Value) -> Option<Value>;

#[derive(Clone, Copy)]
pub struct Forms<'a> {
    pub names: Names<'a>,
    /// What is in its row, and what is beneath. A goal's legs have forms in turn.
    pub goal: [GoalControl; 2],
}

/// A name, a control, and a cross if it `can_go`. Gives what the control does, and whether the cross is clicked.
pub fn row<T>(
    ui: &mut Ui,
    name: &str,
    help: &str,
    can_go: bool,
    control: impl FnOnce(&mut Ui) -> T,
) -> (T, bool) {
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        if !name.is_empty() {
            let label = Label::new(RichText::new(name).size(12.5).color(theme::MUTED)).truncate();
            let label = theme::cell(ui, NAME, |ui| ui.add(label));
            (!help.is_empty()).then(|| label.on_hover_text(help));
        }
        let changed = theme::cell(ui, ui.available_width() - CROSS - 3.0, control);
        (changed, can_go && theme::link(ui, "×").on_hover_text("Remove").clicked())
    });
    row.inner
}

/// What belongs to the row above.
pub fn within<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let shown = egui::Frame::new()
        .inner_margin(egui::Margin { left: INDENT, ..Default::default() })
        .show(ui, contents);
    let rect = shown.response.rect;
    ui.painter().vline(rect.left() + 1.0, rect.y_range(), (1.0, theme::RULE));
    shown.inner
}

pub fn label(key: &str) -> String {
    key.replace(['_', '.'], " ")
}

/// Carries out a change in a table.
pub fn apply(table: &mut Table, (key, value): Change) {
    match (key.split_once('.'), value) {
        (Some((outer, inner)), value) => {
            let outer = table.entry(outer).or_insert(Table::new().into());
            outer
                .as_table_mut()
                .into_iter()
                .for_each(|outer| apply(outer, (inner.into(), value.clone())));
        }
        (None, Some(value)) => drop(table.insert(key, value)),
        (None, None) => drop(table.remove(&key)),
    }
}

fn under(outer: &str, (key, value): Change) -> Change {
    (format!("{outer}.{key}"), value)
}

impl Forms<'_> {
    /// A row for each key that is set, needed or `is_shown`.
    pub fn rows(
        self,
        ui: &mut Ui,
        fields: &[Field],
        table: &Table,
        is_shown: &dyn Fn(&str) -> bool,
    ) -> Option<Change> {
        let mut change = None;
        for field in fields {
            let value = table.get(&field.key);
            if value.is_some() || field.is_required || is_shown(&field.key) {
                change = ui
                    .push_id(&field.key, |ui| self.field(ui, &label(&field.key), field, value))
                    .inner
                    .or(change);
            }
        }
        change
    }

    /// A menu of the keys that are not set. A table's keys are in a menu of their own.
    pub fn adder(self, ui: &mut Ui, name: &str, fields: &[Field], table: &Table) -> Option<Change> {
        let unset = Vec::from_iter(fields.iter().filter(|field| !table.contains_key(&field.key)));
        let opener =
            egui::Button::new(RichText::new(name).size(12.5).color(theme::ACCENT)).frame(false);
        let list = |ui: &mut Ui| theme::long_menu(ui).show(ui, |ui| self.offers(ui, &unset)).inner;
        (!unset.is_empty())
            .then(|| egui::menu::menu_custom_button(ui, opener, list).inner.flatten())?
    }

    fn offers(self, ui: &mut Ui, fields: &[&Field]) -> Option<Change> {
        let mut change = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        for field in fields {
            if let Form::Table(inner) = &field.form {
                let menu =
                    ui.menu_button(label(&field.key), |ui| self.offers(ui, &Vec::from_iter(inner)));
                change = menu.inner.flatten().map(|inner| under(&field.key, inner)).or(change);
            } else if ui.button(label(&field.key)).on_hover_text(field.help).clicked() {
                change = Some((field.key.clone(), Some(field.start(self.names))));
                ui.close_menu();
            }
        }
        change
    }

    /// One key, whether or not it is set.
    pub fn field(
        self,
        ui: &mut Ui,
        name: &str,
        field: &Field,
        value: Option<&Value>,
    ) -> Option<Change> {
        let Field { key, help, form, default, otherwise, is_required } = field;
        let (can_go, blank) = (value.is_some() && !is_required, Value::from(""));
        if let Form::Table(inner) = form {
            let table = value.and_then(Value::as_table).cloned().unwrap_or_default();
            let (added, goes) =
                row(ui, name, help, can_go, |ui| self.adder(ui, "+ add", inner, &table));
            let has_rows = inner.iter().any(|one| table.contains_key(&one.key));
            let changed =
                has_rows.then(|| within(ui, |ui| self.rows(ui, inner, &table, &|_| false)));
            let removed = goes.then(|| (key.clone(), None));
            return added.or(changed.flatten()).map(|change| under(key, change)).or(removed);
        }
        let is_plain = matches!(form, Form::Text | Form::Choice(_) | Form::Goal);
        let new = match value.or(default.as_ref()).or(is_plain.then_some(&blank)) {
            Some(shown) => self.value(ui, (name, help, can_go), field, form, shown),
            None => {
                let name_of_none = if otherwise.is_empty() { "not set" } else { otherwise };
                let asks = |ui: &mut Ui| {
                    ui.button(RichText::new(name_of_none).color(theme::MUTED)).clicked()
                };
                row(ui, name, help, false, asks).0.then(|| Some(field.start(self.names)))
            }
        };
        new.map(|new| (key.clone(), new.filter(|new| *new != blank || *is_required)))
    }

    /// A value under a name, its help, and whether it can be removed. Gives the change, if there is one.
    fn value(
        self,
        ui: &mut Ui,
        head: (&str, &str, bool),
        field: &Field,
        form: &Form,
        value: &Value,
    ) -> Option<Option<Value>> {
        let ((name, help, can_go), own) = (head, Form::like(value));
        // What the file has is shown as it is, even if the key does not take it.
        let form = if form.fits(value) || matches!(form, Form::Choice(_)) && value.is_str() {
            form
        } else {
            &own
        };
        let is_long =
            *form == Form::Text && ["description", "notes", "note", "watch"].contains(&&*field.key);
        let (new, goes) = row(ui, name, help, can_go, |ui| {
            if is_long { None } else { self.line(ui, field, form, value) }
        });
        let beneath = match form {
            Form::Text if is_long => {
                values::text(ui, value.as_str().unwrap_or_default(), "", true).map(Into::into)
            }
            _ => self.beneath(ui, field, form, value),
        };
        new.or(beneath).map(Some).or(goes.then_some(None))
    }

    /// The part of a control that is in its row.
    fn line(self, ui: &mut Ui, field: &Field, form: &Form, value: &Value) -> Option<Value> {
        let text = value.as_str().unwrap_or_default();
        match form {
            Form::Flag => {
                let mut is_on = value.as_bool()?;
                ui.checkbox(&mut is_on, "").changed().then(|| is_on.into())
            }
            Form::Number(form) => values::level(ui, *form, number(value)?)
                .map(|new| if new.abs() < 0.01 && new != 0.0 { new.into() } else { tidy(new) }),
            Form::Text => values::text(ui, text, field.otherwise, false).map(Into::into),
            Form::Choice(words) => {
                let shown = if text.is_empty() { field.otherwise } else { text };
                values::pick(ui, ui.available_width(), shown, words)
                    .map(|index| words[index].as_str().into())
            }
            Form::Amount(form) => values::amount(ui, *form, value),
            Form::Limits(form) => values::limits(ui, *form, value),
            Form::Hold(form) => values::hold(ui, *form, value),
            Form::Point => values::point(ui, value),
            Form::List(entry) => theme::link(ui, "+ add").clicked().then(|| {
                let all = value.as_array().cloned().unwrap_or_default();
                let next = all.last().cloned().unwrap_or_else(|| entry.start(self.names));
                all.into_iter().chain([next]).collect::<Vec<_>>().into()
            }),
            Form::Either(ways) => {
                let way = ways.iter().find(|way| way.fits(value))?;
                let other = ui
                    .push_id("way", |ui| {
                        values::pick(
                            ui,
                            80.0,
                            way_name(way),
                            &Vec::from_iter(ways.iter().map(way_name)),
                        )
                    })
                    .inner;
                let start = |index: usize| {
                    if ways[index] == Form::Text {
                        "mine.toml".into()
                    } else {
                        ways[index].start(self.names)
                    }
                };
                other
                    .filter(|&index| ways[index] != *way)
                    .map(start)
                    .or(self.line(ui, field, way, value))
            }
            Form::Table(inner) => {
                let mut table = value.as_table()?.clone();
                let change = self.adder(ui, "+ add", inner, &table)?;
                apply(&mut table, change);
                Some(table.into())
            }
            Form::Free => free_key(ui, value.as_table()?),
            Form::Goal => self.goal[0](ui, self, &field.key, value),
            Form::Shape => None,
        }
    }

    /// The part that is beneath its row.
    fn beneath(self, ui: &mut Ui, field: &Field, form: &Form, value: &Value) -> Option<Value> {
        match form {
            Form::Goal => self.goal[1](ui, self, &field.key, value),
            Form::Shape => within(ui, |ui| dimensions::show(ui, &Shape::read(value)?))
                .map(|shape| shape.write()),
            Form::Either(ways) => {
                self.beneath(ui, field, ways.iter().find(|way| way.fits(value))?, value)
            }
            Form::List(entry) => within(ui, |ui| self.entries(ui, field, entry, value.as_array()?)),
            Form::Table(inner) => {
                let mut table = value.as_table()?.clone();
                let change = within(ui, |ui| self.rows(ui, inner, &table, &|_| false))?;
                apply(&mut table, change);
                Some(table.into())
            }
            Form::Free => within(ui, |ui| self.free(ui, field, value.as_table()?)),
            _ => None,
        }
    }

    fn entries(self, ui: &mut Ui, field: &Field, form: &Form, all: &[Value]) -> Option<Value> {
        let mut new = all.to_vec();
        for (index, entry) in all.iter().enumerate().take(MOST_ENTRIES) {
            match ui.push_id(index, |ui| self.value(ui, ("", "", true), field, form, entry)).inner {
                Some(Some(value)) => new[index] = value,
                Some(None) => drop(new.remove(index)),
                None => {}
            }
        }
        (all.len() > MOST_ENTRIES)
            .then(|| theme::note(ui, format!("and {} more", all.len() - MOST_ENTRIES)));
        (new != all).then(|| new.into())
    }

    /// Each key in the form of the value that it has.
    fn free(self, ui: &mut Ui, field: &Field, table: &Table) -> Option<Value> {
        let mut new = table.clone();
        for (key, value) in table {
            match ui
                .push_id(key, |ui| {
                    self.value(ui, (key, "", true), field, &Form::like(value), value)
                })
                .inner
            {
                Some(Some(value)) => drop(new.insert(key.clone(), value)),
                Some(None) => drop(new.remove(key)),
                None => {}
            }
        }
        (new != *table).then(|| new.into())
    }
}

fn way_name(form: &Form) -> &'static str {
    match form {
        Form::Choice(_) => "built in",
        Form::Text => "named",
        Form::Number(_) => "number",
        _ => "own",
    }
}

/// A field for a new key's name, and a menu of what it may hold.
fn free_key(ui: &mut Ui, table: &Table) -> Option<Value> {
    let id = ui.id().with("name");
    let mut name: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.add(
        TextEdit::singleline(&mut name)
            .hint_text("a new key")
            .desired_width(ui.available_width() - 80.0),
    );
    let kinds: [(&str, Value); 6] = [
        ("number", 0.into()),
        ("text", "".into()),
        ("yes or no", true.into()),
        ("table", Table::new().into()),
        ("list of texts", vec![""].into()),
        ("list of tables", vec![Table::new()].into()),
    ];
    let is_free = !name.trim().is_empty() && !table.contains_key(name.trim());
    let kind = ui
        .add_enabled_ui(is_free, |ui| {
            values::pick(ui, 66.0, "add", &kinds.each_ref().map(|(name, _)| name))
        })
        .inner;
    let added =
        kind.map(|kind| (std::mem::take(&mut name).trim().to_owned(), kinds[kind].1.clone()));
    ui.data_mut(|data| data.insert_temp(id, name));
    Some(Table::from_iter(table.clone().into_iter().chain([added?])).into())
}
