//! What reaches each person's senses. Reads the sources that are active, the walls and the bodies;
//! gives stimuli, and the feeling of the neighbours. Nothing here passes through a wall or a ceiling.

mod ambience;
mod emitters;
mod glimpses;
mod manifestations;
pub(crate) mod panic;
mod percepts;
mod personal;
mod press;
mod sources;
#[cfg(test)]
mod tests;

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3A};

use crate::floor::routes::{Mesh, Spot};
use crate::floor::walls::Walls;
use crate::people::People;
use crate::setup::{Audience, CrowdTraits};
use crate::space::hazard::{ActiveHazard, HAZARD_RANGE};
use crate::terms::branchless::between;
use crate::terms::{Origin, Place, Role, Stimulus, StimulusKind};
pub use ambience::Ambience;
pub(crate) use ambience::{Face, Faces, Impression};
pub(crate) use emitters::Emitters;
pub(crate) use glimpses::Glimpses;
pub(crate) use manifestations::Manifestations;
pub(crate) use percepts::Percepts;
pub(crate) use personal::Personal;
pub(crate) use press::Press;
use sources::Cluster;
pub(crate) use sources::{Source, Sources};

/// The share of a source that is perceived at `distance`.
#[inline]
fn fade(distance: f32, radius: f32) -> f32 {
    between(0.0, 2.0 - distance * (2.0 / radius), 1.0)
}

/// A hazard as it is perceived from `p`: a threat from the direction in which it is nearest on foot.
fn threat_of(hazard: &ActiveHazard, mesh: &Mesh, spot: Spot, p: Vec2) -> Option<Stimulus> {
    /// Metres between the samples that tell which way the hazard lies.
    const PROBE: f32 = 0.1;
    let gap = hazard.gap(mesh, spot, p);
    (gap < HAZARD_RANGE).then(|| {
        let slope = |step: Vec2| hazard.gap(mesh, mesh.locate(p + step, spot), p + step) - gap;
        let away = Vec2::new(slope(Vec2::X * PROBE), slope(Vec2::Y * PROBE)).try_normalize();
        Stimulus {
            place: away.map(|away| Place(p - away * gap.max(1.0))),
            ..Stimulus::new(
                StimulusKind::Threat,
                fade(gap, HAZARD_RANGE),
                Origin::Hazard(hazard.hazard as u32),
            )
        }
    })
}

/// The world as it can be perceived on one tick.
#[derive(Clone, Copy)]
pub(crate) struct Senses<'a> {
    pub sources: &'a Sources,
    pub hazards: &'a [ActiveHazard],
    pub press: &'a Press,
    pub personal: &'a Personal,
    pub people: &'a People,
    pub crowd_traits: &'a [CrowdTraits],
    pub walls: &'a Walls,
    pub mesh: &'a Mesh,
}

impl Senses<'_> {
    /// Whether a person is a steward, and on its feet.
    #[inline]
    fn is_steward(&self, slot: usize) -> bool {
        let crowd = &self.crowd_traits[usize::from(self.people.crowd[slot])];
        crowd.role == Role::Steward && !self.people.bodies.is_down(slot)
    }
}

/// Perceives for one run of slots after another, reusing its memory.
pub(crate) struct Perceiver<'a> {
    senses: Senses<'a>,
    near: Vec<Cluster<'a>>,
    /// One slot of each crowd among those turned to.
    delegates: Vec<usize>,
}

impl<'a> Perceiver<'a> {
    pub fn new(senses: Senses<'a>) -> Self {
        Self { senses, near: Vec::new(), delegates: Vec::new() }
    }

