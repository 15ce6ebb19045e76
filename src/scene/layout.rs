//! What can be known of a scene before it runs: its floor, places and crowds; and the minds on offer.

use geo::{Area as _, MultiPolygon, Translate};

use crate::Scene;
use crate::emotion::catalogue::MINDS;
use crate::emotion::minds::everyday;
use crate::floor::Frame;
use crate::floor::building::{self, StairKind};
use crate::setup::{NamedArea, Start};
use crate::terms::{BodyKind, HazardKind, Role};

/// A scene's fixed parts, in its own coordinates.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layout {
    /// Where people can walk on the `[floor]`, with every door open.
    pub floor: Area,
    /// The lowest and highest corner of all storeys and stairs.
    pub bounds: [[f64; 2]; 2],
    /// The exits.
    pub exits: Vec<Area>,
    /// The zones.
    pub zones: Vec<Area>,
    /// The indices of those zones that are safe.
    pub safe_zones: Vec<usize>,
    /// The doors.
    pub doors: Vec<Door>,
    /// Where each hazard breaks out.
    pub hazards: Vec<Area>,
    /// What each of those looks like.
    pub hazard_kinds: Vec<HazardKind>,
    /// The crowds.
    pub crowds: Vec<CrowdInfo>,
    /// The storeys, the `[floor]` first. All share one plan's coordinates.
    pub storeys: Vec<Storey>,
    /// The stairs, and then the stairwells.
    pub stairs: Vec<Stair>,
}

/// One level of a building.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Storey {
    /// Its name.
    pub name: String,
    /// The level of its floor, in metres.
    pub height: f32,
    /// Where people can walk, with every door open and without its stairs.
    pub floor: Area,
}

/// A stair, a ramp, an escalator or a whole stairwell.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stair {
    /// Its name.
    pub name: String,
    /// Its kind.
    pub kind: StairKind,
    /// Its one flight, or a stairwell's from the lowest up.
    pub flights: Vec<Flight>,
    /// A stairwell's half landings, likewise.
    pub half_landings: Vec<HalfLanding>,
}

/// One straight slope. Each pair is for its two ends; an escalator runs from the first.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Flight {
    /// The corners of each end's edge: right and then left, as seen from the first end.
    pub edges: [[[f64; 2]; 2]; 2],
    /// The storey that each half counts as part of. Both are the same if it leads to a half landing.
    pub storeys: [usize; 2],
    /// Metres.
    pub heights: [f32; 2],
    /// Metres across, where it is narrowest.
    pub width: f32,
}

/// The level floor at which a stairwell turns.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HalfLanding {
    /// In order round it. The flights meet it between the last and the first.
    pub corners: [[f64; 2]; 4],
    /// The storey below, which it counts as part of, and the one above.
    pub storeys: [usize; 2],
}

/// A named part of the plane.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Area {
    /// Its name in the scene.
    pub name: String,
    /// Its polygons. Each is an outline followed by its holes, and each ring ends where it began.
    pub polygons: Vec<Vec<Vec<[f64; 2]>>>,
    /// Its size.
    pub square_metres: f64,
    /// The index of the storey that it is on.
    pub storey: usize,
}

/// A door.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Door {
    /// Its name and outline.
    pub area: Area,
    /// Whether feeling passes it while it is closed.
    pub see_through: bool,
    /// The most people a second that pass it.
    pub flow: Option<f32>,
}

/// A crowd, as the scene describes it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CrowdInfo {
    /// Its name.
    pub name: String,
    /// Its side.
    pub side: String,
    /// Its role.
    pub role: Role,
    /// Its members' kind of body.
    pub body: BodyKind,
    /// How many members it has, later arrivals included.
    pub count: u32,
    /// Its `area`, if it has one; on the lowest, if its storey repeats.
    pub area: Option<Area>,
}

/// A mind that a scene can name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MindInfo {
    /// Its name.
    pub name: &'static str,
    /// One line on what it is.
    pub summary: &'static str,
    /// The acts that it understands: its own, then those common to all.
    pub acts: Vec<&'static str>,
}

impl MindInfo {
    /// The built-in minds. The first is the default.
    pub fn built_in() -> Vec<Self> {
        let acts = |own: &'static [crate::terms::ActKind]| {
            own.iter().chain(everyday::ACTS).map(|act| act.name).collect()
        };
        MINDS
            .iter()
            .map(|mind| Self { name: mind.name, summary: mind.summary, acts: acts(mind.acts) })
            .collect()
    }
}

impl Area {
    /// An area of the sheet, as far as it is on the storey of its first corner.
    fn new(name: &str, area: &MultiPolygon<f64>, frame: &Frame) -> Self {
        let tile = |polygon: &geo::Polygon| {
            let corner = polygon.exterior().0.first().copied().unwrap_or_default();
            frame.sheet.tile_at(glam::Vec2::new(corner.x as f32, corner.y as f32))
        };
        let storey = area.iter().next().map_or(0, tile);
        let own: MultiPolygon<f64> =
            area.iter().filter(|part| tile(part) == storey).cloned().collect();
        let by = frame.origin - frame.sheet.tiles[storey].shift.as_dvec2();
        Self {
            square_metres: own.unsigned_area(),
            ..Self::of(name, storey, &own.translate(by.x, by.y))
        }
    }

