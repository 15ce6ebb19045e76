//! The debrief's sections on an exercise: objectives, the trainee, stewards and announcements,
//! attackers, and the roll call.

use std::collections::BTreeMap;

use super::finished_run::FinishedRun;
use super::maps::{ATTACKER, TRAINEE};
use super::notes::Waypoint;
use super::rerun::trainee_in;
use crate::output::charts::{Cell, Colour, INK, Map, Page, Table, clock, number};
use crate::output::floor_maps::{DOOR, HAZARD, WHOLE, name, plan};
use crate::output::occasion::Occasion;
use crate::output::places::whereabouts;
use crate::output::words::{capitalised, count, duration, list, persons, quoted, were};
use crate::terms::{Emotion, Role};
use crate::{ActRecord, Summary};

/// The most rows of a table, and the most places that a sentence names.
const MOST_ROWS: usize = 40;
const MOST_PLACES: usize = 4;
/// The most times that are written along an attacker's path.
const MOST_TIMES: usize = 8;
/// The least change of a feeling that is spoken of.
const NOTICEABLE: f32 = 0.05;

impl FinishedRun<'_> {
    pub(super) fn objectives(&self, page: &mut Page) {
        let Some(score) = &self.summary.score else { return };
        let mut table =
            Table::new(["Objective", "What it asks", "Result", "Points"]).prose(&[1, 2]);
        for (result, objective) in score.objectives.iter().zip(self.simulation.objectives()) {
            let words = match (result.met, result.at.map(clock)) {
                (true, Some(time)) => format!("met at {time}"),
                (true, None) => "kept".into(),
                (false, Some(time)) if objective.never => format!("broken at {time}"),
                (false, _) => "not met".into(),
            };
            let points = format!(
                "{} of {}",
                count(if result.met { result.points } else { 0 }),
                count(result.points)
            );
            let verdict = Cell::from(words.replace(' ', "\u{a0}")).verdict(Some(result.met));
            table.row([result.name.as_str().into(), objective.task.into(), verdict, points.into()]);
        }
        let total = format!("{} of {}", count(score.points), count(score.of));
        table.row(["Score", "", "", &total].map(|text| Cell::from(text).strong(true)));
        page.heading("Objectives").table(&table);
    }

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
        trainee_in(&self.simulation.world.timeline.events[act.event], self.setup)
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
            if values.iter().any(Option::is_some) {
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
        row("People down", &|run| Some(count(run.people.down)));
        row("Mean wait", &|run| run.wait_seconds.map(|wait| duration(wait.round())));
        row("Person-seconds of crush", &|run| Some(number(run.crush.person_seconds, 0)));
        table
    }

    pub(super) fn attackers(&self, page: &mut Page) {
        let paths = Vec::from_iter(self.notes.paths.of(Role::Attacker));
        let Some(first) =
            paths.iter().map(|path| path.points[0]).min_by(|a, b| a.time.total_cmp(&b.time))
        else {
            return;
        };
        let (harms, frame) = (self.simulation.harms(), &self.setup.floor.frame);
        let place =
            |storey: usize, position| whereabouts(self.setup, frame.local(storey, position));
        let who = if paths.len() == 1 { "The attacker" } else { "The attackers" };
        let metres = number(paths.iter().map(|path| path.metres()).sum(), 0);
        let mut text = format!(
            "{who} began at {} {}, and went {metres} m. ",
            clock(first.time),
            place(first.storey, first.position)
        );
        text += &match (harms.first(), harms.last(), harms.len() as u64) {
            (Some(first), Some(last), n) => {
                let [from, to] = [first, last].map(|harm| clock(harm.time));
                let when =
                    if n == 1 { format!("at {from}") } else { format!("between {from} and {to}") };
                let places = by_place(harms.iter().map(|harm| place(harm.storey, harm.position)));
                format!("{} {} put down, {when}: {places}.", persons(n), were(n))
            }
            _ => "Nobody was put down.".into(),
        };
        let mut map = self.path_map("The attacker's path", Role::Attacker, ATTACKER);
        map.marks(
            harms.iter().map(|harm| self.notes.heat_map.place(harm.storey, harm.position)),
            HAZARD,
        );
        if !harms.is_empty() {
            map.key("someone put down", HAZARD);
        }
        for path in paths {
            let stride = path.points.len().div_ceil(MOST_TIMES).max(1);
            for &point in path.points.iter().step_by(stride).skip(1) {
                map.dots([self.on_map(point)], 0.6, ATTACKER);
                map.label_point(&clock(point.time), self.on_map(point), ATTACKER);
            }
        }
        page.heading(who)
            .paragraph(&text)
            .figures([(map.svg(), "Where the attack went, and when.")]);
    }

    fn on_map(&self, point: Waypoint) -> [f64; 2] {
        self.notes.heat_map.place(point.storey, point.position)
    }

    fn path_map(&self, title: &str, role: Role, colour: Colour) -> Map {
        let arrangement = &self.notes.heat_map.arrangement;
        let mut map = plan(arrangement, title, WHOLE, &[]);
        for path in self.notes.paths.of(role) {
            let stretches = path.points.chunk_by(|a, b| a.storey == b.storey);
            let lines = Vec::from_iter(
                stretches.map(|points| points.iter().map(|&one| self.on_map(one)).collect()),
            );
            map.trail(&lines, colour);
            let start = self.on_map(path.points[0]);
            map.marks([start], colour);
            map.label_point("start", start, colour);
        }
        map.key("path", colour);
        name(&mut map, arrangement.layout.doors.iter().map(|door| &door.area), DOOR);
        name(&mut map, self.plain_zones(), INK);
        map
    }

    pub(super) fn roll_call(&self, page: &mut Page) {
        let roll = &self.notes.roll_call;
        let crowds = self.layout.crowds.iter().zip(&roll.musters);
        let crowds = Vec::from_iter(
            crowds.filter(|(crowd, _)| crowd.role != Role::Attacker && crowd.count > 0),
        );
        if crowds.is_empty() {
            return;
        }
        let missing = |is_public: bool| -> u64 {
            crowds
                .iter()
                .filter(|one| (one.0.role == Role::Public) == is_public)
                .map(|one| one.1.missing)
                .sum()
        };
        let text = match [true, false].map(missing) {
            [0, 0] => "everyone was accounted for".into(),
            [0, staff] => format!(
                "all of the public were accounted for; {} of the staff {} elsewhere",
                count(staff),
                were(staff)
            ),
            [public, _] => format!("{} of the public {} missing", count(public), were(public)),
        };
        let header = ["Crowd", "Expected", "Accounted for", "Where", "Complete at", "Missing"];
        let mut table = Table::new(header).prose(&[3, 5]);
        for (crowd, muster) in crowds.iter().take(MOST_ROWS) {
            let present = muster.present.iter().map(|(&zone, &n)| {
                format!("{} at {}", count(n), quoted(&self.layout.zones[zone].name))
            });
            let gone = (muster.left > 0).then(|| format!("{} left", count(muster.left)));
            let found = muster.left + muster.present.values().sum::<u64>();
            let down = (muster.down > 0).then(|| format!(" ({} down)", count(muster.down)));
            let places = by_place(muster.places.iter().map(|&p| whereabouts(self.setup, p)));
            let lacking = match muster.missing {
                0 => Cell::from("none"),
                n => Cell::from(count(n) + &down.unwrap_or_default())
                    .note(&places)
                    .verdict((crowd.role == Role::Public).then_some(false)),
            };
            let complete = muster.complete.map_or("–".into(), clock);
            let cells = [
                crowd.name.clone(),
                count(found + muster.missing),
                count(found),
                list(present.chain(gone)),
                complete,
            ];
            table.row(cells.map(Cell::from).into_iter().chain([lacking]));
        }
        page.heading("Roll call")
            .paragraph(&format!("At {}, {text}.", clock(roll.time)))
            .table(&table);
        if crowds.len() > MOST_ROWS {
            page.note(&format!(
                "These are the first {MOST_ROWS} of {} crowds.",
                count(crowds.len() as u64)
            ));
        }
    }
}

