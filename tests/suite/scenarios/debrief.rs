//! A run's crushes are found, and its report is complete, adds up and stays small.

use furor::{Recorder, Scene, Summary};

use super::{on_one_thread, room, start};

fn debrief(scene: &Scene, others: &[Summary]) -> (Summary, String) {
    let (folder, mut run) = (tempfile::tempdir().unwrap(), start(scene));
    let mut recorder = Recorder::new(&folder, &run, 1000.0).unwrap();
    on_one_thread(|| {
        while !run.is_finished() {
            run.step();
            recorder.capture(&run).unwrap();
        }
    });
    let summary = recorder.finish_among(&run, others).unwrap();
    (summary, std::fs::read_to_string(folder.path().join("report.html")).unwrap())
}

/// The cells after the first, of each table row that starts with `name`.
fn rows(report: &str, name: &str) -> Vec<Vec<String>> {
    let cells = |row: &str| -> Vec<String> {
        let texts = row.split('<').filter_map(|tag| Some(tag.split_once('>')?.1.to_owned()));
        texts.filter(|text| !text.is_empty()).collect()
    };
    let rows = report.split("<tr>").skip(1).map(|row| cells(row.split("</tr>").next().unwrap()));
    rows.filter(|cells| cells[0] == name).map(|cells| cells[1..].to_vec()).collect()
}

fn figures(report: &str) -> impl Iterator<Item = String> {
    let svg = |rest: &str| format!("<svg{}</svg>", rest.split_once("</svg>").unwrap().0);
    report.split("<svg").skip(1).map(svg)
}

#[test]
fn a_crush_is_reported_where_and_while_it_lasts() {
    // Two blocks stand at 7 people per m². One is gone by the sample at 6 s.
    let block = |name: &str, x: f64| {
        let point = |n: u8| [x + 0.38 * f64::from(n % 8), 2.7 + 0.38 * f64::from(n / 8)];
        let points: Vec<_> = (0..64).map(point).collect();
        format!(
            "[[crowd]]\nname = '{name}'\npositions = {points:?}\ngoal = 'stay'\nreacts = false\n"
        )
    };
    let more = block("west", 0.5)
        + &block("east", 7.0)
        + "[[event]]\nkind = 'remove'\ncrowd = 'west'\nat = 6";
    let scene = room(&more, &[("crowd.people.count", "0"), ("duration", "12")]);
    let crush = start(&scene).finish().crush;
    let [east, west] = &crush.worst[..] else { panic!("{crush:?}") };
    assert_eq!(
        (crush.spells, east.start, east.seconds, west.start, west.seconds),
        (2, 0.0, 12.0, 0.0, 5.5)
    );
    assert!(
        east.near.as_deref() == Some("gate") && east.position[0] > 7.0 && west.position[0] < 3.2
    );
    assert!((6.0..8.0).contains(&east.peak_density) && (20..64).contains(&east.people), "{east:?}");
    assert_eq!(crush.person_seconds, east.person_seconds + west.person_seconds);

    let tolerant = start(&scene.with(&[("crush.density", "9")]).unwrap()).finish().crush;
    assert_eq!((tolerant.spells, tolerant.peak_density), (0, crush.peak_density));
    assert_eq!(start(&room("", &[])).finish().crush.spells, 0);
}

