//! Who is at which safe zone. The roll is called until the all-clear, after which people go back in.

use std::collections::BTreeMap;

use glam::Vec2;

use crate::run::Simulation;
use crate::setup::Effect;

/// The most of a crowd's missing members whose places are kept.
const MOST_PLACES: usize = 200;

/// One crowd at the roll call.
#[derive(Clone, Default)]
pub(crate) struct Muster {
    /// By zone.
    pub present: BTreeMap<usize, u64>,
    pub left: u64,
    /// Those who are neither, the `down` among them, and where some of them are.
    pub missing: u64,
    pub down: u64,
    pub places: Vec<Vec2>,
    /// Since when none has been missing.
    pub complete: Option<f64>,
}

#[derive(Default)]
pub(crate) struct RollCall {
    pub time: f64,
    /// By crowd; empty in a scene without safe zones.
    pub musters: Vec<Muster>,
    is_over: bool,
    /// How much of the timeline's log has been read.
    read: usize,
}

impl RollCall {
    pub fn record(&mut self, simulation: &Simulation) {
        let (world, setup) = (&simulation.world, &*simulation.world.env.setup);
        if setup.safe_zones.is_empty() {
            return;
        }
        for &(_, event) in world.timeline.log.iter().skip(self.read) {
            let effect = &world.timeline.events[event].effect;
            let is_alarm = matches!(effect, Effect::Alarm);
            self.is_over = matches!(effect, Effect::AllClear(_)) || self.is_over && !is_alarm;
        }
        self.read = world.timeline.log.len();
        if self.is_over && !self.musters.is_empty() {
            return;
        }
        let gone = |&left: &u64| Muster { left, ..Muster::default() };
        let mut musters = Vec::from_iter(world.departures.by_crowd.iter().map(gone));
        let people = &world.people;
        for slot in people.by_id().iter().map(|&slot| slot as usize) {
            let muster = &mut musters[usize::from(people.crowd[slot])];
            match world.navigation.safe_zone_of(&world.env, people, slot) {
                Some(zone) => *muster.present.entry(zone).or_default() += 1,
                None => {
                    muster.missing += 1;
                    muster.down += u64::from(people.bodies.is_down(slot));
                    let has_room = muster.places.len() < MOST_PLACES;
                    muster.places.extend(has_room.then_some(people.bodies.position[slot]));
                }
            }
        }
        self.time = simulation.time();
        for (crowd, muster) in musters.iter_mut().enumerate() {
            let is_complete =
                muster.missing == 0 && (muster.left > 0 || !muster.present.is_empty());
            let since = self.musters.get(crowd).and_then(|earlier| earlier.complete);
            muster.complete = is_complete.then(|| since.unwrap_or(self.time));
        }
        self.musters = musters;
    }
}
