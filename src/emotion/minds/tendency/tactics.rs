//! The rules of the duel: which act two tendencies make, whether a blow lands, and what its result
//! makes each side feel. The tendencies are the paper's; the numbers are our choice.

use serde::Deserialize;

use crate::emotion::minds::nodes::{Families, named};
use crate::terms::StimulusKind::{Delight, Loss, Provocation, Reassurance, Threat};
use crate::terms::{ActKind, Emotion, Emotions};
use Feeling::*;

named! {
    /// The six emotions of FantasyA.
    Feeling {
        Anger = "anger", Fear = "fear", Surprise = "surprise",
        Gloating = "gloating", Sadness = "sadness", Happiness = "happiness",
    }
}

pub(super) const FEELINGS: usize = Feeling::ALL.len();
pub(super) type State = [f32; FEELINGS];

pub(super) const FAMILIES: Families<Feeling> = Families([
    &[(Fear, 1.0), (Surprise, 0.3)],
    &[(Anger, 1.0)],
    &[(Happiness, 1.0), (Gloating, 0.7)],
    &[(Sadness, 1.0)],
]);

/// An emotion fainter than this gives no tendency.
const STIRRED: f32 = 0.1;
/// What a result adds to an emotion when the act was the expected one, and when it was not.
const SHARP: f32 = 0.4;
const MILD: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Leaning {
    Offensive,
    Defensive,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Temper {
    /// Defends when it foresees an attack, and otherwise attacks.
    Cautious,
    /// Meets an attack with an attack.
    Aggressive,
}

named! {
    /// The strong and the weak offensive act, then the weak and the strong defensive one.
    Move { Charge = "charge", Taunt = "taunt", Hold = "hold", FallBack = "fall-back" }
}

pub(super) const ACTS: &[ActKind] = &[
    ActKind::new(Move::NAMES[0], Threat),
    ActKind::new(Move::NAMES[1], Provocation),
    ActKind::new(Move::NAMES[2], Reassurance),
    ActKind::new(Move::NAMES[3], Reassurance),
];

/// How a blow is answered, so that both sides know its result. Only behaviour does these.
pub(super) const FLINCH: ActKind = ActKind::new("flinch", Delight);
pub(super) const PARRY: ActKind = ActKind::new("parry", Loss);
pub(super) const YIELD: ActKind = ActKind::new("yield", Delight);

impl Feeling {
    pub fn leaning(self) -> Leaning {
        match self {
            Anger | Gloating | Happiness => Leaning::Offensive,
            Fear | Surprise | Sadness => Leaning::Defensive,
        }
    }
}

/// The tendency of the strongest emotion. It is also the kind of act that the person expects to do.
pub(super) fn leaning(state: &State) -> Option<Leaning> {
    let stronger =
        |best: Feeling, next: Feeling| if state[next] > state[best] { next } else { best };
    let strongest = Feeling::ALL.into_iter().fold(Anger, stronger);
    (state[strongest] >= STIRRED).then(|| strongest.leaning())
}

/// What an opponent who shows this is about to do, if it is like oneself.
pub(super) fn foreseen(shown: Emotions) -> Option<Leaning> {
    let attacks = matches!(shown.strongest(), Emotion::Anger | Emotion::Joy);
    (shown.intensity() >= STIRRED).then_some(if attacks {
        Leaning::Offensive
    } else {
        Leaning::Defensive
    })
}

impl Temper {
    /// The tendency that the opponent's emotion gives.
    pub fn answer(self, foreseen: Option<Leaning>) -> Leaning {
        match (self, foreseen) {
            (Self::Cautious, Some(Leaning::Offensive)) => Leaning::Defensive,
            _ => Leaning::Offensive,
        }
    }

    /// What the result of one's own act makes one feel, and how much.
    pub fn reaction(self, own: Leaning, succeeded: bool, was_expected: bool) -> (Feeling, f32) {
        let feeling = match (succeeded, was_expected, own, self) {
            (true, true, Leaning::Offensive, _) | (true, true, _, Self::Aggressive) => Gloating,
            (true, ..) => Happiness,
            (false, false, ..) => Surprise,
            (false, true, Leaning::Defensive, _) => Fear,
            (false, true, Leaning::Offensive, Self::Aggressive) => Anger,
            (false, true, Leaning::Offensive, Self::Cautious) => Sadness,
        };
        (feeling, if was_expected { SHARP } else { MILD })
    }

    /// What a blow that lands with no guard up makes one feel, and how much.
    pub fn struck(self, blow: Move) -> (Feeling, f32) {
        match (blow, self) {
            (Move::Charge, Self::Cautious) => (Fear, SHARP),
            (Move::Charge, Self::Aggressive) => (Anger, SHARP),
            _ => (Anger, MILD),
        }
    }
}

impl Move {
    /// Like tendencies give a strong act; unlike ones either weak act, as `toss` (0 to 1) falls.
    pub fn choose(own: Leaning, answer: Leaning, toss: f32) -> Self {
        match (own, answer) {
            (Leaning::Offensive, Leaning::Offensive) => Self::Charge,
            (Leaning::Defensive, Leaning::Defensive) => Self::FallBack,
            _ if toss < 0.5 => Self::Taunt,
            _ => Self::Hold,
        }
    }

    pub fn of(act: &ActKind) -> Option<Self> {
        Self::ALL.into_iter().find(|own| own.act() == act)
    }

    pub fn act(self) -> &'static ActKind {
        &ACTS[self as usize]
    }

    pub fn leaning(self) -> Leaning {
        match self {
            Self::Charge | Self::Taunt => Leaning::Offensive,
            Self::Hold | Self::FallBack => Leaning::Defensive,
        }
    }

    /// The chance that this blow lands on someone whose own last act was `met`.
    pub fn lands(self, met: Option<Self>) -> f32 {
        let guard = met.map_or(0.0, |met| [0.0, 0.0, 0.25, 0.5][met]);
        [0.9, 0.75, 0.0, 0.0][self] - guard
    }

    /// The damage that it does when it lands, where 1 ends a bout.
    pub fn harm(self) -> f32 {
        [0.2, 0.05, 0.0, 0.0][self]
    }

    /// The damage that doing it mends.
    pub fn healing(self) -> f32 {
        [0.0, 0.0, 0.02, 0.05][self]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn feeling(which: Feeling) -> State {
        let mut state = [0.0; 6];
        state[which] = 0.8;
        state
    }

    #[test]
    fn every_pair_of_emotions_gives_the_papers_act() {
        let is_offensive = |which| [Anger, Gloating, Happiness].contains(&which);
        for (own, theirs) in Feeling::ALL.into_iter().flat_map(|a| Feeling::ALL.map(|b| (a, b))) {
            let acts = |temper: Temper| {
                let answer = temper.answer(foreseen(FAMILIES.read(&feeling(theirs))));
                [0.2, 0.7].map(|toss| Move::choose(leaning(&feeling(own)).unwrap(), answer, toss))
            };
            let weak = [Move::Taunt, Move::Hold];
            let (cautious, aggressive) = match (is_offensive(own), is_offensive(theirs)) {
                (true, true) => (weak, [Move::Charge; 2]),
                (true, false) => ([Move::Charge; 2], [Move::Charge; 2]),
                (false, true) => ([Move::FallBack; 2], weak),
                (false, false) => (weak, weak),
            };
            assert_eq!(acts(Temper::Cautious), cautious, "{own:?} against {theirs:?}");
            assert_eq!(acts(Temper::Aggressive), aggressive, "{own:?} against {theirs:?}");
        }
    }

    #[test]
    fn a_result_is_felt_more_sharply_when_the_act_was_the_expected_one() {
        for temper in [Temper::Cautious, Temper::Aggressive] {
            for own in [Leaning::Offensive, Leaning::Defensive] {
                for succeeded in [true, false] {
                    let felt = |was_expected| temper.reaction(own, succeeded, was_expected).1;
                    assert!(felt(true) > felt(false));
                }
            }
            let success = |was_expected| temper.reaction(Leaning::Offensive, true, was_expected).0;
            assert_eq!([success(true), success(false)], [Gloating, Happiness]);
        }
    }
}
