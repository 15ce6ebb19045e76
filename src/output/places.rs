//! Says where something is by the designer's names for places, and never by coordinates.

use std::collections::BTreeMap;

use glam::Vec2;

use super::words::{count, list, quoted};
use crate::analysis::measures::CrushSpell;
use crate::setup::{NamedArea, Setup};

/// Metres within which a point is by a door or an exit, and near any named place (our choices).
const BY: f32 = 3.0;
const NEAR: f32 = 10.0;

/// Such as "by “gate”", "in “hall” on “first”" or "in the north-west".
pub(super) fn whereabouts(setup: &Setup, p: Vec2) -> String {
    let (frame, sheet) = (&setup.floor.frame, setup.floor.sheet());
    if let Some(stair) = sheet.building.stair_of(sheet.surface_at(p)) {
        return format!("on {}", quoted(&sheet.building.stairs[stair].name));
    }
    let gap = |place: &NamedArea| match place.region.contains(p) {
        true => 0.0,
        false => place.region.nearest(p).distance(p),
    };
    let nearest = |places: &mut dyn Iterator<Item = &NamedArea>, within: f32| {
        let is_here =
            |one: &&NamedArea| sheet.storey_at(one.region.nearest(p)) == sheet.storey_at(p);
        let near = places.filter(|place| gap(place) <= within).filter(is_here);
        // Of zones within zones, the smallest says most.
        let size = |place: &NamedArea| (place.region.max - place.region.min).element_product();
        let place = near.min_by_key(|place| [gap(place), size(place)].map(f32::to_bits));
        place.map(|place| quoted(&place.name))
    };
    let openings = || setup.doors.iter().map(|door| &door.place).chain(&setup.exits);
    let place = (nearest(&mut openings(), BY).map(|name| format!("by {name}")))
        .or_else(|| Some(format!("in {}", nearest(&mut setup.zones.iter(), 0.0)?)))
        .or_else(|| Some(format!("near {}", nearest(&mut openings().chain(&setup.zones), NEAR)?)))
        .unwrap_or_else(|| format!("in the {}", quarter(setup, p)));
    frame.storey_name(p).map_or(place.clone(), |name| format!("{place} on {}", quoted(name)))
}

/// The same for a point in the scene's coordinates, on the storey of this name.
pub(super) fn whereabouts_of(setup: &Setup, position: [f64; 2], storey: Option<&str>) -> String {
    whereabouts(setup, setup.floor.frame.local(storey_index(setup, storey), position))
}

pub(super) fn storey_index(setup: &Setup, name: Option<&str>) -> usize {
    let storeys = &setup.floor.building().storeys;
    storeys.iter().position(|storey| Some(storey.name.as_str()) == name).unwrap_or(0)
}

pub(super) fn of_crush(setup: &Setup, spell: &CrushSpell) -> String {
    let storey = spell.storey.as_deref();
    match &spell.near {
        Some(place) => {
            let storey = storey.map(|name| format!(" on {}", quoted(name))).unwrap_or_default();
            format!("by {}{storey}", quoted(place))
        }
        None => whereabouts_of(setup, spell.position, storey),
    }
}

/// Such as "3 in “hall” and 1 by “gate”", the commonest first.
pub(super) fn by_place(places: impl Iterator<Item = String>) -> String {
    const MOST_PLACES: usize = 4;
    let mut counts: BTreeMap<String, u64> = BTreeMap::new();
    places.for_each(|place| *counts.entry(place).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, people)| std::cmp::Reverse(people));
    let others = (counts.len() > MOST_PLACES).then(|| "others elsewhere".to_owned());
    list(
        counts
            .iter()
            .take(MOST_PLACES)
            .map(|(place, people)| format!("{} {place}", count(*people)))
            .chain(others),
    )
}

/// The ninth of the plan that holds a point, with north at the top.
fn quarter(setup: &Setup, p: Vec2) -> &'static str {
    const NAMES: [[&str; 3]; 3] = [
        ["south-west", "south", "south-east"],
        ["west", "middle", "east"],
        ["north-west", "north", "north-east"],
    ];
    let [min, max] = setup.floor.bounds();
    let share = (setup.floor.sheet().plan(p) - min) / (max - min);
    let [column, row] = share.to_array().map(|share| ((3.0 * share) as usize).min(2));
    NAMES[row][column]
}