/// Such as "Fear fell from 0.78 to 0.21. 12 heeded it."
fn change(act: &ActRecord) -> String {
    let moved = Emotion::ALL.into_iter().filter_map(|emotion| {
        let (before, after) = (act.before[emotion], act.after[emotion]);
        let how = if after < before { "fell" } else { "rose" };
        ((after - before).abs() >= NOTICEABLE)
            .then(|| format!("{} {how} from {before:.2} to {after:.2}", emotion.name()))
    });
    let heeded =
        act.heeded.filter(|_| act.reached > 0).map(|people| format!("{} heeded it", count(people)));
    match list(heeded.into_iter().chain(moved)) {
        _ if act.reached == 0 => "Nobody was near enough.".into(),
        words if words.is_empty() => "Their feelings hardly changed.".into(),
        words => format!("{}.", capitalised(&words)),
    }
}

/// Such as "3 in “hall” and 1 by “gate”", the commonest first.
fn by_place(places: impl Iterator<Item = String>) -> String {
    let mut counts: BTreeMap<String, u64> = BTreeMap::new();
    places.for_each(|place| *counts.entry(place).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, people)| std::cmp::Reverse(people));
    let others = (counts.len() > MOST_PLACES).then(|| "others elsewhere".to_owned());
    list(
        counts
            .iter()
            .take(MOST_PLACES)
            .map(|(place, people)| format!("{} {place}", count(*people)))
            .chain(others),
    )
}
