//! What can be known of a scene before it runs: its floor, places and crowds; and the minds on offer.

use geo::{Area as _, MultiPolygon};

use crate::Scene;
use crate::emotion::catalogue::MINDS;
use crate::emotion::minds::everyday;
use crate::floor::Frame;
use crate::setup::{NamedArea, Start};
use crate::terms::Role;

/// A scene's fixed parts, in its own coordinates.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layout {
    /// Where people can walk, with every door open.
    pub floor: Area,
    /// The floor's lowest and highest corner.
    pub bounds: [[f64; 2]; 2],
    /// The exits.
    pub exits: Vec<Area>,
    /// The zones.
    pub zones: Vec<Area>,
    /// The doors.
    pub doors: Vec<Door>,
    /// Where each hazard breaks out.
    pub hazards: Vec<Area>,
    /// The crowds.
    pub crowds: Vec<CrowdInfo>,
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
    /// How many members it has, later arrivals included.
    pub count: u32,
    /// Its `area`, if it has one.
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
    fn new(name: &str, area: &MultiPolygon<f64>, frame: Frame) -> Self {
        let ring = |ring: &geo::LineString| {
            ring.coords().map(|c| [c.x + frame.origin.x, c.y + frame.origin.y]).collect()
        };
        let rings = |polygon: &geo::Polygon| {
            std::iter::once(polygon.exterior()).chain(polygon.interiors()).map(ring).collect()
        };
        Self {
            name: name.to_owned(),
            polygons: area.iter().map(rings).collect(),
            square_metres: area.unsigned_area(),
        }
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
        let area = |place: &NamedArea| Area::new(&place.name, &place.region.area, floor.frame);
        let crowd = |(crowd, part): (&crate::setup::Crowd, &crate::setup::CrowdTraits)| CrowdInfo {
            name: crowd.name.clone(),
            side: crowd.side.clone(),
            role: part.role,
            count: crowd.count,
            area: match &crowd.start {
                Start::Within(patch) => patch
                    .shape
                    .as_ref()
                    .map(|shape| Area::new(&crowd.name, &shape.area, floor.frame)),
                Start::Given(_) => None,
            },
        };
        Layout {
            floor: Area::new("floor", &floor.walkable, floor.frame),
            bounds: floor.bounds().map(|corner| floor.frame.scene(corner)),
            exits: setup.exits.iter().map(area).collect(),
            zones: setup.zones.iter().map(area).collect(),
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
            crowds: setup.crowds.iter().zip(&setup.crowd_traits).map(crowd).collect(),
        }
    }
}
