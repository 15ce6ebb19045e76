//! The keys that the panel of properties offers for each kind of thing. Any other key can be typed.

use furor::{Architecture, MindInfo};
use toml::{Table, Value};

use super::items::{EVENT_RADIUS, Item, Kind};
pub use super::shape::{number, tidy};

pub struct Field {
    pub key: &'static str,
    pub control: Control,
}

pub enum Control {
    Text,
    /// With its default.
    Flag(bool),
    /// A number from 0 to 1, with its default.
    Level(f64),
    /// A number from 0: its default if it has one, its unit, and the least change.
    Number(Option<f64>, &'static str, f64),
    /// The first is the default.
    Choice(Vec<String>),
}

/// The kinds of event that take the same keys, and so can be turned into each other.
const EVOKING: [&str; 4] = ["threat", "provocation", "delight", "loss"];

/// The value of a key such as `emotion.fear`.
pub fn get<'a>(table: &'a Table, key: &str) -> Option<&'a Value> {
    match key.split_once('.') {
        Some((outer, inner)) => get(table.get(outer)?.as_table()?, inner),
        None => table.get(key),
    }
}

/// `keys` are the thing's own, and `items` all that it could refer to.
pub fn fields(kind: Kind, keys: &Table, items: &[Item]) -> Vec<Field> {
    use Control::*;
    let choice = |words: &[&str], kinds: &[Kind]| {
        let named = items.iter().filter(|item| kinds.contains(&item.target.kind));
        Choice(words.iter().copied().chain(named.map(|item| &*item.name)).map(Into::into).collect())
    };
    let seconds = |default| Number(default, " s", 0.1);
    let mut fields = vec![(if kind == Kind::Scene { "title" } else { "name" }, Text)];
    match kind {
        Kind::Room | Kind::Wall => fields.clear(),
        Kind::Exit | Kind::Zone => {}
        Kind::Scene => fields.extend([
            ("description", Text),
            ("duration", Number(Some(300.0), " s", 1.0)),
            ("seed", Number(Some(1.0), "", 1.0)),
            (
                "architecture",
                Choice(Architecture::built_in().iter().rev().map(|a| a.id().into()).collect()),
            ),
            ("mind", Choice(MindInfo::built_in().iter().map(|mind| mind.name.into()).collect())),
            ("emotion.contagion", Number(Some(1.0), "", 0.05)),
            ("emotion.half_life", seconds(Some(10.0))),
        ]),
        Kind::Door => fields.extend([
            ("open", Flag(true)),
            ("see_through", Flag(false)),
            ("flow", Number(None, " /s", 0.01)),
        ]),
        Kind::Hazard => fields.extend([
            ("at", seconds(Some(0.0))),
            ("spread", Number(Some(0.0), " m/s", 0.01)),
            ("disables_after", seconds(None)),
        ]),
        Kind::Crowd => {
            let has_exit = items.iter().any(|item| item.target.kind == Kind::Exit);
            fields.extend(keys.contains_key("count").then_some(("count", Number(None, "", 1.0))));
            fields.extend([
                (
                    "goal",
                    choice(
                        &["exit", "stay", "wander"][usize::from(!has_exit)..],
                        &[Kind::Exit, Kind::Zone],
                    ),
                ),
                ("role", choice(&["public", "steward", "agitator", "trainee"], &[])),
                ("emotion.fear", Level(0.0)),
                ("emotion.anger", Level(0.0)),
                ("emotion.joy", Level(0.0)),
                ("emotion.sadness", Level(0.0)),
                ("hold", Flag(false)),
                ("flees_at", Level(0.4)),
                ("side", Text),
                ("leader", Flag(false)),
            ]);
        }
        Kind::Event => {
            let event = keys.get("kind").and_then(Value::as_str).unwrap_or_default();
            fields.extend((!keys.contains_key("after")).then_some(("at", seconds(Some(0.0)))));
            if EVOKING.contains(&event) {
                fields.extend([
                    ("kind", choice(&EVOKING, &[])),
                    (
                        if keys.contains_key("until") { "until" } else { "lasts" },
                        seconds(Some(1.0)),
                    ),
                    ("radius", Number(Some(EVENT_RADIUS), " m", 0.1)),
                    ("intensity", Number(Some(1.0), "", 0.05)),
                ]);
            } else if ["open", "close"].contains(&event) {
                fields.extend([
                    ("kind", choice(&["open", "close"], &[])),
                    ("door", choice(&[], &[Kind::Door])),
                ]);
            }
            fields.push(("every", seconds(None)));
        }
    }
    fields.into_iter().map(|(key, control)| Field { key, control }).collect()
}

/// The keys that have no field and are not drawn on the floor, with their values.
pub fn others(keys: &Table, fields: &[Field]) -> Vec<(String, Value)> {
    const DRAWN: [&str; 12] = [
        "format",
        "area",
        "position",
        "positions",
        "exit",
        "door",
        "zone",
        "crowd",
        "hazard",
        "event",
        "floor.walkable",
        "floor.obstacles",
    ];
    let mut others = Vec::new();
    for (key, value) in keys {
        let has_fields =
            key == "floor" || fields.iter().any(|f| f.key.starts_with(&format!("{key}.")));
        match value.as_table().filter(|_| has_fields) {
            Some(inner) => {
                others.extend(inner.iter().map(|(k, v)| (format!("{key}.{k}"), v.clone())))
            }
            None => others.push((key.clone(), value.clone())),
        }
    }
    // As text, `crowd` and `door` are an event's own keys rather than the scene's lists.
    let is_drawn = |key: &str, value: &Value| {
        DRAWN.contains(&key) && !(value.is_str() && ["crowd", "door"].contains(&key))
    };
    others.retain(|(key, value)| {
        !is_drawn(key, value) && fields.iter().all(|field| field.key != key)
    });
    others
}
