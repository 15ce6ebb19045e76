//! What a scene's events may do between them, found by reading alone.

use std::collections::BTreeSet;

use glam::Vec2;

use crate::setup::{Effect, Onset, Setup};
use crate::terms::Emotion;

#[derive(Default)]
pub(super) struct Survey {
    pub adds: bool,
    pub removes: bool,
    pub sets_emotion: bool,
    /// An alarm, or a new goal that keeps people's delays, starts those of people who stay.
    pub starts_delays: bool,
    /// The bits of each fixed time at which an alarm sounds.
    pub alarms: BTreeSet<u64>,
    /// The names of the acts that events do.
    pub acts: BTreeSet<&'static str>,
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
                    survey.acts.extend(signal.act.map(|act| act.name));
                    // A mind's own table may turn it into any feeling.
                    let is_open_ended = !event.mind.is_empty();
                    survey.evoke(|emotion| is_open_ended || signal.kind.evokes() == Some(emotion));
                }
                Effect::SetEmotion { emotion: levels, .. } => {
                    survey.sets_emotion = true;
                    survey.evoke(|emotion| levels[emotion as usize].typical() > 0.0);
                }
                Effect::Door { door, open } => survey.doors[*door][usize::from(*open)] = true,
                Effect::Alarm => {
                    survey.starts_delays = true;
                    if let (Onset::At(time), None) = (event.trigger.start, &event.trigger.when) {
                        survey.alarms.insert(time.to_bits());
                    }
                }
                Effect::Announce(announcement) => survey.starts_delays |= announcement.keeps_delay,
                Effect::SetGoal { keeps_delay, .. } => survey.starts_delays |= keeps_delay,
                Effect::Add { position, .. } => {
                    survey.adds = true;
                    survey.arrivals.push(*position);
                }
                Effect::Move { position, .. } => survey.arrivals.push(*position),
                Effect::Remove { .. } => survey.removes = true,
                Effect::AllClear(_) | Effect::SetArchitecture(_) | Effect::End { .. } => {}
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
