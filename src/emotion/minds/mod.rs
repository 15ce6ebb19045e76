//! How one person feels: three systems (appraisal, maintenance, behaviour) over three types (vector,
//! traits, memory). A mind never learns which architecture runs it.
//!
//! To add a mind of your own, implement [`Mind`] and hand it to
//! [`Scene::with_mind`](crate::Scene::with_mind). It then runs under every architecture.

mod affect;
mod cast;
mod context;
mod disposition;
pub mod everyday;
mod four_axis;
mod nodes;
mod occ;
mod pad;
mod recollection;
mod sentiment;
mod tendency;

pub(crate) use cast::CastEntry;
pub use cast::{Cast, Misfit};
pub(crate) use context::{CrowdState, SLOW_TICK};
pub use context::{Moment, Neighbour, Perception, Profile, Response, Situation, Temperament};
pub(crate) use {
    four_axis::FourAxis, occ::Occ, pad::Pad, sentiment::Sentiment, tendency::Tendency,
};

pub use crate::emotion::perception::Ambience;
pub use crate::terms::{
    Act, ActKind, Chance, CrowdId, Expression, Intent, Origin, Place, Reading, Stimulus,
    StimulusKind, Vector,
};
use crate::terms::{Emotions, PersonId};

/// A model of one person's emotion, after Broekens, Netten and DeGroot, "Consistent Dynamic-Group
/// Emotions for Virtual Agents". The three systems are pure functions: `self` holds only what the
/// scene set.
pub trait Mind: Sized + Send + Sync + 'static {
    /// Its name in scenes and outputs.
    const NAME: &'static str;
    /// One line on what it is.
    const SUMMARY: &'static str;
    /// The acts of its own that scenes and commands may name. If there are none, whatever acts its
    /// behaviour gives may go unperceived.
    const ACTS: &'static [ActKind] = &[];
    /// Whether it calls `neighbours`. If not, they are sought only when the architecture needs them.
    const READS_NEIGHBOURS: bool = false;
    /// Whether someone at rest stays so while it perceives nothing, its neighbours show nothing, and it
    /// [is idle](Mind::is_idle). Its appraisal and maintenance are then not called, under any architecture.
    const SLEEPS: bool = false;
    /// What an explanation blames for a feeling that appraisal gives with nothing perceived.
    const MEMORIES: &'static str = "a memory";

    /// An appraisal, or a state measured from rest. This is all that architectures share.
    type Vector: Vector;
    /// What never changes in a person.
    type Traits: Clone + Send + Sync;
    /// Whatever concerns one particular person or thing. Only appraisal writes it, and it is never
    /// merged. Keep it bounded.
    type Memory: Clone + Send + Sync;

    /// Reads this mind's own tables of the scene.
    fn new(cast: &Cast) -> Result<Self, Misfit>;

    /// Makes a person.
    fn person(&self, profile: &Profile) -> (Self::Traits, Self::Memory);

    /// Appraisal: the change of feeling that this tick's perception calls for; zero when nothing
    /// happened. It must not shrink as the feeling grows, or a frightened leader would stop passing
    /// anything on: saturation belongs to maintenance.
    fn appraise(
        &self,
        seen: &Perception,
        traits: &Self::Traits,
        state: Self::Vector,
        memory: &mut Self::Memory,
    ) -> Self::Vector;

    /// Whether an appraisal with nothing perceived would give zero now, and leave the memory as good as
    /// it was. An architecture with `idle = "skipped"` then spares it.
    fn is_idle(&self, _: &Moment, _: &Self::Traits, _: &Self::Memory) -> bool {
        false
    }

    /// Maintenance: the next state, given the appraisals routed to it. It reads no memory, so that a
    /// group can run it.
    fn maintain(
        &self,
        state: Self::Vector,
        appraisal: Self::Vector,
        temperament: Temperament,
    ) -> Self::Vector;

    /// Behaviour: what to do and show.
    fn behave(
        &self,
        situation: &Situation,
        traits: &Self::Traits,
        state: Self::Vector,
        memory: &Self::Memory,
    ) -> Response;

    /// A state in everyday terms, each from 0 to 1.
    fn emotions(&self, state: Self::Vector) -> Emotions;

    /// The state that reads back as `emotions`: exactly for one emotion, roughly for a mixture.
    fn vector(&self, emotions: Emotions) -> Self::Vector;

    /// The nearest state that makes sense, after a held crowd was shifted.
    fn limit(&self, state: Self::Vector) -> Self::Vector;

    /// How far a person feels with one of its neighbours, from 0 to 1: the neighbour's weight in the
    /// [`Ambience`]. It is not asked about opponents, with whom nobody feels.
    fn sympathy(&self, _: &Self::Traits, _: &Self::Memory, _other: PersonId, _: CrowdId) -> f32 {
        1.0
    }

    /// Whether a person in this state can do an act. One that it cannot do does not happen, whether
    /// its own behaviour, the scene or a command calls for it.
    fn can_do(&self, _: &ActKind, _: &Self::Traits, _state: Self::Vector) -> bool {
        true
    }

    /// A person's inner life as labels and values, for someone who inspects it. Implement this or
    /// [`Mind::readings`].
    fn describe(
        &self,
        _: &Self::Traits,
        _state: Self::Vector,
        _: &Self::Memory,
    ) -> Vec<(String, String)> {
        Vec::new()
    }

    /// The same with each amount as a number, which recordings and Python then have too.
    fn readings(
        &self,
        traits: &Self::Traits,
        state: Self::Vector,
        memory: &Self::Memory,
    ) -> Vec<Reading> {
        let lines = self.describe(traits, state, memory).into_iter();
        lines.map(|(name, text)| Reading::words(name, text)).collect()
    }
}
