//! Reads GeoJSON. A feature's properties are its layers, each spelt `key=value`.

use std::rc::Rc;

use geo::{Coord, LineString, Polygon};
use geojson::{Feature, GeoJson, GeometryValue, Position};
use serde_json::Value;

use super::drawing::{Drawing, Form, Mark};
use super::projection::is_on_the_globe;
use super::unit::Measure;

/// The properties that name a storey, in OpenStreetMap, IMDF and common use.
const LEVEL_KEYS: [&str; 5] = ["level", "level_id", "floor", "storey", "story"];

pub(super) fn read(text: &str) -> Result<Drawing, String> {
    let wrong = |cause: serde_json::Error| {
        format!("the GeoJSON cannot be read ({cause}); correct it, or export it again")
    };
    // Read as plain JSON first, which bounds the nesting and gives a line for bad syntax.
    let json: Value = serde_json::from_str(text).map_err(wrong)?;
    let system = json.pointer("/crs/properties/name").and_then(Value::as_str).and_then(system);
    let features = match serde_json::from_str(text).map_err(wrong)? {
        GeoJson::FeatureCollection(collection) => collection.features,
        GeoJson::Feature(feature) => vec![feature],
        GeoJson::Geometry(geometry) => vec![geometry.into()],
    };
    let mut marks = Vec::new();
    for feature in &features {
        let first = marks.len();
        if let Some(geometry) = &feature.geometry {
            collect(&geometry.value, &layers(feature), &mut marks)?;
        }
        let levels = levels(feature);
        marks[first..].iter_mut().for_each(|mark| mark.levels.clone_from(&levels));
    }
    let in_degrees = marks.iter().flat_map(Mark::points).all(|&point| is_on_the_globe(point));
    Ok(Drawing {
        marks,
        measure: system.unwrap_or(if in_degrees { Measure::Degrees } else { Measure::METRES }),
        is_map: true,
    })
}

/// From a name such as `urn:ogc:def:crs:EPSG::25832`.
fn system(name: &str) -> Option<Measure> {
    name.rsplit([':', '/']).next()?.parse().ok().map(Measure::of_system)
}

fn plain(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => number.as_f64().map(|number| number.to_string()),
        Value::Bool(truth) => Some(truth.to_string()),
        _ => None,
    }
}

fn layers(feature: &Feature) -> Rc<[String]> {
    feature
        .properties_iter()
        .filter_map(|(key, value)| Some(format!("{key}={}", plain(value)?)))
        .collect()
}

fn levels(feature: &Feature) -> Vec<String> {
    let named =
        |wanted: &&str| feature.properties_iter().find(|(key, _)| key.eq_ignore_ascii_case(wanted));
    let values = match LEVEL_KEYS.iter().find_map(named) {
        Some((_, Value::Array(values))) => values.iter().filter_map(plain).collect(),
        found => Vec::from_iter(found.and_then(|(_, value)| plain(value))),
    };
    values.iter().flat_map(|value| value.split(';')).map(|level| level.trim().to_owned()).collect()
}

fn collect(
    geometry: &GeometryValue,
    layers: &Rc<[String]>,
    marks: &mut Vec<Mark>,
) -> Result<(), String> {
    let line = |positions: &Vec<Position>| {
        Ok::<_, String>(Mark::new(Form::Line, vec![path(positions)?], layers))
    };
    let polygon = |rings: &Vec<Vec<Position>>| {
        let mut rings = rings.iter().map(|ring| path(ring));
        let exterior = rings.next().unwrap_or(Ok(LineString::empty()))?;
        Ok::<_, String>(Mark::polygon(
            Polygon::new(exterior, rings.collect::<Result<_, _>>()?),
            layers,
        ))
    };
    match geometry {
        GeometryValue::Point { .. } | GeometryValue::MultiPoint { .. } => Ok(()),
        GeometryValue::LineString { coordinates } => line(coordinates).map(|mark| marks.push(mark)),
        GeometryValue::Polygon { coordinates } => polygon(coordinates).map(|mark| marks.push(mark)),
        GeometryValue::MultiLineString { coordinates } => {
            coordinates.iter().try_for_each(|part| line(part).map(|mark| marks.push(mark)))
        }
        GeometryValue::MultiPolygon { coordinates } => {
            coordinates.iter().try_for_each(|part| polygon(part).map(|mark| marks.push(mark)))
        }
        GeometryValue::GeometryCollection { geometries } => {
            geometries.iter().try_for_each(|part| collect(&part.value, layers, marks))
        }
    }
}

fn path(positions: &[Position]) -> Result<LineString<f64>, String> {
    let point = |position: &Position| match *position.as_slice() {
        [x, y, ..] => Ok(Coord { x, y }),
        ref short => Err(format!("the position {short:?} lacks a coordinate; give it x and y")),
    };
    positions.iter().map(point).collect()
}
