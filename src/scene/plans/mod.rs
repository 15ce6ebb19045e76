//! Reads floor plans into areas, in the plan's own coordinates scaled to metres.
//!
//! Each format's reader gives a drawing. A level and layers are then chosen from it, a unit is
//! settled, and what was chosen is composed into one floor. Each step reports what it assumed.

mod area;
mod building;
mod chosen;
mod clip;
mod compose;
mod contents;
mod curve;
mod door_symbols;
mod drawing;
mod dxf;
mod enclosure;
mod file;
mod foreign;
mod geojson;
pub(crate) mod geometry;
mod indoor;
mod layers;
mod levels;
mod marks;
mod meaning;
mod measure;
mod openings;
mod options;
mod pockets;
mod projection;
mod reading;
mod report;
mod svg;
#[cfg(test)]
mod tests;
mod unit;
mod wkt;

use geo::MultiPolygon;

use crate::disk::Reader;
use crate::terms::Warning;
pub(crate) use area::{check_crossings, polygon, subtract, unite};
pub(crate) use building::Building;
pub use contents::Plan;
pub(crate) use file::companions;
pub(crate) use indoor::Flight;
pub(crate) use options::PlanOptions;
use report::Report;
pub(crate) use unit::Unit;

/// The key of a warning about how a plan was read.
pub(crate) const WARNING_KEY: &str = "floor.file";

/// The walkable area of a plan file. An error names the file, the cause and the remedy. What was
/// done to the plan, and what may be wrong with it, is left with the `reader`.
pub(crate) fn read(
    name: &str,
    options: &PlanOptions,
    reader: &Reader,
) -> Result<MultiPolygon<f64>, String> {
    let (path, mut report) = (reader.path(name), Report::default());
    let drawing = file::open(&path, reader, &mut report)?;
    let of_the_file = (report.notes.len(), report.doubts.len());
    let composed = reading::level(&drawing, options, &mut report).map_err(|cause| {
        let doubts = report.doubts.iter().map(|(doubt, _)| format!("\nNote: {doubt}"));
        format!("{}: {cause}{}", path.display(), doubts.collect::<String>())
    })?;
    let file = path.file_name().unwrap_or_default().display().to_string();
    let level = options
        .level
        .as_ref()
        .map_or(file.clone(), |level| format!("{file}, level {}", level.escape_debug()));
    let source = |is_of_the_file| if is_of_the_file { &file } else { &level };
    for (index, note) in report.notes.iter().enumerate() {
        reader.note(format!(
            "{}: {note}",
            source(index < of_the_file.0 || note.starts_with(reading::PROJECTED))
        ));
    }
    for (index, (cause, remedy)) in report.doubts.into_iter().enumerate() {
        let cause = format!("{}: {cause}", source(index < of_the_file.1));
        reader.remember(&[Warning { key: WARNING_KEY.into(), line: None, cause, remedy }]);
    }
    Ok(composed.floor)
}

/// The keys of `[floor]` that would read a plan as release 0.1 did, where that gave quite another floor.
pub(crate) fn former_keys(
    name: &str,
    has_level: bool,
    reader: &Reader,
) -> Vec<(&'static str, &'static str)> {
    let Ok(drawing) = file::open(&reader.path(name), reader, &mut Report::default()) else {
        return Vec::new();
    };
    if drawing.has_plain_levels && !has_level {
        // That was refused.
        return Vec::new();
    }
    let is_indoor = drawing.kind == drawing::Kind::IndoorMap;
    [
        (drawing.measure.was_taken_for_metres(), "unit", "\"m\""),
        (is_indoor, "walkable_layers", "[\"*\"]"),
        (levels::all(&drawing).len() > 1, "level", "\"*\""),
    ]
    .into_iter()
    .filter_map(|(differs, key, value)| differs.then_some((key, value)))
    .collect()
}

/// The area that well-known text describes, with overlaps united.
pub(crate) fn parse_wkt(text: &str) -> Result<MultiPolygon<f64>, String> {
    area::from_polygons(&wkt::polygons(text)?)
}
