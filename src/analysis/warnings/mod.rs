//! Looks for what is valid in a scene and yet likely a mistake. Reads a run that has just been set
//! up, and leaves it as it is.

mod events;
mod floor;
mod following;
mod idle_keys;
mod places;
mod storeys;
mod survey;
mod trial_run;
mod wheelchairs;
mod words;

use crate::Scene;
use crate::terms::{Fault, Warning};
use crate::world::World;
use survey::Survey;

/// The most warnings given. A scene with more has one mistake many times over.
const MOST_WARNINGS: usize = 50;

/// Likely mistakes in `scene`, whose run `world` has not yet taken a step.
pub(crate) fn find(scene: &Scene, world: &World) -> Vec<Warning> {
    let (setup, survey) = (&world.env.setup, &Survey::of(&world.env.setup));
    let of_places = places::warnings(world, survey).into_iter().chain(wheelchairs::warnings(world));
    let by_reading = of_places
        .chain(storeys::warnings(world))
        .chain(events::warnings(setup, survey))
        .chain(idle_keys::warnings(scene));
    let warning = |fault: Fault| Warning {
        line: scene.error(fault.clone()).line(),
        key: scene.key_in_file(&fault.key),
        cause: fault.cause,
        remedy: fault.remedy.unwrap_or_default(),
    };
    let found = floor::warnings(scene).chain(by_reading).chain(trial_run::warnings(world, survey));
    let located = |own: &Warning| match own.key.is_empty() {
        true => own.clone(),
        false => warning(Fault::new(&own.key, &own.cause).remedy(&own.remedy)),
    };
    scene.warnings().iter().map(located).chain(found.map(warning)).take(MOST_WARNINGS).collect()
}
