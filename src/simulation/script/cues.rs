//! Events and commands by number. Numbers are never reused, and spent commands are let go.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;
use std::sync::Arc;

use super::Cue;

/// Commands are not tidied until there are this many, nor again until they have doubled.
const FEW: usize = 1024;

#[derive(Clone)]
pub(crate) struct Cues {
    events: Arc<[Arc<Cue>]>,
    commands: BTreeMap<usize, Arc<Cue>>,
    next: usize,
    tidy_at: usize,
}

impl Cues {
    pub fn new(events: &[Arc<Cue>]) -> Self {
        Self { events: events.into(), commands: BTreeMap::new(), next: events.len(), tidy_at: FEW }
    }

    /// Adds a command, and gives its number.
    pub(super) fn push(&mut self, command: Cue) -> usize {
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

impl Index<usize> for Cues {
    type Output = Arc<Cue>;

    fn index(&self, number: usize) -> &Arc<Cue> {
        self.events.get(number).unwrap_or_else(|| &self.commands[&number])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simulation::script::{Effect, Onset, Trigger};

    #[test]
    fn only_the_commands_in_use_are_kept() {
        let named = |number: usize| Cue {
            name: number.to_string(),
            kind: "alarm".into(),
            trigger: Trigger { start: Onset::At(0.0), when: None, every: None, times: 1 },
            effect: Effect::Alarm,
            mind: Default::default(),
        };
        let mut cues = Cues::new(&[Arc::new(named(0))]);
        for number in 1..10 * FEW {
            cues.tidy([7].into_iter());
            assert_eq!(cues.push(named(number)), number);
            assert!(cues.commands.len() <= FEW);
        }
        assert_eq!([&cues[0].name, &cues[7].name], ["0", "7"]);
    }
}
