//! Who and what gives off stimuli on one tick: events, and people by their role, side and acts.

use rayon::prelude::*;

use super::sources::Source;
use crate::emotion::behaviour::Acts;
use crate::people::People;
use crate::people::columns::{InBatches, LIGHT_BATCH, Slot};
use crate::setup::{Audience, CrowdTraits, Emitter, Signal};
use crate::terms::{
    ACT_RADIUS, ATTACKER_RADIUS, ActKind, Expression, Origin, Place, Role, Stimulus, StimulusKind,
};

// How people act on those near them, as strength and radius in metres. All are our choices.
const STEWARD: (f32, f32) = (1.0, 5.0);
const AGITATOR: (f32, f32) = (0.5, 5.0);
const ATTACKER: (f32, f32) = (1.0, ATTACKER_RADIUS);
/// Enough to keep a default person's anger simmering just below the level at which it advances.
const OPPONENT: (f32, f32) = (0.08, 8.0);

/// People as they were seen at the end of the last tick.
pub(crate) struct Emitters<'a> {
    pub people: &'a People,
    pub crowd_traits: &'a [CrowdTraits],
    pub expressions: &'a [Expression],
    /// Empty under a mind that has no acts.
    pub acts: &'a Acts,
    /// Whether a slot is in the mood for an act.
    pub can_do: &'a (dyn Fn(usize, &ActKind) -> bool + Sync),
}

impl Emitters<'_> {
    /// Adds the signal of event number `event`: once, or once for each person who carries it.
    pub fn add_event(&self, event: usize, signal: &Signal, sources: &mut Vec<Source>) {
        let stimulus = Stimulus {
            act: signal.act,
            ..Stimulus::new(signal.kind, signal.intensity, Origin::Event(event as u32))
        };
        let source =
            |stimulus| Source { stimulus, radius: signal.radius, audience: signal.audience };
        match &signal.emitter {
            Emitter::Everywhere => sources.push(source(stimulus)),
            Emitter::Point(p) => {
                sources.push(source(Stimulus { place: Some(Place(*p)), ..stimulus }))
            }
            Emitter::People(who) => {
                let slots = self.people.slots_of(who).into_iter().map(|slot| slot as usize);
                let able = slots
                    .filter(|&slot| !self.people.bodies.is_down(slot))
                    .filter(|&slot| signal.act.is_none_or(|act| (self.can_do)(slot, act)));
                sources.extend(able.map(|slot| source(self.sent_by(slot, stimulus))));
            }
        }
    }

    /// Adds people as sources, with like ones together, and each kind in the order of the slots.
    pub fn add_people(&self, sources: &mut Vec<Source>) {
        let crowds = self.crowd_traits;
        for (role, kind, reach, origin) in [
            (Role::Steward, StimulusKind::Reassurance, STEWARD, Origin::Role),
            (Role::Agitator, StimulusKind::Provocation, AGITATOR, Origin::Role),
            (Role::Attacker, StimulusKind::Threat, ATTACKER, Origin::Attacker),
        ] {
            if crowds.iter().any(|crowd| crowd.role == role) {
                let source = |slot| self.source(slot, kind, reach, origin, Audience::Everyone);
                sources
                    .extend(self.upright(|slot, crowd| (crowd.role == role).then(|| source(slot))));
            }
        }
        if crowds.iter().any(|crowd| !crowd.opposes.is_empty()) {
            self.add_opponents(sources);
        }
        if !self.acts.is_empty() {
            sources.extend(self.upright(|slot, _| self.act_of(slot)));
        }
    }

    fn add_opponents(&self, sources: &mut Vec<Source>) {
        let mut is_faced = vec![false; self.crowd_traits.len()];
        for &side in self.crowd_traits.iter().flat_map(|crowd| &crowd.opposes) {
            is_faced[usize::from(side)] = true;
        }
        let mut faced = self.upright(|slot, crowd| {
            is_faced[usize::from(crowd.side)].then_some((crowd.side, slot as Slot))
        });
        faced.par_sort_unstable();
        sources.par_extend(faced.into_par_iter().in_batches(LIGHT_BATCH).map(|(side, slot)| {
            let (kind, foes) = (StimulusKind::Provocation, Audience::Opposing(side));
            self.source(slot as usize, kind, OPPONENT, Origin::Opponent, foes)
        }));
    }

    fn act_of(&self, slot: usize) -> Option<Source> {
        let act = self.acts.of(slot)?;
        let audience = act.target.map_or(Audience::Everyone, Audience::Person);
        let reach = (act.strength, ACT_RADIUS);
        let mut done = self.source(slot, act.kind.taken_as, reach, Origin::Act, audience);
        (done.stimulus.act, done.stimulus.about) = (Some(act.kind), act.about);
        Some(done)
    }

    /// What `choose` gives for those who are present and not down.
    fn upright<T: Send>(&self, choose: impl Fn(usize, &CrowdTraits) -> Option<T> + Sync) -> Vec<T> {
        self.people.select(|slot| {
            let crowd = &self.crowd_traits[self.people.crowd[slot] as usize];
            choose(slot, crowd).filter(|_| !self.people.bodies.is_down(slot))
        })
    }

    fn source(
        &self,
        slot: usize,
        kind: StimulusKind,
        (strength, radius): (f32, f32),
        origin: Origin,
        audience: Audience,
    ) -> Source {
        Source {
            stimulus: self.sent_by(slot, Stimulus::new(kind, strength, origin)),
            radius,
            audience,
        }
    }

    /// A stimulus as it comes from one person.
    fn sent_by(&self, slot: usize, stimulus: Stimulus) -> Stimulus {
        Stimulus {
            place: Some(Place(self.people.bodies.position[slot])),
            by: Some((self.people.id[slot], self.people.crowd[slot])),
            shown: self.expressions[slot],
            ..stimulus
        }
    }
}
