//! Affective actions, spells and manifestations: what each needs, and what it does to the nodes.
//!
//! Comfort, the hug, gossip, the secret, three spells and three manifestations are named in the
//! paper. The rest, and every amount, are our choice.

use super::mood::{Mood, Moods};
use super::network::{Facets, Node, Node::*};
use crate::terms::ActKind;
use crate::terms::StimulusKind::{self, Delight, Loss, Provocation, Reassurance, Threat};

/// What an act needs, and what one of ordinary strength does to someone who perceives it.
pub(super) struct Effect {
    /// The actor can do it only in these.
    moods: Moods,
    /// It fails unless the target feels this.
    pub needs: Option<Node>,
    /// It is returned.
    pub is_kindly: bool,
    pub changes: &'static [(Node, f32)],
}

const fn manifestation(name: &'static str, taken_as: StimulusKind) -> ActKind {
    ActKind::new(name, taken_as).manifesting()
}

/// What each emotion leaves when it is out of bounds, in the order of the facets of neuroticism that
/// answer to them: anxiety, anger, depression, self-consciousness, immoderation, vulnerability.
pub(super) static MANIFESTATIONS: [(Node, ActKind); 6] = [
    (Fear, manifestation("terror troll", Threat)),
    (Anger, manifestation("rage wraith", Provocation)),
    (Sadness, manifestation("sail of sorrow", Loss)),
    (Shame, manifestation("shade of shame", Loss)),
    (Guilt, manifestation("ghost of guilt", Loss)),
    (Confusion, manifestation("colossus of confusion", Threat)),
];

const fn remedy(name: &'static str, against: usize) -> ActKind {
    ActKind::new(name, Reassurance).dispelling(&MANIFESTATIONS[against].1)
}

/// Six spells against the manifestations, in their order; four spells of the other factors
/// (openness, conscientiousness, extraversion, agreeableness); then the affective actions.
pub(super) static ACTS: [ActKind; 18] = [
    remedy("soothing-hand", 0),
    remedy("cooling-rain", 1),
    remedy("ray-of-hope", 2),
    remedy("cloak-of-dignity", 3),
    remedy("clean-slate", 4),
    remedy("laser-pen-of-clarity", 5),
    ActKind::new("interest-shower", Delight),
    ActKind::new("glow-of-order", Delight),
    ActKind::new("burst-of-laughter", Delight),
    ActKind::new("warm-wind", Delight),
    ActKind::new("comfort", Reassurance),
    ActKind::new("reassure", Reassurance),
    ActKind::new("hug", Delight),
    ActKind::new("joke", Delight),
    ActKind::new("gossip", Delight),
    ActKind::new("tell-secret", Delight),
    ActKind::new("insult", Provocation),
    ActKind::new("blame", Loss),
];

const fn plain(moods: Moods, changes: &'static [(Node, f32)]) -> Effect {
    Effect { moods, needs: None, is_kindly: false, changes }
}

const fn kindly(moods: Moods, needs: Option<Node>, changes: &'static [(Node, f32)]) -> Effect {
    Effect { moods, needs, is_kindly: true, changes }
}

