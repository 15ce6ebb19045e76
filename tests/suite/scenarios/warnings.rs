//! Likely mistakes are pointed out at their line, and sound scenes raise no doubt.

use furor::Scene;

use super::{on_one_thread, room, start};

const THREAT: &str = "goal = 'stay'\n[[event]]\nkind = 'threat'\n";
const END: &str = "[[event]]\nkind = 'end'\nwhen = ";

#[test]
fn each_likely_mistake_gets_one_warning_at_its_line() {
    let shut = [("door.gate.open", "false")];
    let walled = [
        ("floor.obstacles", "[{ rect = [1, 0, 1.2, 8] }]"),
        ("zone.corner.area", "{ rect = [2, 0, 3, 3] }"),
    ];
    let cases: [(String, &[_], _); 16] = [
        (format!("{THREAT}position = [13, 7]\nradius = 2"), &[], "reached nobody"),
        (format!("{THREAT}position = [10.5, 0.5]\nradius = 50"), &[], "reached nobody"),
        ("[[event]]\nkind = 'loss'\nposition = [5, 4]\nat = 200".into(), &[], "everyone had left"),
        (format!("{THREAT}position = [5, 4]\nat = 400"), &[], "after the run's `duration`"),
        (format!("{END}{{ fear = {{ above = 0.6, below = 0.3 }} }}"), &[], "within its limits"),
        (format!("{END}{{ inside = {{ above = 3, below = 4 }} }}"), &[], "no whole number"),
        (format!("{END}{{ left = {{ above = 12 }} }}"), &[], "there are 12"),
        (format!("{END}{{ down = {{ above = 0 }} }}"), &[], "ever down"),
        (format!("{END}{{ joy = {{ above = 0.5 }} }}"), &[], "evokes joy"),
        (
            format!(
                "emotion.fear = 0.8\nhold = true\n{END}{{ crowd = 'people', fear = {{ below = 0.3 }} }}"
            ),
            &[],
            "held at 0.8",
        ),
        ("[[exit]]\narea = { rect = [0, 0, 0.8, 8] }".into(), &walled, "nobody can reach exit"),
        (String::new(), &shut, "bars the way for 12"),
        ("[[event]]\nkind = 'open'\ndoor = 'gate'".into(), &[], "never closed"),
        ("goal = 'stay'\ndelay = 10".into(), &[], "counts from the alarm"),
        ("start = 400".into(), &[], "arrives after"),
        ("[[hazard]]\narea = { circle = [1, 1, 1] }\nat = 400".into(), &[], "breaks out after"),
    ];
    for (more, settings, expected) in cases {
        let warnings = on_one_thread(|| start(&room(&more, settings)).warnings());
        assert!(
            warnings.len() == 1 && warnings[0].cause.contains(expected),
            "{more}: {warnings:?}"
        );
        assert!(warnings[0].line.is_some() && !warnings[0].remedy.is_empty(), "{warnings:?}");
    }
}

#[test]
fn an_event_that_people_walk_into_raises_no_doubt_and_the_trial_leaves_the_run_alone() {
    let run =
        start(&room("[[event]]\nkind = 'loss'\nposition = [12, 4]\nradius = 1\nuntil = 60", &[]));
    assert_eq!((run.warnings(), run.time()), (vec![], 0.0));
}

#[test]
fn the_exercises_raise_no_doubt() {
    for name in ["flooding-ship", "station", "protest", "night-club"] {
        assert_eq!(
            on_one_thread(|| start(&Scene::built_in(name).unwrap()).warnings()),
            [],
            "{name}"
        );
    }
}
