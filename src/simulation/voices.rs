//! People as sources of stimuli: by their role, by their side, and by what they do.

use rayon::prelude::*;

use super::World;
use crate::crowd::Part;
use crate::crowd::columns::{InBatches, LIGHT_BATCH, Slot};
use crate::perception::{Audience, Source};
use crate::terms::{Origin, Place, Role, Stimulus, StimulusKind};

// How people act on those near them, as strength and radius in metres. All are our choices.
const STEWARD: (f32, f32) = (1.0, 5.0);
const AGITATOR: (f32, f32) = (0.5, 5.0);
/// Enough to keep a default person's anger simmering just below the level at which it advances.
const OPPONENT: (f32, f32) = (0.08, 8.0);
/// Metres within which an act is perceived, unless its event says otherwise.
pub(crate) const ACT_RADIUS: f32 = 4.0;

impl World {
    /// Adds the sources with like ones together, and each kind in the order of the slots.
    pub(super) fn sound_people(&self, sources: &mut Vec<Source>) {
        let parts = &self.setup.parts;
        for (role, kind, reach) in [
            (Role::Steward, StimulusKind::Reassurance, STEWARD),
            (Role::Agitator, StimulusKind::Provocation, AGITATOR),
        ] {
            if parts.iter().any(|part| part.role == role) {
                let source =
                    |slot| self.source(slot, kind, reach, Origin::Role, Audience::Everyone);
                sources
                    .extend(self.upright(|slot, part| (part.role == role).then(|| source(slot))));
            }
        }
        if parts.iter().any(|part| !part.opposes.is_empty()) {
            self.sound_opponents(sources);
        }
        if !self.setup.mind.acts.is_empty() {
            sources.extend(self.upright(|slot, _| self.act_of(slot)));
        }
    }

    fn sound_opponents(&self, sources: &mut Vec<Source>) {
        let mut is_faced = vec![false; self.setup.parts.len()];
        for &side in self.setup.parts.iter().flat_map(|part| &part.opposes) {
            is_faced[usize::from(side)] = true;
        }
        let mut faced = self.upright(|slot, part| {
            is_faced[usize::from(part.side)].then_some((part.side, slot as Slot))
        });
        faced.par_sort_unstable();
        sources.par_extend(faced.into_par_iter().in_batches(LIGHT_BATCH).map(|(side, slot)| {
            let (kind, foes) = (StimulusKind::Provocation, Audience::Opposing(side));
            self.source(slot as usize, kind, OPPONENT, Origin::Opponent, foes)
        }));
    }

    fn act_of(&self, slot: usize) -> Option<Source> {
        let act = self.conduct.showing.acts[slot]?;
        let audience = act.target.map_or(Audience::Everyone, Audience::Person);
        let reach = (act.strength, ACT_RADIUS);
        let mut done = self.source(slot, act.kind.taken_as, reach, Origin::Act, audience);
        (done.stimulus.act, done.stimulus.about) = (Some(act.kind), act.about);
        Some(done)
    }

    /// What `choose` gives for those who are present and not down.
    fn upright<T: Send>(&self, choose: impl Fn(usize, &Part) -> Option<T> + Sync) -> Vec<T> {
        self.people.select(|slot| {
            let part = &self.setup.parts[self.people.crowd[slot] as usize];
            choose(slot, part).filter(|_| !self.wayfinding.is_down(slot))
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
    pub(super) fn sent_by(&self, slot: usize, stimulus: Stimulus) -> Stimulus {
        Stimulus {
            place: Some(Place(self.people.bodies.position[slot])),
            by: Some((self.people.id[slot], self.people.crowd[slot])),
            shown: self.conduct.showing.expressions[slot],
            ..stimulus
        }
    }
}
