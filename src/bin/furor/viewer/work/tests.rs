//! Each way in which work could be lost, with the real session and no window.

use std::fs;
use std::time::{Duration, Instant};

use furor::{Command, Emotion, Scene, Simulation};

use super::recovery::Recovery;
use super::*;
use crate::viewer::editor::Target;
use crate::viewer::session::Order;
use crate::viewer::session::worker::{News, Request, Worker};

const HALL: &str = "duration = 4\nfloor.walkable.rect = [0, 0, 9, 9]\n[[crowd]]\ncount = 9\n";

/// The work and its session, tied together as the window ties them.
struct Desk {
    folder: tempfile::TempDir,
    work: Work,
    worker: Worker,
}

impl Desk {
    fn new(scene: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("plan.wkt"), "POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0))").unwrap();
        fs::write(folder.path().join("hall.toml"), scene).unwrap();
        let work = Work::new(Document::open(&folder.path().join("hall.toml")).unwrap());
        let mut desk = Self { folder, work, worker: Worker::start(1).unwrap() };
        desk.load();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn ask(&mut self, request: Request) {
        self.worker.send(request);
        let (start, mut is_seeking) = (Instant::now(), false);
        while !self.worker.is_current() || is_seeking {
            assert!(start.elapsed() < Duration::from_secs(120), "the worker does not answer");
            std::thread::sleep(Duration::from_millis(1));
            for news in self.worker.collect() {
                match news {
                    News::Dropped(dropped) => drop(self.work.keep(&dropped)),
                    News::Report(Some(report), _) => {
                        let panes = report.panes.iter();
                        self.work.follow(
                            panes.map(|pane| (String::new(), &pane.script, pane.frame.time)),
                        );
                        is_seeking = report.is_seeking;
                    }
                    News::Refused(error) => panic!("{error}"),
                    _ => {}
                }
            }
        }
    }

    fn load(&mut self) {
        let (text, path) = (self.work.document.text().into(), self.work.document.path().into());
        self.ask(Request::Load { text, path });
    }

    fn run(&mut self, version: &Version) {
        self.load();
        self.ask(Request::Replay(Arc::clone(&version.directions), version.reached));
    }

    fn direct(&mut self, pane: Option<usize>, emotion: Emotion) {
        self.ask(Request::Give(pane, Order::Do(Command::evoke(emotion, [4.0, 4.0]))));
    }

    fn edit(&mut self, title: &str) {
        let edit = |draft: &mut crate::viewer::editor::Draft| {
            draft.set(Target::default(), "title", Some(title.into()));
            Ok(())
        };
        self.work.document.edit(None, edit).unwrap();
        self.load();
    }

