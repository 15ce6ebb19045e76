//! A designer can switch any table off, and set named options against the scene as it is.

use std::fs;

use furor::{Error, Findings, OptionStudy, Scene, Sweep};
use serde_json::{Value, json};

use super::{on_one_thread, room, start};

/// The room, with a slow gate and a way to pass.
fn queue(options: &str) -> Scene {
    let ends = "[[event]]\nkind = 'end'\noutcome = 'passed'\nwhen.left.above = 11\n\
        [[event]]\nname = 'too late'\nkind = 'end'\noutcome = 'failed'\nat = 60\n";
    room(&format!("{ends}{options}"), &[("door.gate.flow", "0.4")])
}

fn study(scene: &Scene, seeds: usize) -> Findings {
    OptionStudy::new(scene).unwrap().seeds(seeds).unwrap().run(&|_| Ok(())).unwrap()
}

fn digest(scene: &Scene) -> String {
    on_one_thread(|| start(scene).finish().digest)
}

#[test]
fn a_disabled_entry_of_any_repeating_table_is_as_if_not_written() {
    let schema: Value = serde_json::from_str(&Scene::schema()).unwrap();
    let entries = [
        ("storey", "height = 3\nwalkable.rect = [0, 0, 5, 5]"),
        ("stair", "from.edge = [[1, 1], [1, 2]]\nto.edge = [[3, 1], [3, 2]]"),
        ("stairwell", "front = [[1, 8], [3, 8]]\nback = [[1, 11], [3, 11]]"),
        ("tracing", "file = 'a.png'\ncorners = []"),
        ("exit", "area.rect = [0, 0, 1, 8]"),
        ("zone", "area.rect = [0, 0, 2, 8]\nsafe = true"),
        ("door", "area.rect = [11, 0, 11.2, 8]\nopen = false"),
        ("hazard", "area.circle = [5, 4, 1]"),
        ("crowd", "count = 5"),
        ("event", "kind = 'end'"),
        ("objective", "name = 'a'\nwhen.left.above = 0"),
        ("option", "name = 'a'\nset.duration = 1"),
    ];
    let lists =
        schema["properties"].as_object().unwrap().iter().filter(|one| one.1["type"] == "array");
    assert_eq!(lists.count(), entries.len());
    let seen = |text: &str| {
        let scene = Scene::from_text(&format!("duration = 2\n{}{text}", super::ROOM))?;
        let summary = start(&scene).finish();
        Ok::<_, Error>(format!(
            "{:?}",
            (summary.digest, summary.score, scene.layout(), scene.options().len())
        ))
    };
    let traced = "[[tracing]]\nfile = 'a.png'\ncorners = [[0, 0], [9, 9]]\n";
    assert_eq!(seen(&format!("{traced}enabled = false\n{traced}")).unwrap(), seen("").unwrap());
    for (table, keys) in entries {
        let with = |enabled: &str| seen(&format!("[[{table}]]\n{keys}\nenabled = {enabled}"));
        assert_eq!(with("false").ok(), seen("").ok(), "{table}");
        assert_ne!(with("true").ok(), seen("").ok(), "{table}");
        assert!(with("'no'").unwrap_err().remedy().unwrap().contains("true or false"));
        let link = schema["properties"][table]["items"]["$ref"].as_str().unwrap();
        assert_eq!(schema.pointer(&link[1..]).unwrap()["properties"]["enabled"]["default"], true);
    }
}

#[test]
fn the_entries_after_a_disabled_one_keep_their_names_and_their_lines() {
    let text = |more: &str| {
        let start = "floor.walkable.rect = [0, 0, 9, 9]\n[[crowd]]\nname = 'extra'\ncount = 1\nenabled = false\n";
        Scene::from_text(&format!("{start}[[crowd]]\ncount = 2\n{more}"))
    };
    let scene = text("").unwrap().with(&[("crowd.crowd 2.count", "3")]).unwrap();
    assert_eq!(
        Vec::from_iter(scene.layout().crowds.iter().map(|one| (&*one.name, one.count))),
        [("crowd 2", 3)]
    );
    assert_eq!(text("speed = 99").unwrap_err().line(), Some(8));
    let named = text("goal.follow = 'extra'").unwrap_err();
    assert!(named.line() == Some(8) && named.cause().contains("not enabled"), "{named}");
    let misspelt = text("[[event]]\nenabled = false\nkind = 'alarm'\nevry = 3").unwrap_err();
    assert_eq!((misspelt.line(), misspelt.remedy()), (Some(11), Some("did you mean `every`?")));
    let far =
        text("[[event]]\nenabled = false\nkind = 'alarm'\n[[event]]\nkind = 'alarm'\nat = 999");
    let warning = start(&far.unwrap()).warnings().remove(0);
    assert!(warning.key.starts_with("event[1]") && warning.line > Some(10), "{warning:?}");
}

