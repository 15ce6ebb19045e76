//! A summary in a few lines, with what a designer wants first.

use super::charts::{clock, number};
use super::occasion::{NOTABLE_WAIT, Occasion, PASSED};
use super::places::of_crush;
use super::words::{count, duration, list, persons};
use crate::run::{Headcount, Seeds, Summary};
use crate::scene::Scene;

impl Summary {
    /// What a run of `scene` came to, in words, each line after its label: the outcome and score,
    /// the clearance time, the people, their waiting and any crush; and the same over several seeds.
    pub fn headlines(&self, scene: &Scene) -> Vec<(&'static str, String)> {
        let (occasion, length) = (Occasion::of(&scene.setup), duration(self.simulated_seconds));
        let mut lines = vec![("scene", self.scene.clone())];
        lines
            .extend(self.outcome.iter().map(|what| ("outcome", format!("{what}, after {length}"))));
        if let Some(score) = &self.score {
            lines.push(("score", format!("{} of {}", count(score.points), count(score.of))));
            for objective in &score.objectives {
                let mark = match (objective.met, objective.at) {
                    (true, _) => "met",
                    (false, Some(_)) => "broken",
                    (false, None) => "not met",
                };
                let at = objective.at.map(|time| format!(" (at {})", clock(time)));
                lines.push((mark, format!("{}{}", objective.name, at.unwrap_or_default())));
            }
        }
        let there = occasion.there();
        lines.extend(match self.clearance_seconds {
            _ if occasion == Occasion::Gathering => Some(("simulated", length)),
            Some(time) => {
                Some(("clearance", format!("{}, until all were {there}", duration(time))))
            }
            // Then the exercise did not ask for it.
            None if self.outcome.as_deref() == Some(PASSED) => None,
            None => Some(("clearance", format!("not all were {there} after {length}"))),
        });
        lines.push(("people", people(self.people)));
        let wait = self.wait_seconds.filter(|&seconds| seconds >= NOTABLE_WAIT).map(duration);
        lines.extend(wait.map(|wait| ("waiting", format!("{wait} a person, on average"))));
        lines.push(("crush", self.crush_in_words(scene)));
        lines.extend(self.seeds.iter().flat_map(|seeds| over_seeds(seeds, occasion)));
        lines
    }

    fn crush_in_words(&self, scene: &Scene) -> String {
        let per_area = |density: f32| format!("{} people per m²", number(density.into(), 1));
        let Some(worst) = self.crush.worst.first() else {
            return format!("none; at most {}", per_area(self.crush.peak_density));
        };
        let several = format!("{} spells, the worst ", count(self.crush.spells));
        format!(
            "{}{}, from {} for {}: up to {} at {}",
            if self.crush.spells > 1 { &several } else { "" },
            of_crush(&scene.setup, worst),
            clock(worst.start),
            duration(worst.seconds),
            persons(worst.people.into()),
            per_area(worst.peak_density).replace("people ", "")
        )
    }
}

fn people(
    Headcount { entered, left, inside, safe, trapped, down, waiting, .. }: Headcount,
) -> String {
    let some =
        |(people, what): (u64, &str)| (people > 0).then(|| format!("{} {what}", count(people)));
    let among =
        list([(safe, "safe"), (trapped, "trapped"), (down, "down")].into_iter().filter_map(some));
    let among = if among.is_empty() { among } else { format!(" ({among})") };
    let outside = some((waiting, "waiting to enter")).map(|words| format!(", {words}"));
    let [entered, left, inside] = [entered, left, inside].map(count);
    format!("{entered} entered, {left} left, {inside} inside{among}{}", outside.unwrap_or_default())
}

fn over_seeds(seeds: &Seeds, occasion: Occasion) -> Vec<(&'static str, String)> {
    let (runs, times) = (seeds.runs.len(), seeds.clearance_seconds);
    let mut lines = vec![("seeds", format!("{runs}, of which the first is above"))];
    let outcomes = seeds.outcomes.iter();
    lines.extend(outcomes.map(|(name, n)| ("outcome", format!("{name} in {n} of {runs}"))));
    let points = Vec::from_iter(seeds.runs.iter().filter_map(|run| run.points));
    if let Some((least, most)) = points.iter().min().zip(points.iter().max()) {
        let mean = number(points.iter().sum::<u64>() as f64 / points.len() as f64, 1);
        lines.push(("score", format!("{mean} on average, from {least} to {most}")));
    }
    if occasion != Occasion::Gathering {
        let mut text = format!("reached in {} of {runs}", seeds.cleared);
        if seeds.cleared > 0 {
            let [min, median, p95, max] = [times.min, times.median, times.p95, times.max]
                .map(|time| time.map_or("not reached".into(), clock));
            text +=
                &format!("; fastest {min}, median {median}, 95th percentile {p95}, slowest {max}");
        }
        lines.push(("clearance", text));
    }
    lines
}
