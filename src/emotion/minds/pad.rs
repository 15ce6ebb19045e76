//! The default mind. It keeps the four everyday emotions, and pleasure, arousal and dominance follow
//! from them: three numbers cannot hold four emotions apart. It remembers only what it has grown used
//! to, and where its last fright and offence came from.
//!
//! Every constant here is our choice, unless it has a source.

use glam::Vec4;

use super::affect::{Affect, Change};
use super::cast::NoSettings;
use super::context::SLOW_TICK;
use super::disposition::Disposition;
use super::everyday::Bearings;
use super::nodes::{NOTICEABLE, rested_all, settle_all};
use super::{
    Cast, Mind, Misfit, Moment, Perception, Profile, Response, Situation, Temperament, everyday,
};
use crate::terms::{Action, Emotions, Reading, Vector};

/// The pleasure, arousal and dominance of fear, anger, joy and sadness, each scaled to a length of 1.
/// They are Mehrabian's ratings as GAMYGDALA (Popescu, Broekens and van Someren) lists them:
/// (-.64, .60, -.43), (-.51, .59, .25) and (.76, .48, .35). Sadness (-.63, -.27, -.33) is our choice.
const DIRECTIONS: [[f32; 3]; 4] = [
    [-0.655, 0.614, -0.440],
    [-0.623, 0.720, 0.305],
    [0.788, 0.498, 0.363],
    [-0.828, -0.355, -0.434],
];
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
    const SLEEPS: bool = true;

    type Vector = Affect<4>;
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

    #[inline(always)]
    fn appraise(
        &self,
        seen: &Perception,
        traits: &Traits,
        state: Affect<4>,
        memory: &mut Memory,
    ) -> Affect<4> {
        if memory.bearings.is_startled(seen) {
            memory.startled_at = seen.time();
        }
        memory.bearings.note(seen);
        let (mut evoked, mut exposure) = (Change::default(), Emotions::CALM);
        for stimulus in seen.stimuli {
            evoked = evoked + traits.disposition.evoked(stimulus, seen.seconds());
            if let Some(emotion) = stimulus.kind.evokes() {
                exposure = exposure + Emotions::only(emotion, stimulus.strength);
            }
        }
        evoked.rise =
            Emotions::of(evoked.rise.lanes() * (1.0 - NUMBING * memory.habituation.lanes()));
        if !seen.stimuli.is_empty() {
            memory.habituate(exposure, seen.seconds());
        } else if memory.recovers(seen) {
            memory.habituate(Emotions::CALM, SLOW_TICK);
        }
        let Change { rise, easing } =
            evoked + traits.disposition.caught(seen, self.emotions(state));
        Affect { levels: rise.to_array(), easing }
    }

    #[inline]
    fn is_idle(&self, moment: &Moment, _: &Traits, memory: &Memory) -> bool {
        !memory.recovers(moment)
    }

    #[inline]
    fn maintain(
        &self,
        state: Affect<4>,
        appraisal: Affect<4>,
        temperament: Temperament,
    ) -> Affect<4> {
        let felt = Emotions::from(state.levels);
        let push = Change { rise: appraisal.levels.into(), easing: appraisal.easing }.net(felt);
        self.vector(settle_all(felt, push, temperament.keeps))
    }

    #[inline(always)]
    fn behave(
        &self,
        situation: &Situation,
        traits: &Traits,
        _: Affect<4>,
        memory: &Memory,
    ) -> Response {
        let now = situation.time();
        let mut intent = memory.bearings.intent(situation);
        if intent.action == Action::Flee && now - memory.startled_at < traits.freezes_for {
            intent.action = Action::Freeze;
            intent = intent.because("a sudden threat has startled it");
        }
        Response::new(intent, everyday::expression(situation, traits.disposition.expressiveness))
    }

    #[inline]
    fn emotions(&self, state: Affect<4>) -> Emotions {
        Emotions::from(state.levels).limited()
    }

    #[inline]
    fn vector(&self, emotions: Emotions) -> Affect<4> {
        emotions.to_array().into()
    }

    fn limit(&self, state: Affect<4>) -> Affect<4> {
        self.vector(self.emotions(state))
    }

    fn readings(&self, _: &Traits, state: Affect<4>, memory: &Memory) -> Vec<Reading> {
        let parts = DIRECTIONS.into_iter().zip(state.levels);
        let point = parts.fold([0.0; 3], |point, (direction, level)| point.plus(direction, level));
        let axes = ["pleasure", "arousal", "dominance"].into_iter().zip(point);
        let causes = ["threat", "provocation", "delight", "loss"].into_iter();
        let familiar =
            causes.zip(memory.habituation.to_array()).filter(|&(_, used)| used >= NOTICEABLE);
        axes.map(|(axis, value)| Reading::signed(axis, value.clamp(-1.0, 1.0)))
            .chain(familiar.map(|(cause, used)| Reading::share(format!("used to {cause}"), used)))
            .collect()
    }
}

impl Memory {
    /// Whether someone who perceives nothing loses some habituation on this tick.
    #[inline]
    fn recovers(&self, moment: &Moment) -> bool {
        moment.crowd_state.is_slow_tick && self.habituation != Emotions::CALM
    }

    #[inline]
    fn habituate(&mut self, exposure: Emotions, seconds: f32) {
        let (used, exposure) = (self.habituation.lanes(), exposure.lanes().min(Vec4::ONE));
        let rate = exposure * (1.0 - used) * (1.0 / HABITUATING)
            - (1.0 - exposure) * used * (1.0 / RECOVERING);
        self.habituation = rested_all(used + seconds * rate);
    }
}
