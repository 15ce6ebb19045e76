//! What each mind costs: one simulated second of 10,000 people, all of whom have something to
//! appraise. A time under 333 ms is three times faster than real time.

use std::time::Duration;

use criterion::{BatchSize, Criterion, SamplingMode, criterion_group, criterion_main};
use furor::{MindInfo, Options, Scene, Simulation};

fn minds(criterion: &mut Criterion) {
    let field = Scene::from_text(include_str!("field.toml")).unwrap();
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
