//! An event in a sentence, by the designer's names for people and places.

use std::sync::Arc;

use crate::output::places::whereabouts;
use crate::output::words::{capitalised, count, duration, list, quoted};
use crate::setup::{Audience, Effect, Emitter, Event, Itinerary, Leg, Order, Setup, Signal, Who};
use crate::terms::{Amount, Emotion};

/// The designer's own words, if there are any.
pub(super) fn account(event: &Event, setup: &Setup) -> String {
    if !event.note.trim().is_empty() {
        return event.note.trim().to_owned();
    }
    capitalised(&match &event.effect {
        Effect::Signal(signal) => perceived(signal, setup),
        Effect::Door { door, open } => {
            let name = quoted(&setup.doors[*door].place.name);
            format!("{name} {}.", if *open { "opens" } else { "closes" })
        }
        Effect::Alarm => "The alarm sounds.".into(),
        Effect::AllClear(_) => "The all-clear is given.".into(),
        Effect::Announce(announcement) => {
            let zone =
                announcement.zone.map(|zone| format!(" in {}", quoted(&setup.zones[zone].name)));
            let goal = announcement
                .goal
                .as_ref()
                .map(|goal| format!(", telling people to {}", errand(goal, setup)));
            format!(
                "An announcement is made{}{}.",
                zone.unwrap_or_default(),
                goal.unwrap_or_default()
            )
        }
        Effect::SetEmotion { who, emotion, .. } => {
            format!("{} {}.", doing(who, ["becomes", "become"], setup), feeling(emotion))
        }
        Effect::SetGoal { who, goal, .. } => {
            format!("{} to {}.", doing(who, ["is", "are"], setup), errand(goal, setup))
        }
        Effect::SetArchitecture(next) => format!("Architecture {} takes over.", next.id()),
        Effect::End { outcome } => format!("The exercise ends as {}.", quoted(outcome)),
        Effect::Add { crowd, position } => {
            format!(
                "Someone joins {} {}.",
                whom(&Who::Crowd(*crowd), setup).0,
                whereabouts(setup, *position)
            )
        }
        Effect::Remove { who } => {
            format!("{} taken off the floor.", doing(who, ["is", "are"], setup))
        }
        Effect::Move { who, position } => {
            format!("{} put {}.", doing(who, ["is", "are"], setup), whereabouts(setup, *position))
        }
    })
}

/// Its name, or else its kind in plain words.
pub(super) fn title(event: &Event) -> String {
    match (event.name.as_str(), event.kind.as_str()) {
        ("", "act") => event.effect.signal().and_then(|one| one.act).map_or("act", |act| act.name),
        ("", "set-goal") => "new goal",
        ("", "set-emotion") => "change of feeling",
        ("", "set-architecture") => "new architecture",
        ("", "announce") => "announcement",
        ("", "open") => "door opens",
        ("", "close") => "door closes",
        ("", kind) => kind,
        (name, _) => name,
    }
    .to_owned()
}

