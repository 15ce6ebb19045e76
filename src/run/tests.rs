//! Navigation's short cuts change no result.

use super::Simulation;
use crate::scene::Scene;

#[test]
fn whoever_carries_on_would_have_decided_just_that() {
    let mut carried_on = 0;
    for name in Scene::built_in_names() {
        let mut run = Simulation::new(&Scene::open(name).unwrap()).unwrap();
        while !run.is_finished() && run.world.work().agent_steps < 600_000 {
            run.step();
            let crate::world::World { env, people, navigation, emotion, .. } = &run.world;
            carried_on += navigation.check_routine(env, people, &emotion.behaviour.intents);
        }
    }
    assert!(carried_on > 1_000_000, "{carried_on}");
}

#[test]
fn routes_that_were_kept_while_doors_worked_are_those_that_would_be_drawn() {
    let mut keeping = Simulation::new(&Scene::open("station").unwrap()).unwrap();
    let mut drawing = keeping.clone();
    while keeping.time() < 200.0 {
        let doors = drawing.world.env.door_changes;
        keeping.step();
        drawing.step();
        if drawing.world.env.door_changes != doors {
            drawing.world.navigation.forget_routes();
        }
    }
    assert!(drawing.world.env.door_changes > 4);
    assert_eq!(keeping.world.digest(), drawing.world.digest());
}
