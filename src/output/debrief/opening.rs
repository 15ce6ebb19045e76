//! What the debrief opens with: the headline figures, and the run in a few sentences.

use super::finished_run::FinishedRun;
use crate::output::charts::{clock, number};
use crate::output::occasion::{NOTABLE_WAIT, Occasion, PASSED, missing, public};
use crate::output::places::of_crush;
use crate::output::words::{casualties, count, duration, list, persons, quoted, were};
use crate::run::Summary;
use crate::setup::Effect;
use crate::terms::Role;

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
        if self.occasion == Occasion::Gathering {
            add("people", count(people.entered));
        } else if there == all || outcome.as_deref() != Some(PASSED) {
            add(self.occasion.there(), format!("{} of {}", count(there), count(all)));
        }
        let down = if people.down == 1 { "casualty" } else { "casualties" };
        let harmed =
            [(down, people.down), ("trapped", people.trapped), ("stuck", self.summary.stuck())];
        harmed.into_iter().filter(|one| one.1 > 0).for_each(|(what, n)| add(what, count(n)));
        if let Some(wait) = self.notable_wait() {
            add("mean wait", duration(wait));
        }
        let density = format!("{} per m²", number(crush.peak_density.into(), 1));
        add("peak density", density);
        tiles
    }

    pub(super) fn verdict(&self) -> String {
        let Summary { outcome, score, people, crush, .. } = self.summary;
        let (mut sentences, length) = (Vec::new(), duration(self.summary.simulated_seconds));
        sentences.extend(match (outcome, score) {
            (Some(_), _) => Some(format!("After {length} the exercise {}.", result(self.summary))),
            (None, Some(_)) => Some(format!("The exercise {}.", result(self.summary))),
            (None, None) => None,
        });
        if let Some(idle) = self.idle.as_ref().filter(|idle| !result(idle).is_empty()) {
            let too = if result(idle) == result(self.summary) { " too" } else { "" };
            sentences.push(format!("With an idle trainee it would have {}{too}.", result(idle)));
        }
        sentences.push(self.clearance_in_words());
        if people.down > 0 {
            let (down, cause) = (casualties(people.down), self.setup.what_disables());
            sentences.push(format!("There {} {down}, caused by {cause}.", were(people.down)));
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

    /// Small print on whom the figures leave out, if anyone.
    pub(super) fn uncounted(&self) -> Option<String> {
        const MOST_NAMED: usize = 6;
        let others =
            self.layout.crowds.iter().filter(|one| one.role != Role::Public && one.count > 0);
        let names = Vec::from_iter(others.map(|crowd| quoted(&crowd.name)));
        names.first()?;
        let who = if names.len() > MOST_NAMED {
            "staff and others with a role".into()
        } else {
            list(names)
        };
        Some(format!("Clearance and waiting count the public alone, and not {who}."))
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
            let when = match self.summary.outcome {
                Some(_) => "At the end".into(),
                None => format!("When the run stopped, after {length}"),
            };
            return format!(
                "{when}, {} of the {} people{so_far} {} {there}{held}.",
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
            1 => "The one person was".into(),
            _ => format!("All {} people were", count(all)),
        };
        format!("{who} {there} after {}{}.", duration(time), since.unwrap_or_default())
    }
}

/// Such as "ended as “passed”, with 4 of 6 points"; empty if it has neither an outcome nor a score.
fn result(Summary { outcome, score, .. }: &Summary) -> String {
    let points = score
        .as_ref()
        .map(|score| format!("{} of {} points", count(score.points), count(score.of)));
    match (outcome, points) {
        (Some(outcome), Some(points)) => format!("ended as {}, with {points}", quoted(outcome)),
        (Some(outcome), None) => format!("ended as {}", quoted(outcome)),
        (None, Some(points)) => format!("scored {points}"),
        (None, None) => String::new(),
    }
}
