//! Following a guide. Followers share out the room round it, and when it walks they take its route
//! instead of closing in on it. Every constant here is our choice.

use std::f32::consts::PI;

use glam::Vec3;

use super::course::{Aim, Stance};
use super::guides::{Guide, GuidingCrowd};
use super::journey::Outlook;
use super::route_cache::{DestinationId, Needs, RouteId};
use super::route_choice::Wanted;
use super::traveller::Traveller;

/// Metres from its guide at which the nearest follower stops.
pub(super) const FOLLOWING: f32 = 1.5;
/// People per m² at which the others stand round it.
const GATHERED: f32 = 1.2;
/// Metres beyond its own distance within which a follower walks along with the guide; and within
/// which it stops if it is crowded.
const ALONG: f32 = 1.0;
const NEAR_ENOUGH: f32 = 3.0;
/// Metres within which a guide in plain view is walked to straight.
const IN_VIEW: f32 = 8.0;
/// The metres on the level that a metre of height counts as, in telling which guide is closest.
const CLIMBING: f32 = 5.0;
/// Metres by which another guide must be closer for a follower to change: in the open, and in a throng.
const LOYALTY: [f32; 2] = [2.0, 6.0];
/// Seconds for which it remembers where its guide was.
const REMEMBERED: f32 = 0.5;

impl Traveller<'_> {
    /// Keeps near one of the `guides`, who are `destination`; none once they have all gone
    /// or are beyond a danger. With `to_the_end`, it also follows them out of their exit.
    pub fn follow(
        &mut self,
        guides: &GuidingCrowd,
        destination: DestinationId,
        to_the_end: bool,
    ) -> Option<Aim> {
        let (weigher, needs) = (self.weigher(), self.needs());
        let weigh = |destination| weigher.route(RouteId::new(destination, 0, needs), true);
        let open = |destination| {
            weigh(destination).filter(|way| way.outlook == Outlook::Clear).map(|way| way.length)
        };
        let trails = guides
            .exits
            .iter()
            .filter(|_| to_the_end)
            .filter_map(|&exit| Some((exit, open(exit)?)));
        if let Some((exit, metres)) = trails.min_by_key(|(_, metres)| metres.to_bits())
            && (guides.are_gone || open(destination).is_none_or(|to_guides| metres < to_guides))
        {
            return self.travel(Wanted::One(exit));
        }
        (!guides.are_gone).then_some(())?;
        let is_in_throng = self.is_crowded() || self.is_in_doorway();
        let Some(guide) = self.choose_guide(&guides.members, is_in_throng) else {
            return Some(self.wait());
        };
        let straight = self.distance_to(guide.position);
        let is_in_view = straight < IN_VIEW && self.can_walk_straight_to(guide.position);
        let distance = if is_in_view {
            straight
        } else {
            open(destination).map_or(f32::INFINITY, |far| far.max(straight))
        };

        let rank = f32::from((self.bodies.tie_breaker[self.slot] >> 8) as u8) / 255.0;
        let own_distance =
            FOLLOWING + (rank * (guides.followers_each - 1.0).max(0.0) / (PI * GATHERED)).sqrt();
        self.may_leave = to_the_end;
        if let Some((route, left)) = guide.route
            && let route = route.with_needs(Needs { mobility: needs.mobility, ..route.needs() })
            && let Some(way) =
                weigher.route(route, true).filter(|way| way.outlook == Outlook::Clear)
        {
            if distance < own_distance + ALONG {
                self.speed =
                    if distance < own_distance { self.speed.min(guide.speed) } else { self.speed };
                self.stance = Stance::Chasing;
                return Some(Aim::Route(route));
            }
            if left - way.length > distance / 2.0 {
                // It is coming this way.
                return Some(self.wait());
            }
        }
        if distance < own_distance || self.is_crowded() && distance < own_distance + NEAR_ENOUGH {
            return Some(self.wait());
        }
        // Only those on a route take turns at a door.
        if is_in_view && !is_in_throng && self.tick.env.hazards.is_empty() {
            return Some(Aim::Point(guide.position));
        }
        let aim = self.travel(Wanted::One(destination)).unwrap_or_else(|| self.wait());
        self.stance = if self.stance == Stance::Travelling { Stance::Chasing } else { self.stance };
        (!self.journey.outlook.is_dangerous()).then_some(aim)
    }

    /// The closest, unless the one that it has been following is nearly as close. Else it would turn to and
    /// fro between guides who go opposite ways, and block the door that they pass each other in.
    fn choose_guide(&mut self, guides: &[Guide], is_in_throng: bool) -> Option<Guide> {
        let in_space = |p| self.sheet().in_space(p) * Vec3::new(1.0, 1.0, CLIMBING);
        let gap = |guide: &Guide, p| in_space(guide.position).distance(in_space(p));
        let closest = |p| guides.iter().min_by_key(|guide| gap(guide, p).to_bits());
        let nearest = closest(self.here)?;
        let furthest = gap(nearest, self.here) + LOYALTY[usize::from(is_in_throng)];
        let last = (self.now < self.journey.waypoint_until)
            .then(|| closest(self.journey.waypoint))
            .flatten();
        let guide = *last.filter(|last| gap(last, self.here) < furthest).unwrap_or(nearest);
        (self.journey.waypoint, self.journey.waypoint_until) =
            (guide.position, self.now + REMEMBERED);
        Some(guide)
    }
}
