//! What reaches each person's senses. Reads the sources that are active, the walls and the bodies;
//! gives stimuli, and the feeling of the neighbours. Nothing here passes through a wall or a ceiling.

mod ambience;
mod emitters;
mod manifestations;
pub(crate) mod panic;
mod personal;
mod press;
mod sources;
#[cfg(test)]
mod tests;

use std::ops::Range;

use glam::{Vec2, Vec3};

use crate::floor::routes::{Mesh, Spot};
use crate::floor::walls::Walls;
use crate::people::People;
use crate::setup::{Audience, CrowdTraits};
use crate::space::hazard::{ActiveHazard, HAZARD_RANGE};
use crate::terms::{Origin, Place, Role, Stimulus, StimulusKind};
pub use ambience::Ambience;
pub(crate) use ambience::{Face, Faces};
pub(crate) use emitters::Emitters;
pub(crate) use manifestations::Manifestations;
pub(crate) use personal::Personal;
pub(crate) use press::Press;
use sources::Cluster;
pub(crate) use sources::{Source, Sources};

/// The share of a source that is perceived at `distance`.
#[inline]
fn fade(distance: f32, radius: f32) -> f32 {
    (2.0 - 2.0 * distance / radius).clamp(0.0, 1.0)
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
    stimuli: Vec<Stimulus>,
}

impl<'a> Perceiver<'a> {
    pub fn new(senses: Senses<'a>) -> Self {
        Self { senses, near: Vec::new(), delegates: Vec::new(), stimuli: Vec::new() }
    }

    /// Narrows the sources to those that may reach and concern these slots, which lie close together.
    pub fn turn_to(&mut self, slots: Range<usize>) {
        self.near.clear();
        if self.senses.sources.all().is_empty() {
            return;
        }
        let Senses { people, crowd_traits, walls, .. } = self.senses;
        self.delegates.clear();
        for slot in slots.clone() {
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
        let (min, max) = positions
            .iter()
            .map(|&p| walls.sheet().in_space(p))
            .fold((Vec3::MAX, Vec3::MIN), |(min, max), p| (min.min(p), max.max(p)));
        let clusters = self.senses.sources.reaching(min, max);
        self.near.extend(clusters.filter(|cluster| concerns(cluster.sources[0].audience)));
    }

    /// All that one of the slots last turned to perceives.
    #[inline]
    pub fn stimuli(&mut self, slot: usize) -> &[Stimulus] {
        let Senses { people, mesh, .. } = self.senses;
        self.stimuli.clear();
        // A steward believes its own reassurance. Where it leads, its group perceives no other.
        if self.senses.is_steward(slot) {
            self.stimuli.push(Stimulus::new(StimulusKind::Reassurance, 1.0, Origin::Role));
        }
        for index in 0..self.near.len() {
            self.perceive(self.near[index], slot);
        }
        for hazard in self.senses.hazards {
            self.stimuli.extend(threat_of(
                hazard,
                mesh,
                people.bodies.spot[slot],
                people.bodies.position[slot],
            ));
        }
        self.stimuli.extend(self.senses.press.threat(&people.bodies, slot));
        self.senses.personal.add_to(&mut self.stimuli, slot, people);
        &self.stimuli
    }

    /// Of several sources of one kind and origin only the strongest is perceived, so that ten
    /// stewards are not ten times one, and the stimuli stay few.
    #[inline]
    fn perceive(&mut self, Cluster { sources, extent }: Cluster, slot: usize) {
        let Senses { people, crowd_traits, walls, .. } = self.senses;
        let (here, Source { stimulus: sample, audience, .. }) =
            (people.bodies.position[slot], &sources[0]);
        let in_space = walls.sheet().in_space(here);
        let least_gap = extent.gap(in_space, in_space);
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
        let first = if is_event { self.stimuli.len().saturating_sub(1) } else { 0 };
        let rival = (first..self.stimuli.len()).find(|&n| is_rival(&self.stimuli[n]));
        // The stronger wins, and of equals the nearer. Nothing as weak as 0 is perceived.
        let mut best =
            rival.map_or((0.0, 0.0), |n| (self.stimuli[n].strength, -gap(&self.stimuli[n])));
        let rank = |strength: f32, gap: f32, radius| (strength * fade(gap.sqrt(), radius), -gap);
        if sources.len() > 1 && rank(extent.strength, least_gap, extent.radius) <= best {
            return;
        }
        let mut winner = None;
        for Source { stimulus, radius, .. } in sources {
            let radius = stimulus.place.map_or(f32::MAX, |_| *radius);
            let ranked = rank(stimulus.strength, gap(stimulus), radius);
            if ranked > best
                && stimulus.by.is_none_or(|(id, _)| id != people.id[slot])
                && stimulus.place.is_none_or(|place| walls.in_sight(here, place.0))
            {
                (best, winner) = (ranked, Some(stimulus));
            }
        }
        match (winner.map(|stimulus| Stimulus { strength: best.0, ..*stimulus }), rival) {
            (Some(perceived), Some(n)) => self.stimuli[n] = perceived,
            (perceived, _) => self.stimuli.extend(perceived),
        }
    }
}
