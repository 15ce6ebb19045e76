//! Keeps open a scene that was written for a plan as release 0.1 misread it: in the wrong unit, with
//! its levels merged, with a building's outline for its floor, or with floor in hatches, yards and walls.

use std::sync::Arc;

use super::{Scene, Source, plans};
use crate::disk::Reader;
use crate::terms::{Fault, Warning};

impl Source {
    /// The scene on its plan as it used to be read, with a warning, if that clears the `fault`.
    /// `settings` are those that have not been made yet.
    pub(super) fn as_formerly(
        &self,
        table: &toml::Table,
        fault: &Fault,
        settings: &[(&str, &str)],
    ) -> Option<Scene> {
        let floor = table.get("floor").filter(|_| !table.contains_key("storey"))?;
        let mut keys = plans::former_keys(
            floor.get("file")?.as_str()?,
            floor.get("level").is_some(),
            &Reader::new(&self.folder),
        );
        keys.retain(|(key, _)| floor.get(key).is_none());
        // The last resort. Building with the others comes back here if they are not enough.
        if keys.is_empty() {
            (floor.get("tidy").is_none() && !fault.key.starts_with("floor")).then_some(())?;
            keys.push(("tidy", "false"));
        }
        let names: Vec<_> = keys.iter().map(|(key, _)| format!("floor.{key}")).collect();
        let former = names.iter().zip(&keys).map(|(name, (_, value))| (name.as_str(), *value));
        let settings: Vec<_> = settings.iter().copied().chain(former).collect();
        let mut scene = Scene::build(self.clone(), &settings, None).ok()?;
        let keys: Vec<_> = keys.iter().map(|(key, value)| format!("`{key} = {value}`")).collect();
        let warning = Warning {
            key: plans::WARNING_KEY.into(),
            line: None,
            cause: format!(
                "the floor is likely wrong: the plan was read with {}, as in furor 0.1, since otherwise {}",
                keys.join(" and "),
                fault.cause
            ),
            remedy: fault
                .remedy
                .clone()
                .unwrap_or("correct that, or set those keys to keep this floor".into()),
        };
        Arc::make_mut(&mut scene.source).warnings.insert(0, warning);
        Some(scene)
    }
}
