//! Warnings about the floor and who stands on it: exits out of reach, people shut in, and things that
//! come too late.

use glam::Vec2;

use super::survey::Survey;
use super::words::too_late;
use crate::setup::{Crowd, Leg, Start};
use crate::terms::{Chance, Fault, Mobility, Purpose, Role};
use crate::world::World;

/// Places tried for each crowd that arrives later.
const PROBES: usize = 20;

pub(super) fn warnings(world: &World, survey: &Survey) -> Vec<Fault> {
    let setup = &*world.env.setup;
    let mut warnings = unreachable_exits(world, survey);
    warnings.extend(shut_in(world, survey));
    warnings.extend(super::following::ring(&setup.crowds));
    for (index, crowd) in setup.crowds.iter().enumerate() {
        let (name, key) = (&crowd.name, |key: &str| format!("crowd[{index}].{key}"));
        if crowd.arrivals.is_some_and(|timetable| timetable.start > setup.duration) {
            warnings.push(too_late(key("start"), &format!("crowd `{name}` arrives"), setup));
        }
        if crowd.delay.typical() > 0.0
            && matches!(crowd.goal[0], Leg::Stay | Leg::Wander)
            && !survey.starts_delays
        {
            let cause =
                format!("the `delay` of crowd `{name}` counts from the alarm, and there is none");
            warnings.push(Fault::new(key("delay"), cause).remedy("add an event of kind \"alarm\""));
        }
    }
    for (index, hazard) in setup.hazards.iter().enumerate().filter(|one| one.1.at > setup.duration)
    {
        let what = format!("hazard `{}` breaks out", hazard.place.name);
        warnings.push(too_late(format!("hazard[{index}].at"), &what, setup));
    }
    warnings
}

fn unreachable_exits(world: &World, survey: &Survey) -> Vec<Fault> {
    let (setup, people, mesh) = (&*world.env.setup, &world.people, &world.env.setup.floor.mesh);
    let later: Vec<_> = later_places(world, survey)
        .into_iter()
        .map(|p| mesh.locate(p, Default::default()))
        .collect();
    let is_reached = |exit: usize| {
        let now = people.present().map(|slot| people.bodies.spot[slot]);
        let mut spots = now.chain(later.iter().copied()).peekable();
        spots.peek().is_none()
            || spots.any(|spot| world.navigation.can_reach_exit(exit, spot, Mobility::OnFoot))
    };
    let warning = |exit: usize| {
        let cause = format!(
            "nobody can reach exit `{}`, even with every door open",
            setup.exits[exit].name
        );
        Fault::new(format!("exit[{exit}].area"), cause)
            .remedy("open a gap of 0.5 m or more to it, or move it")
    };
    (0..setup.exits.len()).filter(|&exit| !is_reached(exit)).map(warning).collect()
}

/// Some of the places where people appear after the start.
fn later_places(world: &World, survey: &Survey) -> Vec<Vec2> {
    let mut chance = Chance::new(0, 0, 0, Purpose::Placement);
    let crowds = world.env.setup.crowds.iter();
    let places = crowds.flat_map(|crowd| places_of_arrival(world, crowd, &mut chance));
    places.chain(survey.arrivals.iter().copied()).collect()
}

/// The same for one crowd.
pub(super) fn places_of_arrival(world: &World, crowd: &Crowd, chance: &mut Chance) -> Vec<Vec2> {
    match &crowd.start {
        _ if crowd.arrivals.is_none() => Vec::new(),
        Start::Given(positions) => positions.clone(),
        Start::Within(patch) => {
            (0..PROBES).map_while(|_| patch.point(&world.env.walls, chance)).collect()
        }
    }
}

/// People whose way is barred at the start, when neither an event nor a trainee will open a door.
fn shut_in(world: &World, survey: &Survey) -> Option<Fault> {
    let (setup, people) = (&*world.env.setup, &world.people);
    if survey.opens_a_door() || setup.crowd_traits.iter().any(|traits| traits.role == Role::Trainee)
    {
        return None;
    }
    let closed = (0..setup.doors.len()).find(|&door| !world.env.walls.is_open(door))?;
    let is_trapped = |&slot: &usize| {
        let (spot, mobility) = (people.bodies.spot[slot], people.bodies.mobility(slot));
        world.navigation.is_trapped(&world.env, people, slot)
            && world.navigation.can_reach_goal(
                &world.env,
                people.crowd[slot].into(),
                spot,
                mobility,
            )
    };
    let trapped = people.present().filter(is_trapped).count();
    (trapped > 0).then(|| {
        let cause = format!(
            "a closed door bars the way for {trapped} of the people, and no event opens one"
        );
        Fault::new(format!("door[{closed}]"), cause)
            .remedy("add an event of kind \"open\", unless they are meant to be trapped")
    })
}
