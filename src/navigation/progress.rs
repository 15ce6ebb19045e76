//! Notices who has stopped getting anywhere. Reads positions and courses.
//! Every constant here is our choice.

use glam::Vec2;
use rayon::prelude::*;

use super::course::{Course, Stance};
use super::journey::Travellers;
use crate::movement::REACH;
use crate::people::bodies::Bodies;
use crate::people::columns::{BATCH, InBatches, reorder};
use crate::people::{People, Reordering};
use crate::space::Environment;
use crate::space::grid::{Grid, Hits};

/// Someone on a route has stalled after so many seconds without getting so many metres nearer its end.
const PATIENCE: f32 = 30.0;
const HEADWAY: f32 = 1.5;
/// Metres from where it last made headway at which someone who is after a guide has moved on.
const ELSEWHERE: f32 = 4.0;
/// Metres a second below which a person is not really trying to.
const TRYING: f32 = 2.0 * HEADWAY / PATIENCE;
/// Someone who has not been for so many surveys in a row is no longer on its way.
const GIVING_UP: u8 = 5;
/// A way that grows by so many metres is a setback: a door has closed, or the person has turned back.
const SETBACK: f32 = 3.0;
/// After so many setbacks, regaining ground is no headway until it is so many metres.
const TO_AND_FRO: u8 = 4;
const NEW_START: f32 = 40.0;

/// Where and when a person last made headway.
#[derive(Clone, Copy, Default)]
struct Progress {
    place: Vec2,
    /// None while it is not on its way.
    since: Option<f32>,
    /// Metres that were to go then, or after the last setback; and the fewest that ever were.
    mark: f32,
    record: f32,
    /// Since the last record.
    setbacks: u8,
    stint: u8,
    /// For how many surveys in a row it has not been trying.
    pause: u8,
}

/// Where someone had long waited, and when they got on. They may be out of sight by now, but the
/// queue that they left is moving.
#[derive(Clone, Copy)]
struct Release {
    place: Vec2,
    at: f32,
}

impl Progress {
    fn update(&mut self, course: &Course, stint: u8, place: Vec2, now: f32) -> Option<Release> {
        let (before, left) = (*self, course.remaining);
        let needed = if self.setbacks < TO_AND_FRO { HEADWAY } else { NEW_START };
        let is_trying = course.is_under_way() && course.speed >= TRYING;
        self.pause *= u8::from(!is_trying);
        if !is_trying {
            self.pause = self.pause.saturating_add(1);
            self.since = self.since.filter(|_| self.pause < GIVING_UP);
        } else if self.since.is_none()
            || self.stint != stint
            || left < self.record - HEADWAY
            || course.stance == Stance::Chasing && self.place.distance(place) > ELSEWHERE
        {
            *self = Self {
                place,
                since: Some(now),
                mark: left,
                record: left,
                setbacks: 0,
                stint,
                pause: 0,
            };
        } else if left < self.mark - needed {
            let setbacks = if self.setbacks < TO_AND_FRO { self.setbacks } else { 0 };
            *self = Self { place, since: Some(now), mark: left, setbacks, ..*self };
        } else if left > self.mark + SETBACK {
            (self.mark, self.setbacks) = (left, self.setbacks.saturating_add(1));
        }
        let had_waited = before.since.is_some_and(|since| now - since > PATIENCE / 2.0);
        (had_waited && self.since != before.since)
            .then_some(Release { place: before.place, at: now })
    }
}

/// People who are stuck together.
pub(crate) struct JammedPeople {
    pub slots: Vec<usize>,
    /// When the last of them made headway, in seconds.
    pub since: f32,
}

#[derive(Clone, Default)]
pub(super) struct JamWatch {
    progress: Vec<Progress>,
    releases: Vec<Release>,
}

impl JamWatch {
    pub fn add(&mut self) {
        self.progress.push(Progress::default());
    }

    pub fn reorder(&mut self, order: &Reordering) {
        reorder(&mut self.progress, &order.old);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.progress[..])
    }

    pub fn note_progress(&mut self, travellers: &Travellers, bodies: &Bodies, now: f32) {
        let people =
            (&mut self.progress, &travellers.course, &travellers.journey, &bodies.position);
        self.releases.retain(|release| now - release.at < PATIENCE);
        self.releases.par_extend(people.into_par_iter().in_batches(16 * BATCH).filter_map(
            |(progress, course, journey, &place)| {
                progress.update(course, journey.stint, place, now)
            },
        ));
    }

    /// Those who have an open route and have stalled, along with everyone on the way around them.
    /// The back of a long queue stalls too, but its front moves, so it is no jam.
    pub fn jams(
        &self,
        env: &Environment,
        people: &People,
        is_trapped: impl Fn(usize) -> bool,
    ) -> Vec<JammedPeople> {
        let (walls, now) = (&env.walls, env.clock.time() as f32);
        let since = |slot: usize| self.progress[slot].since;
        let has_stalled = |slot: usize| since(slot).is_some_and(|since| now - since >= PATIENCE);
        if !people.present().any(has_stalled) {
            return Vec::new();
        }
        let is_on_the_way =
            |slot: usize| people.bodies.present[slot] && since(slot).is_some() && !is_trapped(slot);
        let mut unvisited: Vec<bool> = (0..people.slots()).map(is_on_the_way).collect();
        let (mut grid, position) = (Grid::default(), &people.bodies.position);
        grid.rebuild(position, &unvisited, REACH);

        let mut hits = Hits::default();
        let mut visit_beside = |here: Vec2, visit: &mut dyn FnMut(usize)| {
            let near = grid
                .around(env.sheet(), here, REACH, &mut hits)
                .iter()
                .map(|&(slot, _)| slot as usize);
            near.filter(|&slot| walls.can_walk(here, position[slot])).for_each(visit);
        };
        let mut is_stuck: Vec<bool> = (0..people.slots()).map(has_stalled).collect();
        for release in &self.releases {
            visit_beside(release.place, &mut |slot| is_stuck[slot] = false);
        }

        let mut jams = Vec::new();
        for first in
            people.by_id().iter().map(|&slot| slot as usize).filter(|&slot| has_stalled(slot))
        {
            if !std::mem::take(&mut unvisited[first]) {
                continue;
            }
            let (mut slots, mut next) = (vec![first], 0);
            while let Some(here) = slots.get(next).map(|&slot| position[slot]) {
                visit_beside(here, &mut |other| {
                    if std::mem::take(&mut unvisited[other]) {
                        slots.push(other);
                    }
                });
                next += 1;
            }
            if slots.iter().all(|&slot| is_stuck[slot]) {
                let since = slots.iter().filter_map(|&slot| since(slot)).fold(0.0, f32::max);
                jams.push(JammedPeople { slots, since });
            }
        }
        jams
    }
}
