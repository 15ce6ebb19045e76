//! Keys that are given, and that change nothing: under the scene's architecture, or for a crowd's role.

use toml::{Table, Value};

use crate::Scene;
use crate::setup::{Appraisers, Architecture, Communication, WhenAfraid, Wiring};
use crate::terms::{Fault, Role};

/// A key that only some architectures read.
struct Tie {
    table: &'static str,
    key: &'static str,
    is_read: fn(&Wiring) -> bool,
    /// Whether a mind that looks at other people reads it too.
    minds_read_it: bool,
    /// What the others do, and one under which it matters.
    instead: &'static str,
    example: &'static str,
}

const NO_NEIGHBOURS: &str = "neighbours do not communicate";
const NO_GROUPS: &str = "groups share no feeling, and only the measures use them";
const TIES: [Tie; 6] = [
    Tie {
        table: "emotion",
        key: "contagion",
        is_read: Wiring::uses_neighbours,
        minds_read_it: false,
        instead: NO_NEIGHBOURS,
        example: "5b",
    },
    Tie {
        table: "emotion",
        key: "contagion_range",
        is_read: Wiring::uses_neighbours,
        minds_read_it: true,
        instead: NO_NEIGHBOURS,
        example: "5b",
    },
    Tie {
        table: "grouping",
        key: "link_distance",
        is_read: Wiring::uses_groups,
        minds_read_it: false,
        instead: NO_GROUPS,
        example: "2",
    },
    Tie {
        table: "grouping",
        key: "max_size",
        is_read: Wiring::uses_groups,
        minds_read_it: false,
        instead: NO_GROUPS,
        example: "2",
    },
    Tie {
        table: "crowd",
        key: "leader",
        is_read: |wiring| wiring.appraisers != Appraisers::Everyone,
        minds_read_it: false,
        instead: "no leader feels for a group",
        example: "4a",
    },
    Tie {
        table: "crowd",
        key: "shows",
        is_read: |wiring| {
            !matches!(wiring.communication, Communication::None | Communication::Appraisals)
        },
        minds_read_it: true,
        instead: "nobody reads a neighbour's face",
        example: "5b",
    },
];

pub(super) fn warnings(scene: &Scene) -> Vec<Fault> {
    let (id, wirings) = (scene.architecture().id(), wirings(scene));
    let looks_at_others = scene.mind.reads_neighbours || !scene.mind.acts.is_empty();
    let is_idle =
        |tie: &&Tie| !(wirings.iter().any(tie.is_read) || tie.minds_read_it && looks_at_others);
    let warning = |&Tie { table, key, instead, example, .. }: &Tie| {
        let cause = format!("`{key}` does nothing under architecture {id}, where {instead}");
        let remedy = format!("remove it, or choose an architecture such as {example}");
        Some(Fault::new(first_given(scene.table(), table, key)?, cause).remedy(remedy))
    };
    TIES.iter().filter(is_idle).filter_map(warning).chain(unafraid(scene)).collect()
}

/// Of every architecture that the scene starts under, swaps to, or has a lesson on.
fn wirings(scene: &Scene) -> Vec<Wiring> {
    let swapped = scene.setup.events.iter().filter_map(|event| event.effect.architecture());
    let taught = scene.lesson().into_iter().flat_map(|lesson| &lesson.architectures);
    let all = std::iter::once(scene.architecture()).chain(swapped).chain(taught);
    all.map(|architecture: &Architecture| architecture.wiring).collect()
}

/// The path of a key in a table, or in the first of a repeating table that has it as anything but false.
fn first_given(scene: &Table, table: &str, key: &str) -> Option<String> {
    let has = |keys: &Value| keys.get(key).is_some_and(|value| value.as_bool() != Some(false));
    match scene.get(table)? {
        Value::Array(tables) => tables.iter().position(has).map(|n| format!("{table}[{n}].{key}")),
        keys => has(keys).then(|| format!("{table}.{key}")),
    }
}

/// Crowds with a `when_afraid`, whom no fear moves.
fn unafraid(scene: &Scene) -> impl Iterator<Item = Fault> {
    let crowds = scene.setup.crowds.iter().zip(&scene.setup.crowd_traits).enumerate();
    crowds.filter_map(|(index, (crowd, traits))| {
        let is_unmoved = !traits.reacts || matches!(traits.role, Role::Steward | Role::Trainee);
        (is_unmoved && !matches!(crowd.when_afraid, WhenAfraid::Flee)).then(|| {
            let cause = format!(
                "`when_afraid` does nothing, since no feeling moves crowd `{}`",
                crowd.name
            );
            Fault::new(format!("crowd[{index}].when_afraid"), cause)
                .remedy("remove it, or change the crowd's `role` or `reacts`")
        })
    })
}
