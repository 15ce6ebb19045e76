//! The default mind: states and appraisals in pleasure, arousal and dominance. It remembers only
//! what it has grown used to, and where its last fright and offence came from.
//!
//! Every constant here is our choice.

mod space;

use std::ops::Mul;

use glam::Vec3;

use super::cast::NoSettings;
use super::disposition::{Disposition, EVOKING, soothed};
use super::everyday::Bearings;
use super::{Cast, Mind, Misfit, Perception, Profile, Response, Situation, Temperament, everyday};
use crate::emotion::perception::Ambience;
use crate::terms::{Action, Emotions, Vector};

/// The share of the gap to the neighbours' feeling that is closed in a second.
const CATCHING: f32 = 1.25;
/// The most of that gap closed in one tick, which keeps a high contagion stable.
const MOST_CAUGHT: f32 = 0.8;
/// The share of its effect that a stimulus loses once it is wholly familiar.
const NUMBING: f32 = 0.5;
/// Seconds of a full stimulus in which habituation goes 63% of the way.
const HABITUATING: f32 = 30.0;
/// Seconds without it in which habituation falls by 63%.
const RECOVERING: f32 = 60.0;
/// The share of default people who freeze before they flee; neuroticism of 1 doubles it.
const FREEZERS: f32 = 0.08;
/// Seconds for which they do, at the least and the most.
const FREEZE: [f32; 2] = [2.0, 5.0];
/// A state shorter than this is rest. Decay alone would end in subnormal numbers, which are slow.
const NEGLIGIBLE: f32 = 1e-6;

pub(crate) struct Pad;

#[derive(Clone, Copy)]
pub(crate) struct Traits {
    disposition: Disposition,
    /// Seconds for which a startling threat freezes it; mostly 0.
    freezes_for: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Memory {
    /// How used it is to the cause of each emotion, from 0 to 1.
    habituation: Emotions,
    bearings: Bearings,
    startled_at: f32,
}

impl Mind for Pad {
    const NAME: &'static str = "pad";
    const SUMMARY: &'static str =
        "Pleasure, arousal and dominance, with habituation: the fast default";

    type Vector = [f32; 3];
    type Traits = Traits;
    type Memory = Memory;

    fn new(cast: &Cast) -> Result<Self, Misfit> {
        cast.crowds(|NoSettings {}| Ok(()))?;
        cast.events(|NoSettings {}| Ok(()))?;
        Ok(Self)
    }

    fn person(&self, profile: &Profile) -> (Traits, Memory) {
        let mut chance = profile.chance();
        let freezes = chance.unit() < FREEZERS * (1.0 + profile.personality.neuroticism);
        let traits = Traits {
            disposition: Disposition::new(profile),
            freezes_for: if freezes { chance.between(FREEZE[0], FREEZE[1]) } else { 0.0 },
        };
        let memory = Memory {
            habituation: Emotions::CALM,
            bearings: Bearings::default(),
            startled_at: f32::NEG_INFINITY,
        };
        (traits, memory)
    }

    #[inline]
    fn appraise(
        &self,
        seen: &Perception,
        traits: &Traits,
        state: [f32; 3],
        memory: &mut Memory,
    ) -> [f32; 3] {
        if memory.bearings.is_startled(seen) {
            memory.startled_at = seen.time();
        }
        memory.bearings.note(seen);
        let (disposition, mut exposure, mut reassurance) =
            (&traits.disposition, Emotions::CALM, 0.0);
        for stimulus in seen.stimuli {
            match stimulus.kind.evokes() {
                Some(emotion) => exposure = exposure + Emotions::only(emotion, stimulus.strength),
                None => reassurance += stimulus.strength,
            }
        }
        let weigh = |sensitivity, used| sensitivity * (1.0 - NUMBING * used);
        let weights = disposition.sensitivity.zip(memory.habituation, weigh);
        let mut change = (exposure * (EVOKING * seen.seconds())).zip(weights, f32::mul);
        memory.habituate(exposure, seen.seconds());
        if reassurance > 0.0 {
            change = change + soothed(self.emotions(state), reassurance * seen.seconds());
        }
        let caught = seen.ambience.map_or(Vec3::ZERO, |ambience| {
            catch(ambience, disposition, state.into(), seen.seconds())
        });
        (space::point(change) + caught).into()
    }

