//! Events and commands by number. Numbers are never reused, and spent commands are let go.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;
use std::sync::Arc;

use crate::setup::Event;

/// Commands are not tidied until there are this many, nor again until they have doubled.
const FEW: usize = 1024;

#[derive(Clone)]
pub(crate) struct EventRegistry {
    events: Arc<[Arc<Event>]>,
    commands: BTreeMap<usize, Arc<Event>>,
    /// The number that the next command gets.
    next: usize,
    /// How many commands there may be before the spent ones are dropped.
    tidy_at: usize,
}

impl EventRegistry {
    pub fn new(events: &[Arc<Event>]) -> Self {
        Self { events: events.into(), commands: BTreeMap::new(), next: events.len(), tidy_at: FEW }
    }

    /// Adds a command, and gives its number.
    pub(super) fn push(&mut self, command: Event) -> usize {
        self.commands.insert(self.next, Arc::new(command));
        self.next += 1;
        self.next - 1
    }

    /// Now and then, drops every command that is not `in_use`.
    pub(super) fn tidy(&mut self, in_use: impl Iterator<Item = usize>) {
        if self.commands.len() >= self.tidy_at {
            let in_use: BTreeSet<usize> = in_use.collect();
            self.commands.retain(|number, _| in_use.contains(number));
            self.tidy_at = FEW.max(2 * self.commands.len());
        }
    }
}

impl Index<usize> for EventRegistry {
    type Output = Arc<Event>;

    fn index(&self, number: usize) -> &Arc<Event> {
        self.events.get(number).unwrap_or_else(|| &self.commands[&number])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::setup::{Effect, Onset, Trigger};

    #[test]
    fn only_the_commands_in_use_are_kept() {
        let named = |number: usize| Event {
            note: String::new(),
            name: number.to_string(),
            kind: "alarm".into(),
            trigger: Trigger { start: Onset::At(0.0), when: None, every: None, times: 1 },
            effect: Effect::Alarm,
            mind: Default::default(),
        };
        let mut events = EventRegistry::new(&[Arc::new(named(0))]);
        for number in 1..10 * FEW {
            events.tidy([7].into_iter());
            assert_eq!(events.push(named(number)), number);
            assert!(events.commands.len() <= FEW);
        }
        assert_eq!([&events[0].name, &events[7].name], ["0", "7"]);
    }
}
