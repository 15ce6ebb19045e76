//! The weighted network: 30 trait facets feed 13 emotions, and those feed two moods.
//!
//! The nodes are the paper's, as are the four facets behind amusement. It publishes no weights, so
//! all of them are our choice.

use crate::emotion::minds::Profile;
use crate::emotion::minds::nodes::{Families, named};
use crate::terms::StimulusKind;
use Node::*;

named! {
    /// An emotion node.
    Node {
        Amusement = "amusement", Interest = "interest", Joy = "joy", Relief = "relief",
        Satisfaction = "satisfaction", Confusion = "confusion", Surprise = "surprise",
        Distress = "distress", Fear = "fear", Anger = "anger", Shame = "shame",
        Sadness = "sadness", Guilt = "guilt",
    }
}

named! {
    /// The facets of the IPIP-NEO: six for each of the Big Five, in their usual order.
    Facet {
        Imagination = "imagination", ArtisticInterests = "artistic-interests",
        Emotionality = "emotionality", Adventurousness = "adventurousness",
        Intellect = "intellect", Liberalism = "liberalism",
        SelfEfficacy = "self-efficacy", Orderliness = "orderliness", Dutifulness = "dutifulness",
        AchievementStriving = "achievement-striving", SelfDiscipline = "self-discipline",
        Cautiousness = "cautiousness",
        Friendliness = "friendliness", Gregariousness = "gregariousness",
        Assertiveness = "assertiveness", ActivityLevel = "activity-level",
        ExcitementSeeking = "excitement-seeking", Cheerfulness = "cheerfulness",
        Trust = "trust", Morality = "morality", Altruism = "altruism",
        Cooperation = "cooperation", Modesty = "modesty", Sympathy = "sympathy",
        Anxiety = "anxiety", Irritability = "anger", Depression = "depression",
        SelfConsciousness = "self-consciousness", Immoderation = "immoderation",
        Vulnerability = "vulnerability",
    }
}

pub(super) const NODES: usize = Node::ALL.len();
/// Where a state keeps the two moods.
pub(super) const INNER: usize = NODES;
pub(super) const OUTER: usize = NODES + 1;

/// The 13 emotions, from 0 to 1; then what lingers of the inner and the outer mood, from -1 to 1.
pub(super) type State = [f32; LEVELS];
pub(super) const LEVELS: usize = NODES + 2;
/// Each from -1 to 1.
pub(super) type Facets = [f32; Facet::ALL.len()];

/// How far a facet lies from its factor at most, unless the scene sets it.
const FACET_SPREAD: f32 = 0.3;
/// Relief for each unit of fear that is taken away.
const RELIEVING: f32 = 2.5;

/// Relief is no joy and distress no sadness: both come of fear, which must not read as either.
pub(super) const FAMILIES: Families<Node> = Families([
    &[(Fear, 1.0), (Confusion, 0.2)],
    &[(Anger, 1.0)],
    &[(Joy, 1.0), (Amusement, 0.4), (Satisfaction, 0.3), (Interest, 0.1)],
    &[(Sadness, 1.0), (Shame, 0.4), (Guilt, 0.4)],
]);

