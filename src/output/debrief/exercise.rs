//! The debrief's sections on how an exercise came out: its objectives, and the roll call.

use super::finished_run::FinishedRun;
use crate::CrowdInfo;
use crate::output::charts::{Cell, Page, Table, clock};
use crate::output::places::{by_place, whereabouts};
use crate::output::words::{casualties, count, list, persons, quoted, were};
use crate::terms::{CrowdId, Role};

const MOST_ROWS: usize = 40;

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

    pub(super) fn roll_call(&self, page: &mut Page) {
        let roll = &self.notes.roll_call;
        let is_called = |id: CrowdId, crowd: &CrowdInfo| {
            let has_zone = self.setup.safe_zones.iter().any(|zone| zone.is_for(id));
            has_zone && crowd.count > 0 && crowd.role != Role::Trainee
        };
        let crowds = (0..).zip(self.layout.crowds.iter().zip(&roll.musters));
        let crowds = Vec::from_iter(
            crowds.filter(|&(id, (crowd, _))| is_called(id, crowd)).map(|one| one.1),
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
            [0, 0] => "everyone on the roll was accounted for".into(),
            [0, staff] => format!(
                "everyone was accounted for but {} of the staff, who {} elsewhere",
                count(staff),
                were(staff)
            ),
            [public, _] => format!("{} {} missing", persons(public), were(public)),
        };
        let header = ["Crowd", "Expected", "Accounted for", "Where", "Complete at", "Missing"];
        let mut table = Table::new(header).prose(&[3, 5]);
        for (crowd, muster) in crowds.iter().take(MOST_ROWS) {
            let present = muster.present.iter().map(|(&zone, &n)| {
                format!("{} at {}", count(n), quoted(&self.layout.zones[zone].name))
            });
            let gone = (muster.left > 0).then(|| format!("{} left", count(muster.left)));
            let found = muster.left + muster.present.values().sum::<u64>();
            let down = (muster.down > 0).then(|| format!(" ({})", casualties(muster.down)));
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
