//! What reaches each person's senses. Reads the sources that are active, the walls and the bodies;
//! gives stimuli, and the mood of the neighbours. Nothing here passes through a wall.

mod emitters;
mod manifestations;
mod sources;
#[cfg(test)]
mod tests;

use std::ops::Range;

use glam::Vec2;

use crate::floor::routes::{Mesh, Spot};
use crate::floor::walls::Walls;
use crate::people::People;
use crate::people::bodies::Bodies;
use crate::setup::{Audience, CrowdTraits};
use crate::space::hazard::{ActiveHazard, HAZARD_RANGE};
use crate::space::nearest::Neighbourhood;
use crate::terms::{Emotions, Expression, Origin, Place, Stimulus, StimulusKind};
pub(crate) use emitters::Emitters;
pub(crate) use manifestations::Manifestations;
use sources::Cluster;
pub(crate) use sources::{Source, Sources};

/// Pressure, from 0 to 1, above which being pressed begins to frighten (our choice).
const BEARABLE_PRESSURE: f32 = 0.4;

/// People per m² from which it does, and at which it does in full (our choice).
const HEMMED_IN: [f32; 2] = [4.5, 6.5];

/// The same for someone who is trying to get on, though nobody shoves (our choice). It starts above
/// the density of a calm queue that moves.
const WEDGED: [f32; 2] = [6.3, 9.3];

/// The strength of the threat that the greatest pressure is (our choice).
const CRUSH_STRENGTH: f32 = 0.5;

/// The share of a source that is perceived at `distance`.
#[inline]
fn fade(distance: f32, radius: f32) -> f32 {
    (2.0 - 2.0 * distance / radius).clamp(0.0, 1.0)
}

/// How far being pressed frightens someone, from 0 to 1. It takes a crowd with no way out of it, and
/// one's own pushing does not count: or a few people at a locked door would scare each other for good.
#[inline]
fn pressed(bodies: &Bodies, slot: usize) -> f32 {
    let (density, wish) = (bodies.density[slot], bodies.wish[slot]);
    if density <= HEMMED_IN[0] {
        return 0.0;
    }
    let ramp = |value: f32, [from, to]: [f32; 2]| ((value - from) / (to - from)).clamp(0.0, 1.0);
    let shoved = ramp(bodies.pressure[slot], [BEARABLE_PRESSURE, 1.0]) * ramp(density, HEMMED_IN);
    let wedged = if wish.speed > 0.0 { ramp(density, WEDGED) } else { 0.0 };
    shoved.max(wedged) * (1.0 - wish.push)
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
    pub people: &'a People,
    pub crowd_traits: &'a [CrowdTraits],
    pub walls: &'a Walls,
    pub mesh: &'a Mesh,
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
        let Senses { people, crowd_traits, .. } = self.senses;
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
            .fold((Vec2::MAX, Vec2::MIN), |(min, max), &p| (min.min(p), max.max(p)));
        let clusters = self.senses.sources.reaching(min, max);
        self.near.extend(clusters.filter(|cluster| concerns(cluster.sources[0].audience)));
    }

    /// All that one of the slots last turned to perceives.
    #[inline]
    pub fn stimuli(&mut self, slot: usize) -> &[Stimulus] {
        let Senses { people, mesh, .. } = self.senses;
        self.stimuli.clear();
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
        let pressed = pressed(&people.bodies, slot);
        if pressed > 0.0 {
            self.stimuli.push(Stimulus::new(
                StimulusKind::Threat,
                CRUSH_STRENGTH * pressed,
                Origin::Crush,
            ));
        }
        &self.stimuli
    }

    /// Of several sources of one kind and origin only the strongest is perceived, so that ten
    /// stewards are not ten times one, and the stimuli stay few.
    #[inline]
    fn perceive(&mut self, Cluster { sources, extent }: Cluster, slot: usize) {
        let Senses { people, crowd_traits, walls, .. } = self.senses;
        let (here, Source { stimulus: sample, audience, .. }) =
            (people.bodies.position[slot], &sources[0]);
        let least_gap = extent.gap(here, here);
        if least_gap >= extent.radius * extent.radius
            || !audience.includes(people.id[slot], people.crowd[slot], crowd_traits)
        {
            return;
        }
        let gap = |stimulus: &Stimulus| {
            stimulus.place.map_or(0.0, |place| place.0.distance_squared(here))
        };
        let is_rival =
            |other: &Stimulus| other.origin == sample.origin && other.kind == sample.kind;
        let rival = self.stimuli.iter().position(is_rival);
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

/// The feeling that a person sees around it: its neighbours' states, as one event to appraise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ambience {
    /// The neighbours' expressions, averaged by closeness and expressiveness.
    pub emotions: Emotions,
    /// How present they are: 1 in any company, less when the only ones are far off.
    pub presence: f32,
    /// The scene's `contagion`: 1 by default; well above 1, feeling should feed itself.
    pub contagion: f32,
}

impl Ambience {
    /// What one person sees, if anyone is near; and how many neighbours that is.
    #[inline]
    pub(crate) fn around(
        slot: usize,
        near: Neighbourhood,
        shown: &[Expression],
        contagion: f32,
    ) -> (Option<Self>, u64) {
        let (mut sum, mut total, mut count) = (Emotions::CALM, 0.0, 0);
        for (other, closeness) in near.padded(slot) {
            let weight = closeness * shown[other].expressiveness;
            (sum, total, count) = (
                sum + shown[other].emotions * weight,
                total + weight,
                count + u64::from(closeness > 0.0),
            );
        }
        (
            (total > 0.0).then(|| Self {
                emotions: sum * (1.0 / total),
                presence: total.min(1.0),
                contagion,
            }),
            count,
        )
    }
}
