//! The ways through the window: a designer's from nothing, a trainee's, and from a plan to a report.

use std::fs;

use furor::{Role, Scene, Simulation};

use super::driver::{Window, digest};

#[test]
fn a_newcomer_draws_plays_rewinds_tries_another_architecture_and_saves() {
    let folder = tempfile::tempdir().unwrap();
    let Some(window) = Window::open(folder.path(), "view titanic --at 0") else { return };
    window.does("key ctrl+n");
    window.drag([283, 150], [783, 500]);
    window.press(&["Exit"]);
    window.drag([880, 280], [900, 380]);
    window.sees("The exit “exit 1” has a mistake");
    window.sees("exit 1: see the message");
    assert!(!window.shows("untitled, line*"));
    window.press(&["Undo"]);
    window.drag([783, 280], [783, 380]);
    window.press(&["Panicked"]);
    window.drag([333, 250], [483, 400]);
    window.press(&["Steward"]);
    window.click([600, 250]);
    window.click([600, 400]);
    window.press(&["Watch"]);
    window.does("key End");
    let first = window.finishes_under("5b");

    window.does("key Home");
    window.press(&["Architecture 5b", "3a *", "Threat"]);
    window.click([500, 320]);
    window.does("key End");
    let second = window.finishes_under("3a");
    window.press(&["Save"]);
    window.enters("drill");
    window.closes_on("ctrl+q");

    let file = folder.path().join("drill.toml");
    assert_eq!(digest(&file), second);
    assert_ne!(first, second);
    let scene = Scene::open(&file).unwrap();
    let (layout, mut run) = (scene.layout(), Simulation::new(&scene).unwrap());
    assert_eq!(layout.floor.square_metres, 20.0 * 14.0);
    let crowds: Vec<_> = layout.crowds.iter().map(|crowd| (crowd.role, crowd.count)).collect();
    assert_eq!(crowds, [(Role::Public, 36), (Role::Steward, 2)]);
    assert!(run.person(0).unwrap().emotions().fear > 0.7);
    assert!(run.finish().people.left >= 36);
    let fired: Vec<_> = run.timeline().map(|firing| firing.kind).collect();
    assert_eq!(fired, ["set-architecture", "threat"]);
}

/// It waits for the trainee, however slow the machine. The group is out of reach until the trainee walks.
const EXERCISE: &str = r#"
description = "Calm the group."
duration = 100000
floor.walkable.rect = [0, 0, 16, 6]
zone = [{ name = "the corner", area.rect = [9, 0, 16, 6] }]
crowd = [
  { name = "group", positions = [[12, 2.5], [12, 3.5]], goal = "stay", reacts = false, emotion.fear = 0.6, half_life = 1000000 },
  { name = "me", positions = [[7, 3]], role = "trainee" },
]
objective = [
  { name = "calm them", when = { crowd = "group", fear.below = 0.3 }, points = 3 },
  { name = "make no threats", never = { crowd = "me", act = "threaten" } },
]
event = [
  { name = "they are calm", kind = "end", outcome = "passed", when = { crowd = "group", fear.below = 0.3, for = 1 } },
  { name = "a threat", kind = "end", outcome = "failed", when = { crowd = "me", act = "threaten" } },
]
"#;

#[test]
fn a_trainee_is_briefed_fails_tries_again_walks_calms_passes_and_replays() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("calm.toml"), EXERCISE).unwrap();
    let Some(window) = Window::open(folder.path(), "view calm.toml --trainee") else { return };
    ["Calm the group.", "YOU", "Calm them", "Start"]
        .into_iter()
        .for_each(|text| drop(window.sees(text)));
    assert!(["Threat", "Edit", "Export", "Architecture*"].iter().all(|tool| !window.shows(tool)));
    window.press(&["Start"]);
    // The instructor's keys do nothing here.
    window.does("key r e f c 5");
    window.finishes_under("5b");
    window.sees("Failed");
    window.sees("0 of 4 points");

    window.press(&["Try again", "Start", "Calm"]);
    window.sees("Calm reached nobody*");
    let ([x, _], [_, y]) = (window.sees("the corner").0, window.sees("YOU").0);
    window.click([x + 60, y + 30]);
    let passed = window.finishes_under("5b");
    window.sees("Passed");
    window.sees("4 of 4 points");
    assert!(window.sees("It ended at*").1.contains("they are calm"));
    assert!(window.sees("Calm, for*").1.contains("reached 2 of group. Their fear fell"));

    window.press(&["Replay", "Back to the result"]);
    assert_eq!(window.finishes_under("5b"), passed);
    window.press(&["Save…"]);
    window.enters("mine");
    assert_eq!(digest(&folder.path().join("mine.toml")), passed);
    assert_eq!(fs::read_to_string(folder.path().join("calm.toml")).unwrap(), EXERCISE);
}

/// Two rooms in millimetres, which it does not say, on layers whose names tell nothing.
fn dxf() -> String {
    let line = |layer: &str, [x0, y0, x1, y1]: [i32; 4]| {
        format!("0\nLINE\n8\n{layer}\n10\n{x0}\n20\n{y0}\n11\n{x1}\n21\n{y1}\n")
    };
    let walls = [
        [0, 0, 12000, 0],
        [12000, 0, 12000, 8000],
        [12000, 8000, 0, 8000],
        [0, 8000, 0, 0],
        [6000, 0, 6000, 5000],
    ];
    let lines =
        String::from_iter(walls.map(|wall| line("L1", wall))) + &line("L2", [0, -900, 12000, -900]);
    format!("0\nSECTION\n2\nENTITIES\n{lines}0\nENDSEC\n0\nEOF\n")
}

#[test]
fn a_plan_becomes_a_scene_with_an_option_and_then_reports_a_picture_and_a_film() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("office.dxf"), dxf()).unwrap();
    let Some(window) = Window::open(folder.path(), "view titanic --at 0") else { return };
    window.press(&["File", "Open a scene…", "office.dxf", "Open"]);
    window.sees("The plan does not say what is floor*");
    window.click([window.sees("wall").0[0], window.sees("L1").0[1]]);
    window.press(&["as the file says", "mm:*"]);
    window.sees("11.9 by 7.9 m*");
    window.press(&["Use this plan"]);
    window.sets("duration", "2");
    window.press(&["+ option", "Add a change", "crowd: visitors", "count"]);
    window.sets("count", "5");
    window.press(&["Save"]);
    window.does("key Return");
    assert_eq!(fs::read_to_string(path("office.dxf")).unwrap(), dxf());
    let scene = Scene::open(path("office.toml")).unwrap();
    assert_eq!(scene.with_option("option 1").unwrap().layout().crowds[0].count, 5);

    window.press(&["Compare", "Options…", "Watch side by side"]);
    window.sees("As it is");
    for (entry, name, file, start) in [
        ("Debrief…", "debrief", "office-debrief/report.html", &b"<!"[..]),
        ("Options report…", "options report", "office-options/report.html", b"<!"),
        ("Picture…", "picture", "office.png", b"\x89PNG"),
        ("Film…", "film", "office.gif", b"GIF8"),
    ] {
        window.press(&["Export", entry, "Make it"]);
        window.sees(&format!("The {name} is ready"));
        assert!(fs::read(path(file)).unwrap().starts_with(start), "{file}");
        window.press(&["Close"]);
    }
    let summary = fs::read_to_string(path("office-debrief/summary.json")).unwrap();
    assert!(summary.contains(&digest(&path("office.toml"))));
    window.closes_on("ctrl+q");
}
