//! Reads the model space of a DXF drawing, seen from above, with its blocks copied out.

use std::collections::BTreeMap;
use std::f64::consts::{FRAC_PI_2, TAU};
use std::rc::Rc;

use dxf::entities::{Entity, EntityType, Insert, Spline};
use dxf::enums::Units;
use dxf::{Block, Point, Vector};
use geo::bool_ops::FillRule;
use geo::{Coord, LineString};
use glam::{DAffine2, DVec2};

use super::curve::{self, perpendicular};
use super::drawing::{DEEPEST, Drawing, Form, MOST_POINTS, Mark, too_detailed};
use super::unit::Measure;

/// A drawing with no unit is taken to be in metres if that makes it no longer than this.
const LONGEST_UNSTATED: f64 = 1000.0;
/// How far an arc may be from a right angle and still be a door's swing, in radians.
const SWING_TOLERANCE: f64 = 0.2;
/// The flag of a polyline that is closed, and those of one that is really a surface.
const CLOSED: i32 = 1;
const SURFACE: i32 = 16 | 64;
/// The flag of a vertex that only shapes a smoothed polyline.
const FRAME: i32 = 16;
/// The records that are read.
const RECORDS: [&str; 19] = [
    "SECTION",
    "ENDSEC",
    "EOF",
    "BLOCK",
    "ENDBLK",
    "INSERT",
    "LINE",
    "MLINE",
    "LWPOLYLINE",
    "POLYLINE",
    "VERTEX",
    "SEQEND",
    "CIRCLE",
    "ARC",
    "ELLIPSE",
    "SPLINE",
    "SOLID",
    "TRACE",
    "3DFACE",
];

pub(super) fn read_text(text: &str) -> Result<Drawing, String> {
    if !text.trim_end_matches('\u{1a}').trim_end().ends_with("EOF") {
        return Err("the DXF does not end in EOF, so it was cut short; save it again".into());
    }
    read(geometry_only(text.trim_start()).as_bytes())
}

/// The text with the unit and what is drawn, and comments in place of the rest, so that lines keep
/// their numbers. A fault in a font or a thumbnail should not cost a user the plan.
fn geometry_only(text: &str) -> String {
    let (mut kept, mut lines) = (String::with_capacity(text.len()), text.lines().map(str::trim));
    let mut keep = true;
    while let Some(code) = lines.next() {
        let value = lines.next().unwrap_or("");
        match code {
            "0" => keep = RECORDS.contains(&value),
            "9" => keep = value == "$INSUNITS",
            _ => {}
        }
        // Codes from 1000 hold other programs' data.
        let is_aside = code.parse().is_ok_and(|code: i32| !keep || code >= 1000);
        kept.extend(if is_aside { ["999", "\n", "", "\n"] } else { [code, "\n", value, "\n"] });
    }
    kept
}

pub(super) fn read(mut bytes: &[u8]) -> Result<Drawing, String> {
    let file =
        dxf::Drawing::load_with_encoding(&mut bytes, encoding_rs::UTF_8).map_err(|cause| {
            format!("the DXF cannot be read ({cause}); save it again from a CAD program")
        })?;
    let blocks = file.blocks().map(|block| (block.name.to_lowercase(), block)).collect();
    let mut reader = Reader { blocks: &blocks, marks: Vec::new(), work: 0 };
    for entity in file.entities().filter(|entity| !entity.common.is_in_paper_space) {
        reader.add(entity, DAffine2::IDENTITY, "0", 0)?;
    }
    let measure = match file.header.default_drawing_units {
        Units::Inches => Measure::Claimed(0.0254),
        Units::Feet => Measure::Claimed(0.3048),
        Units::Yards => Measure::Claimed(0.9144),
        Units::Millimeters => Measure::Claimed(0.001),
        Units::Centimeters => Measure::Claimed(0.01),
        Units::Decimeters => Measure::Claimed(0.1),
        Units::Meters => Measure::Claimed(1.0),
        Units::Kilometers => Measure::Claimed(1000.0),
        _ => Measure::Unstated { longest: LONGEST_UNSTATED },
    };
    Ok(Drawing { marks: reader.marks, measure, is_map: false })
}

struct Reader<'a> {
    blocks: &'a BTreeMap<String, &'a Block>,
    marks: Vec<Mark>,
    /// Points and copies made so far. A few blocks within blocks can ask for billions.
    work: usize,
}

