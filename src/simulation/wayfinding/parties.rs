//! Families keep together: they leave together, by one exit, at the pace of the slowest, and wait
//! for whoever falls behind. Every constant here is our choice.

use glam::Vec2;

use super::atlas::RouteId;
use super::{Aim, Surroundings, Wayfinding};
use crate::crowd::columns::Slot;
use crate::terms::Action;

/// Metres ahead of the last of its family from which a person slows, and at which it is slowest.
const AHEAD: [f32; 2] = [1.5, 3.5];
/// That slowest share of its speed. It is above 0, so that nobody waits in a doorway for good.
const DAWDLING: f32 = 0.15;
/// Metres to the side of the family's centre from which a person walks back to it.
const ASIDE: f32 = 1.8;

impl Wayfinding {
    pub(super) fn keep_parties_together(&mut self, around: &Surroundings) {
        let (crowds, people) = (&around.setup.crowds, around.people);
        if crowds.iter().all(|crowd| crowd.party == 1) {
            return;
        }
        // Someone added by command has an id past the crowd's own, and no family.
        let family = |&slot: &Slot| {
            let (id, crowd) =
                (people.id[slot as usize], &crowds[people.crowd[slot as usize] as usize]);
            let place = id - crowd.first_id;
            if place < crowd.count { id - place % crowd.party } else { id }
        };
        let mut members = Vec::new();
        for party in people.by_id().chunk_by(|a, b| family(a) == family(b)) {
            members.clear();
            members.extend(
                party
                    .iter()
                    .map(|&slot| slot as usize)
                    .filter(|&slot| !self.journeys[slot].is_down()),
            );
            if members.len() >= 2 {
                self.agree(&members, around);
                self.close_up(&members, around);
            }
        }
    }

    /// When one drops its goal all do, and all take the exit of the first who has one.
    fn agree(&mut self, members: &[usize], around: &Surroundings) {
        let is_evacuating = members.iter().any(|&slot| self.journeys[slot].is_evacuating);
        let sets_off_at = members
            .iter()
            .map(|&slot| self.journeys[slot].sets_off_at)
            .fold(f32::INFINITY, f32::min);
        let exit = members.iter().find_map(|&slot| self.journeys[slot].exit);
        for &slot in members {
            let journey = &mut self.journeys[slot];
            (journey.is_evacuating, journey.sets_off_at) = (is_evacuating, sets_off_at);
            let (Some(own), Some(exit)) = (journey.exit, exit) else { continue };
            let here = around.people.bodies.position[slot];
            let way = self.atlas.way(
                exit.into(),
                &around.setup.floor.mesh,
                around.people.spot[slot],
                here,
            );
            if own != exit
                && self.courses[slot].aim == Aim::Route(own.into())
                && !way.barred
                && way.distance.is_finite()
            {
                journey.exit = Some(exit);
                self.known[slot].insert(exit.into());
                (self.courses[slot].aim, self.courses[slot].remaining) =
                    (Aim::Route(RouteId::from(exit)), way.distance);
            }
        }
    }

    fn close_up(&mut self, members: &[usize], around: &Surroundings) {
        let (position, wish) = (&around.people.bodies.position, &around.people.bodies.wish);
        let centre =
            members.iter().map(|&slot| position[slot]).sum::<Vec2>() / members.len() as f32;
        let lead = self.courses[members[0]].aim;
        let on_route =
            || members.iter().map(|&slot| self.courses[slot]).filter(|course| course.aim == lead);
        let slowest = on_route().map(|course| course.speed).fold(f32::INFINITY, f32::min);
        let hindmost = on_route().map(|course| course.remaining).fold(0.0, f32::max);
        for &slot in members {
            let (course, here) = (&mut self.courses[slot], position[slot]);
            let can_rejoin =
                || around.walls.can_walk(here, centre) && around.walls.is_clear(centre, 0.2);
            if matches!(lead, Aim::Route(_)) && course.aim == lead {
                let ahead = hindmost - course.remaining;
                let waiting = ((ahead - AHEAD[0]) / (AHEAD[1] - AHEAD[0])).clamp(0.0, 1.0);
                if ahead > AHEAD[0] / 2.0 {
                    course.speed = slowest * (1.0 - waiting * (1.0 - DAWDLING));
                }
                let heading = wish[slot].direction;
                if heading.perp_dot(centre - here).abs() > ASIDE
                    && course.remaining > 2.0 * AHEAD[1]
                    && can_rejoin()
                {
                    course.aim = Aim::Point(centre + heading * AHEAD[1]);
                }
            } else if slot != members[0]
                && matches!(course.aim, Aim::Point(_))
                && course.action == Action::Walk
            {
                // Strolling or finding a place to wait, the others go where the first goes.
                let head = position[members[0]];
                if around.walls.can_walk(here, head) {
                    let is_apart = here.distance(head) > AHEAD[0];
                    (course.aim, course.action) = if is_apart {
                        (Aim::Point(head), Action::Walk)
                    } else {
                        (Aim::Nothing, Action::Stand)
                    };
                }
            }
        }
    }
}
