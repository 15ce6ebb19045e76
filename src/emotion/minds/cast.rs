//! What a scene tells a mind: the names of its crowds and events, and their `mind.NAME` tables.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::terms::{CrowdId, Fault, Place, check_range, document, unknown};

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
    /// The name and the middle of each zone, door and exit.
    pub(crate) places: Vec<(String, Place)>,
    /// How many people the crowds hold in all.
    pub(crate) people: u32,
}

/// The table of a mind that takes nothing from a crowd or an event.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NoSettings {}

/// Why a mind cannot use what the scene gave it.
#[derive(Debug)]
pub struct Misfit(pub(crate) Fault);

impl Misfit {
    /// A complaint about `key` of the mind's own table.
    pub fn new(key: &str, cause: impl Into<String>) -> Self {
        Self(Fault::new(key, cause))
    }

    /// Adds what to do about it.
    pub fn remedy(self, remedy: impl Into<String>) -> Self {
        Self(self.0.remedy(remedy))
    }
}

/// Passes a number of a mind's table if it is in range.
pub(super) fn within(key: &str, value: f64, low: f64, high: f64) -> Result<f32, Misfit> {
    check_range(key, value, low, high).map(|value| value as f32).map_err(Misfit)
}

/// The index of `name` among those `known`.
pub(super) fn among<'a>(
    key: &str,
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str> + Clone,
) -> Result<usize, Misfit> {
    let found = known.clone().into_iter().position(|other| other == name);
    found.ok_or_else(|| Misfit(unknown(key, what, name, known)))
}

/// Refuses a list that is longer than a person can keep.
pub(super) fn at_most(key: &str, count: usize, most: usize) -> Result<(), Misfit> {
    if count <= most {
        return Ok(());
    }
    Err(Misfit::new(key, format!("`{key}` has {count} entries"))
        .remedy(format!("keep to the limit of {most}")))
}

impl Cast {
    /// Reads and checks each crowd's table, in the order of [`CrowdId`]. One that is absent is the default.
    pub fn crowds<T: DeserializeOwned + Default, U>(
        &self,
        check: impl FnMut(T) -> Result<U, Misfit>,
    ) -> Result<Vec<U>, Misfit> {
        self.read("crowd", &self.crowds, check)
    }

    /// Reads and checks each event's table, in the scene's order. One that is absent is the default.
    pub fn events<T: DeserializeOwned + Default, U>(
        &self,
        check: impl FnMut(T) -> Result<U, Misfit>,
    ) -> Result<Vec<U>, Misfit> {
        self.read("event", &self.events, check)
    }

    /// The crowd of this name, which the mind's table gave under `key`.
    pub fn crowd(&self, key: &str, name: &str) -> Result<CrowdId, Misfit> {
        let names = self.crowds.iter().map(|crowd| crowd.name.as_str());
        among(key, "crowd", name, names).map(|crowd| crowd as CrowdId)
    }

    /// The middle of the zone, door or exit of this name, which the mind's table gave under `key`.
    pub fn place(&self, key: &str, name: &str) -> Result<Place, Misfit> {
        let names = self.places.iter().map(|(name, _)| name.as_str());
        among(key, "zone, door or exit", name, names).map(|index| self.places[index].1)
    }

    fn read<T: DeserializeOwned + Default, U>(
        &self,
        table: &str,
        entries: &[CastEntry],
        mut check: impl FnMut(T) -> Result<U, Misfit>,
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
