//! How the cost of a person's step changes with threads, numbers, density, walls, storeys, observing,
//! recording and the scene:
//!
//! ```sh
//! cargo bench --bench scaling
//! ```
//!
//! Each figure is the median of ratios of runs that take turns, so that a busy machine slows both alike.

mod hall;

use std::fs;
use std::path::Path;
use std::time::Instant;

use furor::{Error, Options, Recorder, Scene, Simulation, Summary};
use hall::hall;

const ROUNDS: usize = 5;

/// One way of running a scene.
#[derive(Clone)]
struct Setting {
    scene: Scene,
    seconds: f64,
    threads: usize,
    observes: bool,
    records: bool,
}

impl Setting {
    fn new(scene: Scene, seconds: f64) -> Self {
        Self { scene, seconds, threads: 2, observes: false, records: false }
    }

    fn run(&self) -> Result<Summary, Error> {
        let failure = |error: &dyn std::fmt::Display| Error::failure(error.to_string());
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads)
            .build()
            .map_err(|error| failure(&error))?;
        let folder = tempfile::tempdir().map_err(|error| failure(&error))?;
        pool.install(|| {
            let mut run =
                Simulation::with_options(&self.scene, Options::default().observe(self.observes))?;
            let mut recorder =
                self.records.then(|| Recorder::new(&folder, &run, 0.5)).transpose()?;
            while run.time() < self.seconds && !run.is_finished() {
                run.step();
                recorder.iter_mut().try_for_each(|recorder| recorder.capture(&run))?;
            }
            recorder.map_or_else(|| Ok(run.summary()), |recorder| recorder.finish(&run))
        })
    }

    /// Wall seconds for each agent-step, groups and all.
    fn cost(&self) -> Result<f64, Error> {
        let Summary { seconds, work, .. } = self.run()?;
        Ok((seconds.movement + seconds.emotion + seconds.observing) / work.agent_steps as f64)
    }
}

/// Prints and gives the cost of `changed` as a multiple of that of `base`.
fn compare(label: &str, changed: &Setting, base: &Setting) -> Result<f64, Error> {
    let mut ratios = (0..ROUNDS)
        .map(|_| Ok(changed.cost()? / base.cost()?))
        .collect::<Result<Vec<_>, Error>>()?;
    ratios.sort_by(f64::total_cmp);
    println!(
        "{label:<58}{:.2}  ({:.2} to {:.2})",
        ratios[ROUNDS / 2],
        ratios[0],
        ratios[ROUNDS - 1]
    );
    Ok(ratios[ROUNDS / 2])
}

/// The share of processor time that is spent outside parallel loops. This thread is in no pool, so it
/// sleeps through those loops and does all else. Only Linux tells each thread's time.
fn serial_share(scene: &Scene, seconds: f64) -> Result<Option<f64>, Error> {
    let busy = |thread: &Path| -> Option<f64> {
        fs::read_to_string(thread.join("schedstat")).ok()?.split(' ').next()?.parse().ok()
    };
    let clocks = || {
        let threads = fs::read_dir("/proc/self/task").ok()?.flatten();
        let all: f64 = threads.filter_map(|thread| busy(&thread.path())).sum();
        Some((busy(Path::new("/proc/thread-self"))?, all))
    };
    let mut run = Simulation::with_options(scene, Options::default().observe(false))?;
    let before = clocks();
    run.advance(seconds)?;
    Ok(before.zip(clocks()).map(|(before, after)| (after.0 - before.0) / (after.1 - before.1)))
}

/// The hall of 10,000, with a yard beside it that holds 1,250 pillars.
fn with_distant_walls() -> Result<Scene, Error> {
    let pillar = |n: u32| {
        let (x, y) = (130 + 2 * (n % 25), 1 + 2 * (n / 25));
        format!("{{ rect = [{x}, {y}, {}, {}] }}", x + 1, y + 1)
    };
    let pillars = format!("[{}]", (0..1250).map(pillar).collect::<Vec<_>>().join(", "));
    let floor = "'MULTIPOLYGON (((0 0, 102 0, 102 102, 0 102, 0 0)), ((128 0, 182 0, 182 102, 128 102, 128 0)))'";
    hall(10_000, 1.0)?.with(&[("floor.walkable", floor), ("floor.obstacles", &pillars)])
}

fn tower() -> Result<Scene, Error> {
    Scene::from_text(include_str!("tower.toml"))
}

fn main() -> Result<(), Error> {
    let start = Instant::now();
    Simulation::new(&tower()?)?;
    println!(
        "setting up a tower of 50 storeys and 10,000 people: {:.1} s",
        start.elapsed().as_secs_f64()
    );
    let (small, large) =
        (Setting::new(hall(10_000, 1.0)?, 10.0), Setting::new(hall(100_000, 1.0)?, 3.0));
    println!("cost of an agent-step under 5b, as a multiple: median (range) of {ROUNDS}");
    compare(
        "one thread against two, 100,000 people",
        &Setting { threads: 1, ..large.clone() },
        &large,
    )?;
    compare("a million people against 10,000", &Setting::new(hall(1_000_000, 1.0)?, 2.0), &small)?;
    compare("5 per m² against 1", &Setting::new(hall(10_000, 5.0)?, 10.0), &small)?;
    compare(
        "5,000 distant wall segments against none",
        &Setting::new(with_distant_walls()?, 10.0),
        &small,
    )?;
    compare("a tower of 50 storeys against the hall", &Setting::new(tower()?, 10.0), &small)?;
    compare("the same over 40 s, when nearly all queue", &Setting::new(tower()?, 40.0), &small)?;
    compare("observing against not", &Setting { observes: true, ..small.clone() }, &small)?;
    compare("recording against not", &Setting { records: true, ..small.clone() }, &small)?;
    let watched =
        |scene, seconds| Setting { threads: 1, observes: true, ..Setting::new(scene, seconds) };
    let hall_watched = watched(small.scene.clone(), 10.0);
    let standing = Scene::from_text(
        "floor.walkable.rect = [0, 0, 100, 100]\ncrowd = [{ count = 10000, goal = 'stay' }]",
    )?;
    compare("standing calmly against the hall, observed", &watched(standing, 10.0), &hall_watched)?;
    for (name, seconds) in [("festival", 60.0), ("night-club", 200.0), ("station", 300.0)] {
        let scene = watched(Scene::open(name)?, seconds);
        compare(&format!("{name} against the hall, observed"), &scene, &hall_watched)?;
    }
    let club = watched(Scene::open("night-club")?, 200.0);
    compare(
        "one thread against two in night-club",
        &club,
        &Setting { threads: 2, ..club.clone() },
    )?;
    for id in ["5b", "3a"] {
        if let Some(share) =
            serial_share(&large.scene.with(&[("architecture", id)])?, large.seconds)?
        {
            println!("serial share of the work under {id}, 100,000 people: {:.1}%", 100.0 * share);
        }
    }
    Ok(())
}
