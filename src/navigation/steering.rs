//! Turns each person's course into a wished direction and speed, once a tick.

use std::hint::black_box;

use glam::Vec2;
use rayon::prelude::*;

use super::course::{Aim, Course};
use super::route_cache::RouteCache;
use crate::floor::routes::{Field, Mesh, Spot};
use crate::people::bodies::{Bodies, Wish};
use crate::people::columns::{BATCH, InBatches, Slot};
use crate::setup::NamedArea;
use crate::space::Environment;
use crate::terms::ramp;

/// The push from which someone in a queue starts to close up, and at which it keeps no distance at
/// all (our choice).
const IMPATIENT: [f32; 2] = [0.15, 0.55];
/// Metres that anyone goes in one tick, at the most.
const IN_A_TICK: f32 = 1.5;

/// Gives the slot and exit of all who could reach the exit that they are bound for on this tick.
pub(super) fn steer(
    env: &Environment,
    routes: &RouteCache,
    courses: &[Course],
    bodies: &mut Bodies,
) -> Vec<(Slot, usize)> {
    let (Bodies { position, spot, present, wish, heading, .. }, mesh) = (bodies, env.mesh());
    let batches = wish.par_chunks_mut(BATCH).zip(heading.par_chunks_mut(BATCH)).enumerate();
    let near_exits = batches.in_batches(1).map(|(batch, (wishes, headings))| {
        let (slots, mut near_exits) = (batch * BATCH..batch * BATCH + wishes.len(), Vec::new());
        let (courses, spots) = (&courses[slots.clone()], &spot[slots.clone()]);
        let (points, present) = (&position[slots.clone()], &present[slots.clone()]);
        warm(routes, mesh, courses, spots, Field::touch_direction);
        for (n, course) in courses.iter().enumerate() {
            if !present[n] {
                continue;
            }
            let direction = direction(course.aim, routes, mesh, spots[n], points[n]);
            match (course.aim, course.facing) {
                (Aim::Nothing, Some(place)) => {
                    headings[n] = mesh.sheet.offset(points[n], place.0).normalize_or(headings[n]);
                }
                (Aim::Route(route), _) => {
                    let exit = route.destination() as usize;
                    let is_near = |exit: &NamedArea| exit.region.is_near(points[n], IN_A_TICK);
                    if env.setup.exits.get(exit).is_some_and(is_near) && course.may_leave {
                        near_exits.push(((slots.start + n) as Slot, exit));
                    }
                }
                _ => {}
            }
            let speed = if direction == Vec2::ZERO { 0.0 } else { course.speed };
            let patience = course.queueing * (1.0 - ramp(course.push, IMPATIENT));
            wishes[n] = Wish { direction, speed, push: course.push, patience };
        }
        near_exits
    });
    near_exits.collect::<Vec<_>>().concat()
}

/// Brings into the cache what some people are about to read of their routes. In a loop as short as this the
/// reads overlap, where each would else be waited for.
#[inline(always)]
pub(super) fn warm(
    routes: &RouteCache,
    mesh: &Mesh,
    courses: &[Course],
    spots: &[Spot],
    touch: impl Fn(&Field, &Mesh, Spot) -> u32,
) {
    let mut read = 0;
    for (course, &spot) in courses.iter().zip(spots) {
        if let Aim::Route(route) = course.aim
            && let Some(field) = routes.drawn(route)
        {
            read |= touch(field, mesh, spot);
        }
    }
    black_box(read);
}

/// Of unit length, or zero to stand.
#[inline(always)]
pub(super) fn direction(
    aim: Aim,
    routes: &RouteCache,
    mesh: &Mesh,
    spot: Spot,
    here: Vec2,
) -> Vec2 {
    match aim {
        Aim::Route(route) => match routes.field(route) {
            Some(field) => field.direction(mesh, spot, here),
            None => Vec2::ZERO,
        },
        _ => aim.direction_from(here, &mesh.sheet),
    }
}
