//! Reads a scene, and writes the parts of its picture that never move.

use furor::{Area, Arrangement, Command, Layout, Role, Scene};
use glam::DVec2;

use super::frame::Facet;
use crate::palette;
use crate::render::places::{holes, is_safe};

/// The width of the stage over its height, roughly.
const ASPECT: f64 = 1.5;

#[derive(Clone, Copy, PartialEq)]
pub enum Named {
    Zone,
    /// With its index.
    Door(usize),
    Exit,
}

/// A name on the floor.
pub struct Label {
    pub of: Named,
    pub text: String,
    /// The corners of what it names.
    pub bounds: [DVec2; 2],
    /// Those of the storey that that is on.
    pub floor: [DVec2; 2],
    pub colour: [u8; 3],
    /// For one of a row of gates: the way to the nearest exit, on which side no queue stands.
    pub downstream: Option<DVec2>,
}

pub struct Scenery {
    pub scene: Scene,
    /// The one storey on show; none for all, side by side.
    pub storey: Option<usize>,
    pub arrangement: Arrangement,

    /// From the lowest layer up: obstacles, the bodies of walls, the floor, zones and exits, and
    /// lines. All are measured from the lowest corner of the picture, as a frame is.
    pub solids: Vec<Facet>,
    pub walls: Vec<Facet>,
    pub fills: Vec<Facet>,
    pub places: Vec<Facet>,
    pub edges: Vec<Facet>,
    /// For each door, its triangles and its edges.
    pub doors: Vec<[Vec<Facet>; 2]>,
    pub labels: Vec<Label>,
}

impl Scenery {
    pub fn new(scene: &Scene, storey: Option<usize>) -> Self {
        let whole = scene.layout();
        let arrangement = match storey.filter(|&storey| storey < whole.storeys.len()) {
            Some(storey) => whole.one_storey(storey),
            None => whole.side_by_side(ASPECT),
        };
        let layout = &arrangement.layout;
        let origin = DVec2::from(layout.bounds[0]);
        let facets = |area: &Area, colour, opacity| -> [Vec<Facet>; 2] {
            let fills =
                area.triangles().into_iter().map(|t| Facet::new(t, origin, colour, opacity));
            let rings = area.polygons.iter().flatten();
            let edges = rings.flat_map(|ring| Facet::along(ring, origin, colour, opacity.max(90)));
            [fills.collect(), edges.collect()]
        };
        let [solids, _] = facets(&holes(&layout.floor), palette::SOLID, 255);
        let [fills, _] = facets(&layout.floor, palette::FLOOR, 255);
        let [_, mut walls] = facets(&layout.floor, palette::MASONRY, 255);
        let [_, mut edges] = facets(&layout.floor, palette::WALL, 255);
        let (mut places, mut labels) = (Vec::new(), Vec::new());
        let zones = layout.zones.iter().map(|zone| match is_safe(layout, zone) {
            true => (Named::Zone, zone, palette::EXIT, 38),
            false => (Named::Zone, zone, palette::ZONE, 16),
        });
        let doors = layout.doors.iter().enumerate();
        let doors = doors.map(|(index, door)| (Named::Door(index), &door.area, palette::DOOR, 0));
        let exits = layout.exits.iter().map(|exit| (Named::Exit, exit, palette::EXIT, 255));
        for (of, area, colour, opacity) in zones.chain(doors).chain(exits) {
            if opacity > 0 {
                let tone = if of == Named::Exit { palette::WAY_OUT } else { colour };
                let [fill, edge] = facets(area, tone, opacity);
                places.extend(fill);
                edges.extend(edge);
            }
            if of == Named::Exit {
                // So the wall behind an exit is in its colour, and reads as a way through.
                walls.extend(facets(area, palette::WAY_OUT, 255).into_iter().skip(1).flatten());
            }
            labels.extend((!area.polygons.is_empty()).then(|| Label {
                of,
                text: area.name.clone(),
                bounds: bounds(area),
                floor: bounds(&layout.storeys[area.storey].floor),
                colour,
                downstream:
                    matches!(of, Named::Door(_)).then(|| downstream(layout, area)).flatten(),
            }));
        }
        for (lines, opacity) in
            [(&arrangement.treads, 70), (&arrangement.arrows, 170), (&arrangement.railings, 255)]
        {
            edges.extend(
                lines.iter().flat_map(|line| Facet::along(line, origin, palette::WALL, opacity)),
            );
        }
        let doors =
            layout.doors.iter().map(|door| facets(&door.area, palette::DOOR, 255)).collect();
        let scene = scene.clone();
        Self { scene, solids, walls, fills, places, edges, doors, labels, storey, arrangement }
    }

    /// With everything where it is in the picture.
    pub fn layout(&self) -> &Layout {
        &self.arrangement.layout
    }

    /// The corners of what the scene's lesson frames, if its storey is on show.
    pub fn lesson_frame(&self) -> Option<[DVec2; 2]> {
        let [low, high] = self.scene.lesson()?.frame?.map(|at| self.arrangement.place(0, at));
        Some([low?.into(), high?.into()])
    }

    pub fn bounds(&self) -> [DVec2; 2] {
        self.layout().bounds.map(DVec2::from)
    }

    /// The names of the crowds that play this part.
    pub fn crowds(&self, role: Role) -> impl Iterator<Item = &str> {
        self.layout()
            .crowds
            .iter()
            .filter(move |crowd| crowd.role == role && crowd.count > 0)
            .map(|crowd| &*crowd.name)
    }

    /// A point of the picture as one of its storey, to the centimetre; and what puts a command there.
    pub fn locate(&self, point: DVec2) -> ([f64; 2], impl Fn(Command) -> Command) {
        let (storey, place) = self.arrangement.locate(point.into());
        let name = &self.layout().storeys[storey].name;
        let here =
            move |command: Command| if storey == 0 { command } else { command.on_storey(name) };
        (((DVec2::from(place) * 100.0).round() / 100.0).to_array(), here)
    }

    /// The index of the door within `reach` metres of a point.
    pub fn door_at(&self, point: DVec2, reach: f64) -> Option<usize> {
        self.layout().doors.iter().position(|door| {
            let [low, high] = bounds(&door.area);
            !door.area.polygons.is_empty() && point.clamp(low, high).distance(point) <= reach
        })
    }
}

fn downstream(layout: &Layout, door: &Area) -> Option<DVec2> {
    /// Metres within which two doors are in one row.
    const BESIDE: f64 = 4.0;
    let way_to = |other: &Area| {
        let [own, theirs] = [door, other].map(bounds).map(|[low, high]| low.midpoint(high));
        (other.storey == door.storey && other.name != door.name).then_some(theirs - own)
    };
    layout
        .doors
        .iter()
        .filter_map(|other| way_to(&other.area))
        .find(|way| way.length() <= BESIDE)?;
    let nearest =
        layout.exits.iter().filter_map(way_to).min_by(|a, b| a.length().total_cmp(&b.length()));
    nearest.or(Some(DVec2::ONE))
}

fn bounds(area: &Area) -> [DVec2; 2] {
    super::camera::bounds(area.polygons.iter().flatten().flatten().map(|&point| point.into()))
}