    /// Narrows the sources to those that may reach and concern these slots, which lie close together.
    fn turn_to(&mut self, slots: Range<usize>) {
        self.near.clear();
        if self.senses.sources.all().is_empty() {
            return;
        }
        let Senses { people, crowd_traits, walls, .. } = self.senses;
        self.delegates.clear();
        let crowds = &people.crowd[slots.clone()];
        let is_mixed =
            crowds.iter().fold(false, |is_mixed, &crowd| is_mixed | (crowd != crowds[0]));
        for slot in slots.clone().take(if is_mixed { usize::MAX } else { 1 }) {
            if self.delegates.iter().all(|&other| people.crowd[other] != people.crowd[slot]) {
                self.delegates.push(slot);
            }
        }
        let concerns = |audience: Audience| match audience {
            Audience::Person(id) => people.id[slots.clone()].contains(&id),
            _ => self
                .delegates
                .iter()
                .any(|&slot| audience.includes(people.id[slot], people.crowd[slot], crowd_traits)),
        };
        let positions = &people.bodies.position[slots.clone()];
        let widen = |(min, max): (Vec3A, Vec3A), p: Vec3A| (min.min(p), max.max(p));
        let places = positions.iter().map(|&p| walls.sheet().in_space(p).into());
        let (min, max) = places.fold((Vec3A::MAX, Vec3A::MIN), widen);
        let clusters = self.senses.sources.reaching(min, max);
        self.near.extend(clusters.filter(|cluster| concerns(cluster.sources[0].audience)));
    }

    /// Lets those of some consecutive `slots` who are present and `chosen` perceive.
    #[inline]
    pub fn perceive(
        &mut self,
        slots: Range<usize>,
        chosen: impl Fn(usize) -> bool,
        percepts: &mut Percepts,
    ) {
        let Senses { people, hazards, crowd_traits, .. } = self.senses;
        self.turn_to(slots.clone());
        percepts.stimuli.clear();
        percepts.spans.clear();
        (percepts.first_slot, percepts.is_whole) = (slots.start, true);
        let has_stewards = crowd_traits.iter().any(|crowd| crowd.role == Role::Steward);
        let is_steward = |slot: usize| has_stewards && self.senses.is_steward(slot);
        let is_pressed = press::may_frighten(&people.bodies.density[slots.clone()]);
        if self.near.is_empty()
            && hazards.is_empty()
            && !is_pressed
            && self.senses.personal.is_quiet()
            && !slots.clone().any(is_steward)
        {
            return;
        }
        let (Percepts { stimuli, spans, is_whole, .. }, present) =
            (percepts, &people.bodies.present);
        spans.resize(slots.len(), [0; 2]);
        for (slot, span) in slots.zip(spans) {
            let start = stimuli.len() as u32;
            if present[slot] && chosen(slot) {
                self.add_stimuli(slot, [is_steward(slot), is_pressed], stimuli);
            } else {
                *is_whole &= !present[slot];
            }
            *span = [start, stimuli.len() as u32];
        }
    }

    /// Adds all that one of the slots last turned to perceives.
    #[inline(always)]
    fn add_stimuli(
        &self,
        slot: usize,
        [is_steward, may_be_pressed]: [bool; 2],
        stimuli: &mut Vec<Stimulus>,
    ) {
        let (Senses { people: People { bodies, .. }, mesh, walls, .. }, start) =
            (self.senses, stimuli.len());
        // A steward believes its own reassurance. Where it leads, its group perceives no other.
        if is_steward {
            stimuli.push(Stimulus::new(StimulusKind::Reassurance, 1.0, Origin::Role));
        }
        if !self.near.is_empty() {
            let in_space = walls.sheet().in_space(bodies.position[slot]);
            for cluster in &self.near {
                if cluster.is_plain {
                    self.add_plain(cluster, (bodies.position[slot], in_space), stimuli);
                } else {
                    self.add_strongest(cluster, (slot, in_space), (stimuli, start));
                }
            }
        }
        for hazard in self.senses.hazards {
            stimuli.extend(threat_of(hazard, mesh, bodies.spot[slot], bodies.position[slot]));
        }
        if may_be_pressed && let Some(threat) = self.senses.press.threat(bodies, slot) {
            stimuli.push(threat);
        }
        self.senses.personal.add_to(stimuli, slot, self.senses.people);
    }

