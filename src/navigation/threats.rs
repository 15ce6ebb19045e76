//! The threats that the wary keep away from: those that can be perceived, and for a while those that
//! could be. Every constant here is our choice.

use std::collections::BTreeMap;

use glam::Vec2;

use crate::floor::routes::Threat;
use crate::people::People;
use crate::setup::{Emitter, Signal};
use crate::terms::StimulusKind;
use crate::terms::clock::Clock;

/// Seconds for which people shun the place of a threat that is over.
const REMEMBERED: f32 = 30.0;
/// The metres that they keep from it: its radius, but no less and no more than these.
const RANGE: [f32; 2] = [4.0, 20.0];
/// Metres that a threat moves before the routes round it are drawn again.
const MOVED: f32 = 1.5;
/// The most that routes take into account.
const MOST: usize = 64;

#[derive(Clone, Default)]
pub(super) struct Threats {
    /// By event: when it was last perceived, and where.
    seen: BTreeMap<usize, (f32, Vec<Threat>)>,
}

impl Threats {
    /// Gives the threats, if they differ enough from those `known` to the routes.
    pub fn update<'a>(
        &mut self,
        signals: impl Iterator<Item = (usize, &'a Signal)>,
        people: &People,
        clock: Clock,
        known: &[Threat],
    ) -> Option<Vec<Threat>> {
        let (now, mut is_news) = (clock.time() as f32, clock.is_regrouping());
        for (event, signal) in
            signals.filter(|(_, one)| one.kind == StimulusKind::Threat && one.intensity > 0.0)
        {
            if clock.is_regrouping() || !self.seen.contains_key(&event) {
                self.seen.insert(event, (now, threats_of(signal, people)));
                is_news = true;
            }
        }
        is_news.then_some(())?;
        self.seen.retain(|_, (at, _)| now - *at < REMEMBERED);
        let latest_first = self.seen.values().rev().flat_map(|(_, threats)| threats);
        let threats: Vec<Threat> = latest_first.copied().take(MOST).collect();
        let is_alike = |(one, other): (&Threat, &Threat)| {
            one.position.distance(other.position) < MOVED
                && *one == Threat { position: one.position, ..*other }
        };
        (threats.len() != known.len() || !threats.iter().zip(known).all(is_alike))
            .then_some(threats)
    }

    pub fn forget(&mut self) {
        self.seen.clear();
    }
}

fn threats_of(signal: &Signal, people: &People) -> Vec<Threat> {
    let (range, strength) = (signal.radius.clamp(RANGE[0], RANGE[1]), signal.intensity.min(1.0));
    let at = |position: Vec2| Threat { position, range, strength };
    match &signal.emitter {
        Emitter::Everywhere => Vec::new(),
        Emitter::Point(p) => vec![at(*p)],
        Emitter::People(who) => {
            let mut slots: Vec<_> =
                people.slots_of(who).into_iter().map(|slot| slot as usize).collect();
            slots.retain(|&slot| !people.bodies.is_down(slot));
            slots.sort_unstable_by_key(|&slot| people.id[slot]);
            slots.into_iter().take(MOST).map(|slot| at(people.bodies.position[slot])).collect()
        }
    }
}