impl Reader<'_> {
    fn spend(&mut self, work: usize) -> Result<(), String> {
        self.work += work;
        if self.work > MOST_POINTS { Err(too_detailed()) } else { Ok(()) }
    }

    /// What a block has on layer 0 takes the layer on which the block is inserted.
    fn add(
        &mut self,
        entity: &Entity,
        place: DAffine2,
        inherited: &str,
        depth: usize,
    ) -> Result<(), String> {
        self.spend(1)?;
        let layer = if entity.common.layer == "0" { inherited } else { &entity.common.layer };
        if let EntityType::Insert(insert) = &entity.specific {
            return self.insert(insert, place, layer, depth);
        }
        let Some(Trace { form, mut points, width, normal }) = trace(&entity.specific) else {
            return Ok(());
        };
        self.spend(points.len())?;
        let closed = matches!(form, Form::Filled(_))
            || (points.len() > 3 && points.first() == points.last());
        if closed && points.first() != points.last() {
            points.push(points[0]);
        }
        let (form, place) = (if closed { FILLED } else { form }, place * seen_from_above(&normal));
        let mut mark = Mark::new(form, vec![LineString(points)], &Rc::from([layer.to_owned()]));
        mark.move_points(|point| place.transform_point2(point.x_y().into()).to_array().into());
        mark.width = width * place.matrix2.determinant().abs().sqrt();
        self.marks.push(mark);
        Ok(())
    }

    fn insert(
        &mut self,
        insert: &Insert,
        place: DAffine2,
        layer: &str,
        depth: usize,
    ) -> Result<(), String> {
        let Some(block) = self.blocks.get(&insert.name.to_lowercase()) else {
            return Err(format!(
                "the DXF inserts the block {:?} but does not hold it; bind its references and save it again",
                insert.name
            ));
        };
        if depth == DEEPEST {
            return Err(format!(
                "the block {:?} contains itself, or nests over {DEEPEST} deep; explode it",
                insert.name
            ));
        }
        let vector = |point: &Point| DVec2::new(point.x, point.y);
        let (sine, cosine) = libm::sincos(insert.rotation.to_radians());
        let turned = DAffine2::from_cols(
            DVec2::new(cosine, sine),
            DVec2::new(-sine, cosine),
            vector(&insert.location),
        );
        let sized = DAffine2::from_scale(DVec2::new(insert.x_scale_factor, insert.y_scale_factor))
            * DAffine2::from_translation(-vector(&block.base_point));
        let (columns, rows) = (insert.column_count.max(1), insert.row_count.max(1));
        self.spend(columns as usize * rows as usize)?;
        for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row)))
        {
            let cell = DVec2::new(
                f64::from(column) * insert.column_spacing,
                f64::from(row) * insert.row_spacing,
            );
            let place = place
                * seen_from_above(&insert.extrusion_direction)
                * turned
                * DAffine2::from_translation(cell)
                * sized;
            block
                .entities
                .iter()
                .try_for_each(|entity| self.add(entity, place, layer, depth + 1))?;
        }
        Ok(())
    }
}

/// From the plane of a flat entity to the plan, by DXF's "arbitrary axis" rule. Mirrored entities
/// often have their normal pointing down.
fn seen_from_above(normal: &Vector) -> DAffine2 {
    let z = glam::DVec3::new(normal.x, normal.y, normal.z).normalize_or(glam::DVec3::Z);
    let upright = z.x.abs().max(z.y.abs()) < 1.0 / 64.0;
    let x = if upright { glam::DVec3::Y } else { glam::DVec3::Z }.cross(z).normalize();
    DAffine2::from_cols(x.truncate(), z.cross(x).truncate(), DVec2::ZERO)
}

const FILLED: Form = Form::Filled(FillRule::NonZero);

/// An entity's line, in the plane with this normal.
struct Trace {
    form: Form,
    points: Vec<Coord<f64>>,
    width: f64,
    normal: Vector,
}

fn flat(point: &Point) -> Coord<f64> {
    Coord { x: point.x, y: point.y }
}

