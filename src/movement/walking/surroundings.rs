//! The first half of the pedestrian model: what each neighbour and wall adds to one person's
//! surroundings. People step aside early, as in Xu, Chraibi and Seyfried, "Anticipation in a
//! velocity-based model for pedestrian dynamics", and bodies are soft discs.
//!
//! The constants are our choice, fitted to the measured crowds in `docs/validation.md`.

use std::f32::consts::PI;

use glam::Vec2;

use super::walker::{Figure, Walker};
use crate::floor::walls::{NEAR, Segment, WALL_GAP};
use crate::terms::BodyKind;
use crate::terms::branchless::{TINY, between, greater, lesser, pick, positive};

/// Metres within which people take notice of each other and of walls.
pub(crate) const REACH: f32 = NEAR;

/// Metres. Every distance here is between two adults' centres, and other bodies add their difference.
pub(super) const RADIUS: f32 = BodyKind::Adult.radius();
/// Metres between centres at which bodies touch.
const BODY: f32 = 2.0 * RADIUS;
/// Two who meet turn their shoulders, and touch only at so many metres more than they pass at.
const TURNED_SHOULDERS: f32 = 0.06;
/// Metres to either side within which someone is in one's path; and someone whom one edges past.
const PATH: f32 = 0.3;
const EDGING_PATH: f32 = 0.23;
/// In a passage too narrow for those two, people who meet make do with the width that it has: they
/// keep this share of it, and squeeze down to so many metres between centres.
const PASSING_SHARE: f32 = 0.85;
const SQUEEZED_BODY: f32 = 0.18;
/// Metres within which people turn away from each other.
const PERSONAL_SPACE: f32 = 0.5;

/// How much more someone straight ahead adds to the crowd ahead, and someone behind takes from it.
/// It lets the front of a queue leave briskly: lower, and wide doors pass too few.
const FORWARD_BIAS: f32 = 4.5;
/// How much someone oncoming adds to the crowd ahead: less, as they will soon have passed.
const ONCOMING_WEIGHT: f32 = 0.5;

/// Metres to either side within which someone ahead is worth stepping round.
const BERTH: f32 = 0.7;
/// The urge to step round someone slower; and more for one who stands or comes the other way.
const OVERTAKING: f32 = 1.2;
const DODGING: f32 = 1.5;
/// Metres by which someone oncoming seems further to the left, so that both keep right.
const KEEP_RIGHT: f32 = 0.2;

/// The cosine of the angle between two courses up to which they are the same way.
const SAME_WAY: f32 = 0.5;

/// Where a neighbour is.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub distance: f32,
    /// A unit vector.
    pub towards: Vec2,
}

impl Sighting {
    /// Stands for anyone who is out of reach, or on one's very spot.
    pub(super) const NOBODY: Self = Self { distance: 2.0 * REACH, towards: Vec2::ZERO };

    #[inline(always)]
    pub(super) fn of(other: Vec2, me: Vec2) -> Self {
        let offset = other - me;
        let distance = offset.length();
        let is_nobody = (distance == 0.0) | (distance >= REACH);
        Self {
            distance: pick(is_nobody, Self::NOBODY.distance, distance),
            towards: offset * pick(is_nobody, 0.0, distance.recip()),
        }
    }
}

/// What the neighbours and walls add up to. Left and ahead are meant of the person's course.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    /// Metres to the nearest person in one's path, as if both were adults.
    pub headway: f32,
    /// The same, among those who go one's own way.
    pub queue_gap: f32,
    /// Neighbours, weighted by nearness.
    pub crowding: f32,
    /// The same, with those ahead counting more and those behind against, each by its size.
    pub crowding_ahead: f32,
    /// The same, with those on the left counting for and those on the right against.
    pub crowding_left: f32,
    /// Those ahead who stand, cross or come the other way, weighted by nearness.
    pub opposition: f32,
    /// The same, of only those who come the other way.
    pub counterflow: f32,
    /// Away from those in one's personal space.
    pub repulsion: Vec2,
    /// The urge to step to the left; negative to the right.
    pub sidestep: f32,
    /// Metres by which other bodies overlap this one, as a vector away from them.
    pub shove: Vec2,
    /// The thrust of those in one's personal space, as far as it is aimed this way.
    pub pressing: f32,
    /// Those in that space who are to either side, weighted by closeness.
    pub flanking: f32,
    /// Those ahead, weighted by nearness; and their speeds along one's course, weighted alike.
    pub company_ahead: f32,
    pub drift: f32,
    /// How fast the courses of those who go one's own way close in on one's own, weighted by nearness.
    pub merging: f32,
    /// Others on this very spot.
    pub on_the_spot: f32,
    /// The squared metres to the nearest wall.
    pub wall_squared: f32,
    /// The reciprocal of the metres of room on either side.
    pub wall_on_left: f32,
    pub wall_on_right: f32,
}

