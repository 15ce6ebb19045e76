//! Reads a scene's table, and lists the things in it that can be picked and changed.

use glam::DVec2;
use toml::{Table, Value};

use super::schema;
use super::shape::{self, Shape};
use super::storeys::storeys;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The scene as a whole.
    #[default]
    Scene,
    /// One polygon of the `walkable` of the storey in hand.
    Room,
    /// One of its `obstacles`.
    Wall,
    Exit,
    Door,
    Zone,
    Crowd,
    Hazard,
    Event,
    Storey,
    Stair,
    Stairwell,
    Objective,
    Option,
    /// A picture under the floor. It is no item, since it is not picked.
    Tracing,
}

/// A thing in the scene: its kind, and which of that kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Target {
    pub kind: Kind,
    pub index: usize,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub target: Target,
    pub name: String,
    /// False if it is left out of the run, for an option to bring in.
    pub is_enabled: bool,
    /// None for a thing with no place, such as an alarm, or on another storey. An event's is its reach.
    /// A stair's has its corners in order, with the first edge between the last and the first.
    pub shape: Option<Shape>,
}

impl Kind {
    /// The kinds that are repeating tables.
    const TABLES: [Self; 11] = [
        Self::Exit,
        Self::Door,
        Self::Zone,
        Self::Crowd,
        Self::Hazard,
        Self::Event,
        Self::Storey,
        Self::Stair,
        Self::Stairwell,
        Self::Objective,
        Self::Option,
    ];

    /// That of the repeating table with this key.
    pub fn of_table(key: &str) -> Option<Self> {
        Self::TABLES.into_iter().find(|kind| kind.name() == key)
    }

    /// Its name, which for a repeating table is its key.
    pub fn name(self) -> &'static str {
        [
            "scene",
            "room",
            "wall",
            "exit",
            "door",
            "zone",
            "crowd",
            "hazard",
            "event",
            "storey",
            "stair",
            "stairwell",
            "objective",
            "option",
            "tracing",
        ][self as usize]
    }
}

impl Target {
    /// The thing that holds a key such as `crowd[2].speed` or `floor.obstacles[3]`, and the number of
    /// the storey that it is on.
    pub fn at_fault(key: &str, scene: &Table) -> Option<(Self, usize)> {
        let mut parts = key.split('.').map(|part| match part.split_once('[') {
            Some((name, rest)) => (name, rest.split(']').next().and_then(|n| n.parse().ok())),
            None => (part, None),
        });
        let ((table, index), inner, all) = (parts.next()?, parts.next(), storeys(scene));
        let own =
            Self { kind: Kind::of_table(table).unwrap_or_default(), index: index.unwrap_or(0) };
        let keys = own.table(scene).filter(|_| index.is_some() || own.kind == Kind::Scene)?;
        if table == "floor" || table == "storey" {
            let target = match inner {
                Some(("obstacles", Some(index))) => Self { kind: Kind::Wall, index },
                Some(("walkable", _)) => Self { kind: Kind::Room, index: 0 },
                _ => own,
            };
            return Some((target, all.iter().position(|storey| storey.table == index)?));
        }
        let keys = keys.get("from").cloned().unwrap_or_else(|| keys.clone().into());
        Some((own, all.iter().position(|storey| storey.holds(&keys, false)).unwrap_or(0)))
    }

    /// Its keys, if it is a table.
    pub fn table(self, scene: &Table) -> Option<&Table> {
        match self.kind {
            Kind::Scene => Some(scene),
            kind => scene.get(kind.name())?.get(self.index)?.as_table(),
        }
    }
}

pub fn rooms(floor: Option<&Value>) -> Vec<Shape> {
    let walkable = floor.and_then(|floor| Shape::read(floor.get("walkable")?));
    walkable.map_or(Vec::new(), Shape::parts)
}

