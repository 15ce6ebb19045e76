//! From a drawing to the floor of one level: marks are chosen, brought to metres and composed.

use super::chosen::Chosen;
use super::compose::{self, Composed, Rules};
use super::drawing::{Drawing, Mark, bounds};
use super::geometry::{CRACK, length};
use super::measure::Measure;
use super::options::PlanOptions;
use super::projection::Projection;
use super::report::Report;
use super::unit::{self, Size};

// In metres, both our choice.
/// Degrees are usually rounded to about 1 cm, so areas of a map this close were meant to touch.
const MAP_CRACK: f64 = 0.02;
/// Corners that differ more in height are likely on different storeys.
const STOREY: f64 = 2.0;

/// How the note on the projection starts. It is the same for every level.
pub(super) const PROJECTED: &str = "projected from";

pub(super) fn level(
    drawing: &Drawing,
    options: &PlanOptions,
    report: &mut Report,
) -> Result<Composed, String> {
    let given = (options.unit, options.scale);
    let mut chosen = Chosen::new(drawing, options, report).map_err(|layers| {
        let is_global = matches!(drawing.measure, Measure::Global { .. });
        // Saying both at once spares the user a round.
        match unit::metres_per_unit(
            &size(drawing.marks.iter()),
            &drawing.measure,
            given,
            &mut Report::default(),
        ) {
            Err(unit) if !is_global => format!("{layers}\nAlso, {unit}"),
            _ => layers,
        }
    })?;
    let mut crack = if chosen.is_indoor { MAP_CRACK } else { CRACK };
    if let (None, Measure::Global { system, graticule }, Some(span)) =
        (options.unit, &drawing.measure, bounds(chosen.solid()))
    {
        let projection = Projection::new(*graticule, &drawing.marks, span)?;
        chosen.lists().into_iter().for_each(|marks| projection.apply(marks));
        report.note(format!("{PROJECTED} {system} to {}", projection.name()));
        crack = MAP_CRACK;
    }
    let metres = unit::metres_per_unit(&size(chosen.solid()), &drawing.measure, given, report)?;
    for mark in chosen.lists().into_iter().flatten() {
        mark.transform(glam::DAffine2::from_scale(glam::DVec2::splat(metres)));
        // The spans of a curve repeat the point where they meet.
        mark.each_path(|path| path.0.dedup_by(|a, b| length(*a - *b) < 1e-9));
    }
    if drawing.relief * metres > STOREY {
        report.doubt(
            format!(
                "its corners differ in height by {:.1} m, and all were read as one flat floor",
                drawing.relief * metres
            ),
            "if it has several storeys, give each a file or a `level` of its own",
        );
    }
    let rules = Rules {
        thickness: options.wall_thickness,
        crack,
        guesses_doors: options.opening_layers.is_empty(),
        tidies: !options.is_literal,
    };
    compose::floor(chosen, &rules, report)
}

fn size<'a>(marks: impl Iterator<Item = &'a Mark> + Clone) -> Size {
    let mut edges: Vec<_> = marks
        .clone()
        .flat_map(|mark| &mark.paths)
        .flat_map(|path| path.lines())
        .map(|edge| length(edge.delta()))
        .collect();
    edges.sort_unstable_by(f64::total_cmp);
    let span = bounds(marks).unwrap_or(geo::Rect::new((0.0, 0.0), (0.0, 0.0)));
    Size {
        sides: [span.width(), span.height()],
        furthest: span.center().x.abs().max(span.center().y.abs()),
        edge: edges.get(edges.len() / 2).copied().unwrap_or(0.0),
    }
}
