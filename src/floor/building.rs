//! A building as plain data: its storeys, and the stairs between them. Everything here is in plan
//! coordinates, which all storeys share.

use geo::{MultiPolygon, Polygon};
use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What joins two storeys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum StairKind {
    /// Steps, walked both ways.
    #[default]
    Stair,
    /// A slope, which wheelchairs can take too.
    Ramp,
    /// Steps that move one way.
    Escalator,
}

impl StairKind {
    /// Its name in scenes and outputs.
    pub fn name(self) -> &'static str {
        match self {
            Self::Stair => "stair",
            Self::Ramp => "ramp",
            Self::Escalator => "escalator",
        }
    }
}

#[derive(Default)]
pub(crate) struct Building {
    /// The first is the scene's `[floor]`.
    pub storeys: Vec<Storey>,
    pub stairs: Vec<Stair>,
    pub half_landings: Vec<HalfLanding>,
    pub flights: Vec<Flight>,
}

pub(crate) struct Storey {
    pub name: String,
    /// The table of the scene that gave it, for messages.
    pub key: String,
    /// The name that it shares with the others of a storey that repeats.
    pub repeats: Option<String>,
    /// Metres.
    pub height: f32,
    /// With every door open, and its stairs cut out.
    pub walkable: MultiPolygon<f64>,
}

/// What the flights of one `[[stair]]` or `[[stairwell]]` have in common.
pub(crate) struct Stair {
    pub name: String,
    pub kind: StairKind,
    /// Metres a second along the slope, if the scene sets them for everyone.
    pub speed_up: Option<f32>,
    pub speed_down: Option<f32>,
    /// Metres a second at which an escalator runs; 0 for any other.
    pub belt: f32,
    /// The share of people who walk on it, and do not stand.
    pub walkers: f32,
}

/// The level floor at which a stairwell turns.
pub(crate) struct HalfLanding {
    pub stair: usize,
    /// The storey below, which it counts as part of, and the one above.
    pub storeys: [usize; 2],
    pub height: f32,
    /// In order round it. The flights meet it between the last and the first.
    pub corners: [Vec2; 4],
}

/// One piece of a building that people can be on, by its number among those of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surface {
    Storey(usize),
    HalfLanding(usize),
    Flight(usize),
}

/// Where a flight meets level floor.
#[derive(Clone, Copy)]
pub(crate) struct End {
    pub on: Surface,
    /// The storey that this half of the flight counts as part of.
    pub storey: usize,
    pub height: f32,
    /// Right and then left, for someone who walks from the first end to the second.
    pub edge: [Vec2; 2],
}

/// One straight slope: the quadrilateral between two edges.
pub(crate) struct Flight {
    pub stair: usize,
    pub ends: [End; 2],
    /// The unit vector from the first end to the second.
    pub axis: Vec2,
    /// Metres in plan: from end to end, and across where it is narrowest.
    pub run: f32,
    pub width: f32,
    /// With the flight on their left: the two ends, and then its right and left side.
    outline: [Line; 4],
}

impl Flight {
    /// The corners of each edge may be in either order.
    pub fn new(stair: usize, mut ends: [End; 2]) -> Self {
        let [from, to] = ends.map(|end| end.edge[0].midpoint(end.edge[1]));
        let axis = (to - from).normalize_or(Vec2::X);
        let across = |end: &End| axis.perp_dot(end.edge[1] - end.edge[0]);
        ends.iter_mut().filter(|end| across(end) < 0.0).for_each(|end| end.edge.reverse());
        let width = across(&ends[0]).min(across(&ends[1]));
        let [[a, d], [b, c]] = ends.map(|end| end.edge);
        let outline = [[d, a], [b, c], [a, b], [c, d]].map(Line::new);
        Self { stair, ends, axis, run: from.distance(to), width, outline }
    }

    /// Metres from the first end up to the second.
    pub fn rise(&self) -> f32 {
        self.ends[1].height - self.ends[0].height
    }

    /// Metres along the slope.
    pub fn length(&self) -> f32 {
        Vec2::new(self.run, self.rise()).length()
    }

    /// Anticlockwise.
    pub fn corners(&self) -> [Vec2; 4] {
        let [[a, d], [b, c]] = self.ends.map(|end| end.edge);
        [a, b, c, d]
    }

    /// The edge of one end, with the flight on its left.
    pub fn mouth(&self, end: usize) -> [Vec2; 2] {
        let [right, left] = self.ends[end].edge;
        if end == 0 { [left, right] } else { [right, left] }
    }

    /// How far along it a point is: 0 at the first end, and 1 at the second.
    #[inline]
    pub fn progress(&self, p: Vec2) -> f32 {
        let [behind, ahead] =
            [self.outline[0].inside(p).max(0.0), self.outline[1].inside(p).max(0.0)];
        behind / (behind + ahead)
    }

