//! The measures that one moment gives. Reads feelings, groups, actions and holds; writes a tally.

use rayon::prelude::*;

use super::quality::{Measure, Tally};
use crate::groups::{GROUP_BATCH, Group};
use crate::people::columns::{BATCH, InBatches};
use crate::terms::Emotions;
use crate::world::World;

/// The level from which an emotion counts as felt (our choice).
const STIRRING: f32 = 0.2;
/// In a pair, neither can be the odd one out.
const FEWEST_MEMBERS: usize = 3;
/// The distance from its group's mean beyond which a member is an outlier (our choice).
const OUTLYING: f32 = 0.4;

pub(super) fn sample(world: &World, control: &[Emotions]) -> Tally {
    let (felt, present) = (world.emotion.felt(), &world.people.bodies.present);
    let people = (0..felt.len().div_ceil(BATCH)).into_par_iter().in_batches(16).map(|batch| {
        let mut tally = Tally::default();
        let slots = batch * BATCH..felt.len().min((batch + 1) * BATCH);
        for slot in slots.filter(|&slot| present[slot]) {
            tally.count(Measure::Intensity, felt[slot].intensity());
            if let Some(distortion) = distortion(felt[slot], control[slot]) {
                tally.count(Measure::Distortion, distortion);
            }
        }
        tally
    });
    let groups = world.groups.table().par_chunks(GROUP_BATCH).in_batches(8).map(|groups| {
        let mut tally = Tally::default();
        groups.iter().for_each(|group| count_group(group, world, &mut tally));
        tally
    });
    let mut tally =
        people.reduce(Tally::default, Tally::plus).plus(groups.reduce(Tally::default, Tally::plus));
    if !world.emotion.holds.active().is_empty() {
        for (hold, mean) in
            world.emotion.holds.active().iter().zip(world.emotion.holds.means(felt, present))
        {
            mean.iter()
                .for_each(|mean| tally.count(Measure::TargetError, mean.distance(hold.target)));
        }
    }
    tally
}

/// How far a feeling is from the person's own, unless both are too faint to matter.
#[inline]
pub(super) fn distortion(felt: Emotions, control: Emotions) -> Option<f32> {
    (felt.intensity().max(control.intensity()) >= STIRRING).then(|| felt.distance(control))
}

fn count_group(group: &Group, world: &World, tally: &mut Tally) {
    let (felt, size) = (world.emotion.felt(), group.members.len());
    let feelings = || group.members.iter().map(|&member| felt[member as usize]);
    if size < FEWEST_MEMBERS || feelings().all(|feeling| feeling.intensity() < STIRRING) {
        return;
    }
    // Summed as differences from one member, so that equal feelings have exactly that mean.
    let first = felt[group.members[0] as usize];
    let offset = feelings().fold(Emotions::CALM, |sum, feeling| sum + (feeling - first));
    let mean = first + offset * (1.0 / size as f32);
    let mut furthest = 0.0f32;
    for distance in feelings().map(|feeling| feeling.distance(mean)) {
        tally.count(Measure::Consistency, 1.0 - distance);
        furthest = furthest.max(distance);
    }
    tally.count(Measure::OutlierRate, f32::from(furthest > OUTLYING));

    let (mut doing, mut most) = ([0u32; 32], 0);
    for &member in &group.members {
        let count = &mut doing[world.navigation.course(member as usize).action as usize];
        *count += 1;
        most = most.max(*count);
    }
    tally.count(Measure::Variety, 1.0 - most as f32 / size as f32);
}