fn perceived(signal: &Signal, setup: &Setup) -> String {
    let (lasts, radius) = (duration(signal.lasts), signal.radius);
    let audience = match signal.audience {
        Audience::Crowd(crowd) => whom(&Who::Crowd(crowd), setup).0,
        Audience::Person(id) => whom(&Who::People(vec![id]), setup).0,
        Audience::Everyone | Audience::Opposing(_) => "people".into(),
    };
    let stirs = match signal.kind.evokes() {
        Some(Emotion::Fear) => "frightens",
        Some(Emotion::Anger) => "angers",
        Some(Emotion::Joy) => "delights",
        Some(Emotion::Sadness) => "saddens",
        None => "reassures",
    };
    let order = match &signal.order {
        Some(Order::HoldBack { flow: None }) => Some(("hold", format!("{audience} back"))),
        Some(Order::HoldBack { flow: Some(flow) }) => {
            Some(("let", format!("{audience} through at {} a minute", (60.0 * flow).round())))
        }
        Some(Order::Direct { goal }) => {
            let errand = goal.as_ref().map_or("make for safety".into(), |goal| errand(goal, setup));
            Some(("tell", format!("{audience} to {errand}")))
        }
        None => signal.act.map(|act| ("use", format!("the act {}", quoted(act.name)))),
    };
    match (&signal.emitter, order) {
        (Emitter::People(who), Some((verb, what))) => {
            format!("{} {what}, for {lasts}.", doing(who, [&format!("{verb}s"), verb], setup))
        }
        (Emitter::People(who), None) => {
            format!(
                "It {stirs} {audience} within {radius} m of {}, for {lasts}.",
                whom(who, setup).0
            )
        }
        (Emitter::Point(p), _) => format!(
            "It happens {}, and {stirs} {audience} within {radius} m for {lasts}.",
            whereabouts(setup, *p)
        ),
        (Emitter::Everywhere, _) => format!("It {stirs} {audience} everywhere, for {lasts}."),
    }
}

/// Such as "very afraid and a little angry".
fn feeling(levels: &[Amount; 4]) -> String {
    let words =
        ["afraid", "angry", "happy", "sad"].into_iter().zip(levels.map(|one| one.typical()));
    let felt = list(words.filter(|&(_, level)| level > 0.0).map(|(word, level)| match level {
        ..0.3 => format!("a little {word}"),
        0.7.. => format!("very {word}"),
        _ => word.to_owned(),
    }));
    if felt.is_empty() { "calm".into() } else { felt }
}

/// A goal after "to", such as "go to “hall”, then leave".
fn errand(goal: &Itinerary, setup: &Setup) -> String {
    const MOST_LEGS: usize = 4;
    let leg = |leg: &Leg| match leg {
        Leg::BestExit => "leave by the best way".into(),
        Leg::Exit(exit) => format!("leave by {}", quoted(&setup.exits[*exit].name)),
        Leg::Stay => "stay put".into(),
        Leg::Wander => "wander".into(),
        Leg::Zone { region, .. } => {
            match setup.zones.iter().find(|zone| Arc::ptr_eq(&zone.region, region)) {
                Some(zone) => format!("go to {}", quoted(&zone.name)),
                None => format!("go to a spot {}", whereabouts(setup, region.centre())),
            }
        }
        Leg::Follow(crowd) => format!("follow {}", whom(&Who::Crowd(*crowd), setup).0),
        Leg::Heading(_) => "walk straight on".into(),
    };
    let more = if goal.len() > MOST_LEGS { ", and so on" } else { "" };
    Vec::from_iter(goal.iter().take(MOST_LEGS).map(leg)).join(", then ") + more
}

/// Some people, and whichever of a verb's singular and plural goes with them.
fn doing(who: &Who, [one, many]: [&str; 2], setup: &Setup) -> String {
    let (subject, is_one) = whom(who, setup);
    format!("{subject} {}", if is_one { one } else { many })
}

/// Their name, and whether it is singular.
fn whom(who: &Who, setup: &Setup) -> (String, bool) {
    match who {
        Who::Everyone => ("everyone".into(), true),
        Who::Crowd(crowd) => {
            let crowd = &setup.crowds[usize::from(*crowd)];
            (quoted(&crowd.name), crowd.count == 1)
        }
        Who::People(ids) if ids.len() == 1 => {
            let crowd = setup
                .crowds
                .iter()
                .find(|one| (one.first_id..one.first_id + one.count).contains(&ids[0]));
            let name = crowd.map_or(format!("person {}", ids[0]), |crowd| match crowd.count {
                1 => quoted(&crowd.name),
                _ => format!("one of {}", quoted(&crowd.name)),
            });
            (name, true)
        }
        Who::People(ids) => (format!("{} people", count(ids.len() as u64)), false),
    }
}
