//! Builds one floor from the chosen marks: areas are united, lines are given a thickness, and
//! openings are cut through them.

use geo::algorithm::buffer::{BufferStyle, LineCap, LineJoin};
use geo::{
    Area, BooleanOps, Buffer, ConvexHull, Coord, LineString, MultiLineString, MultiPoint,
    MultiPolygon, Polygon, Simplify,
};
use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::area::{meetings, mended, subtract, unite};
use super::drawing::{Form, Mark};
use super::layers::Chosen;

// Lengths in metres, all our choice.
/// How far a flattened curve may stray.
const CURVE_TOLERANCE: f64 = 0.002;
/// Areas and lines this close were meant to touch. Degrees are usually rounded to about 1 cm.
const CRACK: f64 = 0.002;
const PROJECTED_CRACK: f64 = 0.02;
/// Lines this close, once thickened, are the two faces of one wall.
const CAVITY: f64 = 0.12;
/// Walls with a gap no wider than this, such as a door or a window, still enclose a floor.
const WIDEST_GAP: f64 = 6.0;
/// The widths of a door's leaf, and how closely it must meet its swing.
const LEAF: std::ops::RangeInclusive<f64> = 0.5..=1.6;
const LEAF_FIT: f64 = 0.08;

/// A pocket that lines seal off is the inside of a wall or a desk if it is less than this share of
/// the largest part of the floor.
const POCKET: f64 = 0.05;
/// The most edges among the chosen marks.
const MOST_EDGES: usize = 200_000;
/// Corners sharper than this are cut off rather than drawn out to a point, in radians.
const SHARPEST_MITRE: f64 = 0.5;

/// `metres` is the length of the marks' unit, and `thickness` that of a line's wall, in metres.
pub(super) fn floor(
    chosen: &Chosen,
    metres: f64,
    thickness: f64,
    projected: bool,
) -> Result<MultiPolygon<f64>, String> {
    let [walkable, obstacles, walls, openings] =
        [&chosen.walkable, &chosen.obstacles, &chosen.walls, &chosen.openings]
            .map(|marks| in_metres(marks, metres));
    check_bulk([&walkable, &obstacles, &walls, &openings].into_iter().flatten())?;

    let lines: Vec<_> =
        walls.iter().chain(obstacles.iter().filter(|mark| !mark.is_closed())).collect();
    let standing = sealed(&thicken(&without_doors(&lines), thickness), CAVITY);
    let solid = unite(areas(&obstacles)?.iter().chain(&standing));
    let ground = if walkable.is_empty() {
        enclosure(&unite(solid.iter().chain(&thicken(&lines, thickness))), WIDEST_GAP)
    } else {
        ground(&walkable, if projected { PROJECTED_CRACK } else { CRACK })?
    };
    let hull = |mark: &Mark| mark.points().copied().collect::<MultiPoint<f64>>().convex_hull();
    let cuts: Vec<_> = openings.iter().map(|mark| widen(&hull(mark), thickness)).collect();
    let mut floor = subtract(&ground, &[subtract(&solid, &cuts)]);

    let largest = floor.iter().map(Area::unsigned_area).fold(0.0, f64::max);
    if !lines.is_empty() {
        floor.0.retain(|part| part.unsigned_area() >= POCKET * largest);
    }
    if largest < 0.1 {
        return Err("the plan leaves no floor; see that its outline is closed, and that no obstacle covers it all".into());
    }
    Ok(floor)
}

fn in_metres(marks: &[&Mark], metres: f64) -> Vec<Mark> {
    let convert = |&mark: &&Mark| {
        let mut mark = Mark { width: mark.width * metres, ..mark.clone() };
        mark.move_points(|point| point * metres);
        if mark.form != Form::Polygon {
            mark.paths.iter_mut().for_each(|path| *path = path.simplify(CURVE_TOLERANCE));
        }
        mark
    };
    marks.iter().map(convert).collect()
}

fn check_bulk<'a>(marks: impl Iterator<Item = &'a Mark>) -> Result<(), String> {
    let edges: Vec<_> = marks.flat_map(|mark| &mark.paths).flat_map(LineString::lines).collect();
    if edges.len() > MOST_EDGES {
        return Err(format!(
            "the plan has {} edges, and the limit is {MOST_EDGES}; choose fewer layers, or simplify it",
            edges.len()
        ));
    }
    meetings(&edges).map(drop)
}

/// The union of the closed marks.
fn areas(marks: &[Mark]) -> Result<MultiPolygon<f64>, String> {
    let mut parts = Vec::new();
    for mark in marks {
        let polygon = Polygon::new(mark.paths[0].clone(), mark.paths[1..].to_vec());
        match mark.form {
            Form::Polygon => parts.extend(mended(&polygon)?),
            Form::Filled(rule) => {
                parts.extend(polygon.union_with_fill_rule(&MultiPolygon::empty(), rule))
            }
            Form::Line | Form::Quadrant(_) => {}
        }
    }
    Ok(unite(&parts))
}

