//! Everyone's minds, run under an architecture. This is the one place where the two meet.

mod holds;
mod population;

use std::any::Any;

use crate::architecture::Wiring;
use crate::architecture::routing::Channels;
use crate::crowd::columns::{Scratch, Slot, reorder};
use crate::groups::{Groups, Shift};
use crate::mind::{Company, Profile};
use crate::perception::Senses;
use crate::terms::{Act, Emotions, Expression, Intent, Stimulus};
pub(crate) use holds::{HoldFor, Holds};
pub(crate) use population::Population;

/// The columns of one mind, whatever its types. Each call is one phase over everybody, so the mind
/// is chosen once a phase and never for a person.
pub(crate) trait Minds: Any + Send + Sync {
    /// Runs the appraisal systems that the wiring leaves running. Gives their number, and how many
    /// neighbours' states they read.
    fn appraise(&mut self, senses: Senses, company: &Company, channels: &Channels) -> (u64, u64);
    /// Gives the number of messages.
    fn route(&mut self, channels: &Channels) -> u64;
    /// Gives the number of state updates.
    fn maintain(&mut self, channels: &Channels, holds: &Holds) -> u64;
    fn behave(&self, company: &Company, intents: &mut [Intent], next: &mut Showing);
    /// Takes the coming appraisals apart, on copies of the memories.
    fn probe(&self, senses: Senses, company: &Company, channels: &Channels) -> Vec<Probe>;

    /// Applies a regrouping's joinings and leavings.
    fn follow(&mut self, wiring: Wiring, groups: &Groups, shifts: &[Shift]);
    fn rewire(&mut self, wiring: Wiring, groups: &Groups);
    /// Sets some people's feeling. Those who share a state with others move it by their share.
    fn set(&mut self, feelings: &[(Slot, Emotions)], wiring: Wiring, groups: &Groups);

    /// What each slot feels.
    fn felt(&self) -> &[Emotions];
    fn state(&self, slot: usize) -> &[f32];
    fn describe(&self, slot: usize) -> Vec<(String, String)>;

    fn push(&mut self, profile: &Profile, feeling: Emotions);
    fn reorder(&mut self, order: &[Slot]);
    /// The bytes that a copy takes, not counting what memories keep on the heap.
    fn bytes(&self) -> usize;
    fn duplicate(&self) -> Box<dyn Minds>;
}

impl Clone for Box<dyn Minds> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

/// How much each thing that one person perceives would raise each emotion on one tick.
#[derive(Default)]
pub(crate) struct Probe {
    /// What the person would feel after the tick, if its maintenance received nothing.
    pub idle: Emotions,
    /// What appraisal gives when nothing is perceived.
    pub unprompted: Emotions,
    pub ambience: Emotions,
    pub stimuli: Vec<(Stimulus, Emotions)>,
}

/// What others can see of each slot.
#[derive(Clone, Default)]
pub(crate) struct Showing {
    pub expressions: Vec<Expression>,
    pub acts: Vec<Option<Act>>,
}

/// What behaviour last gave, by slot.
#[derive(Clone, Default)]
pub(crate) struct Conduct {
    pub intents: Vec<Intent>,
    pub showing: Showing,
    /// Behaviour reads the old showing while it writes the new one here.
    pub next: Scratch<Showing>,
}

impl Conduct {
    pub fn push(&mut self, feeling: Emotions) {
        self.intents.push(Intent::CALM);
        self.showing.expressions.push(Expression::new(feeling, 1.0));
        self.showing.acts.push(None);
    }

    pub fn reorder(&mut self, order: &[Slot]) {
        reorder(&mut self.intents, order);
        reorder(&mut self.showing.expressions, order);
        reorder(&mut self.showing.acts, order);
    }
}
