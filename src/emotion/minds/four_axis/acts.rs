//! What the trainee can do to a person, and what people tell each other of it. The four approaches
//! are the paper's; their sizes are our choice.

use super::axes::{Axis, Levels};
use crate::emotion::minds::nodes::named;
use crate::terms::StimulusKind::{Delight, Loss, Provocation, Reassurance, Threat};
use crate::terms::{ActKind, Vector};

named! {
    /// A way to win someone over.
    Approach { Charm = "charm", Intimidate = "intimidate", Befriend = "befriend", Impress = "impress" }
}

/// The two things that can be asked of a person.
pub(super) const ASK_TO_LEAVE: ActKind = ActKind::new("ask-to-leave", Reassurance);
pub(super) const ASK_TO_FOLLOW: ActKind = ActKind::new("ask-to-follow", Reassurance);

pub(super) const ACTS: &[ActKind] = &[
    ActKind::new(Approach::NAMES[0], Delight),
    ActKind::new(Approach::NAMES[1], Threat),
    ActKind::new(Approach::NAMES[2], Reassurance),
    ActKind::new(Approach::NAMES[3], Delight),
    ASK_TO_LEAVE,
    ASK_TO_FOLLOW,
];

/// Talk of the trainee, for each axis's lower and upper end. Only behaviour does these.
static TALK: [[ActKind; 2]; 4] = [
    [ActKind::new("excuse", Reassurance), ActKind::new("complain", Provocation)],
    [ActKind::new("scoff", Reassurance), ActKind::new("warn", Threat)],
    [ActKind::new("malign", Provocation), ActKind::new("praise", Delight)],
    [ActKind::new("lament", Loss), ActKind::new("enthuse", Delight)],
];

/// How a person takes an approach.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Taste {
    /// It works twice as well as on someone indifferent.
    Likes,
    Indifferent,
    /// It backfires.
    Dislikes,
}

impl Approach {
    pub fn of(act: &ActKind) -> Option<Self> {
        Self::ALL.into_iter().find(|&approach| *act == ACTS[approach as usize])
    }

    /// The change of anger, fear, relation and happiness from the mildest of its three strengths.
    pub fn effect(self, taste: Taste) -> Levels {
        let (liked, disliked): (Levels, Levels) = match self {
            Self::Charm => ([-0.1, 0.0, 0.1, 0.3], [0.15, 0.0, -0.1, -0.1]),
            Self::Intimidate => ([0.0, 0.3, -0.1, -0.05], [0.3, 0.05, -0.2, -0.1]),
            Self::Befriend => ([-0.1, -0.1, 0.3, 0.1], [0.05, 0.0, -0.1, 0.0]),
            Self::Impress => ([0.0, 0.05, 0.2, 0.15], [0.1, -0.05, -0.1, -0.05]),
        };
        match taste {
            Taste::Likes => liked,
            Taste::Indifferent => liked.times(0.5),
            Taste::Dislikes => disliked,
        }
    }
}

/// The act that tells of a level on an axis.
pub(super) fn telling(axis: Axis, level: f32) -> &'static ActKind {
    &TALK[axis][usize::from(level > 0.0)]
}

/// The axis that an act tells of, and the sign of the level.
pub(super) fn told(act: &ActKind) -> Option<(Axis, f32)> {
    let ends = Axis::ALL.into_iter().flat_map(|axis| [(axis, -1.0), (axis, 1.0)]);
    ends.into_iter().find(|&(axis, sign)| telling(axis, sign) == act)
}
