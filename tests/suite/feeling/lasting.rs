//! What is over stays over, and what is meant to last does.

use furor::{Action, Command, Emotion, Emotions, Whom};

use super::{event, huddle, in_every_mind, in_every_pairing, mean, members, run_to, scene};

#[test]
fn a_state_that_is_restored_or_still_blending_has_faded_meanwhile() {
    let tables = huddle("visitor", 1, 5.0, "emotion.fear = 0.8\npersonality.neuroticism = 0")
        + &huddle("group", 5, 15.0, "")
        + &event("move", "at = 1; crowd = 'visitor'; position = [15, 5]")
        + &event("move", "at = 19; crowd = 'visitor'; position = [5, 5]");
    for fields in ["leaving = 'restore'", "leaving = 'restore', blend = 1", "blend = 600"] {
        let text =
            format!("architecture = {{ state = 'shared', joining = 'adopt', {fields} }}\n{tables}");
        for (mind, scene) in in_every_mind(&scene(&text)) {
            let fear = mean(&run_to(&scene, 30.0), 0).fear;
            assert!((fear - 0.1).abs() < 0.02, "{mind}, {fields}: {fear} after three half-lives");
        }
    }
}

#[test]
fn a_hold_lasts_for_later_arrivals() {
    let arrivals = "[[crowd]]\nname = 'late'\ncount = 6\nrate = 1\nstart = 1\nreacts = false\n";
    let held = "emotion.joy = 0.8\nhold = true\n";
    for text in [
        format!(
            "{arrivals}{held}{}",
            event("set-emotion", "at = 1.5; people = [0]; emotion.joy = 0.8")
        ),
        format!("{arrivals}{}{held}", event("set-emotion", "crowd = 'late'")),
        format!("{arrivals}{}{held}", event("set-emotion", "at = 2.5")),
    ] {
        for (name, scene) in
            in_every_pairing(&scene(&format!("grouping.link_distance = 0.5\n{text}")))
        {
            let run = run_to(&scene, 15.0);
            assert!(
                run.people().skip(1).all(|person| person.emotions().joy > 0.5),
                "{name}: {text}"
            );
        }
    }
}

#[test]
fn setting_a_crowds_feeling_ends_its_hold_for_later_arrivals_too() {
    let mut run =
        run_to(&scene("[[crowd]]\ncount = 4\nrate = 1\nemotion.joy = 0.8\nhold = true"), 1.5);
    run.command(&Command::set_emotion(Whom::Everyone, Emotions::only(Emotion::Joy, 0.8))).unwrap();
    run.advance(40.0).unwrap();
    assert!(mean(&run, 0).joy < 0.15);
}

#[test]
fn someone_who_is_down_never_leads() {
    let text = "hazard = [{ area.circle = [5, 5, 0.2], spread = 0.5, disables_after = 0.1 }]
        [[crowd]]\npositions = [[5, 5]]\nleader = true\nreacts = false\n"
        .to_owned()
        + &huddle("others", 10, 5.0, "");
    let mut run = run_to(&scene(&text), 0.0);
    assert!(run.person(0).unwrap().is_leader());
    while run.time() < 6.0 {
        run.step();
        let down = run.people().filter(|person| person.action() == Action::Down);
        assert!(down.into_iter().all(|person| !person.is_leader()), "at {} s", run.time());
        assert!(run.groups().all(|group| group.members().any(|member| member.is_leader())));
    }
    assert!(members(&run, 1).all(|person| person.action() == Action::Down));
}

#[test]
fn a_panic_that_is_set_to_calm_is_not_caught_again_from_old_faces() {
    let text = huddle("all", 12, 5.0, "emotion.fear = 0.9")
        + &event("set-emotion", "at = 1; emotion = {}");
    for (name, scene) in in_every_pairing(&scene(&text)) {
        assert_eq!(mean(&run_to(&scene, 3.0), 0).fear, 0.0, "{name}");
    }
}
