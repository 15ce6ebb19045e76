//! What any mind may lean on: ordinary ways of appraising events in the four everyday emotions, and
//! of acting on them. Every constant here is our choice.

pub use super::disposition::Disposition;
use super::recollection::Recollection;
use super::{Perception, Situation};
use crate::terms::{
    ActKind, Action, Emotions, Expression, Intent, Origin, Place, Role, Stimulus, StimulusKind,
};

/// The acts that need no particular mind.
pub(crate) const ACTS: &[ActKind] = &[
    ActKind::new("calm", StimulusKind::Reassurance),
    ActKind::new("threaten", StimulusKind::Threat),
    ActKind::new("provoke", StimulusKind::Provocation),
    ActKind::new("cheer", StimulusKind::Delight),
    ActKind::order("hold-back"),
    ActKind::order("direct"),
];

/// Someone running, or closing in, stops once the feeling is down to this share of what set it off.
pub(crate) const CARRIES_ON: f32 = 0.6;
/// The anger at which a person closes in on its cause.
pub(crate) const APPROACHES_AT: f32 = 0.5;
/// Speed added by full fear in flight, as a share of the calm speed: 1.34 m/s becomes 2.7.
const FLIGHT: f32 = 1.0;
/// Speed added by full fear or anger at a walk.
const HASTE: f32 = 0.4;
/// Speed added by full joy.
const SPRING: f32 = 0.1;
/// Speed lost to full sadness.
const DRAG: f32 = 0.4;
/// How hard full anger pushes, where full fear pushes with 1.
const SHOVING: f32 = 0.7;
/// Seconds for which the place of a fright or an offence steers a person.
const RECALL: f32 = 10.0;
/// The strength from which a new threat startles.
const STARTLING: f32 = 0.5;

/// Where a person's last fright and offence came from: a part of its memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bearings {
    danger: Recollection<Place>,
    offender: Recollection<Place>,
}

impl Bearings {
    /// Notes where the strongest threat and provocation are. Someone who knows of no threat takes
    /// it to be where a panic runs from.
    #[inline(always)]
    pub fn note(&mut self, seen: &Perception) {
        self.note_panic(seen);
        let mut strongest = [0.0; 2];
        for stimulus in seen.stimuli {
            let (strongest, recollection) = match stimulus.kind {
                StimulusKind::Threat => (&mut strongest[0], &mut self.danger),
                StimulusKind::Provocation => (&mut strongest[1], &mut self.offender),
                _ => continue,
            };
            if let Some(place) = cause(stimulus).filter(|_| stimulus.strength > *strongest) {
                *strongest = stimulus.strength;
                recollection.note(place, seen.time());
            }
        }
    }

    #[inline]
    pub(super) fn note_panic(&mut self, seen: &Perception) {
        if let Some(place) = seen.ambience.and_then(|ambience| ambience.danger)
            && self.danger.within(RECALL, seen.time()).is_none()
        {
            self.danger.note(place, seen.time());
        }
    }

    /// The everyday [`intent`], steered by the places noted in the last ten seconds.
    #[inline(always)]
    pub fn intent(&self, situation: &Situation) -> Intent {
        let now = situation.time();
        intent(situation, self.danger.within(RECALL, now), self.offender.within(RECALL, now))
    }

    /// Whether a strong threat has come out of the blue. Ask before noting it.
    #[inline]
    pub(super) fn is_startled(&self, seen: &Perception) -> bool {
        let is_strong = seen.stimuli.iter().any(|stimulus| {
            stimulus.kind == StimulusKind::Threat
                && cause(stimulus).is_some()
                && stimulus.strength >= STARTLING
        });
        is_strong && self.danger.within(RECALL, seen.time()).is_none()
    }
}

/// Where the cause of a feeling is. An agitator or a gossip stirs it up, and is not its object.
#[inline]
fn cause(stimulus: &Stimulus) -> Option<Place> {
    stimulus.place.filter(|_| stimulus.origin != Origin::Role && stimulus.about.is_none())
}

/// Fear flees from `danger`, anger approaches `offender`, joy quickens and sadness slows.
/// Stewards, the trainee and attackers keep to their task whatever they feel.
#[inline(always)]
pub fn intent(situation: &Situation, danger: Option<Place>, offender: Option<Place>) -> Intent {
    if matches!(situation.role(), Role::Steward | Role::Trainee | Role::Attacker) {
        return Intent::CALM;
    }
    let Emotions { fear, anger, joy, sadness } = situation.felt;
    let threshold = |action, start: f32| {
        if situation.last_intent.action == action { CARRIES_ON * start } else { start }
    };
    let push = fear.max(SHOVING * anger);
    let pace = 1.0 + HASTE * fear.max(anger) + SPRING * joy - DRAG * sadness;
    // An agitator has a path of its own to keep.
    let confronts = offender.is_some() && situation.role() != Role::Agitator;
    if confronts && anger > fear && anger >= threshold(Action::Approach, APPROACHES_AT) {
        Intent::new(Action::Approach, offender, pace, push)
    } else if fear > 0.0 && fear >= threshold(Action::Flee, situation.flees_at()) {
        Intent::new(Action::Flee, danger, 1.0 + FLIGHT * fear, push)
    } else {
        Intent::new(Action::Walk, danger.or(offender), pace, push)
    }
}

/// People show what they feel. What their crowd's `shows` hides is taken off afterwards.
#[inline]
pub fn expression(situation: &Situation, expressiveness: f32) -> Expression {
    Expression::new(situation.felt, expressiveness)
}
