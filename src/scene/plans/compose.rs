//! Builds one floor from the chosen marks, in metres: areas are united, lines are given a thickness,
//! and openings are cut through them.

use geo::{Area, Line, LineString, LinesIter, MultiPolygon, Simplify};

use super::area::{meetings, subtract, unite};
use super::chosen::Chosen;
use super::door_symbols::{self, LEAF, Symbols};
use super::drawing::{Form, Mark};
use super::enclosure::Enclosure;
use super::geometry::{Locator, is_narrower, sealed};
use super::marks::{ground, parts, thicken};
use super::meaning::Part;
use super::openings::{self, Doorway, Openings};
use super::report::{Report, counted, place, some_of};
use super::{indoor, pockets};

// Lengths in metres, all our choice.
/// How far a flattened curve may stray.
const CURVE_TOLERANCE: f64 = 0.002;
/// Lines this close, once thickened, are the two faces of one wall: no body passes between them.
const CAVITY: f64 = 0.25;
/// A hatch or an area that is wider than this is not the body of a wall.
const THICKEST_WALL: f64 = 2.5;
/// The most edges among the chosen marks.
const MOST_EDGES: usize = 200_000;
/// The widest line that a plan may draw.
const WIDEST_LINE: f64 = 10_000.0;

/// How a floor is composed.
pub(super) struct Rules {
    /// Of a line's wall.
    pub thickness: f64,
    /// Areas this close were meant to touch.
    pub crack: f64,
    /// Whether a room with no mapped door is given one.
    pub guesses_doors: bool,
    /// Whether hatches are solid, and yards and the insides of walls are no floor.
    pub tidies: bool,
}

/// A floor, and what else a scene on it may want to know.
pub(super) struct Composed {
    pub floor: MultiPolygon<f64>,
    /// The doors of a map, and those that are on none of its walls.
    pub doorways: Vec<Doorway>,
    pub astray: Vec<Mark>,
    pub climbs: Vec<Mark>,
}

pub(super) fn floor(
    mut chosen: Chosen,
    rules: &Rules,
    report: &mut Report,
) -> Result<Composed, String> {
    check_bulk(&chosen)?;
    if !rules.tidies {
        chosen.obstacles.retain(|mark| !mark.is_body);
        chosen.walls.retain(|mark| !mark.is_body);
    }
    let (is_indoor, thickness) = (chosen.is_indoor, rules.thickness);
    sort_walls(&mut chosen, report)?;
    let symbols = door_symbols::take(&mut chosen.walls, &mut chosen.obstacles, true);
    let named = door_symbols::take(&mut chosen.openings, &mut Vec::new(), false);
    report_symbols(&symbols, &named, report);
    chosen.lists().into_iter().flatten().for_each(simplify);
    let Chosen { walkable, obstacles, walls, openings, outlines, climbs, .. } = chosen;

    let standing = thicken(&walls, thickness)?;
    let standing = if rules.tidies { sealed(&standing, CAVITY) } else { standing };
    let rims = thicken(obstacles.iter().filter(|mark| mark.width > 0.0), 0.0)?;
    let mut solid =
        unite(parts(&obstacles, is_indoor, report)?.iter().chain(&standing).chain(&rims));
    let enclosure = walkable.is_empty().then(|| {
        let leaves: Vec<_> = symbols
            .doorways
            .iter()
            .chain(&named.doorways)
            .flat_map(|&line| openings::strip(line, thickness))
            .collect();
        let open =
            subtract(&solid, &[unite(&openings::cuts(&openings, &named.doorways, thickness))]);
        Enclosure::new(&unite(solid.iter().chain(&leaves)), &open, rules.tidies, report)
    });
    let ground = match &enclosure {
        Some(enclosure) => enclosure.ground.clone(),
        None => ground(&walkable, rules.crack, is_indoor, report)?,
    };
    let is_room = |mark: &&Mark| is_indoor && mark.meaning.part == Part::Room && mark.is_closed();
    let rooms: Vec<_> = walkable.iter().filter(is_room).collect();
    if !outlines.is_empty() {
        let outlines = unite(&parts(&outlines, true, &mut Report::default())?);
        indoor::report_unmapped(&outlines, &[ground.clone(), solid.clone()], report);
    }
    let mut door_walls = Vec::new();
    if openings.iter().any(|mark| mark.form == Form::Point) {
        let lines = rooms
            .iter()
            .copied()
            .chain(&walls)
            .chain(&obstacles)
            .flat_map(Mark::lines)
            .flat_map(LineString::lines);
        door_walls.extend(
            lines.chain(ground.lines_iter()).filter(|edge: &Line<f64>| edge.start != edge.end),
        );
    }
    if !rooms.is_empty() {
        solid = unite(solid.iter().chain(&indoor::walls_of(&rooms, &ground, thickness)));
    }

    let mut floor = subtract(&ground, &[solid]);
    if rules.tidies && (!walls.is_empty() || !rooms.is_empty()) {
        pockets::remove_cavities(&mut floor, is_indoor, report);
    }
    let mut cut = Openings::default();
    if !openings.is_empty() || symbols.removed + named.removed > 0 {
        let free = Locator::new(&floor);
        cut = Openings::new(&openings, &named.doorways, door_walls, &free, thickness);
        // A door among the walls opens the sill that is drawn across it.
        cut.passages
            .extend(symbols.doorways.iter().filter_map(|&line| openings::passage(line, &free)));
        floor = cut.applied(floor, &ground);
        report_astray(&cut.astray, report);
    }
    if rules.tidies && is_indoor {
        pockets::remove_cavities(&mut floor, true, &mut Report::default());
    } else if rules.tidies && !walls.is_empty() {
        pockets::remove_sealed(&mut floor, report);
        pockets::remove_strips(&mut floor, enclosure.is_some(), report);
    }
    if rules.guesses_doors && !rooms.is_empty() {
        let doors = indoor::guess_doors(&rooms, &walkable, &cut.doorways, &floor, report)?;
        floor = unite(floor.iter().chain(&doors));
    }
    if floor.iter().all(|part| part.unsigned_area() < 0.1) {
        return Err("the plan leaves no floor; see that its outline is closed, and that no obstacle covers it all".into());
    }
    if let Some(enclosure) = enclosure {
        enclosure.report_gaps(&floor, report);
    }
    Ok(Composed { floor, doorways: cut.doorways, astray: cut.astray, climbs })
}

