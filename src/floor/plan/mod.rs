//! Reads floor plans into areas, in the plan's own coordinates scaled to metres.

mod area;
mod unit;
mod wkt;

use std::path::Path;

use geo::{MapCoords, MultiPolygon};

pub(crate) use area::{polygon, subtract};
pub(crate) use unit::Unit;

/// The largest plan file, in bytes.
const LARGEST_FILE: u64 = 64_000_000;

/// How to read a plan.
#[derive(Clone, Default)]
pub(crate) struct PlanOptions {
    pub unit: Option<Unit>,
    pub walkable_layers: Vec<String>,
    pub obstacle_layers: Vec<String>,
}

/// The walkable area of a plan file. An error gives the cause and the remedy.
pub(crate) fn read(path: &Path, options: &PlanOptions) -> Result<MultiPolygon<f64>, String> {
    let area = parse_wkt(&crate::text::read(path, LARGEST_FILE)?)
        .map_err(|cause| format!("{}: {cause}", path.display()))?;
    let metres = options.unit.map_or(1.0, Unit::metres);
    Ok(area.map_coords(|c| c * metres))
}

/// The area that well-known text describes, with overlaps united.
pub(crate) fn parse_wkt(text: &str) -> Result<MultiPolygon<f64>, String> {
    area::from_polygons(&wkt::polygons(text)?)
}
