//! A folder of results has one owner, and holds the scene as it ran.

use std::fs;
use std::path::Path;

use furor::{
    Command, Comparison, Emotion, Error, OptionStudy, Recorder, Scene, Simulation, Summary, Sweep,
};

const HALL: &str = "duration = 2\nfloor.file = 'plan.wkt'\n\
    crowd = [{ name = 'guests', count = 6, goal = 'wander' }]\n\
    option = [{ name = 'wider', set = { 'floor.file' = 'wide.wkt' } }]";

/// The hall, with its plans beside it.
fn hall(folder: &Path, name: &str) -> Scene {
    for (file, width) in [("plan.wkt", 6), ("wide.wkt", 9)] {
        fs::write(folder.join(file), format!("POLYGON ((0 0, {width} 0, {width} 5, 0 5, 0 0))"))
            .unwrap();
    }
    fs::write(folder.join(name), HALL).unwrap();
    Scene::open(folder.join(name)).unwrap()
}

fn record(scene: &Scene, folder: &Path) -> Result<Summary, Error> {
    let mut run = Simulation::new(scene)?;
    let recorder = Recorder::new(folder, &run, 1.0)?;
    run.finish();
    recorder.finish(&run)
}

fn rerun(file: &Path) -> Summary {
    Simulation::new(&Scene::open(file).unwrap()).unwrap().finish()
}

type Writer = fn(&Scene, &Path) -> Result<(), Error>;

const WRITERS: [(&str, Writer); 4] = [
    ("run", |scene, out| record(scene, out).map(drop)),
    ("compare", |scene, out| {
        let comparison = Comparison::new(scene).architectures(&["none".parse()?])?;
        comparison.seeds(1)?.out(out).run(&|_| Ok(())).map(drop)
    }),
    ("sweep", |scene, out| Sweep::new(scene).seeds(1)?.out(out).run(&|_| Ok(())).map(drop)),
    ("options", |scene, out| {
        OptionStudy::new(scene)?.seeds(1)?.out(out).run(&|_| Ok(())).map(drop)
    }),
];

#[test]
fn a_folder_in_use_is_refused_until_it_is_given_up() {
    let site = tempfile::tempdir().unwrap();
    let scene = hall(site.path(), "hall.toml");
    for (name, write) in WRITERS {
        let out = site.path().join(name);
        let holder = Recorder::new(&out, &Simulation::new(&scene).unwrap(), 1.0).unwrap();
        assert!(
            write(&scene, &out).unwrap_err().cause().contains("another run is writing"),
            "{name}"
        );
        drop(holder);
        fs::write(out.join(".furor-draft-a1b2c3"), "what a killed run left").unwrap();
        write(&scene, &out).unwrap();
        assert!(!out.join(".furor-draft-a1b2c3").exists(), "{name}");
    }
}

#[test]
fn a_folder_takes_more_results_of_its_own_kind_only() {
    let site = tempfile::tempdir().unwrap();
    let scene = hall(site.path(), "hall.toml");
    for (owner, write) in WRITERS {
        let out = site.path().join(owner);
        write(&scene, &out).unwrap();
        let report = fs::read(out.join("report.html")).unwrap();
        for (_, other) in WRITERS.iter().filter(|other| other.0 != owner) {
            assert!(other(&scene, &out).unwrap_err().cause().contains(&format!("`furor {owner}`")));
        }
        assert_eq!(fs::read(out.join("report.html")).unwrap(), report);
        write(&scene, &out).unwrap();
    }
}

#[test]
fn the_kept_scene_gives_the_run_again_with_its_settings_commands_and_files() {
    let (site, out) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let settings =
        [("crowd.guests.speed", "0.7"), ("architecture", "4a"), ("architecture.pull", "2")];
    let scene = hall(site.path(), "hall.toml").with(&settings).unwrap();
    let wider = Simulation::new(&scene.with_option("wider").unwrap()).unwrap().finish();
    let mut run = Simulation::new(&scene).unwrap();
    let recorder = Recorder::new(&out, &run, 1.0).unwrap();
    run.advance(0.5).unwrap();
    run.command(&Command::evoke(Emotion::Fear, [3.0, 2.0])).unwrap();
    // It is stopped before its end.
    run.advance(0.85).unwrap();
    let summary = recorder.finish(&run).unwrap();
    let (kept, options) = (out.path().join("scene.toml"), out.path().join("options"));
    WRITERS[3].1(&scene, &options).unwrap();
    drop(site);
    let again = rerun(&kept);
    assert_eq!((again.digest, again.scene), (summary.digest, "hall".into()));
    let option = Scene::open(options.join("scene.toml")).unwrap().with_option("wider").unwrap();
    assert_eq!(Simulation::new(&option).unwrap().finish().digest, wider.digest);

    record(&Scene::open(&kept).unwrap(), out.path()).unwrap();
    assert_eq!(rerun(&kept).simulated_seconds, run.time());
    record(&Scene::open_with("titanic", &[("duration", "0")]).unwrap(), out.path()).unwrap();
    assert!(!out.path().join("scene-files").exists());
}

#[test]
fn a_users_own_scene_in_the_folder_is_left_alone() {
    let site = tempfile::tempdir().unwrap();
    let scene = hall(site.path(), "scene.toml").with_seed(5).unwrap();
    let summary = record(&scene, site.path()).unwrap();
    assert_eq!(fs::read_to_string(site.path().join("scene.toml")).unwrap(), HALL);
    assert_eq!(rerun(&site.path().join("scene-as-run.toml")).digest, summary.digest);
}
