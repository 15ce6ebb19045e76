//! Turns each person's course into a wished direction and speed, on every step.

use glam::Vec2;
use rayon::prelude::*;

use super::course::{Aim, Course};
use super::route_cache::RouteCache;
use crate::floor::walls::Walls;
use crate::people::bodies::{Bodies, Wish};
use crate::people::columns::{BATCH, InBatches};
use crate::space::Environment;

/// Metres within which a danger bends a route away from itself, and by how much at most. Below 1,
/// it can never turn a person back (our choices).
const SHYING_RANGE: f32 = 10.0;
const SHYING: f32 = 0.8;
/// Metres from a wall within which the route alone steers, so that nobody shies past a door.
const SHYING_ROOM: f32 = 1.0;

pub(super) fn steer(
    routes: &RouteCache,
    courses: &mut [Course],
    env: &Environment,
    bodies: &mut Bodies,
) {
    let Bodies { position, spot, present, wish, heading, .. } = bodies;
    let (mesh, walls) = (env.mesh(), &env.walls);
    // Run by run, so that the triangles just found are still in the cache.
    let runs = (
        courses.par_chunks_mut(BATCH),
        spot.par_chunks_mut(BATCH),
        wish.par_chunks_mut(BATCH),
        heading.par_chunks_mut(BATCH),
        position.par_chunks(BATCH),
        present.par_chunks(BATCH),
    );
    runs.into_par_iter().in_batches(1).for_each(
        |(courses, spots, wishes, headings, points, present)| {
            mesh.locate_all(points, spots, present);
            for (n, course) in courses.iter_mut().enumerate().filter(|&(n, _)| present[n]) {
                let here = points[n];
                let direction = match course.aim {
                    Aim::Nothing => {
                        let facing =
                            course.minding.and_then(|place| (place.0 - here).try_normalize());
                        headings[n] = facing.unwrap_or(headings[n]);
                        Vec2::ZERO
                    }
                    Aim::Route(route) => {
                        let way = routes.way(route, mesh, spots[n], here);
                        course.remaining = way.distance;
                        course.minding.map_or(way.direction, |danger| {
                            shy(way.direction, here, danger.0, walls)
                        })
                    }
                    Aim::Point(there) => (there - here).normalize_or_zero(),
                    Aim::Heading(direction) => direction,
                };
                let speed = if direction == Vec2::ZERO { 0.0 } else { course.speed };
                wishes[n] = Wish { direction, speed, push: course.push };
            }
        },
    );
}

/// Bends a direction away from a danger nearby.
#[inline]
fn shy(direction: Vec2, here: Vec2, danger: Vec2, walls: &Walls) -> Vec2 {
    let squared = here.distance_squared(danger);
    if squared >= SHYING_RANGE * SHYING_RANGE
        || squared == 0.0
        || direction == Vec2::ZERO
        || !walls.are_beyond(here, SHYING_ROOM)
    {
        return direction;
    }
    let distance = squared.sqrt();
    (direction + (here - danger) * (SHYING * (1.0 - distance / SHYING_RANGE) / distance))
        .normalize_or(direction)
}
