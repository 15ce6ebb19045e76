//! Means over seeds with Student's t intervals, rates with Wilson's, paired tests, and Holm's correction.

use std::f64::consts::{FRAC_PI_2, LN_2};

use serde::Serialize;

/// The chance of a false finding that intervals and tests allow.
pub(super) const ALPHA: f64 = 0.05;

/// A mean over runs. With one run it has no interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Estimate {
    pub mean: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub runs: usize,
    /// The standard error of the mean.
    #[serde(skip)]
    error: f64,
    /// The p-value of a test that stands in for the t-test.
    #[serde(skip)]
    exact: Option<f64>,
}

impl Estimate {
    /// The mean and its 95% interval; none of no values.
    pub fn of(values: &[f64]) -> Option<Self> {
        let (first, runs) = (*values.first()?, values.len());
        // Summed as differences from the first, so that equal values have exactly that mean.
        let mean = first + values.iter().map(|value| value - first).sum::<f64>() / runs as f64;
        if runs == 1 {
            return Some(Self { mean, low: None, high: None, runs, error: f64::NAN, exact: None });
        }
        let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
        let error = (squares / (runs - 1) as f64 / runs as f64).sqrt();
        let half = critical_t(runs - 1) * error;
        Some(Self {
            mean,
            low: Some(mean - half),
            high: Some(mean + half),
            runs,
            error,
            exact: None,
        })
    }

    /// The share of some 0s and 1s that are 1, with Wilson's 95% interval.
    pub fn rate(values: &[f64]) -> Option<Self> {
        const Z: f64 = 1.959_964;
        let (plain, runs) = (Self::of(values)?, values.len() as f64);
        let (mean, pull) = (values.iter().sum::<f64>() / runs, Z * Z / runs);
        let half = (pull * (mean * (1.0 - mean) + pull / 4.0)).sqrt();
        let end =
            |sign: f64| (runs > 1.0).then(|| (mean + pull / 2.0 + sign * half) / (1.0 + pull));
        Some(Self { mean, low: end(-1.0), high: end(1.0), ..plain })
    }

    /// The first rate less the second, over pairs of 0s and 1s. The interval is Newcombe's, without
    /// credit for the pairing, and the test is McNemar's exact one.
    pub fn rate_difference(pairs: &[[f64; 2]]) -> Option<Self> {
        let rate = |side: usize| Self::rate(&Vec::from_iter(pairs.iter().map(|pair| pair[side])));
        let (a, b) = (rate(0)?, rate(1)?);
        let mean = a.mean - b.mean;
        let reach = |of_a: Option<f64>, of_b: Option<f64>| {
            Some(libm::hypot(of_a? - a.mean, of_b? - b.mean))
        };
        let low = reach(a.low, b.high).map(|reach| mean - reach);
        let high = reach(a.high, b.low).map(|reach| mean + reach);
        let [more, fewer] =
            [0, 1].map(|n| pairs.iter().filter(|pair| pair[n] > pair[1 - n]).count());
        let log_factorial = |n: usize| libm::lgamma(n as f64 + 1.0);
        let chance = |heads: usize| {
            let tosses = more + fewer;
            let ways = log_factorial(tosses) - log_factorial(heads) - log_factorial(tosses - heads);
            libm::exp(ways - tosses as f64 * LN_2)
        };
        let exact = (2.0 * (0..=more.min(fewer)).map(chance).sum::<f64>()).min(1.0);
        Some(Self { mean, low, high, exact: Some(exact), ..a })
    }

    /// The same, with its interval cut to what the quantity can be.
    pub fn within(self, [least, most]: [f64; 2]) -> Self {
        Self {
            low: self.low.map(|low| low.max(least)),
            high: self.high.map(|high| high.min(most)),
            ..self
        }
    }

    pub fn times(self, factor: f64) -> Self {
        let (low, high) = (self.low.map(|low| low * factor), self.high.map(|high| high * factor));
        Self { mean: self.mean * factor, low, high, error: self.error * factor, ..self }
    }

    /// The two-sided p-value of a test against a mean of 0; none with one run.
    pub fn p_value(&self) -> Option<f64> {
        (self.runs > 1).then(|| {
            if let Some(exact) = self.exact {
                return exact;
            }
            if self.mean == 0.0 {
                return 1.0;
            }
            let freedom = self.runs - 1;
            let angle = libm::atan2(self.mean.abs(), self.error * (freedom as f64).sqrt());
            (1.0 - central_share(angle, freedom)).clamp(0.0, 1.0)
        })
    }
}

/// The share of Student's distribution within ±t, where t = √freedom × tan(angle). This is its
/// closed form for whole degrees of freedom: a finite series in the angle's cosine.
fn central_share(angle: f64, freedom: usize) -> f64 {
    let ((sine, cosine), odd) = (libm::sincos(angle), freedom % 2);
    let (mut term, mut series) = (if odd == 1 { cosine } else { 1.0 }, 0.0);
    for power in (odd..freedom - 1).step_by(2) {
        series += term;
        term *= cosine * cosine * (power + 1) as f64 / (power + 2) as f64;
    }
    if odd == 1 { (angle + sine * series) / FRAC_PI_2 } else { sine * series }
}

