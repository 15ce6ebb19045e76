//! What each mind costs: one simulated second of 10,000 people, all of whom have something to
//! appraise. A time under 333 ms is three times faster than real time.

use std::time::Duration;

use criterion::{BatchSize, Criterion, SamplingMode, criterion_group, criterion_main};
use furor::{MindInfo, Options, Scene, Simulation};

/// Two sides face each other along 100 m, at one person per m². A trainee befriends all of them, a
/// threat covers the field, and every mind has tables of its own, so no mechanism lies idle.
const FIELD: &str = r#"
floor.walkable = { rect = [0, 0, 100, 100] }
zone = [{ name = "middle", area = { circle = [50, 50, 1] } }]

[[crowd]]
name = "west"
count = 5000
area = { rect = [0, 0, 50, 100] }
goal = "wander"
side = "west"
opposes = ["east"]
flees_at = 1
mind.occ = { goals.win = { utility = 1 }, likes.east = -0.5 }
mind.sentiment = { helps = true, sentiments = [{ set = "dread", places = ["middle"] }] }

[[crowd]]
name = "east"
count = 4999
area = { rect = [50, 0, 100, 100] }
goal = "wander"
side = "east"
opposes = ["west"]
flees_at = 1
mind.occ = { goals.win = { utility = -1 }, likes.west = -0.5 }
mind.sentiment = { manifests = true, sentiments = [{ set = "grudge", crowd = "west" }] }

[[crowd]]
name = "trainee"
positions = [[50, 50]]
role = "trainee"

[[event]]
kind = "act"
by = "trainee"
act = "befriend"
radius = 200
lasts = 2

[[event]]
kind = "threat"
position = [30, 50]
radius = 200
intensity = 0.3
until = 300

[[event]]
kind = "delight"
position = [70, 50]
radius = 200
intensity = 0.1
until = 300
mind.occ = { goal = "win", change = 0.1 }
"#;

fn minds(criterion: &mut Criterion) {
    let field = Scene::from_text(FIELD).unwrap();
    for architecture in ["5b", "3a"] {
        let mut group =
            criterion.benchmark_group(format!("a second of 10,000 under {architecture}"));
        group.sampling_mode(SamplingMode::Flat).sample_size(10);
        group.warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(3));
        for mind in MindInfo::built_in() {
            let scene = field.with(&[("mind", mind.name), ("architecture", architecture)]).unwrap();
            let mut run =
                Simulation::with_options(&scene, Options::default().observe(false)).unwrap();
            run.advance(8.0).unwrap();
            println!("{}: {} bytes a person", mind.name, run.bytes() / run.people().len());
            group.bench_function(mind.name, |bencher| {
                bencher.iter_batched_ref(
                    || run.clone(),
                    |run| run.advance(1.0),
                    BatchSize::PerIteration,
                );
            });
        }
    }
}

criterion_group!(benches, minds);
criterion_main!(benches);
