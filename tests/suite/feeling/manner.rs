//! The paper's soldier and officer: one state is shown, and acted on, in different ways.

use furor::Action;

use super::{huddle, in_every_mind, mean, members, run_to, scene};

#[test]
fn people_who_share_a_state_differ_in_face_and_action() {
    let text = "architecture = '2'
        [[crowd]]
        count = 20
        area.circle = [20, 5, 2]
        emotion.fear = 0.45
        hold = true
        flees_at = { min = 0.2, max = 0.7 }
        shows.fear = { min = 0, max = 1 }";
    for (mind, scene) in in_every_mind(&scene(text)) {
        let run = run_to(&scene, 1.5);
        let fleeing = run.people().filter(|person| person.action() == Action::Flee).count();
        let shown = || run.people().map(|person| person.expression().fear);
        assert!((4..=16).contains(&fleeing), "{mind}: {fleeing} flee");
        assert!(shown().any(|fear| fear < 0.15) && shown().any(|fear| fear > 0.3), "{mind}");
    }
}

#[test]
fn fear_that_is_not_shown_is_not_caught_even_on_arrival() {
    let caught = |shows: &str| {
        let officers = huddle(
            "officers",
            6,
            5.0,
            &format!("emotion.fear = 0.9\nhold = true\nrate = 4\n{shows}"),
        );
        let scene = scene(&(officers + &huddle("men", 6, 6.5, "")));
        in_every_mind(&scene)
            .map(|(_, scene)| mean(&run_to(&scene, 6.0), 1).fear)
            .collect::<Vec<_>>()
    };
    assert_eq!(caught("shows.fear = 0"), [0.0; 5]);
    assert!(caught("").iter().all(|&fear| fear > 0.5));
}

#[test]
fn a_steward_hides_most_of_its_fear_unless_the_scene_says_otherwise() {
    let shown = |keys: &str| {
        let run = run_to(
            &scene(&huddle(
                "steward",
                1,
                5.0,
                &format!("role = 'steward'\nemotion.fear = 0.5\n{keys}"),
            )),
            0.0,
        );
        members(&run, 0).next().unwrap().expression().fear
    };
    assert_eq!([shown(""), shown("shows.joy = 0"), shown("shows.fear = 1")], [0.1, 0.1, 0.5]);
}
