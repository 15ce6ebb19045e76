//! Turns each person's course into a wished direction and speed, once a tick.

use glam::Vec2;
use rayon::prelude::*;

use super::course::{Aim, Course};
use super::route_cache::RouteCache;
use crate::floor::routes::{FETCHED_AHEAD, Mesh, Spot};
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
        let (later_courses, later_spots) = (&courses[slots.start..], &spot[slots.start..]);
        let (courses, spots) = (&courses[slots.clone()], &spot[slots.clone()]);
        let (points, present) = (&position[slots.clone()], &present[slots.clone()]);
        for (n, course) in courses.iter().enumerate() {
            prefetch(routes, mesh, later_courses, later_spots, n);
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

/// Starts to fetch what those after index `n` will read: for one its triangle, and for a nearer one, whose
/// triangle has come, its directions.
#[inline(always)]
fn prefetch(routes: &RouteCache, mesh: &Mesh, courses: &[Course], spots: &[Spot], n: usize) {
    let (further, nearer) = (n + FETCHED_AHEAD, n + FETCHED_AHEAD / 2);
    if let Some(&Course { aim: Aim::Route(route), .. }) = courses.get(nearer)
        && let Some((&spot, field)) = spots.get(further).zip(routes.drawn(route))
    {
        mesh.prefetch(spot);
        field.prefetch_direction(mesh, spots[nearer]);
    }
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
