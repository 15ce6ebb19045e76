//! What any mind may lean on: the acts that all of them understand, and ordinary ways of acting on
//! the four emotions. Every constant here is our choice.

use super::Situation;
use crate::terms::{ActKind, Action, Emotions, Expression, Intent, Place, Role, StimulusKind};

/// The acts that need no particular mind.
pub(crate) const ACTS: &[ActKind] = &[
    ActKind { name: "calm", taken_as: StimulusKind::Reassurance },
    ActKind { name: "threaten", taken_as: StimulusKind::Threat },
    ActKind { name: "provoke", taken_as: StimulusKind::Provocation },
    ActKind { name: "cheer", taken_as: StimulusKind::Delight },
];

/// Someone running, or closing in, stops once the feeling is down to this share of what set it off.
const CARRIES_ON: f32 = 0.6;
/// The anger at which a person closes in on its cause.
const APPROACHES_AT: f32 = 0.5;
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
/// The share of fear and anger that a steward lets show.
const COMPOSURE: f32 = 0.2;

/// Fear flees from `danger`, anger approaches `offender`, joy quickens and sadness slows.
/// Stewards and the trainee keep to their task whatever they feel.
#[inline]
pub fn intent(situation: &Situation, danger: Option<Place>, offender: Option<Place>) -> Intent {
    if matches!(situation.role(), Role::Steward | Role::Trainee) {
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

/// People show what they feel, but for a steward, who hides most fear and anger.
#[inline]
pub fn expression(situation: &Situation, expressiveness: f32) -> Expression {
    let mut shown = situation.felt;
    if situation.role() == Role::Steward {
        shown.fear *= COMPOSURE;
        shown.anger *= COMPOSURE;
    }
    Expression::new(shown, expressiveness)
}
