//! The numbers that experiments estimate: how each is read from a run, averaged and shown.

use serde_json::{Map, Value, json};

use super::row::{PHASES, Row, outcomes};
use super::statistics::Estimate;
use crate::output::charts::{Axis, Cell, Span, clock, number};
use crate::output::words::percent;
use crate::{CrowdQuality, Measure};

/// However sure, a smaller difference than this is not put into words: in a quality measure, and
/// as a share of anything else (our choices).
pub(super) const SLIGHT: f64 = 0.005;
const SLIGHT_SHARE: f64 = 0.03;
/// The unit of times that are shown as on a clock.
const CLOCK: &str = "min:s";

pub(super) const CONSISTENCY: Quantity = Quantity::Quality(Measure::Consistency);
pub(super) const INTENSITY: Quantity = Quantity::Quality(Measure::Intensity);
pub(super) const DISTORTION: Quantity = Quantity::Quality(Measure::Distortion);
pub(super) const MISS_RATE: Quantity = Quantity::Quality(Measure::MissRate);
pub(super) const JUMP_RATE: Quantity = Quantity::Quality(Measure::JumpRate);
pub(super) const CARRY_OVER: Quantity = Quantity::Quality(Measure::CarryOver);
pub(super) const JOLT: Quantity = Quantity::Quality(Measure::Jolt);
pub(super) const RESPONSE: Quantity = Quantity::Quality(Measure::Response);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Quantity {
    Quality(Measure),
    /// The same, of the crowd with this index.
    OfCrowd(Measure, usize),
    /// The worse of jolt and carry-over: either can be traded for the other.
    Passing,
    /// Seconds until the last person left.
    Evacuation,
    /// Seconds until the last of the public had left or was safe.
    Clearance,
    /// How many of them had not, at the end.
    Missing,
    /// Their mean seconds of waiting.
    Wait,
    /// Person-seconds in crushes.
    Crush,
    /// People down at the end.
    Down,
    /// The most of the public who were so at once.
    Afraid,
    Angry,
    /// The share of runs that ended as passed.
    PassRate,
    Points,
    /// Agent-steps a second of stepping.
    Throughput,
    /// Agent-steps a second of the emotion layer.
    EmotionThroughput,
    /// Nanoseconds an agent-step in one of `PHASES`.
    Phase(usize),
    /// Wall milliseconds of the median step.
    MedianStep,
    /// The same for the step at the 99th percentile.
    SlowStep,
}

impl Quantity {
    /// What happened to people.
    pub const RESULTS: [Self; 9] = [
        Self::Clearance,
        Self::Missing,
        Self::Wait,
        Self::Crush,
        Self::Down,
        Self::Afraid,
        Self::Angry,
        Self::PassRate,
        Self::Points,
    ];

    pub fn qualities() -> impl Iterator<Item = Self> {
        Measure::ALL.iter().map(|&measure| Self::Quality(measure))
    }

