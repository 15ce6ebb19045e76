//! What every format is read into: marks on layers, in the file's own units.

use std::collections::BTreeSet;
use std::rc::Rc;

use geo::bool_ops::FillRule;
use geo::{BoundingRect, Coord, LineString, MultiPoint, Polygon, Rect};

use super::area::check_coordinates;
use super::unit::Measure;

/// The most points in a drawing, with its curves flattened and its blocks copied out.
pub(super) const MOST_POINTS: usize = 4_000_000;
/// How deep blocks and groups may nest.
pub(super) const DEEPEST: usize = 64;

/// What a mark's paths mean.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// An outline and its holes, as in a map: they may not cross themselves.
    Polygon,
    /// Closed outlines, filled as a drawing program would.
    Filled(FillRule),
    /// One open line.
    Line,
    /// One open line, a quarter of a circle round this point: perhaps the swing of a door.
    Quadrant(Coord<f64>),
}

/// One thing drawn.
#[derive(Clone)]
pub(super) struct Mark {
    pub form: Form,
    pub paths: Vec<LineString<f64>>,
    /// The names by which it can be chosen.
    pub layers: Rc<[String]>,
    /// The storeys that it is on.
    pub levels: Vec<String>,
    /// The width of its line, where the file gives one; else 0.
    pub width: f64,
}

impl Mark {
    pub fn new(form: Form, paths: Vec<LineString<f64>>, layers: &Rc<[String]>) -> Self {
        Self { form, paths, layers: layers.clone(), levels: Vec::new(), width: 0.0 }
    }

    pub fn polygon(polygon: Polygon<f64>, layers: &Rc<[String]>) -> Self {
        let (exterior, holes) = polygon.into_inner();
        Self::new(Form::Polygon, std::iter::once(exterior).chain(holes).collect(), layers)
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.form, Form::Polygon | Form::Filled(_))
    }

    pub fn points(&self) -> impl Iterator<Item = &Coord<f64>> {
        self.paths.iter().flatten()
    }

    pub fn move_points(&mut self, to: impl Fn(Coord<f64>) -> Coord<f64>) {
        self.paths
            .iter_mut()
            .flat_map(LineString::coords_mut)
            .for_each(|point| *point = to(*point));
        if let Form::Quadrant(centre) = &mut self.form {
            *centre = to(*centre);
        }
    }
}

/// A plan as its file has it.
pub(super) struct Drawing {
    pub marks: Vec<Mark>,
    pub measure: Measure,
    /// Whether every area is floor unless layers say otherwise, as in a map.
    pub is_map: bool,
}

impl Drawing {
    pub fn check(&mut self) -> Result<(), String> {
        self.marks.retain(|mark| mark.points().count() > 1);
        if self.marks.is_empty() {
            return Err("the plan has no areas or lines (text, pictures, hatches and solids are not read); draw its outline".into());
        }
        if self.marks.iter().flat_map(Mark::points).count() > MOST_POINTS {
            return Err(too_detailed());
        }
        check_coordinates(self.marks.iter().flat_map(Mark::points))
    }

    /// Drops what is not on one storey.
    pub fn keep_level(&mut self, level: Option<&str>) -> Result<(), String> {
        let levels: BTreeSet<&str> =
            self.marks.iter().flat_map(|mark| &mark.levels).map(String::as_str).collect();
        let listed = quoted(levels.iter().copied());
        match level {
            None if levels.len() > 1 => Err(format!(
                "the plan has several levels, and a scene has one; set `level` to one of {listed}"
            )),
            None | Some("*") => Ok(()),
            Some(_) if levels.is_empty() => Err("the plan has no levels; remove `level`".into()),
            Some(level) if !levels.contains(level) => {
                Err(format!("the plan has no level {level:?}; set `level` to one of {listed}"))
            }
            Some(level) => {
                self.marks.retain(|mark| mark.levels.iter().any(|own| own == level));
                Ok(())
            }
        }
    }
}

pub(super) fn too_detailed() -> String {
    format!(
        "the plan is over the limit of {MOST_POINTS} points, or nests over {DEEPEST} deep; export only its floor and walls"
    )
}

pub(super) fn bounds<'a>(marks: impl IntoIterator<Item = &'a Mark>) -> Option<Rect<f64>> {
    marks.into_iter().flat_map(Mark::points).copied().collect::<MultiPoint<f64>>().bounding_rect()
}

/// The width and height that marks span.
pub(super) fn size(marks: &[&Mark]) -> [f64; 2] {
    bounds(marks.iter().copied()).map_or([0.0; 2], |bounds| [bounds.width(), bounds.height()])
}

/// Names for a message, as they would be typed in a scene.
pub(super) fn quoted<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 24;
    let more = names.len().saturating_sub(MOST_LISTED);
    let listed =
        names.take(MOST_LISTED).map(|name| format!("{name:?}")).collect::<Vec<_>>().join(", ");
    if more > 0 { format!("{listed} and {more} more") } else { listed }
}
