//! Looks up what events and objectives name, in a time that does not grow with the scene.

use std::collections::BTreeMap;

use super::values::find;
use crate::scene::format::EventTable;
use crate::setup::Setup;
use crate::terms::{ActKind, CrowdId, Fault, unknown};

pub(super) struct Names<'a> {
    pub setup: &'a Setup,
    /// In the scene's order.
    pub crowds: Vec<&'a str>,
    by_crowd: BTreeMap<&'a str, CrowdId>,
    /// None for a name that several events have.
    by_event: BTreeMap<&'a str, Option<usize>>,
}

impl<'a> Names<'a> {
    pub fn new(setup: &'a Setup, events: &'a [EventTable]) -> Self {
        let crowds: Vec<&str> = setup.crowds.iter().map(|crowd| crowd.name.as_str()).collect();
        let mut by_event = BTreeMap::new();
        for (index, event) in events.iter().enumerate() {
            if let Some(name) = event.name.as_deref().filter(|name| !name.is_empty()) {
                by_event.entry(name).and_modify(|first| *first = None).or_insert(Some(index));
            }
        }
        Self { setup, by_crowd: crowds.iter().copied().zip(0..).collect(), crowds, by_event }
    }

    pub fn crowd(&self, key: &str, name: &str) -> Result<CrowdId, Fault> {
        let missing = || unknown(key, "crowd", name, self.crowds.iter().copied());
        self.by_crowd.get(name).copied().ok_or_else(missing)
    }

    pub fn event(&self, key: &str, name: &str) -> Result<usize, Fault> {
        let missing = || unknown(key, "event", name, self.by_event.keys().copied());
        self.by_event.get(name).ok_or_else(missing)?.ok_or_else(|| {
            Fault::new(key, format!("more than one event is called `{name}`")).remedy("rename one")
        })
    }

    pub fn zone(&self, name: &str) -> Result<usize, Fault> {
        find("zone", "zone", name, self.setup.zones.iter().map(|zone| zone.name.as_str()))
    }

    pub fn act(&self, name: &str) -> Result<&'static ActKind, Fault> {
        let acts = self.setup.acts.iter().copied();
        let act = acts.clone().find(|act| act.name == name);
        act.ok_or_else(|| unknown("act", "act", name, acts.map(|act| act.name)))
    }
}
