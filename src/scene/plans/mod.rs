//! Reads floor plans into areas, in the plan's own coordinates scaled to metres.
//!
//! Each format's reader gives a [`Drawing`]. Layers are then chosen from it, a unit is settled,
//! and what was chosen is composed into one floor.

mod area;
mod compose;
mod curve;
mod drawing;
mod dxf;
mod geojson;
mod layers;
mod options;
mod projection;
mod svg;
#[cfg(test)]
mod tests;
mod unit;
mod wkt;

use std::path::Path;

use geo::MultiPolygon;

use crate::disk::{Reader, read_bytes};
pub(crate) use area::{polygon, subtract};
use drawing::Drawing;
use layers::Chosen;
pub(crate) use options::PlanOptions;
pub(crate) use unit::Unit;

/// The largest plan file, in bytes.
const LARGEST_FILE: u64 = 64_000_000;

/// The walkable area of a plan file. An error names the file, the cause and the remedy.
pub(crate) fn read(
    name: &str,
    options: &PlanOptions,
    reader: &Reader,
) -> Result<MultiPolygon<f64>, String> {
    let path = reader.path(name);
    parse(&path, &read_bytes(&path, LARGEST_FILE)?, reader)
        .and_then(|drawing| floor_of(drawing, options))
        .map_err(|cause| format!("{}: {cause}", path.display()))
}

/// The area that well-known text describes, with overlaps united.
pub(crate) fn parse_wkt(text: &str) -> Result<MultiPolygon<f64>, String> {
    area::from_polygons(&wkt::polygons(text)?)
}

fn floor_of(mut drawing: Drawing, options: &PlanOptions) -> Result<MultiPolygon<f64>, String> {
    drawing.check()?;
    let projected = options.unit.is_none() && projection::project(&mut drawing)?;
    drawing.keep_level(options.level.as_deref())?;
    let metres = |marks: &[&drawing::Mark]| {
        unit::metres_per_unit(drawing::size(marks), drawing.measure, options.unit, options.scale)
    };
    match Chosen::new(&drawing, options) {
        Ok(chosen) => {
            compose::floor(&chosen, metres(&chosen.all())?, options.wall_thickness, projected)
        }
        // Saying both at once spares the user a round.
        Err(layers) => Err(match metres(&drawing.marks.iter().collect::<Vec<_>>()) {
            Ok(_) => layers,
            Err(unit) => format!("{layers}\nAlso, {unit}"),
        }),
    }
}

/// Tells the format from the contents, since names mislead.
fn parse(path: &Path, bytes: &[u8], reader: &Reader) -> Result<Drawing, String> {
    const FORMATS: &str = "a plan is WKT, GeoJSON, DXF or SVG";
    match bytes {
        _ if bytes.starts_with(b"AutoCAD Binary DXF") => return dxf::read(bytes),
        [b'A', b'C', b'1', ..] => {
            return Err(format!("this is a DWG drawing, and {FORMATS}; save it as DXF"));
        }
        [0, 0, 0x27, 0x0a, ..] => {
            return Err(format!("this is a shapefile, and {FORMATS}; export it as GeoJSON"));
        }
        [b'%', b'P', b'D', b'F', ..] => {
            return Err(format!("this is a PDF, and {FORMATS}; convert it to SVG"));
        }
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, ..] => {
            return Err(format!(
                "this is a picture, and {FORMATS}; trace its floor in a drawing program and save that as SVG"
            ));
        }
        _ => {}
    }
    let text = reader.decode(path, bytes).map_err(|cause| format!("{cause} ({FORMATS})"))?;
    let text = text.trim_end();
    match text.trim_start().chars().next() {
        None => Err("the file is empty; export the plan again".into()),
        Some('<') => svg::read(text.trim_start()),
        Some('{' | '[') => geojson::read(text),
        Some('0' | '9') => dxf::read_text(text),
        Some(_) if text.contains('{') => geojson::read(text),
        Some(_) => wkt::read(text),
    }
}