    /// All else that is reported of the whole run.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::qualities()
            .chain([Self::Evacuation, Self::Throughput, Self::EmotionThroughput])
            .chain((0..PHASES.len()).map(Self::Phase))
            .chain([Self::MedianStep, Self::SlowStep])
    }

    /// Its column and its JSON key.
    pub fn name(self) -> &'static str {
        match self {
            Self::Quality(measure) | Self::OfCrowd(measure, _) => measure.name(),
            Self::Passing => "jolt_or_carry_over",
            Self::Evacuation => "evacuation_seconds",
            Self::Clearance => "clearance_seconds",
            Self::Missing => "missing",
            Self::Wait => "wait_seconds",
            Self::Crush => "crush_person_seconds",
            Self::Down => "down",
            Self::Afraid => "most_afraid",
            Self::Angry => "most_angry",
            Self::PassRate => "pass_rate",
            Self::Points => "points",
            Self::Throughput => "throughput",
            Self::EmotionThroughput => "emotion_throughput",
            Self::Phase(phase) => PHASES[phase].2,
            Self::MedianStep => "step_median_ms",
            Self::SlowStep => "step_p99_ms",
        }
    }

    /// Its name in sentences.
    pub fn words(self) -> String {
        match self {
            Self::Quality(Measure::CarryOver) | Self::OfCrowd(Measure::CarryOver, _) => {
                "carry-over".into()
            }
            Self::Passing => "jolt or carry-over, whichever is worse".into(),
            Self::Evacuation => "evacuation".into(),
            Self::Clearance => "clearance".into(),
            Self::Missing => "not out".into(),
            Self::Wait => "mean wait".into(),
            Self::Crush => "crush".into(),
            Self::Down => "casualties".into(),
            Self::Afraid => "afraid".into(),
            Self::Angry => "angry".into(),
            Self::Points => "score".into(),
            Self::Phase(phase) => PHASES[phase].1.into(),
            Self::MedianStep => "median step".into(),
            Self::SlowStep => "99th-percentile step".into(),
            _ => self.name().replace('_', " "),
        }
    }

    /// The unit that it is shown in, that unit's share of its own, and its decimals.
    fn style(self) -> (&'static str, f64, usize) {
        match self {
            Self::Quality(_) | Self::OfCrowd(..) | Self::Passing => ("", 1.0, 3),
            Self::Evacuation => ("s", 1.0, 1),
            Self::Clearance | Self::Wait => (CLOCK, 1.0, 0),
            Self::Missing | Self::Down => ("people", 1.0, 1),
            Self::Crush => ("person-seconds", 1.0, 0),
            Self::Afraid | Self::Angry => ("most people at once", 1.0, 0),
            Self::PassRate => ("% of runs", 100.0, 0),
            Self::Points => ("points", 1.0, 1),
            Self::Throughput | Self::EmotionThroughput => ("million agent-steps/s", 1e-6, 2),
            Self::Phase(_) => ("ns", 1.0, 1),
            Self::MedianStep | Self::SlowStep => ("ms", 1.0, 3),
        }
    }

    /// Whether it runs from 0 to 1.
    pub fn is_share(self) -> bool {
        matches!(self, Self::Quality(_) | Self::OfCrowd(..) | Self::Passing | Self::PassRate)
    }

    /// For one of [`Self::RESULTS`].
    pub fn is_more_better(self) -> bool {
        matches!(self, Self::PassRate | Self::Points)
    }

    /// The least difference from a `mean` that is worth words.
    pub fn slight(self, mean: f64) -> f64 {
        let least = match self {
            _ if self.is_share() => return SLIGHT,
            Self::Clearance | Self::Wait | Self::Afraid | Self::Angry => 1.0,
            Self::Crush => 10.0,
            _ => 0.0,
        };
        (SLIGHT_SHARE * mean).max(least)
    }

    pub fn of(self, row: &Row) -> Option<f64> {
        let (seconds, steps) = (row.summary.seconds, row.summary.work.agent_steps as f64);
        let value = match self {
            Self::Quality(measure) => row.summary.quality?.get(measure)?,
            Self::OfCrowd(measure, n) => {
                row.summary.quality_by_crowd.get(n)?.quality.get(measure)?
            }
            Self::Passing => JOLT.of(row)?.max(CARRY_OVER.of(row).unwrap_or(0.0)),
            Self::Evacuation => row.summary.evacuation_seconds?,
            Self::Clearance => row.summary.clearance_seconds?,
            Self::Missing => row.missing? as f64,
            Self::Wait => row.summary.wait_seconds?,
            Self::Crush => row.summary.crush.person_seconds,
            Self::Down => row.summary.people.down as f64,
            Self::Afraid => row.most_stirred[0] as f64,
            Self::Angry => row.most_stirred[1] as f64,
            Self::PassRate => row.has_passed?.into(),
            Self::Points => row.summary.score.as_ref()?.points as f64,
            _ if steps == 0.0 => return None,
            Self::Throughput => (steps / (seconds.movement + seconds.emotion)).round(),
            Self::EmotionThroughput => (steps / seconds.emotion).round(),
            Self::Phase(phase) => (1e11 * row.phases[phase] / steps).round() / 1e2,
            Self::MedianStep => (1e9 * row.steps[0]?).round() / 1e6,
            Self::SlowStep => (1e9 * row.steps[1]?).round() / 1e6,
        };
        value.is_finite().then_some(value)
    }

    /// The mean of values from some of `runs` runs. A time to empty needs them all: a mean of those that
    /// finished would flatter whatever leaves its slowest runs unfinished.
    fn mean(self, values: &[f64], runs: usize) -> Option<Estimate> {
        match self {
            Self::Evacuation | Self::Clearance if values.len() < runs => None,
            Self::PassRate => Estimate::rate(values),
            _ => Estimate::of(values),
        }
    }

    pub fn estimate(self, rows: &[Row]) -> Option<Estimate> {
        let values: Vec<f64> = rows.iter().filter_map(|row| self.of(row)).collect();
        let most = match rows.first().and_then(|row| row.summary.score.as_ref()) {
            Some(score) if self == Self::Points => score.of as f64,
            _ if self.is_share() => 1.0,
            _ if [Self::Missing, Self::Down, Self::Afraid, Self::Angry].contains(&self) => {
                let people = rows.iter().map(|row| row.summary.people);
                people.map(|all| all.entered + all.waiting).max().unwrap_or(0) as f64
            }
            _ => f64::INFINITY,
        };
        Some(self.mean(&values, rows.len())?.within([0.0, most]))
    }

    /// `rows` less `others`, seed by seed.
    pub fn difference(self, rows: &[Row], others: &[Row]) -> Option<Estimate> {
        let pairs = rows.iter().zip(others).filter_map(|(a, b)| Some([self.of(a)?, self.of(b)?]));
        match self {
            Self::PassRate => Estimate::rate_difference(&Vec::from_iter(pairs)),
            _ => self.mean(&Vec::from_iter(pairs.map(|[a, b]| a - b)), rows.len()),
        }
    }

    /// The cases behind a quality measure, over all rows.
    pub fn cases(self, rows: &[Row]) -> Option<u64> {
        let cases = |Row { summary, .. }: &Row| match self {
            Self::Quality(measure) => Some(summary.quality?.cases(measure)),
            Self::OfCrowd(measure, n) => {
                Some(summary.quality_by_crowd.get(n)?.quality.cases(measure))
            }
            _ => None,
        };
        rows.iter().map(cases).sum()
    }

    pub fn show(self, value: f64) -> String {
        match self.style() {
            (CLOCK, ..) => clock(value),
            _ if self == Self::PassRate => percent(value),
            (_, factor, decimals) => number(value * factor, decimals),
        }
    }

    pub fn heading(self) -> Cell {
        self.heading_as(&self.words())
    }

    pub fn heading_as(self, words: &str) -> Cell {
        Cell::from(words).note(self.style().0)
    }

    pub fn axis(self) -> Axis {
        self.axis_as(&self.words())
    }

    pub fn axis_as(self, words: &str) -> Axis {
        match self.style().0 {
            "" => Axis::new(words),
            CLOCK => Axis::clock(words),
            unit => Axis::new(&format!("{words} ({unit})")),
        }
    }

    /// An estimate in the unit of [`Self::axis`].
    pub fn span(self, estimate: Estimate) -> Span {
        let Estimate { mean, low, high, .. } = estimate.times(self.style().1);
        Span { value: mean, low: low.unwrap_or(mean), high: high.unwrap_or(mean) }
    }

    /// The mean over its interval, and how many runs it rests on if not on all.
    pub fn cell(self, rows: &[Row]) -> Cell {
        let counted = rows.iter().filter(|row| self.of(row).is_some()).count();
        let partly = format!("{counted} of {} runs", rows.len());
        let Some(estimate) = self.estimate(rows) else {
            let finished = format!("{partly} finished");
            return Cell::from("–").note(if counted > 0 { &finished } else { "" });
        };
        let interval = interval(estimate, &|value| self.show(value));
        let note = if counted < rows.len() { format!("{interval}\n{partly}") } else { interval };
        Cell::from(self.show(estimate.mean)).note(note.trim_start())
    }
}

