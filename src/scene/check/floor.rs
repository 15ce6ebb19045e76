//! Checks the floor, and what stands on it: exits, zones, doors and hazards.

use std::ops::Range;
use std::sync::Arc;

use geo::{Area, BooleanOps, BoundingRect, CoordsIter, MapCoords, MultiPolygon};
use glam::{DVec2, Vec2};

use super::storeys::WIDEST;
use super::values::{self, names};
use super::{stairs, storeys};
use crate::disk::Reader;
use crate::floor::building::{Building, quadrilateral};
use crate::floor::region::Region;
use crate::floor::routes::Flaw;
use crate::floor::sheet::Sheet;
use crate::floor::walls::Barrier;
use crate::floor::{Floor, Frame};
use crate::scene::format::{DoorTable, FloorTable, Level, Point, SceneFile, Shape};
use crate::scene::plans::{self, PlanOptions};
use crate::setup::{Door, Hazard, NamedArea, Setup};
use crate::terms::{Fault, HazardKind};

/// The most corners that a floor may have.
const MOST_CORNERS: usize = 500_000;

/// Words that a goal gives a meaning of their own.
const GOAL_WORDS: [&str; 3] = ["exit", "stay", "wander"];

pub(super) fn build(file: &SceneFile, reader: &Reader) -> Result<Floor, Fault> {
    let tables = storeys::tables(file)?;
    let read = |(key, table): &(String, &FloorTable)| {
        outline(table, reader).map_err(|fault| fault.under(key))
    };
    let outlines: Vec<_> = tables.iter().map(read).collect::<Result<_, _>>()?;
    let keys = tables.iter().zip(&outlines).map(|((table, _), (key, _))| format!("{table}.{key}"));
    let keys: Vec<String> = keys.collect();
    let origin = centre(keys.iter().zip(outlines.iter().map(|(_, outline)| outline)))?;

    let (mut building, mut corners, mut key_of_storey) = (Building::default(), 0, Vec::new());
    for (index, (table, (_, outline))) in tables.iter().zip(&outlines).enumerate() {
        let mut add = || {
            let walkable = without_obstacles(table.1, outline, origin, &mut corners)?;
            storeys::add(index, table, walkable, &mut building.storeys)
        };
        add().map_err(|fault| fault.under(&table.0))?;
        key_of_storey.resize(building.storeys.len(), &keys[index]);
    }
    stairs::build(file, origin, &mut building)?;
    check_size(&building)?;

    let frame = Frame { origin, sheet: Arc::new(Sheet::new(building)) };
    let barrier = |(index, door): (usize, &DoorTable)| {
        barrier(door, &frame).map_err(|fault| fault.under(&format!("door[{index}]")))
    };
    let doors: Vec<Barrier> =
        file.door()?.iter().enumerate().map(barrier).collect::<Result<_, _>>()?;
    Floor::new(frame.clone(), &doors).map_err(|flaw| match flaw {
        Flaw::Tile(tile, cause) => {
            Fault::new(key_of_storey.get(tile).map_or("stair", |key| key), cause)
        }
        Flaw::End { flight, end } => {
            let [a, b] = frame.sheet.building.flights[flight].mouth(end);
            stairs::cramped(
                file,
                &frame.sheet.building,
                flight,
                end,
                &frame.show_plan(a.midpoint(b)),
            )
        }
    })
}

/// The point that everything is measured from. Each outline comes after its key.
fn centre<'a>(
    outlines: impl Iterator<Item = (&'a String, &'a MultiPolygon<f64>)>,
) -> Result<DVec2, Fault> {
    let (mut min, mut max) = (DVec2::MAX, DVec2::MIN);
    for (key, outline) in outlines {
        let short = key.rsplit('.').next().unwrap_or_default();
        let bounds = outline
            .bounding_rect()
            .ok_or_else(|| Fault::new(key, format!("`{short}` has no area")))?;
        (min, max) = (min.min(bounds.min().x_y().into()), max.max(bounds.max().x_y().into()));
        let across = (max - min).max_element();
        if across > WIDEST {
            let cause = format!("the floor is {across:.0} m across, and the limit is {WIDEST} m");
            return Err(Fault::new(key, cause)
                .remedy("give lengths in metres; for a plan file, set its `unit`"));
        }
    }
    Ok(min.midpoint(max).round())
}

