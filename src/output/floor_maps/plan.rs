//! The plan under every map: the floor with its stairs, exits, safe zones and doors.

use crate::output::charts::{Colour, GREY, Map, Ring};
use crate::scene::{Area, Arrangement};

/// Pixels across a map that fills the page, and one of two side by side.
pub(crate) const WHOLE: f64 = 1020.0;
pub(crate) const HALF: f64 = 500.0;
pub(crate) const EXIT: Colour = "#15803d";
pub(crate) const SAFE: Colour = "#dcf5e3";
pub(crate) const DOOR: Colour = "#92400e";
pub(crate) const HAZARD: Colour = "#dc2626";
const TREAD: Colour = "#c4c9d2";
/// Metres across a person's dot.
pub(crate) const BODY: f64 = 0.4;
/// The most places of one kind that are named.
const MOST_NAMED: usize = 24;

pub(crate) fn rings(area: &Area) -> impl Iterator<Item = &Ring> {
    area.polygons.iter().flatten()
}

pub(crate) fn name<'a>(map: &mut Map, areas: impl IntoIterator<Item = &'a Area>, colour: Colour) {
    let areas = Vec::from_iter(areas);
    if areas.len() <= MOST_NAMED {
        areas.iter().for_each(|area| map.label(&area.name, rings(area).flatten().copied(), colour));
    }
}

/// A door that is `open` is drawn hollow. Given no states, all are drawn in full.
pub(crate) fn plan(arrangement: &Arrangement, title: &str, width: f64, open: &[bool]) -> Map {
    let layout = &arrangement.layout;
    let mut map = Map::new(title, rings(&layout.floor), layout.bounds, width);
    let safe = || layout.safe_zones.iter().map(|&zone| &layout.zones[zone]);
    map.stain(safe().flat_map(rings), 0.0, SAFE);
    map.border(safe().flat_map(rings), EXIT);
    map.lines(&arrangement.treads, TREAD);
    map.lines(arrangement.railings.iter().chain(&arrangement.arrows), GREY);
    arrangement.captions().for_each(|(name, corner)| map.caption(name, corner));
    map.place(layout.exits.iter().flat_map(rings), EXIT);
    let doors = |are_open: bool| {
        let doors = layout.doors.iter().enumerate();
        let doors = doors.filter(move |(n, _)| open.get(*n).copied().unwrap_or(false) == are_open);
        doors.flat_map(|(_, door)| rings(&door.area))
    };
    map.place(doors(false), DOOR);
    map.border(doors(true), DOOR);
    name(&mut map, &layout.exits, EXIT);
    name(&mut map, safe(), EXIT);
    map
}