/// An estimate's interval as tables show it; empty if it has none, or one too narrow to show.
pub(super) fn interval(estimate: Estimate, show: &dyn Fn(f64) -> String) -> String {
    let ends =
        estimate.low.map(show).zip(estimate.high.map(show)).filter(|(low, high)| low != high);
    ends.map(|(low, high)| format!("{low} to\u{a0}{high}")).unwrap_or_default()
}

/// The JSON of what happened to people, in runs that differ only in their seed.
pub(super) fn results_json(rows: &[Row]) -> Map<String, Value> {
    let cleared = rows.iter().filter(|row| row.summary.clearance_seconds.is_some()).count();
    let counts = [("cleared_runs", json!(cleared)), ("outcomes", json!(outcomes(rows)))];
    let means = Quantity::RESULTS.map(|one| (one.name(), json!(one.estimate(rows))));
    counts.into_iter().chain(means).map(|(key, value)| (key.to_owned(), value)).collect()
}

/// All the JSON for such runs.
pub(super) fn estimates(rows: &[Row]) -> Map<String, Value> {
    let evacuated = rows.iter().filter(|row| row.summary.evacuation_seconds.is_some()).count();
    let jammed = rows.iter().filter(|row| row.summary.stuck() > 0).count();
    let counts = [
        ("runs".into(), rows.len().into()),
        ("evacuated_runs".into(), evacuated.into()),
        ("jammed_runs".into(), jammed.into()),
    ];
    let entry = |quantity: Quantity| {
        let mut value = json!(quantity.estimate(rows));
        if let Some((object, cases)) = value.as_object_mut().zip(quantity.cases(rows)) {
            object.insert("cases".into(), cases.into());
        }
        (quantity.name().to_owned(), value)
    };
    let crowd = |(n, crowd): (usize, &CrowdQuality)| {
        let measures = Measure::ALL.iter().map(|&measure| entry(Quantity::OfCrowd(measure, n)));
        Value::Object([("name".into(), json!(crowd.crowd))].into_iter().chain(measures).collect())
    };
    let crowds = rows.iter().take(1).flat_map(|row| &row.summary.quality_by_crowd);
    let crowds = ("crowds".into(), crowds.enumerate().map(crowd).collect());
    counts
        .into_iter()
        .chain(Quantity::all().map(entry))
        .chain([crowds])
        .chain(results_json(rows))
        .collect()
}
