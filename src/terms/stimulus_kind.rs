//! The everyday meanings that every mind understands.

use super::Emotion;

/// What a stimulus means, in everyday terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StimulusKind {
    /// Evokes fear.
    Threat,
    /// Evokes anger.
    Provocation,
    /// Evokes joy.
    Delight,
    /// Evokes sadness.
    Loss,
    /// Soothes fear and anger: a steward, or the all-clear.
    Reassurance,
}

impl StimulusKind {
    /// The emotion that it raises, if it raises one.
    pub fn evokes(self) -> Option<Emotion> {
        match self {
            Self::Threat => Some(Emotion::Fear),
            Self::Provocation => Some(Emotion::Anger),
            Self::Delight => Some(Emotion::Joy),
            Self::Loss => Some(Emotion::Sadness),
            Self::Reassurance => None,
        }
    }
}
