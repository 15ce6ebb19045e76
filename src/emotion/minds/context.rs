//! What the three systems are given, and what behaviour gives back.

use std::ops::Deref;

use crate::emotion::behaviour::Acts;
use crate::emotion::manner::Manner;
use crate::emotion::perception::Ambience;
use crate::people::People;
use crate::setup::CrowdTraits;
use crate::space::nearest::Neighbourhood;
use crate::terms::{
    Act, Chance, CrowdId, Emotions, Expression, Intent, PersonId, Personality, Place, Purpose,
    Role, Stimulus,
};

/// How far neuroticism of 1 stretches the half-life, in doublings (our choice).
const BROODING: f32 = 0.6;

/// Metres short of a place to which sight is tested, so that the middle of a closed door is seen.
const DOOR_DEPTH: f32 = 0.2;

/// Seconds between the ticks on which what changes slowly is brought up to date.
pub(crate) const SLOW_TICK: f32 = 2.0;

/// Who a new person is.
#[non_exhaustive]
pub struct Profile {
    /// Its id.
    pub id: PersonId,
    /// Its crowd.
    pub crowd: CrowdId,
    /// Its Big Five.
    pub personality: Personality,
    /// Its part in the exercise.
    pub role: Role,
    /// Seconds in which its feeling halves, left alone: its crowd's, stretched by neuroticism.
    pub half_life: f32,
    seed: u64,
}

impl Profile {
    pub(crate) fn new(
        id: PersonId,
        crowd: CrowdId,
        personality: Personality,
        role: Role,
        half_life: f32,
        seed: u64,
    ) -> Self {
        let half_life = half_life * libm::exp2f(BROODING * personality.neuroticism);
        Self { id, crowd, personality, role, half_life, seed }
    }

    /// Random numbers of this person's own, for traits beyond the Big Five.
    pub fn chance(&self) -> Chance {
        Chance::new(self.seed, self.id, 0, Purpose::Traits)
    }
}

/// How feeling fades, in one person or on average in a group.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Temperament {
    /// The share of a feeling that is left after this tick.
    pub keeps: f32,
    /// The tick's length in seconds.
    pub seconds: f32,
}

/// Everybody, as they were at the end of the last tick.
#[derive(Clone, Copy)]
pub(crate) struct CrowdState<'a> {
    pub people: &'a People,
    pub crowd_traits: &'a [CrowdTraits],
    pub manners: &'a [Manner],
    pub near: Neighbourhood<'a>,
    pub shown: &'a [Expression],
    pub acts: &'a Acts,
    pub seed: u64,
    pub tick: u64,
    pub is_slow_tick: bool,
    pub time: f32,
    pub seconds: f32,
}

/// One person on one tick: what both appraisal and behaviour may know.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub(crate) crowd_state: &'a CrowdState<'a>,
    pub(crate) slot: usize,
    pub(crate) purpose: Purpose,
}

