//! How near each threatening event and hazard came to frightening one person.

use super::tick::Tick;
use crate::analysis::explain::account::Cause;
use crate::analysis::explain::naming::name;
use crate::emotion::perception::Source;
use crate::space::hazard::HAZARD_RANGE;
use crate::terms::{Origin, PersonId, StimulusKind};
use crate::world::World;

/// The most threats that are told of: the latest.
const MOST_TOLD: usize = 5;

/// How far a threat got. Each variant is further than the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Reach {
    /// Its event is for another crowd, or is the person's own doing.
    NotMeant,
    /// The metres by which it fell short, as a number below 0.
    TooFar(f32),
    BehindWall,
    OnAnotherStorey,
    /// It was perceptible, but only this leader's appraisal counted.
    MissedBy(PersonId),
    /// It was perceived, and the mind made no fear of it.
    Shrugged,
    /// Its strength as it reached the person's state.
    Felt(f32),
}

/// Each threat, in order of first sight, with the furthest that it got.
#[derive(Default)]
pub(super) struct Threats(Vec<(Origin, Reach)>);

impl Threats {
    pub fn note(&mut self, tick: &Tick, sources: &[Source]) {
        let (env, bodies) = (&tick.world.env, &tick.world.people.bodies);
        for source in sources {
            if source.stimulus.kind == StimulusKind::Threat
                && matches!(source.stimulus.origin, Origin::Event(_) | Origin::Attacker)
            {
                self.record(tick, source.stimulus.origin, obstacle(tick, source));
            }
        }
        for hazard in &env.hazards {
            let spare = HAZARD_RANGE
                - hazard.gap(env.mesh(), bodies.spot[tick.slot], bodies.position[tick.slot]);
            let obstacle = if spare.is_finite() { Reach::TooFar(spare) } else { Reach::BehindWall };
            self.record(
                tick,
                Origin::Hazard(hazard.hazard as u32),
                (spare <= 0.0).then_some(obstacle),
            );
        }
    }

    fn record(&mut self, tick: &Tick, origin: Origin, obstacle: Option<Reach>) {
        let felt = strength_felt(tick, origin);
        let is_heard = tick.appraisals.iter().any(|&(sender, ..)| sender == tick.slot);
        let reach = match obstacle {
            _ if felt > 0.0 => Reach::Felt(felt),
            Some(obstacle) => obstacle,
            None if is_heard => Reach::Shrugged,
            None => Reach::MissedBy(tick.world.people.id[tick.world.groups.leader_of(tick.slot)]),
        };
        match self.0.iter_mut().find(|(other, _)| *other == origin) {
            Some((_, furthest)) if reach > *furthest => *furthest = reach,
            Some(_) => {}
            None => self.0.push((origin, reach)),
        }
    }

    pub fn tell(&self, world: &World) -> Vec<String> {
        if self.0.is_empty() {
            return vec!["There has been no threatening event or hazard in its time.".into()];
        }
        let tell = |&(origin, reach): &(Origin, Reach)| {
            let threat = name(Cause::Stimulus(origin, None), world);
            match reach {
                Reach::NotMeant => format!("It is not among those whom {threat} concerns."),
                Reach::TooFar(spare) => {
                    format!("It stayed at least {:.1} m beyond the reach of {threat}.", spare.abs())
                }
                Reach::BehindWall => format!("A wall kept {threat} from it."),
                Reach::OnAnotherStorey => {
                    format!("It was not on the same storey as {threat}, and out of its sight.")
                }
                Reach::MissedBy(leader) => format!(
                    "It was within reach of {threat}, but only its leader's appraisal counted, and person {leader} made nothing of that."
                ),
                Reach::Shrugged => format!(
                    "It was within reach of {threat}, but its mind saw nothing to fear in that."
                ),
                Reach::Felt(strength) => format!(
                    "It felt {threat}, at no more than {:.0}% of a full event.",
                    100.0 * strength
                ),
            }
        };
        self.0[self.0.len().saturating_sub(MOST_TOLD)..].iter().map(tell).collect()
    }
}

/// What keeps the person from perceiving a source, if anything does.
fn obstacle(&Tick { world, slot, .. }: &Tick, source: &Source) -> Option<Reach> {
    let (id, here) = (world.people.id[slot], world.people.bodies.position[slot]);
    let is_own = source.stimulus.by.is_some_and(|(by, _)| by == id);
    if is_own
        || !source.audience.includes(id, world.people.crowd[slot], &world.env.setup.crowd_traits)
    {
        return Some(Reach::NotMeant);
    }
    let there = source.stimulus.place?.0;
    let spare = source.radius - world.env.sheet().distance(here, there);
    if spare <= 0.0 {
        return Some(Reach::TooFar(spare));
    }
    let [own, its] = [here, there].map(|p| world.env.sheet().storey_at(p));
    let hidden = if own == its { Reach::BehindWall } else { Reach::OnAnotherStorey };
    (!world.env.walls.in_sight(here, there)).then_some(hidden)
}

/// A threat's strength in all the appraisals that reach the person and make fear of it.
fn strength_felt(tick: &Tick, origin: Origin) -> f32 {
    let effects = tick
        .appraisals
        .iter()
        .flat_map(|(_, weight, probe)| probe.stimuli.iter().map(move |effect| (weight, effect)));
    let frightening =
        effects.filter(|(_, effect)| effect.stimulus.origin == origin && effect.raises.fear > 0.0);
    frightening.map(|(weight, effect)| weight * effect.stimulus.strength).sum()
}
