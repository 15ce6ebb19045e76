//! Checks a condition, for an event or an objective.

use super::names::Names;
use super::storeys;
use crate::scene::format::When;
use crate::setup::{Condition, Quantity};
use crate::terms::{Emotion, Fault};

/// Its `after` is left to the caller.
pub(super) fn condition(when: &When, names: &Names) -> Result<Condition, Fault> {
    let tests = [
        (Quantity::Mean(Emotion::Fear), when.fear()?),
        (Quantity::Mean(Emotion::Anger), when.anger()?),
        (Quantity::Mean(Emotion::Joy), when.joy()?),
        (Quantity::Mean(Emotion::Sadness), when.sadness()?),
        (Quantity::Inside, when.inside()?),
        (Quantity::Left, when.left()?),
        (Quantity::Down, when.down()?),
        (Quantity::Missing, when.missing()?),
        (Quantity::Density, when.density()?),
    ];
    let tests: Vec<_> =
        tests.into_iter().filter_map(|(quantity, bounds)| Some((quantity, bounds?))).collect();
    if tests.is_empty() && when.after.is_none() && when.act.is_none() {
        return Err(Fault::new("", "the condition tests nothing")
            .remedy("add a test such as `fear = { below = 0.3 }`"));
    }
    if when.zone.is_some() && when.left.is_some() {
        return Err(Fault::new("left", "those who have left are in no zone")
            .remedy("remove `zone`, or test `inside`"));
    }
    if when.storey.is_some() && when.left.is_some() {
        return Err(Fault::new("left", "those who have left are on no storey")
            .remedy("remove `storey`, or test `inside`"));
    }
    let building = names.setup.floor.building();
    let storeys = when.storey.as_deref().map(|name| storeys::some("storey", Some(name), building));
    Ok(Condition {
        crowd: when.crowd.as_ref().map(|name| names.crowd("crowd", name)).transpose()?,
        zone: when.zone.as_ref().map(|name| names.zone(name)).transpose()?,
        storeys: storeys.transpose()?,
        tests,
        act: when.act.as_ref().map(|name| names.act(name).map(|act| act.name)).transpose()?,
        lasting: when.r#for()?,
    })
}
