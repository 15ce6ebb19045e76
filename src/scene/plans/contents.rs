//! What a plan holds, before a unit, layers or a level have been chosen.

use std::collections::BTreeMap;
use std::path::Path;

use super::drawing::Mark;
use super::layers::{names_of, short};
use super::report::Report;
use super::{file, levels};
use crate::Error;
use crate::disk::Reader;

/// Enough to tell a plan by: layers, and points of its lines.
const MOST_LAYERS: usize = 200;
const MOST_POINTS: usize = 100_000;

/// A plan file as it was drawn, for a program that lets its user choose how to read it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// Its lines and outlines in the file's own units, as far as their first 100,000 points.
    pub lines: Vec<Vec<[f64; 2]>>,
    /// Its 200 fullest layers, each with the indices of its `lines`.
    pub layers: Vec<(String, Vec<usize>)>,
    /// Its levels, from the lowest.
    pub levels: Vec<String>,
}

impl Plan {
    /// Reads WKT, GeoJSON, DXF or SVG.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let drawing = file::open(path.as_ref(), &Reader::new(""), &mut Report::default())
            .map_err(Error::bad_input)?;
        let names = names_of(&drawing, drawing.marks.iter());
        let ranks: BTreeMap<&str, usize> = names.iter().copied().zip(0..MOST_LAYERS).collect();
        let listed = |names: &Vec<String>| {
            Vec::from_iter(names.iter().filter_map(|name| ranks.get(short(name)).copied()))
        };
        let ranks: Vec<Vec<usize>> = drawing.layers.iter().map(listed).collect();
        let named = names.iter().take(MOST_LAYERS).map(|&name| (name.to_owned(), Vec::new()));
        let (mut layers, mut lines, mut points) = (Vec::from_iter(named), Vec::new(), 0);
        let has_room = |mark: &&Mark| {
            points += mark.bulk();
            points - mark.bulk() < MOST_POINTS
        };
        for mark in drawing.marks.iter().take_while(has_room) {
            let first = lines.len();
            let paths = mark.lines().iter().filter(|path| path.0.len() > 1);
            lines.extend(paths.map(|path| path.coords().map(|c| [c.x, c.y]).collect()));
            for &rank in mark.layers.iter().flat_map(|&layer| &ranks[layer]) {
                layers[rank].1.extend(first..lines.len());
            }
        }
        let levels = levels::all(&drawing).into_iter().map(String::from).collect();
        Ok(Self { lines, layers, levels })
    }
}
