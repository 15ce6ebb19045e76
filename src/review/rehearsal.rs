//! Runs a copy of the scene to see whom its events reach. It stops once all have reached someone, or
//! its budget is spent; of events that are still to come by then, it says nothing.

use glam::Vec2;

use super::called;
use crate::Simulation;
use crate::simulation::World;
use crate::simulation::script::{Effect, Emitter, Onset, Signal};
use crate::terms::Fault;

/// The work that it may do, in steps of one person: about a second's.
const BUDGET: usize = 3_000_000;
/// What a step costs with nobody on the floor; and the triangles of floor that cost as much as one
/// person, since routes may be drawn again. Both are rough.
const EMPTY_STEP: usize = 30;
const TRIANGLES: usize = 50;

pub(super) fn doubts(simulation: &Simulation) -> Vec<Fault> {
    let setup = &*simulation.world.setup;
    let is_local = |effect: &Effect| matches!(effect, Effect::Signal(_));
    let mut unheard: Vec<bool> = setup.cues.iter().map(|cue| is_local(&cue.effect)).collect();
    if !unheard.contains(&true) {
        return Vec::new();
    }
    let (mut run, mut spent) = (simulation.clone(), 0);
    let is_over =
        |run: &Simulation| run.is_finished() || run.world.clock.has_reached(setup.duration);
    while !is_over(&run) && spent < BUDGET && unheard.contains(&true) {
        let (world, people) = (&run.world, run.world.people.by_id().len());
        for &(cue, _) in world.script.sounding.iter().filter(|_| world.clock.is_tick()) {
            if let (Some(true), Some(signal)) =
                (unheard.get(cue), world.script.cues[cue].effect.signal())
            {
                let places = places(world, signal);
                spent += places.len() * people / TRIANGLES;
                unheard[cue] = !places.into_iter().any(|place| is_perceived(world, signal, place));
            }
        }
        spent +=
            people + EMPTY_STEP + (setup.floor.mesh.triangle_count() + unheard.len()) / TRIANGLES;
        run.step();
    }
    let (script, mut has_fired) = (&run.world.script, vec![false; run.world.setup.cues.len()]);
    script.log.iter().for_each(|&(_, cue)| has_fired[cue] = true);
    let doubt = |index: usize| {
        let (cue, key) = (&setup.cues[index], format!("event[{index}]"));
        let may_yet =
            cue.trigger.every.is_some() || script.sounding.iter().any(|one| one.0 == index);
        if has_fired[index] && (is_over(&run) || !may_yet) {
            let cause = format!("{} reached nobody in a trial run", called(cue));
            let remedy = "it is perceived only within its `radius` and in sight: check its place, time and `crowd`";
            return Some(Fault::new(key, cause).remedy(remedy));
        }
        let is_missed = matches!(cue.trigger.start, Onset::At(time) if time > run.time() && time <= setup.duration);
        (is_missed && run.world.is_empty()).then(|| {
            let cause = format!(
                "{} reaches nobody: in a trial run, everyone had left at {} s",
                called(cue),
                run.time()
            );
            Fault::new(key + ".at", cause).remedy("make it earlier, or let people stay")
        })
    };
    (0..unheard.len()).filter(|&index| unheard[index]).filter_map(doubt).collect()
}

/// Where a signal comes from, and from which slot if from a person.
fn places(world: &World, signal: &Signal) -> Vec<(Vec2, Option<usize>)> {
    match &signal.emitter {
        Emitter::Everywhere => Vec::new(),
        Emitter::Point(p) => vec![(*p, None)],
        Emitter::People(who) => {
            let slots = world.select(who).into_iter().map(|slot| slot as usize);
            slots.map(|slot| (world.people.bodies.position[slot], Some(slot))).collect()
        }
    }
}

fn is_perceived(world: &World, signal: &Signal, (from, sender): (Vec2, Option<usize>)) -> bool {
    let people = &world.people;
    people.present().any(|slot| {
        let here = people.bodies.position[slot];
        Some(slot) != sender
            && here.distance(from) < signal.radius
            && signal.audience.includes(slot, people, &world.setup.parts)
            && world.walls.in_sight(here, from)
    })
}
