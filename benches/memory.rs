//! The heap that a person takes under each mind, as the allocator counts it. This is apart from the
//! `minds` benchmark because counting slows every allocation.

use std::alloc::System;

use furor::{Error, MindInfo, Options, Scene, Simulation};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn bytes_in_use() -> usize {
    let stats = HEAP.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}

fn main() -> Result<(), Error> {
    let field = Scene::from_text(include_str!("field.toml"))?;
    // The threads' own memory is nobody's, so they are started before counting.
    rayon::broadcast(|_| ());
    println!("| Mind | bytes a person, in a snapshot | in a run |");
    for mind in MindInfo::built_in() {
        let scene = field.with(&[("mind", mind.name), ("architecture", "5b")])?;
        let at_first = bytes_in_use();
        let mut run = Simulation::with_options(&scene, Options::default().observe(false))?;
        run.advance(8.0)?;
        let with_run = bytes_in_use();
        let snapshot = run.clone();
        let with_snapshot = bytes_in_use();
        let [in_snapshot, in_run] = [with_snapshot - with_run, with_run - at_first]
            .map(|bytes| bytes / snapshot.people().len());
        println!("| `{}` | {in_snapshot} | {in_run} |", mind.name);
    }
    Ok(())
}
