//! Families keep together: they set off together, by one route, at the pace of the slowest, and wait
//! for whoever falls behind where there is room to. Every constant here is our choice.

use glam::Vec2;
use rayon::prelude::*;

use super::course::{Aim, Course, Stance};
use super::estimate::Weigher;
use super::journey::{Bound, Journey, Outlook, Travellers};
use super::route_cache::{Needs, RouteId};
use super::traveller::{LEAST_SPEED, Tick};
use crate::people::columns::{BATCH, InBatches, Slot};

/// Metres ahead of the last of its family from which a person keeps to the slowest's speed; from
/// which it slows further; and at which it stands.
const ABREAST: f32 = 0.75;
const AHEAD: [f32; 2] = [1.5, 3.5];
/// There is room to wait below so many people per m², with so many metres free on one side.
const UNCROWDED: f32 = 1.8;
const BESIDE: f32 = 1.0;
/// Metres to the side of the family's centre from which a person walks back to it.
const ASIDE: f32 = 1.8;
/// Seconds that a member gives up, at most, to go the same way as the others.
const LOYALTY: f32 = 60.0;

/// A member of a family, as the family amends it.
pub(super) struct Member {
    slot: usize,
    journey: Journey,
    course: Course,
}

/// What all families make of their members' courses.
pub(super) fn keep_together(tick: &Tick, travellers: &Travellers) -> Vec<Member> {
    let (crowds, people) = (&tick.env.setup.crowds, tick.people);
    if crowds.iter().all(|crowd| crowd.family_size == 1) {
        return Vec::new();
    }
    let family = |&slot: &Slot| {
        crowds[usize::from(people.crowd[slot as usize])].family_of(people.id[slot as usize]).start
    };
    let member = |slot: usize| Member {
        slot,
        journey: travellers.journey[slot],
        course: travellers.course[slot],
    };
    let amend = |mut amended: Vec<Member>, family: &[Slot]| {
        let (first, slots) = (amended.len(), family.iter().map(|&slot| slot as usize));
        amended.extend(slots.filter(|&slot| !people.bodies.is_down(slot)).map(member));
        match &mut amended[first..] {
            [] | [_] => amended.truncate(first),
            members => {
                agree(members, tick);
                close_up(members, tick);
                roam_together(members, tick);
            }
        }
        amended
    };
    let (all, is_kin) = (people.by_id(), |a: &Slot, b: &Slot| family(a) == family(b));
    // A batch takes the families that start in it.
    let start = |batch: usize| {
        let is_start = |&n: &usize| n == 0 || !is_kin(&all[n - 1], &all[n]);
        (batch * BATCH..all.len()).find(is_start).unwrap_or(all.len())
    };
    let batches = (0..all.len().div_ceil(BATCH)).into_par_iter().in_batches(1);
    let amended =
        |batch| all[start(batch)..start(batch + 1)].chunk_by(is_kin).fold(Vec::new(), amend);
    batches.flat_map_iter(amended).collect()
}

impl Member {
    pub fn apply(self, travellers: &mut Travellers, exits: usize) {
        let Self { slot, journey, course } = self;
        let exit =
            journey.route.map(|route| route.destination() as usize).filter(|&exit| exit < exits);
        if let Some(exit) = exit.filter(|_| journey.route != travellers.journey[slot].route) {
            travellers.memory[slot].exits.insert(exit);
        }
        (travellers.journey[slot], travellers.course[slot]) = (journey, course);
    }

    fn weigher<'a>(&self, tick: &Tick<'a>) -> Weigher<'a> {
        let (bodies, speed) = (&tick.people.bodies, self.course.speed.max(LEAST_SPEED));
        Weigher {
            mesh: tick.env.mesh(),
            routes: tick.routes,
            queues: tick.queues,
            bodies,
            slot: self.slot,
            speed,
        }
    }

    fn can_walk_straight_to(&self, there: Vec2, tick: &Tick) -> bool {
        let (spot, here) =
            (tick.people.bodies.spot[self.slot], tick.people.bodies.position[self.slot]);
        tick.routes
            .pathfinder(0, Needs::of(tick.people.bodies.mobility(self.slot)))
            .is_straight(spot, here, there)
            && !tick.env.leads_into_harm(
                spot,
                here,
                tick.env.sheet().offset(here, there).normalize_or_zero(),
            )
    }
}

