//! A designer can build an exercise with no code, and hand over what it showed.

mod debrief;
mod exercises;
mod features;
mod keys;
#[cfg(target_os = "linux")]
mod memory;
mod options;
mod reference;
mod warnings;

use furor::{Options, Scene, Simulation};

/// A room of 10 by 8 m, with a doorway 1.2 m wide in its east wall and the exit "out" beyond it.
const ROOM: &str = r#"
[floor]
walkable = { rect = [0, 0, 14, 8] }
obstacles = [{ rect = [10, 0, 10.2, 3.4] }, { rect = [10, 4.6, 10.2, 8] }]

[[exit]]
name = "out"
area = { rect = [13, 0, 14, 8] }

[[zone]]
name = "corner"
area = { rect = [0, 0, 3, 3] }

[[door]]
name = "gate"
area = { rect = [10, 3.4, 10.2, 4.6] }

[[crowd]]
name = "people"
count = 12
area = { rect = [3, 1, 8, 7] }
"#;

/// The room, with `more` text after its crowd's keys and with `settings` made.
fn room(more: &str, settings: &[(&str, &str)]) -> Scene {
    Scene::from_text(&format!("{ROOM}{more}")).unwrap().with(settings).unwrap()
}

fn start(scene: &Scene) -> Simulation {
    Simulation::with_options(scene, Options::default().observe(false)).unwrap()
}

/// Small runs are quickest on one thread, above all while other tests keep the cores busy.
pub fn on_one_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(work)
}

/// A crowd's mean of one emotion.
fn mean(run: &Simulation, crowd: usize, emotion: furor::Emotion) -> f32 {
    let members = run.people().filter(|person| person.crowd() == crowd);
    members.clone().map(|person| person.emotions()[emotion]).sum::<f32>() / members.count() as f32
}

/// When the events of this name fired.
fn firings(run: &Simulation, name: &str) -> Vec<f64> {
    run.timeline().filter(|firing| firing.name == name).map(|firing| firing.time).collect()
}