impl Moment<'_> {
    /// The person's id.
    pub fn id(&self) -> PersonId {
        self.crowd_state.people.id[self.slot]
    }

    /// The person's crowd.
    pub fn crowd(&self) -> CrowdId {
        self.crowd_state.people.crowd[self.slot]
    }

    /// The person's part in the exercise.
    pub fn role(&self) -> Role {
        self.crowd_state.crowd_traits[usize::from(self.crowd())].role
    }

    /// The fear at which the person should drop its goal and run.
    pub fn flees_at(&self) -> f32 {
        self.crowd_state.manners[self.slot].flees_at
    }

    /// People per m² around the person.
    pub(super) fn density(&self) -> f32 {
        self.crowd_state.people.bodies.density[self.slot]
    }

    /// The share of each emotion that the person lets others see.
    pub(super) fn shows(&self) -> Emotions {
        self.crowd_state.manners[self.slot].shows
    }

    /// Where the person stands.
    pub fn place(&self) -> Place {
        Place(self.crowd_state.people.bodies.position[self.slot])
    }

    /// Seconds since the run began. Stamp memories with it: one that counts down stops with appraisal.
    pub fn time(&self) -> f32 {
        self.crowd_state.time
    }

    /// The tick's length in seconds. Every rate is multiplied by it.
    pub fn seconds(&self) -> f32 {
        self.crowd_state.seconds
    }

    /// The person's own act on the last tick.
    pub fn last_act(&self) -> Option<Act> {
        self.crowd_state.acts.of(self.slot)
    }

    /// Random numbers for this person, tick and system.
    pub fn chance(&self) -> Chance {
        Chance::new(self.crowd_state.seed, self.id(), self.crowd_state.tick, self.purpose)
    }

    /// Whether this is the tick nearest to `time`.
    pub fn is_at(&self, time: f32) -> bool {
        time >= 0.0 && self.ticks_in(time) == self.crowd_state.tick
    }

    /// True on one tick in every `period` seconds, `early` seconds ahead of each multiple of it.
    pub fn every(&self, period: f32, early: f32) -> bool {
        let tick = self.crowd_state.tick.saturating_add(self.ticks_in(early));
        tick.is_multiple_of(self.ticks_in(period).max(1))
    }

    /// The part that the members of a crowd play.
    pub fn role_of(&self, crowd: CrowdId) -> Role {
        self.crowd_state
            .crowd_traits
            .get(usize::from(crowd))
            .map_or(Role::Public, |traits| traits.role)
    }

    /// Up to eight others, near and in sight. Set `READS_NEIGHBOURS` to be given any.
    pub fn neighbours(&self) -> impl Iterator<Item = Neighbour> + '_ {
        self.crowd_state
            .near
            .of(self.slot)
            .map(|(other, closeness)| self.neighbour(other, closeness))
    }

    /// One particular person, if in sight and within so many metres.
    pub fn spots(&self, id: PersonId, metres: f32) -> Option<Neighbour> {
        let people = self.crowd_state.people;
        let other = people.find(id).filter(|&other| other != self.slot)?;
        let (here, there) = (self.place().0, people.bodies.position[other]);
        let closeness = 1.0 - self.distance_to(Place(there)) / metres;
        (closeness > 0.0 && self.crowd_state.near.walls.in_sight(here, there))
            .then(|| self.neighbour(other, closeness))
    }

    /// Whether no wall hides a place. A closed door is seen from either side.
    pub fn sees(&self, place: Place) -> bool {
        let (here, walls) = (self.place().0, self.crowd_state.near.walls);
        walls.in_sight(here, place.0.move_towards(walls.sheet().beside(here, place.0), DOOR_DEPTH))
    }

    /// Metres from the person to a place, as the crow flies, up and down stairs too.
    pub fn distance_to(&self, place: Place) -> f32 {
        self.crowd_state.near.walls.sheet().distance(self.place().0, place.0)
    }

    #[inline]
    fn neighbour(&self, slot: usize, closeness: f32) -> Neighbour {
        let CrowdState { people, crowd_traits, shown, acts, .. } = *self.crowd_state;
        Neighbour {
            id: people.id[slot],
            crowd: people.crowd[slot],
            role: crowd_traits[people.crowd[slot] as usize].role,
            place: Place(people.bodies.position[slot]),
            speed: people.bodies.velocity[slot].length(),
            is_down: people.bodies.is_down(slot),
            closeness,
            shown: shown[slot],
            act: acts.of(slot),
        }
    }

    fn ticks_in(&self, seconds: f32) -> u64 {
        (seconds / self.seconds() + 0.5) as u64
    }
}

/// Someone near, as last seen.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Neighbour {
    /// Its id.
    pub id: PersonId,
    /// Its crowd.
    pub crowd: CrowdId,
    /// Its part in the exercise.
    pub role: Role,
    /// Where it stands.
    pub place: Place,
    /// Metres a second.
    pub speed: f32,
    /// Whether it is disabled.
    pub is_down: bool,
    /// 1 beside the person, 0 at the edge of notice.
    pub closeness: f32,
    /// What it shows.
    pub shown: Expression,
    /// What it last did.
    pub act: Option<Act>,
}

/// What appraisal is given.
#[non_exhaustive]
pub struct Perception<'a> {
    /// What the person perceives first-hand.
    pub stimuli: &'a [Stimulus],
    /// The neighbours' feeling, when it is offered as an event to appraise.
    pub ambience: Option<Ambience>,
    pub(crate) moment: Moment<'a>,
}

/// What behaviour is given.
#[non_exhaustive]
pub struct Situation<'a> {
    /// The person's state in everyday terms.
    pub felt: Emotions,
    /// What it meant to do on the last tick.
    pub last_intent: Intent,
    pub(crate) moment: Moment<'a>,
}

impl<'a> Deref for Perception<'a> {
    type Target = Moment<'a>;

    fn deref(&self) -> &Moment<'a> {
        &self.moment
    }
}

impl<'a> Deref for Situation<'a> {
    type Target = Moment<'a>;

    fn deref(&self) -> &Moment<'a> {
        &self.moment
    }
}

/// What behaviour gives.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Response {
    /// How to move.
    pub intent: Intent,
    /// What to show, before the crowd's `shows` hides any of it.
    pub expression: Expression,
    /// What to do to others.
    pub act: Option<Act>,
}

impl Response {
    /// A response with no act.
    pub fn new(intent: Intent, expression: Expression) -> Self {
        Self { intent, expression, act: None }
    }
}
