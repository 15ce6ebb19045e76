//! What a person perceives of one thing in the world.

use super::{ActKind, CrowdId, Expression, PersonId, Place, StimulusKind};

/// Why there is a stimulus.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Origin {
    /// The scene's event with this index; commands are numbered on from the scene's own.
    Event(u32),
    /// The scene's hazard with this index.
    Hazard(u32),
    /// Being pressed by the crowd.
    Crush,
    /// A steward or an agitator, by being near.
    Role,
    /// The nearest member of a side that the person opposes.
    Opponent,
    /// An act that someone's own behaviour chose.
    Act,
    /// What such an act has left behind.
    Manifestation,
    /// An attacker, by being in sight.
    Attacker,
    /// Having waited for longer than the person's patience.
    Waiting,
}

/// One thing that one person perceives on one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stimulus {
    /// What it means.
    pub kind: StimulusKind,
    /// Its intensity, faded by distance. 1 is a full event.
    pub strength: f32,
    /// Why it is there.
    pub origin: Origin,
    /// Where it comes from, unless it is everywhere.
    pub place: Option<Place>,
    /// Who gets the blame or the thanks, and their crowd.
    pub by: Option<(PersonId, CrowdId)>,
    /// What that person shows.
    pub shown: Expression,
    /// What that person is doing, if the stimulus is an act.
    pub act: Option<&'static ActKind>,
    /// A third person whom that act concerns.
    pub about: Option<PersonId>,
}

impl Stimulus {
    /// A stimulus from no place and nobody.
    pub(crate) fn new(kind: StimulusKind, strength: f32, origin: Origin) -> Self {
        Self {
            kind,
            strength,
            origin,
            place: None,
            by: None,
            shown: Expression::default(),
            act: None,
            about: None,
        }
    }

    /// How much of it is taken in on a tick of so many seconds, in seconds of a full event. An act
    /// that behaviour chose is perceived on one tick alone, and counts as a second at any step.
    #[inline]
    pub fn dose(&self, seconds: f32) -> f32 {
        self.strength * if self.origin == Origin::Act { 1.0 } else { seconds }
    }
}
