//! The promise: `furor new` writes a scene that runs, wherever it is put, and destroys nothing.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// An office in centimetres: two rooms with a door between them, and a desk.
const OFFICE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1200 600">
  <g id="rooms"><rect width="600" height="600"/><rect x="600" width="600" height="600"/></g>
  <path id="doors" d="M600 250V350"/><rect id="desk" x="100" y="100" width="200" height="100"/></svg>"#;
const READING: &str =
    r#"--set floor.unit=cm --set floor.wall_layers=["rooms"] --set floor.opening_layers=["doors"]"#;

/// Standard output, or the message of a refusal.
fn furor(folder: &Path, words: &str) -> Result<String, String> {
    let output = Command::new(env!("CARGO_BIN_EXE_furor"))
        .current_dir(folder)
        .args(words.split(' '))
        .output()
        .unwrap();
    match output.status.code() {
        Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
        Some(2) => Err(String::from_utf8(output.stderr).unwrap()),
        _ => panic!("{output:?}"),
    }
}

fn answer(folder: &Path, words: &str) -> Value {
    serde_json::from_str(&furor(folder, &format!("{words} --json")).unwrap()).unwrap()
}

fn with_office() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("office.svg"), OFFICE).unwrap();
    fs::create_dir(folder.path().join("scenes")).unwrap();
    folder
}

#[test]
fn the_starter_runs_to_its_end_and_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    furor(folder.path(), "new hall.toml --set crowd.visitors.count=30").unwrap();
    assert!(furor(folder.path(), "new hall.toml").unwrap_err().contains("exists"));
    assert_eq!(answer(folder.path(), "run hall.toml")["people"]["left"], 30);
}

#[test]
fn an_unclear_plan_asks_for_what_it_needs_and_then_gives_a_scene_that_runs() {
    let folder = with_office();
    let message = furor(folder.path(), "new scenes/a.toml --plan office.svg").unwrap_err();
    assert!(
        ["wall_layers", "rooms", "unit", "--set"].iter().all(|part| message.contains(part)),
        "{message}"
    );
    assert!(!folder.path().join("scenes/a.toml").exists());

    furor(folder.path(), &format!("new scenes/a.toml --plan office.svg {READING}")).unwrap();
    assert!(
        fs::read_to_string(folder.path().join("scenes/a.toml"))
            .unwrap()
            .contains(r#"file = "../office.svg""#)
    );
    assert!(answer(folder.path(), "run scenes/a.toml")["evacuation_seconds"].is_number());
}

#[test]
fn nobody_starts_on_an_island_of_the_plan() {
    let folder = tempfile::tempdir().unwrap();
    let plan = "MULTIPOLYGON (((0 0, 9 0, 9 9, 0 9, 0 0)), ((0 10, 10 10, 10 20, 0 20, 0 10)))";
    fs::write(folder.path().join("islands.wkt"), plan).unwrap();
    furor(folder.path(), "new a.toml --plan islands.wkt").unwrap();
    assert!(answer(folder.path(), "run a.toml")["evacuation_seconds"].is_number());
}

#[test]
fn each_key_for_reading_a_plan_changes_the_floor() {
    let folder = with_office();
    furor(folder.path(), &format!("new a.toml --plan office.svg {READING}")).unwrap();
    for (setting, area) in [
        ("seed=1", 69.72),
        ("floor.wall_thickness=0.2", 67.48),
        ("floor.scale=2", 283.41),
        ("floor.opening_layers=[]", 69.62),
        (r#"floor.obstacle_layers=["desk"]"#, 67.72),
    ] {
        let ours = answer(
            folder.path(),
            &format!(
                "check a.toml --set crowd.0.count=1 --set {setting} --set exit.0.area={{rect=[0,0,24,3]}}"
            ),
        );
        assert!((ours["floor"]["area"].as_f64().unwrap() - area).abs() < 0.1, "{setting}: {ours}");
    }
    assert!(
        furor(folder.path(), "check a.toml --set floor.level=2").unwrap_err().contains("levels")
    );
}

#[test]
fn a_copy_in_another_folder_runs_as_the_original_does() {
    let folder = with_office();
    furor(folder.path(), &format!("new a.toml --plan office.svg {READING}")).unwrap();
    fs::write(folder.path().join("a.csv"), "x,y\n2,2\n").unwrap();
    let text = fs::read_to_string(folder.path().join("a.toml")).unwrap();
    fs::write(
        folder.path().join("a.toml"),
        text + "[[crowd]]\nname = 'late'\npositions_file = 'a.csv'\n",
    )
    .unwrap();
    for (copy, original) in [("scenes/b.toml", "a.toml"), ("scenes/c.toml", "titanic")] {
        furor(folder.path(), &format!("new {copy} --from {original}")).unwrap();
        let digest =
            |scene| answer(folder.path(), &format!("run {scene} --duration 4"))["digest"].clone();
        assert_eq!(digest(copy), digest(original));
    }
}
