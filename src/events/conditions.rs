//! Whether what an event or an objective waits for has come about.

use std::collections::BTreeMap;

use super::acts::Acts;
use super::arrivals::Arrivals;
use super::departures::Departures;
use crate::emotion::EmotionLayer;
use crate::navigation::Navigation;
use crate::people::People;
use crate::setup::{Bounds, Condition, Quantity};
use crate::space::Environment;
use crate::terms::{CrowdId, Role};

/// From so many different tallies on, it pays to sort everyone by crowd first.
const FEW: usize = 4;

/// What conditions are tested against.
pub(crate) struct Census<'a> {
    pub env: &'a Environment,
    pub people: &'a People,
    pub emotion: &'a EmotionLayer,
    pub navigation: &'a Navigation,
    pub arrivals: &'a Arrivals,
    pub departures: &'a Departures,
    pub acts: &'a Acts,
}

/// Who counts in a condition: a crowd, a zone, and the first storey and the one after the last.
type Scope = (Option<CrowdId>, Option<usize>, Option<(usize, usize)>);

/// The sums over those in one scope.
#[derive(Clone, Copy, Default)]
struct Tally {
    inside: f64,
    feeling: [f64; 4],
    down: f64,
    density: f32,
}

/// What has been counted since people last changed. Many conditions count the same people.
#[derive(Default)]
pub(crate) struct Tallies {
    of_scope: BTreeMap<Scope, Tally>,
    missing: BTreeMap<Scope, f64>,
    left: Option<u64>,
    /// The slots of each crowd, in the order of memory; empty until they are needed.
    by_crowd: Vec<Vec<usize>>,
}

impl Census<'_> {
    /// Whether nobody is on the floor, and no crowd has anyone still to come.
    pub fn have_all_gone(&self) -> bool {
        self.people.by_id().is_empty() && self.arrivals.are_over(&self.env.setup)
    }

    /// Tries a condition that has held since `met_since`, and tells whether it has for long enough.
    /// What holds on the `last_chance` holds for good.
    pub(super) fn has_lasted(
        &self,
        condition: &Condition,
        met_since: &mut Option<f64>,
        last_chance: bool,
        tallies: &mut Tallies,
    ) -> bool {
        let passes = |&(quantity, bounds): &(Quantity, Bounds)| {
            bounds.contain(self.value(quantity, condition, tallies))
        };
        let holds = condition.tests.iter().all(passes)
            && condition.act.is_none_or(|act| self.is_done(act, condition, tallies));
        *met_since = holds.then(|| met_since.unwrap_or(self.env.clock.time()));
        met_since.is_some_and(|since| {
            last_chance || self.env.clock.has_reached(since + condition.lasting)
        })
    }

    /// A mean over nobody is not a number.
    pub fn value(&self, quantity: Quantity, condition: &Condition, tallies: &mut Tallies) -> f64 {
        let scope = scope_of(condition);
        match quantity {
            Quantity::Mean(emotion) => {
                let tally = self.tally(scope, tallies);
                tally.feeling[emotion as usize] / tally.inside
            }
            Quantity::Inside => self.tally(scope, tallies).inside,
            Quantity::Down => self.tally(scope, tallies).down,
            Quantity::Density => self.tally(scope, tallies).density.into(),
            Quantity::Missing => self.missing(scope, tallies),
            Quantity::Left => {
                let by_crowd = &self.departures.by_crowd;
                let of_all = || *tallies.left.get_or_insert_with(|| by_crowd.iter().sum());
                condition.crowd.map(|crowd| by_crowd[usize::from(crowd)]).unwrap_or_else(of_all)
                    as f64
            }
        }
    }

    /// Whether all the public have come, and have left or are safe.
    pub(super) fn is_clear(&self) -> bool {
        self.missing(Scope::default(), &mut Tallies::default()) == 0.0
    }

    /// Whether one of those who count did an act on the last tick: for an event, or of its own accord.
    fn is_done(&self, act: &str, condition: &Condition, tallies: &mut Tallies) -> bool {
        let has_own_acts = !self.emotion.mind.acts.is_empty();
        let does = |slot: usize| {
            let own = self.emotion.behaviour.shown.acts.of(slot);
            !self.people.bodies.is_down(slot)
                && (self.acts.doers(act).any(|crowd| crowd == self.people.crowd[slot])
                    || own.is_some_and(|own| own.kind.name == act))
        };
        (has_own_acts || self.acts.doers(act).next().is_some())
            && self.counted(scope_of(condition), tallies).into_iter().any(does)
    }

    fn tally(&self, scope: Scope, tallies: &mut Tallies) -> Tally {
        if let Some(&tally) = tallies.of_scope.get(&scope) {
            return tally;
        }
        let (felt, bodies, mut tally) =
            (self.emotion.felt(), &self.people.bodies, Tally::default());
        for slot in self.counted(scope, tallies) {
            tally.inside += 1.0;
            tally
                .feeling
                .iter_mut()
                .zip(felt[slot].to_array())
                .for_each(|(sum, level)| *sum += f64::from(level));
            tally.down += f64::from(bodies.is_down(slot));
            tally.density = tally.density.max(bodies.density[slot]);
        }
        tallies.of_scope.insert(scope, tally);
        tally
    }

    /// Those who are still to come are missing too, though from no particular place.
    fn missing(&self, scope: Scope, tallies: &mut Tallies) -> f64 {
        if let Some(&missing) = tallies.missing.get(&scope) {
            return missing;
        }
        let Self { env, people, navigation, .. } = *self;
        let is_missing = |&slot: &usize| {
            (scope.0.is_some() || env.setup.role_of(people.crowd[slot]) == Role::Public)
                && !navigation.is_safe(env, people, slot)
        };
        let due =
            |crowd: usize| f64::from(env.setup.crowds[crowd].count - self.arrivals.come[crowd]);
        let to_come = match scope {
            (Some(crowd), None, None) => due(crowd.into()),
            (None, None, None) => env.setup.public().map(due).sum(),
            _ => 0.0,
        };
        let missing =
            self.counted(scope, tallies).into_iter().filter(is_missing).count() as f64 + to_come;
        tallies.missing.insert(scope, missing);
        missing
    }

    /// The slots in a scope, in the order of memory.
    fn counted(&self, (crowd, zone, storeys): Scope, tallies: &mut Tallies) -> Vec<usize> {
        let (env, people) = (self.env, self.people);
        let counts = |&slot: &usize| {
            let here = people.bodies.position[slot];
            crowd.is_none_or(|crowd| crowd == people.crowd[slot])
                && zone.is_none_or(|zone| env.setup.zones[zone].region.contains(here))
                && storeys
                    .is_none_or(|(first, end)| (first..end).contains(&env.sheet().storey_at(here)))
        };
        let Some(crowd) = crowd.filter(|_| tallies.of_scope.len() + tallies.missing.len() >= FEW)
        else {
            return people.select(|slot| Some(slot).filter(counts));
        };
        if tallies.by_crowd.is_empty() {
            tallies.by_crowd.resize(env.setup.crowds.len(), Vec::new());
            people
                .present()
                .for_each(|slot| tallies.by_crowd[usize::from(people.crowd[slot])].push(slot));
        }
        tallies.by_crowd[usize::from(crowd)].iter().copied().filter(counts).collect()
    }
}

fn scope_of(condition: &Condition) -> Scope {
    (condition.crowd, condition.zone, condition.storeys.as_ref().map(|on| (on.start, on.end)))
}
