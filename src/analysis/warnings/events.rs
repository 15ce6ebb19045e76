//! Warnings about events and objectives, found by reading alone: those that cannot fire, and those that
//! do nothing.

use super::survey::Survey;
use super::words::{called, too_late};
use crate::emotion::minds::everyday::ACTS;
use crate::setup::{
    Bounds, Condition, Effect, Event, HoldFor, Objective, Onset, Quantity, Setup, Who,
};
use crate::terms::{Emotion, Fault, Role};

/// Checks each event against what the rest of the scene can bring about.
struct EventChecker<'a> {
    setup: &'a Setup,
    survey: &'a Survey,
    /// By emotion: whether anything may raise it.
    evoked: [bool; 4],
}

pub(super) fn warnings(setup: &Setup, survey: &Survey) -> Vec<Fault> {
    let evoked =
        Emotion::ALL.map(|emotion| survey.evoked[emotion as usize] || is_evoked(emotion, setup));
    let checker = EventChecker { setup, survey, evoked };
    let warning = |(index, event): (usize, &std::sync::Arc<Event>)| {
        let fault = checker.never_fires(event).or_else(|| checker.does_nothing(event))?;
        Some(fault.under(&format!("event[{index}]")))
    };
    let of_objective = |(index, objective)| {
        Some(checker.is_foregone(objective)?.under(&format!("objective[{index}]")))
    };
    let of_objectives = setup.objectives.iter().enumerate().filter_map(of_objective);
    setup.events.iter().enumerate().filter_map(warning).chain(of_objectives).collect()
}

