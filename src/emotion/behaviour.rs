//! What the behaviour systems last gave: an intent for navigation, and a face and an act for others.

use super::manner::Manner;
use crate::people::Reordering;
use crate::people::columns::{Scratch, columns, reorder};
use crate::terms::{Act, Emotions, Expression, Intent};

columns! {
    /// What others can see of each slot.
    pub(crate) struct Shown of ShownRow {
        pub expressions: Expression,
        pub acts: Option<Act>,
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
        self.shown.push(ShownRow { expressions: expression, acts: None });
    }

    /// Changes a face between ticks, or neighbours would catch the old feeling from it once more.
    pub(super) fn show_at_once(&mut self, slot: usize, emotions: Emotions) {
        let face = &mut self.shown.expressions[slot];
        *face = self.manners[slot].show(Expression { emotions, ..*face });
    }

    pub(super) fn reorder(&mut self, order: &Reordering) {
        reorder(&mut self.manners, &order.old);
        reorder(&mut self.intents, &order.old);
        self.shown.reorder(order);
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.manners[..]) + size_of_val(&self.intents[..]) + self.shown.bytes()
    }
}
