//! The debrief's sections on what was done to the crowd, by the trainee and by others, and what it changed.

use super::finished_run::FinishedRun;
use super::maps::TRAINEE;
use crate::output::charts::{Cell, INK, Page, Table, clock, number};
use crate::output::occasion::Occasion;
use crate::output::words::{capitalised, count, duration, list, persons};
use crate::terms::{Emotion, Role};
use crate::{ActRecord, CrowdInfo, Summary};

const MOST_ROWS: usize = 40;
/// The least change of a feeling that is spoken of.
const NOTICEABLE: f32 = 0.05;

impl FinishedRun<'_> {
    pub(super) fn trainee(&self, page: &mut Page) {
        let paths = Vec::from_iter(self.notes.paths.of(Role::Trainee));
        if paths.is_empty() {
            return;
        }
        let acts = Vec::from_iter(self.acts.iter().filter(|act| self.trainee_of(act).is_some()));
        let metres: f64 = paths.iter().map(|path| path.metres()).sum();
        let walked = if metres < 1.0 {
            "did not move".into()
        } else {
            format!("walked {} m", number(metres, 0))
        };
        let acted = match acts.len() {
            0 => "did nothing to anyone".into(),
            1 => "acted once".into(),
            n => format!("acted {} times", count(n as u64)),
        };
        let who = if paths.len() == 1 { "The trainee" } else { "The trainees" };
        page.heading(who).paragraph(&format!("{who} {walked}, and {acted}."));
        if metres >= 1.0 || !acts.is_empty() {
            let mut map = self.path_map("The trainee's path", Role::Trainee, TRAINEE);
            let mut pins: Vec<([f64; 2], Vec<usize>)> = Vec::new();
            for (n, act) in acts.iter().take(MOST_ROWS).enumerate() {
                let Some(path) = paths.iter().find(|path| Some(path.crowd) == self.trainee_of(act))
                else {
                    continue;
                };
                let here = self.on_map(path.at(act.time));
                match pins.iter_mut().find(|(other, _)| map.is_close(*other, here)) {
                    Some((_, numbers)) => numbers.push(n + 1),
                    None => pins.push((here, vec![n + 1])),
                }
            }
            for (place, numbers) in pins {
                map.pin(place, &numbers[0].to_string());
                if numbers.len() > 1 {
                    map.label_point(
                        &format!("also {}", list(numbers[1..].iter().map(usize::to_string))),
                        place,
                        INK,
                    );
                }
            }
            page.figures([(
                map.svg(),
                "Where the trainee went. Numbers mark where each act in the table began.",
            )]);
        }
        self.show_acts(page, &acts, false);
        if let Some(idle) = &self.idle {
            page.paragraph("To show what that changed, the exercise was run again with the same people and a trainee who does nothing.");
            page.table(&self.against(idle));
        }
    }

    /// What anyone but the trainee did to the crowd.
    pub(super) fn interventions(&self, page: &mut Page) {
        let acts = Vec::from_iter(self.acts.iter().filter(|act| self.trainee_of(act).is_none()));
        if !acts.is_empty() {
            self.show_acts(page.heading("Acts and announcements"), &acts, true);
        }
    }

    fn trainee_of(&self, act: &ActRecord) -> Option<usize> {
        let is_actor =
            |crowd: &CrowdInfo| crowd.role == Role::Trainee && Some(&crowd.name) == act.by.as_ref();
        self.layout.crowds.iter().position(is_actor)
    }

    fn show_acts(&self, page: &mut Page, acts: &[&ActRecord], names_actors: bool) {
        if acts.is_empty() {
            return;
        }
        let first = if names_actors { "By" } else { "" };
        let mut table =
            Table::new([first, "From", "For", "Act", "Reached", "What changed in them"])
                .prose(&[3, 5]);
        for (n, act) in acts.iter().take(MOST_ROWS).enumerate() {
            let first = if names_actors {
                act.by.clone().unwrap_or("–".into())
            } else {
                (n + 1).to_string()
            };
            let lasted = act.until.min(self.summary.simulated_seconds) - act.time;
            let what = Cell::from(act.act.as_str()).note(&act.name);
            let cells = [first, clock(act.time), duration(lasted.max(0.0))].map(Cell::from);
            table.row(cells.into_iter().chain([
                what,
                persons(act.reached).into(),
                change(act).into(),
            ]));
        }
        let more = format!("These are the first {MOST_ROWS} of {}. ", count(acts.len() as u64));
        page.table(&table).note(&format!(
            "{}Feelings run from 0 to 1, and are the mean of those reached, when first and last reached. \
             Other things may have moved them too.",
            if acts.len() > MOST_ROWS { &more } else { "" }
        ));
    }

    fn against(&self, idle: &Summary) -> Table {
        let mut table = Table::new(["", "As it went", "With an idle trainee"]);
        let mut row = |name: &str, value: &dyn Fn(&Summary) -> Option<String>| {
            let values = [self.summary, idle].map(value);
            if values.iter().flatten().any(|value| !["never", "0", "0 s"].contains(&value.as_str()))
            {
                table.row(
                    [name.to_owned()]
                        .into_iter()
                        .chain(values.map(|one| one.unwrap_or("–".into()))),
                );
            }
        };
        row("Outcome", &|run| {
            Some(format!("{}, at {}", run.outcome.as_ref()?, clock(run.simulated_seconds)))
        });
        row("Score", &|run| {
            run.score.as_ref().map(|score| format!("{} of {}", score.points, score.of))
        });
        if self.occasion != Occasion::Gathering {
            let time = |run: &Summary| Some(run.clearance_seconds.map_or("never".into(), duration));
            row(&capitalised(self.occasion.time()), &time);
        }
        row("Casualties", &|run| Some(count(run.people.down)));
        row("Mean wait", &|run| run.wait_seconds.map(|wait| duration(wait.round())));
        row("Person-seconds of crush", &|run| Some(number(run.crush.person_seconds, 0)));
        table
    }
}

/// Such as "12 heeded it. Fear fell from 0.78 to 0.21."
fn change(act: &ActRecord) -> String {
    let heeded = act.heeded.map(|people| match people {
        0 => "None heeded it.".into(),
        _ if people == act.reached => "All heeded it.".into(),
        _ => format!("{} heeded it.", count(people)),
    });
    let moved = Emotion::ALL.into_iter().filter_map(|emotion| {
        let (name, before, after) =
            (capitalised(emotion.name()), act.before[emotion], act.after[emotion]);
        let how = if after < before { "fell" } else { "rose" };
        ((after - before).abs() >= NOTICEABLE)
            .then(|| format!("{name} {how} from {before:.2} to {after:.2}."))
    });
    match Vec::from_iter(heeded.into_iter().chain(moved)).join(" ") {
        _ if act.reached == 0 => "Nobody was near enough.".into(),
        words if words.is_empty() => "Their feelings hardly changed.".into(),
        words => words,
    }
}
