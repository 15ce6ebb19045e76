//! The key moments of a run, each with where everyone stood. Which are key is known only at the end,
//! so a few more are kept than are shown.

use crate::output::floor_maps::HeatMap;
use crate::output::occasion::{STIRRED, Tally};
use crate::run::{Person, Simulation};
use crate::terms::{Action, Role};

const MOST_SHOWN: usize = 6;
/// The most events that are pictured, and the most of the public who are drawn in one picture.
const MOST_EVENTS: usize = 8;
const MOST_DOTS: usize = 1500;
/// Seconds after an event at which it is pictured, so that its effect shows.
const AFTER: f64 = 3.0;
/// A peak is of this many people at least, and is pictured anew once it has grown by this factor.
const FEWEST: u64 = 3;
const GROWTH: f64 = 1.05;
/// Two pictures lie at least this share of the run apart.
const APART: f64 = 0.04;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Occurrence {
    /// The event with this number fired a moment ago.
    Event(usize),
    FirstDown,
    MostPacked,
    MostAfraid,
    MostAngry,
    MostWaiting,
    HalfThere,
    End,
}

/// How a person is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Look {
    Calm,
    Afraid,
    Angry,
    Down,
    Cast(Role),
}

pub(crate) struct Moment {
    pub occurrence: Occurrence,
    pub time: f64,
    pub tally: Tally,
    pub waiting: u64,
    /// Places on the maps.
    pub dots: Vec<(Look, [f64; 2])>,
    pub doors_open: Vec<bool>,
}

#[derive(Default)]
pub(crate) struct Moments {
    /// One for each occurrence, at most.
    kept: Vec<Moment>,
    /// How much of the timeline's log has been read.
    read: usize,
    /// The events chosen so far, each with when it is to be pictured.
    events: Vec<(usize, f64)>,
}

impl Look {
    fn of(person: Person) -> Self {
        let felt = person.emotions();
        match person.role() {
            _ if person.action() == Action::Down => Self::Down,
            Role::Public if felt.fear.max(felt.anger) < STIRRED => Self::Calm,
            Role::Public if felt.fear >= felt.anger => Self::Afraid,
            Role::Public => Self::Angry,
            role => Self::Cast(role),
        }
    }
}

impl Moment {
    /// How many people its occurrence is about, if it is a peak.
    pub fn peak(&self) -> Option<u64> {
        peak(self.occurrence, &self.tally, self.waiting)
    }
}

fn peak(occurrence: Occurrence, tally: &Tally, waiting: u64) -> Option<u64> {
    match occurrence {
        Occurrence::MostPacked => Some(tally.packed),
        Occurrence::MostAfraid => Some(tally.afraid),
        Occurrence::MostAngry => Some(tally.angry),
        Occurrence::MostWaiting => Some(waiting),
        _ => None,
    }
}

impl Moments {
    pub fn record(&mut self, simulation: &Simulation, map: &HeatMap) {
        use Occurrence::*;
        self.choose_events(simulation);
        let (tally, setup) = (Tally::of(simulation), &simulation.world.env.setup);
        let public = setup.public().map(|crowd| setup.crowds[crowd].count);
        let is_half = tally.there > 0 && 2 * tally.there >= public.map(u64::from).sum();
        let firsts =
            self.events.iter().map(|&(event, due)| (Event(event), simulation.time() >= due));
        let firsts = firsts.chain([(FirstDown, tally.down > 0), (HalfThere, is_half)]);
        let mut due = Vec::from_iter(
            firsts.filter(|&(one, is_so)| is_so && self.get(one).is_none()).map(|one| one.0),
        );
        due.extend([MostPacked, MostAfraid, MostAngry, MostWaiting].into_iter().filter(|&one| {
            let now = peak(one, &tally, simulation.waiting.now).unwrap_or(0);
            let before = self.get(one).and_then(Moment::peak).unwrap_or(0);
            now >= FEWEST && now as f64 > GROWTH * before as f64
        }));
        due.into_iter().for_each(|occurrence| self.take(occurrence, tally, simulation, map));
    }

    pub fn close(&mut self, simulation: &Simulation, map: &HeatMap) {
        self.take(Occurrence::End, Tally::of(simulation), simulation, map);
    }

    pub fn get(&self, occurrence: Occurrence) -> Option<&Moment> {
        self.kept.iter().find(|one| one.occurrence == occurrence)
    }

    /// Those to show, in order of time. Peaks and events take turns at being chosen.
    pub fn shown(&self) -> Vec<&Moment> {
        use Occurrence::*;
        let mut events = self.events.iter().map(|&(event, _)| Event(event));
        let mut ranked = Vec::new();
        for other in [FirstDown, MostPacked, MostAfraid, MostAngry, MostWaiting, End, HalfThere] {
            if self.get(other).is_some() {
                ranked.extend([other].into_iter().chain(events.next()));
            }
        }
        let apart = (APART * self.get(End).map_or(0.0, |end| end.time)).max(AFTER);
        let mut shown: Vec<&Moment> = Vec::new();
        for moment in ranked.into_iter().chain(events).filter_map(|one| self.get(one)) {
            let is_new = shown.iter().all(|other| (other.time - moment.time).abs() >= apart);
            let has_public = moment.dots.iter().any(|dot| !matches!(dot.0, Look::Cast(_)));
            if is_new && has_public && shown.len() < MOST_SHOWN {
                shown.push(moment);
            }
        }
        shown.sort_by(|a, b| a.time.total_cmp(&b.time));
        shown
    }

    /// An event is pictured if the designer has named it, or if it is the alarm or a door's; once,
    /// and not while another is about to be.
    fn choose_events(&mut self, simulation: &Simulation) {
        let timeline = &simulation.world.timeline;
        for &(time, number) in timeline.log.iter().skip(self.read) {
            let event = &timeline.events[number];
            let is_of_note =
                !event.name.is_empty() || ["alarm", "open", "close"].contains(&&*event.kind);
            let is_free = self.events.iter().all(|&(other, due)| other != number && due <= time);
            if is_of_note && is_free && time > 0.0 && self.events.len() < MOST_EVENTS {
                self.events.push((number, time + AFTER));
            }
        }
        self.read = timeline.log.len();
    }

    fn take(
        &mut self,
        occurrence: Occurrence,
        tally: Tally,
        simulation: &Simulation,
        map: &HeatMap,
    ) {
        let people = simulation.people();
        let stride = people.len().div_ceil(MOST_DOTS).max(1);
        let dots = people.map(|one| (Look::of(one), one));
        let (few, many): (Vec<_>, Vec<_>) =
            dots.partition(|dot| matches!(dot.0, Look::Cast(_) | Look::Down));
        let dots = few.into_iter().take(MOST_DOTS).chain(many.into_iter().step_by(stride));
        self.kept.retain(|other| other.occurrence != occurrence);
        self.kept.push(Moment {
            occurrence,
            time: simulation.time(),
            tally,
            waiting: simulation.waiting.now,
            dots: dots.map(|(look, one)| (look, map.place(one.storey(), one.position()))).collect(),
            doors_open: simulation.doors_open().collect(),
        });
    }
}
