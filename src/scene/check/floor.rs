//! Checks the floor, and what stands on it: exits, zones, doors and hazards.

use std::sync::Arc;

use geo::{Area, BooleanOps, BoundingRect, CoordsIter, MultiPolygon};
use glam::DVec2;

use super::values::{self, names};
use crate::disk::Reader;
use crate::floor::region::Region;
use crate::floor::walls::Barrier;
use crate::floor::{Floor, Frame};
use crate::scene::format::{DoorTable, FloorTable, Level, SceneFile, Shape};
use crate::scene::plans::{self, PlanOptions};
use crate::setup::{Door, Hazard, NamedArea, Setup};
use crate::terms::Fault;

/// The most metres that a floor may be across, and the most corners that it may have.
const WIDEST: f64 = 10_000.0;
const MOST_CORNERS: usize = 500_000;

/// Words that a goal gives a meaning of their own.
const GOAL_WORDS: [&str; 3] = ["exit", "stay", "wander"];

pub(super) fn build(file: &SceneFile, reader: &Reader) -> Result<Floor, Fault> {
    let under = |fault: Fault| fault.under("floor");
    let (key, outline) = outline(&file.floor, reader).map_err(under)?;
    let bounds = outline
        .bounding_rect()
        .ok_or_else(|| under(Fault::new(key, format!("`{key}` has no area"))))?;
    let across = bounds.width().max(bounds.height());
    if across > WIDEST {
        let cause = format!("the floor is {across:.0} m across, and the limit is {WIDEST} m");
        return Err(under(
            Fault::new(key, cause)
                .remedy("give lengths in metres; for a plan file, set its `unit`"),
        ));
    }
    let frame = Frame { origin: DVec2::from(bounds.center().x_y()).round() };
    let local =
        |key: String, shape: &Shape| values::shape(&key, shape).map(|area| frame.local_area(&area));
    let obstacles = file
        .floor
        .obstacles
        .iter()
        .enumerate()
        .map(|(index, shape)| local(format!("floor.obstacles[{index}]"), shape));
    let obstacles: Vec<_> = obstacles.collect::<Result<_, _>>()?;
    let corners =
        outline.coords_count() + obstacles.iter().map(CoordsIter::coords_count).sum::<usize>();
    if corners > MOST_CORNERS {
        let cause = format!("the floor has {corners} corners, and the limit is {MOST_CORNERS}");
        return Err(Fault::new("floor", cause).remedy("simplify its curves"));
    }
    let walkable = plans::subtract(&frame.local_area(&outline), &obstacles);
    if walkable.0.is_empty() {
        return Err(Fault::new("floor.obstacles", "the obstacles cover the whole floor")
            .remedy("make them smaller"));
    }
    let barrier = |(index, door): (usize, &DoorTable)| {
        let area = near_floor(&local(format!("door[{index}].area"), &door.area)?, &walkable);
        Ok(Barrier { area, open: door.open(), see_through: door.see_through() })
    };
    let doors: Vec<Barrier> =
        file.door()?.iter().enumerate().map(barrier).collect::<Result<_, Fault>>()?;
    Floor::new(frame, walkable, &doors).map_err(|cause| under(Fault::new(key, cause)))
}

/// The floor before obstacles, and the key that gave it.
fn outline(
    floor: &FloorTable,
    reader: &Reader,
) -> Result<(&'static str, MultiPolygon<f64>), Fault> {
    match (&floor.walkable, &floor.file) {
        (None, Some(file)) => Ok((
            "file",
            plans::read(file, &plan_options(floor)?, reader)
                .map_err(|cause| Fault::new("file", cause))?,
        )),
        (Some(shape), None) => {
            let for_files = [
                ("unit", floor.unit.is_some()),
                ("walkable_layers", !floor.walkable_layers.is_empty()),
                ("obstacle_layers", !floor.obstacle_layers.is_empty()),
                ("wall_layers", !floor.wall_layers.is_empty()),
                ("opening_layers", !floor.opening_layers.is_empty()),
                ("wall_thickness", floor.wall_thickness.is_some()),
                ("scale", floor.scale.is_some()),
                ("level", floor.level.is_some()),
            ];
            if let Some((key, _)) = for_files.iter().find(|(_, given)| *given) {
                return Err(Fault::new(*key, format!("`{key}` applies to a plan `file` only"))
                    .remedy("remove it: shapes are in metres"));
            }
            Ok(("walkable", values::shape("walkable", shape)?))
        }
        (Some(_), Some(_)) => {
            Err(Fault::new("file", "the floor has both `walkable` and `file`").remedy("keep one"))
        }
        (None, None) => Err(Fault::new("", "the floor has neither `walkable` nor `file`")
            .remedy("add `walkable = { rect = [0, 0, 30, 20] }`, or `file = \"plan.wkt\"`")),
    }
}

