//! Checks a scene file and turns it into a set-up, so that the step cannot fail.

mod architecture;
mod conditions;
mod crowds;
mod events;
mod floor;
mod goals;
mod names;
mod objectives;
mod options;
mod safe_zones;
mod stairs;
mod storeys;
mod values;

use std::sync::Arc;

use super::format::SceneFile;
use crate::disk::Reader;
use crate::emotion::catalogue::{MINDS, MindKind};
use crate::floor::Floor;
use crate::setup::GroupingRule;
use crate::setup::{EmotionSettings, Rule, Setup};
use crate::terms::{Fault, unknown};
use architecture::architecture;
pub(super) use events::command;
pub(super) use floor::plan_options;
use names::Names;
pub(super) use options::options;
pub(crate) use options::{BASELINE, SceneOption};

/// What a scene is checked against, beside its own text.
pub(super) struct Context<'a> {
    /// Reads the files that it names.
    pub reader: &'a Reader,
    /// The floor of an earlier version with the same storeys, stairs and doors, which is slow to build again.
    pub floor: Option<Arc<Floor>>,
    /// A mind from outside the library, which the scene may name.
    pub own_mind: Option<MindKind>,
    /// The code of the contagion rule that its architecture may ask for.
    pub rule: Option<&'a Rule>,
}

/// `table` is the same file, undecoded.
pub(super) fn setup(
    file: &SceneFile,
    table: &toml::Table,
    context: &Context,
) -> Result<(Setup, MindKind), Fault> {
    let minds: Vec<MindKind> = context.own_mind.iter().chain(MINDS).copied().collect();
    let mind_name = &file.mind();
    let mind = minds.iter().find(|mind| mind.name == *mind_name);
    let mind = *mind
        .ok_or_else(|| unknown("mind", "mind", mind_name, minds.iter().map(|mind| mind.name)))?;
    let mut setup = Setup {
        title: file.title.clone(),
        duration: file.duration()?,
        step: file.step()?,
        seed: file.seed(),
        architecture: architecture(&file.architecture(), context.reader, context.rule)?,
        acts: mind.known_acts().collect(),
        grouping: GroupingRule {
            link_distance: file.grouping.link_distance()? as f32,
            max_size: file.grouping.max_size()? as usize,
        },
        emotion: EmotionSettings {
            half_life: file.emotion.half_life()? as f32,
            contagion_range: file.emotion.contagion_range()? as f32,
            contagion: file.emotion.contagion()? as f32,
        },
        walking: file.walking.preset(),
        crush_density: file.crush.density()? as f32,
        crush_disables_after: file.crush.disables_after()?.map(|seconds| seconds as f32),
        floor: context
            .floor
            .clone()
            .map_or_else(|| floor::build(file, context.reader).map(Arc::new), Ok)?,
        has_plan: storeys::tables(file)?.iter().any(|(_, table)| table.file.is_some()),
        exits: Vec::new(),
        zones: Vec::new(),
        safe_zones: Vec::new(),
        doors: Vec::new(),
        hazards: Vec::new(),
        crowds: Vec::new(),
        crowd_traits: Vec::new(),
        events: Vec::new(),
        objectives: Vec::new(),
        has_harms: file.crowd.iter().any(|crowd| crowd.harms.is_some()),
    };
    floor::furnish(file, &mut setup)?;
    crowds::gather(file.crowd()?, context.reader, &mut setup)?;
    setup.safe_zones = safe_zones::safe_zones(file.zone()?, &Names::new(&setup, &[]))?;
    let names = Names::new(&setup, file.event()?);
    let events = events::script(file.event()?, table, context.reader, &names)?;
    (setup.events, setup.objectives) = (events, objectives::objectives(file.objective()?, &names)?);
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
