//! Panic spreads under 5b when several people show it, and then it ends.

use std::collections::BTreeMap;

use furor::{Action, PersonId, Scene};

use super::{event, huddle, in_every_mind, mean, members, run_to, scene};
use crate::scenarios::on_one_thread;

/// A corridor of 4 m, filled from x = 0 to 40, with a scare at that end and an exit far beyond.
fn corridor(density: f64, more: &str) -> Scene {
    let text = format!(
        "step = 0.1
        floor.walkable.rect = [0, 0, 70, 4]
        exit = [{{ area.rect = [69, 0, 70, 4] }}]
        [[crowd]]
        density = {density}
        area.rect = [0, 0, 40, 4]
        goal = 'stay'
        {}{more}",
        event("threat", "lasts = 5; position = [0.1, 2]")
    );
    Scene::from_text(&text).unwrap()
}

/// For each of the first crowd who takes fright within so many seconds: its first x, and when.
fn frights(scene: &Scene, seconds: f64) -> Vec<(f64, Option<f64>)> {
    on_one_thread(|| {
        let mut run = run_to(scene, 0.0);
        let mut frights: BTreeMap<PersonId, _> =
            members(&run, 0).map(|person| (person.id(), (person.position()[0], None))).collect();
        while run.time() < seconds && !run.is_finished() {
            run.advance(0.5).unwrap();
            for person in members(&run, 0).filter(|person| person.emotions().fear >= 0.4) {
                frights.get_mut(&person.id()).unwrap().1.get_or_insert(run.time());
            }
        }
        frights.into_values().collect()
    })
}

/// The share of those who start beyond 30 m who take fright within so many seconds.
fn reached(scene: &Scene, seconds: f64) -> f64 {
    let far: Vec<_> = frights(scene, seconds).into_iter().filter(|&(x, _)| x > 30.0).collect();
    far.iter().filter(|(_, time)| time.is_some()).count() as f64 / far.len() as f64
}

#[test]
fn a_strong_scare_crosses_a_crowd_faster_than_people_walk() {
    for density in [1.0, 2.0, 4.0] {
        for (mind, scene) in in_every_mind(&corridor(density, "")) {
            // A walker would have come 27 m.
            let share = reached(&scene, 20.0);
            assert!(share > 0.9, "{mind} at {density} per m²: {share}");
        }
    }
}

#[test]
fn contagion_runs_from_a_crowd_that_never_stampedes_to_a_jumpy_one() {
    let at = |contagion, density| {
        corridor(density, "").with(&[("emotion.contagion", contagion)]).unwrap()
    };
    assert_eq!([2.0, 4.0].map(|density| reached(&at("0.25", density), 30.0)), [0.0; 2]);
    assert!(reached(&at("1", 2.0), 7.0) < 0.1 && reached(&at("3", 2.0), 7.0) > 0.9);
}

#[test]
fn stewards_and_the_all_clear_stop_a_front() {
    let stewards = "[[crowd]]\nrole = 'steward'\ngoal = 'stay'\npositions = [[18, 1], [18, 3], [22, 1], [22, 3]]";
    for more in [stewards, &event("all-clear", "at = 6")] {
        for (mind, scene) in in_every_mind(&corridor(2.0, more)) {
            assert!(reached(&scene, 30.0) < 0.05, "{mind}: {more}");
        }
    }
}

#[test]
fn two_frightened_runners_start_nothing() {
    for density in [0.3, 1.0, 3.0] {
        let text = format!(
            "exit = [{{ area.rect = [39, 0, 40, 10] }}]
            crowd = [{{ density = {density}, area.rect = [4, 2, 20, 8], goal = 'stay' }},
                {{ count = 2, area.rect = [1, 4, 2, 6], emotion.fear = 1 }}]"
        );
        for (mind, scene) in in_every_mind(&scene(&text)) {
            let frightened =
                frights(&scene, 12.0).iter().filter(|(_, time)| time.is_some()).count();
            assert!(frightened <= 4, "{mind} at {density} per m²: {frightened}");
        }
    }
}

#[test]
fn those_who_catch_a_panic_learn_what_it_runs_from() {
    let run = run_to(&corridor(2.0, ""), 9.0);
    let second_hand = || {
        run.people().filter(|person| person.action() == Action::Flee && person.position()[0] > 20.0)
    };
    let informed =
        second_hand().filter(|person| person.focus().is_some_and(|[x, _]| x < 1.0)).count();
    assert!(
        informed >= 10 && 10 * informed >= 9 * second_hand().count(),
        "{informed} of {}",
        second_hand().count()
    );
}

#[test]
fn calm_company_damps_a_faint_cue() {
    let cue = event("threat", "until = 60; position = [5, 5]; intensity = 0.1; crowd = 'subject'");
    let subject = huddle("subject", 1, 5.0, "personality.neuroticism = 0") + &cue;
    let [alone, damped] =
        [scene(&subject), scene(&(subject.clone() + &huddle("passive", 2, 5.5, "")))];
    for ((mind, alone), (_, damped)) in in_every_mind(&alone).zip(in_every_mind(&damped)) {
        let [alone, damped] = [alone, damped].map(|scene| mean(&run_to(&scene, 40.0), 0).fear);
        assert!(alone > 0.4 && damped < 0.35, "{mind}: {alone} alone, {damped} in company");
    }
}

#[test]
fn panic_ends_at_a_shut_gate_however_jumpy_the_crowd() {
    let text = "exit = [{ area.rect = [39, 0, 40, 10] }]
        door = [{ area.rect = [12, 4.5, 12.2, 5.5], open = false }]
        floor.obstacles = [{ rect = [12, 0, 12.2, 4.5] }, { rect = [12, 5.5, 12.2, 10] }]
        crowd = [{ count = 200, area.rect = [4, 0, 12, 10], goal = 'stay', emotion.fear = 1 }]";
    for (architecture, contagion) in [("5b", "1"), ("5b", "4"), ("none", "1"), ("3a", "1")] {
        let settings = [("architecture", architecture), ("emotion.contagion", contagion)];
        for (mind, scene) in in_every_mind(&scene(text).with(&settings).unwrap()) {
            let fear = on_one_thread(|| mean(&run_to(&scene, 120.0), 0).fear);
            assert!(fear < 0.05, "{mind} under {architecture} at {contagion}: {fear}");
        }
    }
}

#[test]
fn a_crowd_that_has_recovered_can_panic_again() {
    let again = event("threat", "at = 100; lasts = 5; position = [0.1, 2]");
    let scene = corridor(2.0, &again).with(&[("crowd.0.reacts", "false")]).unwrap();
    let far_fear = |seconds| {
        let run = on_one_thread(|| run_to(&scene, seconds));
        run.people()
            .filter(|person| person.position()[0] > 30.0)
            .map(|person| person.emotions().fear)
            .fold(0.0, f32::max)
    };
    assert!(far_fear(100.0) < 0.05 && far_fear(120.0) > 0.5);
}
