//! The program keeps its interface: results on standard output, exit statuses, and files that appear
//! whole and replace nothing of the user's.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

fn furor(folder: &Path, arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_furor"))
        .current_dir(folder)
        .args(arguments.split(' '))
        .output()
        .unwrap()
}

fn json(folder: &Path, arguments: &str) -> serde_json::Value {
    let output = furor(folder, &format!("{arguments} --json"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn refusal(folder: &Path, arguments: &str) -> String {
    let output = furor(folder, arguments);
    assert!(output.status.code() == Some(2) && output.stdout.is_empty(), "{arguments}: {output:?}");
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[test]
fn a_recorded_run_has_every_frame_and_the_printed_summary() {
    let folder = tempfile::tempdir().unwrap();
    let summary =
        json(folder.path(), "run titanic --duration 1.2 --set crowd.passengers.count=3 --out out");
    let read = |name| fs::read_to_string(folder.path().join("out").join(name)).unwrap();
    assert_eq!(summary, serde_json::from_str::<serde_json::Value>(&read("summary.json")).unwrap());
    let (agents, trajectories) = (read("agents.csv"), read("trajectories.txt"));
    let joker: Vec<_> = agents
        .lines()
        .filter(|row| row.contains(",joker,"))
        .map(|row| row.split(',').next().unwrap())
        .collect();
    assert_eq!(joker, ["0", "0.5", "1", "1.2"]);
    assert!(agents.starts_with("time,id,crowd,x,y,group,leader,fear,anger,joy,sadness,action\n"));
    assert!(
        trajectories.starts_with("# framerate: 2\n# id frame x/m y/m\n")
            && trajectories.lines().count() == 2 + 3 * 4
    );
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    let folder = tempfile::tempdir().unwrap();
    json(
        folder.path(),
        "run leader-selection --duration 0 --set crowd.queue.name==1+\"a\",b --out .",
    );
    let mut rows = csv::Reader::from_path(folder.path().join("agents.csv")).unwrap();
    assert_eq!(&rows.records().next().unwrap().unwrap()[2], "'=1+\"a\",b");
}

#[test]
fn output_replaces_its_own_files_and_no_others() {
    let folder = tempfile::tempdir().unwrap();
    for (command, file) in [
        ("run titanic --duration 1 --out .", "agents.csv"),
        ("render titanic --width 400 --out a.png", "a.png"),
        ("render titanic --width 400 --duration 1 --out a.gif", "a.gif"),
        ("explain titanic --agent 0 --at 3 --prov why.json", "why.json"),
    ] {
        assert!((0..2).all(|_| furor(folder.path(), command).status.success()), "{command}");
        fs::write(folder.path().join(file), "my own work").unwrap();
        assert!(refusal(folder.path(), command).contains(file));
        assert_eq!(fs::read_to_string(folder.path().join(file)).unwrap(), "my own work");
    }
}

#[test]
fn a_picture_shows_the_moment_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let yellow_pixels = |at: u32| {
        assert!(
            furor(
                folder.path(),
                &format!("render titanic -a none --at {at} --width 640 --out a.png")
            )
            .status
            .success()
        );
        let picture = tiny_skia::Pixmap::load_png(folder.path().join("a.png")).unwrap();
        picture
            .pixels()
            .iter()
            .filter(|pixel| pixel.red() > 230 && pixel.green() > 190 && pixel.blue() < 110)
            .count()
    };
    assert!(yellow_pixels(4) > 10 * yellow_pixels(0));
}

#[test]
fn bad_input_exits_with_2_and_says_why() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("hall.toml"),
        "[floor]\nwalkable = { rect = [0, 0, 9, 9] }\n[[crowd]]\ncuont = 1",
    )
    .unwrap();
    for (command, words) in [
        ("run hall.toml", "hall.toml:4"),
        ("check titanc", "did you mean `titanic`"),
        ("run gone.toml", "gone.toml"),
        ("run titanic -a 7", "unknown architecture"),
        ("run titanic -a 2 --set architecture.pull=1", "nothing to pull"),
        ("run titanic --out out --every 0.07", "whole number of steps"),
        ("run titanic --duration -1", "out of range"),
        ("render titanic --out a.jpg", ".png or .gif"),
    ] {
        let message = refusal(folder.path(), command);
        assert!(message.contains(words), "{command}: {message}");
    }
}

#[test]
fn check_and_list_report_in_json() {
    let folder = tempfile::tempdir().unwrap();
    let findings = json(folder.path(), "check titanic");
    assert!(
        (findings["floor"]["area"].as_f64().unwrap() - 110.8).abs() < 0.01
            && findings["people"] == 23
    );
    assert_eq!(json(folder.path(), "list")["architectures"].as_array().unwrap().len(), 13);
}

#[test]
fn a_scene_that_is_not_utf8_is_checked_and_run_with_one_warning() {
    let folder = tempfile::tempdir().unwrap();
    let scene = b"title = '\xc2\xee\xea'\nduration = 1\nfloor.walkable.rect = [0, 0, 9, 9]\n[[crowd]]\ncount = 2";
    fs::write(folder.path().join("old.toml"), scene).unwrap();
    for command in ["check old.toml", "run old.toml", "new copy.toml --from old.toml"] {
        let output = furor(folder.path(), command);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && said.contains("save it as UTF-8"), "{said}");
        assert_eq!(said.matches("old.toml is not UTF-8").count(), 1, "{said}");
    }
}

