//! Families keep together: they leave together, by one exit, at the pace of the slowest, and wait
//! for whoever falls behind. Every constant here is our choice.

use glam::Vec2;
use rayon::prelude::*;

use super::course::{Aim, Course};
use super::journey::{Journey, Travellers};
use super::route_cache::RouteCache;
use crate::people::People;
use crate::people::columns::Slot;
use crate::space::Environment;
use crate::terms::Action;

/// Metres ahead of the last of its family from which a person slows, and at which it is slowest.
const AHEAD: [f32; 2] = [1.5, 3.5];
/// That slowest share of its speed. It is above 0, so that nobody waits in a doorway for good.
const DAWDLING: f32 = 0.15;
/// Metres to the side of the family's centre from which a person walks back to it.
const ASIDE: f32 = 1.8;

/// What a member of a family means to do, as the family amends it.
struct Member {
    slot: usize,
    is_evacuating: bool,
    sets_off_at: f32,
    exit: Option<u8>,
    course: Course,
}

pub(super) fn keep_together(
    travellers: &mut Travellers,
    routes: &RouteCache,
    env: &Environment,
    people: &People,
) {
    let crowds = &env.setup.crowds;
    if crowds.iter().all(|crowd| crowd.family_size == 1) {
        return;
    }
    // Someone added by command has an id past the crowd's own, and no family.
    let family = |&slot: &Slot| {
        let (id, crowd) = (people.id[slot as usize], &crowds[people.crowd[slot as usize] as usize]);
        let place = id - crowd.first_id;
        if place < crowd.count { id - place % crowd.family_size } else { id }
    };
    let families = people.by_id().par_chunk_by(|a, b| family(a) == family(b));
    let amend = |mut amended: Vec<Member>, members: &[Slot]| {
        let first = amended.len();
        amended
            .extend(members.iter().filter_map(|&slot| member(slot as usize, travellers, people)));
        match &mut amended[first..] {
            [] | [_] => amended.truncate(first),
            members => {
                agree(members, routes, env, people);
                close_up(members, env, people);
            }
        }
        amended
    };
    let amended: Vec<Vec<Member>> = families.fold(Vec::new, amend).collect();
    for Member { slot, is_evacuating, sets_off_at, exit, course } in amended.into_iter().flatten() {
        let journey = &mut travellers.journey[slot];
        if let Some(exit) = exit.filter(|_| exit != journey.exit) {
            travellers.known[slot].insert(exit.into());
        }
        (journey.is_evacuating, journey.sets_off_at, journey.exit) =
            (is_evacuating, sets_off_at, exit);
        travellers.course[slot] = course;
    }
}

/// None for someone who is down.
fn member(slot: usize, travellers: &Travellers, people: &People) -> Option<Member> {
    let &Journey { is_evacuating, sets_off_at, exit, .. } = &travellers.journey[slot];
    (!people.bodies.is_down(slot)).then(|| Member {
        slot,
        is_evacuating,
        sets_off_at,
        exit,
        course: travellers.course[slot],
    })
}

/// When one drops its goal all do, and all take the exit of the first who has one.
fn agree(members: &mut [Member], routes: &RouteCache, env: &Environment, people: &People) {
    let is_evacuating = members.iter().any(|member| member.is_evacuating);
    let sets_off_at = members.iter().map(|member| member.sets_off_at).fold(f32::INFINITY, f32::min);
    let exit = members.iter().find_map(|member| member.exit);
    let mesh = env.mesh();
    for member in members {
        (member.is_evacuating, member.sets_off_at) = (is_evacuating, sets_off_at);
        let (Some(own), Some(exit)) = (member.exit, exit) else { continue };
        if own == exit || member.course.aim != Aim::Route(own.into()) {
            continue;
        }
        let (spot, here) = (people.bodies.spot[member.slot], people.bodies.position[member.slot]);
        let way = routes.way(exit.into(), mesh, spot, here);
        if !way.barred && way.distance.is_finite() {
            member.exit = Some(exit);
            (member.course.aim, member.course.remaining) = (Aim::Route(exit.into()), way.distance);
        }
    }
}

fn close_up(members: &mut [Member], env: &Environment, people: &People) {
    let (position, wish) = (&people.bodies.position, &people.bodies.wish);
    let centre =
        members.iter().map(|member| position[member.slot]).sum::<Vec2>() / members.len() as f32;
    let (lead, head) = (members[0].course.aim, position[members[0].slot]);
    let on_route =
        || members.iter().map(|member| member.course).filter(|course| course.aim == lead);
    let slowest = on_route().map(|course| course.speed).fold(f32::INFINITY, f32::min);
    let hindmost = on_route().map(|course| course.remaining).fold(0.0, f32::max);
    for (rank, Member { slot, course, .. }) in members.iter_mut().enumerate() {
        let here = position[*slot];
        let can_rejoin = || env.walls.can_walk(here, centre) && env.walls.is_clear(centre, 0.2);
        if matches!(lead, Aim::Route(_)) && course.aim == lead {
            let ahead = hindmost - course.remaining;
            let waiting = ((ahead - AHEAD[0]) / (AHEAD[1] - AHEAD[0])).clamp(0.0, 1.0);
            if ahead > AHEAD[0] / 2.0 {
                course.speed = slowest * (1.0 - waiting * (1.0 - DAWDLING));
            }
            let heading = wish[*slot].direction;
            if heading.perp_dot(centre - here).abs() > ASIDE
                && course.remaining > 2.0 * AHEAD[1]
                && can_rejoin()
            {
                course.aim = Aim::Point(centre + heading * AHEAD[1]);
            }
        } else if rank > 0
            && matches!(course.aim, Aim::Point(_))
            && course.action == Action::Walk
            && env.walls.can_walk(here, head)
        {
            // Strolling or finding a place to wait, the others go where the first goes.
            (course.aim, course.action) = if here.distance(head) > AHEAD[0] {
                (Aim::Point(head), Action::Walk)
            } else {
                (Aim::Nothing, Action::Stand)
            };
        }
    }
}
