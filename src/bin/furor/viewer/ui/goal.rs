//! The control for a goal: one leg, or an itinerary of several.

use egui::Ui;
use toml::{Table, Value};

use super::form::{Forms, apply, row, within};
use super::{theme, values};
use crate::viewer::editor::form::fields_of;
use crate::viewer::editor::shape::list;
use crate::viewer::editor::{Kind, Names, schema};

/// Each thing that a leg can be, by the words for it.
fn choices(key: &str, names: Names) -> Vec<(String, Value)> {
    let table = |key: &str, value: Value| Value::from(Table::from_iter([(key.to_owned(), value)]));
    let afraid = [("flee", "flee"), ("keep to the goal", "keep-goal")]
        .into_iter()
        .filter(|_| key == "when_afraid");
    let words = afraid.chain([("the best exit", "exit"), ("stay", "stay"), ("wander", "wander")]);
    let mut all = Vec::from_iter(words.map(|(name, word)| (name.to_owned(), word.into())));
    let places = names.of(Kind::Exit).into_iter().chain(names.of(Kind::Zone));
    all.extend(places.map(|name| (format!("go to {name}"), name.into())));
    all.extend(
        names
            .of(Kind::Crowd)
            .into_iter()
            .map(|name| (format!("follow {name}"), table("follow", name.into()))),
    );
    all.push(("go to a point".into(), table("position", list(names.somewhere().to_array()))));
    all.push(("keep a heading".into(), table("heading", list([1.0, 0.0]))));
    all
}

fn words_for(leg: &Value, choices: &[(String, Value)]) -> String {
    let named = leg.get("zone").unwrap_or(leg);
    let is_it = |choice: &Value| match choice.as_table().and_then(|table| table.iter().next()) {
        Some((key, whom)) => leg.get(key).is_some_and(|own| !whom.is_str() || own == whom),
        None => choice == named,
    };
    let known = choices.iter().find(|(_, choice)| is_it(choice)).map(|(name, _)| name.clone());
    known.unwrap_or_else(|| {
        named.as_str().filter(|name| !name.is_empty()).unwrap_or("not set").into()
    })
}

fn legs(goal: &Value) -> Vec<Value> {
    goal.as_array().cloned().unwrap_or_else(|| vec![goal.clone()])
}

fn joined(mut legs: Vec<Value>) -> Value {
    if legs.len() == 1 { legs.remove(0) } else { legs.into() }
}

fn pick(ui: &mut Ui, leg: &Value, choices: &[(String, Value)]) -> Option<Value> {
    let (shown, names) =
        (words_for(leg, choices), Vec::from_iter(choices.iter().map(|(name, _)| name)));
    let picked =
        values::pick(ui, ui.available_width(), &shown, &names).map(|index| &choices[index]);
    picked.filter(|(name, _)| *name != shown).map(|(_, leg)| leg.clone())
}

/// The menu for the first leg, which is in the goal's own row.
pub fn first(ui: &mut Ui, forms: Forms, key: &str, goal: &Value) -> Option<Value> {
    let mut legs = legs(goal);
    let first = legs.first_mut()?;
    *first = pick(ui, first, &choices(key, forms.names))?;
    Some(joined(legs))
}

/// What more there is to say of the first leg, and the others.
pub fn rest(ui: &mut Ui, forms: Forms, key: &str, goal: &Value) -> Option<Value> {
    let (old, choices) = (legs(goal), choices(key, forms.names));
    let (mut new, zones) = (old.clone(), forms.names.of(Kind::Zone));
    let as_table = |leg: &Value| match leg.as_str() {
        Some(name) => zones.iter().any(|zone| zone == name).then(|| toml::toml! { zone = name }),
        None => leg.as_table().cloned(),
    };
    if old.iter().all(|leg| as_table(leg).is_none()) && old.len() == 1 {
        return None;
    }
    within(ui, |ui| {
        for (index, leg) in old.iter().enumerate() {
            ui.push_id(index, |ui| {
                let (picked, goes) = if index == 0 {
                    (None, false)
                } else {
                    row(ui, "then", "", true, |ui| pick(ui, leg, &choices))
                };
                match picked.or(as_table(leg).and_then(|table| details(ui, forms, table))) {
                    Some(leg) => new[index] = leg,
                    None if goes => drop(new.remove(index)),
                    None => {}
                }
            });
        }
        let can_go_on =
            old.last().and_then(as_table).is_some_and(|last| !last.contains_key("heading"));
        if can_go_on && theme::link(ui, "+ then").clicked() {
            new.push("exit".into());
        }
    });
    (new != old).then(|| joined(new))
}

/// The wait at a place, and where a point is.
fn details(ui: &mut Ui, forms: Forms, mut leg: Table) -> Option<Value> {
    let mut fields = fields_of(schema::leg(), forms.names);
    fields.retain(|field| !["zone", "follow"].contains(&&*field.key));
    fields.iter_mut().for_each(|field| {
        field.is_required =
            leg.contains_key(&field.key) && field.key != "wait" && field.key != "storey"
    });
    let is_shown = |key: &str| match key {
        "wait" => leg.contains_key("zone") || leg.contains_key("position"),
        "storey" => leg.contains_key("position") && forms.names.scene.contains_key("storey"),
        _ => false,
    };
    let change = forms.rows(ui, &fields, &leg, &is_shown)?;
    apply(&mut leg, change);
    Some(leg.into())
}
