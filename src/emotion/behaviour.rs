//! What the behaviour systems last gave: an intent for navigation, and a face and an act for others.

use super::manner::Manner;
use crate::people::Reordering;
use crate::people::columns::{Scratch, reorder};
use crate::terms::{Act, Emotions, Expression, Intent};

/// What others can see of each slot.
#[derive(Clone, Default)]
pub(crate) struct Shown {
    pub expressions: Vec<Expression>,
    pub acts: Acts,
}

/// What each slot does to others. It may end after the last who does anything, and most often is empty.
#[derive(Clone, Default)]
pub(crate) struct Acts(Vec<Option<Act>>);

impl Acts {
    #[inline]
    pub fn of(&self, slot: usize) -> Option<Act> {
        *self.0.get(slot)?
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Replaces all by these, whose slots rise.
    pub(super) fn set(&mut self, done: impl Iterator<Item = (usize, Act)>) {
        self.0.clear();
        for (slot, act) in done {
            self.0.resize(slot, None);
            self.0.push(Some(act));
        }
    }

    fn reorder(&mut self, order: &Reordering) {
        if !self.is_empty() {
            self.0.resize(order.new.len(), None);
            reorder(&mut self.0, &order.old);
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Behaviour {
    pub manners: Vec<Manner>,
    pub intents: Vec<Intent>,
    pub shown: Shown,
    /// Behaviour reads what was shown while it writes what will be here.
    pub(super) next: Scratch<Shown>,
}

impl Behaviour {
    pub(super) fn add(&mut self, feeling: Emotions, manner: Manner) {
        let expression = manner.show(Expression::new(feeling, 1.0));
        self.manners.push(manner);
        self.intents.push(Intent::CALM);
        self.shown.expressions.push(expression);
    }

    /// Changes a face between ticks, or neighbours would catch the old feeling from it once more.
    pub(super) fn show_at_once(&mut self, slot: usize, emotions: Emotions) {
        let face = &mut self.shown.expressions[slot];
        *face = self.manners[slot].show(Expression { emotions, ..*face });
    }

    pub(super) fn reorder(&mut self, order: &Reordering) {
        reorder(&mut self.manners, &order.old);
        reorder(&mut self.intents, &order.old);
        reorder(&mut self.shown.expressions, &order.old);
        self.shown.acts.reorder(order);
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.manners[..])
            + size_of_val(&self.intents[..])
            + size_of_val(&self.shown.expressions[..])
            + size_of_val(&self.shown.acts.0[..])
    }
}
