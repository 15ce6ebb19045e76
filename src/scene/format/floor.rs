//! The keys of `[floor]` and `[[storey]]`, and of what stands on them: exits, zones, doors and hazards.

use super::values::{LATEST, Level, Point, Shape};
use crate::scene::plans::Unit;
use crate::terms::{HazardKind, keys};

/// The most storeys in a scene, those that repeat included.
pub const MOST_STOREYS: usize = 200;

keys! {
    pub struct FloorTable {
        /// What other tables call this storey.
        pub name: Option<String>, otherwise r#""ground" for the [floor]; else its kind and number"#;
        /// The level of its floor. A `[[storey]]` must have one.
        pub height: Option<f64>, range -1e4..=1e4, unit "m", otherwise "0 for the [floor]";
        /// With `rise`: so many storeys like this, one above another. Each is called by its name
        /// and number, from "office 1" up.
        pub repeat: Option<u64>, range 1.0..=MOST_STOREYS as f64, otherwise "just one";
        /// With `repeat`: the height from each to the next.
        pub rise: Option<f64>, range 0.1..=100.0, unit "m";
        /// Where people can walk, up to 10 km across. Give this or `file`.
        pub walkable: Option<Shape>;
        /// Shapes cut out of the floor, in metres whatever the plan's unit. They stop bodies and
        /// feeling.
        #[serde(default)]
        pub obstacles: Vec<Shape>, otherwise "none";
        /// A plan file in WKT, GeoJSON, DXF or SVG, relative to the scene. Its contents tell the
        /// format.
        pub file: Option<String>;
        /// The unit of the plan's coordinates.
        pub unit: Option<Unit>, otherwise "what the file says, or else metres";
        /// How many times larger the place is than its drawing: 100 for 1:100.
        pub scale: f64 = 1.0, range 1e-6..=1e6;
        /// The level to read from GeoJSON that has several; "*" takes them all as one floor.
        pub level: Option<Level>, otherwise "the ground level";
        /// The plan's layers whose closed shapes are floor, as is whatever their loose lines
        /// enclose.
        #[serde(default)]
        pub walkable_layers: Vec<String>, otherwise "all, if that is unambiguous";
        /// The plan's layers whose closed shapes are solid and whose loose lines are walls.
        #[serde(default)]
        pub obstacle_layers: Vec<String>, otherwise "none";
        /// The plan's layers whose lines are all walls, the outlines of closed shapes too.
        #[serde(default)]
        pub wall_layers: Vec<String>, otherwise "none";
        /// The plan's layers whose shapes or points, such as doors, cut gaps in walls and obstacles.
        #[serde(default)]
        pub opening_layers: Vec<String>, otherwise "none";
        /// The thickness of a line that becomes a wall. A wider DXF polyline keeps its own.
        pub wall_thickness: f64 = 0.1, range 0.01..=2.0, unit "m";
        /// False reads lines and outlines alone: no hatch or mesh is solid, and yards and small sealed spaces stay floor.
        pub tidy: bool = true;
    }

    pub struct PlaceTable {
        /// What goals and events call it.
        pub name: Option<String>, otherwise "its kind and number";
        /// Where it is. It must overlap the floor.
        pub area: Shape;
        /// The name of the storey that it is on.
        pub storey: Option<String>, otherwise "the [floor]";
    }

    pub struct ZoneTable {
        /// What goals and events call it.
        pub name: Option<String>, otherwise "its kind and number";
        /// Where it is. It must overlap the floor.
        pub area: Shape;
        /// The name of the storey that it is on.
        pub storey: Option<String>, otherwise "the [floor]";
        /// True for an assembly point or a refuge: the alarm and flight lead here as to an exit,
        /// and people stay.
        pub safe: bool = false;
        /// With `safe`: the names of the only crowds that it is for.
        pub r#for: Option<Vec<String>>, otherwise "everyone";
    }

    pub struct DoorTable {
        /// What events call it.
        pub name: Option<String>, otherwise "its kind and number";
        /// What is wall while it is closed. It should span the doorway.
        pub area: Shape;
        /// The name of the storey that it is on.
        pub storey: Option<String>, otherwise "the [floor]";
        /// Whether it starts open.
        pub open: bool = true;
        /// True for bars or a fence, which stop bodies but not feeling.
        pub see_through: bool = false;
        /// The most who pass, both ways together, as at a ticket gate.
        pub flow: Option<f64>, range 0.001..=10.0, unit "people/s", otherwise "no limit";
    }

    pub struct TracingTable {
        /// A PNG picture, relative to the scene.
        #[serde(rename = "file")]
        _file: String;
        /// Where its lower left and its upper right corner lie.
        pub corners: Vec<Point>;
        /// The name of the storey that it shows.
        #[serde(rename = "storey")]
        _storey: Option<String>, otherwise "the [floor]";
    }

    pub struct HazardTable {
        /// What reports call it.
        pub name: Option<String>, otherwise "its kind and number";
        /// "fire", "smoke" or "water": how it is drawn. It does not change the run.
        pub kind: Option<HazardKind>, otherwise "smoke or water if its name says so; else fire";
        /// Where fire, smoke or water breaks out. It must overlap the floor.
        pub area: Shape;
        /// The name of the storey that it is on.
        pub storey: Option<String>, otherwise "the [floor]";
        /// When it breaks out.
        pub at: f64 = 0.0, range 0.0..=LATEST, unit "s";
        /// How fast its edge advances, round walls and along stairs.
        pub spread: f64 = 0.0, range 0.0..=100.0, unit "m/s";
        /// The time inside it, in all, until a person is down.
        pub disables_after: Option<f64>, range 0.01..=LATEST, unit "s", otherwise "never";
    }
}