    /// One in the scene's own coordinates.
    pub(super) fn of(name: &str, storey: usize, area: &MultiPolygon<f64>) -> Self {
        let ring = |ring: &geo::LineString| ring.coords().map(|c| [c.x, c.y]).collect();
        let rings = |polygon: &geo::Polygon| {
            std::iter::once(polygon.exterior()).chain(polygon.interiors()).map(ring).collect()
        };
        let (name, polygons) = (name.to_owned(), area.iter().map(rings).collect());
        Self { name, polygons, square_metres: area.unsigned_area(), storey }
    }

    pub(super) fn shape(&self) -> MultiPolygon<f64> {
        let polygon = |rings: &Vec<Vec<[f64; 2]>>| {
            let mut rings = rings.iter().map(|ring| geo::LineString::from(ring.clone()));
            Some(geo::Polygon::new(rings.next()?, rings.collect()))
        };
        self.polygons.iter().filter_map(polygon).collect()
    }

    /// Triangles that cover it, for drawing.
    pub fn triangles(&self) -> Vec<[[f64; 2]; 3]> {
        let triangles = |rings: &Vec<Vec<[f64; 2]>>| {
            let starts = rings
                .iter()
                .scan(0, |next, ring| Some(std::mem::replace(next, *next + ring.len())));
            let (holes, points, mut corners): (Vec<usize>, _, Vec<usize>) =
                (starts.skip(1).collect(), rings.concat(), Vec::new());
            earcut::Earcut::new().earcut(points.iter().copied(), &holes, &mut corners);
            corners
                .as_chunks::<3>()
                .0
                .iter()
                .map(|triangle| triangle.map(|corner| points[corner]))
                .collect::<Vec<_>>()
        };
        self.polygons.iter().flat_map(triangles).collect()
    }
}

impl Scene {
    /// Its floor, places and crowds.
    pub fn layout(&self) -> Layout {
        let (setup, floor) = (&*self.setup, &*self.setup.floor);
        let area = |place: &NamedArea| Area::new(&place.name, &place.region.area, &floor.frame);
        let crowd = |(crowd, part): (&crate::setup::Crowd, &crate::setup::CrowdTraits)| CrowdInfo {
            name: crowd.name.clone(),
            side: crowd.side.clone(),
            role: part.role,
            body: crowd.body,
            count: crowd.count,
            area: match &crowd.start {
                Start::Within(patch) => patch
                    .shape
                    .as_ref()
                    .map(|shape| Area::new(&crowd.name, &shape.area, &floor.frame)),
                Start::Given(_) => None,
            },
        };
        Layout {
            floor: Area::new("floor", &floor.sheet().outline(0), &floor.frame),
            bounds: floor.bounds().map(|corner| floor.frame.scene_of_plan(corner)),
            exits: setup.exits.iter().map(area).collect(),
            zones: setup.zones.iter().map(area).collect(),
            safe_zones: setup.safe_zones.iter().map(|safe| safe.zone).collect(),
            doors: setup
                .doors
                .iter()
                .map(|door| Door {
                    area: area(&door.place),
                    see_through: door.see_through,
                    flow: door.flow,
                })
                .collect(),
            hazards: setup.hazards.iter().map(|hazard| area(&hazard.place)).collect(),
            hazard_kinds: setup.hazards.iter().map(|hazard| hazard.kind).collect(),
            crowds: setup.crowds.iter().zip(&setup.crowd_traits).map(crowd).collect(),
            storeys: storeys(&floor.frame),
            stairs: stairs(&floor.frame),
        }
    }
}

fn storeys(frame: &Frame) -> Vec<Storey> {
    let storey = |(number, storey): (usize, &building::Storey)| Storey {
        name: storey.name.clone(),
        height: storey.height,
        floor: Area::new(&storey.name, &frame.sheet.outline(number), frame),
    };
    frame.sheet.building.storeys.iter().enumerate().map(storey).collect()
}

fn stairs(frame: &Frame) -> Vec<Stair> {
    let bare = |&building::Stair { ref name, kind, .. }| Stair {
        name: name.clone(),
        kind,
        flights: Vec::new(),
        half_landings: Vec::new(),
    };
    let (building, point) = (&frame.sheet.building, |p| frame.scene_of_plan(p));
    let mut stairs: Vec<Stair> = building.stairs.iter().map(bare).collect();
    for &building::Flight { stair, ends, width, .. } in &building.flights {
        stairs[stair].flights.push(Flight {
            edges: ends.map(|end| end.edge.map(point)),
            storeys: ends.map(|end| end.storey),
            heights: ends.map(|end| end.height),
            width,
        });
    }
    for &building::HalfLanding { stair, storeys, corners, .. } in &building.half_landings {
        stairs[stair].half_landings.push(HalfLanding { corners: corners.map(point), storeys });
    }
    stairs
}
