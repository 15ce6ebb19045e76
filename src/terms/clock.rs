//! Simulated time, and what falls due on each step.

use super::PersonId;

/// Times closer than this many seconds are the same moment.
pub(crate) const INSTANT: f64 = 1e-6;

/// Seconds between emotion ticks, between regroupings, and between reorderings of the slots. Each is
/// rounded to a whole number of the one before.
const TICK: f64 = 0.1;
const REGROUPING: f64 = 0.5;
const REORDERING: f64 = 2.0;

/// Time is a count of steps, so it never drifts.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub steps: u64,
    /// Seconds.
    pub step: f64,
    steps_per_tick: u64,
    pub steps_per_regrouping: u64,
    steps_per_reordering: u64,
}

impl Clock {
    pub fn new(step: f64) -> Self {
        let within = |period: f64, steps: u64| {
            steps * ((period / (step * steps as f64) + INSTANT) as u64).max(1)
        };
        let steps_per_tick = within(TICK, 1);
        let steps_per_regrouping = within(REGROUPING, steps_per_tick);
        let steps_per_reordering = within(REORDERING, steps_per_regrouping);
        Self { steps: 0, step, steps_per_tick, steps_per_regrouping, steps_per_reordering }
    }

    /// Seconds since the start, free of the last bits' noise: 0.15, not 0.15000000000000002.
    pub fn time(&self) -> f64 {
        (self.steps as f64 * self.step * 1e9).round() / 1e9
    }

    pub fn has_reached(&self, time: f64) -> bool {
        self.time() >= time - INSTANT
    }

    /// Whether something that ends at this time is still there on the next tick.
    pub fn outlasts_tick(&self, until: f64) -> bool {
        until > self.time() + f64::from(self.tick_seconds()) + INSTANT
    }

    /// Emotion ticks since the start.
    pub fn ticks(&self) -> u64 {
        self.steps / self.steps_per_tick
    }

    pub fn tick_seconds(&self) -> f32 {
        (self.step * self.steps_per_tick as f64) as f32
    }

    pub fn is_tick(&self) -> bool {
        self.steps.is_multiple_of(self.steps_per_tick)
    }

    /// Whether the step that starts now is the last before a tick.
    pub fn ends_tick(&self) -> bool {
        (self.steps + 1).is_multiple_of(self.steps_per_tick)
    }

    pub fn is_regrouping(&self) -> bool {
        self.steps.is_multiple_of(self.steps_per_regrouping)
    }

    pub fn is_reordering(&self) -> bool {
        self.steps.is_multiple_of(self.steps_per_reordering)
    }

    /// The whole number of ticks nearest to `seconds`.
    pub fn ticks_in(&self, seconds: f32) -> u64 {
        ((seconds / self.tick_seconds()).round() as u64).max(1)
    }

    /// Whether this tick is one of those that lie so many `seconds` apart.
    pub fn is_every(&self, seconds: f32) -> bool {
        self.ticks().is_multiple_of(self.ticks_in(seconds))
    }

    /// Who is due on this tick, for something that each person does every so many `seconds`.
    pub fn schedule(&self, seconds: f32) -> Schedule {
        let period = self.ticks_in(seconds);
        let share = u64::MAX / period;
        Schedule { share: share.wrapping_add(1), most: share, ahead: self.ticks() % period }
    }
}

/// Spreads what people do now and then evenly over the ticks.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    /// 2⁶⁴ over the period, rounded up and down.
    share: u64,
    most: u64,
    /// The ticks since the last multiple of the period.
    ahead: u64,
}

impl Schedule {
    #[inline]
    pub fn is_due_for(self, id: PersonId) -> bool {
        // Whether the period divides it, without dividing: Lemire, Kaser and Kurz, "Faster remainder by direct computation".
        (u64::from(id) + self.ahead).wrapping_mul(self.share) <= self.most
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn each_is_due_once_in_a_period(id: PersonId, ticks in 0u64..1 << 40, period in 1u64..100) {
            let clock = Clock { steps: ticks, ..Clock::new(0.1) };
            let is_due = clock.schedule(period as f32 / 10.0).is_due_for(id);
            prop_assert_eq!(is_due, (u64::from(id) + ticks) % period == 0);
        }
    }
}
