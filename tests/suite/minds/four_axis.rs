//! Li and Campbell: a reputation spreads only through contact, and there are three ways to a secret.

use furor::{Action, Command, Goal, Scene, Simulation, Whom};

use super::{advance_to, event, field, level, line, one, run, start};

fn trainee() -> String {
    one("trainee", [5.0, 10.0], "role = 'trainee'")
}

fn act(act: &str, keys: &str) -> String {
    event("act", &format!("by = 'trainee'; act = '{act}'; {keys}"))
}

#[test]
fn a_reputation_reaches_only_those_in_a_chain_of_contact_and_thins_along_it() {
    // Three stand within talking distance of the next; the last is beyond a gap.
    let row = [6.5, 8.0, 9.5, 12.5].map(|x| one(&format!("at {x}"), [x, 10.0], "")).concat();
    let mut run =
        run("four-axis", &(trainee() + &row + &act("befriend", "lasts = 6; people = [1]")));
    advance_to(&mut run, 200.0);
    let [first, second, third, apart] =
        [1, 2, 3, 4].map(|id| level(&run, id, "relation towards the trainee"));
    assert!(first > second && second > third && third > 0.3, "{first}, {second}, {third}");
    assert_eq!(apart, 0.0);
}

#[test]
fn the_attitude_does_not_fade_and_comes_back_as_a_feeling_with_the_trainee() {
    let tables = trainee()
        + &one("other", [6.0, 10.0], "reacts = false")
        + &act("intimidate", "lasts = 4")
        + &event("move", "at = 4; crowd = 'trainee'; position = [30, 10]")
        + &event("move", "at = 100; crowd = 'trainee'; position = [5, 10]");
    let mut run = run("four-axis", &tables);
    advance_to(&mut run, 100.0);
    assert_eq!((level(&run, 1, "fear"), level(&run, 1, "fear towards the trainee")), (0.0, 0.6));
    advance_to(&mut run, 105.0);
    assert!(level(&run, 1, "fear") > 0.5);
    assert_eq!(line(&run, 1, "greeting"), "timid");
}

/// Someone who is approached for two seconds, and then asked something.
fn asked(keys: &str, approach: &str, intensity: u32, request: &str) -> Simulation {
    let tables = "[[exit]]\narea = { rect = [0, 0, 1, 1] }\n".to_owned()
        + &trainee()
        + &one("other", [6.0, 10.0], &format!("flees_at = 1\n{keys}"))
        + &act(approach, &format!("lasts = 2; intensity = {intensity}"))
        + &act(request, "at = 2");
    let mut run = run("four-axis", &tables);
    advance_to(&mut run, 4.0);
    run
}

#[test]
fn fear_fondness_and_happiness_each_win_compliance() {
    for (approach, why) in [("intimidate", "afraid"), ("befriend", "fond"), ("charm", "happy")] {
        let mut persuaded = asked("", approach, 2, "ask-to-leave");
        assert_eq!(line(&persuaded, 1, "would comply"), format!("yes: {why}"));
        let mut unmoved = asked("", approach, 1, "ask-to-leave");
        [&mut persuaded, &mut unmoved].into_iter().for_each(|run| advance_to(run, 30.0));
        assert_eq!([persuaded.headcount().left, unmoved.headcount().left], [1, 0], "{approach}");
    }
}

#[test]
fn likes_dislikes_tendencies_and_strength_scale_an_approach() {
    let won = |keys: &str, intensity| {
        let run = asked(&format!("mind.four-axis = {{ {keys} }}"), "impress", intensity, "impress");
        level(&run, 1, "relation towards the trainee")
    };
    assert_eq!([1, 2, 3].map(|intensity| won("", intensity)), [0.3, 0.5, 0.7]);
    assert_eq!(won("likes = ['impress']", 1), 0.6);
    assert_eq!(won("dislikes = ['impress']", 1), -0.3);
    assert_eq!(won("tendencies.relation = 0.5", 1), 0.15);
}

#[test]
fn someone_won_over_follows_the_trainee_but_not_for_good() {
    let mut run = asked("", "befriend", 3, "ask-to-follow");
    run.command(&Command::set_goal(Whom::Crowd("trainee"), Goal::Position([25.0, 10.0]))).unwrap();
    advance_to(&mut run, 40.0);
    let follower = run.person(1).unwrap();
    assert!(follower.action() == Action::Follow && follower.position()[0] > 22.0, "{follower:?}");
    advance_to(&mut run, 70.0);
    assert_eq!(run.person(1).unwrap().action(), Action::Stand);
}

#[test]
fn acts_and_talk_weigh_the_same_at_any_step() {
    let people = one("first", [6.5, 10.0], "") + &one("second", [8.0, 10.0], "");
    let scene =
        field("four-axis", &(trainee() + &people + &act("charm", "lasts = 4; people = [1]")));
    let [coarse, fine] = ["0.1", "0.03"].map(|step| {
        let mut run = start(&scene.as_ref().unwrap().with(&[("step", step)]).unwrap());
        advance_to(&mut run, 16.0);
        level(&run, 2, "happiness towards the trainee")
    });
    assert!(coarse > 0.2 && (coarse - fine).abs() < 0.03, "{coarse} against {fine}");
}

#[test]
fn in_the_built_in_scene_the_hall_leaves_and_the_yard_stays() {
    let mut run = start(&Scene::built_in("reputation").unwrap());
    advance_to(&mut run, 5.0);
    let is_won = |id| level(&run, id, "relation towards the trainee") >= 0.4;
    let met = (2..72).filter(|&id| is_won(id)).count() as u64;
    run.finish();
    let left: Vec<u64> = run.headcount_by_crowd().iter().map(|crowd| crowd.left).collect();
    assert!(left[1] > 2 * met && left[2] == 0, "{met} met the trainee, and {left:?} left");
}
