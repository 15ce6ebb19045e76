//! The phases of an emotion tick, over everyone's minds, whichever mind it is.

use std::ops::Range;

use super::architecture::routing::Channels;
use super::behaviour::Shown;
use super::holds::Holds;
use super::minds::{CrowdState, Profile};
use super::perception::{Faces, Percepts, Senses};
use super::probe::Probe;
use crate::groups::{Groups, MembershipChange};
use crate::people::Reordering;
use crate::people::columns::Slot;
use crate::setup::Wiring;
use crate::terms::{ActKind, Emotions, Intent, Reading};

/// All that appraisal reads on one tick.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub senses: Senses<'a>,
    pub faces: Faces<'a>,
    pub crowd_state: CrowdState<'a>,
}

/// The columns of one mind, whatever its types. Each call is one phase over everybody, so the mind
/// is chosen once a phase and never for a person.
pub(crate) trait Minds: Send + Sync {
    /// Runs the appraisal systems that the wiring leaves running. Gives their number, and how many
    /// neighbours' states they read. `kept` has a place for each batch's percepts, if they are to be
    /// kept; those that are whole are used as they are.
    fn appraise(
        &mut self,
        around: &Surroundings,
        channels: &Channels,
        kept: &mut [Option<Percepts>],
    ) -> (u64, u64);
    /// Gives the number of messages.
    fn route(&mut self, channels: &Channels) -> u64;
    /// `caught` is each slot's change by a contagion model, or empty. Gives the number of state updates.
    fn maintain(&mut self, channels: &Channels, caught: &[Emotions], holds: &Holds) -> u64;
    /// `felt` is what each slot feels, with any overlay.
    fn behave(
        &self,
        crowd_state: &CrowdState,
        felt: &[Emotions],
        intents: &mut [Intent],
        next: &mut Shown,
    );
    /// Takes the coming appraisals of a run of slots apart, on copies of the memories.
    fn probe(&self, slots: Range<usize>, around: &Surroundings, channels: &Channels) -> Vec<Probe>;

    /// Applies a regrouping's joinings and leavings.
    fn follow(&mut self, wiring: Wiring, groups: &Groups, changes: &[MembershipChange]);
    fn rewire(&mut self, wiring: Wiring, groups: &Groups);
    /// Sets some people's feeling. Those who share a state with others move it by their share.
    fn set(&mut self, feelings: &[(Slot, Emotions)], wiring: Wiring, groups: &Groups);

    /// What each slot feels by its state, with no overlay.
    fn felt(&self) -> &[Emotions];
    fn state(&self, slot: usize) -> &[f32];
    fn readings(&self, slot: usize, felt: Emotions) -> Vec<Reading>;
    /// Whether a person is in the mood for an act.
    fn can_do(&self, slot: usize, felt: Emotions, act: &ActKind) -> bool;

    fn push(&mut self, profile: &Profile, feeling: Emotions);
    fn reorder(&mut self, order: &Reordering);
    /// The bytes that a copy takes, not counting what memories keep on the heap.
    fn bytes(&self) -> usize;
    fn duplicate(&self) -> Box<dyn Minds>;
}

impl Clone for Box<dyn Minds> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}
