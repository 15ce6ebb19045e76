//! FantasyA: the duel. The table of tendencies is tested beside its code.

use furor::{Action, Scene, Simulation};

use super::{advance_to, event, field, level, line, one, run, start};

fn duellists(red: &str, blue: &str) -> String {
    let keys = |side: &str, other: &str, own: &str| {
        format!("side = '{side}'\nopposes = ['{other}']\nflees_at = 1\n{own}")
    };
    one("red", [19.0, 10.0], &keys("red", "blue", red))
        + &one("blue", [21.0, 10.0], &keys("blue", "red", blue))
}

/// Every act until `time`: when, by whom and which.
fn acts(run: &mut Simulation, time: f64) -> Vec<(f64, u32, &'static str)> {
    let mut acts = Vec::new();
    while run.time() < time {
        let now = run.time();
        run.advance(0.1).unwrap();
        acts.extend(run.people().filter_map(|person| Some((now, person.id(), person.act()?))));
    }
    acts
}

#[test]
fn the_two_take_turns_and_each_acts_on_both_their_emotions() {
    let held = |emotion: &str| format!("emotion.{emotion} = 0.8\nhold = true\nreacts = false");
    let mut run = run("tendency", &duellists(&held("anger"), &held("fear")));
    let mut moves = acts(&mut run, 4.0);
    moves.retain(|(.., act)| !["flinch", "parry"].contains(act));
    let (charge, fall_back) = ("charge", "fall-back");
    assert_eq!(
        moves,
        [(0.0, 0, charge), (1.0, 1, fall_back), (2.0, 0, charge), (3.0, 1, fall_back)]
    );
    assert_eq!(line(&run, 0, "last act"), "charge, as expected");
    assert_eq!(line(&run, 1, "opponent's tendency"), "offensive");
}

#[test]
fn a_charge_closes_in_and_falling_back_gives_ground() {
    let mut run = run("tendency", &duellists("emotion.anger = 0.8", "emotion.fear = 0.3"));
    advance_to(&mut run, 2.0);
    let [red, blue] = [0, 1].map(|id| run.person(id).unwrap());
    assert_eq!([red.action(), blue.action()], [Action::Approach, Action::Retreat]);
    assert!(red.position()[0] > 19.5 && blue.position()[0] > 21.3);
}

#[test]
fn a_duel_ends_with_a_loser_who_grieves_and_a_winner_who_gloats_at_any_step() {
    let fighter = "emotion.anger = 0.8\nmind.tendency.temper = 'aggressive'";
    for step in ["0.1", "0.02"] {
        let scene = field("tendency", &duellists(fighter, fighter)).unwrap();
        let mut run = start(&scene.with(&[("step", step)]).unwrap());
        let loser = (1..=400).find_map(|tenths| {
            advance_to(&mut run, f64::from(tenths) / 10.0);
            run.people().find(|person| person.act() == Some("yield")).map(|person| person.id())
        });
        let loser = loser.expect("nobody yields");
        assert!(run.time() > 8.0, "it takes five blows, one a round");
        run.advance(0.2).unwrap();
        assert!(level(&run, loser, "sadness") > 0.5 && level(&run, 1 - loser, "gloating") > 0.5);
    }
}

#[test]
fn a_bout_that_nobody_wins_ends_after_its_turns() {
    let wary = "emotion.anger = 0.5\nhold = true\nmind.tendency.turns = 6";
    let mut run = run("tendency", &duellists(wary, wary));
    let times: Vec<f64> = acts(&mut run, 30.0).iter().map(|act| act.0).collect();
    assert!(times.len() >= 6 && times.iter().all(|&time| time < 6.0), "{times:?}");
}

#[test]
fn a_scripted_charge_of_one_second_is_one_blow() {
    let tables = one("trainee", [5.0, 5.0], "role = 'trainee'")
        + &one("other", [6.0, 5.0], "reacts = false")
        + &event("act", "by = 'trainee'; act = 'charge'");
    let answers = acts(&mut run("tendency", &tables), 1.0);
    assert!(matches!(answers[..], [(_, 1, "flinch" | "parry")]), "{answers:?}");
}

#[test]
fn in_the_face_off_all_four_acts_are_done_and_the_aggressive_side_never_falls_back() {
    let done = acts(&mut start(&Scene::built_in("face-off").unwrap()), 40.0);
    for act in ["charge", "taunt", "hold", "fall-back"] {
        assert!(done.iter().any(|&(_, id, other)| id >= 40 && other == act), "no {act}");
    }
    assert!(!done.iter().any(|&(_, id, act)| id < 40 && act == "fall-back"));
}
