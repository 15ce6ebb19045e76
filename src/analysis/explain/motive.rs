//! Why a person does what it does: the feeling or the reason behind its intent, or else its goal.

use super::explanation::FAINT;
use super::goal;
use crate::emotion::minds::everyday::{APPROACHES_AT, CARRIES_ON};
use crate::setup::WhenAfraid;
use crate::terms::{Action, Emotions, Role};
use crate::world::World;

pub(super) fn tell(world: &World, slot: usize) -> String {
    if world.people.bodies.is_down(slot) {
        return match world.attacks.log.iter().find(|blow| blow.person == world.people.id[slot]) {
            Some(blow) => format!(
                "It is down, because an attacker, person {}, harmed it at {:.1} s.",
                blow.by, blow.time
            ),
            None => {
                format!("It is down, because {} has disabled it.", world.env.setup.what_disables())
            }
        };
    }
    let crowd = &world.env.setup.crowd_traits[usize::from(world.people.crowd[slot])];
    let intent = world.emotion.behaviour.intents[slot];
    let (felt, flees_at) =
        (world.emotion.felt()[slot], world.emotion.behaviour.manners[slot].flees_at);
    if intent.action == Action::Walk || !crowd.reacts {
        let unmoved = match crowd.role {
            _ if felt.fear.max(felt.anger) < FAINT => String::new(),
            Role::Attacker => String::new(),
            _ if !crowd.reacts => " Its crowd has `reacts = false`, so no feeling moves it.".into(),
            Role::Steward | Role::Trainee => {
                " Its role keeps it to that, whatever it feels.".into()
            }
            _ if (FAINT..flees_at).contains(&felt.fear) => {
                format!(" It would run at a fear of {flees_at:.2}.")
            }
            _ => String::new(),
        };
        return goal::tell(world, slot) + &unmoved;
    }
    let pursuit = world.navigation.pursuit(&world.env, &world.people, slot);
    let when_afraid = &world.env.setup.crowds[usize::from(world.people.crowd[slot])].when_afraid;
    let has_other_answer = pursuit.diversion.is_some() || !matches!(when_afraid, WhenAfraid::Flee);
    let is_still =
        pursuit.is_held_back || world.navigation.is_safe(&world.env, &world.people, slot);
    if intent.action == Action::Flee && (has_other_answer && !pursuit.is_evacuating || is_still) {
        return format!("It is frightened enough to run. {}", goal::tell(world, slot));
    }
    let place = intent.place.map(|place| world.env.setup.floor.frame.show_roughly(place.0));
    let deed = deed(intent.action, place);
    let motive = match intent.motive {
        "" => everyday_motive(intent.action, felt, flees_at),
        motive => motive.into(),
    };
    let way = if intent.action == Action::Flee { goal::way(world, slot) } else { String::new() };
    format!("It {deed}, because {motive}.{way}")
}

fn deed(action: Action, place: Option<String>) -> String {
    let (verb, preposition) = match action {
        Action::Flee => ("flees", "from"),
        Action::Approach => ("closes in", "on"),
        Action::Retreat => ("backs away", "from"),
        Action::Follow => ("follows someone", "at"),
        Action::Freeze => return "cannot move".into(),
        Action::Stand | Action::Walk | Action::Down => return "stands".into(),
    };
    place.map_or(verb.into(), |place| format!("{verb} {preposition} {place}"))
}

/// The threshold behind an intent for which the mind gave no reason.
fn everyday_motive(action: Action, felt: Emotions, flees_at: f32) -> String {
    let (emotion, level, start) = match action {
        Action::Flee => ("fear", felt.fear, flees_at),
        Action::Approach => ("anger", felt.anger, APPROACHES_AT),
        _ => return "its mind has chosen to".into(),
    };
    let stop = CARRIES_ON * start;
    if level >= start {
        format!("its {emotion} has reached {start:.2}, at which it does so")
    } else if level >= stop {
        format!("its {emotion} set it off, and has not yet fallen to {stop:.2}")
    } else {
        "its mind has chosen to".into()
    }
}
