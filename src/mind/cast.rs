//! What a scene tells a mind: the names of its crowds and events, and their `mind.NAME` tables.

use serde::de::DeserializeOwned;

use crate::document;
use crate::terms::{CrowdId, Fault, unknown};

/// A crowd or an event, with its table for the mind in question.
pub(crate) struct CastEntry {
    pub name: String,
    pub data: Option<toml::Value>,
}

/// The scene, as one mind needs to know it.
pub struct Cast {
    pub(crate) mind: &'static str,
    pub(crate) crowds: Vec<CastEntry>,
    pub(crate) events: Vec<CastEntry>,
}

/// Why a mind cannot use what the scene gave it.
#[derive(Debug)]
pub struct Misfit(pub(crate) Fault);

impl Misfit {
    /// A complaint about `key` of the mind's own table.
    pub fn new(key: &str, cause: impl Into<String>) -> Self {
        Self(Fault::new(key, cause))
    }
}

impl Cast {
    /// Reads and checks each crowd's table, in the order of [`CrowdId`]. One that is absent is the default.
    pub fn crowds<T: DeserializeOwned + Default, U>(
        &self,
        check: impl Fn(T) -> Result<U, Misfit>,
    ) -> Result<Vec<U>, Misfit> {
        self.read("crowd", &self.crowds, check)
    }

    /// Reads and checks each event's table, in the scene's order. One that is absent is the default.
    pub fn events<T: DeserializeOwned + Default, U>(
        &self,
        check: impl Fn(T) -> Result<U, Misfit>,
    ) -> Result<Vec<U>, Misfit> {
        self.read("event", &self.events, check)
    }

    /// The crowd of this name, which the mind's table gave under `key`.
    pub fn crowd(&self, key: &str, name: &str) -> Result<CrowdId, Misfit> {
        let names = self.crowds.iter().map(|crowd| crowd.name.as_str());
        let found = names.clone().position(|other| other == name);
        found
            .map(|crowd| crowd as CrowdId)
            .ok_or_else(|| Misfit(unknown(key, "crowd", name, names)))
    }

    fn read<T: DeserializeOwned + Default, U>(
        &self,
        table: &str,
        entries: &[CastEntry],
        check: impl Fn(T) -> Result<U, Misfit>,
    ) -> Result<Vec<U>, Misfit> {
        let read = |(index, entry): (usize, &CastEntry)| {
            let data = entry.data.clone().map_or_else(|| Ok(T::default()), document::decode);
            let checked = data.and_then(|data| check(data).map_err(|misfit| misfit.0));
            checked.map_err(|fault| {
                Misfit(fault.under(&format!("{table}[{index}].mind.{}", self.mind)))
            })
        };
        entries.iter().enumerate().map(read).collect()
    }
}
