//! Each built-in exercise, and the tutorial, plays out as its text says.

use std::collections::BTreeSet;

use furor::{Action, Emotion, Scene, Simulation, Summary};

use super::{firings, mean, on_one_thread, start};

/// Runs to the end, and shows the run to `watch` each second.
fn play(scene: &Scene, mut watch: impl FnMut(&mut Simulation) + Send) -> Simulation {
    let mut run = start(scene);
    on_one_thread(|| {
        while !run.is_finished() {
            watch(&mut run);
            run.advance(1.0).unwrap();
        }
    });
    run
}

fn result(scene: &Scene) -> Summary {
    play(scene, |_| {}).summary()
}

fn exercise(name: &str, settings: &[(&str, &str)]) -> Scene {
    Scene::open_with(name, settings).unwrap()
}

fn outcome(run: &Simulation) -> String {
    run.summary().outcome.expect("the exercise has an end")
}

#[test]
fn the_ship_is_passed_more_often_with_stewards() {
    let passes = |stewards: &str| {
        let ship = exercise("flooding-ship", &[("crowd.stewards.count", stewards)]);
        let runs = (1..=20).map(|seed| play(&ship.with_seed(seed).unwrap(), |_| {}));
        runs.filter(|run| outcome(run) == "passed").count()
    };
    let (with, without) = (passes("2"), passes("0"));
    assert!(with >= without + 6 && with < 20, "passed {with} times with them, {without} without");
}

#[test]
fn at_the_station_fear_travels_far_beyond_the_witnesses() {
    let runners = |architecture: &str| {
        let mut fled = BTreeSet::new();
        let run = play(&exercise("station", &[("architecture", architecture)]), |run| {
            let fleeing = run.people().filter(|person| person.action() == Action::Flee);
            fled.extend(fleeing.map(|person| person.id()));
            assert!(
                fled.is_empty() || !firings(run, "bomb scare").is_empty(),
                "a panic with no cause"
            );
        });
        assert_eq!(firings(&run, "train calls"), [15.0, 75.0, 135.0]);
        assert!(run.summary().evacuation_seconds.is_some());
        fled.len()
    };
    let (witnesses, wave) = (runners("none"), runners("5b"));
    assert!(witnesses > 0 && wave > 2 * witnesses, "{witnesses} saw it, and {wave} ran");
}

#[test]
fn the_protest_needs_an_agitator_to_boil_and_stewards_to_cool() {
    let course = |setting: (&str, &str)| {
        let mut angriest = 0.0f32;
        let watch = |run: &mut Simulation| angriest = angriest.max(mean(run, 0, Emotion::Anger));
        (outcome(&play(&exercise("protest", &[setting]), watch)), angriest > 0.4)
    };
    for seed in ["1", "2", "3"] {
        assert_eq!(course(("seed", seed)), ("dispersed".into(), true));
    }
    assert_eq!(course(("crowd.agitator.count", "0")), ("dispersed".into(), false));
    assert_eq!(course(("crowd.stewards.count", "0")), ("riot".into(), true));
}

#[test]
fn the_night_club_jams_its_front_door_unless_the_fire_exits_are_known() {
    let signs = ("crowd.*.knows", r#"["front door", "north fire exit", "south fire exit"]"#);
    let [strangers, informed] = [&[][..], &[signs]].map(|set| result(&exercise("night-club", set)));
    assert_eq!(strangers.crush.worst[0].near.as_deref(), Some("lobby door"));
    assert_eq!(
        (strangers.outcome.as_deref(), strangers.people.down > 0),
        (Some("casualties"), true)
    );
    assert!(informed.people.down < strangers.people.down / 2);
    assert!(informed.crush.person_seconds < strangers.crush.person_seconds / 2.0);
}

#[test]
fn each_step_of_the_tutorial_does_what_it_says() {
    let blocks = include_str!("../../../docs/tutorial.md").split("```toml").skip(1);
    let blocks: Vec<&str> = blocks.map(|rest| rest.split("```").next().unwrap()).collect();
    let steps: Vec<_> =
        (1..=blocks.len()).map(|n| Scene::from_text(&blocks[..n].concat()).unwrap()).collect();
    let results: Vec<_> = steps.iter().map(result).collect();
    let [idle, fright, shut, alone, calmed, _] = &results[..] else { panic!("six steps") };
    assert_eq!((idle.people.inside, fright.people.left, shut.people.trapped), (60, 60, 60));
    assert!(result(&steps[1].with(&[("architecture", "none")]).unwrap()).people.inside > 0);
    assert_eq!(shut.crush.worst[0].near.as_deref(), Some("gate"));
    assert_eq!(
        [&alone.outcome, &calmed.outcome].map(Option::as_deref),
        [Some("failed"), Some("passed")]
    );
    assert_eq!(start(&steps[4]).warnings(), []);
}