#[test]
fn a_setting_reaches_every_event_of_its_name() {
    let twice = "[[event]]\nname = 'bell'\nkind = 'alarm'\n".repeat(2);
    let mut run = start(&room(&twice, &[("event.bell.at", "1")]));
    run.advance(2.0).unwrap();
    assert_eq!(super::firings(&run, "bell"), [1.0, 1.0]);
}

#[test]
fn every_spelling_of_an_option_sets_what_the_command_line_would() {
    let base = "emotion = { joy = 0.5, fear = 0.1 }\nspeed = { min = 1, max = 2 }\n[[option]]\nname = 'a'\n";
    let scene = |set: &str| room(&format!("{base}{set}"), &[("duration", "2")]);
    let settings =
        [("crowd.people.emotion.fear", "0.9"), ("crowd.people.speed", "{ mean = 1, sd = 0.1 }")];
    let wanted = digest(&scene("set.step = 0.1").with(&settings).unwrap());
    for set in [
        "set = { 'crowd.people.emotion.fear' = 0.9, 'crowd.people.speed' = { mean = 1, sd = 0.1 } }",
        "set.crowd.people.emotion.fear = 0.9\nset.crowd.'*'.speed = { mean = 1, sd = 0.1 }",
        "set = { crowd = { people = { emotion.fear = 0.9, speed = { mean = 1, sd = 0.1 } } } }",
        "[option.set.crowd.people]\nemotion.fear = 0.9\n[option.set.'crowd.0.speed']\nmean = 1\nsd = 0.1",
    ] {
        let taken = scene(set).with_option("a").unwrap();
        assert_eq!(
            (digest(&taken), taken.options().len(), taken.title()),
            (wanted.clone(), 0, "scene: a"),
            "{set}"
        );
    }
}

#[test]
fn a_mistake_in_an_option_is_told_at_its_line_before_anything_runs() {
    let refusal = |option: &str| {
        let text = format!(
            "floor.walkable.rect = [0, 0, 9, 9]\ncrowd = [{{ name = 'fans', count = 1 }}]\n{option}"
        );
        let error = Scene::from_text(&text).and_then(|scene| OptionStudy::new(&scene)).unwrap_err();
        assert!(error.is_bad_input());
        error.to_string()
    };
    for (option, words) in [
        ("", "has no option"),
        ("[[option]]\nname = 'a'\nset = {}", "scene:5: the option `a` changes nothing"),
        ("[[option]]\nname = 'a'\nset.event.bell.at = 2", "the scene has no `[[event]]`"),
        ("[[option]]\nname = 'a'\nset.seed = 2", "scene:5: an option cannot set `seed`"),
        ("[[option]]\nname = 'baseline'\nset.step = 0.1", "scene:4: `baseline` is what"),
        ("[[option]]\nname = 'a'\nset = { 'crowd.fan.count' = 2 }", "did you mean `fans`?"),
        ("[[option]]\nname = 'a'\nset = { 'crowd.fans.count' = -2 }", "scene:5: in the option `a`"),
        (
            "option = [{ name = 'a', set.step = 0.1 }, { name = 'a', set.step = 0.1 }]",
            "more than one",
        ),
    ] {
        assert!(refusal(option).contains(words), "{}", refusal(option));
    }
}

