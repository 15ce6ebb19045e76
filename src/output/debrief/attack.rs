//! The debrief's section on attackers: where they went, and whom they harmed.

use super::finished_run::FinishedRun;
use super::maps::ATTACKER;
use crate::output::charts::{Page, clock, number};
use crate::output::floor_maps::HAZARD;
use crate::output::places::{by_place, whereabouts};
use crate::output::words::{casualties, were};
use crate::terms::Role;

/// The most times that are written along a path.
const MOST_TIMES: usize = 8;

impl FinishedRun<'_> {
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
                format!("There {} {}, {when}: {places}.", were(n), casualties(n))
            }
            _ => "There were no casualties.".into(),
        };
        let mut map = self.path_map("The attacker's path", Role::Attacker, ATTACKER);
        map.marks(
            harms.iter().map(|harm| self.notes.heat_map.place(harm.storey, harm.position)),
            HAZARD,
        );
        if !harms.is_empty() {
            map.key("casualty", HAZARD);
        }
        for path in paths {
            let stride = path.points.len().div_ceil(MOST_TIMES).max(1);
            for &point in path
                .points
                .iter()
                .rev()
                .step_by(stride)
                .filter(|one| one.time > path.points[0].time)
            {
                map.dots([self.on_map(point)], 0.6, ATTACKER);
                map.label_point(&clock(point.time), self.on_map(point), ATTACKER);
            }
        }
        page.heading(who)
            .paragraph(&text)
            .figures([(map.svg(), "Where the attack went, and when.")]);
    }
}