/// `storey` is the one in hand, by its number in the layout.
pub fn items(scene: &Table, storey: usize) -> Vec<Item> {
    let in_hand = storeys(scene).into_iter().nth(storey).unwrap_or_default();
    let (floor, is_here) = (in_hand.keys(scene), |keys: &Value| in_hand.holds(keys, storey == 0));
    let item = |kind: Kind, index: usize, name: Option<&str>, shape| Item {
        target: Target { kind, index },
        name: name.map_or_else(|| format!("{} {}", kind.name(), index + 1), str::to_owned),
        is_enabled: Target { kind, index }
            .table(scene)
            .and_then(|keys| keys.get("enabled")?.as_bool())
            .unwrap_or(true),
        shape,
    };
    let rooms = rooms(floor).into_iter().enumerate();
    let mut items: Vec<_> = rooms.map(|(n, room)| item(Kind::Room, n, None, Some(room))).collect();
    let walls = entries(floor.and_then(|floor| floor.get("obstacles")));
    items.extend(walls.map(|(n, wall)| item(Kind::Wall, n, None, Shape::read(wall))));
    for kind in Kind::TABLES {
        items.extend(entries(scene.get(kind.name())).map(|(n, table)| {
            let by_kind = table.get("kind").filter(|_| kind == Kind::Event);
            let name = table.get("name").or(by_kind).and_then(Value::as_str);
            let ends = ["from", "to"].map(|end| table.get(end));
            let shape = match kind {
                Kind::Stairwell => between([table.get("front"), table.get("back")]),
                Kind::Stair => between(ends.map(|end| end?.get("edge")))
                    .filter(|_| ends.into_iter().flatten().any(is_here)),
                _ => shape_of(table).filter(|_| is_here(table)),
            };
            item(kind, n, name, shape)
        }));
    }
    items
}

/// `stem` alone if it is free and says more than the kind does, and otherwise with a number.
pub fn free_name(items: &[Item], kind: Kind, stem: &str) -> Value {
    let plain = (stem != kind.name()).then(|| stem.to_owned());
    let numbered = (1 + usize::from(plain.is_some())..).map(|n| format!("{stem} {n}"));
    let mut names = plain.into_iter().chain(numbered);
    names.find(|name| items.iter().all(|item| item.name != *name)).unwrap_or_default().into()
}

fn entries(list: Option<&Value>) -> impl Iterator<Item = (usize, &Value)> {
    list.and_then(Value::as_array).into_iter().flatten().enumerate()
}

/// The quadrilateral between two edges.
fn between(edges: [Option<&Value>; 2]) -> Option<Shape> {
    let [near, far] = edges.map(|edge| <[DVec2; 2]>::try_from(shape::points(edge?)?).ok());
    let ([a, d], [b, c]) = (near?, far?);
    let corners = if (d - a).dot(c - b) < 0.0 { vec![a, c, b, d] } else { vec![a, b, c, d] };
    Some(Shape::Polygons(vec![vec![corners]]))
}

fn shape_of(table: &Value) -> Option<Shape> {
    if let Some(position) = table.get("position").and_then(shape::point) {
        let has_reach = schema::own_keys(table.get("kind")?.as_str()?).contains(&"radius");
        let radius =
            table.get("radius").and_then(shape::number).unwrap_or_else(schema::event_radius);
        return Some(if has_reach {
            Shape::Circle(position, radius)
        } else {
            Shape::Points(vec![position])
        });
    }
    let positions = || table.get("positions").and_then(shape::points).map(Shape::Points);
    table.get("area").and_then(Shape::read).or_else(positions)
}

/// The smallest thing at a point. An event is picked by its middle, since it may reach everywhere.
pub fn pick(items: &[Item], point: DVec2, reach: f64) -> Option<&Item> {
    let size = |item: &Item| match (item.target.kind, item.shape.as_ref()?) {
        (Kind::Event, Shape::Circle(centre, _)) => {
            (centre.distance(point) <= 2.0 * reach).then_some(0.0)
        }
        (_, shape @ Shape::Points(_)) => shape.touches(point, reach).then_some(0.0),
        (_, shape) => {
            let [low, high] = shape.bounds();
            let is_near = point.clamp(low, high).distance(point) <= reach;
            (is_near && shape.touches(point, reach)).then(|| (high - low).element_product())
        }
    };
    let touched = items.iter().rev().filter_map(|item| Some((item, size(item)?)));
    touched.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(item, _)| item)
}

/// The nearest corner of a room or wall within `reach` metres, or else the nearest point of the grid.
pub fn snap(items: &[Item], point: DVec2, grid: f64, reach: f64) -> DVec2 {
    let built = items.iter().filter(|item| matches!(item.target.kind, Kind::Room | Kind::Wall));
    let corners = built.filter_map(|item| item.shape.as_ref()).flat_map(Shape::handles);
    let on_grid = (point / grid).round() * grid;
    let near = corners.filter(|corner| corner.distance(point) <= reach).chain([on_grid]);
    near.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(on_grid)
}