#[test]
fn the_answer_names_the_option_that_helps_most_and_what_each_does() {
    let scene = queue(
        "[[option]]\nname = 'a little faster'\nset.door.gate.flow = 0.5\n\
         [[option]]\nname = '<b>much faster</b>'\nnote = 'Two more clerks.'\nset.door.gate.flow = 1\n\
         [[option]]\nname = 'paint'\nset.description = 'Blue.'\n\
         [[option]]\nname = 'one clerk'\nset.door.gate.flow = 0.15",
    );
    let findings = study(&scene.with(&[("notes", "For the board.")]).unwrap(), 8);
    let found = serde_json::to_value(&findings).unwrap();
    assert_eq!(found["answer"], "The option “<b>much faster</b>” helps most.");
    let [baseline, little, much, paint, worse] = &found["options"].as_array().unwrap()[..] else {
        panic!()
    };
    assert!(baseline["name"] == "baseline" && baseline["difference"].is_null());
    for name in ["clearance_seconds", "wait_seconds"] {
        let [a, b, c] = [much, little, baseline].map(|one| one[name]["mean"].as_f64().unwrap());
        assert!(
            a < b && b < c && much["difference"][name]["clear"] == true,
            "{name}: {a}, {b}, {c}"
        );
    }
    assert!(much["effects"].as_str().unwrap().starts_with("It cuts the clearance time from"));
    assert!(paint["effects"].as_str().unwrap().starts_with("It changes nothing"));
    assert!(
        worse["effects"].as_str().unwrap().contains("worse: it cuts the pass rate from 100% to 0%")
    );
    assert_eq!(
        [&baseline["outcomes"], &worse["outcomes"]],
        [&json!({ "passed": 8 }), &json!({ "failed": 8 })]
    );
    assert!(
        worse["clearance_seconds"].is_null() && worse["pass_rate"]["high"].as_f64() > Some(0.3)
    );

    let text = findings.to_string();
    assert!(
        [" <b>much faster</b>:", " a little faster:", " paint:"]
            .map(|name| text.find(name))
            .is_sorted()
    );
    let report = findings.report();
    assert!(
        report.find("helps most") < report.find("<table")
            && findings.to_string().starts_with("The option")
    );
    assert_eq!(report.matches("<title>Peak density</title>").count(), 5);
    assert!(["For the board.", "Two more clerks."].iter().all(|words| report.contains(words)));
    assert!(
        !report.contains("<b>much") && !report.contains("agent-step") && !report.contains("NaN")
    );
    let alone = scene.with_option("a little faster").unwrap().with_seed(3).unwrap();
    assert_eq!(findings.rows()[8 + 2].summary.digest, digest(&alone));
}

#[test]
fn the_answer_claims_no_more_than_the_runs_show() {
    let answer = |options: &str, seeds: usize| study(&queue(options), seeds).to_string();
    let faster = |name: &str| format!("[[option]]\nname = '{name}'\nset.door.gate.flow = 1\n");
    assert!(answer(&faster("a"), 1).starts_with("One seed cannot tell"));
    assert!(
        answer(&(faster("a") + &faster("b")), 3)
            .contains("“a” and “b” help most, and these runs cannot")
    );
    assert!(
        answer("[[option]]\nname = 'a'\nset.door.gate.flow = 0.3", 3)
            .starts_with("No option is clearly better")
    );
}

#[test]
fn a_report_is_the_same_on_any_number_of_threads_and_a_study_can_be_stopped() {
    let scene = queue("[[option]]\nname = 'a'\nset.door.gate.flow = 1");
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    assert_eq!(
        on_one_thread(|| study(&scene, 3)).report(),
        pool.install(|| study(&scene, 3)).report()
    );
    let folder = tempfile::tempdir().unwrap();
    let stopped =
        OptionStudy::new(&scene).unwrap().out(&folder).run(&|_| Err(Error::failure("enough")));
    assert_eq!(stopped.unwrap_err().cause(), "enough");
    assert!(
        fs::read_dir(&folder).unwrap().all(|file| file.unwrap().metadata().unwrap().len() == 0)
    );
}

#[test]
fn a_sweep_reports_crush_waiting_and_outcomes() {
    let sweep = Sweep::new(&queue("")).vary("door.gate.flow", &["0.15", "1"]).unwrap();
    let findings = sweep.seeds(2).unwrap().observe(false).run(&|_| Ok(())).unwrap();
    let found = serde_json::to_value(&findings).unwrap();
    let [slow, fast] = [0, 1].map(|n| &found["combinations"][n]);
    assert_eq!(
        [&slow["outcomes"], &fast["outcomes"]],
        [&json!({ "failed": 2 }), &json!({ "passed": 2 })]
    );
    assert!(slow["wait_seconds"]["mean"].as_f64() > fast["wait_seconds"]["mean"].as_f64());
    assert_eq!(fast["crush_person_seconds"]["mean"], 0.0);
    assert!(
        findings.to_string().contains("2 failed")
            && findings.report().contains("Runs that ended as")
    );
}
