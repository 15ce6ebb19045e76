//! Checks each `[[event]]`, and commands, which are the same thing.

use std::sync::Arc;

use super::architecture::architecture;
use super::conditions::condition;
use super::goals::Destinations;
use super::names::Names;
use super::storeys;
use super::values::{self, find, standing_point};
use crate::disk::Reader;
use crate::scene::format::{
    ALL_CLEAR_LASTS, EventKind, EventTable, HOLDING_RADIUS, LATEST_COMMAND,
};
use crate::setup::{
    Announcement, Audience, Effect, Emitter, Event, Itinerary, Leg, Onset, Order, Setup, Signal,
    Trigger, Who,
};
use crate::terms::{ACT_RADIUS, ActKind, CrowdId, Fault, StimulusKind, check_range, document};

/// `scene` is the whole file, undecoded.
pub(super) fn script(
    events: &[EventTable],
    scene: &toml::Table,
    reader: &Reader,
    names: &Names,
) -> Result<Vec<Arc<Event>>, Fault> {
    let tables = scene
        .get("event")
        .and_then(toml::Value::as_array)
        .into_iter()
        .flatten()
        .filter_map(toml::Value::as_table);
    let check = |(index, (event, table))| {
        let checker =
            Checker { event, table, names, reader, setup: names.setup, is_command: false };
        checker.event().map(Arc::new).map_err(|fault| fault.under(&format!("event[{index}]")))
    };
    let events: Vec<Arc<Event>> =
        events.iter().zip(tables).enumerate().map(check).collect::<Result<_, _>>()?;
    check_chains(&events)?;
    Ok(events)
}

/// Checks one event against a scene that is already running.
pub(in crate::scene) fn command(
    table: &toml::Table,
    reader: &Reader,
    setup: &Setup,
) -> Result<Event, Fault> {
    let event: EventTable = document::decode(table.clone().into())?;
    if let Some(key) = ["after", "mind"].into_iter().find(|key| table.contains_key(*key)) {
        return Err(Fault::new(key, format!("a command cannot have `{key}`"))
            .remedy("put the event in the scene instead"));
    }
    let (event, names) = (&event, &Names::new(setup, &[]));
    Checker { event, table, names, reader, setup, is_command: true }.event()
}

/// Refuses events that follow each other in a ring, since none of them would ever be first.
fn check_chains(events: &[Arc<Event>]) -> Result<(), Fault> {
    let mut walked_from = vec![usize::MAX; events.len()];
    for start in 0..events.len() {
        let mut event = start;
        while let (usize::MAX, Onset::After(leader, _)) =
            (walked_from[event], events[event].trigger.start)
        {
            (walked_from[event], event) = (start, leader);
        }
        if walked_from[event] == start {
            let cause =
                format!("event `{}` comes after itself, so it can never fire", events[event].name);
            return Err(Fault::new(format!("event[{event}].after"), cause)
                .remedy("start one with `at` or `when`; repeat with `every`"));
        }
    }
    Ok(())
}

struct Checker<'a> {
    event: &'a EventTable,
    table: &'a toml::Table,
    names: &'a Names<'a>,
    reader: &'a Reader,
    setup: &'a Setup,
    is_command: bool,
}

