//! When the last member of the public had left or was safe.

use super::conditions::Census;

#[derive(Clone, Default)]
pub(crate) struct Clearance {
    /// Since when all have been, in a scene with safe zones.
    since: Option<f64>,
    /// The time as it was at the all-clear, which sends people back in.
    kept: Option<f64>,
}

impl Clearance {
    /// Call it on every tick.
    pub fn note(&mut self, census: &Census) {
        if !census.env.setup.safe_zones.is_empty() {
            self.since = self.at_present(census);
        }
    }

    /// None unless all are clear, or were at the all-clear; and none where there is no public.
    pub fn seconds(&self, census: &Census) -> Option<f64> {
        self.kept.or_else(|| self.at_present(census))
    }

    /// What it is once the all-clear has been given.
    pub fn at_all_clear(&self, census: &Census) -> Self {
        let has_safe_zones = !census.env.setup.safe_zones.is_empty();
        Self { kept: has_safe_zones.then(|| self.seconds(census)).flatten(), since: self.since }
    }

    pub fn hear_alarm(&mut self) {
        self.kept = None;
    }

    fn at_present(&self, census: &Census) -> Option<f64> {
        let (setup, mut public) = (&census.env.setup, census.env.setup.public());
        let last_left = public
            .clone()
            .map(|crowd| census.departures.latest_by_crowd[crowd])
            .fold(0.0, f64::max);
        (public.any(|crowd| census.arrivals.entered(crowd) > 0) && census.is_clear()).then(|| {
            if setup.safe_zones.is_empty() {
                last_left
            } else {
                self.since.unwrap_or(census.env.clock.time())
            }
        })
    }
}