fn simplify(mark: &mut Mark) {
    if !matches!(mark.form, Form::Polygon | Form::Point) {
        mark.each_path(|path| *path = path.simplify(CURVE_TOLERANCE));
    }
}

fn check_bulk(chosen: &Chosen) -> Result<(), String> {
    let mut edges = Vec::new();
    for mark in chosen.solid().chain(&chosen.openings) {
        if mark.width > WIDEST_LINE || mark.width.is_nan() {
            return Err(format!("the plan has a line {:e} m wide; correct its width", mark.width));
        }
        let mut mark = mark.clone();
        simplify(&mut mark);
        edges.extend(mark.paths.iter().flat_map(LineString::lines));
    }
    if edges.len() > MOST_EDGES {
        return Err(format!(
            "the plan has {} edges, and the limit is {MOST_EDGES}; choose fewer layers, or simplify it",
            edges.len()
        ));
    }
    meetings(&edges)?;
    let outlines: Vec<_> =
        chosen.outlines.iter().flat_map(|mark| &mark.paths).flat_map(LineString::lines).collect();
    meetings(&outlines).map(drop)
}

/// Makes the loose lines among the obstacles walls, and the bodies among the walls obstacles.
fn sort_walls(chosen: &mut Chosen, report: &mut Report) -> Result<(), String> {
    // Where obstacles are all there is, they must enclose the floor, though an SVG would fill them.
    let must_enclose = chosen.walkable.is_empty() && chosen.walls.is_empty();
    let is_line =
        |mark: &mut Mark| mark.form == Form::Line || (must_enclose && mark.strokes.is_some());
    chosen.walls.extend(chosen.obstacles.extract_if(.., is_line));
    let (is_indoor, mut wide) = (chosen.is_indoor, Vec::new());
    let is_body = |mark: &mut Mark| {
        mark.is_closed() && (mark.is_body || (is_indoor && mark.meaning.part == Part::Wall))
    };
    for mark in chosen.walls.extract_if(.., is_body).collect::<Vec<_>>() {
        if parts([&mark], true, &mut Report::default())?
            .iter()
            .all(|part| is_narrower(part, THICKEST_WALL))
        {
            chosen.obstacles.push(mark);
        } else if mark.is_body {
            wide.extend(mark.points().next().copied());
        } else {
            // A wall that goes all round a room is a closed line, which converters take for an area.
            chosen.walls.push(mark);
        }
    }
    if !wide.is_empty() {
        report.doubt(
            format!(
                "skipped each hatch or mesh among the walls that is over {THICKEST_WALL} m wide, as a floor's pattern is: {} in all, at {}",
                wide.len(),
                some_of(wide.iter().copied().map(place))
            ),
            "if it is solid, name its layer in `obstacle_layers`",
        );
    }
    Ok(())
}

fn report_symbols(in_walls: &Symbols, in_openings: &Symbols, report: &mut Report) {
    let removed = in_walls.removed.max(in_openings.removed);
    let mut widths = [in_walls.odd_widths.clone(), in_openings.odd_widths.clone()].concat();
    widths.sort_by(f64::total_cmp);
    if removed > 0 {
        report.note(format!("left {} open, without leaf and swing", counted(removed, "door")));
    }
    if widths.len() > removed {
        report.doubt(
            format!(
                "what looks like a door's swing is {:.2} m wide, not {} to {} m, and was not opened: {} in all",
                widths[widths.len() / 2],
                LEAF.start(),
                LEAF.end(),
                widths.len()
            ),
            "see whether `unit` and `scale` are right",
        );
    }
}

fn report_astray(doors: &[Mark], report: &mut Report) {
    let doors: Vec<_> = doors.iter().filter(|door| !door.meaning.is_entrance).collect();
    if !doors.is_empty() {
        report.doubt(
            format!(
                "skipped {} on no wall of this level, at {}",
                counted(doors.len(), "door"),
                some_of(doors.iter().map(|door| place(door.paths[0].0[0])))
            ),
            "move each onto its wall, or give it its `level`",
        );
    }
}
