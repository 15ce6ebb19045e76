//! Each architecture at several strengths, and what each pays for the same consistency. Two that lie
//! apart as points may lie on one curve, and then their ranking is only a choice of constants.

use serde_json::{Value, json};

use super::analysis::{Analysis, Curve, Point};
use crate::output::experiment::Row;
use crate::output::experiment::quantity::SLIGHT;
use crate::output::experiment::quantity::{
    CARRY_OVER, CONSISTENCY, DISTORTION, JOLT, Quantity, RESPONSE, estimates,
};
use crate::output::experiment::statistics::{ALPHA, Estimate, holm};

/// What is compared at matched consistency, and whether more of it is better.
pub(super) const PRICES: [(Quantity, bool); 4] =
    [(DISTORTION, false), (CARRY_OVER, false), (JOLT, false), (RESPONSE, true)];
/// Unless the caller names them, the matched levels lie these shares of the way from the control's
/// consistency to 1 (our choices).
const MATCHED: [f64; 3] = [0.25, 0.5, 0.75];

/// Every curve at one level of consistency.
pub(super) struct Match {
    pub consistency: f64,
    /// One for each curve; none unless it reaches the level on every seed.
    pub crossings: Vec<Option<Crossing>>,
}

/// Where one curve reaches a level.
pub(super) struct Crossing {
    pub strength: Option<Estimate>,
    /// In the order of `PRICES`.
    pub prices: [Option<Price>; PRICES.len()],
}

#[derive(Clone, Copy)]
pub(super) struct Price {
    pub estimate: Estimate,
    /// It is clearly worse than the best curve's at this level.
    pub is_beaten: bool,
}

/// One seed's strength, and then its prices, at a level.
type Reading = [Option<f64>; 1 + PRICES.len()];

impl Curve {
    /// Interpolates one seed's runs where they first reach a level. The control, if it was run, is the
    /// point at strength 0. Nothing is extrapolated.
    fn read(&self, seed: usize, control: Option<&Row>, level: f64) -> Option<Reading> {
        let points = self.points.iter().map(|point| (point.strength, &point.rows[seed]));
        let points = control.map(|row| (0.0, row)).into_iter().chain(points);
        let points =
            Vec::from_iter(points.filter_map(|(at, row)| Some((at, CONSISTENCY.of(row)?, row))));
        let after = points.iter().position(|point| point.1 >= level)?;
        let [(from, below, one), (to, above, other)] =
            [points[after.checked_sub(1)?], points[after]];
        let between = |a: f64, b: f64| a + (b - a) * (level - below) / (above - below);
        Some(std::array::from_fn(|n| match n.checked_sub(1).map(|price| PRICES[price].0) {
            None => Some(between(from, to)),
            Some(quantity) => Some(between(quantity.of(one)?, quantity.of(other)?)),
        }))
    }
}

/// The curves at each of `levels`, or at levels of our own if there are none.
pub(super) fn matches(analysis: &Analysis, levels: &[f64]) -> Vec<Match> {
    let points = analysis.curves.iter().flat_map(|curve| &curve.points);
    let weakest =
        || points.filter_map(|one| Some(CONSISTENCY.estimate(&one.rows)?.mean)).reduce(f64::min);
    let control = analysis.control.and_then(|control| analysis.mean(control, CONSISTENCY));
    let Some(floor) = control.or_else(weakest).filter(|_| !analysis.curves.is_empty()) else {
        return Vec::new();
    };
    let ours = MATCHED.map(|share| (1e3 * (floor + share * (1.0 - floor))).round() / 1e3);
    let mut levels = Vec::from(if levels.is_empty() { &ours[..] } else { levels });
    levels.dedup();
    levels.into_iter().map(|level| at_level(analysis, level)).collect()
}

