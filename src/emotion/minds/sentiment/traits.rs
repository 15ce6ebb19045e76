//! What never changes in a person of the Mind Module.

use super::acts::Spellbook;
use super::network::NODES;
use crate::emotion::minds::disposition::Disposition;

#[derive(Clone, Copy)]
pub(crate) struct Traits {
    pub(super) crowd: usize,
    pub(super) disposition: Disposition,
    /// What the facets make of each emotion. They never change, so they are summed once.
    pub(super) gains: [f32; NODES],
    pub(super) spells: Spellbook,
    /// Seconds by which its acts come early, so that a crowd does not act in unison.
    pub(super) acts_early: f32,
}
