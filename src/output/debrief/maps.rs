//! The debrief's maps: the layout, paths, the key moments, and the worst density, crowd pressure, fear and anger.

use super::accounts::title;
use super::finished_run::FinishedRun;
use super::notes::{Look, Moment, Occurrence, Waypoint};
use crate::analysis::measures::crowd_pressure::{DENSE, TURBULENT};
use crate::output::charts::{Colour, GREY, INK, Map, Svg, clock, colour};
use crate::output::floor_maps::{
    BODY, DOOR, EXIT, HALF, HAZARD, MOST_DOTS, SAFE, Shading, WHOLE, name, plan, rings,
};
use crate::output::occasion::Occasion;
use crate::output::places::storey_index;
use crate::output::words::{casualties, count, quoted};
use crate::scene::{Area, CrowdInfo};
use crate::terms::{Action, Role};

pub(super) const TRAINEE: Colour = "#0072b2";
pub(super) const ATTACKER: Colour = "#111111";
/// How people are drawn in a picture of one moment.
const LOOKS: [(Look, &str, Colour); 8] = [
    (Look::Calm, "calm", "#64748b"),
    (Look::Afraid, "afraid", "#6a3fb5"),
    (Look::Angry, "angry", "#e8710a"),
    (Look::Down, "casualty", HAZARD),
    (Look::Cast(Role::Steward), "staff", "#009e73"),
    (Look::Cast(Role::Agitator), "agitator", "#8c510a"),
    (Look::Cast(Role::Trainee), "trainee", TRAINEE),
    (Look::Cast(Role::Attacker), "attacker", ATTACKER),
];

