//! Acts and announcements, while they last and afterwards. It carries out what they tell people to do,
//! and keeps a log of whom each reached. What they make people feel is left to perception.

mod line;
mod record;
mod stage;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::navigation::{Instruction, Navigation};
use crate::setup::{Announcement, Emitter, Event, Itinerary, Order, Signal, Who};
use crate::terms::{CrowdId, Emotions};
use line::Line;
use record::Audience;
pub(crate) use record::Entry;
pub(crate) use stage::Stage;

/// The most entries in the log, so that an endless run stays flat.
const MOST_ENTRIES: usize = 10_000;

/// A firing that has not ended.
#[derive(Clone)]
struct Running {
    event: Arc<Event>,
    until: f64,
    /// Its place in the log, unless that was full.
    entry: Option<usize>,
    is_new: bool,
    audience: Audience,
    line: Line,
}

#[derive(Clone, Default)]
pub(crate) struct Acts {
    /// By event.
    running: BTreeMap<usize, Running>,
    log: Vec<Entry>,
    /// What was done on the last tick, and by which crowd; in order.
    done: Vec<(&'static str, CrowdId)>,
    announcements: u64,
}

impl Acts {
    /// Starts the act of an event that has just fired.
    pub fn begin(&mut self, number: usize, event: &Arc<Event>, lasts: f64, stage: Stage) {
        let (time, entry) = (stage.env.clock.time(), self.log.len());
        // An event that fires again takes over from itself, and its line stands as it was.
        let line =
            self.running.remove(&number).map(|earlier| end(earlier, &mut self.log, time, stage));
        let (event, until) = (Arc::clone(event), time + lasts);
        if entry < MOST_ENTRIES {
            self.log.push(Entry {
                number,
                event: Arc::clone(&event),
                time,
                until,
                is_over: false,
                reached: 0,
                heeded: 0,
                crowds: Vec::new(),
                before: Emotions::CALM,
                after: Emotions::CALM,
            });
        }
        let (entry, line) = ((entry < MOST_ENTRIES).then_some(entry), line.unwrap_or_default());
        self.running.insert(
            number,
            Running { event, until, entry, is_new: true, audience: Audience::default(), line },
        );
    }

    /// Makes the announcement of an event that has just fired. Gives those who heed it, in order of id.
    pub fn announce(
        &mut self,
        (number, event): (usize, &Arc<Event>),
        announcement: &Announcement,
        stage: Stage,
        navigation: &mut Navigation,
    ) -> Vec<usize> {
        self.begin(number, event, announcement.lasts, stage);
        self.announcements += 1;
        let hearers = stage.hearers(announcement);
        let heeds = |&slot: &usize| stage.heeds(slot, announcement, self.announcements);
        let mut heeders: Vec<usize> = hearers.iter().copied().filter(heeds).collect();
        if let Announcement { goal: goal @ Some(_), keeps_delay, .. } = announcement {
            let told =
                Instruction { event: number, goal: goal.as_ref(), keeps_delay: *keeps_delay };
            heeders = navigation.tell(stage.env, stage.people, &heeders, told);
        }
        if let Some(Running { audience, entry: Some(_), .. }) = self.running.get_mut(&number) {
            hearers.iter().for_each(|&slot| audience.note(stage, slot, false));
            heeders.iter().for_each(|&slot| audience.note(stage, slot, true));
        }
        heeders
    }

    /// Notes what is done on this tick, before it is felt; and twice a second, to whom.
    pub fn watch(&mut self, stage: Stage) {
        self.done.clear();
        for running in self.running.values_mut() {
            let is_time = std::mem::take(&mut running.is_new) || stage.env.clock.is_regrouping();
            let is_time = is_time && running.entry.is_some();
            if let Some(
                signal @ Signal {
                    act: Some(act), emitter: Emitter::People(Who::Crowd(crowd)), ..
                },
            ) = running.event.effect.signal()
            {
                self.done.push((act.name, *crowd));
                if is_time && signal.order.is_none() {
                    stage
                        .reached(signal)
                        .into_iter()
                        .for_each(|slot| running.audience.note(stage, slot, false));
                }
            }
            if is_time {
                running.audience.refresh(stage);
            }
        }
        self.done.sort_unstable();
        self.done.dedup();
    }

    /// Directs and holds back those who have just chosen their course, and ends what this tick ends.
    pub fn enforce(&mut self, stage: Stage, navigation: &mut Navigation) {
        for (&number, Running { event, audience, line, .. }) in &mut self.running {
            match event.effect.signal().and_then(|signal| Some((signal, signal.order.as_ref()?))) {
                Some((signal, Order::HoldBack { flow })) => {
                    line.hold(signal, *flow, stage, navigation, audience)
                }
                Some((signal, Order::Direct { goal })) => {
                    direct((number, signal), goal.as_ref(), stage, navigation, audience)
                }
                None => {}
            }
        }
        let is_over =
            |_: &usize, running: &mut Running| !stage.env.clock.outlasts_tick(running.until);
        for (_, running) in self.running.extract_if(.., is_over) {
            end(running, &mut self.log, f64::INFINITY, stage);
        }
    }

    /// The crowds that did the act of this name on the last tick.
    pub fn doers(&self, act: &str) -> impl Iterator<Item = CrowdId> {
        self.done.iter().filter(move |(name, _)| *name == act).map(|&(_, crowd)| crowd)
    }

    /// Those whom an event's act has reached, while it lasts.
    pub fn audience(&self, event: usize) -> impl Iterator<Item = crate::terms::PersonId> {
        self.running.get(&event).into_iter().flat_map(|running| running.audience.ids())
    }

    /// The log, with what is still running as it stands.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.log.iter().map(|entry| match self.running.get(&entry.number) {
            Some(running) if !entry.is_over => running.audience.sum_up(entry),
            _ => entry.clone(),
        })
    }
}

/// Tells those in reach where to go, each until it does so. Whoever is making for safety already is
/// not told to.
fn direct(
    (event, signal): (usize, &Signal),
    goal: Option<&Itinerary>,
    stage: Stage,
    navigation: &mut Navigation,
    audience: &mut Audience,
) {
    let mut slots = stage.reached(signal);
    let needs_telling = |slot| {
        goal.is_some()
            || !navigation.is_evacuating(slot) && !navigation.is_safe(stage.env, stage.people, slot)
    };
    slots.retain(|&slot| needs_telling(slot) && !audience.has_heeded(stage.people.id[slot]));
    slots.iter().for_each(|&slot| audience.note(stage, slot, false));
    slots.retain(|&slot| stage.obeys(slot, signal.intensity));
    let told = Instruction { event, goal, keeps_delay: false };
    for slot in navigation.tell(stage.env, stage.people, &slots, told) {
        audience.note(stage, slot, true);
    }
}

/// Completes the entry of an act that ends at its own time or at `latest`, and gives its line.
fn end(mut running: Running, log: &mut [Entry], latest: f64, stage: Stage) -> Line {
    if let Some(entry) = running.entry.map(|n| &mut log[n]) {
        running.audience.refresh(stage);
        *entry = Entry {
            is_over: true,
            until: entry.until.min(latest),
            ..running.audience.sum_up(entry)
        };
    }
    running.line
}
