//! Changes to a scene's text, which leave its comments, order and spacing as they were.

use furor::Error;
use toml::Value;
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, KeyMut, TableLike};

use super::items::{self, Kind, Target};
use super::shape::{Shape, list, tidy};
use super::storeys::{Storey, next, storeys};

/// Metres from the highest storey to one that is added.
const USUAL_RISE: f64 = 3.5;

pub struct Draft {
    document: DocumentMut,
    /// The one that is drawn on, by its number in the layout.
    storey: usize,
}

impl Draft {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let refusal =
            |_| Error::bad_input("the file is not valid TOML").with_remedy("mend it, or undo");
        text.parse().map(|document| Self { document, storey: 0 }).map_err(refusal)
    }

    pub fn on_storey(self, storey: usize) -> Self {
        Self { storey, ..self }
    }

    pub fn items(&self) -> Vec<items::Item> {
        items::items(&self.table(), self.storey)
    }

    fn in_hand(&self) -> Storey {
        storeys(&self.table()).into_iter().nth(self.storey).unwrap_or_default()
    }

    /// The `storey` key for something that is put on the storey in hand; none for the default.
    pub fn storey_key(&self) -> Option<(String, Value)> {
        (self.storey > 0).then(|| ("storey".into(), self.in_hand().name.into()))
    }

    /// The `from` and `to` of a stair from the storey in hand to the next above, or else below.
    pub fn stair_ends(&self) -> Result<toml::Table, Error> {
        let all = storeys(&self.table());
        let other = [true, false].into_iter().find_map(|is_up| next(&all, self.storey, is_up));
        let other = other.ok_or_else(|| {
            Error::bad_input("a stair needs two storeys").with_remedy("add a storey first")
        })?;
        let (from, to) = (all[self.storey].name.clone(), all[other].name.clone());
        Ok(toml::toml! { from = { storey = from } to = { storey = to } })
    }

    /// Adds a storey above the highest, with the floor of the one in hand.
    pub fn add_storey(&mut self) -> Result<Target, Error> {
        let (scene, in_hand) = (self.table(), self.in_hand());
        let mut floor =
            in_hand.keys(&scene).and_then(Value::as_table).cloned().ok_or_else(|| {
                Error::bad_input("there is no floor to copy yet").with_remedy("draw a room first")
            })?;
        floor.retain(|key, _| !["name", "height", "repeat", "rise"].contains(&key));
        let all = storeys(&scene);
        let height = tidy(all.iter().map(|one| one.height).fold(f64::MIN, f64::max) + USUAL_RISE);
        let mut names = (all.len()..).map(|n| format!("storey {n}"));
        let name = names.find(|name| all.iter().all(|one| one.name != *name)).unwrap_or_default();
        let mut keys = toml::toml! { name = name height = height };
        keys.extend(floor);
        Ok(self.add(Kind::Storey, keys))
    }

    pub fn text(&self) -> String {
        self.document.to_string()
    }

    /// The scene as plain values.
    pub fn table(&self) -> toml::Table {
        self.text().parse().unwrap_or_default()
    }

    /// Sets a key such as `emotion.fear`, or removes it.
    pub fn set(&mut self, target: Target, key: &str, value: Option<Value>) {
        let old_name =
            self.keys(target).and_then(|keys| Some(keys.get("name")?.as_str()?.to_owned()));
        if let ("name", Some(old), Some(Value::String(new))) = (key, &old_name, &value) {
            Renaming { kind: target.kind, old, new, is_reference: false }
                .visit_document_mut(&mut self.document);
            self.rename_in_options(target.kind, old, new);
        }
        if let Some(keys) = self.keys(target) {
            set_in(keys, key, value.as_ref().map(written), target.kind == Kind::Scene);
        }
    }

    /// An option names a thing within each key that it sets.
    fn rename_in_options(&mut self, kind: Kind, old: &str, new: &str) {
        fn renamed(set: &toml::Table, above: &str, [old, new]: [&str; 2]) -> toml::Table {
            let mut all = toml::Table::new();
            for (key, value) in set {
                let key = format!("{above}{key}");
                let within = format!("{key}.");
                match value.as_table().filter(|_| old.starts_with(&within)) {
                    Some(inner) => all.extend(renamed(inner, &within, [old, new])),
                    None => {
                        let key =
                            key.strip_prefix(old).map(|rest| format!("{new}{rest}")).unwrap_or(key);
                        all.insert(key, value.clone());
                    }
                }
            }
            all
        }
        let ([old, new], scene) =
            ([old, new].map(|name| format!("{}.{name}.", kind.name())), self.table());
        for target in (0..).map(|index| Target { kind: Kind::Option, index }) {
            let Some(option) = target.table(&scene) else { break };
            let Some(set) = option.get("set").and_then(Value::as_table) else { continue };
            let after = renamed(set, "", [&old, &new]);
            if after != renamed(set, "", [&old, &old]) {
                self.set(target, "set", Some(after.into()));
            }
        }
    }

    /// Adds a repeating table after the last of its kind.
    pub fn add(&mut self, kind: Kind, keys: toml::Table) -> Target {
        let table: toml_edit::Table =
            keys.iter().map(|(key, value)| (key, written(value))).collect();
        let index = match self.document.entry(kind.name()).or_insert(ArrayOfTables::new().into()) {
            Item::ArrayOfTables(tables) => {
                tables.push(table);
                tables.len() - 1
            }
            other => other
                .as_array_mut()
                .map_or(0, |array| push(array, table.into_inline_table().into())),
        };
        Target { kind, index }
    }

    pub fn add_wall(&mut self, shape: &Shape) -> Target {
        if self.walls().is_none() {
            self.set_on_floor("obstacles", Some(Value::Array(Vec::new())));
        }
        let index = self.walls().map_or(0, |walls| push(walls, written(&shape.write())));
        Target { kind: Kind::Wall, index }
    }

    pub fn add_room(&mut self, shape: Shape) -> Result<Target, Error> {
        let (scene, mut rooms) = (self.table(), self.rooms());
        let floor = self.in_hand().keys(&scene);
        let has = |key| floor.is_some_and(|floor| floor.get(key).is_some());
        if has("file") || has("walkable") && rooms.is_empty() {
            return Err(Error::bad_input("this floor comes from a plan, so no room can be added")
                .with_remedy("add walls, or change the plan"));
        }
        let index = rooms.len();
        rooms.push(shape);
        self.set_rooms(rooms);
        Ok(Target { kind: Kind::Room, index })
    }

    pub fn reshape(&mut self, target: Target, shape: &Shape) {
        match (target.kind, shape) {
            (Kind::Room, _) => {
                let mut rooms = self.rooms();
                rooms.get_mut(target.index).into_iter().for_each(|room| *room = shape.clone());
                self.set_rooms(rooms);
            }
            (Kind::Wall, _) => {
                let wall = self.walls().and_then(|walls| walls.get_mut(target.index));
                wall.into_iter().for_each(|wall| replace(wall, written(&shape.write())));
            }
            (Kind::Stair | Kind::Stairwell, _) => {
                let keys = if target.kind == Kind::Stair {
                    ["from.edge", "to.edge"]
                } else {
                    ["front", "back"]
                };
                if let [a, b, c, d] = shape.handles()[..] {
                    for (key, edge) in keys.into_iter().zip([[a, d], [b, c]]) {
                        self.set(target, key, Some(Shape::Points(edge.into()).write()));
                    }
                }
            }
            (Kind::Event, Shape::Circle(centre, radius)) => {
                self.set(target, "position", Some(list(centre.to_array())));
                self.set(target, "radius", Some(tidy(*radius)));
            }
            (Kind::Event, Shape::Points(points)) => {
                self.set(target, "position", points.first().map(|point| list(point.to_array())));
            }
            (_, Shape::Points(_)) => self.set(target, "positions", Some(shape.write())),
            _ => self.set(target, "area", Some(shape.write())),
        }
    }

    pub fn remove(&mut self, Target { kind, index }: Target) {
        let remove_from = |array: &mut Array| take_out(array, index);
        match kind {
            Kind::Scene => {}
            Kind::Room => {
                let rooms = self.rooms().into_iter().enumerate();
                self.set_rooms(rooms.filter(|(n, _)| *n != index).map(|(_, room)| room).collect());
            }
            Kind::Wall => self.walls().into_iter().for_each(remove_from),
            _ => match self.document.get_mut(kind.name()) {
                Some(Item::ArrayOfTables(tables)) if index < tables.len() => {
                    drop(tables.remove(index))
                }
                other => other.and_then(Item::as_array_mut).into_iter().for_each(remove_from),
            },
        }
    }

    fn rooms(&self) -> Vec<Shape> {
        items::rooms(self.in_hand().keys(&self.table()))
    }

    fn set_rooms(&mut self, rooms: Vec<Shape>) {
        self.set_on_floor("walkable", Shape::joined(rooms).map(|floor| floor.write()));
    }

    /// Sets a key of the storey in hand.
    pub fn set_on_floor(&mut self, key: &str, value: Option<Value>) {
        match self.in_hand().table {
            Some(index) => self.set(Target { kind: Kind::Storey, index }, key, value),
            None => self.set(Target::default(), &format!("floor.{key}"), value),
        }
    }

    fn walls(&mut self) -> Option<&mut Array> {
        let floor = match self.in_hand().table {
            Some(index) => self.keys(Target { kind: Kind::Storey, index })?,
            None => self.document.as_table_mut().get_mut("floor")?.as_table_like_mut()?,
        };
        floor.get_mut("obstacles")?.as_array_mut()
    }

    fn keys(&mut self, target: Target) -> Option<&mut dyn TableLike> {
        match target.kind {
            Kind::Scene => Some(self.document.as_table_mut()),
            kind => self
                .document
                .as_table_mut()
                .get_mut(kind.name())?
                .get_mut(target.index)?
                .as_table_like_mut(),
        }
    }
}