fn measured_from(origin: DVec2, area: &MultiPolygon<f64>) -> MultiPolygon<f64> {
    area.map_coords(|c| geo::Coord { x: c.x - origin.x, y: c.y - origin.y })
}

/// One storey's floor, in plan. `corners` counts those of all storeys so far.
fn without_obstacles(
    table: &FloorTable,
    outline: &MultiPolygon<f64>,
    origin: DVec2,
    corners: &mut usize,
) -> Result<MultiPolygon<f64>, Fault> {
    let obstacle = |(index, shape)| {
        values::shape(&format!("obstacles[{index}]"), shape)
            .map(|area| measured_from(origin, &area))
    };
    let obstacles: Vec<_> =
        table.obstacles.iter().enumerate().map(obstacle).collect::<Result<_, _>>()?;
    let own =
        outline.coords_count() + obstacles.iter().map(CoordsIter::coords_count).sum::<usize>();
    *corners += own * table.repeat()?.unwrap_or(1) as usize;
    if *corners > MOST_CORNERS {
        let cause = format!("the floor has {corners} corners, and the limit is {MOST_CORNERS}");
        return Err(Fault::new("", cause).remedy("simplify its curves"));
    }
    plans::check_crossings(obstacles.iter().flatten())
        .map_err(|cause| Fault::new("obstacles", cause))?;
    let walkable = plans::subtract(&measured_from(origin, outline), &obstacles);
    if walkable.0.is_empty() {
        return Err(Fault::new("obstacles", "the obstacles cover the whole floor")
            .remedy("make them smaller"));
    }
    Ok(walkable)
}

/// Refuses a building that would not fit on one sheet.
fn check_size(building: &Building) -> Result<(), Fault> {
    let extent = |surface| {
        let bounds = building.outline(surface).bounding_rect()?;
        Some(Vec2::new(bounds.width() as f32, bounds.height() as f32))
    };
    let across = f64::from(Sheet::width_for(building.surfaces().filter_map(extent)));
    if building.storeys.len() > 1 && across > WIDEST {
        let cause = format!(
            "side by side, the storeys and stairs are {across:.0} m across, and the limit is {WIDEST} m"
        );
        return Err(Fault::new("storey", cause).remedy("leave out what lies far from the building"));
    }
    Ok(())
}

fn barrier(door: &DoorTable, frame: &Frame) -> Result<Barrier, Fault> {
    let storey = storeys::one("storey", door.storey.as_deref(), &frame.sheet.building)?;
    let area = on_storey(&door.area, storey, frame)?;
    Ok(Barrier { area, open: door.open(), see_through: door.see_through() })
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
                ("tidy", floor.tidy.is_some()),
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

pub(in crate::scene) fn plan_options(floor: &FloorTable) -> Result<PlanOptions, Fault> {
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
        is_literal: !floor.tidy(),
    })
}

/// The shape under the key `area`, in plan, without what lies far off a storey.
fn near_storey(shape: &Shape, storey: usize, frame: &Frame) -> Result<MultiPolygon<f64>, Fault> {
    let area = measured_from(frame.origin, &values::shape("area", shape)?);
    let [min, max] = frame.sheet.surroundings(storey).map(|corner| corner.as_dvec2().to_array());
    let limit = geo::Rect::new(min, max);
    let is_within = area.coords_iter().all(|corner| geo::Intersects::intersects(&limit, &corner));
    Ok(if is_within { area } else { area.intersection(&limit.to_polygon()) })
}

/// That shape on the sheet, less the flights that begin on its storey: they are no part of it.
fn on_storey(shape: &Shape, storey: usize, frame: &Frame) -> Result<MultiPolygon<f64>, Fault> {
    let sheet = &frame.sheet;
    let flights = sheet.tiles[storey].seams.iter().map(|seam| &sheet.building.flights[seam.flight]);
    let mut area = near_storey(shape, storey, frame)?;
    for void in flights.map(|flight| quadrilateral(flight.corners())) {
        if geo::Intersects::intersects(&area, &void) {
            area = area.difference(&void);
        }
    }
    Ok(sheet.shifted(storey, &area))
}

