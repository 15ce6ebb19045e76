//! Which option helps most, and what each does, in words. Only clear differences are spoken of.

use super::study::Study;
use crate::output::charts::number;
use crate::output::experiment::quantity::Quantity;
use crate::output::words::{counted, duration, list, percent, quoted};

/// What decides between options, the gravest first.
const GRAVITY: [Quantity; 9] = [
    Quantity::Down,
    Quantity::PassRate,
    Quantity::Points,
    Quantity::Missing,
    Quantity::Crush,
    Quantity::Clearance,
    Quantity::Wait,
    Quantity::Afraid,
    Quantity::Angry,
];

pub(super) struct Answer {
    /// The options that help most: one, unless the runs cannot tell some apart.
    pub best: Vec<usize>,
    /// A sentence or two.
    pub opening: String,
    /// Each option and what it does, the best first.
    pub options: Vec<(usize, String)>,
}

impl Answer {
    pub fn new(study: &Study) -> Self {
        let (mut others, mut ranked) = (Vec::from_iter(study.options()), Vec::new());
        let best = best_among(study, &others);
        while let next @ [_, ..] = &best_among(study, &others)[..] {
            others.retain(|n| !next.contains(n));
            ranked.extend_from_slice(next);
        }
        let options = ranked.into_iter().chain(others).map(|n| (n, effects(study, n))).collect();
        Self { opening: opening(study, &best), best, options }
    }
}

/// The order in which options are judged, for the report's small print.
pub(super) fn rule(study: &Study) -> String {
    Vec::from_iter(grave(study).map(|one| study.subject(one))).join("; ")
}

fn grave<'a>(study: &'a Study) -> impl Iterator<Item = Quantity> + 'a {
    GRAVITY.into_iter().filter(|one| study.quantities.contains(one))
}

fn helps(study: &Study, option: usize, quantity: Quantity) -> bool {
    study.is_better(option, 0, quantity) == Some(true)
}

/// An option is in the running if the gravest thing that it changes is a gain. Then each quantity
/// in turn leaves those that gain on it, and that no other of them clearly beats.
fn best_among(study: &Study, options: &[usize]) -> Vec<usize> {
    let is_a_gain =
        |&n: &usize| grave(study).find_map(|one| study.is_better(n, 0, one)) == Some(true);
    let mut best = Vec::from_iter(options.iter().copied().filter(is_a_gain));
    for quantity in grave(study) {
        let gainers = Vec::from_iter(best.iter().copied().filter(|&n| helps(study, n, quantity)));
        let is_unbeaten = |&n: &usize| {
            gainers.iter().all(|&other| study.is_better(other, n, quantity) != Some(true))
        };
        if !gainers.is_empty() {
            best = gainers.iter().copied().filter(is_unbeaten).collect();
        }
    }
    best
}

fn opening(study: &Study, best: &[usize]) -> String {
    let names = |options: &[usize]| list(options.iter().map(|&n| quoted(study.variants[n].name)));
    let seeds = study.variants[0].rows.len();
    let first = match best {
        _ if seeds == 1 => {
            return "One seed cannot tell what an option does from chance: run more.".into();
        }
        [] => {
            return format!(
                "No option is clearly better than the baseline, on {}.",
                counted(seeds, "seed")
            );
        }
        [_] if study.options().len() == 1 => format!("The option {} helps.", names(best)),
        [_] => format!("The option {} helps most.", names(best)),
        _ => {
            format!("The options {} help most, and these runs cannot tell them apart.", names(best))
        }
    };
    let betters = study.options().filter(|n| !best.contains(n)).filter_map(|n| {
        let beats = |&one: &Quantity| {
            helps(study, n, one)
                && best.iter().all(|&other| study.is_better(n, other, one) == Some(true))
        };
        let counts = list(grave(study).filter(beats).map(|one| study.subject(one)));
        (!counts.is_empty()).then(|| format!("{} does more for {counts}", names(&[n])))
    });
    match list(betters) {
        betters if betters.is_empty() => first,
        betters => format!("{first} But {betters}."),
    }
}

fn effects(study: &Study, option: usize) -> String {
    let changes = |is_gain: bool| {
        let clear = grave(study).filter(|&one| study.is_better(option, 0, one) == Some(is_gain));
        let clause = |quantity: Quantity| {
            let (from, to) = study.mean(0, quantity).zip(study.mean(option, quantity))?;
            let verb = if to < from { "cuts" } else { "raises" };
            Some((verb, format!("{} {}", study.subject(quantity), change(quantity, from, to))))
        };
        let clauses = Vec::from_iter(clear.filter_map(clause));
        let by_verb = clauses.chunk_by(|a, b| a.0 == b.0);
        let by_verb =
            by_verb.map(|alike| format!("{} {}", alike[0].0, list(alike.iter().map(|one| &one.1))));
        Some(Vec::from_iter(by_verb).join(". It ")).filter(|text| !text.is_empty())
    };
    match (changes(true), changes(false)) {
        (Some(gains), Some(losses)) => format!("It {gains}. But it {losses}."),
        (Some(gains), None) => format!("It {gains}."),
        (None, Some(losses)) => format!("It makes things worse: it {losses}."),
        (None, None) if is_same_run(study, option) => {
            "It changes nothing: every run ends exactly as the baseline's.".into()
        }
        (None, None) => "It makes no clear difference.".into(),
    }
}

fn is_same_run(study: &Study, option: usize) -> bool {
    let mut pairs = study.variants[0].rows.iter().zip(study.variants[option].rows);
    pairs.all(|(a, b)| a.summary.digest == b.summary.digest)
}

/// Such as "from 5 min to 4 min 10 s". Person-seconds mean little to a client, so a crush's is a share.
fn change(quantity: Quantity, from: f64, to: f64) -> String {
    let amount = |mean: f64| match quantity {
        Quantity::Clearance | Quantity::Wait => duration(mean),
        Quantity::Down | Quantity::Missing | Quantity::Points
            if mean >= 20.0 || mean.fract() == 0.0 =>
        {
            number(mean, 0)
        }
        Quantity::Crush if mean == 0.0 => "none".into(),
        Quantity::Crush => format!("{} person-seconds", number(mean, 0)),
        _ => quantity.show(mean),
    };
    match quantity {
        Quantity::Crush if to == 0.0 => "to none".into(),
        Quantity::Crush if to < 0.01 * from => "by over 99%".into(),
        Quantity::Crush if to < 2.0 * from => format!("by {}", percent((to - from).abs() / from)),
        _ => format!("from {} to {}", amount(from), amount(to)),
    }
}
