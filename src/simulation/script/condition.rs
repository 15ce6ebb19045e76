//! What an event can wait for: a crowd's mean feeling, or a count of people.

use std::cell::LazyCell;
use std::sync::Arc;

use crate::floor::region::Region;
use crate::simulation::World;
use crate::terms::{CrowdId, Emotion};

pub(crate) struct Condition {
    /// Who counts: all, unless narrowed to a crowd, a zone or both.
    pub crowd: Option<CrowdId>,
    pub zone: Option<Arc<Region>>,
    /// All must hold.
    pub tests: Vec<(Quantity, Bounds)>,
    /// Seconds for which they must.
    pub lasting: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Quantity {
    /// The mean over those who count; with nobody, no test of it holds.
    Mean(Emotion),
    Inside,
    Left,
    Down,
}

/// An open interval.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub above: f64,
    pub below: f64,
}

impl Condition {
    pub fn is_met(&self, world: &World) -> bool {
        let in_crowd = |crowd: CrowdId| self.crowd.is_none_or(|wanted| wanted == crowd);
        let in_zone = |slot: usize| {
            self.zone.as_ref().is_none_or(|zone| zone.contains(world.people.bodies.position[slot]))
        };
        let counted = LazyCell::new(|| {
            let counts = |&slot: &usize| in_crowd(world.people.crowd[slot]) && in_zone(slot);
            world.people.select(|slot| Some(slot).filter(counts))
        });
        let counted = || counted.iter().copied();
        self.tests.iter().all(|&(quantity, bounds)| {
            let value = match quantity {
                Quantity::Mean(emotion) => {
                    let felt = world.minds.felt();
                    let (sum, count) = counted().fold((0.0, 0.0), |(sum, n), slot| {
                        (sum + f64::from(felt[slot][emotion]), n + 1.0)
                    });
                    sum / count
                }
                Quantity::Inside => counted().len() as f64,
                Quantity::Down => {
                    counted().filter(|&slot| world.wayfinding.is_down(slot)).count() as f64
                }
                Quantity::Left => {
                    let tallies = world.departures.by_crowd.iter().enumerate();
                    tallies
                        .filter(|&(crowd, _)| in_crowd(crowd as CrowdId))
                        .map(|(_, &left)| left as f64)
                        .sum()
                }
            };
            bounds.above < value && value < bounds.below
        })
    }
}