#[test]
fn no_name_reaches_the_terminal_as_an_escape_code() {
    let folder = tempfile::tempdir().unwrap();
    let scene = "title = NAME\nduration = 2\nfloor.walkable.rect = [0, 0, 9, 9]\n\
        exit = [{ name = NAME, area.rect = [8, 0, 9, 9] }]\ncrowd = [{ name = NAME, positions = [[2, 2], [3, 3]] }, { count = 1 }]\n\
        event = [{ name = NAME, kind = 'threat', position = [4, 4] }, { kind = 'end', outcome = NAME, at = 1.5 },\n\
        { name = NAME, kind = 'alarm', at = 9 }]\noption = [{ name = NAME, set.step = 0.1 }]\n";
    let scene = scene.replace("NAME", r#""\u001b[2J\u009b1m\u0007\r""#);
    fs::write(folder.path().join("a.toml"), &scene).unwrap();
    fs::write(folder.path().join("b.toml"), scene + "seed = '\u{1b}[2J'").unwrap();
    for command in [
        "run a.toml",
        "run a.toml --json",
        "check a.toml",
        "options a.toml --seeds 2",
        "compare a.toml -a none --seeds 1",
        "sweep a.toml --seeds 1",
        "explain a.toml --agent 0 --at 1",
        "run a.toml --option none",
        "run b.toml",
        "run \u{1b}[2J.toml",
        "run a.toml --seed \u{9b}\u{1b}[2J",
    ] {
        let Output { stdout, stderr, .. } = furor(folder.path(), command);
        let said = String::from_utf8([stdout, stderr].concat()).unwrap();
        assert!(
            said.contains("\\u00") && said.chars().all(|one| one == '\n' || !one.is_control()),
            "{command:?}: {said:?}"
        );
    }
    assert_eq!(json(folder.path(), "run a.toml")["scene"], "\u{1b}[2J\u{9b}1m\u{7}\r");
}

#[test]
fn a_run_prints_what_a_designer_wants_before_the_research_measures() {
    let folder = tempfile::tempdir().unwrap();
    let scene = "floor.walkable.rect = [0, 0, 91, 2]\nexit = [{ area.rect = [90, 0, 91, 2] }]\n\
        crowd = [{ positions = [[1, 1]], speed = 0.5 }, { positions = [[0.5, 0.5]], role = 'steward', goal = 'stay' }]\n\
        option = [{ name = 'brisk', set.crowd.0.speed = 1 }]\nduration = 100";
    fs::write(folder.path().join("a.toml"), scene).unwrap();
    let printed = |command| String::from_utf8(furor(folder.path(), command).stdout).unwrap();
    assert!(printed("run a.toml").contains("not all were out after 1 min 40 s"));
    let brisk = printed("run a.toml --option brisk");
    let places = ["1 min 29 s, until all were out", "crush", "digest", "consistency"]
        .map(|part| brisk.find(part));
    assert!(places[0].is_some() && places.is_sorted(), "{brisk}");
}
