//! The floor: its geometry, what can be seen across it, and the routes over it.

pub(crate) mod order;
pub(crate) mod region;
pub(crate) mod routes;
pub(crate) mod walls;

use geo::{BooleanOps, BoundingRect, Intersects, MultiPolygon};
use glam::{DVec2, Vec2};

use routes::{Lanes, Mesh, Passages};
use walls::{Barrier, Walls};

/// Metres within which someone in a closed door is set down beside it.
pub(crate) const BESIDE_A_DOOR: f32 = 20.0;

/// Turns the scene's coordinates into the floor's own and back. At map coordinates an `f32`
/// resolves only 25 cm, so everything inside is measured from a point near the floor's centre.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub origin: DVec2,
}

impl Frame {
    pub fn local(self, p: [f64; 2]) -> Vec2 {
        (DVec2::from(p) - self.origin).as_vec2()
    }

    pub fn local_area(self, area: &MultiPolygon<f64>) -> MultiPolygon<f64> {
        geo::MapCoords::map_coords(area, |c| geo::Coord {
            x: c.x - self.origin.x,
            y: c.y - self.origin.y,
        })
    }

    #[inline]
    pub fn scene(self, p: Vec2) -> [f64; 2] {
        (p.as_dvec2() + self.origin).into()
    }

    /// A point as reports give it.
    pub fn show_roughly(self, p: Vec2) -> String {
        let [x, y] = self.scene(p);
        format!("({x:.1}, {y:.1})")
    }

    /// A point as messages give it.
    pub fn show(self, p: Vec2) -> String {
        let [x, y] = self.scene(p);
        format!("({x:.2}, {y:.2})")
    }
}

/// Everything about the floor that no run changes.
pub(crate) struct Floor {
    pub frame: Frame,
    /// In local metres, with every door open.
    pub walkable: MultiPolygon<f64>,
    /// With the doors as they are at the start.
    pub walls: Walls,
    pub mesh: Mesh,
    pub passages: Passages,
    pub lanes: Lanes,
}

impl Floor {
    /// `walkable` and `doors` are in the frame's local metres.
    pub fn new(
        frame: Frame,
        walkable: MultiPolygon<f64>,
        doors: &[Barrier],
    ) -> Result<Self, String> {
        let door_areas: Vec<_> = doors.iter().map(|door| door.area.clone()).collect();
        let (walls, mesh) =
            rayon::join(|| Walls::new(&walkable, doors), || Mesh::new(&walkable, &door_areas));
        let mesh = mesh?;
        let passages = Passages::find(&mesh);
        Ok(Self { frame, walkable, walls, lanes: Lanes::find(&mesh, &passages), passages, mesh })
    }

    /// `p`, or a point up to `within` metres from it, that is on the floor. One in a door that starts
    /// closed is moved beside the door.
    pub fn standing_place(&self, p: Vec2, within: f32) -> Option<Vec2> {
        let point = geo::Point::new(f64::from(p.x), f64::from(p.y));
        let beside_door = || {
            self.walkable.intersects(&point).then(|| self.walls.nearest_free(p, BESIDE_A_DOOR))?
        };
        self.walls.nearest_free(p, within).or_else(beside_door)
    }

    /// The part of `area` that is floor and hangs together with `p`, so not what lies behind a wall.
    pub fn piece_around(&self, p: Vec2, area: &geo::Polygon<f64>) -> MultiPolygon<f64> {
        let (point, pieces) =
            (geo::Point::new(f64::from(p.x), f64::from(p.y)), area.intersection(&self.walkable));
        let around = pieces.iter().find(|piece| piece.intersects(&point)).cloned();
        around.map_or(pieces, Into::into)
    }

    /// The lowest and the highest corner.
    pub fn bounds(&self) -> [Vec2; 2] {
        let corners = self.walkable.bounding_rect().map(|bounds| [bounds.min(), bounds.max()]);
        corners.unwrap_or_default().map(|corner| Vec2::new(corner.x as f32, corner.y as f32))
    }

    /// The bounds as messages give them.
    pub fn span(&self) -> String {
        let [min, max] = self.bounds().map(|corner| self.frame.show(corner));
        format!("{min} to {max}")
    }
}