    fn unsaved(&self) -> Vec<String> {
        self.work.unsaved().iter().map(|version| version.text().unwrap()).collect()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}

#[test]
fn a_fork_s_directions_are_unsaved_whichever_pane_is_saved() {
    let mut desk = Desk::new(HALL);
    desk.ask(Request::Fork(0, None));
    assert!(desk.unsaved().is_empty());
    desk.direct(Some(1), Emotion::Anger);
    desk.work.save(0, &desk.path("hall.toml")).unwrap();
    assert!(matches!(&desk.unsaved()[..], [fork] if fork.contains("provocation")));

    // Saving one run over the other makes that one unsaved again.
    desk.direct(Some(0), Emotion::Fear);
    desk.work.save(1, &desk.path("hall.toml")).unwrap();
    desk.work.save(0, &desk.path("hall.toml")).unwrap();
    assert_eq!(
        desk.work.save_the_rest(&desk.path("hall.toml")).unwrap(),
        [desk.path("hall-2.toml")]
    );
    assert!(desk.unsaved().is_empty());
    assert!(
        desk.read("hall.toml").contains("threat")
            && desk.read("hall-2.toml").contains("provocation")
    );
}

#[test]
fn whatever_drops_a_directed_run_sets_it_aside_and_it_comes_back_the_same() {
    let control = || vec!["none".parse().unwrap()];
    let ways: [&dyn Fn(&mut Desk); 5] = [
        &|desk| desk.ask(Request::Reset),
        &|desk| desk.ask(Request::Close(1)),
        &|desk| desk.ask(Request::Compare(0, control())),
        &|desk| desk.load(),
        &|desk| {
            desk.ask(Request::Seek(0.5));
            desk.direct(Some(1), Emotion::Joy);
        },
    ];
    for (number, way) in ways.into_iter().enumerate() {
        let mut desk = Desk::new(HALL);
        desk.ask(Request::Fork(0, None));
        desk.ask(Request::Seek(1.0));
        desk.direct(Some(1), Emotion::Fear);
        let text = desk.unsaved().remove(0);
        way(&mut desk);
        assert!(desk.unsaved().contains(&text), "{number}");
        let back = desk.work.bring_back(&desk.work.set_aside()[0]);
        desk.run(&back);
        assert_eq!(desk.work.current(0).text().unwrap(), text, "{number}");
        assert_eq!(desk.work.current(0).reached, 1.0);
        assert_eq!(desk.unsaved().iter().filter(|other| **other == text).count(), 1);
    }
}

#[test]
fn edits_stay_unsaved_when_the_file_is_changed_elsewhere() {
    let mut desk = Desk::new(HALL);
    fs::write(desk.path("hall.toml"), format!("seed = 2\n{HALL}")).unwrap();
    assert!(desk.work.reload().unwrap() && desk.unsaved().is_empty());
    desk.edit("mine");
    let mine = desk.unsaved();
    fs::write(desk.path("hall.toml"), "not [ a scene").unwrap();
    assert!(desk.work.reload().unwrap() && !desk.work.reload().unwrap());
    assert_eq!((desk.work.document.text(), desk.unsaved()), ("not [ a scene", mine.clone()));
    desk.work.bring_back(&desk.work.set_aside()[0]);
    desk.work.save(0, &desk.path("hall.toml")).unwrap();
    assert!(!desk.work.reload().unwrap(), "its own saving is no change");
    assert!(desk.unsaved().is_empty() && desk.read("hall.toml") == mine[0]);
    fs::remove_file(desk.path("hall.toml")).unwrap();
    assert!(!desk.work.reload().unwrap() && desk.unsaved() == mine);
}

#[test]
fn editing_a_directed_run_is_one_piece_of_work_and_none_once_it_is_saved() {
    let mut desk = Desk::new(HALL);
    desk.direct(None, Emotion::Fear);
    desk.work.save(0, &desk.path("hall.toml")).unwrap();
    desk.work.adopt(0).unwrap();
    desk.load();
    assert!(desk.unsaved().is_empty());
    desk.edit("mine");
    assert!(
        matches!(&desk.unsaved()[..], [only] if only.contains("threat") && only.contains("mine"))
    );
}

#[test]
fn a_scene_is_saved_only_as_a_scene_and_a_failed_save_leaves_nothing() {
    let mut desk = Desk::new(HALL);
    desk.edit("mine");
    fs::create_dir(desk.path("copies.toml")).unwrap();
    for name in ["film.gif", "plan.wkt", "nowhere/b.toml", "copies.toml"] {
        assert!(desk.work.save(0, &desk.path(name)).is_err(), "{name}");
    }
    assert!(desk.work.save_copy(&desk.work.current(0), &desk.path("hall.toml")).is_err());
    assert_eq!((desk.unsaved().len(), fs::read_dir(desk.path("")).unwrap().count()), (1, 3));
    assert!(desk.read("plan.wkt").starts_with("POLYGON") && desk.read("hall.toml") == HALL);
}

#[test]
fn saving_into_another_folder_keeps_the_plan_for_every_version() {
    let mut desk = Desk::new("duration = 1\nfloor.file = 'plan.wkt'\n[[crowd]]\ncount = 3\n");
    desk.direct(None, Emotion::Anger);
    desk.ask(Request::Reset);
    desk.direct(None, Emotion::Fear);
    fs::create_dir(desk.path("copies")).unwrap();
    let moved = desk.work.save(0, &desk.path("copies/b.toml")).unwrap().unwrap();
    desk.run(&moved);
    assert_eq!(desk.work.save_the_rest(&desk.path("copies/b.toml")).unwrap().len(), 1);
    for (name, kind) in [("copies/b.toml", "threat"), ("copies/b-2.toml", "provocation")] {
        let run = Simulation::new(&Scene::open(desk.path(name)).unwrap()).unwrap();
        assert_eq!(run.timeline().next().unwrap().kind, kind);
    }
    assert!(desk.unsaved().is_empty());
}

#[test]
fn unsaved_work_is_offered_back_after_a_crash_but_not_while_its_window_lives() {
    let mut desk = Desk::new(HALL);
    let root = desk.path("state");
    let (mut first, mut second) =
        (Recovery::new(Some(root.clone())), Recovery::new(Some(root.clone())));
    desk.direct(None, Emotion::Anger);
    desk.edit("mine");
    desk.direct(None, Emotion::Fear);
    let lost = desk.unsaved();
    first.update(&desk.work).unwrap();
    assert!(lost.len() == 2 && second.orphan().is_none());

    drop(first);
    let (work, version) = second.orphan().unwrap().recover(&mut second);
    desk.ask(Request::Forget);
    desk.work = work;
    desk.run(&version);
    assert_eq!(desk.unsaved(), lost);
    desk.work.save(0, &desk.path("hall.toml")).unwrap();
    desk.work.save_the_rest(&desk.path("hall.toml")).unwrap();
    second.update(&desk.work).unwrap();
    assert_eq!((desk.read("hall.toml"), fs::read_dir(root).unwrap().count()), (lost[0].clone(), 0));
}
