//! From data to an axis with round ticks, and from values to places on it.

use super::{clock, number};

/// About how many intervals an axis is cut into.
const INTERVALS: f64 = 6.0;
/// Seconds between the ticks of a clock. Beyond the last, they are round numbers of hours.
const CLOCK_STEPS: [f64; 12] =
    [1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1800.0, 3600.0];

/// An axis. It covers the data, widened to round numbers.
#[derive(Clone)]
pub(crate) struct Axis {
    label: String,
    included: Vec<f64>,
    is_clock: bool,
}

impl Axis {
    /// The label should name the unit, as in "time (s)".
    pub fn new(label: &str) -> Self {
        Self { label: label.to_owned(), included: Vec::new(), is_clock: false }
    }

    /// For seconds, which it shows as minutes and seconds.
    pub fn clock(what: &str) -> Self {
        Self { is_clock: true, ..Self::new(&format!("{what} (min:s)")) }
    }

    /// The time in a run.
    pub fn time() -> Self {
        Self::clock("time").including(&[0.0])
    }

    /// Also covers these values, such as 0.
    pub fn including(mut self, values: &[f64]) -> Self {
        self.included.extend(values);
        self
    }

    pub(super) fn label(&self) -> &str {
        &self.label
    }

    /// Lays it between two places, over `values`.
    pub(super) fn scale(&self, values: &[f64], places: [f64; 2]) -> Scale {
        let all = || values.iter().chain(&self.included).copied().filter(|value| value.is_finite());
        let low = all().reduce(f64::min).unwrap_or(0.0);
        let high = all().reduce(f64::max).unwrap_or(1.0);
        let (low, high) = match (high - low > 1e-6 * high.abs().max(1e-3), low.abs() < 1e-9) {
            (true, _) => (low, high),
            (false, true) => (0.0, 1.0),
            (false, false) => (low - 0.1 * low.abs(), high + 0.1 * high.abs()),
        };
        let rough = (high - low) / INTERVALS;
        let on_clock = CLOCK_STEPS.into_iter().find(|&step| step >= rough * 0.75);
        let step = match self.is_clock {
            true => on_clock.unwrap_or_else(|| 3600.0 * round_step(rough / 3600.0)),
            false => round_step(rough),
        };
        let (first, last) = ((low / step + 1e-6).floor(), (high / step - 1e-6).ceil());
        Scale { first, last, step, places, is_clock: self.is_clock }
    }
}

fn round_step(rough: f64) -> f64 {
    let power = libm::pow(10.0, libm::log10(rough).floor());
    let steps = [1.0, 2.0, 5.0].map(|multiple| multiple * power);
    steps.into_iter().find(|&step| step >= rough * 0.9).unwrap_or(10.0 * power)
}

#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// The ends, in steps from 0.
    first: f64,
    last: f64,
    step: f64,
    places: [f64; 2],
    is_clock: bool,
}

impl Scale {
    pub fn place(&self, value: f64) -> f64 {
        let share = (value / self.step - self.first) / (self.last - self.first);
        self.places[0] + share * (self.places[1] - self.places[0])
    }

    /// Each tick's place and text.
    pub fn ticks(self) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-libm::log10(self.step) - 1e-6).ceil().max(0.0) as usize;
        (self.first as i64..=self.last as i64).map(move |n| {
            let value = n as f64 * self.step;
            (self.place(value), if self.is_clock { clock(value) } else { number(value, decimals) })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_cover_the_data() {
        let ticks = |values: &[f64]| {
            let ticks = Axis::new("").scale(values, [0.0, 1.0]).ticks();
            ticks.map(|(_, text)| text).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(ticks(&[0.87, 1.0]), "0.86 0.88 0.90 0.92 0.94 0.96 0.98 1.00");
        assert_eq!(ticks(&[-300.0, 2600.0]), "−500 0 500 1,000 1,500 2,000 2,500 3,000");
        assert_eq!(ticks(&[0.0, 0.0]), "0.0 0.2 0.4 0.6 0.8 1.0");
        let times = Axis::time().scale(&[140.0], [0.0, 1.0]).ticks().map(|(_, text)| text);
        assert_eq!(Vec::from_iter(times).join(" "), "0:00 0:30 1:00 1:30 2:00 2:30");
    }
}