/// In the order of `ACTS`.
static EFFECTS: [Effect; 18] = [
    plain(Moods::UNLESS_FURIOUS, &[(Fear, -0.3)]),
    plain(Moods::UNLESS_FURIOUS, &[(Anger, -0.3)]),
    plain(Moods::UNLESS_DEPRESSED, &[(Sadness, -0.3)]),
    plain(Moods::UNLESS_DEPRESSED, &[(Shame, -0.3)]),
    plain(Moods::UNLESS_DEPRESSED, &[(Guilt, -0.3)]),
    plain(Moods::UNLESS_FURIOUS, &[(Confusion, -0.3)]),
    plain(Moods::UNLESS_GLOOMY, &[(Interest, 0.3)]),
    plain(Moods::UNLESS_GLOOMY, &[(Satisfaction, 0.3)]),
    plain(Moods::UNLESS_GLOOMY_OR_ANNOYED, &[(Amusement, 0.3)]),
    plain(Moods::UNLESS_ANNOYED, &[(Joy, 0.3)]),
    kindly(
        Moods::UNLESS_FURIOUS,
        Some(Sadness),
        &[(Sadness, -0.25), (Distress, -0.25), (Relief, 0.3)],
    ),
    kindly(Moods::UNLESS_FURIOUS, Some(Fear), &[(Fear, -0.25), (Distress, -0.1), (Relief, 0.4)]),
    kindly(Moods::UNLESS_ANNOYED, None, &[(Satisfaction, 0.35), (Joy, 0.1), (Sadness, -0.1)]),
    kindly(Moods::UNLESS_GLOOMY_OR_ANNOYED, None, &[(Amusement, 0.4)]),
    kindly(Moods::UNLESS_FURIOUS, None, &[(Interest, 0.35), (Amusement, 0.1)]),
    kindly(Moods::UNLESS_ANNOYED, Some(Interest), &[(Interest, 0.45), (Surprise, 0.3)]),
    plain(Moods::UNLESS_CHEERFUL, &[(Anger, 0.35), (Shame, 0.2)]),
    plain(Moods::UNLESS_HARMONIC, &[(Guilt, 0.35), (Distress, 0.1)]),
];

const REMEDIES: usize = 6;
pub(super) const SPELLS: usize = 10;
pub(super) static COMFORT: &ActKind = &ACTS[SPELLS];
pub(super) static REASSURE: &ActKind = &ACTS[SPELLS + 1];

pub(super) fn effect(act: &ActKind) -> Option<&'static Effect> {
    ACTS.iter().position(|own| own == act).map(|index| &EFFECTS[index])
}

/// Whether a mood allows an act. It allows any that is not this mind's own.
pub(super) fn allows(mood: Mood, act: &ActKind) -> bool {
    effect(act).is_none_or(|effect| effect.moods.contain(mood))
}

pub(super) fn is_spell(act: &ActKind) -> bool {
    ACTS[..SPELLS].contains(act)
}

/// The emotion that a manifestation is of.
pub(super) fn manifested(act: &ActKind) -> Option<Node> {
    MANIFESTATIONS.iter().find(|(_, kind)| kind == act).map(|&(node, _)| node)
}

/// The spells that a person knows: a bit for each, in the order of `ACTS`.
#[derive(Clone, Copy, Default)]
pub(super) struct Spellbook(u16);

impl Spellbook {
    pub fn with(self, spell: usize) -> Self {
        Self(self.0 | 1 << spell)
    }

    /// Adds the two that personality gives: one by the highest facet of neuroticism, and one by the
    /// highest of the other four factors.
    pub fn with_gifts(self, facets: &Facets) -> Self {
        let highest = |levels: &[f32]| {
            (0..levels.len())
                .fold(0, |best, next| if levels[next] > levels[best] { next } else { best })
        };
        let factors: [f32; 4] = std::array::from_fn(|n| facets[6 * n..6 * n + 6].iter().sum());
        self.with(highest(&facets[24..])).with(REMEDIES + highest(&factors))
    }

    pub fn spells(self) -> impl Iterator<Item = &'static ActKind> {
        (0..SPELLS).filter(move |spell| self.0 >> spell & 1 == 1).map(|spell| &ACTS[spell])
    }

    /// Those that can be cast in this mood.
    pub fn in_mood(self, mood: Mood) -> Self {
        let allowed = (0..SPELLS).filter(|&spell| EFFECTS[spell].moods.contain(mood));
        Self(self.0 & allowed.fold(Self::default(), Self::with).0)
    }

    /// The best spell against a manifestation: its own remedy, or else any.
    pub fn against(self, foe: &ActKind) -> Option<&'static ActKind> {
        self.spells().find(|spell| spell.dispels == Some(foe)).or_else(|| self.spells().next())
    }

    /// A spell that heartens those near.
    pub fn heartening(self) -> Option<&'static ActKind> {
        self.spells().find(|spell| spell.dispels.is_none())
    }
}
