//! What one person's maintenance receives, as a sum of named terms. It runs routing's own rules, so
//! an explanation cannot differ from what happened.

use super::routing::{Channels, Link, Message, Senders};

/// Whose vector a term stands for, by slot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sender {
    Appraisal(usize),
    State(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Term {
    pub sender: Sender,
    pub weight: f32,
    /// The first link along which it left its sender, if it passed along any.
    pub link: Option<Link>,
}

struct Sum(Vec<Term>);

impl Sum {
    fn of(sender: Sender) -> Self {
        Self(vec![Term { sender, weight: 1.0, link: None }])
    }
}

impl Message for Sum {
    const NOTHING: Self = Self(Vec::new());

    fn add(mut self, other: Self, factor: f32) -> Self {
        let scaled = other.0.into_iter().map(|term| Term { weight: term.weight * factor, ..term });
        self.0.extend(scaled.filter(|term| term.weight != 0.0));
        self
    }

    fn over(mut self, link: Link) -> Self {
        self.0.iter_mut().for_each(|term| term.link = term.link.or(Some(link)));
        self
    }

    fn average(sums: impl ExactSizeIterator<Item = Self>) -> Self {
        let share = 1.0 / sums.len() as f32;
        sums.fold(Self::NOTHING, |total, sum| total.add(sum, share))
    }
}

impl Senders<Sum> for Channels<'_> {
    fn appraisal(&self, slot: usize) -> Sum {
        Sum::of(Sender::Appraisal(slot))
    }

    fn state(&self, slot: usize) -> Sum {
        Sum::of(Sender::State(slot))
    }

    fn mean_state(&self, row: usize) -> Sum {
        let members = self.groups.table()[row].members.iter();
        Sum::average(members.map(|&member| self.state(member as usize)))
    }
}

impl Channels<'_> {
    /// All that reaches the state of `slot` on this tick.
    pub fn trace(&self, slot: usize) -> Vec<Term> {
        let say = |slot: usize| self.person_receives(slot, self, self.pull()).0;
        match self.shared_group(slot) {
            Some(group) => self.group_receives(group, say).0.0,
            None => say(slot).0,
        }
    }
}