impl EventChecker<'_> {
    fn never_fires(&self, event: &Event) -> Option<Fault> {
        let (key, earliest) = match event.trigger.start {
            Onset::At(time) => ("at", time),
            Onset::After(leader, delay) => match self.setup.events[leader].trigger.start {
                Onset::At(time) => ("after", time + delay),
                Onset::After(_, earlier) => ("after", earlier + delay),
            },
        };
        if earliest > self.setup.duration {
            return Some(too_late(key.into(), &format!("{} comes", called(event)), self.setup));
        }
        let when = event.trigger.when.as_ref()?;
        let (why, remedy) = self.is_impossible(when)?;
        let cause = format!("the condition of {} cannot hold: {why}", called(event));
        Some(Fault::new("when", cause).remedy(remedy))
    }

    fn is_foregone(&self, Objective { name, condition, never, .. }: &Objective) -> Option<Fault> {
        let (why, remedy) = self.is_impossible(condition)?;
        let (key, fate) = if *never { ("never", "lost") } else { ("when", "met") };
        Some(Fault::new(key, format!("objective `{name}` cannot be {fate}: {why}")).remedy(remedy))
    }

    /// Why, and what to do.
    fn is_impossible(&self, when: &Condition) -> Option<(String, &'static str)> {
        // A trainee may do anything, and so may a mind with acts of its own.
        let is_free = |name: &str| {
            self.setup.crowd_traits.iter().any(|traits| traits.role == Role::Trainee)
                || ACTS.iter().all(|act| act.name != name)
        };
        let undone = when.act.filter(|name| !self.survey.acts.contains(name) && !is_free(name));
        let undone = undone.map(|name| {
            (format!("nobody does \"{name}\""), "add an event that does, or a trainee")
        });
        undone.or_else(|| when.tests.iter().find_map(|&test| self.cannot_hold(test, when)))
    }

    /// The same for one of its tests.
    fn cannot_hold(
        &self,
        (quantity, Bounds { above, below }): (Quantity, Bounds),
        when: &Condition,
    ) -> Option<(String, &'static str)> {
        const LIMITS: &str = "change `above` or `below`; neither includes its own value";
        let setup = self.setup;
        let crowd = when.crowd.map(|crowd| &setup.crowds[usize::from(crowd)]);
        let people =
            crowd.map_or_else(|| setup.crowds.iter().map(|one| one.count).sum(), |one| one.count);
        let fewest = (above.floor() + 1.0).max(0.0);
        let disables = setup.can_disable();
        Some(match quantity {
            Quantity::Mean(emotion) => {
                let name = emotion.name();
                let held = crowd.filter(|crowd| crowd.hold == HoldFor::Seconds(f64::INFINITY));
                let held = held.filter(|_| !self.survey.sets_emotion && when.zone.is_none());
                match held.map(|crowd| crowd.emotion[emotion as usize].typical()) {
                    _ if above >= below.min(1.0) || below <= 0.0 => {
                        (format!("no {name} from 0 to 1 lies within its limits"), LIMITS)
                    }
                    Some(level) if !(above..=below).contains(&level.into()) => {
                        (format!("the crowd's {name} is held at {level}"), "give `hold` in seconds")
                    }
                    _ if above >= 0.0 && !self.evoked[emotion as usize] => {
                        (format!("nothing in the scene evokes {name}"), "add an event that does")
                    }
                    _ => return None,
                }
            }
            Quantity::Density if above >= below || below <= 0.0 => {
                ("no density lies within its limits".into(), LIMITS)
            }
            Quantity::Density => return None,
            _ if fewest >= below => ("no whole number lies within its limits".into(), LIMITS),
            _ if fewest > f64::from(people) && !self.survey.adds => {
                (format!("it needs {fewest} people, and there are {people}"), LIMITS)
            }
            Quantity::Down if fewest > 0.0 && !disables => (
                "nobody is ever down".into(),
                "give a hazard or `[crush]` `disables_after`, or an attacker `harms`",
            ),
            Quantity::Left if fewest > 0.0 && setup.exits.is_empty() && !self.survey.removes => {
                ("nobody can leave".into(), "add an `[[exit]]`")
            }
            _ => return None,
        })
    }

    fn does_nothing(&self, event: &Event) -> Option<Fault> {
        let (key, why, remedy) = match &event.effect {
            Effect::Door { door, open } if !self.is_ever(*door, !open) => match open {
                true => ("door", "the door is never closed", "give the door `open = false`"),
                false => ("door", "the door is never open", "remove the door's `open = false`"),
            },
            Effect::Alarm if self.setup.exits.is_empty() && self.setup.safe_zones.is_empty() => {
                ("kind", "there is no exit to make for", "add an `[[exit]]`, or a safe zone")
            }
            Effect::Announce(told) if told.compliance == 0.0 => {
                ("compliance", "nobody heeds it", "raise it, or remove the event")
            }
            Effect::Announce(told) if told.goal.is_none() && told.intensity == 0.0 => (
                "intensity",
                "it names no goal, and its intensity is 0",
                "give it one or the other",
            ),
            Effect::SetGoal { who, keeps_delay: false, .. } => {
                return self.cuts_delay_short(event, who);
            }
            Effect::Signal(signal) if signal.intensity == 0.0 => {
                ("intensity", "its intensity is 0", "raise it, or remove the event")
            }
            Effect::Signal(_)
            | Effect::Door { .. }
            | Effect::Alarm
            | Effect::Announce(_)
            | Effect::AllClear(_)
            | Effect::SetEmotion { .. }
            | Effect::SetGoal { .. }
            | Effect::SetArchitecture(_)
            | Effect::End { .. }
            | Effect::Add { .. }
            | Effect::Remove { .. }
            | Effect::Move { .. } => return None,
        };
        Some(Fault::new(key, format!("{} does nothing: {why}", called(event))).remedy(remedy))
    }

    /// A new goal that comes with the alarm is most likely meant to wait as the alarm does.
    fn cuts_delay_short(&self, event: &Event, who: &Who) -> Option<Fault> {
        let Onset::At(time) = event.trigger.start else { return None };
        (self.survey.alarms.contains(&time.to_bits()) && event.trigger.when.is_none())
            .then_some(())?;
        let crowds = match who {
            Who::Everyone => &self.setup.crowds[..],
            Who::Crowd(crowd) => std::slice::from_ref(&self.setup.crowds[usize::from(*crowd)]),
            Who::People(_) => &[],
        };
        let name = &crowds.iter().find(|crowd| crowd.delay.typical() > 0.0)?.name;
        let cause = format!(
            "{} comes with the alarm, and cancels the `delay` of crowd `{name}`",
            called(event)
        );
        Some(
            Fault::new("goal", cause)
                .remedy("add `keep_delay = true`, or let the alarm lead to a safe zone"),
        )
    }

    /// Whether a door is ever open, or ever closed: at the start, or by an event.
    fn is_ever(&self, door: usize, open: bool) -> bool {
        self.setup.floor.walls.is_open(door) == open || self.survey.doors[door][usize::from(open)]
    }
}

/// By a crowd or a hazard. Fear may always come of being pressed, but that is hardly what a
/// condition means to wait for.
fn is_evoked(emotion: Emotion, setup: &Setup) -> bool {
    let by_crowd = setup.crowds.iter().zip(&setup.crowd_traits).any(|(crowd, traits)| {
        let angers =
            traits.role == Role::Agitator || !traits.opposes.is_empty() || crowd.patience.is_some();
        crowd.emotion[emotion as usize].typical() > 0.0
            || traits.role == Role::Trainee
            || !crowd.mind.is_empty()
            || emotion == Emotion::Anger && angers
            || emotion == Emotion::Fear && traits.role == Role::Attacker
    });
    by_crowd || emotion == Emotion::Fear && !setup.hazards.is_empty()
}
