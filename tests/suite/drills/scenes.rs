//! Each built-in commission, and the manual's own example, plays out as its text says.

use std::collections::BTreeSet;

use furor::{Action, Command, Emotion, Goal, Scene, Simulation, Whom};

use super::{after, give, go_on, mean, members};

fn scene(name: &str, option: Option<&str>) -> Scene {
    let scene = Scene::built_in(name).unwrap();
    option.map_or(scene.clone(), |option| scene.with_option(option).unwrap())
}

fn finished(name: &str, option: Option<&str>) -> Simulation {
    after(&scene(name, option), 1000.0)
}

/// Its outcome, and whether each objective was met.
fn result(run: &Simulation) -> (String, Vec<bool>) {
    let met = run.score().unwrap().objectives.iter().map(|one| one.met).collect();
    (run.summary().outcome.unwrap(), met)
}

fn index(run: &Simulation, crowd: &str) -> usize {
    run.scene().layout().crowds.iter().position(|one| one.name == crowd).unwrap()
}

#[test]
fn the_school_is_cleared_only_if_its_teachers_sweep() {
    let swept = finished("school-drill", None);
    assert_eq!(result(&swept), ("passed".into(), vec![true; 5]));
    let people = swept.headcount();
    assert_eq!((people.safe, people.left, people.trapped), (226, 0, 0));
    assert!(swept.clearance_seconds().is_some_and(|time| (100.0..190.0).contains(&time)));
    let upstairs: Vec<_> = swept
        .people()
        .filter(|person| person.is_safe() && person.storey() > 0)
        .map(|person| person.crowd())
        .collect();
    assert_eq!(upstairs, ["wheelchair user", "aide"].map(|name| index(&swept, name)));

    let fetched: u64 = swept.acts().iter().filter_map(|record| record.heeded).sum();
    assert!((9..60).contains(&fetched), "{fetched} had to be told");

    let unswept = finished("school-drill", Some("no sweep"));
    assert_eq!(result(&unswept), ("failed".into(), vec![true, true, true, false, true]));
    assert_eq!((unswept.headcount().safe, unswept.clearance_seconds()), (226 - 9, None));
}

#[test]
fn at_the_concert_only_a_gate_saves_time_and_each_option_eases_the_crush() {
    let options = [None, Some("six more stewards"), Some("an announcement"), Some("one more gate")];
    let summaries = options.map(|option| finished("concert-entrance", option).summary());
    let [late, stewards, told, gate] =
        summaries.each_ref().map(|summary| summary.clearance_seconds.unwrap());
    assert!(
        gate < late - 50.0 && (stewards - late).abs() < 25.0 && (told - late).abs() < 25.0,
        "{late}, {stewards}, {told}, {gate}"
    );
    let [crush, eased @ ..] = summaries.each_ref().map(|summary| summary.crush.person_seconds);
    assert!(crush > 3000.0 && eased.iter().all(|&eased| eased < 0.7 * crush), "{crush}, {eased:?}");
    let tempers_hold = summaries.map(|summary| summary.score.unwrap().objectives[2].met);
    assert!(!tempers_hold[0] && tempers_hold[2]);
}

#[test]
fn in_the_shopping_centre_people_flee_hide_and_go_back_for_their_children() {
    let mut run = after(&scene("shopping-centre", None), 0.0);
    let [shoppers, books, clothes, parents, children] =
        ["shoppers", "in the bookshop", "in the clothes shop", "parents", "children"]
            .map(|name| index(&run, name));
    let (mut fled, mut went_back) = (BTreeSet::new(), BTreeSet::new());
    let is_at_play = |[x, y]: [f64; 2]| (34.0..45.0).contains(&x) && y < 11.8;
    while run.time() < 105.0 {
        go_on(&mut run, 0.5);
        fled.extend(
            members(&run, shoppers).filter(|one| one.action() == Action::Flee).map(|one| one.id()),
        );
        went_back.extend(
            members(&run, parents).filter(|one| is_at_play(one.position())).map(|one| one.id()),
        );
        let waiting = members(&run, children).filter(|one| is_at_play(one.position())).count();
        assert!(waiting == 10 || !went_back.is_empty(), "a child has gone off alone");
    }
    let hidden = members(&run, books)
        .chain(members(&run, clothes))
        .filter(|one| one.position()[1] > 27.5)
        .count();
    assert!(
        fled.len() > 100 && went_back.len() >= 6 && hidden >= 28,
        "{}, {}, {hidden}",
        fled.len(),
        went_back.len()
    );
    assert_eq!(run.headcount_by_crowd()[children].left, 10);
    go_on(&mut run, 200.0);
    let people = run.headcount();
    assert!((1..=6).contains(&people.down) && people.inside == people.down, "{people:?}");
}

#[test]
fn the_trainee_passes_only_by_calming_directing_and_holding_back() {
    let model = finished("steward-training", Some("model answer"));
    assert_eq!(result(&model), ("passed".into(), vec![true; 5]));

    let idle = finished("steward-training", None);
    assert_eq!(result(&idle), ("failed".into(), vec![false, false, false, true, true]));
    assert!(mean(&idle, 0, Emotion::Fear) > 0.9);

    for act in ["direct", "threaten", "provoke", "cheer"] {
        let mut run = after(&scene("steward-training", None), 6.0);
        give(&mut run, Command::set_goal(Whom::Crowd("trainee"), Goal::Position([20.0, 11.0])));
        give(&mut run, Command::act("trainee", act).lasting(20.0).at(10.0));
        give(&mut run, Command::act("trainee", "direct").radius(5.0).lasting(5.0).at(30.0));
        go_on(&mut run, 200.0);
        assert_eq!(result(&run).1[..2], [false, false], "{act}");
    }
}

#[test]
fn only_calming_saves_the_ship() {
    for (act, expected) in [
        ("calm", "passed"),
        ("threaten", "failed"),
        ("provoke", "failed"),
        ("cheer", "failed"),
        ("hold-back", "failed"),
    ] {
        let mut run = after(&scene("flooding-ship", None), 3.0);
        give(&mut run, Command::set_goal(Whom::Crowd("trainee"), Goal::Position([37.0, 7.0])));
        give(&mut run, Command::act("trainee", act).at(10.0).lasting(150.0));
        go_on(&mut run, 200.0);
        assert_eq!(result(&run).0, expected, "{act}");
        assert_eq!(run.score().unwrap().points == 10, act == "calm");
    }
    assert_eq!(result(&finished("flooding-ship", None)).0, "failed");
}

#[test]
fn the_commissions_raise_no_doubt() {
    for name in ["school-drill", "concert-entrance", "shopping-centre", "steward-training"] {
        let warnings =
            crate::scenarios::on_one_thread(|| after(&scene(name, None), 0.0).warnings());
        assert_eq!(warnings, [], "{name}");
    }
}

#[test]
fn the_examples_of_the_manual_add_up_to_a_scene() {
    let blocks = include_str!("../../../docs/exercises.md").split("```toml").skip(1);
    let text: String = blocks.map(|rest| rest.split("```").next().unwrap()).collect();
    let run = after(&Scene::from_text(&text).unwrap(), 120.0);
    assert!(run.headcount().safe > 10 && run.headcount().left > 10, "{:?}", run.headcount());
    assert_eq!(run.score().map(|score| score.points), Some(4));
}
