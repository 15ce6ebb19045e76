//! Turns each person's course into a wished direction and speed, once a tick.

use std::hint::black_box;

use glam::Vec2;
use rayon::prelude::*;

use super::course::{Aim, Course};
use super::route_cache::RouteCache;
use crate::floor::routes::{Field, Mesh, Spot};
use crate::people::bodies::{Bodies, Wish};
use crate::people::columns::{BATCH, InBatches};
use crate::terms::ramp;

/// The push from which someone in a queue starts to close up, and at which it keeps no distance at
/// all (our choice).
const IMPATIENT: [f32; 2] = [0.15, 0.55];

pub(super) fn steer(routes: &RouteCache, courses: &[Course], mesh: &Mesh, bodies: &mut Bodies) {
    let Bodies { position, spot, present, wish, heading, .. } = bodies;

    let runs = (
        courses.par_chunks(BATCH),
        spot.par_chunks(BATCH),
        wish.par_chunks_mut(BATCH),
        heading.par_chunks_mut(BATCH),
        position.par_chunks(BATCH),
        present.par_chunks(BATCH),
    );
    runs.into_par_iter().in_batches(1).for_each(
        |(courses, spots, wishes, headings, points, present)| {
            warm(routes, mesh, courses, spots, Field::touch_direction);
            for (n, course) in courses.iter().enumerate().filter(|&(n, _)| present[n]) {
                let direction = direction(course.aim, routes, mesh, spots[n], points[n]);
                if let (Aim::Nothing, Some(place)) = (course.aim, course.facing) {
                    headings[n] = mesh.sheet.offset(points[n], place.0).normalize_or(headings[n]);
                }
                let speed = if direction == Vec2::ZERO { 0.0 } else { course.speed };
                let patience = course.queueing * (1.0 - ramp(course.push, IMPATIENT));
                wishes[n] = Wish { direction, speed, push: course.push, patience };
            }
        },
    );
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
