//! Which keys each thing is offered, and what goes with setting one: its rivals leave, and an event
//! gets what its kind needs.

use toml::{Table, Value};

use super::draft::Draft;
use super::form::{Field, Form, fields_of};
use super::items::{Kind, Target, free_name};
use super::names::Names;
use super::schema::{self, Key};

/// Sets of keys of which a thing has one at most.
const RIVALS: [&[&str]; 8] = [
    &["count", "density", "positions", "positions_file"],
    &["area", "positions", "positions_file"],
    &["at", "after"],
    &["lasts", "until"],
    &["position", "source"],
    &["crowd", "people"],
    &["exit", "goal"],
    &["when", "never"],
];

/// Whether a key is in view even when it is not set.
pub fn is_much_used(kind: Kind, key: &str) -> bool {
    let keys = match kind {
        Kind::Room | Kind::Wall | Kind::Tracing => "",
        Kind::Scene => "title description notes duration seed mind architecture",
        Kind::Exit | Kind::Stairwell => "name",
        Kind::Zone => "name safe",
        Kind::Storey => "name height",
        Kind::Stair => "name kind",
        Kind::Door => "name open see_through flow",
        Kind::Hazard => "name kind at spread disables_after",
        Kind::Crowd => "name role body goal delay emotion",
        Kind::Event => "name kind when lasts radius",
        Kind::Objective => "name within points",
        Kind::Option => "name note",
    };
    keys.split(' ').any(|other| other == key)
}

/// The value of a key such as `emotion.fear`.
pub fn get<'a>(table: &'a Table, key: &str) -> Option<&'a Value> {
    match key.split_once('.') {
        Some((outer, inner)) => get(table.get(outer)?.as_table()?, inner),
        None => table.get(key),
    }
}

/// The fields of a thing whose keys are these. What is drawn on the floor alone has none.
pub fn fields(kind: Kind, keys: &Table, names: Names) -> Vec<Field> {
    let mut fields = fields_of(table_of(kind), names);
    fields.retain(|field| applies(kind, &field.key, keys));
    for Field { key, form, .. } in &mut fields {
        let Form::Table(inner) = form else { continue };
        let own = keys.get(key).and_then(Value::as_table).cloned().unwrap_or_default();
        match key.as_str() {
            "floor" => inner.retain(|field| applies(Kind::Storey, &field.key, &own)),
            "from" | "to" => inner.retain(|field| field.key != "edge"),
            _ => {}
        }
    }
    fields
}

/// The keys of a thing that it does not take, as a file may have them.
pub fn strays(kind: Kind, keys: &Table) -> impl Iterator<Item = &String> {
    let is_known = move |key: &str| table_of(kind).keys().any(|(known, _)| known == key);
    keys.keys()
        .filter(move |key| !is_known(key) || kind == Kind::Event && !takes(kind_of(keys), key))
}

fn table_of(kind: Kind) -> Key {
    if kind == Kind::Scene { Key::scene() } else { Key::scene().get(kind.name()).entry() }
}

/// False for a key that is drawn, or that would be refused beside those that the thing has.
fn applies(kind: Kind, name: &str, keys: &Table) -> bool {
    match (kind, name) {
        (Kind::Scene, _) => {
            !["format", "tracing"].contains(&name) && Kind::of_table(name).is_none()
        }
        (Kind::Stairwell, "front" | "back") => false,
        (Kind::Storey, "name" | "height" | "repeat" | "rise" | "enabled") => true,
        (Kind::Storey, _) => name == "file" && keys.contains_key(name),
        (Kind::Stair, "belt" | "walkers") => kind_of(keys) == "escalator",
        (Kind::Event, _) => takes(kind_of(keys), name),
        _ => true,
    }
}

fn takes(kind: &str, key: &str) -> bool {
    schema::own_keys(kind).contains(&key)
        || schema::event_kinds().all(|(_, own)| !own.contains(&key))
}

fn kind_of(keys: &Table) -> &str {
    keys.get("kind").and_then(Value::as_str).unwrap_or_default()
}

/// Sets a key as the panel does, or removes it.
pub fn set(draft: &mut Draft, target: Target, key: &str, value: Option<Value>) {
    let outer = key.split('.').next().unwrap_or(key);
    let rivals = RIVALS.iter().filter(|set| value.is_some() && set.contains(&outer));
    for rival in rivals.flat_map(|set| set.iter()).filter(|rival| **rival != outer) {
        if target.kind != Kind::Scene {
            draft.set(target, rival, None);
        }
    }
    draft.set(target, key, value);
    if (target.kind, key) == (Kind::Event, "kind") {
        complete_event(draft, target);
    }
}

