//! Who is at which safe zone. The roll is called until the all-clear, after which people go back in.

use std::collections::BTreeMap;

use glam::Vec2;

use crate::run::{Person, Simulation};
use crate::setup::Effect;
use crate::terms::Action;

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
        let enter = |person: Person| {
            let muster = &mut musters[person.crowd()];
            let p = setup.floor.frame.local(person.storey(), person.position());
            let gap = |&zone: &usize| {
                let region = &setup.zones[zone].region;
                if region.contains(p) { 0 } else { region.nearest(p).distance(p).to_bits() }
            };
            let zones = setup.safe_zones.iter().map(|safe| safe.zone);
            match person.is_safe().then(|| zones.min_by_key(gap)).flatten() {
                Some(zone) => *muster.present.entry(zone).or_default() += 1,
                None => {
                    muster.missing += 1;
                    muster.down += u64::from(person.action() == Action::Down);
                    muster.places.extend((muster.places.len() < MOST_PLACES).then_some(p));
                }
            }
        };
        simulation.people_unordered().for_each(enter);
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
