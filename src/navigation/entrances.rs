//! Where people have lately come into each zone. Arrivals keep to the part that is nearest to their own way
//! in, so that two streams do not cross inside it. Every constant here is our choice.

use std::collections::BTreeMap;

use glam::Vec2;

use super::route_cache::DestinationId;

/// Seconds for which a way in counts after its last use, and the metres within which two are one.
const REMEMBERED: f32 = 30.0;
const SAME: f32 = 3.0;
const MOST: usize = 16;

/// By zone: each way in, and when it was last used.
#[derive(Clone, Default)]
pub(super) struct Entrances(BTreeMap<DestinationId, Vec<(Vec2, f32)>>);

impl Entrances {
    pub fn note(&mut self, zone: DestinationId, p: Vec2, now: f32) {
        let ways = self.0.entry(zone).or_default();
        let has_room = ways.len() < MOST;
        match ways.iter_mut().find(|(way, _)| way.distance(p) < SAME) {
            Some((_, used)) => *used = now,
            None => ways.extend(has_room.then_some((p, now))),
        }
    }

    pub fn forget_unused(&mut self, now: f32) {
        self.0.values_mut().for_each(|ways| ways.retain(|(_, used)| now - used < REMEMBERED));
        self.0.retain(|_, ways| !ways.is_empty());
    }

    /// Whether a `place` is no nearer to another way in than to someone who stands `here`.
    pub fn is_own(&self, zone: DestinationId, here: Vec2, place: Vec2) -> bool {
        let is_nearer = |&(way, _): &(Vec2, f32)| way.distance(place) + SAME < here.distance(place);
        !self.0.get(&zone).into_iter().flatten().any(is_nearer)
    }
}