/// `None` for text, dimensions and whatever else bounds no floor.
fn trace(entity: &EntityType) -> Option<Trace> {
    let up = &Vector::z_axis();
    let form = |closed: bool| if closed { FILLED } else { Form::Line };
    let circle = |radius: f64| [Coord { x: radius, y: 0.0 }, Coord { x: 0.0, y: radius }];
    let corners = |points: [&Point; 4]| points.map(flat).to_vec();
    let (form, points, width, normal) = match entity {
        EntityType::Line(line) => (Form::Line, vec![flat(&line.p1), flat(&line.p2)], 0.0, up),
        EntityType::MLine(line) => (
            form(line.flags & 2 != 0),
            line.vertices.iter().map(flat).collect(),
            line.scale_factor.abs(),
            up,
        ),
        EntityType::LwPolyline(line) => {
            let vertices: Vec<_> =
                line.vertices.iter().map(|v| (Coord { x: v.x, y: v.y }, v.bulge)).collect();
            (
                form(line.is_closed()),
                polyline(&vertices, line.is_closed()),
                line.constant_width,
                &line.extrusion_direction,
            )
        }
        EntityType::Polyline(line) if line.flags & SURFACE == 0 => {
            let vertices: Vec<_> = line
                .vertices()
                .filter(|v| v.flags & FRAME == 0)
                .map(|v| (flat(&v.location), v.bulge))
                .collect();
            (
                form(line.is_closed()),
                polyline(&vertices, line.is_closed()),
                line.default_starting_width,
                &line.normal,
            )
        }
        EntityType::Circle(c) => {
            (FILLED, curve::arc(flat(&c.center), circle(c.radius), 0.0, TAU), 0.0, &c.normal)
        }
        EntityType::Arc(arc) => {
            let (centre, start) = (flat(&arc.center), arc.start_angle.to_radians());
            let sweep = sweep(start, arc.end_angle.to_radians());
            let form = if (sweep - FRAC_PI_2).abs() < SWING_TOLERANCE {
                Form::Quadrant(centre)
            } else {
                form(sweep == TAU)
            };
            (form, curve::arc(centre, circle(arc.radius), start, sweep), 0.0, &arc.normal)
        }
        EntityType::Ellipse(e) => {
            let (major, sweep) = (
                Coord { x: e.major_axis.x, y: e.major_axis.y },
                sweep(e.start_parameter, e.end_parameter),
            );
            let axes = [major, perpendicular(major) * e.minor_axis_ratio * e.normal.z];
            (
                form(sweep == TAU),
                curve::arc(flat(&e.center), axes, e.start_parameter, sweep),
                0.0,
                up,
            )
        }
        EntityType::Spline(curve) => (form(curve.flags & CLOSED != 0), spline(curve), 0.0, up),
        // These two list their corners in a zigzag.
        EntityType::Solid(s) => (
            FILLED,
            corners([&s.first_corner, &s.second_corner, &s.fourth_corner, &s.third_corner]),
            0.0,
            &s.extrusion_direction,
        ),
        EntityType::Trace(t) => (
            FILLED,
            corners([&t.first_corner, &t.second_corner, &t.fourth_corner, &t.third_corner]),
            0.0,
            &t.extrusion_direction,
        ),
        EntityType::Face3D(f) => (
            FILLED,
            corners([&f.first_corner, &f.second_corner, &f.third_corner, &f.fourth_corner]),
            0.0,
            up,
        ),
        _ => return None,
    };
    Some(Trace { form, points, width, normal: normal.clone() })
}

/// The angle from `start` counter-clockwise to `end`: a whole turn if they are the same.
fn sweep(start: f64, end: f64) -> f64 {
    let sweep = (end - start).rem_euclid(TAU);
    if sweep.min(TAU - sweep) < 1e-6 { TAU } else { sweep }
}

fn polyline(vertices: &[(Coord<f64>, f64)], closed: bool) -> Vec<Coord<f64>> {
    let ends = vertices.iter().skip(1).chain(vertices.first().filter(|_| closed));
    let edges = vertices
        .iter()
        .zip(ends)
        .flat_map(|(&(from, bulge), &(to, _))| curve::bulged(from, to, bulge));
    edges
        .chain(vertices.last().filter(|_| !closed).map(|last| last.0))
        .take(MOST_POINTS + 1)
        .collect()
}

/// A spline that gives only the points that it passes through is drawn straight between them.
fn spline(spline: &Spline) -> Vec<Coord<f64>> {
    let controls: Vec<_> = spline.control_points.iter().map(flat).collect();
    curve::spline(
        spline.degree_of_curve as usize,
        &spline.knot_values,
        &controls,
        &spline.weight_values,
    )
    .unwrap_or_else(|| {
        if spline.fit_points.is_empty() {
            controls
        } else {
            spline.fit_points.iter().map(flat).collect()
        }
    })
}
