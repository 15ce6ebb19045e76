//! Checks a scene file and turns it into a set-up, so that the step cannot fail.

mod crowds;
mod events;
mod floor;
mod goals;
mod values;

use std::path::Path;
use std::sync::Arc;

use super::format::{ArchitectureChoice, SceneFile};
use crate::emotion::catalogue::{MINDS, MindKind};
use crate::floor::Floor;
use crate::setup::Architecture;
use crate::setup::GroupingRule;
use crate::setup::{EmotionSettings, Setup};
use crate::terms::{Fault, unknown};
pub(super) use events::command;
use values::number;

/// The latest time that a scene may name, in seconds: over eleven days.
const LATEST: f64 = 1e6;

/// People per m² from which a crowd is dangerous, by the rule of thumb of G. Keith Still.
const CRUSH: f64 = 5.0;

/// What a scene is checked against, beside its own text.
pub(super) struct Context<'a> {
    /// Where its paths start.
    pub folder: &'a Path,
    /// The floor of an earlier version with the same `[floor]` and doors, which is slow to build again.
    pub floor: Option<Arc<Floor>>,
    /// A mind from outside the library, which the scene may name.
    pub own_mind: Option<MindKind>,
}

/// `table` is the same file, undecoded.
pub(super) fn setup(
    file: &SceneFile,
    table: &toml::Table,
    context: &Context,
) -> Result<(Setup, MindKind), Fault> {
    for (key, count, most) in [
        ("exit", file.exit.len(), crate::setup::MOST_EXITS),
        ("zone", file.zone.len(), 1000),
        ("door", file.door.len(), 1000),
        ("hazard", file.hazard.len(), 100),
        ("crowd", file.crowd.len(), 10_000),
        ("event", file.event.len(), super::MOST_EVENTS),
    ] {
        if count > most {
            let cause = format!("the scene has {count} of `[[{key}]]`");
            return Err(Fault::new(format!("{key}[{most}]"), cause)
                .remedy(format!("keep to the limit of {most}")));
        }
    }
    let minds: Vec<MindKind> = context.own_mind.iter().chain(MINDS).copied().collect();
    let mind_name = file.mind.as_deref().unwrap_or("pad");
    let mind = minds.iter().find(|mind| mind.name == mind_name);
    let mind = *mind
        .ok_or_else(|| unknown("mind", "mind", mind_name, minds.iter().map(|mind| mind.name)))?;
    let mut setup = Setup {
        title: file.title.clone(),
        duration: number("duration", file.duration, 300.0, 0.0, LATEST)?,
        step: number("step", file.step, 0.05, 0.005, 0.1)?,
        seed: file.seed.unwrap_or(1),
        architecture: architecture(file.architecture.as_ref(), context.folder)?,
        acts: mind.known_acts().collect(),
        grouping: GroupingRule {
            link_distance: number(
                "grouping.link_distance",
                file.grouping.link_distance,
                1.5,
                0.1,
                20.0,
            )? as f32,
            max_size: number(
                "grouping.max_size",
                file.grouping.max_size.map(|n| n as f64),
                24.0,
                2.0,
                1000.0,
            )? as usize,
        },
        emotion: EmotionSettings {
            half_life: number("emotion.half_life", file.emotion.half_life, 10.0, 0.1, LATEST)?
                as f32,
            contagion_range: number(
                "emotion.contagion_range",
                file.emotion.contagion_range,
                2.0,
                0.1,
                20.0,
            )? as f32,
            contagion: number("emotion.contagion", file.emotion.contagion, 1.0, 0.0, 100.0)? as f32,
        },
        walking: file.walking.preset,
        crush_density: number("crush.density", file.crush.density, CRUSH, 1.0, 15.0)? as f32,
        floor: context
            .floor
            .clone()
            .map_or_else(|| floor::build(file, context.folder).map(Arc::new), Ok)?,
        exits: Vec::new(),
        zones: Vec::new(),
        doors: Vec::new(),
        hazards: Vec::new(),
        crowds: Vec::new(),
        crowd_traits: Vec::new(),
        events: Vec::new(),
    };
    floor::furnish(file, &mut setup)?;
    crowds::gather(&file.crowd, context.folder, &mut setup)?;
    setup.events = events::script(&file.event, table, context.folder, &setup)?;
    check_mind_tables(&setup, &minds)?;
    Ok((setup, mind))
}

/// Every mind's tables are checked, not only the running mind's: any scene runs with any mind.
fn check_mind_tables(setup: &Setup, minds: &[MindKind]) -> Result<(), Fault> {
    let of_crowds =
        setup.crowds.iter().enumerate().map(|(index, crowd)| ("crowd", index, &crowd.mind));
    for (table, index, data) in of_crowds
        .chain(setup.events.iter().enumerate().map(|(index, event)| ("event", index, &event.mind)))
    {
        if let Some(name) = data.keys().find(|name| minds.iter().all(|mind| mind.name != *name)) {
            return Err(unknown(
                &format!("{table}[{index}].mind.{name}"),
                "mind",
                name,
                minds.iter().map(|mind| mind.name),
            ));
        }
    }
    minds.iter().try_for_each(|mind| mind.populate(setup).map(drop))
}

fn architecture(choice: Option<&ArchitectureChoice>, folder: &Path) -> Result<Architecture, Fault> {
    let name = match choice {
        None => "5b".to_owned(),
        Some(ArchitectureChoice::Named(name)) => name.clone(),
        Some(ArchitectureChoice::Numbered(number)) => number.to_string(),
        Some(ArchitectureChoice::Table(table)) => {
            return Architecture::from_table("custom", table.clone())
                .map_err(|fault| fault.under("architecture"));
        }
    };
    Architecture::open_from(Path::new(&name), folder).map_err(|error| {
        let place = error
            .file()
            .zip(error.line())
            .map(|(file, line)| format!("{file}:{line}: "))
            .unwrap_or_default();
        Fault {
            key: "architecture".into(),
            cause: format!("{place}{}", error.cause()),
            remedy: error.remedy().map(Into::into),
        }
    })
}