#[test]
fn the_report_has_every_part_adds_up_and_leaves_the_run_alone() {
    let more = "[[crowd]]\nname = 'staff'\npositions = [[1, 1], [1, 2], [1, 3]]\ngoal = 'stay'\n\
        [[event]]\nname = 'relieved'\nkind = 'remove'\npeople = [12]\nat = 2\n\
        [[event]]\nkind = 'end'\noutcome = 'passed'\nwhen = { crowd = 'people', inside = { below = 1 } }";
    let scene = room(more, &[]);
    let (summary, report) = debrief(&scene, &[]);
    assert_eq!(summary.digest, start(&scene).finish().digest);
    assert_eq!(rows(&report, "staff"), [["3", "1", "2"]]);
    assert_eq!(rows(&report, "Total"), [&["15", "13", "2"][..], &["13"]]);
    assert_eq!(
        ["gate", "out", "Taken off the floor"].map(|name| rows(&report, name)[0][0].clone()),
        ["12", "12", "1"]
    );
    assert_eq!(rows(&report, "0:02")[0], ["relieved", "One of “staff” is taken off the floor."]);
    for part in
        ["Layout", "Evacuation curve", "Flow at each exit", "Peak density", "Flow at each door"]
    {
        assert!(
            figures(&report).any(|svg| svg.contains(&format!("<title>{part}</title>"))),
            "{part}"
        );
    }
    assert!(
        report.contains("“passed”")
            && report.contains("Everyone stayed calm.")
            && report.contains("not validated for safety certification")
    );
}

#[test]
fn several_seeds_give_a_distribution() {
    let scene = room("", &[]);
    let others: Vec<_> = on_one_thread(|| {
        (2..=20).map(|seed| start(&scene.with_seed(seed).unwrap()).finish()).collect()
    });
    let (summary, report) = debrief(&scene, &others);
    let mut times: Vec<_> =
        others.iter().chain([&summary]).map(|run| run.clearance_seconds.unwrap()).collect();
    times.sort_by(f64::total_cmp);
    assert_eq!(summary.seeds.unwrap().clearance_seconds.p95, Some(times[18]));
    assert!(report.contains(&format!("<b>{} s</b>95th percentile", times[18].round())));
}

#[cfg(feature = "cli")]
#[test]
fn the_program_runs_consecutive_seeds() {
    let mut furor = std::process::Command::new(env!("CARGO_BIN_EXE_furor"));
    let output = furor
        .args("run titanic --duration 3 --seed 7 --seeds 3 --json".split(' '))
        .output()
        .unwrap();
    let runs = serde_json::from_slice::<Summary>(&output.stdout).unwrap().seeds.unwrap().runs;
    let last = Scene::open_with("titanic", &[("duration", "3"), ("seed", "9")]).unwrap();
    assert_eq!(runs.iter().map(|run| run.seed).collect::<Vec<_>>(), [7, 8, 9]);
    assert_eq!(runs[2].digest, start(&last).finish().digest);
}

#[test]
fn names_stay_text_and_even_an_empty_run_is_drawn() {
    let name = "'</svg><script>alert(1)</script>'";
    let more =
        format!("[[event]]\nname = {name}\nnote = {name}\nkind = 'end'\noutcome = {name}\nat = 1");
    let keys = [
        "title",
        "description",
        "notes",
        "exit.0.name",
        "zone.0.name",
        "door.0.name",
        "crowd.0.name",
    ];
    let named = room(&more, &keys.map(|key| (key, name)));
    for scene in [named, room("", &[("duration", "0")]), room("", &[("crowd.people.count", "0")])] {
        let (_, report) = debrief(&scene, &[]);
        assert!(!report.contains("<script") && !report.contains("NaN"));
        for svg in figures(&report) {
            roxmltree::Document::parse(&svg).unwrap();
        }
    }
}

#[test]
fn a_vast_floor_many_crowds_and_a_long_run_make_a_small_report() {
    let crowds = "[[crowd]]\ncount = 1\ngoal = 'wander'\n".repeat(50);
    let events: String =
        (0..500).map(|at| format!("[[event]]\nkind = 'all-clear'\nat = {at}\n")).collect();
    let text = format!(
        "duration = 700\nstep = 0.1\nfloor.walkable.rect = [0, 0, 10000, 10000]\n{crowds}{events}"
    );
    let (_, report) = debrief(&Scene::from_text(&text).unwrap(), &[]);
    assert!(report.len() < 300_000, "{} bytes", report.len());
    assert_eq!(
        [&rows(&report, "All other crowds")[0][0], &rows(&report, "Total")[0][0]],
        ["10", "50"]
    );
}

