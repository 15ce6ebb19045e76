//! Reads a scene, and writes the parts of its picture that never move.

use furor::{Area, Layout, Role, Scene};
use glam::DVec2;

use super::frame::Facet;
use crate::palette;

/// A name on the floor.
pub struct Label {
    pub text: String,
    /// The corners of what it names.
    pub bounds: [DVec2; 2],
    pub colour: [u8; 3],
}

pub struct Scenery {
    pub scene: Scene,
    pub layout: Layout,
    /// The floor's lowest corner, which facets are measured from.
    pub origin: DVec2,
    pub fills: Vec<Facet>,
    pub edges: Vec<Facet>,
    /// For each door, its triangles and its edges.
    pub doors: Vec<[Vec<Facet>; 2]>,
    pub labels: Vec<Label>,
}

impl Scenery {
    pub fn new(scene: &Scene) -> Self {
        let layout = scene.layout();
        let origin = DVec2::from(layout.bounds[0]);
        let facets = |area: &Area, colour, opacity| -> [Vec<Facet>; 2] {
            let fills =
                area.triangles().into_iter().map(|t| Facet::new(t, origin, colour, opacity));
            let rings = area.polygons.iter().flatten();
            let edges = rings.flat_map(|ring| Facet::along(ring, origin, colour, opacity.max(90)));
            [fills.collect(), edges.collect()]
        };
        let [mut fills, _] = facets(&layout.floor, palette::FLOOR, 255);
        let (mut edges, mut labels) = (Vec::new(), Vec::new());
        let zones = layout.zones.iter().map(|zone| (zone, palette::ZONE, 14));
        let exits = layout.exits.iter().map(|exit| (exit, palette::EXIT, 200));
        for (area, colour, opacity) in zones.chain(exits) {
            let [fill, edge] = facets(area, colour, opacity);
            fills.extend(fill);
            edges.extend(edge);
            labels.push(Label { text: area.name.clone(), bounds: bounds(area), colour });
        }
        let [_, walls] = facets(&layout.floor, palette::WALL, 255);
        edges.extend(walls);
        let doors =
            layout.doors.iter().map(|door| facets(&door.area, palette::DOOR, 255)).collect();
        Self { scene: scene.clone(), origin, fills, edges, doors, labels, layout }
    }

    pub fn bounds(&self) -> [DVec2; 2] {
        self.layout.bounds.map(DVec2::from)
    }

    /// The names of the crowds that play this part.
    pub fn crowds(&self, role: Role) -> impl Iterator<Item = &str> {
        self.layout.crowds.iter().filter(move |crowd| crowd.role == role).map(|crowd| &*crowd.name)
    }

    /// The index of the door within `reach` metres of a point.
    pub fn door_at(&self, point: DVec2, reach: f64) -> Option<usize> {
        self.layout.doors.iter().position(|door| {
            let [low, high] = bounds(&door.area);
            point.clamp(low, high).distance(point) <= reach
        })
    }
}

fn bounds(area: &Area) -> [DVec2; 2] {
    super::camera::bounds(area.polygons.iter().flatten().flatten().map(|&point| point.into()))
}
