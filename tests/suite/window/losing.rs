//! Each way in which work could be lost in the window.

use std::fs;

use tempfile::TempDir;

use super::driver::{Window, digest};

/// The middle of the stage, and of the lower or right one of two panes.
const MIDDLE: [u32; 2] = [570, 340];
const IN_THE_FORK: [u32; 2] = [780, 380];

fn hall(architecture: &str) -> String {
    format!(
        "# Mine.\nduration = 1\narchitecture = '{architecture}'\nfloor.walkable.rect = [0, 0, 9, 9]\n[[crowd]]\npositions = [[4.5, 4.5], [5.5, 5]]\n"
    )
}

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("hall.toml"), hall("none")).unwrap();
    folder
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn a_click_only_inspects_and_a_reset_or_a_fork_out_of_focus_loses_nothing() {
    let folder = folder();
    let Some(window) = Window::open(folder.path(), "view hall.toml --at 0") else { return };
    window.click(MIDDLE);
    window.sees("Person 0");
    assert!(!window.shows("unsaved"));

    window.does("key Escape t");
    window.click(MIDDLE);
    window.does("key End");
    let played = window.finishes_under("none");
    window.does("key r");
    window.sees("unsaved");
    window.does("key ctrl+z");
    assert_eq!(window.finishes_under("none"), played);

    window.does("key Home f p");
    window.click(IN_THE_FORK);
    window.press(&["The first run", "Save"]);
    window.does("key ctrl+q");
    window.sees("Run B");
    window.does("key Return");
    window.closes_on("Return");
    assert_eq!(digest(&folder.path().join("hall.toml")), played);
    assert!(read(&folder, "hall.toml").starts_with(&hall("none")));
    assert!(read(&folder, "hall-run.toml").contains("provocation"));
}

#[test]
fn edits_outlast_a_change_from_outside_a_wrong_name_and_a_crash() {
    let folder = folder();
    let file = folder.path().join("hall.toml");
    let Some(window) = Window::open(folder.path(), "view hall.toml --at 0") else { return };
    window.press(&["Edit", "Zone"]);
    window.click(MIDDLE);
    window.press(&["Watch"]);
    window.finishes_under("none");
    fs::write(&file, hall("4a")).unwrap();
    assert_eq!(window.finishes_under("4a"), digest(&file));
    window.does("key ctrl+q");
    window.sees("Your edits, before the file was changed elsewhere");
    window.press(&["Cancel", "File", "Save as…"]);
    window.enters("film.gif");
    window.sees("This is no .gif file*");
    assert!(!folder.path().join("film.gif").exists());

    let copies = || fs::read_dir(folder.path().join(".state/furor/unsaved")).into_iter().flatten();
    window.until("it keeps a copy", || {
        copies().any(|one| one.unwrap().path().join("unsaved.json").exists())
    });
    drop(window);
    let window = Window::open(folder.path(), "view titanic --at 0").unwrap();
    window.press(&["Recover"]);
    window.sees("zone 1");
    window.does("key ctrl+q");
    window.closes_on("Return");
    assert!(read(&folder, "hall.toml").contains("[[zone]]"));
    assert_eq!(copies().count(), 0);
}