    #[inline(always)]
    fn add_plain(
        &self,
        cluster: &Cluster,
        (here, in_space): (Vec2, Vec3),
        stimuli: &mut Vec<Stimulus>,
    ) {
        let Cluster { sources, extent, .. } = cluster;
        let (stimulus, gap) = (&sources[0].stimulus, extent.gap(in_space.into(), in_space.into()));
        if gap >= extent.radius * extent.radius {
            return;
        }
        let strength = extent.strength * fade(gap.sqrt(), extent.radius);
        if strength > 0.0 && stimulus.place.is_none_or(|place| self.sees(here, place, cluster)) {
            stimuli.push_mut(*stimulus).strength = strength;
        }
    }

    /// Whether the `place` of one of a cluster's sources is in sight.
    #[inline(always)]
    fn sees(&self, here: Vec2, place: Place, cluster: &Cluster) -> bool {
        match cluster.isovist {
            Some(isovist) => self.senses.walls.in_sight_of(here, isovist),
            None => self.senses.walls.in_sight(here, place.0),
        }
    }

    /// Of several sources of one kind and origin only the strongest is perceived, so that ten
    /// stewards are not ten times one, and the stimuli stay few. This person's are those from `start` on.
    #[inline(always)]
    fn add_strongest(
        &self,
        cluster @ &Cluster { sources, ref extent, .. }: &Cluster,
        (slot, in_space): (usize, Vec3),
        (stimuli, start): (&mut Vec<Stimulus>, usize),
    ) {
        let Senses { people, crowd_traits, walls, .. } = self.senses;
        let (here, Source { stimulus: sample, audience, .. }) =
            (people.bodies.position[slot], &sources[0]);
        let least_gap = extent.gap(in_space.into(), in_space.into());
        if least_gap >= extent.radius * extent.radius
            || !audience.includes(people.id[slot], people.crowd[slot], crowd_traits)
        {
            return;
        }
        let gap = |stimulus: &Stimulus| {
            stimulus
                .place
                .map_or(0.0, |place| walls.sheet().in_space(place.0).distance_squared(in_space))
        };
        let is_rival =
            |other: &Stimulus| other.origin == sample.origin && other.kind == sample.kind;
        // An event's sources follow each other, so however many events there are, one look will do.
        let is_event = matches!(sample.origin, Origin::Event(_));
        let first = if is_event { stimuli.len().saturating_sub(1).max(start) } else { start };
        let rival = (first..stimuli.len()).find(|&n| is_rival(&stimuli[n]));
        // The stronger wins, and of equals the nearer. Nothing as weak as 0 is perceived.
        let mut best = rival.map_or((0.0, 0.0), |n| (stimuli[n].strength, -gap(&stimuli[n])));
        let rank = |strength: f32, gap: f32, radius| (strength * fade(gap.sqrt(), radius), -gap);
        if sources.len() > 1 && rank(extent.strength, least_gap, extent.radius) <= best {
            return;
        }
        let mut winner = None;
        for Source { stimulus, radius, .. } in sources {
            let radius = stimulus.place.map_or(f32::MAX, |_| *radius);
            let ranked = rank(
                stimulus.strength,
                if sources.len() == 1 { least_gap } else { gap(stimulus) },
                radius,
            );
            if ranked > best
                && stimulus.by.is_none_or(|(id, _)| id != people.id[slot])
                && stimulus.place.is_none_or(|place| self.sees(here, place, cluster))
            {
                (best, winner) = (ranked, Some(stimulus));
            }
        }
        if let Some(stimulus) = winner {
            match rival {
                Some(n) => stimuli[n] = Stimulus { strength: best.0, ..*stimulus },
                None => stimuli.push(Stimulus { strength: best.0, ..*stimulus }),
            }
        }
    }
}