/// That shape on each of some storeys, as a region of the floor.
pub(super) fn region(shape: &Shape, storeys: Range<usize>, floor: &Floor) -> Result<Region, Fault> {
    let area = near_storey(shape, storeys.start, &floor.frame)?;
    Ok(Region::new(storeys.flat_map(|storey| floor.sheet().shifted(storey, &area)).collect()))
}

pub(super) fn off_the_floor(what: &str, name: &str, storey: usize, floor: &Floor) -> Fault {
    let (which, remedy) = match &floor.building().storeys[..] {
        [_] => (String::new(), ""),
        storeys => (format!(" of storey `{}`", storeys[storey].name), "; or name its `storey`"),
    };
    Fault::new("area", format!("the area of {what} `{name}` does not overlap the floor{which}"))
        .remedy(format!("move it onto the floor, which spans {}{remedy}", floor.span(storey)))
}

/// Each is given by its name, its shape and its storey.
fn named_areas<'a>(
    table: &str,
    given: impl Iterator<Item = (&'a Option<String>, &'a Shape, &'a Option<String>)> + Clone,
    floor: &Floor,
) -> Result<Vec<NamedArea>, Fault> {
    let named_area = |name: String, shape, storey: Option<&str>| {
        let storey = storeys::one("storey", storey, floor.building())?;
        let region = Region::new(on_storey(shape, storey, &floor.frame)?);
        let overlaps = region.contains(region.centre()) && floor.walls.contains(region.centre())
            || region.area.intersection(&floor.sheet().outline(storey)).unsigned_area() > 1e-6;
        if overlaps {
            Ok(NamedArea { name, region: Arc::new(region) })
        } else {
            Err(off_the_floor(table, &name, storey, floor))
        }
    };
    let named =
        names(table, given.clone().map(|(name, ..)| name))?.into_iter().zip(given).enumerate();
    named
        .map(|(index, (name, (_, shape, storey)))| {
            named_area(name, shape, storey.as_deref())
                .map_err(|fault| fault.under(&format!("{table}[{index}]")))
        })
        .collect()
}

pub(super) fn furnish(file: &SceneFile, setup: &mut Setup) -> Result<(), Fault> {
    let floor = &*setup.floor;
    setup.exits = named_areas(
        "exit",
        file.exit()?.iter().map(|exit| (&exit.name, &exit.area, &exit.storey)),
        floor,
    )?;
    setup.zones = named_areas(
        "zone",
        file.zone()?.iter().map(|zone| (&zone.name, &zone.area, &zone.storey)),
        floor,
    )?;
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
    let doors = named_areas(
        "door",
        file.door.iter().map(|door| (&door.name, &door.area, &door.storey)),
        floor,
    )?;
    for (index, (place, door)) in doors.into_iter().zip(&file.door).enumerate() {
        let flow = door.flow().map_err(|fault| fault.under(&format!("door[{index}]")))?;
        let flow = flow.map(|flow| flow as f32);
        setup.doors.push(Door { place, see_through: door.see_through(), flow });
    }
    let hazards = named_areas(
        "hazard",
        file.hazard()?.iter().map(|hazard| (&hazard.name, &hazard.area, &hazard.storey)),
        floor,
    )?;
    for (index, (place, hazard)) in hazards.into_iter().zip(&file.hazard).enumerate() {
        let check = || {
            Ok(Hazard {
                kind: hazard.kind.unwrap_or_else(|| HazardKind::going_by(&place.name)),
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
    let is_laid =
        |corners: &[Point]| matches!(corners, [Point(a), Point(b)] if a[0] < b[0] && a[1] < b[1]);
    if let Some(index) = file.tracing()?.iter().position(|tracing| !is_laid(&tracing.corners)) {
        return Err(Fault::new(
            format!("tracing[{index}].corners"),
            "these corners span no picture",
        )
        .remedy("give the lower left and then the upper right, as in [[0, 0], [40, 30]]"));
    }
    Ok(())
}