/// Drops the keys that an event's kind does not take, and adds those that it needs.
fn complete_event(draft: &mut Draft, target: Target) {
    let (scene, items) = (draft.table(), draft.items());
    let (names, Some(keys)) = (Names { scene: &scene, items: &items }, target.table(&scene)) else {
        return;
    };
    let kind = kind_of(keys);
    keys.keys().filter(|key| !takes(kind, key)).for_each(|key| draft.set(target, key, None));
    let needs: &[&str] = match kind {
        "threat" | "provocation" | "delight" | "loss" if keys.contains_key("source") => &[],
        "threat" | "provocation" | "delight" | "loss" | "move" => &["position"],
        "act" => &["by", "act"],
        "open" | "close" => &["door"],
        "set-emotion" => &["emotion"],
        "set-goal" => &["goal"],
        "set-architecture" => &["architecture"],
        "add" => &["crowd", "position"],
        _ => &[],
    };
    for field in fields(Kind::Event, keys, names) {
        if needs.contains(&&*field.key) && !keys.contains_key(&field.key) {
            draft.set(target, &field.key, Some(field.start(names)));
        }
    }
}

/// Adds an event of some kind, ten seconds into the run.
pub fn add_event(draft: &mut Draft, kind: &str) -> Target {
    let name = free_name(&draft.items(), Kind::Event, kind);
    let target = draft.add(Kind::Event, toml::toml! { name = name kind = kind at = 10 });
    complete_event(draft, target);
    target
}

/// Adds the objective that all the public are out or safe.
pub fn add_objective(draft: &mut Draft) -> Target {
    let name = free_name(&draft.items(), Kind::Objective, "objective");
    draft.add(Kind::Objective, toml::toml! { name = name when = { missing = { below = 1 } } })
}

#[cfg(test)]
mod tests {
    use furor::Scene;

    use super::*;
    use crate::viewer::editor::Document;

    const HALL: &str = r#"
floor.walkable = { rect = [0, 0, 20, 10] }
door = [{ name = "gate", area = { rect = [15, 0, 15.2, 10] } }]
exit = [{ area = { rect = [19, 4, 20, 6] } }]
crowd = [{ name = "fans", count = 4, area = { rect = [6, 2, 13, 8] } }]
"#;

    fn assert_good(draft: &Draft) {
        let text = draft.text();
        Scene::from_text(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    }

    #[test]
    fn an_event_of_any_kind_is_good_as_it_is_added_and_as_it_turns_into_any_other() {
        for (kind, _) in schema::event_kinds() {
            let mut draft = Draft::parse(HALL).unwrap();
            let target = add_event(&mut draft, kind);
            assert_good(&draft);
            for other in ["threat", "close", "end"] {
                set(&mut draft, target, "kind", Some(other.into()));
                assert_good(&draft);
            }
        }
    }

    #[test]
    fn a_key_puts_out_its_rivals() {
        let (mut draft, fans) =
            (Draft::parse(HALL).unwrap(), Target { kind: Kind::Crowd, index: 0 });
        set(&mut draft, fans, "density", Some(1.into()));
        let objective = add_objective(&mut draft);
        set(&mut draft, objective, "never.down", Some(toml::toml! { above = 0 }.into()));
        assert_good(&draft);
        assert!(!draft.text().contains("count") && !draft.text().contains("when"));
    }

    /// The keys that would have to be typed, or that no form shows as they are written.
    fn misfits(fields: &[Field], keys: &Table) -> Vec<String> {
        let misfit = |(key, value): (&String, &Value)| match fields.iter().find(|f| f.key == *key) {
            Some(Field { form: Form::Table(inner), .. }) if value.is_table() => {
                misfits(inner, value.as_table().unwrap())
            }
            Some(field) if field.form.fits(value) => Vec::new(),
            _ => vec![key.clone()],
        };
        keys.iter().flat_map(misfit).collect()
    }

    #[test]
    fn every_key_of_every_built_in_scene_has_a_form_or_is_drawn() {
        const DRAWN: [&str; 6] = ["walkable", "obstacles", "edge", "front", "back", "format"];
        for name in Scene::built_in_names() {
            let document = Document::unfiled(Scene::built_in(name).unwrap().text(), name.as_ref());
            let names = document.names();
            for target in names.items.iter().map(|item| item.target).chain([Target::default()]) {
                let Some(keys) = target.table(names.scene) else { continue };
                let mut left = misfits(&fields(target.kind, keys, names), keys);
                left.retain(|key| !DRAWN.contains(&key.as_str()));
                left.retain(|key| target.kind != Kind::Scene || Kind::of_table(key).is_none());
                assert!(left.is_empty(), "{name}, {target:?}: {left:?}");
            }
        }
    }

    #[test]
    fn only_a_mind_s_tables_and_an_option_s_changes_are_free_of_the_schema() {
        fn free(form: &Form) -> bool {
            match form {
                Form::Table(fields) => fields.iter().any(|field| free(&field.form)),
                Form::Either(ways) => ways.iter().any(free),
                Form::List(entry) => free(entry),
                other => *other == Form::Free,
            }
        }
        let names = Names { scene: &Table::new(), items: &[] };
        for (table, key) in Key::scene().keys() {
            for field in
                fields_of(if key.plain_type() == Some("array") { key.entry() } else { key }, names)
            {
                assert!(
                    !free(&field.form) || ["mind", "set"].contains(&&*field.key),
                    "{table}.{}",
                    field.key
                );
            }
        }
    }
}
