//! A source and an exit can run for good: memory stays flat, with the observer and the debrief on.

use std::process::Command;

use furor::{Recorder, Simulation};

use super::{on_one_thread, room};

/// Set in the process that runs this test by itself, where no other test's memory counts.
const ALONE: &str = "FUROR_TEST_ALONE";

fn resident_kilobytes() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    line.trim_end_matches("kB").trim().parse().unwrap()
}

#[test]
fn two_hundred_thousand_steps_keep_memory_flat() {
    if std::env::var_os(ALONE).is_none() {
        let mut alone = Command::new(std::env::current_exe().unwrap());
        let output = alone.arg("two_hundred_thousand_steps").env(ALONE, "1").output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success() && printed.contains("1 passed"), "{printed}");
        return;
    }
    let scare =
        "rate = 2\n[[event]]\nkind = 'threat'\nposition = [11, 4]\nevery = 0.1\nintensity = 0.2";
    let source = ("crowd.people.area", "{ rect = [11, 1, 12, 7] }");
    let scene = room(scare, &[source, ("crowd.people.count", "1000000"), ("duration", "10000")]);
    let (folder, mut run) = (tempfile::tempdir().unwrap(), Simulation::new(&scene).unwrap());
    let mut recorder = Recorder::new(&folder, &run, 1000.0).unwrap();
    let [early, late] = on_one_thread(|| {
        [40_000, 160_000].map(|steps| {
            for _ in 0..steps {
                run.step();
                recorder.capture(&run).unwrap();
            }
            resident_kilobytes()
        })
    });
    assert!(run.time() == 10_000.0 && run.headcount().left > 19_900);
    // Eight bytes for each of the 16,000 who passed in between would be too many.
    assert!(late < early + 125, "{early} kB grew to {late} kB");
}
