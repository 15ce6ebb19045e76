//! How each objective stands. It only reads a run.

use super::conditions::{Census, Tallies};
use crate::setup::{Bounds, Objective, Quantity};
use crate::terms::clock::INSTANT;

/// The share of the way to a condition that is the time for which it must last (our choice).
const LASTING: f64 = 0.2;

#[derive(Clone, Default)]
pub(crate) struct Standing {
    /// Whether it was met, once that is settled.
    pub verdict: Option<bool>,
    /// When its condition came true.
    pub at: Option<f64>,
    /// Since when its condition has held without a break.
    pub met_since: Option<f64>,
    /// For each test: its latest value, and the furthest that that has been from passing. Empty
    /// while it waits for an event.
    pub readings: Vec<(f64, f64)>,
}

#[derive(Clone)]
pub(crate) struct Scoring {
    pub standings: Vec<Standing>,
}

impl Scoring {
    pub fn new(objectives: &[Objective]) -> Self {
        Self { standings: vec![Standing::default(); objectives.len()] }
    }

    /// Tries every objective that is still open. Call it on each tick, after that moment's events and
    /// commands, so that a replay scores the same.
    pub fn note(&mut self, census: &Census, has_fired: &[bool]) {
        self.try_all(census, has_fired, false);
    }

    /// Settles them all, in a run that is over.
    pub fn close(&mut self, census: &Census, has_fired: &[bool]) {
        self.try_all(census, has_fired, census.have_all_gone());
        for (standing, objective) in self.standings.iter_mut().zip(&census.env.setup.objectives) {
            standing.verdict.get_or_insert(objective.never);
        }
    }

    fn try_all(&mut self, census: &Census, has_fired: &[bool], last_chance: bool) {
        let (now, tallies) = (census.env.clock.time(), &mut Tallies::default());
        let all = self.standings.iter_mut().zip(&census.env.setup.objectives);
        for (standing, objective) in all.filter(|(standing, _)| standing.verdict.is_none()) {
            let Objective { condition, after, never, within, .. } = objective;
            if within.is_some_and(|within| now > within + INSTANT) {
                standing.verdict = Some(*never);
            } else if after.is_none_or(|event| has_fired[event]) {
                standing.readings.resize(condition.tests.len(), (0.0, 0.0));
                for ((value, furthest), &test) in standing.readings.iter_mut().zip(&condition.tests)
                {
                    *value = census.value(test.0, condition, tallies);
                    *furthest = furthest.max(gap(*value, test));
                }
                if census.has_lasted(condition, &mut standing.met_since, last_chance, tallies) {
                    (standing.verdict, standing.at) = (Some(!never), Some(now));
                }
            }
        }
    }
}

impl Standing {
    /// How near its condition is to having held, from 0 to 1: the test that has come least far from the
    /// furthest that it was, and then the time for which all have passed.
    pub fn nearness(&self, Objective { condition, .. }: &Objective, now: f64) -> f64 {
        let lasting = if condition.lasting > 0.0 { LASTING } else { 0.0 };
        let come = |(&(value, furthest), &test): (&(f64, f64), &(Quantity, Bounds))| match test
            .1
            .contain(value)
        {
            true => 1.0,
            false if furthest > 0.0 && value.is_finite() => 1.0 - gap(value, test) / furthest,
            false => 0.0,
        };
        match self.met_since {
            _ if self.at.is_some() => 1.0,
            Some(since) => {
                1.0 - lasting * (1.0 - (now - since) / condition.lasting.max(INSTANT)).max(0.0)
            }
            // An act is done or not, with nothing in between.
            None if condition.act.is_some() => 0.0,
            None => {
                (1.0 - lasting)
                    * self
                        .readings
                        .iter()
                        .zip(&condition.tests)
                        .map(come)
                        .reduce(f64::min)
                        .unwrap_or(0.0)
            }
        }
    }
}

/// How far a value is from passing a test.
fn gap(value: f64, (quantity, Bounds { above, below }): (Quantity, Bounds)) -> f64 {
    let (least, most) = match quantity {
        Quantity::Mean(_) | Quantity::Density => (above, below),
        Quantity::Inside | Quantity::Left | Quantity::Down | Quantity::Missing => {
            (above.floor() + 1.0, below.ceil() - 1.0)
        }
    };
    (least - value).max(value - most).max(0.0)
}
