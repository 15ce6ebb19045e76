//! How long a whole comparison takes: all nine architectures on 2,000 people, for 30 simulated
//! seconds and 10 seeds, with every measure and the report. It is too long to repeat, so it runs once.

use std::time::Instant;

use furor::{Comparison, Error, Scene};

fn main() -> Result<(), Error> {
    // `cargo test --all-targets` also starts benchmarks, without this flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let scene = Scene::from_text(include_str!("scare.toml"))?.with(&[("duration", "30")])?;
    let (bar, start) = (indicatif::ProgressBar::new(1000), Instant::now());
    let findings = Comparison::new(&scene).seeds(10)?.run(&|progress| {
        bar.set_position((1000.0 * progress.share) as u64);
        Ok(())
    })?;
    let seconds = start.elapsed().as_secs_f64();
    bar.finish_and_clear();
    let sum = |part: fn(furor::Seconds) -> f64| -> f64 {
        findings.rows().iter().map(|row| part(row.summary.seconds)).sum()
    };
    let observing =
        sum(|seconds| seconds.observing) / sum(|seconds| seconds.movement + seconds.emotion);
    println!("{findings}\n");
    println!("{} runs in {seconds:.0} s; the mark is 180 s", findings.rows().len());
    println!("observing added {:.0}% to stepping", 100.0 * observing);
    Ok(())
}
