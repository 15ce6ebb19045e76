//! The architectures differ as the paper says, and as their files say.

use furor::{Architecture, Command, Emotion, Emotions, Options, Scene, Simulation, Whom};

const SHARED_STATE: [&str; 3] = ["2", "3a", "3b"];
const LEADER_APPRAISES: [&str; 4] = ["3a", "3b", "4a", "4b"];

fn start(scene: &Scene, architecture: &Architecture) -> Simulation {
    let scene = scene.with_architecture(architecture).unwrap();
    Simulation::with_options(&scene, Options::default().observe(false)).unwrap()
}

/// Each built-in architecture's id, and its run of `scene` at `seconds`.
fn under_each(scene: &Scene, seconds: f64) -> Vec<(String, Simulation)> {
    let run = |architecture: &Architecture| {
        let mut run = start(scene, architecture);
        run.advance(seconds).unwrap();
        (architecture.id().to_owned(), run)
    };
    Architecture::built_in().iter().map(run).collect()
}

fn mean(run: &Simulation, crowd: usize) -> Emotions {
    let members = || run.people().filter(|person| person.crowd() == crowd);
    members().fold(Emotions::CALM, |sum, person| sum + person.emotions())
        * (1.0 / members().count() as f32)
}

/// A row of standing people a metre apart from x = 5, then whatever `more` adds.
fn row(people: usize, more: &str) -> Scene {
    let positions: Vec<_> = (0..people).map(|n| [5 + n, 5]).collect();
    let crowd = format!(
        "[[crowd]]\nname = 'row'\npositions = {positions:?}\nreacts = false\ngoal = 'stay'"
    );
    Scene::from_text(&format!("[floor]\nwalkable = {{ rect = [0, 0, 40, 10] }}\n{crowd}\n{more}"))
        .unwrap()
}

fn threat(x: f32, radius: f32) -> String {
    format!("[[event]]\nkind = 'threat'\nuntil = 60\nposition = [{x}, 5.1]\nradius = {radius}\n")
}

/// The first runner's feeling on each tick of its way past the party.
fn passing(architecture: &Architecture) -> Vec<Emotions> {
    let mut run = start(&Scene::built_in("temporary-member").unwrap(), architecture);
    let mut feelings = Vec::new();
    while let Some(runner) = run.person(0) {
        feelings.push(runner.emotions());
        run.advance(0.1).unwrap();
    }
    feelings
}

fn largest_jump(feelings: &[Emotions]) -> f32 {
    feelings.windows(2).map(|pair| pair[0].distance(pair[1])).fold(0.0, f32::max)
}

#[test]
fn every_architecture_frightens_the_joker_and_all_but_5a_stop_his_laughing() {
    for (id, run) in under_each(&Scene::built_in("titanic").unwrap(), 15.0) {
        let Emotions { fear, joy, .. } = mean(&run, 1);
        assert!(if id == "none" { fear == 0.0 } else { fear > 0.7 }, "{id}: {fear}");
        // 5a adds the neighbours' appraisals to his own, and nothing in those is against joy.
        assert!(if ["none", "5a"].contains(&&*id) { joy > 0.7 } else { joy < 0.5 }, "{id}: {joy}");
    }
}

#[test]
fn what_the_leader_does_not_perceive_is_not_felt() {
    for (id, run) in under_each(&row(15, &threat(5.0, 3.0)), 5.0) {
        let fear = run.person(0).unwrap().emotions().fear;
        assert!(
            if LEADER_APPRAISES.contains(&&*id) { fear == 0.0 } else { fear > 0.1 },
            "{id}: {fear}"
        );
    }
}

#[test]
fn an_appraisal_travels_one_step_and_a_state_travels_on() {
    let reach = |id| {
        let mut run = start(&row(15, &threat(5.0, 0.8)), &Architecture::open(id).unwrap());
        run.advance(30.0).unwrap();
        run.people().filter(|person| person.emotions().fear > 0.05).count()
    };
    assert_eq!((reach("none"), reach("5a")), (1, 2));
    assert!(reach("5b") >= 6);
}

#[test]
fn a_passer_by_jumps_only_where_the_state_is_shared() {
    for architecture in Architecture::built_in() {
        let (id, jump) = (architecture.id(), largest_jump(&passing(&architecture)));
        assert!(if SHARED_STATE.contains(&id) { jump > 0.5 } else { jump < 0.15 }, "{id}: {jump}");
    }
}

