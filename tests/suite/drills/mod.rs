//! The promise: safe zones, fright, attackers, announcements, stewards' orders and objectives do what
//! the manual says, under every architecture and mind.

mod fright;
mod laws;
mod many_events;
mod mistakes;
mod orders;
mod safety;
mod scenes;
mod scoring;

use furor::{Architecture, Command, Emotion, MindInfo, Options, Person, Scene, Simulation};

use crate::scenarios::on_one_thread;

/// A hall of 40 by 10 m with an exit at each end, and a side room to the north.
const HALL: &str = r#"
[floor]
walkable = { rect = [0, 0, 40, 16] }
obstacles = [{ rect = [0, 10, 24, 10.2] }, { rect = [25.5, 10, 40, 10.2] }]
[[exit]]
name = "west"
area = { rect = [0, 0, 0.5, 10] }
[[exit]]
name = "east"
area = { rect = [39.5, 0, 40, 10] }
[[zone]]
name = "room"
area = { rect = [14, 11, 23, 16] }
[[zone]]
name = "lawn"
area = { rect = [26, 1, 32, 9] }
[[crowd]]
name = "people"
count = 12
area = { rect = [20, 3, 24, 7] }
"#;

/// The hall, with `more` text after its crowd's keys and with `settings` made.
fn hall(more: &str, settings: &[(&str, &str)]) -> Scene {
    let scene = Scene::from_text(&format!("{HALL}{more}")).and_then(|scene| scene.with(settings));
    scene.unwrap_or_else(|error| panic!("{error}"))
}

fn event(kind: &str, keys: &str) -> String {
    format!("\n[[event]]\nkind = '{kind}'\n{}\n", keys.replace("; ", "\n"))
}

fn crowd(name: &str, keys: &str) -> String {
    format!("\n[[crowd]]\nname = '{name}'\n{}\n", keys.replace("; ", "\n"))
}

/// The run after so many seconds.
fn after(scene: &Scene, seconds: f64) -> Simulation {
    let mut run = Simulation::with_options(scene, Options::default().observe(false)).unwrap();
    go_on(&mut run, seconds);
    run
}

fn go_on(run: &mut Simulation, seconds: f64) {
    on_one_thread(|| run.advance(seconds).unwrap());
}

fn give(run: &mut Simulation, command: Command) {
    run.command(&command).unwrap();
}

fn members(run: &Simulation, crowd: usize) -> impl Iterator<Item = Person<'_>> + Clone {
    run.people().filter(move |person| person.crowd() == crowd)
}

fn mean(run: &Simulation, crowd: usize, emotion: Emotion) -> f32 {
    let sum: f32 = members(run, crowd).map(|person| person.emotions()[emotion]).sum();
    sum / members(run, crowd).count() as f32
}

/// How many of the first crowd are in the side room.
fn in_the_room(run: &Simulation) -> usize {
    members(run, 0).filter(|person| person.position()[1] > 10.2).count()
}

fn why(run: &Simulation, person: u32) -> String {
    on_one_thread(|| run.replay().unwrap().explain(person, run.time()).unwrap().to_string())
}

/// The scene under every architecture, and with every mind, each with words for a failure.
fn every_way(scene: &Scene) -> Vec<(String, Scene)> {
    let architectures = Architecture::catalogue()
        .into_iter()
        .map(|one| ("architecture", format!("'{}'", one.id())));
    let minds = MindInfo::built_in().into_iter().skip(1).map(|mind| ("mind", mind.name.to_owned()));
    let way = |(key, value): (&str, String)| {
        (format!("{key} {value}"), scene.with(&[(key, &value)]).unwrap())
    };
    architectures.chain(minds).map(way).collect()
}

/// The same but for `durupinar`, whose doses keep a frightened group infected whatever is done for it.
fn every_way_that_can_calm(scene: &Scene) -> Vec<(String, Scene)> {
    every_way(scene).into_iter().filter(|(way, _)| !way.contains("durupinar")).collect()
}
