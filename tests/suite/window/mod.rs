//! The promise: the real window opens and answers real clicks and keys, loses no work, and what is
//! made in it runs on the command line to the same digest. It needs Xvfb and xdotool.

mod driver;
mod losing;
mod paths;

use std::process::Command;

use driver::FUROR;

#[test]
fn with_no_display_it_points_to_the_commands_that_need_none() {
    // No display has the second name, and it names no socket or host either.
    for (arguments, display) in [(&[][..], ""), (&["view", "titanic"], "nonsense")] {
        let mut furor = Command::new(FUROR);
        let output = furor
            .args(arguments)
            .env("DISPLAY", display)
            .env_remove("WAYLAND_DISPLAY")
            .output()
            .unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{message}");
        assert!(message.contains("furor run") && message.contains("furor render"), "{message}");
        assert!(!message.contains("panicked"), "{message}");
    }
}

#[test]
fn a_trainee_needs_an_exercise_and_a_plan_takes_no_options_of_a_scene() {
    for (arguments, cause) in
        [("titanic --trainee", "has no trainee"), ("a.dxf --seed 2", "is a plan")]
    {
        let output = Command::new(FUROR).arg("view").args(arguments.split(' ')).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && message.contains(cause), "{message}");
    }
}
