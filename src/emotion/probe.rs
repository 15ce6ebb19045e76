//! One person's tick taken apart, for explanations.

use super::perception::Face;
use super::perception::panic::Evidence;
use crate::terms::{Emotions, Stimulus};

/// How much each thing that one person perceives would change each emotion on one tick.
#[derive(Default)]
pub(crate) struct Probe {
    /// What the person would feel after the tick, if its feeling only faded.
    pub idle: Emotions,
    /// The change from a joining or leaving that is still blending in.
    pub blending: Emotions,
    /// The change that appraisal gives when nothing is perceived.
    pub unprompted: Emotions,
    /// The change from moving towards the neighbours' feeling.
    pub caught: Emotions,
    /// The fear from taking their fright as evidence of a threat.
    pub panic: f32,
    pub evidence: Evidence,
    /// The neighbours in view.
    pub faces: Vec<Face>,
    pub stimuli: Vec<StimulusEffect>,
}

/// What the appraisal of one stimulus would do to whoever receives it.
pub(crate) struct StimulusEffect {
    pub stimulus: Stimulus,
    /// The feeling that it raises from rest.
    pub raises: Emotions,
    /// The share of a full fear that it takes away.
    pub soothes: f32,
}
