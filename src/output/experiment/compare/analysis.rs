//! A comparison's runs, and the questions that reports ask of them. Candidates go by their index.

use super::mean_series::MeanSeries;
use crate::output::experiment::Row;
use crate::output::experiment::contrast::Contrast;
use crate::output::experiment::quantity::{CONSISTENCY, Quantity};
use crate::output::experiment::statistics::pareto_front;
use crate::output::words::list;
use crate::{Architecture, Scene};

/// Runs with fewer people on the floor or fewer steps, on average, are too small to time (our choices).
const FEWEST_PEOPLE: f64 = 300.0;
const FEWEST_STEPS: f64 = 40.0;

/// One architecture and its runs, in order of seed.
pub(super) struct Candidate {
    pub scene: Scene,
    pub rows: Vec<Row>,
    pub mean_series: MeanSeries,
}

impl Candidate {
    pub fn architecture(&self) -> &Architecture {
        self.scene.architecture()
    }

    pub fn id(&self) -> &str {
        self.architecture().id()
    }
}

/// One candidate at one strength.
pub(super) struct Point {
    pub strength: f64,
    /// In order of seed.
    pub rows: Vec<Row>,
}

/// One candidate at rising strengths.
pub(super) struct Curve {
    pub candidate: usize,
    pub points: Vec<Point>,
}

pub(super) struct Analysis {
    pub candidates: Vec<Candidate>,
    /// The candidate that ties nothing together.
    pub control: Option<usize>,
    pub same_paths: bool,
    /// Of those candidates that were also run at other strengths.
    pub curves: Vec<Curve>,
}

impl Analysis {
    pub fn new(candidates: Vec<Candidate>, curves: Vec<Curve>, same_paths: bool) -> Self {
        let control = candidates.iter().position(|one| one.architecture().is_control());
        Self { candidates, control, same_paths, curves }
    }

    pub fn all(&self) -> std::ops::Range<usize> {
        0..self.candidates.len()
    }

    pub fn rows(&self, candidate: usize) -> &[Row] {
        &self.candidates[candidate].rows
    }

    pub fn id(&self, candidate: usize) -> &str {
        self.candidates[candidate].id()
    }

    /// As sentences name them, where "none" would be misread.
    pub fn names(&self, candidates: &[usize]) -> String {
        list(
            candidates
                .iter()
                .map(|&n| if Some(n) == self.control { "the control" } else { self.id(n) }),
        )
    }

    /// Each name with its mean, as in "1 (0.950) and 2 (1.000)".
    pub fn names_with(&self, candidates: &[usize], quantity: Quantity) -> String {
        list(
            candidates
                .iter()
                .map(|&n| format!("{} ({})", self.names(&[n]), self.shown(n, quantity))),
        )
    }

    /// What differences are taken from.
    pub fn baseline(&self) -> usize {
        self.control.unwrap_or(0)
    }

    pub fn mean(&self, candidate: usize, quantity: Quantity) -> Option<f64> {
        quantity.estimate(self.rows(candidate)).map(|estimate| estimate.mean)
    }

    pub fn shown(&self, candidate: usize, quantity: Quantity) -> String {
        self.mean(candidate, quantity).map_or("no case".into(), |mean| quantity.show(mean))
    }

    /// Whether any run has a value for it.
    pub fn has(&self, quantity: Quantity) -> bool {
        self.candidates.iter().flat_map(|one| &one.rows).any(|row| quantity.of(row).is_some())
    }

    /// Every candidate's difference from the baseline.
    pub fn contrasts(&self, quantity: Quantity) -> Vec<Option<Contrast>> {
        self.contrasts_with(self.baseline(), quantity)
    }

    pub fn contrasts_with(&self, other: usize, quantity: Quantity) -> Vec<Option<Contrast>> {
        Contrast::all(&self.sets(), other, quantity)
    }

    pub fn sets(&self) -> Vec<&[Row]> {
        self.all().map(|n| self.rows(n)).collect()
    }

    /// Those clearly above `other`, by at least `margin`.
    pub fn above(&self, other: usize, quantity: Quantity, margin: f64) -> Vec<usize> {
        let contrasts = self.contrasts_with(other, quantity);
        let is_above = |one: Contrast| one.is_clear && one.estimate.mean >= margin;
        self.all().filter(|&n| contrasts[n].is_some_and(is_above)).collect()
    }

    /// Who is on the Pareto front of consistency and `other` × `sign`, by their means.
    pub fn front(&self, other: Quantity, sign: f64) -> Vec<bool> {
        let point = |n: usize| Some([sign * self.mean(n, other)?, self.mean(n, CONSISTENCY)?]);
        pareto_front(&self.all().map(point).collect::<Vec<_>>())
    }

    /// Whether the runs are large and long enough for their timings to be about the architectures,
    /// and not about starting each phase or reading the clock.
    pub fn can_time(&self) -> bool {
        let (candidate, mut sums) = (&self.candidates[self.baseline()], [0.0; 2]);
        for Row { summary, .. } in &candidate.rows {
            sums[0] += summary.work.agent_steps as f64;
            sums[1] += summary.simulated_seconds / candidate.scene.step();
        }
        let [agent_steps, steps] = sums;
        agent_steps >= FEWEST_PEOPLE * steps && steps >= FEWEST_STEPS * candidate.rows.len() as f64
    }

    /// Whether a candidate's emotion layer is clearly faster than the baseline's or clearly slower;
    /// none if neither.
    pub fn is_faster(&self, candidate: usize) -> Option<bool> {
        let contrast = self.contrasts(Quantity::EmotionThroughput)[candidate]?;
        (contrast.is_clear && self.can_time()).then_some(contrast.estimate.mean > 0.0)
    }

    /// Whether everyone walked the same way under every architecture.
    pub fn paths_agree(&self) -> bool {
        self.candidates
            .iter()
            .all(|one| one.mean_series.paths() == self.candidates[0].mean_series.paths())
    }
}
