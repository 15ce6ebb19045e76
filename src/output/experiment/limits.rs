//! What every experiment is held to before anything runs.

use crate::{Architecture, Error, Scene};

/// The most runs in one experiment. Their rows are all kept in memory.
const MOST_RUNS: usize = 200_000;
/// The most seeds for one architecture or combination.
const MOST_SEEDS: usize = 10_000;
/// The seeds that are run unless the caller says otherwise.
pub(super) const DEFAULT_SEEDS: usize = 10;

/// Refuses an experiment that is empty or too large, or whose last seed no scene could hold.
pub(super) fn check_size(scene: &Scene, variants: usize, seeds: usize) -> Result<(), Error> {
    if !(1..=MOST_SEEDS).contains(&seeds) {
        return Err(Error::bad_input(format!("cannot run {seeds} seeds"))
            .with_remedy(format!("give from 1 to {MOST_SEEDS}")));
    }
    if variants.saturating_mul(seeds) > MOST_RUNS {
        let cause = format!(
            "{variants} variants with {seeds} seeds each are over the limit of {MOST_RUNS} runs"
        );
        return Err(Error::bad_input(cause).with_remedy("use fewer, or split the experiment"));
    }
    if i64::try_from(scene.seed() + (seeds as u64 - 1)).is_err() {
        return Err(Error::bad_input(format!("the seeds would run past {}", i64::MAX))
            .with_remedy("start from a lower seed"));
    }
    Ok(())
}

/// Results tell architectures apart by name.
pub(super) fn check_names(architectures: &[Architecture]) -> Result<(), Error> {
    let ids: Vec<&str> = architectures.iter().map(Architecture::id).collect();
    (1..ids.len()).find(|&n| ids[..n].contains(&ids[n])).map_or(Ok(()), |n| {
        Err(Error::bad_input(format!("two of the architectures are called `{}`", ids[n]))
            .with_remedy("remove one, or give its file a `name` of its own"))
    })
}
