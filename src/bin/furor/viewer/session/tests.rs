use std::time::{Duration, Instant};

use furor::{Command, Emotion, Emotions, Goal, Simulation, Whom};

use super::worker::{News, Request, Worker};
use super::*;
use crate::viewer::editor::with_events;

const HALL: &str = r#"
duration = 12
floor.walkable = { rect = [0, 0, 20, 10] }
door = [{ name = "gate", area = { rect = [15, 0, 15.2, 10] }, open = false }]
exit = [{ area = { rect = [19, 4, 20, 6] } }]
crowd = [
    { name = "public", count = 40, area = { rect = [6, 2, 13, 8] }, goal = "stay" },
    { name = "me", positions = [[2, 2]], role = "trainee", goal = "stay" },
]

[[event]]
kind = "provocation"
at = 2
position = [9, 5]
"#;

fn hall() -> Scene {
    Scene::from_text(HALL).unwrap()
}

fn threat() -> Order {
    Order::Do(Command::evoke(Emotion::Fear, [8.0, 5.0]).lasting(2.0))
}

fn architecture(id: &str) -> Architecture {
    id.parse().unwrap()
}

/// Goes to a moment, and gives the digest of each run there.
fn digests_at(session: &mut Session, seconds: f64) -> Vec<String> {
    session.seek(seconds);
    while session.work() {}
    session.tracks.iter().map(|track| track.now.summary().digest).collect()
}

/// A session in which every kind of order has been given, some of them at one moment.
fn directed(budget: usize) -> Session {
    let mut session = Session::within(&Script::new(&hall(), HALL), budget).unwrap();
    let cheer = Command::set_emotion(Whom::Everyone, Emotions::only(Emotion::Joy, 0.7));
    for (seconds, order) in [
        (0.0, Order::Do(Command::set_goal(Whom::Crowd("me"), Goal::Heading([1.0, 1.0])))),
        (1.15, Order::DoTo(cheer, vec![3, 4, 5])),
        (2.0, threat()),
        (2.0, Order::Do(Command::open("gate"))),
        (3.35, Order::Swap(architecture("3a"))),
        (4.0, Order::Do(Command::act("me", "calm"))),
    ] {
        digests_at(&mut session, seconds);
        session.give(None, &order).unwrap();
    }
    session
}

/// The digest of a run's saved text, as the command line would run it.
fn saved_digest(session: &Session, pane: usize) -> String {
    let script = &session.tracks[pane].script;
    let text = with_events(script.scene.text(), &script.directions).unwrap();
    Simulation::new(&Scene::from_text(&text).unwrap()).unwrap().finish().digest
}

#[test]
fn what_was_directed_is_saved_as_a_scene_with_the_same_digest() {
    let mut session = directed(BUDGET);
    assert_eq!(digests_at(&mut session, f64::INFINITY), [saved_digest(&session, 0)]);
    assert_ne!(saved_digest(&session, 0), Simulation::new(&hall()).unwrap().finish().digest);
}

#[test]
fn any_moment_is_the_same_however_it_is_reached_and_whatever_the_budget() {
    let moments = [0.0, 1.15, 2.0, 2.05, 3.35, 5.0, 9.95, 12.0];
    let mut roomy = directed(BUDGET);
    let forwards = moments.map(|seconds| digests_at(&mut roomy, seconds));
    let one = roomy.tracks[0].now.bytes();
    for budget in [BUDGET, 4 * one, 0] {
        let mut session = directed(budget);
        for index in [7, 2, 5, 0, 6, 3, 1, 4, 7] {
            assert_eq!(
                digests_at(&mut session, moments[index]),
                forwards[index],
                "{budget} {index}"
            );
            let history = &session.tracks[0].history;
            assert!(history.bytes() <= budget || history.iter().count() == 1);
        }
    }
}

#[test]
fn an_order_in_the_past_replaces_what_had_followed() {
    let mut session = directed(BUDGET);
    let before = digests_at(&mut session, 12.0);
    digests_at(&mut session, 1.5);
    assert_eq!(session.give(None, &Order::Do(Command::alarm())).unwrap(), 4);
    let kinds: Vec<_> = session.tracks[0].marks.iter().map(|mark| &*mark.kind).collect();
    assert_eq!(kinds, ["set-goal", "set-emotion", "alarm"]);
    assert_eq!(digests_at(&mut session, 12.0), [saved_digest(&session, 0)]);
    assert_ne!(digests_at(&mut session, 12.0), before);
}