    /// Metres from a point to the side on its right, and to that on its left.
    pub fn room_beside(&self, p: Vec2) -> [f32; 2] {
        [self.outline[2].inside(p), self.outline[3].inside(p)]
    }

    pub fn contains(&self, p: Vec2) -> bool {
        self.outline.iter().all(|edge| edge.inside(p) >= 0.0)
    }

    /// The storey that someone at `p` counts as being on: that of the nearer end.
    pub fn storey_at(&self, p: Vec2) -> usize {
        self.ends[usize::from(self.progress(p) > 0.5)].storey
    }
}

/// The line along an edge.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    start: Vec2,
    /// A unit vector.
    along: Vec2,
}

impl Line {
    pub fn new([start, end]: [Vec2; 2]) -> Self {
        Self { start, along: (end - start).normalize() }
    }

    /// Metres by which `p` lies to its left.
    #[inline(always)]
    pub fn inside(self, p: Vec2) -> f32 {
        self.along.perp_dot(p - self.start)
    }
}

/// The same for a line that is asked only once.
pub(crate) fn inside(edge: [Vec2; 2], p: Vec2) -> f32 {
    Line::new(edge).inside(p)
}

pub(crate) fn quadrilateral(corners: [Vec2; 4]) -> Polygon<f64> {
    Polygon::new(corners.iter().map(|corner| corner.as_dvec2().to_array()).collect(), Vec::new())
}

impl Building {
    /// One storey, and no stairs.
    #[cfg(test)]
    pub fn flat(walkable: MultiPolygon<f64>) -> Self {
        let (name, key) = ("ground".into(), "floor".into());
        let ground = Storey { name, key, repeats: None, height: 0.0, walkable };
        Self { storeys: vec![ground], ..Self::default() }
    }

    /// The storeys, then the half landings, then the flights.
    pub fn surfaces(&self) -> impl Iterator<Item = Surface> + use<> {
        let storeys = (0..self.storeys.len()).map(Surface::Storey);
        let landings = (0..self.half_landings.len()).map(Surface::HalfLanding);
        storeys.chain(landings).chain((0..self.flights.len()).map(Surface::Flight))
    }

    /// Where a surface comes in [`Building::surfaces`].
    pub fn rank(&self, surface: Surface) -> usize {
        match surface {
            Surface::Storey(n) => n,
            Surface::HalfLanding(n) => self.storeys.len() + n,
            Surface::Flight(n) => self.storeys.len() + self.half_landings.len() + n,
        }
    }

    pub fn outline(&self, surface: Surface) -> MultiPolygon<f64> {
        match surface {
            Surface::Storey(n) => self.storeys[n].walkable.clone(),
            Surface::HalfLanding(n) => quadrilateral(self.half_landings[n].corners).into(),
            Surface::Flight(n) => quadrilateral(self.flights[n].corners()).into(),
        }
    }

    /// The storey that a point of a surface counts as part of.
    pub fn storey_at(&self, surface: Surface, p: Vec2) -> usize {
        match surface {
            Surface::Storey(n) => n,
            Surface::HalfLanding(n) => self.half_landings[n].storeys[0],
            Surface::Flight(n) => self.flights[n].storey_at(p),
        }
    }

    pub fn height_at(&self, surface: Surface, p: Vec2) -> f32 {
        match surface {
            Surface::Storey(n) => self.storeys[n].height,
            Surface::HalfLanding(n) => self.half_landings[n].height,
            Surface::Flight(n) => {
                let flight = &self.flights[n];
                flight.ends[0].height + flight.rise() * flight.progress(p)
            }
        }
    }

    /// The stair that a surface is part of.
    pub fn stair_of(&self, surface: Surface) -> Option<usize> {
        match surface {
            Surface::Storey(_) => None,
            Surface::HalfLanding(n) => Some(self.half_landings[n].stair),
            Surface::Flight(n) => Some(self.flights[n].stair),
        }
    }

    /// What a scene means by a point of a storey: the stair that is cut out there, or the storey itself.
    pub fn surface_at(&self, storey: usize, p: Vec2) -> Surface {
        let holding = || self.flights.iter().enumerate().filter(|(_, flight)| flight.contains(p));
        let own = holding().find(|(_, flight)| flight.storey_at(p) == storey);
        let joined =
            || holding().find(|(_, flight)| flight.ends.iter().any(|end| end.storey == storey));
        let is_on = |landing: &HalfLanding| {
            let point = geo::Point::from(p.as_dvec2().to_array());
            landing.storeys[0] == storey
                && geo::Intersects::intersects(&quadrilateral(landing.corners), &point)
        };
        let flight = own.or_else(joined).map(|(n, _)| Surface::Flight(n));
        let landing = || self.half_landings.iter().position(is_on).map(Surface::HalfLanding);
        flight.or_else(landing).unwrap_or(Surface::Storey(storey))
    }
}
