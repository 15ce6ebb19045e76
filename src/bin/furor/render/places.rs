//! What the viewer and the pictures both need to know of a layout.

use furor::{Area, Layout};

/// The obstacles that stand free on a floor.
pub fn holes(floor: &Area) -> Area {
    let mut holes = floor.clone();
    let rings = floor.polygons.iter().flat_map(|rings| rings.iter().skip(1));
    holes.polygons = rings.map(|ring| vec![ring.clone()]).collect();
    holes
}

pub fn is_safe(layout: &Layout, zone: &Area) -> bool {
    layout.safe_zones.iter().any(|&index| layout.zones[index].name == zone.name)
}
