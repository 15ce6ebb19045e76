//! One person's appraisal system on one tick: what it is shown, and running it, whole or in parts.

use crate::emotion::architecture::routing::Channels;
use crate::emotion::minds::{Ambience, Mind, Moment, Perception, Temperament};
use crate::emotion::perception::Impression;
use crate::emotion::perception::panic::{Evidence, Exposure};
use crate::emotion::phases::Surroundings;
use crate::emotion::probe::{Probe, StimulusEffect};
use crate::setup::Communication;
use crate::terms::{Emotion, Emotions, Purpose, Stimulus, Vector};

pub(super) struct Appraiser<'a, M: Mind> {
    pub mind: &'a M,
    pub around: &'a Surroundings<'a>,
    pub channels: &'a Channels<'a>,
    pub slot: usize,
    pub traits: &'a M::Traits,
    pub state: &'a M::Vector,
    pub felt: &'a Emotions,
}

/// What a person makes of its neighbours. It is nothing, unless states are communicated.
#[derive(Default)]
pub(super) struct Company {
    pub ambience: Option<Ambience>,
    evidence: Evidence,
}

impl<M: Mind> Appraiser<'_, M> {
    /// The faces round it, where states are communicated.
    #[inline(always)]
    pub fn impression(&self, memory: &M::Memory) -> Impression {
        self.around.faces.impression(self.slot, self.sympathy(memory))
    }

    /// What it makes of them.
    #[inline(always)]
    pub fn take_in(
        &self,
        impression: Impression,
        stimuli: &[Stimulus],
        exposure: &mut Exposure,
    ) -> Company {
        let Channels { contagion, seconds, .. } = *self.channels;
        let evidence =
            exposure.weigh(contagion * impression.frightened, stimuli, self.felt.fear, seconds);
        let panic = evidence.strength();
        let danger = (panic > 0.0).then(|| self.around.faces.danger_near(self.slot)).flatten();
        Company { ambience: impression.ambience(contagion, panic, danger), evidence }
    }

    #[inline(always)]
    pub fn appraise(
        &self,
        stimuli: &[Stimulus],
        ambience: Option<Ambience>,
        memory: &mut M::Memory,
    ) -> M::Vector {
        self.mind.appraise(
            &Perception { stimuli, ambience, moment: self.moment() },
            self.traits,
            *self.state,
            memory,
        )
    }

    /// Lets a tick pass for someone who perceives nothing, if its appraisal is known to come to nothing,
    /// and gives the number of faces round it. `blank` is by batch of slots, or empty if faces are not read.
    #[inline(always)]
    pub fn sleep(
        &self,
        memory: &M::Memory,
        exposure: &mut Exposure,
        blank: &[bool],
    ) -> Option<u64> {
        self.mind.is_idle(&self.moment(), self.traits, memory).then_some(())?;
        if blank.is_empty() {
            return Some(0);
        }
        self.state.as_ref().iter().fold(true, |is, &level| is & (level == 0.0)).then_some(())?;
        let faces = self.around.faces.count_if_blank(self.slot, blank)?;
        exposure.weigh(0.0, &[], self.felt.fear, self.channels.seconds);
        Some(faces)
    }

    /// Whether the wiring spares an appraisal that would come to nothing.
    #[inline(always)]
    pub fn is_skipped(&self, stimuli: &[Stimulus], company: &Company, memory: &M::Memory) -> bool {
        self.channels.wiring.skips_idle
            && stimuli.is_empty()
            && company.ambience.is_none()
            && self.mind.is_idle(&self.moment(), self.traits, memory)
    }

    #[inline(always)]
    fn moment(&self) -> Moment<'_> {
        Moment {
            crowd_state: &self.around.crowd_state,
            slot: self.slot,
            purpose: Purpose::Appraisal,
        }
    }

    /// Appraises each thing by itself, on a copy of the memory.
    pub fn probe(
        &self,
        stimuli: &[Stimulus],
        memory: &M::Memory,
        mut exposure: Exposure,
        temperament: Temperament,
    ) -> Probe {
        let mind = self.mind;
        let unprompted = self.appraise(&[], None, &mut memory.clone());
        let alone = |stimuli: &[_], ambience| {
            self.appraise(stimuli, ambience, &mut memory.clone()).plus(unprompted, -1.0)
        };
        let change = |state, appraisal| {
            let felt_after =
                |appraisal| mind.emotions(mind.maintain(state, appraisal, temperament));
            felt_after(appraisal) - felt_after(M::Vector::ZERO)
        };
        // A stimulus is not weighed in this person's state, since others may receive the appraisal.
        let terrified = mind.vector(Emotions::only(Emotion::Fear, 1.0));
        let effect = |&stimulus| {
            let appraisal = alone(&[stimulus], None);
            let soothes = (-change(terrified, appraisal).fear).max(0.0);
            StimulusEffect { stimulus, raises: change(M::Vector::ZERO, appraisal), soothes }
        };
        let Company { ambience, evidence } = match self.channels.wiring.communication {
            Communication::States => self.take_in(self.impression(memory), stimuli, &mut exposure),
            _ => Company::default(),
        };
        let caught =
            change(*self.state, alone(&[], ambience.map(|whole| Ambience { panic: 0.0, ..whole })));
        let faces = |_| self.around.faces.around(self.slot, self.sympathy(memory));
        Probe {
            unprompted: change(*self.state, unprompted),
            caught,
            panic: change(*self.state, alone(&[], ambience)).fear - caught.fear,
            evidence,
            faces: ambience.map_or_else(Vec::new, faces),
            stimuli: stimuli.iter().map(effect).collect(),
            ..Probe::default()
        }
    }

    /// How far it feels with another slot.
    #[inline(always)]
    fn sympathy(&self, memory: &M::Memory) -> impl Fn(usize) -> f32 {
        let people = self.around.crowd_state.people;
        // With nothing that could panic, the look-ups vanish for a mind that does not use them.
        move |other| {
            let (id, crowd) = (people.id.get(other).copied(), people.crowd.get(other).copied());
            self.mind.sympathy(self.traits, memory, id.unwrap_or(0), crowd.unwrap_or(0))
        }
    }
}
