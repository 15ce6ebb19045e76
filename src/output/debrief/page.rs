//! The debrief's page: its sections in order, and its prose.

use super::finished_run::FinishedRun;
use super::{charts, tables};
use crate::output::charts::{Page, number};
use crate::output::occasion::Occasion;
use crate::output::words::{CAVEAT, count, duration};
use crate::run::Seeds;

impl FinishedRun<'_> {
    pub(super) fn page(&self) -> Page {
        let scene = self.simulation.scene();
        let mut page = Page::new(&format!("Debrief: {}", scene.title()), scene.description());
        page.lead(&self.verdict()).tiles(self.tiles());
        if let Some(uncounted) = self.uncounted().filter(|_| self.occasion != Occasion::Gathering) {
            page.note(&uncounted);
        }
        page.note(CAVEAT).section("Notes", scene.notes());
        self.objectives(&mut page);
        if let Some(seeds) = &self.summary.seeds {
            self.over_seeds(&mut page, seeds);
        }
        page.heading("The place").figures([self.layout_map()]);
        self.timeline(page.heading("What happened"));
        let moments = self.moment_maps();
        if !moments.is_empty() {
            page.heading("Key moments").figures(moments);
        }
        self.trainee(&mut page);
        self.interventions(&mut page);
        self.attackers(&mut page);
        self.hazards(&mut page);
        self.roll_call(&mut page);
        self.counts(page.heading("People").figures(self.people_charts()));
        self.doors_and_exits(&mut page);
        self.stairs(&mut page);
        self.crowding(&mut page);
        let feelings = [self.emotion_maps(), self.emotion_charts()].concat();
        match feelings.is_empty() {
            true => page.heading("Feelings").paragraph("Everyone stayed calm."),
            false => page.heading("Feelings").figures(feelings),
        };
        self.method(&mut page);
        page
    }

    fn over_seeds(&self, page: &mut Page, seeds: &Seeds) {
        let (runs, times) = (seeds.runs.len(), seeds.clearance_seconds);
        let share = |n: usize| format!("{} of {}", count(n as u64), count(runs as u64));
        page.heading(&format!("Over {} runs", count(runs as u64))).paragraph(&format!(
            "Each run has a seed of its own, which draws other people and places. The rest of this \
             report describes the first, seed {}.",
            self.summary.seed
        ));
        let all_there = format!("runs in which all were {}", self.occasion.there());
        let mut tiles = Vec::from_iter(seeds.outcomes.iter().map(|(name, &n)| (&**name, share(n))));
        let has_times = self.occasion != Occasion::Gathering;
        tiles.extend(has_times.then(|| (&*all_there, share(seeds.cleared))));
        page.tiles(tiles);
        if has_times && seeds.cleared > 0 {
            let figures = [
                ("fastest", times.min),
                ("median", times.median),
                ("95th percentile", times.p95),
                ("slowest", times.max),
            ];
            page.tiles(
                figures.map(|(name, time)| (name, time.map_or("not reached".into(), duration))),
            );
            page.figures([charts::distribution(seeds, self.occasion)]).note(
                "Percentiles are by nearest rank, and a run in which someone never got there ranks \
                 last. With fewer than 20 runs, the 95th percentile is the slowest.",
            );
        }
        page.table(&tables::ranges(seeds));
    }

    fn crowding(&self, page: &mut Page) {
        let crush = &self.summary.crush;
        page.heading("Density and crush").paragraph(&format!(
            "A crush is a spell of 2 s or more with {} people per m² or more, round at least three \
             people at once. {}",
            crush.density,
            match crush.spells {
                0 => "There was none.".to_owned(),
                1 => "There was one.".to_owned(),
                n if n > crush.worst.len() as u64 => {
                    format!("There were {}; these are the worst.", count(n))
                }
                n => format!("There were {n}."),
            }
        ));
        if crush.spells > 0 {
            page.table(&self.spells());
        }
        page.figures(std::iter::once(self.density_map()).chain(self.pressure_map()));
    }

    fn method(&self, page: &mut Page) {
        let (scene, summary) = (self.simulation.scene(), self.summary);
        let architecture = scene.architecture();
        let area = self.layout.storeys.iter().map(|storey| storey.floor.square_metres).sum();
        page.heading("About this run").facts([
            ("Scene", scene.name().to_owned()),
            ("Floor", format!("{} m²", number(area, 0))),
            ("Architecture", format!("{}: {}", architecture.id(), architecture.title())),
            ("Mind", summary.mind.clone()),
            ("Seed", summary.seed.to_string()),
            ("Step", format!("{} s", scene.step())),
            ("Digest", summary.digest.clone()),
            ("Made by", format!("furor {}", summary.version)),
        ]);
        page.note(&match &self.scene_file {
            Ok(file) if scene.needs_own_code() => format!(
                "{file}, beside this report, is the scene as it ran. It also needs the mind or the \
                 contagion rule that it was run with."
            ),
            Ok(file) => format!(
                "{file}, beside this report, is the scene as it ran, with its settings and commands. \
                 With this version, “furor run {file}” gives the same run and the same digest."
            ),
            Err(error) => format!("No scene is kept with this report, since {}.", error.cause()),
        });
    }
}