/// The union of the closed marks, and of whatever the open ones enclose together.
fn ground(marks: &[Mark], crack: f64) -> Result<MultiPolygon<f64>, String> {
    let open: MultiLineString<f64> =
        marks.iter().filter(|mark| !mark.is_closed()).flat_map(|mark| mark.paths.clone()).collect();
    let style = BufferStyle::new(crack)
        .line_join(LineJoin::Miter(SHARPEST_MITRE))
        .line_cap(LineCap::Square);
    let outlined = grow(&filled(&open.buffer_with_style(style)), -1.01 * crack);
    let ground = unite(areas(marks)?.iter().chain(&outlined));
    let exact =
        marks.len() == 1 || (crack == CRACK && marks.iter().all(|mark| mark.form == Form::Polygon));
    Ok(if exact { ground } else { sealed(&ground, crack) })
}

/// An area with every gap up to this width filled.
fn sealed(area: &MultiPolygon<f64>, gap: f64) -> MultiPolygon<f64> {
    grow(&grow(area, gap / 2.0), -gap / 2.0)
}

/// All that `walls` surround, with gaps up to `gap` bridged.
fn enclosure(walls: &MultiPolygon<f64>, gap: f64) -> MultiPolygon<f64> {
    // Shrunk a little further than it grew, so that no film of floor is left outside the walls.
    grow(&filled(&grow(&filled(walls), gap / 2.0)), -gap / 2.0 - CRACK)
}

fn filled(area: &MultiPolygon<f64>) -> MultiPolygon<f64> {
    unite(
        &area
            .iter()
            .map(|part| Polygon::new(part.exterior().clone(), Vec::new()))
            .collect::<Vec<_>>(),
    )
}

fn grow(area: &MultiPolygon<f64>, by: f64) -> MultiPolygon<f64> {
    if area.0.is_empty() {
        return MultiPolygon::empty();
    }
    area.buffer_with_style(BufferStyle::new(by).line_join(LineJoin::Miter(SHARPEST_MITRE)))
}

/// Lines as walls. Their ends are cut square where they stop, so a gap keeps its width.
fn thicken(marks: &[&Mark], thickness: f64) -> MultiPolygon<f64> {
    let paths = marks
        .iter()
        .flat_map(|mark| mark.paths.iter().map(|path| (path, thickness.max(mark.width))));
    unite(&paths.flat_map(|(path, thickness)| stroke(path, thickness)).collect::<Vec<_>>())
}

fn stroke(path: &LineString<f64>, thickness: f64) -> MultiPolygon<f64> {
    let mut path = path.clone();
    if path.is_closed() {
        // Going on round the first corner gives it a mitre like the others.
        path.0.extend(path.0.get(1).copied());
    }
    path.buffer_with_style(
        BufferStyle::new(thickness / 2.0)
            .line_join(LineJoin::Miter(SHARPEST_MITRE))
            .line_cap(LineCap::Butt),
    )
}

/// An opening, made deep enough to go through a wall whose line it only touches.
fn widen(hull: &Polygon<f64>, thickness: f64) -> MultiPolygon<f64> {
    let rim =
        hull.exterior().lines().flat_map(|edge| stroke(&edge.into(), thickness + 2.0 * CRACK));
    unite(&rim.chain([hull.clone()]).collect::<Vec<_>>())
}

/// Leaves out door symbols, which would bar their own doorways: a quarter circle, with a line from
/// its centre to just one of its ends.
fn without_doors<'a>(marks: &[&'a Mark]) -> Vec<&'a Mark> {
    let ends = |mark: &Mark| [mark.paths[0].0[0], mark.paths[0].0[mark.paths[0].0.len() - 1]];
    let apart = |a: Coord<f64>, b: Coord<f64>| libm::hypot(a.x - b.x, a.y - b.y);
    let straight = marks
        .iter()
        .enumerate()
        .filter(|(_, mark)| mark.form == Form::Line && mark.paths[0].0.len() == 2);
    let starts = straight.flat_map(|(index, mark)| {
        let [a, b] = ends(mark);
        [(a, b), (b, a)].map(|(from, to)| GeomWithData::new([from.x, from.y], (index, to)))
    });
    let starts = RTree::bulk_load(starts.collect());
    let mut kept = vec![true; marks.len()];
    for (swing, mark) in marks.iter().enumerate() {
        let Form::Quadrant(hinge) = mark.form else { continue };
        let leaves_to = |end| {
            let near = starts.locate_within_distance([hinge.x, hinge.y], LEAF_FIT * LEAF_FIT);
            near.filter(|line| apart(line.data.1, end) < LEAF_FIT)
                .map(|line| line.data.0)
                .collect::<Vec<_>>()
        };
        let [first, second] = ends(mark).map(leaves_to);
        if LEAF.contains(&apart(hinge, ends(mark)[0])) && first.is_empty() != second.is_empty() {
            first.into_iter().chain(second).chain([swing]).for_each(|index| kept[index] = false);
        }
    }
    marks.iter().zip(kept).filter_map(|(&mark, kept)| kept.then_some(mark)).collect()
}
