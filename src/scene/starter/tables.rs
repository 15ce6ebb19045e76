//! Writes a plan's storeys, stairs and exits as the tables of a scene.

use geo::Coord;

use crate::floor::building::StairKind;
use crate::scene::plans::{Building, Flight};
use crate::terms::document;

/// The keys of `[floor]` that say how a plan is read, and so hold for each of its levels.
const READING: [&str; 8] = [
    "unit",
    "scale",
    "walkable_layers",
    "obstacle_layers",
    "wall_layers",
    "opening_layers",
    "wall_thickness",
    "tidy",
];

/// A line that sets a key to a text.
pub fn line(key: &str, text: &str) -> String {
    document::write_keys(&toml::Table::from_iter([(key.to_owned(), text.into())]))
}

/// None if the building has only one.
pub fn storey_name(building: &Building, storey: usize) -> Option<String> {
    building.storeys[storey].level.as_ref().map(|level| format!("level {}", level.escape_debug()))
}

/// The line that puts something on a storey, unless that is the `[floor]`.
pub fn on_storey(building: &Building, storey: usize) -> String {
    storey_name(building, storey)
        .filter(|_| storey != building.ground)
        .map(|name| line("storey", &name))
        .unwrap_or_default()
}

/// `given` is the `[floor]` as the user's settings make it.
pub fn floors(building: &Building, file: &str, given: &toml::Table) -> String {
    let reading: toml::Table =
        given.clone().into_iter().filter(|(key, _)| READING.contains(&key.as_str())).collect();
    let keys = |storey: usize| {
        let level = building.storeys[storey].level.as_ref().zip(storey_name(building, storey));
        let [name, level] = level
            .map(|(level, name)| [line("name", &name), line("level", level)])
            .unwrap_or_default();
        format!("{name}{}{level}", line("file", file))
    };
    let mut text = format!("[floor]\n{}", keys(building.ground));
    for (index, storey) in
        building.storeys.iter().enumerate().filter(|(index, _)| *index != building.ground)
    {
        let (keys, reading) = (keys(index), document::write_keys(&reading));
        text += &format!(
            "\n[[storey]]\n{keys}{reading}height = {:?}            # a guess\n",
            storey.height
        );
    }
    text.extend(building.flights.iter().map(|flight| stair(building, flight)));
    text
}

fn stair(building: &Building, flight: &Flight) -> String {
    let [from, to] = flight.storeys.map(|storey| storey_name(building, storey).unwrap_or_default());
    let [first, second] = flight.edges.map(points);
    if flight.is_stairwell {
        return format!(
            "\n[[stairwell]]\nfront = {first}\nback = {second}\n{}{}",
            line("from", &from),
            line("to", &to)
        );
    }
    let kind = if flight.kind == StairKind::Stair {
        String::new()
    } else {
        line("kind", flight.kind.name())
    };
    let end = |storey: &str, edge: &str| {
        format!("{{ {}, edge = {edge} }}", line("storey", storey).trim_end())
    };
    format!("\n[[stair]]\n{kind}from = {}\nto = {}\n", end(&from, &first), end(&to, &second))
}

/// Those at the mapped entrances; nothing if there are none.
pub fn exits(building: &Building) -> String {
    let exits = building
        .storeys
        .iter()
        .enumerate()
        .flat_map(|(index, storey)| storey.exits.iter().map(move |exit| (index, exit)));
    let table = |((storey, exit), number): ((usize, &geo::Polygon<f64>), u32)| {
        let corners = points(exit.exterior().coords().skip(1).copied());
        format!(
            "[[exit]]\nname = \"entrance {number}\"\n{}area = {{ polygon = {corners} }}\n",
            on_storey(building, storey)
        )
    };
    exits.zip(1..).map(table).collect::<Vec<_>>().join("\n")
}

fn points(points: impl IntoIterator<Item = Coord<f64>>) -> String {
    format!(
        "[{}]",
        points
            .into_iter()
            .map(|point| format!("[{:.2}, {:.2}]", point.x, point.y))
            .collect::<Vec<_>>()
            .join(", ")
    )
}