fn plan_options(floor: &FloorTable) -> Result<PlanOptions, Fault> {
    Ok(PlanOptions {
        unit: floor.unit,
        scale: floor.scale.is_some().then_some(floor.scale()?),
        level: floor.level.as_ref().map(|level| match level {
            Level::Numbered(number) => number.to_string(),
            Level::Named(name) => name.clone(),
        }),
        walkable_layers: floor.walkable_layers.clone(),
        obstacle_layers: floor.obstacle_layers.clone(),
        wall_layers: floor.wall_layers.clone(),
        opening_layers: floor.opening_layers.clone(),
        wall_thickness: floor.wall_thickness()?,
    })
}

/// An area without what lies far off the floor, which would only cost precision.
fn near_floor(area: &MultiPolygon<f64>, walkable: &MultiPolygon<f64>) -> MultiPolygon<f64> {
    let margin = geo::Coord { x: 100.0, y: 100.0 };
    let Some(limit) = walkable
        .bounding_rect()
        .map(|bounds| geo::Rect::new(bounds.min() - margin, bounds.max() + margin))
    else {
        return area.clone();
    };
    let is_within = area.coords_iter().all(|corner| geo::Intersects::intersects(&limit, &corner));
    if is_within { area.clone() } else { area.intersection(&limit.to_polygon()) }
}

/// The shape under the key `area`, as a region of the floor.
pub(super) fn region(shape: &Shape, floor: &Floor) -> Result<Region, Fault> {
    Ok(Region::new(near_floor(
        &floor.frame.local_area(&values::shape("area", shape)?),
        &floor.walkable,
    )))
}

pub(super) fn off_the_floor(what: &str, name: &str, floor: &Floor) -> Fault {
    Fault::new("area", format!("the area of {what} `{name}` does not overlap the floor"))
        .remedy(format!("move it onto the floor, which spans {}", floor.span()))
}

fn named_areas<'a>(
    table: &str,
    given: impl Iterator<Item = (&'a Option<String>, &'a Shape)> + Clone,
    floor: &Floor,
) -> Result<Vec<NamedArea>, Fault> {
    let named_area = |name: String, shape| {
        let region = region(shape, floor)?;
        let overlaps = region.contains(region.centre()) && floor.walls.contains(region.centre())
            || region.area.intersection(&floor.walkable).unsigned_area() > 1e-6;
        if overlaps {
            Ok(NamedArea { name, region: Arc::new(region) })
        } else {
            Err(off_the_floor(table, &name, floor))
        }
    };
    let named =
        names(table, given.clone().map(|(name, _)| name))?.into_iter().zip(given).enumerate();
    named
        .map(|(index, (name, (_, shape)))| {
            named_area(name, shape).map_err(|fault| fault.under(&format!("{table}[{index}]")))
        })
        .collect()
}

pub(super) fn furnish(file: &SceneFile, setup: &mut Setup) -> Result<(), Fault> {
    let floor = &*setup.floor;
    setup.exits =
        named_areas("exit", file.exit()?.iter().map(|exit| (&exit.name, &exit.area)), floor)?;
    setup.zones =
        named_areas("zone", file.zone()?.iter().map(|zone| (&zone.name, &zone.area)), floor)?;
    // An only exit may be called "exit": both meanings agree.
    let exits = setup
        .exits
        .iter()
        .enumerate()
        .filter(|(_, exit)| setup.exits.len() > 1 || exit.name != "exit");
    for (table, index, place) in exits
        .map(|(n, exit)| ("exit", n, exit))
        .chain(setup.zones.iter().enumerate().map(|(n, zone)| ("zone", n, zone)))
    {
        if GOAL_WORDS.contains(&place.name.as_str()) {
            let cause = format!("`{}` has a meaning of its own as a goal", place.name);
            return Err(Fault::new(format!("{table}[{index}].name"), cause)
                .remedy(format!("rename the {table}")));
        }
    }
    let doors = named_areas("door", file.door.iter().map(|door| (&door.name, &door.area)), floor)?;
    for (index, (place, door)) in doors.into_iter().zip(&file.door).enumerate() {
        let flow = door.flow().map_err(|fault| fault.under(&format!("door[{index}]")))?;
        let flow = flow.map(|flow| flow as f32);
        setup.doors.push(Door { place, see_through: door.see_through(), flow });
    }
    let hazards = named_areas(
        "hazard",
        file.hazard()?.iter().map(|hazard| (&hazard.name, &hazard.area)),
        floor,
    )?;
    for (index, (place, hazard)) in hazards.into_iter().zip(&file.hazard).enumerate() {
        let check = || {
            Ok(Hazard {
                place,
                at: hazard.at()?,
                spread: hazard.spread()? as f32,
                disables_after: hazard.disables_after()?.map(|time| time as f32),
            })
        };
        setup
            .hazards
            .push(check().map_err(|fault: Fault| fault.under(&format!("hazard[{index}]")))?);
    }
    Ok(())
}
