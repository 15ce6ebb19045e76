//! A person's goal in words, and how it is getting on with that.

use std::sync::Arc;

use super::account::Cause;
use super::naming::name;
use crate::navigation::{Diversion, Pursuit};
use crate::setup::Leg;
use crate::terms::Origin;
use crate::world::World;

/// What someone whom no feeling moves is doing.
pub(super) fn tell(world: &World, slot: usize) -> String {
    let (pursuit, now) =
        (world.navigation.pursuit(&world.env, &world.people, slot), world.env.clock.time() as f32);
    let goal = goal(world, &pursuit);
    let event = pursuit
        .told_by
        .map(|event| name(Cause::Stimulus(Origin::Event(event as u32), None), world));
    let event = event.unwrap_or_default();
    let sentence = match pursuit.heeds_alarm_at {
        _ if now < pursuit.sets_off_at => {
            return format!("Its goal is to {goal}, and its delay lasts until {:.1} s.", pursuit.sets_off_at);
        }
        Some(time) if pursuit.is_evacuating && now >= time => {
            format!("It {}, because of the alarm.", if pursuit.safe_zone.is_some() { "has dropped its goal" } else { "is leaving" })
        }
        _ if pursuit.told_by.is_some() && pursuit.is_evacuating => format!("It has dropped its goal, having heeded {event}."),
        _ if pursuit.told_by.is_some() => format!("It has heeded {event}, so its goal is to {goal}."),
        _ if pursuit.diversion == Some(Diversion::Fright) && !pursuit.is_evacuating => {
            format!("Since it took fright, its goal is to {goal}.")
        }
        _ if pursuit.is_evacuating && pursuit.safe_zone.is_some() => {
            "An earlier fright, a request or a danger in its way made it drop its goal.".into()
        }
        _ if pursuit.is_evacuating => {
            "It is leaving: an earlier fright, a request or a danger in its way made it drop its goal.".into()
        }
        Some(time) if now < time => format!("Its goal is to {goal}. It has heard the alarm, and takes until {time:.1} s to respond."),
        _ => format!("Its goal is to {goal}."),
    };
    sentence + &way(world, slot)
}

/// Which way out a person has chosen, and whether it is shut in: sentences that each follow a space.
pub(super) fn way(world: &World, slot: usize) -> String {
    let World { env, people, navigation, .. } = world;
    let (pursuit, safe_in) =
        (navigation.pursuit(env, people, slot), navigation.safe_zone_of(env, people, slot));
    let mut text = match pursuit.exit {
        _ if pursuit.is_searching => " It knows no way out, and is searching for one.".into(),
        Some(exit) => {
            format!(" It is making for the exit \"{}\".", world.env.setup.exits[exit].name)
        }
        None => match (safe_in, pursuit.safe_zone.filter(|_| pursuit.is_evacuating)) {
            (Some(zone), _) => {
                format!(" It is safe in the zone \"{}\".", env.setup.zones[zone].name)
            }
            (None, Some(zone)) => {
                format!(" It is making for the safe zone \"{}\".", env.setup.zones[zone].name)
            }
            (None, None) => String::new(),
        },
    };
    if pursuit.is_held_back {
        text += " Stewards hold it back, and it is calm enough to let them.";
    }
    if world.navigation.is_trapped(&world.env, &world.people, slot) {
        text += " A closed door or a hazard shuts it off.";
    }
    text
}

fn goal(world: &World, pursuit: &Pursuit) -> String {
    let setup = &world.env.setup;
    match pursuit.leg {
        Leg::BestExit => "leave by the best exit".into(),
        Leg::Exit(exit) => format!("leave by the exit \"{}\"", setup.exits[*exit].name),
        Leg::Stay => "stay where it is".into(),
        Leg::Wander => "wander about".into(),
        Leg::Heading(_) => "walk in one direction".into(),
        Leg::Follow(crowd) => {
            format!("follow crowd \"{}\"", setup.crowds[usize::from(*crowd)].name)
        }
        Leg::Zone { region, .. } => {
            let zone = setup.zones.iter().find(|zone| Arc::ptr_eq(&zone.region, region));
            let place = zone
                .map_or("a given position".into(), |zone| format!("the zone \"{}\"", zone.name));
            format!("{} {place}", if pursuit.has_arrived { "wait at" } else { "go to" })
        }
    }
}