impl Surroundings {
    pub(super) const EMPTY: Self = Self {
        headway: 1e3,
        queue_gap: 1e3,
        crowding: 0.0,
        crowding_ahead: 0.0,
        crowding_left: 0.0,
        opposition: 0.0,
        counterflow: 0.0,
        repulsion: Vec2::ZERO,
        sidestep: 0.0,
        shove: Vec2::ZERO,
        pressing: 0.0,
        flanking: 0.0,
        company_ahead: 0.0,
        drift: 0.0,
        merging: 0.0,
        on_the_spot: 0.0,
        wall_squared: REACH * REACH,
        wall_on_left: 1.0 / REACH,
        wall_on_right: 1.0 / REACH,
    };

    /// Adds one wall. One that is out of reach, or faces away, changes nothing.
    #[inline(always)]
    pub(super) fn with_wall(self, me: &Walker, wall: &Segment) -> Self {
        let offset = wall.offset_of(me.position);
        let squared = pick(wall.has_behind(me.position), f32::MAX, offset.length_squared());
        let on_left = offset.perp_dot(me.course) / (squared + TINY);
        Self {
            wall_squared: lesser(self.wall_squared, squared),
            wall_on_left: greater(self.wall_on_left, on_left),
            wall_on_right: greater(self.wall_on_right, -on_left),
            ..self
        }
    }

    /// Metres between the walls on either side, up to twice `REACH`.
    #[inline(always)]
    pub(super) fn width(&self) -> f32 {
        self.wall_on_left.recip() + self.wall_on_right.recip()
    }

    /// The most metres to the side at which others can be passed. It is known once the walls have been added.
    #[inline(always)]
    pub(super) fn passing(&self) -> f32 {
        PASSING_SHARE * (self.width() - 2.0 * WALL_GAP)
    }

    /// Adds one neighbour, but for [contact](Self::with_contact). A sighting of nobody changes nothing.
    ///
    /// `ALIKE` promises that they [are alike](likeness). That changes no result, and spares a third of the work.
    #[inline(always)]
    pub(super) fn with<const ALIKE: bool>(
        self,
        me: &Walker,
        other: &Figure,
        sighting: Sighting,
        passing: f32,
    ) -> Self {
        let Sighting { distance, towards } = sighting;
        let (ahead, left) = (me.course.dot(towards), me.course.perp_dot(towards));
        let nearness = positive(1.0 - distance * distance * (1.0 / (REACH * REACH)));
        let (weight, in_front) = (nearness * nearness, nearness * positive(ahead));
        let agreement = me.course.dot(other.course);
        let oncoming = positive(-agreement);
        let contrary =
            if ALIKE { 0.0 } else { between(0.0, 1.0 - agreement * (1.0 / SAME_WAY), 1.0) };
        let if_unlike = if_unlike::<ALIKE>;

        let bulk = bulk(me, other);
        let (gap, passing) = (distance + if_unlike(-bulk), lesser(EDGING_PATH + bulk, passing));
        let path = PATH + if_unlike(bulk);
        let path = path + if_unlike(contrary * (passing - path));
        let in_path = (towards.dot(me.heading) > 0.0)
            & (towards.perp_dot(me.heading).abs() * distance < path);

        let to_the_left = left * distance + if_unlike(oncoming * KEEP_RIGHT);
        let in_the_way = positive(1.0 - to_the_left.abs() * (1.0 / BERTH)) * in_front;
        let speed_along = other.velocity.dot(me.course);
        let slower = between(0.0, 1.0 - speed_along * (me.wished_speed + TINY).recip(), 1.0);
        let stands = pick(other.course.length_squared() == 0.0, 1.0, 0.0);
        let urge = in_the_way * (OVERTAKING * slower + if_unlike(DODGING * (oncoming + stands)));

        let coming = -towards.dot(other.course);
        let lasting = 1.0 + oncoming * (ONCOMING_WEIGHT - 1.0);
        let presence = if ALIKE { 1.0 } else { lasting * other.size };
        Self {
            headway: lesser(self.headway, pick(in_path, gap, Self::EMPTY.headway)),
            queue_gap: lesser(
                self.queue_gap,
                pick(in_path & (contrary == 0.0), gap, Self::EMPTY.queue_gap),
            ),
            crowding: self.crowding + weight,
            crowding_ahead: self.crowding_ahead + weight * (1.0 + FORWARD_BIAS * ahead) * presence,
            company_ahead: self.company_ahead + in_front,
            drift: self.drift + in_front * speed_along,
            merging: self.merging + pick(contrary == 0.0, weight * (ahead + coming), 0.0),
            crowding_left: self.crowding_left + weight * left,
            opposition: self.opposition + if_unlike(in_front * contrary),
            counterflow: self.counterflow + if_unlike(in_front * oncoming),
            sidestep: self.sidestep + pick(to_the_left < 0.0, urge, -urge),
            ..self
        }
    }

