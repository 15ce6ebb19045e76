//! What each drawing tool makes of a drag, and what that adds to the scene.

use furor::Error;
use glam::DVec2;
use toml::Table;

use super::draft::Draft;
use super::items::{Item, Kind, Target, free_name};
use super::schema;
use super::shape::Shape;
use super::strip::{Strip, cut_doorway, door_in_wall};

/// Metres.
const WALL_THICKNESS: f64 = 0.2;
/// People per m² in a new crowd, and the most people in it.
const DENSITY: f64 = 1.0;
const MOST_PEOPLE: f64 = 5000.0;
/// Metres along and across a usual stair, and a usual stairwell.
const STAIR: [f64; 2] = [6.0, 1.2];
const STAIRWELL: [f64; 2] = [4.5, 2.5];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Select,
    Room,
    Wall,
    Block,
    Exit,
    Door,
    Zone,
    SafeZone,
    Stair,
    Stairwell,
    Crowd,
    Panicked,
    Steward,
    Trainee,
    Attacker,
    Hazard,
    Event,
}

impl Tool {
    /// The shape of a drag. A click is a drag that ends where it began, and gives a usual size.
    pub fn shape(self, from: DVec2, to: DVec2, items: &[Item]) -> Option<Shape> {
        let is_click = from == to;
        let rect =
            |least, usual| Shape::spanning(from, to).at_least(if is_click { usual } else { least });
        let circle = |usual| Shape::Circle(from, if is_click { usual } else { from.distance(to) });
        Some(match self {
            Self::Select => return None,
            Self::Room | Self::Wall if is_click => return None,
            Self::Wall => Strip { from, to, width: WALL_THICKNESS }.shape(),
            Self::Block => rect(WALL_THICKNESS, 1.0),
            Self::Door => door_in_wall(items, from, to).unwrap_or_else(|| match is_click {
                true => rect(0.0, 1.2),
                false => Strip { from, to, width: 2.0 * WALL_THICKNESS }.shape(),
            }),
            Self::Room | Self::Exit => rect(1.0, 2.0),
            Self::Zone | Self::SafeZone | Self::Crowd | Self::Panicked => rect(1.0, 4.0),
            Self::Stair => flight(from, to, STAIR),
            Self::Stairwell => flight(from, to, STAIRWELL),
            Self::Steward | Self::Trainee | Self::Attacker => Shape::Points(vec![to]),
            Self::Hazard => circle(1.0),
            Self::Event => circle(schema::event_radius()),
        })
    }

    /// Adds the thing, and says which it is.
    pub fn add(self, draft: &mut Draft, shape: Shape) -> Result<Target, Error> {
        let items = draft.items();
        let [low, high] = shape.bounds();
        let count = (DENSITY * (high - low).element_product()).clamp(1.0, MOST_PEOPLE) as i64;
        let (kind, name, keys) = match self {
            Self::Select => return Ok(Target::default()),
            Self::Room => return draft.add_room(shape),
            Self::Wall | Self::Block => return Ok(draft.add_wall(&shape)),
            Self::Exit => (Kind::Exit, "exit", Table::new()),
            Self::Door => (Kind::Door, "door", Table::new()),
            Self::Stair => (Kind::Stair, "stair", draft.stair_ends()?),
            Self::Stairwell => {
                (Kind::Stairwell, "stairwell", draft.stair_ends().map(|_| Table::new())?)
            }
            Self::Zone => (Kind::Zone, "zone", Table::new()),
            Self::SafeZone => (Kind::Zone, "assembly point", toml::toml! { safe = true }),
            Self::Crowd => (Kind::Crowd, "crowd", toml::toml! { count = count }),
            Self::Panicked => {
                (Kind::Crowd, "panicked", toml::toml! { count = count emotion = { fear = 0.8 } })
            }
            Self::Steward => {
                (Kind::Crowd, "stewards", toml::toml! { role = "steward" goal = "stay" })
            }
            Self::Trainee => {
                (Kind::Crowd, "trainee", toml::toml! { role = "trainee" goal = "stay" })
            }
            Self::Attacker => {
                let keys = toml::toml! { role = "attacker" goal = "wander" harms = { radius = 2, every = 3 } };
                (Kind::Crowd, "attacker", keys)
            }
            Self::Hazard => (Kind::Hazard, "fire", toml::toml! { at = 5 spread = 0.2 }),
            Self::Event => (Kind::Event, "event", toml::toml! { kind = "threat" at = 5 lasts = 2 }),
        };
        // Stewards gather in one crowd, and a second click moves the trainee or the attacker.
        let fellows = items.iter().find(|item| {
            item.target.kind == kind && item.name.starts_with(name) && item.shape.is_some()
        });
        if let Some(Item { target, shape: Some(Shape::Points(old)), .. }) = fellows
            && let Shape::Points(new) = &shape
        {
            let kept = if self == Self::Steward { &old[..] } else { &[] };
            draft.reshape(*target, &Shape::Points([kept, new].concat()));
            return Ok(*target);
        }
        if self == Self::Door {
            cut_doorway(draft, &items, &shape);
        }
        let mut table = Table::from_iter([("name".to_owned(), free_name(&items, kind, name))]);
        table.extend(keys);
        table.extend(draft.storey_key().filter(|_| !matches!(kind, Kind::Stair | Kind::Stairwell)));
        let target = draft.add(kind, table);
        draft.reshape(target, &shape);
        Ok(target)
    }
}

/// The rectangle of a drag, with its corners in order from the end where the drag began. It leads
/// along the longer side.
fn flight(from: DVec2, to: DVec2, [length, width]: [f64; 2]) -> Shape {
    let drag = if from == to { DVec2::X * length } else { to - from };
    let along = if drag.x.abs() >= drag.y.abs() { drag.with_y(0.0) } else { drag.with_x(0.0) };
    let (from, across) = match drag - along {
        DVec2::ZERO => {
            (from - along.normalize().perp() * width / 2.0, along.normalize().perp() * width)
        }
        across => (from, across),
    };
    Shape::Polygons(vec![vec![vec![from, from + along, from + along + across, from + across]]])
}
