//! A mistake in a scene is refused with its cause, at its line.

use furor::{Error, Scene, Simulation};

const GOOD: &str = r#"duration = 60
[floor]
walkable = { rect = [0, 0, 16, 12] }
obstacles = [{ rect = [12, 0, 12.1, 5] }, { rect = [12, 6, 12.1, 12] }]
[[exit]]
name = "out"
area = { rect = [15, 0, 16, 12] }
[[crowd]]
name = "guests"
count = 20
area = { rect = [1, 1, 11, 11] }
goal = "out"
[[event]]
kind = "threat"
position = [5, 5]
"#;

fn refusal(scene: Result<Scene, Error>) -> Error {
    scene.and_then(|scene| Simulation::new(&scene)).unwrap_err()
}

#[test]
fn each_mistake_is_named_at_its_line() {
    for (good, bad, line, words) in [
        ("count", "cuont", 10, "did you mean `count`"),
        ("[floor]", "[floor", 2, "not valid TOML"),
        ("\"guests\"", "“guests”", 9, "straight quotes"),
        ("60", "nan", 1, "`duration` is NaN"),
        ("60", "\"60\"", 1, "without quotes"),
        ("duration = 60", "format = 2", 1, "newer furor"),
        ("duration = 60", "architecture = '6'", 1, "unknown architecture"),
        ("duration = 60", "mind = 'pda'", 1, "mind"),
        ("[[crowd]]", "[crowd]", 8, "[[crowd]]"),
        ("count = 20", "count = -1", 10, "whole number"),
        ("count = 20", "count = 5000", 10, "do not fit"),
        ("count = 20", "count = 3000000", 10, "limit of 2000000"),
        ("count = 20", "", 8, "exactly one of"),
        ("goal = \"out\"", "goal = \"otu\"", 12, "did you mean `out`"),
        ("goal = \"out\"", "goal = [\"stay\", \"out\"]", 12, "never be reached"),
        ("goal = \"out\"", "emotion = { fear = 3 }", 12, "from 0 to 1"),
        ("goal = \"out\"", "speed = { min = 2, max = 1 }", 12, "speed.max"),
        ("[12, 6, 12.1, 12]", "[12, 5.15, 12.1, 12]", 12, "cannot reach"),
        ("[0, 0, 16, 12]", "[0, 0, 16000, 12000]", 3, "limit is 10000 m"),
        ("[0, 0, 16, 12]", "[0, 0, 16, 12, 3]", 3, "a shape is"),
        ("[15, 0, 16, 12]", "[50, 0, 51, 12]", 7, "does not overlap the floor"),
        ("position = [5, 5]", "position = [5, 5, 1]", 15, "two numbers"),
        ("position = [5, 5]", "door = 'gate'", 15, "means nothing"),
        ("position = [5, 5]", "", 13, "needs `position`"),
        ("\"threat\"", "\"treat\"", 14, "did you mean `threat`"),
    ] {
        let error = refusal(Scene::from_text(&GOOD.replace(good, bad)));
        assert!(
            error.is_bad_input() && error.line() == Some(line) && error.to_string().contains(words),
            "{bad}: {error}"
        );
    }
}

#[test]
fn a_mistaken_setting_is_blamed_and_not_the_file() {
    let good = Scene::from_text(GOOD).unwrap();
    for (key, value) in
        [("crowd.guests.count", "lots"), ("crowd.gusts.count", "5"), ("emotoin.contagion", "2")]
    {
        let error = refusal(good.with(&[(key, value)]));
        assert!(
            error.line().is_none() && error.cause().contains(&format!("{key}={value}")),
            "{error}"
        );
    }
}

#[test]
fn a_crowd_of_four_a_square_metre_can_be_placed() {
    let scene = Scene::from_text(GOOD).unwrap().with(&[("crowd.guests.count", "400")]).unwrap();
    assert_eq!(Simulation::new(&scene).unwrap().people().len(), 400);
}

#[test]
fn every_built_in_scene_starts() {
    for name in Scene::built_in_names() {
        let scene = Scene::built_in(name).unwrap();
        assert!(!scene.description().is_empty(), "{name}");
        Simulation::new(&scene).unwrap().advance(0.5).unwrap();
    }
}