#[test]
fn a_file_chooses_what_happens_on_joining_and_leaving() {
    let with = |fields: &[_]| passing(&Architecture::open("2").unwrap().with(fields).unwrap());
    let (kept, restored) = (with(&[]), with(&[("leaving", "restore")]));
    assert!(kept.last().unwrap().fear < 0.2 && restored.last().unwrap().fear > 0.7);
    assert!(
        kept.last().unwrap().fear > 0.01
            && with(&[("joining", "adopt")]).last().unwrap().fear < 0.001
    );
    let blended = with(&[("blend", "3")]);
    assert!(
        largest_jump(&blended) < 0.15
            && blended.last().unwrap().distance(*kept.last().unwrap()) < 0.05
    );
}

#[test]
fn a_pull_lets_a_leaders_group_converge() {
    let spread = |pull| {
        let mut run =
            start(&row(9, ""), &Architecture::open("4a").unwrap().with(&[("pull", pull)]).unwrap());
        run.command(&Command::set_emotion(Whom::People(&[0]), Emotions::only(Emotion::Joy, 0.9)))
            .unwrap();
        run.advance(4.0).unwrap();
        run.person(0).unwrap().emotions().distance(run.person(8).unwrap().emotions())
    };
    assert!(spread("0") > 0.5 && spread("1") < 0.05);
}

#[test]
fn a_stopped_appraisal_does_no_work_and_its_memory_goes_stale() {
    for (id, run) in under_each(&row(10, &threat(10.0, 40.0)), 10.0) {
        let (work, is_stopped) = (run.summary().work, ["3a", "4a"].contains(&&*id));
        assert_eq!(work.appraisals, if is_stopped { 100 } else { 1000 }, "{id}");
        assert_eq!(
            work.state_updates,
            if SHARED_STATE.contains(&&*id) { 100 } else { 1000 },
            "{id}"
        );
        let is_habituated =
            run.person(0).unwrap().inner_life().iter().any(|(label, _)| label == "used to threat");
        assert_eq!(is_habituated, !is_stopped, "{id}");
    }
}

#[test]
fn a_held_crowd_stays_at_its_target_and_a_free_one_calms_down() {
    for (id, run) in under_each(&Scene::built_in("group-configuration").unwrap(), 40.0) {
        assert!((mean(&run, 0).fear - 0.7).abs() < 0.02 && mean(&run, 1).fear < 0.1, "{id}");
    }
}

#[test]
fn a_scare_dies_out_at_any_density_and_contagion() {
    let fear_after_a_minute = |density: &str, contagion: &str| {
        let text = "[floor]\nwalkable = { rect = [0, 0, 8, 8] }\n[[crowd]]\nemotion = { fear = 0.8 }\nreacts = false";
        let settings = [("crowd.0.density", density), ("emotion.contagion", contagion)];
        let mut run = Simulation::new(
            &Scene::from_text(&format!("{text}\ndensity = 1")).unwrap().with(&settings).unwrap(),
        )
        .unwrap();
        run.advance(60.0).unwrap();
        mean(&run, 0).fear
    };
    assert!(fear_after_a_minute("0.5", "1") < 0.05 && fear_after_a_minute("5", "1") < 0.05);
    assert!(fear_after_a_minute("2", "4") < 0.05);
}

#[test]
fn feeling_never_passes_a_wall() {
    let scene = row(8, &threat(6.0, 20.0))
        .with(&[("floor.obstacles", "[{ rect = [8.48, 0, 8.52, 10] }]")])
        .unwrap();
    for (id, run) in under_each(&scene, 10.0) {
        let afraid: Vec<_> = run
            .people()
            .filter(|person| person.emotions().fear > 0.0)
            .map(|person| person.id())
            .collect();
        assert_eq!(afraid, [0, 1, 2, 3], "{id}");
    }
}

#[test]
fn a_swap_waits_for_a_regrouping_and_leaves_everyone_a_state() {
    let mut run = start(&row(4, ""), &Architecture::open("none").unwrap());
    run.command(&Command::set_emotion(Whom::People(&[0]), Emotions::only(Emotion::Fear, 0.8)))
        .unwrap();
    for (from, to) in [("none", "3a"), ("3a", "4b")] {
        run.command(&Command::set_architecture(&Architecture::open(to).unwrap())).unwrap();
        run.advance(0.45).unwrap();
        assert_eq!(run.architecture().id(), from);
        run.step();
        assert_eq!(run.architecture().id(), to);
        assert!(run.people().all(|person| (person.emotions().fear - 0.19).abs() < 0.01), "{to}");
    }
}

#[test]
fn feeling_does_not_depend_on_the_step() {
    let scene = row(9, &threat(9.0, 3.0));
    let fear = |step| {
        under_each(&scene.with(&[("step", step)]).unwrap(), 3.0)
            .into_iter()
            .map(|(_, run)| mean(&run, 0).fear)
    };
    for other in ["0.1", "0.03", "0.01"] {
        assert!(fear("0.05").zip(fear(other)).all(|(a, b)| (a - b).abs() < 0.02), "{other}");
    }
}