impl FinishedRun<'_> {
    /// The zones that are not safe, as the maps have them.
    pub(super) fn plain_zones(&self) -> impl Iterator<Item = &Area> {
        let layout = &self.notes.heat_map.arrangement.layout;
        layout
            .zones
            .iter()
            .enumerate()
            .filter(|(n, _)| !layout.safe_zones.contains(n))
            .map(|(_, zone)| zone)
    }

    pub(super) fn layout_map(&self) -> (Svg, String) {
        let (arrangement, series) = (&self.notes.heat_map.arrangement, &self.notes.time_series);
        let (layout, mut map) = (&arrangement.layout, plan(arrangement, "Layout", WHOLE, &[]));
        let mut caption = String::from("The floor, with the people who are there at the start.");
        if series.samples[0].inside > MOST_DOTS as u64 {
            caption += " Only a sample of them is drawn.";
        }
        for (n, &crowd) in series.crowds.iter().enumerate() {
            let members = self.notes.start.iter().filter(|dot| dot.0 == crowd);
            if members.clone().next().is_some() {
                map.dots(members.map(|dot| dot.1), BODY, colour(n));
                map.key(&layout.crowds[crowd].name, colour(n));
            }
            let CrowdInfo { name, count, area, .. } = &layout.crowds[crowd];
            let arrives = self.setup.crowds[crowd].arrivals.is_some() && *count > 0;
            if let Some(area) = area.as_ref().filter(|_| arrives) {
                map.border(rings(area), colour(n));
                map.label(&format!("arrival of {name}"), rings(area).flatten().copied(), colour(n));
            }
        }
        let others = self.notes.start.iter().filter(|dot| !series.crowds.contains(&dot.0));
        map.dots(others.map(|dot| dot.1), BODY, GREY);

        map.border(self.plain_zones().flat_map(rings), GREY);
        map.place(layout.hazards.iter().flat_map(rings), HAZARD);
        name(&mut map, &layout.hazards, INK);
        name(&mut map, self.plain_zones(), INK);
        name(&mut map, layout.doors.iter().map(|door| &door.area), DOOR);
        let kinds = [
            (layout.exits.len(), "exit", EXIT),
            (layout.safe_zones.len(), "safe zone", SAFE),
            (layout.doors.len(), "door", DOOR),
            (layout.hazards.len(), "where a hazard starts", HAZARD),
        ];
        kinds.iter().filter(|kind| kind.0 > 0).for_each(|&(_, kind, colour)| map.key(kind, colour));
        if self.plain_zones().next().is_some() {
            caption += " Grey dashes mark named zones.";
        }
        (map.svg(), caption)
    }

    pub(super) fn on_map(&self, point: Waypoint) -> [f64; 2] {
        self.notes.heat_map.place(point.storey, point.position)
    }

    pub(super) fn path_map(&self, title: &str, role: Role, colour: Colour) -> Map {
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
        map.border(self.plain_zones().flat_map(rings), GREY);
        name(&mut map, self.plain_zones(), INK);
        map
    }

    pub(super) fn moment_maps(&self) -> Vec<(Svg, String)> {
        let picture = |moment: &Moment| {
            let title = format!("At {}", clock(moment.time));
            let mut map = plan(&self.notes.heat_map.arrangement, &title, HALF, &moment.doors_open);
            for (look, name, colour) in LOOKS {
                let dots =
                    Vec::from_iter(moment.dots.iter().filter(|dot| dot.0 == look).map(|dot| dot.1));
                if !dots.is_empty() {
                    map.key(name, colour);
                }
                match look {
                    Look::Down | Look::Cast(_) => map.marks(dots, colour),
                    _ => map.dots(dots, BODY, colour),
                }
            }
            self.stain_hazards(&mut map, moment.time);
            (map.svg(), format!("{title}: {}", self.describe(moment)))
        };
        self.notes.moments.shown().into_iter().map(picture).collect()
    }

    fn describe(&self, Moment { occurrence, tally, waiting, .. }: &Moment) -> String {
        /// Fewer than this are no queue.
        const QUEUE: u64 = 5;
        let there = self.occasion.there();
        let what = match *occurrence {
            Occurrence::Event(event) => {
                let event = &self.simulation.world.timeline.events[event];
                format!("just after {}. {}", quoted(&title(event)), event.note.trim())
            }
            Occurrence::FirstDown => "the first casualty.".into(),
            Occurrence::MostPacked => "the crowding is at its worst.".into(),
            Occurrence::MostAfraid => "fear is at its height.".into(),
            Occurrence::MostAngry => "anger is at its height.".into(),
            Occurrence::MostWaiting => "the queues are at their longest.".into(),
            Occurrence::HalfThere => format!("half are {there}."),
            Occurrence::End => "the end.".into(),
        };
        let done = if self.occasion == Occasion::Gathering { 0 } else { tally.there };
        let waiting = if *waiting < QUEUE { 0 } else { *waiting };
        let counts =
            [(waiting, "waiting"), (tally.afraid, "afraid"), (tally.angry, "angry"), (done, there)];
        let counts =
            counts.iter().filter(|one| one.0 > 0).map(|(n, how)| format!("{} {how}", count(*n)));
        match Vec::from_iter(counts.chain((tally.down > 0).then(|| casualties(tally.down))))
            .join(", ")
        {
            counts if counts.is_empty() => what,
            counts => format!("{} ({counts})", what.trim_end()),
        }
    }

    pub(super) fn density_map(&self) -> (Svg, String) {
        let (crush, heat_map) = (&self.summary.crush, &self.notes.heat_map);
        let mut map = Shading::density(crush.density).map(heat_map, WHOLE);
        for (n, spell) in crush.worst.iter().enumerate().rev() {
            let storey = storey_index(self.setup, spell.storey.as_deref());
            map.pin(heat_map.place(storey, spell.position), &(n + 1).to_string());
        }
        let pins = if crush.spells > 0 { " Numbers mark the spells in the table." } else { "" };
        let caption = format!(
            "The highest density round anyone on each square of {} m. Nobody walked where the floor \
             is white.{pins}",
            heat_map.side
        );
        (map.svg(), caption)
    }

    /// None unless the crowd surged somewhere.
    pub(super) fn pressure_map(&self) -> Option<(Svg, String)> {
        Shading::PRESSURE.shows(&self.notes.heat_map).then_some(())?;
        let caption = format!(
            "Where a dense crowd surged. Crowd pressure is density times the variance of the local \
             velocity over 5 s, from {DENSE} people per m². Real crowds have been found turbulent \
             from {TURBULENT} per s²."
        );
        Some((Shading::PRESSURE.map(&self.notes.heat_map, WHOLE).svg(), caption))
    }

    /// Of fear and of anger, if there was any to speak of.
    pub(super) fn emotion_maps(&self) -> Vec<(Svg, String)> {
        let heat_map = &self.notes.heat_map;
        let map = |(shading, what): (Shading, &str)| {
            let mut map = shading.shows(heat_map).then(|| shading.map(heat_map, WHOLE))?;
            if self.summary.people.down > 0 {
                let down =
                    self.simulation.people().filter(|person| person.action() == Action::Down);
                map.marks(
                    down.take(MOST_DOTS).map(|one| heat_map.place(one.storey(), one.position())),
                    HAZARD,
                );
                map.key("casualty", HAZARD);
            }
            let caption = format!(
                "The highest {what}, from 0 to 1, of the people on each square at any one time."
            );
            Some((map.svg(), caption))
        };
        [(Shading::FEAR, "fear"), (Shading::ANGER, "anger")].into_iter().filter_map(map).collect()
    }
}