impl Node {
    /// The facets that weigh on how strongly it is felt.
    fn facets(self) -> [(Facet, f32); 4] {
        use Facet::*;
        match self {
            Amusement => {
                [(Cheerfulness, 0.3), (Emotionality, 0.1), (Imagination, 0.1), (Depression, -0.2)]
            }
            Interest => [
                (Intellect, 0.2),
                (ArtisticInterests, 0.15),
                (Adventurousness, 0.15),
                (Liberalism, 0.1),
            ],
            Joy => [
                (Cheerfulness, 0.25),
                (Friendliness, 0.1),
                (Gregariousness, 0.1),
                (Depression, -0.15),
            ],
            Relief => [(Trust, 0.25), (Anxiety, 0.15), (Emotionality, 0.1), (Cooperation, 0.1)],
            Satisfaction => [
                (AchievementStriving, 0.2),
                (SelfEfficacy, 0.15),
                (Altruism, 0.1),
                (ActivityLevel, 0.1),
            ],
            Confusion => {
                [(Vulnerability, 0.2), (Orderliness, 0.1), (Intellect, -0.2), (SelfEfficacy, -0.1)]
            }
            Surprise => [
                (Emotionality, 0.2),
                (Cautiousness, 0.1),
                (Imagination, -0.1),
                (ExcitementSeeking, -0.1),
            ],
            Distress => {
                [(Vulnerability, 0.3), (Anxiety, 0.1), (Sympathy, 0.1), (SelfDiscipline, -0.1)]
            }
            Fear => [
                (Anxiety, 0.35),
                (Vulnerability, 0.15),
                (Cautiousness, 0.1),
                (ExcitementSeeking, -0.1),
            ],
            Anger => [
                (Irritability, 0.35),
                (Assertiveness, 0.1),
                (Immoderation, 0.1),
                (Cooperation, -0.2),
            ],
            Shame => [
                (SelfConsciousness, 0.35),
                (Modesty, 0.15),
                (Depression, 0.1),
                (Assertiveness, -0.1),
            ],
            Sadness => {
                [(Depression, 0.35), (Sympathy, 0.1), (Emotionality, 0.1), (Cheerfulness, -0.1)]
            }
            Guilt => [(Dutifulness, 0.2), (Morality, 0.2), (Immoderation, 0.1), (Sympathy, 0.1)],
        }
    }

    /// Its weights on the inner and the outer mood.
    #[inline]
    pub const fn moods(self) -> [f32; 2] {
        match self {
            Amusement => [0.1, 0.5],
            Interest => [0.2, 0.3],
            Joy => [0.4, 0.4],
            Relief => [0.4, 0.1],
            Satisfaction => [0.5, 0.1],
            Confusion => [-0.2, -0.2],
            Surprise => [0.0, 0.1],
            Distress => [-0.3, -0.1],
            Fear => [-0.4, -0.05],
            Anger => [-0.1, -0.7],
            Shame | Guilt => [-0.5, -0.1],
            Sadness => [-0.5, -0.05],
        }
    }

    /// How strongly a person with these facets feels it; 1 for a default person.
    pub fn gain(self, facets: &Facets) -> f32 {
        1.0 + self.facets().into_iter().map(|(facet, weight)| weight * facets[facet]).sum::<f32>()
    }
}

/// The relief of losing so much fear, other than by its fading.
#[inline]
pub(super) fn relief(fear_lost: f32) -> f32 {
    RELIEVING * fear_lost.max(0.0)
}

/// The nodes that an everyday event stirs, and by what share. Reassurance stirs none by itself.
pub(super) fn stirred_by(kind: StimulusKind) -> &'static [(Node, f32)] {
    match kind {
        StimulusKind::Threat => &[(Fear, 1.0), (Distress, 0.2)],
        StimulusKind::Provocation => &[(Anger, 1.0), (Distress, 0.1)],
        StimulusKind::Delight => &[(Joy, 1.0), (Amusement, 0.2), (Interest, 0.1)],
        StimulusKind::Loss => &[(Sadness, 1.0), (Distress, 0.3)],
        StimulusKind::Reassurance => &[],
    }
}

/// A person's facets: those `given`, and the rest drawn about their factor.
pub(super) fn facets(profile: &Profile, given: &[(Facet, f32)]) -> Facets {
    let (big, mut chance) = (profile.personality, profile.chance());
    let factors =
        [big.openness, big.conscientiousness, big.extraversion, big.agreeableness, big.neuroticism];
    let mut facets: Facets = std::array::from_fn(|facet| {
        (factors[facet / 6] + chance.between(-FACET_SPREAD, FACET_SPREAD)).clamp(-1.0, 1.0)
    });
    given.iter().for_each(|&(facet, level)| facets[facet] = level);
    facets
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_facet_weighs_on_some_emotion() {
        for facet in Facet::ALL {
            let mut facets = [0.0; 30];
            facets[facet] = 1.0;
            assert!(Node::ALL.iter().any(|node| node.gain(&facets) != 1.0), "{facet:?}");
        }
    }
}
