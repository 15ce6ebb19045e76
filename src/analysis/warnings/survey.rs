//! What a scene's events may do between them, found by reading alone.

use glam::Vec2;

use crate::setup::{Effect, Setup};
use crate::terms::Emotion;

#[derive(Default)]
pub(super) struct Survey {
    pub adds: bool,
    pub removes: bool,
    pub sets_emotion: bool,
    pub sounds_alarm: bool,
    /// By door: whether an event closes it, and whether one opens it.
    pub doors: Vec<[bool; 2]>,
    /// By emotion: whether an event may raise it.
    pub evoked: [bool; 4],
    /// Where events put people.
    pub arrivals: Vec<Vec2>,
    /// By event: whether it is perceived only near its source.
    pub is_local: Vec<bool>,
}

impl Survey {
    pub fn of(setup: &Setup) -> Self {
        let mut survey = Self {
            doors: vec![[false; 2]; setup.doors.len()],
            is_local: vec![false; setup.events.len()],
            ..Self::default()
        };
        for (index, event) in setup.events.iter().enumerate() {
            match &event.effect {
                Effect::Signal(signal) => {
                    survey.is_local[index] = true;
                    // A mind's own table may turn it into any feeling.
                    let is_open_ended = !event.mind.is_empty();
                    survey.evoke(|emotion| is_open_ended || signal.kind.evokes() == Some(emotion));
                }
                Effect::SetEmotion { emotion: levels, .. } => {
                    survey.sets_emotion = true;
                    survey.evoke(|emotion| levels[emotion as usize].typical() > 0.0);
                }
                Effect::Door { door, open } => survey.doors[*door][usize::from(*open)] = true,
                Effect::Alarm => survey.sounds_alarm = true,
                Effect::Add { position, .. } => {
                    survey.adds = true;
                    survey.arrivals.push(*position);
                }
                Effect::Move { position, .. } => survey.arrivals.push(*position),
                Effect::Remove { .. } => survey.removes = true,
                Effect::AllClear(_)
                | Effect::SetGoal { .. }
                | Effect::SetArchitecture(_)
                | Effect::End { .. } => {}
            }
        }
        survey
    }

    pub fn opens_a_door(&self) -> bool {
        self.doors.iter().any(|&[_, is_opened]| is_opened)
    }

    fn evoke(&mut self, is_evoked: impl Fn(Emotion) -> bool) {
        for emotion in Emotion::ALL {
            self.evoked[emotion as usize] |= is_evoked(emotion);
        }
    }
}