fn written(value: &Value) -> toml_edit::Value {
    let text = value.to_string();
    text.parse().unwrap_or_else(|_| text.into())
}

/// Keeps the spaces and the comment round the old value.
fn replace(old: &mut toml_edit::Value, mut new: toml_edit::Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

/// Adds a value on a line of its own, and gives its index.
fn push(array: &mut Array, value: toml_edit::Value) -> usize {
    // What follows the last comma may be a comment on the last value.
    let after = array.trailing().as_str().unwrap_or_default().trim_end().to_owned();
    array.push_formatted(value.decorated(format!("{after}\n    "), ""));
    array.set_trailing_comma(true);
    array.set_trailing("\n");
    array.len() - 1
}

/// Removes a value with the comment on its line. The comment before it is the previous value's, and stays.
fn take_out(array: &mut Array, index: usize) {
    fn before(value: &toml_edit::Value) -> String {
        value.decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default().to_owned()
    }
    let Some(own) = array.get(index).map(before) else { return };
    array.remove(index);
    let next = array
        .get(index)
        .map_or_else(|| array.trailing().as_str().unwrap_or_default().into(), before);
    let Some(((kept, _), (_, rest))) = own.rsplit_once('\n').zip(next.split_once('\n')) else {
        return;
    };
    match array.get_mut(index) {
        Some(next) => next.decor_mut().set_prefix(format!("{kept}\n{rest}")),
        None => array.set_trailing(format!("{kept}\n{rest}")),
    }
}

/// At the top of the file a new table gets a heading; elsewhere it is written inline.
fn set_in(table: &mut dyn TableLike, key: &str, value: Option<toml_edit::Value>, is_top: bool) {
    if let Some((outer, inner)) = key.split_once('.') {
        if value.is_some() && !table.contains_key(outer) {
            let inline = toml_edit::value(toml_edit::InlineTable::new());
            table.insert(outer, if is_top { toml_edit::table() } else { inline });
        }
        let Some(item) = table.get_mut(outer) else { return };
        let size = item.as_table_like().map(TableLike::len);
        item.as_table_like_mut()
            .into_iter()
            .for_each(|table| set_in(table, inner, value.clone(), false));
        item.as_inline_table_mut()
            .filter(|new| Some(new.len()) != size)
            .into_iter()
            .for_each(|t| t.fmt());
        return;
    }
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(new)) => replace(old, new),
        (None, Some(new)) => drop(table.insert(key, Item::Value(new))),
        (_, None) => drop(table.remove(key)),
    }
}

/// Follows a new name into every key that refers to the old one.
struct Renaming<'a> {
    kind: Kind,
    old: &'a str,
    new: &'a str,
    is_reference: bool,
}

impl VisitMut for Renaming<'_> {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
        let references: &[&str] = match self.kind {
            Kind::Exit => &["goal", "knows", "exit", "when_afraid"],
            Kind::Zone => &["goal", "zone", "when_afraid"],
            Kind::Door => &["door"],
            Kind::Crowd => &["crowd", "source", "by", "follow", "for"],
            Kind::Event => &["after"],
            Kind::Storey => &["storey", "from", "to"],
            _ => &[],
        };
        let outer = std::mem::replace(&mut self.is_reference, references.contains(&key.get()));
        self.visit_item_mut(item);
        self.is_reference = outer;
    }

    fn visit_value_mut(&mut self, value: &mut toml_edit::Value) {
        if self.is_reference && value.as_str() == Some(self.old) {
            replace(value, self.new.into());
        }
        visit_mut::visit_value_mut(self, value);
    }
}
