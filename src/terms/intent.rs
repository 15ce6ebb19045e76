//! What behaviour gives: an intent for the legs, an expression for the face, and perhaps an act.

use super::{Emotions, PersonId, Place, StimulusKind};

/// Metres within which an act is perceived, unless its event says otherwise (our choice).
pub(crate) const ACT_RADIUS: f32 = 4.0;
/// Metres within which an attacker in sight frightens, and is kept away from (our choice).
pub(crate) const ATTACKER_RADIUS: f32 = 15.0;

/// What a person is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Action {
    /// Standing, by choice.
    #[default]
    Stand,
    /// Going about its own goal.
    Walk,
    /// Running for an exit, or failing that away from the danger.
    Flee,
    /// Too frightened to move.
    Freeze,
    /// Closing in on something or someone.
    Approach,
    /// Backing away from something or someone, without giving up its goal.
    Retreat,
    /// Keeping up with a guide.
    Follow,
    /// Disabled by a hazard or a crush.
    Down,
}

impl Action {
    /// Its name in outputs.
    pub fn name(self) -> &'static str {
        match self {
            Self::Stand => "stand",
            Self::Walk => "walk",
            Self::Flee => "flee",
            Self::Freeze => "freeze",
            Self::Approach => "approach",
            Self::Retreat => "retreat",
            Self::Follow => "follow",
            Self::Down => "down",
        }
    }
}

/// How a person means to move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// [`Action::Walk`] leaves the person to its goal, which may be to stand.
    pub action: Action,
    /// What is fled, approached, followed or backed away from, if the person knows.
    pub place: Option<Place>,
    /// Speed, as a multiple of the person's calm speed.
    pub pace: f32,
    /// How hard the person pushes: 0 when calm, 1 in a panic.
    pub push: f32,
    /// The person drops its goal for the best exit, as on an alarm: until the all-clear or a new goal.
    pub evacuates: bool,
    /// See [`Intent::because`]; empty if no reason is given.
    pub(crate) motive: &'static str,
}

impl Intent {
    /// Carry on as if nothing were felt.
    pub const CALM: Self = Self::new(Action::Walk, None, 1.0, 0.0);

    /// An action towards or away from `place`.
    pub const fn new(action: Action, place: Option<Place>, pace: f32, push: f32) -> Self {
        Self { action, place, pace, push, evacuates: false, motive: "" }
    }

    /// Gives the reason that an explanation will quote, as the end of a sentence such as "It follows
    /// someone, because …". Everyday flight and confrontation need none.
    pub const fn because(self, motive: &'static str) -> Self {
        Self { motive, ..self }
    }
}

/// What others can see of a person's feeling.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Expression {
    /// The feeling shown, which need not be the one felt.
    pub emotions: Emotions,
    /// How much it stands out among others' expressions; 1 for a default person.
    pub expressiveness: f32,
}

impl Expression {
    /// Shows `emotions`.
    pub fn new(emotions: Emotions, expressiveness: f32) -> Self {
        Self { emotions, expressiveness }
    }
}

/// Something that one person can do to others.
#[derive(Debug, PartialEq)]
pub struct ActKind {
    /// Its name in scenes.
    pub name: &'static str,
    /// How a mind that does not know the act takes it. So any scene runs with any mind.
    pub taken_as: StimulusKind,
    pub(crate) manifests: bool,
    pub(crate) dispels: Option<&'static ActKind>,
    /// It tells people where to go, and no mind perceives it.
    pub(crate) is_order: bool,
}

impl ActKind {
    /// An act that is over once it is done.
    pub const fn new(name: &'static str, taken_as: StimulusKind) -> Self {
        Self { name, taken_as, manifests: false, dispels: None, is_order: false }
    }

    pub(crate) const fn order(name: &'static str) -> Self {
        Self { is_order: true, ..Self::new(name, StimulusKind::Reassurance) }
    }

    /// When behaviour does this act, it leaves a manifestation: the act goes on being perceived at
    /// that place until it is dispelled.
    pub const fn manifesting(self) -> Self {
        Self { manifests: true, ..self }
    }

    /// The act wears down the manifestations within its reach, those of `best` most.
    pub const fn dispelling(self, best: &'static ActKind) -> Self {
        Self { dispels: Some(best), ..self }
    }
}

/// An act being done. Others perceive it on the next tick, under any architecture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Act {
    /// What is done.
    pub kind: &'static ActKind,
    /// To whom; otherwise to all who are near.
    pub target: Option<PersonId>,
    /// 1 is an ordinary strength, and weighs as much as one second of a full event.
    pub strength: f32,
    /// A third person whom it concerns, as gossip does.
    pub about: Option<PersonId>,
}

impl Act {
    /// An act of ordinary strength.
    pub fn new(kind: &'static ActKind, target: Option<PersonId>) -> Self {
        Self { kind, target, strength: 1.0, about: None }
    }
}
