//! What users stored with a release opens whole in this one. The files in `tests/fixtures/` were
//! saved by the release that their folder names, and are never edited.

use std::fs;
use std::path::{Path, PathBuf};

use furor::{
    Architecture, Comparison, OptionStudy, Recorder, Row, Scene, Simulation, Summary, Sweep,
};
use serde_json::Value;

/// What each release keeps under `name`.
fn kept(name: &str) -> Vec<PathBuf> {
    let releases = within(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures"));
    releases.iter().map(|release| release.join(name)).collect()
}

fn within(folder: &Path) -> Vec<PathBuf> {
    let paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty(), "{}", folder.display());
    paths
}

/// Whether `now` still has every key that `then` had, at any depth.
fn has_all_keys(now: &Value, then: &Value) -> bool {
    let has =
        |(key, then): (&String, &Value)| now.get(key).is_some_and(|now| has_all_keys(now, then));
    then.as_object().is_none_or(|keys| keys.iter().all(has))
}

fn columns(csv: &str) -> Vec<&str> {
    csv.lines().next().unwrap().split(',').collect()
}

#[test]
fn scenes_open_and_run() {
    let files = kept("scenes").into_iter().flat_map(|folder| within(&folder));
    for file in files.filter(|file| file.extension().is_some_and(|extension| extension == "toml")) {
        let mut run = Simulation::new(&Scene::open(&file).unwrap()).unwrap();
        run.advance(1.0).unwrap();
        assert_eq!(run.time(), 1.0, "{}", file.display());
    }
}

#[test]
fn architectures_open_with_every_field_as_written() {
    for file in kept("architectures").into_iter().flat_map(|folder| within(&folder)) {
        let written: toml::Table = fs::read_to_string(&file).unwrap().parse().unwrap();
        let fields = Architecture::open(&file).unwrap().fields();
        for (key, value) in
            written.iter().filter(|(key, _)| !["format", "title", "name"].contains(&key.as_str()))
        {
            let value = value.as_str().map_or(value.to_string(), str::to_owned);
            assert!(fields.contains(&(key, value)), "{}: {key}", file.display());
        }
    }
}

#[test]
fn a_summary_reads_back_with_nothing_lost() {
    for file in kept("results/summary.json") {
        let text = fs::read_to_string(file).unwrap();
        let summary: Summary = serde_json::from_str(&text).unwrap();
        assert!(has_all_keys(
            &serde_json::to_value(summary).unwrap(),
            &serde_json::from_str(&text).unwrap()
        ));
    }
}

#[test]
fn tables_still_have_their_columns() {
    let scene = Scene::built_in("titanic").unwrap().with(&[("duration", "1")]).unwrap();
    let (folder, run) = (tempfile::tempdir().unwrap(), Simulation::new(&scene).unwrap());
    Recorder::new(&folder, &run, 0.5).unwrap().finish(&run).unwrap();
    let agents = fs::read_to_string(folder.path().join("agents.csv")).unwrap();
    let results = Row::csv(&[Sweep::new(&scene).run_one(0).unwrap()]);
    for (name, now) in [("results/agents.csv", agents), ("results/results.csv", results)] {
        for then in kept(name).iter().map(|file| fs::read_to_string(file).unwrap()) {
            assert!(columns(&then).iter().all(|column| columns(&now).contains(column)), "{name}");
        }
    }
}

#[test]
fn findings_still_have_their_keys() {
    let scene = Scene::built_in("titanic").unwrap().with(&[("duration", "3")]).unwrap();
    let folder = tempfile::tempdir().unwrap();
    Comparison::new(&scene).seeds(2).unwrap().out(&folder).run(&|_| Ok(())).unwrap();
    let read = |file: &Path| serde_json::from_slice::<Value>(&fs::read(file).unwrap()).unwrap();
    let now = read(&folder.path().join("findings.json"));
    for then in kept("results/findings.json").iter().map(|file| read(file)) {
        assert!(has_all_keys(&now, &then));
        assert!(has_all_keys(&now["claims"][0], &then["claims"][0]));
        for row in then["architectures"].as_array().unwrap() {
            let mut rows = now["architectures"].as_array().unwrap().iter();
            let same = rows.find(|other| other["id"] == row["id"]).unwrap();
            assert!(has_all_keys(same, row), "{}", row["id"]);
        }
    }
}

#[test]
fn a_kept_scene_opens_and_its_options_still_have_their_keys_and_columns() {
    let folders = Vec::from_iter(kept("options").into_iter().filter(|folder| folder.exists()));
    assert!(!folders.is_empty());
    for folder in folders {
        let study = OptionStudy::new(&Scene::open(folder.join("scene.toml")).unwrap()).unwrap();
        let findings = study.seeds(2).unwrap().run(&|_| Ok(())).unwrap();
        let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
        let then: Value = serde_json::from_str(&read("findings.json")).unwrap();
        let now = serde_json::to_value(&findings).unwrap();
        assert!(has_all_keys(&now, &then) && has_all_keys(&now["options"][1], &then["options"][1]));
        assert!(columns(&Row::csv(findings.rows())).starts_with(&columns(&read("results.csv"))));
    }
}