#[test]
fn a_refused_order_changes_nothing() {
    let mut session = directed(BUDGET);
    let before = digests_at(&mut session, 12.0);
    assert!(session.give(None, &threat()).unwrap_err().cause().contains("over"));
    digests_at(&mut session, 1.0);
    assert!(session.give(None, &Order::Do(Command::open("no such door"))).is_err());
    assert_eq!(digests_at(&mut session, 12.0), before);
}

#[test]
fn a_fork_shares_the_past_and_leaves_the_first_run_as_it_was() {
    let mut session = directed(BUDGET);
    let alone = digests_at(&mut session, 12.0);
    digests_at(&mut session, 2.5);
    session.fork(0, Some(architecture("2"))).unwrap();
    assert_eq!(session.tracks[1].architecture().id(), "2");
    let (past, end) = (digests_at(&mut session, 2.25), digests_at(&mut session, 12.0));
    assert_eq!(past[0], past[1]);
    assert_eq!(end, [alone[0].clone(), saved_digest(&session, 1)]);
    assert_ne!(end[0], end[1]);
}

#[test]
fn side_by_side_runs_keep_the_directions_but_not_the_swaps() {
    let mut session = directed(BUDGET);
    session.compare(0, &Architecture::built_in()).unwrap();
    assert!(session.fork(0, None).is_err(), "nine is the most");
    let digests = digests_at(&mut session, 12.0);
    for (pane, architecture) in Architecture::built_in().iter().enumerate() {
        assert_eq!(session.tracks[pane].now.architecture(), architecture);
        assert_eq!(session.tracks[pane].script.directions.len(), 5);
        assert_eq!(digests[pane], saved_digest(&session, pane));
    }
}

#[test]
fn a_run_that_is_brought_back_from_its_directions_is_the_same_run() {
    let mut session = directed(BUDGET);
    let (before, script) = (digests_at(&mut session, 12.0), Arc::clone(&session.tracks[0].script));
    session.reset().unwrap();
    assert!(!session.holds(&script));
    session.replay(&script.directions, 0.0).unwrap();
    assert_eq!(digests_at(&mut session, 12.0), before);
    assert!(session.holds(&script));
}

#[test]
fn options_run_beside_the_scene_as_it_is_with_the_same_directions() {
    let text = format!(
        "{HALL}[[option]]\nname = 'open'\nset = {{ 'door.gate.open' = true, 'crowd.public.goal' = 'exit' }}\n"
    );
    let mut session = Session::new(&Scene::from_text(&text).unwrap(), &text).unwrap();
    session.give(None, &threat()).unwrap();
    session.compare_options(0, &["open".into()]).unwrap();
    let digests = digests_at(&mut session, 12.0);
    assert_eq!(digests, [saved_digest(&session, 0), saved_digest(&session, 1)]);
    let left = Vec::from_iter(session.tracks.iter().map(|track| track.now.headcount().left));
    assert!(left[0] == 0 && left[1] > 20, "{left:?}");
}

#[test]
fn the_playhead_waits_for_a_slow_run_and_stops_at_the_end() {
    let mut session = Session::new(&hall(), HALL).unwrap();
    session.play(true);
    session.pass(1000.0);
    assert!(session.playhead <= 5.0);
    while session.is_playing {
        session.pass(0.03);
        session.work();
    }
    assert_eq!(session.tracks[0].now.time(), 12.0);
    session.play(true);
    assert_eq!(session.tracks[0].now.time(), 0.0);
}

/// The news up to a report that takes in every request.
fn hear(worker: &mut Worker) -> Vec<News> {
    let (mut news, start) = (Vec::new(), Instant::now());
    while !worker.is_current() {
        assert!(start.elapsed() < Duration::from_secs(120), "the worker does not answer");
        std::thread::sleep(Duration::from_millis(2));
        news.extend(worker.collect());
    }
    news
}

#[test]
fn the_worker_answers_in_the_middle_of_a_long_seek_and_keeps_the_last_good_scene() {
    let mut worker = Worker::start(1).unwrap();
    worker.send(Request::Start(hall().with(&[("duration", "1000000")]).unwrap()));
    worker.send(Request::Seek(f64::INFINITY));
    let news = hear(&mut worker);
    assert!(matches!(news.last(), Some(News::Report(Some(report), _)) if report.is_seeking));

    worker.send(Request::Play(false));
    worker
        .send(Request::Load { text: HALL.replace("at = 2", "att = 2"), path: "hall.toml".into() });
    let news = hear(&mut worker);
    assert!(news.iter().any(|item| matches!(item, News::Loaded(Err(e)) if e.line() == Some(13))));
    let Some(News::Report(Some(report), _)) = news.last() else { panic!("the scene is gone") };
    assert_eq!(report.panes[0].frame.figures.len(), 41);
}