/// A number in a cell, such as "12 s".
fn number(cell: &str) -> f64 {
    cell.split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn waiting_is_measured_and_laid_at_the_door_that_caused_it() {
    let opens = "[[event]]\nkind = 'open'\ndoor = 'gate'\nat = 40";
    let (free, _) = debrief(&room("", &[]), &[]);
    let (held, report) = debrief(&room(opens, &[("door.gate.open", "false")]), &[]);
    // They walk up to the gate for a few of the 40 seconds, and take a few more to pass it.
    let wait = held.wait_seconds.unwrap();
    assert!(free.wait_seconds < Some(3.0) && (32.0..44.0).contains(&wait), "{wait}");
    let [gate, exit] = ["gate", "out"].map(|name| rows(&report, name).remove(0));
    assert!(gate[0] == "12" && gate[1].starts_with("0:4"), "{gate:?}");
    assert!(
        (number(&gate[5]) - wait).abs() <= 1.0 && number(&exit[5]) <= 1.0,
        "{gate:?}, {exit:?}"
    );
    assert!(report.contains("the queues are at their longest"));
}

#[test]
fn a_door_counts_each_passing_once_whatever_its_shape() {
    for (area, goal, passes) in [
        ("[10, 3.4, 10.02, 4.6]", "'out'", "12"),
        ("[9.2, 3.4, 11.2, 4.6]", "'out'", "12"),
        ("[12.9, 0, 13.4, 8]", "'out'", "12"),
        ("[10, 3.4, 10.2, 4.6]", "[{ position = [11.5, 1] }, 'corner']", "24"),
        ("[10, 3.4, 10.2, 4.6]", "'corner'", "0"),
    ] {
        let area = format!("{{ rect = {area} }}");
        let scene =
            room("", &[("door.gate.area", &area), ("crowd.0.goal", goal), ("duration", "60")]);
        assert_eq!(rows(&debrief(&scene, &[]).1, "gate")[0][0], passes, "{area}, {goal}");
    }
}

#[test]
fn an_entrance_is_told_in_its_own_words_and_by_the_designers_names() {
    let more = "rate = 2\n[[event]]\nname = 'band starts'\nkind = 'provocation'\nposition = [10.1, 4]\nat = 2\n\
        [[event]]\nkind = 'delight'\nposition = [1, 1]\nat = 3\nnote = 'The queue hears the score.'";
    let (_, report) = debrief(&room(more, &[("notes", "First.\n\nSecond.")]), &[]);
    assert!(report.contains("All 12 people were through after"));
    assert!(!report.to_lowercase().contains("evacuat") && !report.contains("(10.1"));
    assert_eq!(
        rows(&report, "0:02")[0],
        ["band starts", "It happens by “gate”, and angers people within 8 m for 1 s."]
    );
    assert_eq!(rows(&report, "0:03")[0][1], "The queue hears the score.");
    assert!(report.contains("<p>First.</p>\n<p>Second.</p>"));
}

#[test]
fn a_hazard_is_shown_by_when_it_came_and_a_shut_door_holds_it_up() {
    let more = "[[hazard]]\nname = 'smoke'\narea.rect = [0, 0, 4, 8]\nat = 2\nspread = 1\n\
        [[event]]\nkind = 'open'\ndoor = 'gate'\nat = 20";
    let settings = [
        ("door.gate.open", "false"),
        ("duration", "30"),
        ("crowd.0.goal", "stay"),
        ("crowd.0.reacts", "false"),
    ];
    let (_, report) = debrief(&room(more, &settings), &[]);
    assert!(report.contains("“gate” at 0:08 and “out” at 0:23."), "{report}");
    let map = figures(&report).find(|svg| svg.contains("Spread of smoke")).unwrap();
    assert!(map.contains("by 0:05") && map.contains("by 0:20"));
}

#[test]
fn the_trainee_is_shown_what_they_did_and_what_it_changed() {
    let more = "goal = 'stay'\nreacts = false\nemotion.fear = 0.8\n\
        [[crowd]]\nname = 'me'\nrole = 'trainee'\npositions = [[1, 7]]\n\
        [[event]]\nkind = 'end'\noutcome = 'passed'\nwhen = { crowd = 'people', fear.below = 0.3 }\n\
        [[event]]\nkind = 'end'\noutcome = 'failed'\nat = 40\n\
        [[objective]]\nname = 'calm them'\nwhen = { crowd = 'people', fear.below = 0.5 }\npoints = 3\n\
        [[objective]]\nname = 'be gentle'\nnever.act = 'threaten'\npoints = 1\n";
    let acts = "[[event]]\nname = 'walk'\nkind = 'set-goal'\ncrowd = 'me'\ngoal.position = [5, 4]\n\
        [[event]]\nkind = 'act'\nby = 'me'\nact = 'calm'\nafter = 'walk'\ndelay = 4\nlasts = 60\nradius = 10";
    let report = |more: &str| debrief(&room(more, &[("emotion.half_life", "600")]), &[]).1;
    let (idle, active) = (report(more), report(&format!("{more}{acts}")));
    assert!(idle.contains("did not move, and did nothing") && !idle.contains("idle trainee"));
    assert!(figures(&active).any(|svg| svg.contains("trainee&#39;s path")));
    assert!(active.contains("12 people</td><td class=\"prose\">Fear fell from 0."));
    assert!(
        active
            .contains("With an idle trainee it would have ended as “failed”, with 1 of 4 points.")
    );
    let outcomes = &rows(&active, "Outcome")[0];
    assert!(outcomes[0].starts_with("passed") && outcomes[1] == "failed, at 0:40", "{outcomes:?}");
    assert_eq!(rows(&active, "Score"), [&["4 of 4"][..], &["4 of 4", "1 of 4"]]);
    assert_eq!(rows(&idle, "calm them")[0][1..], ["not\u{a0}met", "0 of 3"]);
}

#[test]
fn an_attack_is_mapped_and_the_roll_call_finds_who_is_missing() {
    let more = "goal = 'stay'\n[[zone]]\nname = 'yard'\narea.rect = [10.5, 5, 12.5, 8]\nsafe = true\nfor = ['people', 'asleep']\n\
        [[crowd]]\nname = 'asleep'\npositions = [[1, 1]]\ngoal = 'stay'\ndelay = 999\nreacts = false\n\
        [[crowd]]\nrole = 'attacker'\nstart = 30\ncount = 1\narea.rect = [0, 7, 1, 8]\ngoal.follow = 'asleep'\nharms = { radius = 1, every = 1 }\n\
        [[event]]\nkind = 'set-goal'\ncrowd = 'people'\ngoal = 'yard'";
    let (summary, report) =
        debrief(&room(more, &[("duration", "45"), ("crowd.people.reacts", "false")]), &[]);
    assert_eq!((summary.people.safe, summary.people.down), (12, 1));
    assert!(
        report.contains("At 0:45, 1 person was missing.")
            && report.contains("There was 1 casualty, at 0:3")
    );
    assert_eq!(rows(&report, "people")[0][..3], ["12", "12", "12 at “yard”"]);
    assert_eq!(rows(&report, "asleep")[0], ["1", "0", "–", "1 (1 casualty)", "1 in “corner”"]);
    for title in ["attacker&#39;s path", "Peak fear"] {
        assert!(figures(&report).any(|svg| svg.contains(title)), "{title}");
    }
}

#[test]
fn only_the_ending_that_decides_is_told() {
    let ends = ["passed", "failed"]
        .map(|outcome| format!("[[event]]\nkind = 'end'\noutcome = '{outcome}'\nat = 1\n"));
    let (_, report) = debrief(&room(&ends.concat(), &[]), &[]);
    assert_eq!(rows(&report, "0:01"), [["end", "The exercise ends as “passed”."]]);
}