    /// Adds the rest, which is nothing unless the neighbour [is close](is_close).
    #[inline(always)]
    pub(super) fn with_contact<const ALIKE: bool>(
        self,
        me: &Walker,
        other: &Figure,
        sighting: Sighting,
        passing: f32,
    ) -> Self {
        let (Sighting { distance, towards }, if_unlike) = (sighting, if_unlike::<ALIKE>);
        let (bulk, oncoming) = (bulk(me, other), positive(-me.course.dot(other.course)));
        let closeness = positive(1.0 - (distance + if_unlike(-bulk)) * (1.0 / PERSONAL_SPACE));
        let touching = BODY + if_unlike(bulk);
        let turned = greater(SQUEEZED_BODY, lesser(EDGING_PATH + bulk, passing) + TURNED_SHOULDERS);
        let overlap = positive(touching + if_unlike(oncoming * (turned - touching)) - distance);
        Self {
            flanking: self.flanking + closeness * me.course.perp_dot(towards).abs(),
            repulsion: self.repulsion - towards * closeness,
            shove: self.shove - towards * overlap,
            pressing: self.pressing
                + closeness * other.thrust * positive(-towards.dot(other.course)),
            ..self
        }
    }
}

/// Whether a neighbour is in one's personal space.
#[inline(always)]
pub(super) fn is_close<const ALIKE: bool>(me: &Walker, other: &Figure, sighting: Sighting) -> bool {
    sighting.distance + if_unlike::<ALIKE>(-bulk(me, other)) < PERSONAL_SPACE
}

/// Metres by which two bodies together are larger than two adults.
#[inline(always)]
fn bulk(me: &Walker, other: &Figure) -> f32 {
    (other.size + (me.size - 2.0)) * RADIUS
}

/// For a term that is nothing between two who are alike. The compiler drops the adding of -0.
#[inline(always)]
fn if_unlike<const ALIKE: bool>(term: f32) -> f32 {
    if ALIKE { -0.0 } else { term }
}

/// 0 for two who are alike, and less for others. Most in most crowds are: adults who go the same way.
#[inline(always)]
pub(super) fn likeness(me: &Walker, other: &Figure) -> f32 {
    let oddness = (me.size - 1.0).abs() + (other.size - 1.0).abs();
    lesser(me.course.dot(other.course) - SAME_WAY, -oddness)
}

/// People per m². One counts oneself only in company, so that someone alone feels no crowd.
#[inline(always)]
pub(super) fn density(crowding: f32) -> f32 {
    /// m²: the integral of a neighbour's weight over the circle of `REACH`.
    const AREA: f32 = PI * REACH * REACH / 3.0;
    (crowding + lesser(1.0, 2.0 * crowding)) * (1.0 / AREA)
}