impl Checker<'_> {
    fn event(&self) -> Result<Event, Fault> {
        let own = self.event.kind.own_keys();
        if let Some(key) = self.table.keys().find(|key| {
            !EventKind::COMMON_KEYS.contains(&key.as_str()) && !own.contains(&key.as_str())
        }) {
            let takes = if own.is_empty() {
                "only its timing".into()
            } else {
                format!("`{}`", own.join("`, `"))
            };
            let cause = format!("`{key}` means nothing to an event of kind \"{}\"", self.kind());
            return Err(
                Fault::new(key, cause).remedy(format!("remove it: this kind takes {takes}"))
            );
        }
        let (name, kind) = (self.event.name.clone().unwrap_or_default(), self.kind());
        Ok(Event {
            name,
            note: self.event.note.clone().unwrap_or_default(),
            kind,
            trigger: self.trigger()?,
            effect: self.effect()?,
            mind: self.event.mind.0.clone(),
        })
    }

    fn kind(&self) -> String {
        self.event.kind.name()
    }

    fn at(&self) -> Result<f64, Fault> {
        match self.event.at.filter(|_| self.is_command) {
            Some(at) => check_range("at", at, 0.0, LATEST_COMMAND),
            None => self.event.at(),
        }
    }

    fn needed<'v, T>(&self, key: &str, value: &'v Option<T>) -> Result<&'v T, Fault> {
        let missing = || {
            Fault::new("", format!("an event of kind \"{}\" needs `{key}`", self.kind()))
                .remedy("add that key")
        };
        value.as_ref().ok_or_else(missing)
    }

    fn not_both(&self, one: &str, other: &str) -> Result<(), Fault> {
        if self.table.contains_key(one) && self.table.contains_key(other) {
            return Err(Fault::new(other, format!("the event has both `{one}` and `{other}`"))
                .remedy("keep one"));
        }
        Ok(())
    }

    fn crowd(&self, key: &str, name: &str) -> Result<CrowdId, Fault> {
        self.names.crowd(key, name)
    }

    fn storey(&self) -> Result<usize, Fault> {
        storeys::one("storey", self.event.storey.as_deref(), self.setup.floor.building())
    }

    fn trigger(&self) -> Result<Trigger, Fault> {
        let event = self.event;
        let inner = event.when.as_ref().and_then(|when| when.after.as_ref());
        let start = match (&event.after, inner) {
            (None, None) if event.delay.is_some() => {
                return Err(Fault::new("delay", "`delay` needs `after`")
                    .remedy("name the event that it follows, or use `at`"));
            }
            (None, None) => Onset::At(self.at()?),
            (Some(name), None) | (None, Some(name)) if event.at.is_none() => {
                let key = if inner.is_some() { "when.after" } else { "after" };
                Onset::After(self.names.event(key, name)?, event.delay()?)
            }
            _ => {
                return Err(Fault::new("after", "the event has more than one of `at` and `after`")
                    .remedy("keep one; add time with `delay`"));
            }
        };
        let when = event
            .when
            .as_ref()
            .map(|when| condition(when, self.names).map_err(|fault| fault.under("when")))
            .transpose()?;
        if event.times.is_some() && event.every.is_none() {
            return Err(
                Fault::new("times", "`times` needs `every`").remedy("add `every`, or remove it")
            );
        }
        Ok(Trigger {
            times: event.times()?.unwrap_or(u64::MAX),
            start,
            when,
            every: event.every()?,
        })
    }

    fn effect(&self) -> Result<Effect, Fault> {
        let (event, floor) = (self.event, &*self.setup.floor);
        let position = || {
            standing_point(
                "position",
                *self.needed("position", &event.position)?,
                self.storey()?,
                floor,
            )
        };
        Ok(match event.kind {
            EventKind::Threat => self.stimulus(StimulusKind::Threat)?,
            EventKind::Provocation => self.stimulus(StimulusKind::Provocation)?,
            EventKind::Delight => self.stimulus(StimulusKind::Delight)?,
            EventKind::Loss => self.stimulus(StimulusKind::Loss)?,
            EventKind::Act => self.act()?,
            EventKind::AllClear => Effect::AllClear(self.reassurance()?),
            EventKind::Announce => Effect::Announce(self.announcement()?),
            EventKind::Alarm => Effect::Alarm,
            EventKind::Open | EventKind::Close => {
                let doors = self.setup.doors.iter().map(|door| door.place.name.as_str());
                Effect::Door {
                    door: find("door", "door", self.needed("door", &event.door)?, doors)?,
                    open: event.kind == EventKind::Open,
                }
            }
            EventKind::SetEmotion => {
                let emotion = values::emotions(self.needed("emotion", &event.emotion)?)?;
                Effect::SetEmotion { who: self.who()?, emotion, hold: event.hold()? }
            }
            EventKind::SetGoal => Effect::SetGoal {
                who: self.who()?,
                goal: self.needed("goal", &self.goal()?)?.clone(),
                keeps_delay: event.keep_delay(),
            },
            EventKind::SetArchitecture => Effect::SetArchitecture(architecture(
                self.needed("architecture", &event.architecture)?,
                self.reader,
                None,
            )?),
            EventKind::End => Effect::End { outcome: event.outcome() },
            EventKind::Add => Effect::Add {
                crowd: self.crowd("crowd", self.needed("crowd", &event.crowd)?)?,
                position: position()?,
            },
            EventKind::Remove => Effect::Remove { who: self.who()? },
            EventKind::Move => Effect::Move { who: self.who()?, position: position()? },
        })
    }

    fn who(&self) -> Result<Who, Fault> {
        self.not_both("crowd", "people")?;
        Ok(match (&self.event.crowd, &self.event.people) {
            (Some(name), _) => Who::Crowd(self.crowd("crowd", name)?),
            (None, Some(ids)) => Who::People(
                ids.iter()
                    .copied()
                    .collect::<std::collections::BTreeSet<_>>()
                    .into_iter()
                    .collect(),
            ),
            (None, None) => Who::Everyone,
        })
    }

    fn stimulus(&self, kind: StimulusKind) -> Result<Effect, Fault> {
        self.not_both("position", "source")?;
        self.not_both("storey", "source")?;
        let emitter = match &self.event.source {
            Some(name) => Emitter::People(Who::Crowd(self.crowd("source", name)?)),
            None => {
                let floor = &*self.setup.floor;
                let p = values::point(
                    "position",
                    *self.needed("position", &self.event.position)?,
                    self.storey()?,
                    floor,
                )?;
                // On a wall's very line, it would be in sight from both sides or from neither.
                Emitter::Point(floor.standing_place(p, 0.01).unwrap_or(p))
            }
        };
        self.signal(kind, emitter).map(Effect::Signal)
    }

    /// The `goal` or `exit` that it gives, if any.
    fn goal(&self) -> Result<Option<Itinerary>, Fault> {
        self.not_both("goal", "exit")?;
        if let Some(name) = &self.event.exit {
            let exits = self.setup.exits.iter().map(|exit| exit.name.as_str());
            return Ok(Some([Leg::Exit(find("exit", "exit", name, exits)?)].into()));
        }
        let Some(goal) = &self.event.goal else { return Ok(None) };
        let count = |crowd: &crate::setup::Crowd| crowd.count as usize;
        let people = match self.who()? {
            Who::Everyone => self.setup.crowds.iter().map(count).sum(),
            Who::Crowd(crowd) => count(&self.setup.crowds[usize::from(crowd)]),
            Who::People(ids) => ids.len(),
        };
        let destinations = Destinations { setup: self.setup, crowds: &self.names.crowds, people };
        destinations.itinerary("goal", goal).map(Some)
    }

    fn act(&self) -> Result<Effect, Fault> {
        let act = self.names.act(self.needed("act", &self.event.act)?)?;
        let by = Emitter::People(Who::Crowd(self.crowd("by", self.needed("by", &self.event.by)?)?));
        let (signal, order) = (self.signal(act.taken_as, by)?, self.order(act)?);
        let radius = match order {
            _ if self.event.radius.is_some() => signal.radius,
            Some(Order::HoldBack { .. }) => HOLDING_RADIUS,
            Some(Order::Direct { .. }) | None => ACT_RADIUS,
        };
        Ok(Effect::Signal(Signal { act: Some(act), radius, order, ..signal }))
    }

    /// What an act tells people to do, if anything.
    fn order(&self, act: &ActKind) -> Result<Option<Order>, Fault> {
        let name = act.is_order.then_some(act.name);
        for (key, owner) in [("flow", "hold-back"), ("exit", "direct"), ("goal", "direct")] {
            if self.table.contains_key(key) && name != Some(owner) {
                return Err(Fault::new(
                    key,
                    format!("`{key}` means nothing to the act \"{}\"", act.name),
                )
                .remedy(format!("remove it, or make the act \"{owner}\"")));
            }
        }
        let has_no_way_out = self.setup.exits.is_empty() && self.setup.safe_zones.is_empty();
        Ok(match (name, self.goal()?) {
            (None, _) => None,
            (Some("hold-back"), _) => {
                Some(Order::HoldBack { flow: self.event.flow()?.map(|flow| flow as f32) })
            }
            (Some(_), None) if has_no_way_out => {
                return Err(Fault::new("act", "there is no exit or safe zone to direct people to")
                    .remedy("add one, or give a `goal`"));
            }
            (Some(_), goal) => Some(Order::Direct { goal }),
        })
    }

    fn announcement(&self) -> Result<Announcement, Fault> {
        let (event, goal) = (self.event, self.goal()?);
        if event.keep_delay() && goal.is_none() {
            return Err(Fault::new("keep_delay", "`keep_delay` needs a `goal` or an `exit`")
                .remedy("add one, or remove it"));
        }
        let Signal { audience, intensity, lasts, .. } = self.reassurance()?;
        Ok(Announcement {
            zone: event.zone.as_ref().map(|name| self.names.zone(name)).transpose()?,
            audience,
            compliance: event.compliance()? as f32,
            intensity: if goal.is_some() && event.intensity.is_none() { 0.0 } else { intensity },
            goal,
            keeps_delay: event.keep_delay(),
            lasts,
        })
    }

    fn reassurance(&self) -> Result<Signal, Fault> {
        let signal = self.signal(StimulusKind::Reassurance, Emitter::Everywhere)?;
        let is_timed = self.event.lasts.or(self.event.until).is_some();
        let lasts = if is_timed { signal.lasts } else { ALL_CLEAR_LASTS };
        Ok(Signal { lasts, ..signal })
    }

    fn signal(&self, kind: StimulusKind, emitter: Emitter) -> Result<Signal, Fault> {
        let event = self.event;
        self.not_both("until", "lasts")?;
        let lasts = match (event.until()?, self.at()?) {
            (None, _) => event.lasts()?,
            (Some(_), _) if event.when.is_some() || event.after.is_some() => {
                return Err(Fault::new("until", "`until` needs a fixed start")
                    .remedy("give `lasts`, in seconds, instead"));
            }
            (Some(until), at) => check_range("until", until, at, LATEST_COMMAND)? - at,
        };
        let audience = match self.who()? {
            Who::Everyone => Audience::Everyone,
            Who::Crowd(crowd) => Audience::Crowd(crowd),
            Who::People(ids) if ids.len() == 1 => Audience::Person(ids[0]),
            Who::People(_) => {
                return Err(Fault::new("people", "an act has one target at most")
                    .remedy("give one id, or a `crowd`"));
            }
        };
        let (radius, intensity) = (event.radius()? as f32, event.intensity()? as f32);
        Ok(Signal { kind, act: None, emitter, radius, intensity, audience, lasts, order: None })
    }
}
