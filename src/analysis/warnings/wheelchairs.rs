//! Warns of wheelchair users for whom no way to their goal is wide enough.

use glam::Vec2;

use super::places::places_of_arrival;
use crate::floor::routes::Spot;
use crate::setup::{Leg, Start};
use crate::terms::{Chance, CrowdId, Fault, Mobility, Purpose, WHEELCHAIR_OPENING};
use crate::world::World;

pub(super) fn warnings(world: &World) -> Vec<Fault> {
    let crowds = &world.env.setup.crowds;
    let on_wheels = |&index: &usize| crowds[index].body.mobility() == Mobility::Wheels;
    (0..crowds.len()).filter(on_wheels).filter_map(|index| cut_off(world, index)).collect()
}

fn cut_off(world: &World, index: usize) -> Option<Fault> {
    let (env, people, mesh) = (&world.env, &world.people, world.env.mesh());
    let crowd = &env.setup.crowds[index];
    let locate = |p: Vec2| mesh.locate(p, Spot::default());
    let members = people.by_id().iter().map(|&slot| slot as usize);
    let now = members.filter(|&slot| usize::from(people.crowd[slot]) == index);
    let mut later = places_of_arrival(world, crowd, &mut Chance::new(0, 0, 0, Purpose::Placement));
    later.retain(|&p| matches!(crowd.start, Start::Given(_)) || mesh.fits_wheelchair(locate(p), p));
    let places = now.map(|slot| people.bodies.position[slot]).chain(later);
    let places: Vec<_> = places.map(|p| (mesh.confine_wheelchair(locate(p), p).0, p)).collect();

    let (navigation, exits) = (&world.navigation, env.setup.exits.len());
    let has_refuge =
        |spot| navigation.can_reach_safe_zone(env, index as CrowdId, spot, Mobility::Wheels);
    let only_leaves = matches!(crowd.goal[..], [Leg::BestExit]);
    let misses_goal = |spot| {
        !(navigation.can_reach_goal(env, index, spot, Mobility::Wheels)
            || only_leaves && has_refuge(spot))
    };
    // Whatever their goal, an alarm or a fright may send them out.
    let misses_exits = |spot| {
        let can_leave = |how| (0..exits).any(|exit| navigation.can_reach_exit(exit, spot, how));
        let has_way_on_foot = can_leave(Mobility::OnFoot)
            || navigation.can_reach_safe_zone(env, index as CrowdId, spot, Mobility::OnFoot);
        has_way_on_foot && !can_leave(Mobility::Wheels) && !has_refuge(spot)
    };
    let goal = if only_leaves { "any exit" } else { "their goal" };
    let (what, place) = match places.iter().find(|(spot, _)| misses_goal(*spot)) {
        Some(&(_, place)) => (goal, place),
        None => ("any exit", places.iter().find(|(spot, _)| misses_exits(*spot))?.1),
    };
    let cause = format!(
        "people of crowd `{}` at {} have no way to {what} that a wheelchair can take",
        crowd.name,
        env.setup.floor.frame.show(place)
    );
    let remedy = format!(
        "give them a way with no steps and openings of {WHEELCHAIR_OPENING} m or more, unless they are meant to be trapped"
    );
    Some(Fault::new(format!("crowd[{index}].body"), cause).remedy(remedy))
}
