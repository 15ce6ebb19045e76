//! What the debrief opens with: the headline figures, and the run in a few sentences.

use super::finished_run::FinishedRun;
use crate::output::charts::{clock, number};
use crate::output::occasion::{Occasion, missing, public};
use crate::output::places::of_crush;
use crate::output::words::{count, duration, list, persons, quoted, were};
use crate::run::Summary;
use crate::setup::Effect;

/// Seconds of waiting, on average, that are worth a word.
const NOTABLE_WAIT: f64 = 2.0;

impl FinishedRun<'_> {
    pub(super) fn tiles(&self) -> Vec<(String, String)> {
        let Summary { outcome, score, people, crush, .. } = self.summary;
        let mut tiles = Vec::new();
        let mut add = |name: &str, value: String| tiles.push((name.to_owned(), value));
        outcome.iter().for_each(|outcome| add("outcome", outcome.clone()));
        score.iter().for_each(|score| {
            add("points", format!("{} of {}", count(score.points), count(score.of)))
        });
        match self.clearance() {
            Some(time) => add(self.occasion.time(), duration(time)),
            None => add("length of the run", duration(self.summary.simulated_seconds)),
        }
        let [there, all] = self.public_counts();
        match self.occasion {
            Occasion::Gathering => add("people", count(people.entered)),
            _ => add(
                &format!("people {}", self.occasion.there()),
                format!("{} of {}", count(there), count(all)),
            ),
        }
        for (what, n) in
            [("down", people.down), ("trapped", people.trapped), ("stuck", self.summary.stuck())]
        {
            if n > 0 {
                add(what, count(n));
            }
        }
        if let Some(wait) = self.notable_wait() {
            add("mean wait", duration(wait));
        }
        let density = format!("{} per m²", number(crush.peak_density.into(), 1));
        add(
            if crush.spells > 0 { "peak density: a crush" } else { "peak density: no crush" },
            density,
        );
        tiles
    }

    pub(super) fn verdict(&self) -> String {
        let Summary { outcome, score, people, crush, .. } = self.summary;
        let (mut sentences, length) = (Vec::new(), duration(self.summary.simulated_seconds));
        let score = score
            .as_ref()
            .map(|score| format!("{} of {} points", count(score.points), count(score.of)));
        sentences.extend(match (outcome, score) {
            (Some(outcome), score) => {
                let score = score.map(|score| format!(", with {score}")).unwrap_or_default();
                Some(format!("The exercise ended as {} after {length}{score}.", quoted(outcome)))
            }
            (None, score) => score.map(|score| format!("The exercise scored {score}.")),
        });
        sentences.push(self.clearance_in_words());
        if people.down > 0 {
            let cause = self.setup.what_disables();
            sentences.push(format!(
                "{} {} put down by {cause}.",
                persons(people.down),
                were(people.down)
            ));
        }
        sentences.extend(
            self.notable_wait().map(|wait| format!("People waited {} on average.", duration(wait))),
        );
        sentences.push(match crush.worst.first() {
            None => "There was no crush.".to_owned(),
            Some(spell) => format!(
                "{} {} began at {}, lasted {} and held up to {}.",
                if crush.spells == 1 { "A crush" } else { "The worst crush" },
                of_crush(self.setup, spell),
                clock(spell.start),
                duration(spell.seconds),
                persons(spell.people.into())
            ),
        });
        if let Some(seeds) = &self.summary.seeds {
            let outcomes = seeds
                .outcomes
                .iter()
                .map(|(name, runs)| format!("{runs} ended as {}", quoted(name)));
            let cleared =
                format!("{} ended with everyone {}", seeds.cleared, self.occasion.there());
            let cleared = (self.occasion != Occasion::Gathering && seeds.outcomes.is_empty())
                .then_some(cleared);
            let found = list(outcomes.chain(cleared));
            let found = if found.is_empty() { found } else { format!(", of which {found}") };
            sentences.push(format!(
                "This is the first of {} runs{found}.",
                count(seeds.runs.len() as u64)
            ));
        }
        sentences.join(" ")
    }

    /// None unless there was something to clear, and it was.
    pub(super) fn clearance(&self) -> Option<f64> {
        self.summary.clearance_seconds.filter(|_| self.occasion != Occasion::Gathering)
    }

    /// How many of the public have got there, and of how many.
    fn public_counts(&self) -> [u64; 2] {
        let public = public(self.simulation);
        let all = public.entered + public.waiting;
        [all - missing(self.simulation), all]
    }

    fn notable_wait(&self) -> Option<f64> {
        self.summary.wait_seconds.filter(|&seconds| seconds >= NOTABLE_WAIT)
    }

    fn clearance_in_words(&self) -> String {
        let ([done, all], there) = (self.public_counts(), self.occasion.there());
        let length = duration(self.summary.simulated_seconds);
        if self.occasion == Occasion::Gathering || all == 0 {
            return format!(
                "The run followed {} for {length}.",
                persons(self.summary.people.entered)
            );
        }
        let Some(time) = self.clearance() else {
            let all_due: u64 =
                self.setup.public().map(|crowd| u64::from(self.setup.crowds[crowd].count)).sum();
            let so_far = if all < all_due { " who had come" } else { "" };
            let trapped = public(self.simulation).trapped;
            let held = [(trapped, "trapped"), (self.summary.stuck(), "stuck")]
                .into_iter()
                .filter(|one| one.0 > 0);
            let held = list(held.map(|(n, what)| format!("{} {} {what}", count(n), were(n))));
            let held = if held.is_empty() { held } else { format!("; {held}") };
            return format!(
                "When the run ended, after {length}, {} of the {} members of the public{so_far} {} {there}{held}.",
                count(done),
                count(all),
                were(done)
            );
        };
        let timeline = &self.simulation.world.timeline;
        let is_alarm =
            |&&(_, event): &&(f64, usize)| matches!(timeline.events[event].effect, Effect::Alarm);
        let alarm =
            timeline.log.iter().find(is_alarm).filter(|alarm| alarm.0 > 0.0 && alarm.0 < time);
        let since =
            alarm.map(|alarm| format!(", which is {} after the alarm", duration(time - alarm.0)));
        let who = match all {
            1 => "The one member of the public was".into(),
            _ => format!("All {} members of the public were", count(all)),
        };
        format!("{who} {there} after {}{}.", duration(time), since.unwrap_or_default())
    }
}