/// When one drops its goal all do, and all take the route of the first whose way is clear, unless
/// it is not clear for them.
fn agree(members: &mut [Member], tick: &Tick) {
    let is_evacuating = members.iter().any(|member| member.journey.is_evacuating);
    let is_wary = members.iter().any(|member| member.journey.is_wary);
    let sets_off_at =
        members.iter().map(|member| member.journey.sets_off_at).fold(f32::INFINITY, f32::min);
    let lead = members.iter().find_map(|Member { journey, .. }| {
        Some((
            journey.route.filter(|_| journey.outlook == Outlook::Clear)?,
            journey.bound(tick.plans),
        ))
    });
    for member in members {
        let (weigher, journey) = (member.weigher(tick), &mut member.journey);
        if is_evacuating {
            journey.evacuate();
        }
        (journey.sets_off_at, journey.is_wary) = (sets_off_at, is_wary);
        let needs = Needs { is_wary, mobility: tick.people.bodies.mobility(member.slot) };
        let Some((route, bound)) = lead.map(|(route, bound)| (route.with_needs(needs), bound))
        else {
            continue;
        };
        let is_lost = member.course.stance == Stance::Searching && bound == Bound::AnyExit;
        // A follower who has reached the guides' exit is not called back to the guides.
        let is_alike =
            |own: RouteId| bound == Bound::AnyExit || own.destination() == route.destination();
        let is_on_another = (journey.route).is_some_and(|own| {
            own != route && is_alike(own) && member.course.aim == Aim::Route(own)
        });
        if journey.bound(tick.plans) != bound || !(is_lost || is_on_another) {
            continue;
        }
        let limit = journey
            .route
            .and_then(|own| weigher.route(own, true))
            .map_or(f32::INFINITY, |own| own.seconds + LOYALTY);
        if weigher
            .route(route, false)
            .is_some_and(|way| way.outlook == Outlook::Clear && way.seconds < limit)
        {
            (journey.route, journey.outlook) = (Some(route), Outlook::Clear);
            (member.course.aim, member.course.stance) = (Aim::Route(route), Stance::Travelling);
        }
    }
}

/// Those on one route keep abreast. Anyone who is shut in is on no clear route, and is not waited for.
fn close_up(members: &mut [Member], tick: &Tick) {
    let (bodies, sheet) = (&tick.people.bodies, tick.env.sheet());
    let route_of =
        |member: &Member| match (member.course.aim, member.journey.outlook, member.course.stance) {
            (Aim::Route(route), Outlook::Clear, Stance::Travelling) => Some(route),
            _ => None,
        };
    let Some(route) = members.iter().find_map(route_of) else { return };
    let left = |member: &Member| {
        (route_of(member) == Some(route)).then_some(())?;
        member.weigher(tick).prospect(route).map(|way| way.length)
    };
    let (mut slowest, mut hindmost, mut sum, mut count) = (f32::INFINITY, 0.0f32, Vec2::ZERO, 0.0);
    for (member, left) in members.iter().filter_map(|member| Some((member, left(member)?))) {
        (slowest, hindmost) = (slowest.min(member.course.speed), hindmost.max(left));
        (sum, count) = (sum + bodies.position[member.slot], count + 1.0);
    }
    let tile = |member: &Member| sheet.tile_at(bodies.position[member.slot]);
    let is_on_one_tile = members.iter().all(|member| tile(member) == tile(&members[0]));
    for member in members {
        let Some(left) = left(member) else { continue };
        let (here, heading, ahead) =
            (bodies.position[member.slot], bodies.wish[member.slot].direction, hindmost - left);
        // Whoever waited in a throng, in a narrow place or on a stair would hold up those whom it waits for.
        let has_room = |member: &Member| {
            bodies.density[member.slot] < UNCROWDED
                && !sheet.is_on_stair(here)
                && [BESIDE, -BESIDE].iter().any(|&side| {
                    member.can_walk_straight_to(
                        here + bodies.heading[member.slot].perp() * side,
                        tick,
                    )
                })
                && !tick.env.setup.floor.passages.is_doorway(bodies.spot[member.slot])
                && tick
                    .env
                    .nearest_harm(bodies.spot[member.slot], here)
                    .is_none_or(|(_, gap)| gap > AHEAD[1])
        };
        if ahead > ABREAST {
            member.course.speed = slowest;
        }
        let centre = sum / count;
        let rejoining = centre + heading * AHEAD[1];
        if ahead > AHEAD[0] && has_room(member) {
            member.course.speed *= (AHEAD[1] - ahead).max(0.0) / (AHEAD[1] - AHEAD[0]);
            if ahead >= AHEAD[1] {
                member.course.speed = slowest;
                member.course.wait();
            }
        } else if is_on_one_tile
            && heading.perp_dot(centre - here).abs() > ASIDE
            && left > 2.0 * AHEAD[1]
            && has_room(member)
            && member.can_walk_straight_to(rejoining, tick)
        {
            member.course.aim = Aim::Point(rejoining);
        }
    }
}

/// Strolling or searching, the others go where the first goes.
fn roam_together(members: &mut [Member], tick: &Tick) {
    let position = &tick.people.bodies.position;
    let (head, is_searching) =
        (position[members[0].slot], members[0].course.stance == Stance::Searching);
    for member in &mut members[1..] {
        let is_roaming = member.course.stance == Stance::Strolling
            || is_searching && member.course.stance == Stance::Searching;
        if is_roaming && member.can_walk_straight_to(head, tick) {
            (member.course.aim, member.course.stance) = (Aim::Point(head), Stance::Strolling);
            if tick.env.sheet().offset(position[member.slot], head).length() < AHEAD[0] {
                member.course.wait();
            }
        }
    }
}
