//! Looks for what is valid in a scene and yet likely a mistake. Reads a run that has just been set
//! up, and leaves it as it is.

mod places;
mod rehearsal;
mod script;

use serde::Serialize;

use crate::Simulation;

/// The most warnings given. A scene with more has one mistake many times over.
const MOST_WARNINGS: usize = 50;

/// A likely mistake in a scene.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Warning {
    /// The key that it concerns, such as `event[2].when`.
    pub key: String,
    /// That key's line in the scene's file, unless a setting made it.
    pub line: Option<usize>,
    /// What seems wrong.
    pub cause: String,
    /// What to do about it.
    pub remedy: String,
}

impl Simulation {
    /// Likely mistakes in the scene, such as an event that reaches nobody, a condition that cannot
    /// hold or an exit that nobody can reach: 50 at most. Ask before the first step. To see whom
    /// events reach, it runs a copy for about a second of computing at most.
    pub fn warnings(&self) -> Vec<Warning> {
        let doubts =
            places::doubts(&self.world).into_iter().chain(script::doubts(&self.world.setup));
        let warning = |fault: crate::terms::Fault| Warning {
            line: self.scene().error(fault.clone()).line(),
            key: fault.key,
            cause: fault.cause,
            remedy: fault.remedy.unwrap_or_default(),
        };
        doubts.chain(rehearsal::doubts(self)).take(MOST_WARNINGS).map(warning).collect()
    }
}

/// An event as messages name it.
fn called(cue: &crate::simulation::script::Cue) -> String {
    match cue.name.as_str() {
        "" => format!("this \"{}\" event", cue.kind),
        name => format!("event `{name}`"),
    }
}