fn at_level(analysis: &Analysis, level: f64) -> Match {
    let read = |curve: &Curve| -> Option<Vec<Reading>> {
        let control = |seed: usize| analysis.control.map(|control| &analysis.rows(control)[seed]);
        (0..analysis.rows(0).len()).map(|seed| curve.read(seed, control(seed), level)).collect()
    };
    let readings = Vec::from_iter(analysis.curves.iter().map(read));
    let column = |n: usize| -> Vec<Vec<Option<f64>>> {
        readings.iter().map(|seeds| seeds.iter().flatten().map(|one| one[n]).collect()).collect()
    };
    let prices: [_; PRICES.len()] = std::array::from_fn(|n| rank(&column(1 + n), PRICES[n].1));
    let strengths = column(0);
    let crossing = |n: usize| {
        readings[n].as_ref().map(|_| Crossing {
            strength: mean(&strengths[n]),
            prices: prices.each_ref().map(|prices| prices[n]),
        })
    };
    Match { consistency: level, crossings: (0..readings.len()).map(crossing).collect() }
}

fn mean(values: &[Option<f64>]) -> Option<Estimate> {
    Estimate::of(&Vec::from_iter(values.iter().flatten().copied()))
}

/// Each curve's price from its value on each seed, tested against the best, seed by seed.
fn rank(curves: &[Vec<Option<f64>>], more_is_better: bool) -> Vec<Option<Price>> {
    let sign = if more_is_better { -1.0 } else { 1.0 };
    let means = Vec::from_iter(curves.iter().map(|values| mean(values)));
    let scores =
        means.iter().enumerate().filter_map(|(n, mean)| Some((n, sign * mean.as_ref()?.mean)));
    let best = scores.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(n, _)| n);
    let loss = |n: usize| {
        let pairs = curves[n].iter().zip(&curves[best.filter(|&best| best != n)?]);
        mean(&Vec::from_iter(pairs.map(|(&own, &best)| Some(sign * (own? - best?)))))
    };
    let losses = Vec::from_iter((0..curves.len()).map(loss));
    let p_values = holm(&Vec::from_iter(losses.iter().map(|loss| loss.as_ref()?.p_value())));
    let price = |n: usize| {
        let is_beaten = p_values[n].is_some_and(|p| p < ALPHA)
            && losses[n].is_some_and(|loss| loss.mean >= SLIGHT);
        Some(Price { estimate: means[n]?.within([0.0, 1.0]), is_beaten })
    };
    (0..curves.len()).map(price).collect()
}

/// The lists `curves` and `matched` of `findings.json`.
pub(super) fn json(analysis: &Analysis, matches: &[Match]) -> [Value; 2] {
    let point = |point: &Point| {
        let strength = [("strength".to_owned(), json!(point.strength))];
        Value::Object(strength.into_iter().chain(estimates(&point.rows)).collect())
    };
    let curve = |curve: &Curve| json!({ "id": analysis.id(curve.candidate), "points": Value::from_iter(curve.points.iter().map(point)) });
    let crossing = |(curve, crossing): (&Curve, &Option<Crossing>)| {
        let Crossing { strength, prices } = crossing.as_ref()?;
        let mut entry = json!({ "id": analysis.id(curve.candidate), "strength": strength });
        for ((quantity, _), price) in PRICES.iter().zip(prices) {
            entry[quantity.name()] = json!(price.map(|price| price.estimate));
            if let Some(price) = price {
                entry[quantity.name()]["beaten"] = price.is_beaten.into();
            }
        }
        Some(entry)
    };
    let level = |one: &Match| {
        let crossings = analysis.curves.iter().zip(&one.crossings).filter_map(crossing);
        json!({ "consistency": one.consistency, "architectures": Value::from_iter(crossings) })
    };
    [analysis.curves.iter().map(curve).collect(), matches.iter().map(level).collect()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_is_beaten_only_by_a_difference_that_is_sure_and_more_than_slight() {
        let curves =
            [[0.1, 0.2, 0.3], [0.101, 0.201, 0.301], [0.15, 0.251, 0.349], [0.5, 0.1, 0.3]];
        let curves = curves.map(|values| values.map(Some).to_vec());
        let beaten = |more| {
            Vec::from_iter(rank(&curves[..3], more).iter().flatten().map(|one| one.is_beaten))
        };
        assert_eq!([beaten(false), beaten(true)], [[false, false, true], [true, true, false]]);
        assert!(!rank(&curves, false)[3].unwrap().is_beaten);
    }
}