    #[inline]
    fn maintain(&self, state: [f32; 3], appraisal: [f32; 3], temperament: Temperament) -> [f32; 3] {
        let length_squared = state.dot(state);
        if length_squared < NEGLIGIBLE * NEGLIGIBLE {
            return if appraisal.dot(appraisal) < NEGLIGIBLE * NEGLIGIBLE {
                [0.0; 3]
            } else {
                bounded(appraisal)
            };
        }
        // The part of the appraisal that would lengthen the state counts less as the state nears 1.
        // The rest counts in full, so a new cause can still turn a saturated feeling into another.
        let level = space::mixture(state.into()).intensity();
        let saturation = (appraisal.dot(state) * level * level / length_squared).clamp(0.0, 0.5);
        bounded(appraisal.plus(state, temperament.keeps - saturation))
    }

    #[inline]
    fn behave(
        &self,
        situation: &Situation,
        traits: &Traits,
        _: [f32; 3],
        memory: &Memory,
    ) -> Response {
        let now = situation.time();
        let mut intent = memory.bearings.intent(situation);
        if intent.action == Action::Flee && now - memory.startled_at < traits.freezes_for {
            intent.action = Action::Freeze;
        }
        Response::new(intent, everyday::expression(situation, traits.disposition.expressiveness))
    }

    #[inline]
    fn emotions(&self, state: [f32; 3]) -> Emotions {
        space::mixture(state.into()).map(|level| if level < 1.0 { level } else { 1.0 })
    }

    fn vector(&self, emotions: Emotions) -> [f32; 3] {
        space::point(emotions).into()
    }

    fn limit(&self, state: [f32; 3]) -> [f32; 3] {
        self.vector(self.emotions(state))
    }

    fn describe(&self, _: &Traits, state: [f32; 3], memory: &Memory) -> Vec<(String, String)> {
        let axes = ["pleasure", "arousal", "dominance"].into_iter().zip(state);
        let familiar = ["threat", "provocation", "delight", "loss"]
            .into_iter()
            .zip(memory.habituation.to_array());
        let familiar = familiar.filter(|&(_, level)| level >= 0.005);
        axes.map(|(axis, value)| (axis.to_owned(), format!("{value:+.2}")))
            .chain(familiar.map(|(cause, level)| {
                (format!("used to {cause}"), format!("{:.0}%", 100.0 * level))
            }))
            .collect()
    }
}

impl Memory {
    #[inline]
    fn habituate(&mut self, exposure: Emotions, seconds: f32) {
        self.habituation = self.habituation.zip(exposure, |used, exposure| {
            let exposure = if exposure < 1.0 { exposure } else { 1.0 };
            let rate = exposure * (1.0 - used) / HABITUATING - (1.0 - exposure) * used / RECOVERING;
            let next = used + seconds * rate;
            if next > NEGLIGIBLE { next } else { 0.0 }
        });
    }
}

/// Appraises the neighbours' feeling. Moving towards their mean carries a wave and creates nothing.
/// Contagion above 1 also amplifies, in step with fading: at 2 the two cancel, whatever the half-life.
#[inline]
fn catch(ambience: Ambience, disposition: &Disposition, state: Vec3, seconds: f32) -> Vec3 {
    let theirs = space::point(ambience.emotions);
    let attention = disposition.openness * ambience.presence * seconds;
    let closing = (CATCHING * ambience.contagion * attention).min(MOST_CAUGHT);
    (theirs - state) * closing
        + theirs * (disposition.fading * (ambience.contagion - 1.0).max(0.0) * attention)
}

/// Shortens a state until no emotion in it exceeds 1. Limiting each axis instead would turn it.
#[inline(always)]
fn bounded(state: [f32; 3]) -> [f32; 3] {
    // No emotion is more than 2.5 times the length of a state that holds it.
    if state.dot(state) < 0.16 {
        return state;
    }
    let level = space::mixture(state.into()).intensity();
    // A state far from all four emotions reads as little, however long it is.
    if level <= 1.0 && state.dot(state) <= 4.0 {
        return state;
    }
    state.times(1.0 / level.max(state.dot(state).sqrt() / 2.0))
}
