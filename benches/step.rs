//! A step under each architecture, and a regrouping, at 1,000, 10,000 and 100,000 people:
//!
//! ```sh
//! cargo bench --bench step
//! ```

mod hall;

use std::time::{Duration, Instant};

use criterion::{
    BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use furor::{Architecture, Options, Simulation};

const SIZES: [usize; 3] = [1_000, 10_000, 100_000];

/// Steps differ: every second one has an emotion tick, every tenth a regrouping and every fortieth a
/// reordering. So a whole round of them is timed, from the same start, and divided.
const ROUND: u32 = 40;
const REGROUPINGS: u32 = 4;

/// The hall once its people are frightened and on the move.
fn under_way(people: usize, architecture: &Architecture) -> Simulation {
    let scene =
        hall::hall(people, 1.0).and_then(|hall| hall.with_architecture(architecture)).unwrap();
    let mut run = Simulation::with_options(&scene, Options::default().observe(false)).unwrap();
    run.advance(2.0).unwrap();
    run
}

/// The wall time of a round of steps, and the run after it.
fn round(start: &Simulation) -> (Duration, Simulation) {
    let (mut run, clock) = (start.clone(), Instant::now());
    (0..ROUND).for_each(|_| run.step());
    (clock.elapsed(), run)
}

fn step(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("step");
    group.sampling_mode(SamplingMode::Flat);
    for people in SIZES {
        group.throughput(Throughput::Elements(people as u64));
        for architecture in Architecture::built_in() {
            let mut start = None;
            group.bench_function(BenchmarkId::new(architecture.id(), people), |bencher| {
                let start = start.get_or_insert_with(|| under_way(people, &architecture));
                bencher.iter_custom(|rounds| (0..rounds).map(|_| round(start).0 / ROUND).sum());
            });
        }
    }
}

/// The control uses no groups, so with the measures off, finding them is all that counts as observing.
fn clustering(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("clustering");
    group.sampling_mode(SamplingMode::Flat);
    let spent = |run: &Simulation| Duration::from_secs_f64(run.summary().seconds.observing);
    for people in SIZES {
        let mut start = None;
        group.throughput(Throughput::Elements(people as u64));
        group.bench_function(BenchmarkId::from_parameter(people), |bencher| {
            let start = start
                .get_or_insert_with(|| under_way(people, &Architecture::open("none").unwrap()));
            bencher.iter_custom(|rounds| {
                (0..rounds).map(|_| (spent(&round(start).1) - spent(start)) / REGROUPINGS).sum()
            });
        });
    }
}

criterion_group! {
    name = benches;
    // Criterion sizes its samples by the time reported, and each iteration takes a whole round.
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(20)).measurement_time(Duration::from_millis(150));
    targets = step, clustering
}
criterion_main!(benches);
