//! Runs a copy of the scene to see whom its events reach. It stops once all have reached someone, or
//! its budget is spent; of events that are still to come by then, it says nothing.

use glam::Vec2;

use super::survey::Survey;
use super::words::called;
use crate::setup::{Emitter, Onset, Signal};
use crate::terms::Fault;
use crate::world::World;

/// The work that it may do, in steps of one person: about a second's.
const BUDGET: usize = 3_000_000;
/// What a step costs with nobody on the floor; and the triangles of floor that cost as much as one
/// person, since routes may be drawn again. Both are rough.
const EMPTY_STEP: usize = 30;
const TRIANGLES: usize = 50;

pub(super) fn warnings(world: &World, survey: &Survey) -> Vec<Fault> {
    let setup = &*world.env.setup;
    let mut unheard = survey.is_local.clone();
    if !unheard.contains(&true) {
        return Vec::new();
    }
    let (mut run, mut spent) = (world.clone(), 0);
    while !run.is_over() && spent < BUDGET && unheard.contains(&true) {
        let (world, people) = (&run, run.people.by_id().len());
        for &(event, _) in world.timeline.signals.iter().filter(|_| world.env.clock.is_tick()) {
            if let (Some(true), Some(signal)) =
                (unheard.get(event), world.timeline.events[event].effect.signal())
            {
                let places = places(world, signal);
                spent += places.len() * people / TRIANGLES;
                unheard[event] =
                    !places.into_iter().any(|place| is_perceived(world, signal, place));
            }
        }
        spent +=
            people + EMPTY_STEP + (setup.floor.mesh.triangle_count() + unheard.len()) / TRIANGLES;
        run.step(&mut |_| {});
    }
    let timeline = &run.timeline;
    let warning = |index: usize| {
        let (event, key) = (&setup.events[index], format!("event[{index}]"));
        let may_yet = event.trigger.every.is_some() || timeline.signals.has(index);
        if timeline.has_fired[index] && (run.is_over() || !may_yet) {
            let cause = format!("{} reached nobody in a trial run", called(event));
            let remedy = "it is perceived only within its `radius` and in sight: check its place, time and `crowd`";
            return Some(Fault::new(key, cause).remedy(remedy));
        }
        let is_missed = matches!(event.trigger.start, Onset::At(time) if time > run.env.clock.time() && time <= setup.duration);
        (is_missed && run.is_empty()).then(|| {
            let cause = format!(
                "{} reaches nobody: in a trial run, everyone had left at {} s",
                called(event),
                run.env.clock.time()
            );
            Fault::new(key + ".at", cause).remedy("make it earlier, or let people stay")
        })
    };
    (0..unheard.len()).filter(|&index| unheard[index]).filter_map(warning).collect()
}

/// Where a signal comes from, and from which slot if from a person.
fn places(world: &World, signal: &Signal) -> Vec<(Vec2, Option<usize>)> {
    match &signal.emitter {
        Emitter::Everywhere => Vec::new(),
        Emitter::Point(p) => vec![(*p, None)],
        Emitter::People(who) => {
            let slots = world.people.slots_of(who).into_iter().map(|slot| slot as usize);
            slots.map(|slot| (world.people.bodies.position[slot], Some(slot))).collect()
        }
    }
}

fn is_perceived(world: &World, signal: &Signal, (from, sender): (Vec2, Option<usize>)) -> bool {
    let people = &world.people;
    people.present().any(|slot| {
        let here = people.bodies.position[slot];
        Some(slot) != sender
            && world.env.sheet().distance(here, from) < signal.radius
            && signal.audience.includes(
                people.id[slot],
                people.crowd[slot],
                &world.env.setup.crowd_traits,
            )
            && world.env.walls.in_sight(here, from)
    })
}