/// The t within which lies all but `ALPHA` of the distribution, by bisection.
fn critical_t(freedom: usize) -> f64 {
    let (mut low, mut high) = (0.0, FRAC_PI_2);
    for _ in 0..40 {
        let middle = (low + high) / 2.0;
        if central_share(middle, freedom) < 1.0 - ALPHA { low = middle } else { high = middle }
    }
    (freedom as f64).sqrt() * libm::tan(low)
}

/// Adjusts a family of p-values by Holm's step-down method, so that the chance of even one false
/// finding among them stays within `ALPHA`.
pub(super) fn holm(p_values: &[Option<f64>]) -> Vec<Option<f64>> {
    let mut ranked: Vec<(usize, f64)> =
        p_values.iter().enumerate().filter_map(|(n, p)| Some((n, (*p)?))).collect();
    ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (mut adjusted, mut highest) = (vec![None; p_values.len()], 0.0f64);
    for (rank, &(n, p)) in ranked.iter().enumerate() {
        highest = highest.max((p * (ranked.len() - rank) as f64).min(1.0));
        adjusted[n] = Some(highest);
    }
    adjusted
}

/// The least of the sorted values that is no less than `share` of them.
pub(super) fn quantile(sorted: &[f32], share: f64) -> Option<f64> {
    let rank = (share * sorted.len() as f64).ceil() as usize;
    sorted.get(rank.saturating_sub(1)).map(|&value| value.into())
}

/// Whether each point is on the Pareto front: no other is as high on both axes and higher on one.
pub(super) fn pareto_front(points: &[Option<[f64; 2]>]) -> Vec<bool> {
    let beats = |a: &[f64; 2], b: &[f64; 2]| a[0] >= b[0] && a[1] >= b[1] && a != b;
    let is_unbeaten = |point| !points.iter().flatten().any(|other| beats(other, &point));
    points.iter().map(|point| point.is_some_and(is_unbeaten)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn critical_values_are_those_of_the_tables() {
        for (freedom, t) in
            [(1, 12.706), (2, 4.303), (3, 3.182), (4, 2.776), (9, 2.262), (1000, 1.962)]
        {
            assert!((critical_t(freedom) - t).abs() < 1e-3, "{freedom}: {}", critical_t(freedom));
        }
    }

    #[test]
    fn students_own_paired_data_give_the_known_interval_and_p_value() {
        // Extra hours of sleep, from Student, "The Probable Error of a Mean".
        let gains = Estimate::of(&[1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4]).unwrap();
        let got = [gains.mean, gains.low.unwrap(), gains.high.unwrap(), gains.p_value().unwrap()];
        for (got, known) in got.into_iter().zip([1.58, 0.7001, 2.4599, 0.0028]) {
            assert!((got - known).abs() < 1e-4, "{got} is not {known}");
        }
    }

    #[test]
    fn one_run_has_no_interval_and_equal_runs_have_no_doubt() {
        let one = Estimate::of(&[0.3]).unwrap();
        assert_eq!((one.low, one.high, one.p_value()), (None, None, None));
        let equal = Estimate::of(&[0.1; 3]).unwrap();
        assert_eq!((equal.low, equal.high, equal.p_value()), (Some(0.1), Some(0.1), Some(0.0)));
        assert_eq!(Estimate::of(&[0.0; 3]).unwrap().p_value(), Some(1.0));
    }

    #[test]
    fn a_rate_stays_in_doubt_though_every_run_agrees() {
        let near = |got: Option<f64>, known: f64| (got.unwrap() - known).abs() < 1e-4;
        // Wilson's lower end for n of n is n / (n + 1.96²).
        let all = Estimate::rate(&[1.0; 10]).unwrap();
        assert!(near(all.low, 0.7225) && near(all.high, 1.0));
        // So many fair coins fall alike once in 2ⁿ⁻¹ tries.
        for (runs, p) in [(3, 0.25), (6, 0.03125)] {
            assert!(near(Estimate::rate_difference(&vec![[1.0, 0.0]; runs]).unwrap().p_value(), p));
        }
        let even = Estimate::rate_difference(&[[1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]).unwrap();
        assert!(even.p_value() == Some(1.0) && even.low < Some(0.0) && even.high > Some(0.0));
    }

    #[test]
    fn holm_scales_by_the_tests_left_and_keeps_the_order() {
        let adjusted = holm(&[Some(0.04), None, Some(0.01), Some(0.03)]);
        assert_eq!(adjusted, [Some(0.06), None, Some(0.03), Some(0.06)]);
    }

    #[test]
    fn quantiles_and_fronts() {
        let hundred: Vec<f32> = (1..=100u8).map(f32::from).collect();
        assert_eq!([0.5, 0.99].map(|share| quantile(&hundred, share)), [Some(50.0), Some(99.0)]);
        let points = [Some([1.0, 3.0]), Some([2.0, 3.0]), None, Some([3.0, 1.0]), Some([2.0, 1.0])];
        assert_eq!(pareto_front(&points), [false, true, false, true, false]);
    }
}
