//! The Mind Module of Eladhari, "Emotional Attachments for Story Construction in Virtual Game
//! Worlds". Traits weigh emotions, emotions sum to two moods, and a strong emotion stays tied to its
//! cause as a sentiment.

mod acts;
mod appraisal;
mod attachments;
mod behaviour;
mod network;
mod settings;
mod traits;

use super::disposition::{Disposition, steadiness};
use super::nodes::{self, drift, settle};
use super::{Cast, Mind, Misfit, Perception, Profile, Response, Situation, Temperament, everyday};
use crate::terms::{ActKind, Emotions, Vector};
use appraisal::{Appraisal, Memory};
use attachments::{Attachment, Attachments, Object, Things};
use behaviour::Behaviour;
use network::{FAMILIES, INNER, NODES, Node, OUTER, State};
use settings::CrowdSettings;
use traits::Traits;

/// People's acts are out of step with each other's by up to so many seconds.
const STAGGER: f32 = 3.0;

pub(crate) struct Sentiment {
    crowds: Vec<String>,
    crowd_settings: Vec<CrowdSettings>,
    things: Vec<Things>,
    named_emotions: Vec<Option<Node>>,
}

impl Sentiment {
    fn describe_sentiment(&self, sentiment: &Attachment) -> (String, String) {
        let object = match sentiment.object {
            Object::Person(id) => format!("person {id}"),
            Object::Crowd(crowd) => self.crowds[usize::from(crowd)].clone(),
            Object::Place(_) => "a place".to_owned(),
            Object::Things(kind) => self.things[kind as usize].names.clone(),
        };
        let emotions: Vec<&str> = sentiment.nodes.nodes().map(|node| Node::NAMES[node]).collect();
        let value = format!("{:.2} {}", sentiment.strength, emotions.join(", "));
        (format!("sentiment for {object}"), value)
    }
}

impl Mind for Sentiment {
    const NAME: &'static str = "sentiment";
    const SUMMARY: &'static str =
        "13 emotions, two moods, and lasting sentiments for people and places (the Mind Module)";
    const ACTS: &'static [ActKind] = &acts::ACTS;
    const READS_NEIGHBOURS: bool = true;

    type Vector = State;
    type Traits = Traits;
    type Memory = Memory;

    fn new(cast: &Cast) -> Result<Self, Misfit> {
        let (crowd_settings, things) = settings::crowd_settings(cast)?;
        let crowds = cast.crowds.iter().map(|crowd| crowd.name.clone()).collect();
        Ok(Self { crowds, crowd_settings, things, named_emotions: settings::named_emotions(cast)? })
    }

    fn person(&self, profile: &Profile) -> (Traits, Memory) {
        let crowd = &self.crowd_settings[usize::from(profile.crowd)];
        let facets = network::facets(profile, &crowd.facets);
        let mut gains = Node::ALL.map(|node| node.gain(&facets));
        for node in [Node::Fear, Node::Anger] {
            gains[node] *= steadiness(profile.role);
        }
        let traits = Traits {
            crowd: usize::from(profile.crowd),
            disposition: Disposition::new(profile),
            gains,
            spells: crowd.spells.with_gifts(&facets),
            acts_early: STAGGER * (profile.chance().bits() % 1000) as f32 / 1000.0,
        };
        (traits, Memory::new(Attachments::new(&crowd.sentiments)))
    }

    fn appraise(
        &self,
        seen: &Perception,
        traits: &Traits,
        state: State,
        memory: &mut Memory,
    ) -> State {
        let (crowd, things) = (&self.crowd_settings[traits.crowd], &self.things);
        let named_emotions = &self.named_emotions;
        Appraisal { crowd, things, named_emotions, seen, traits, state: &state, memory }.run()
    }

    fn maintain(
        &self,
        state: State,
        appraisal: State,
        Temperament { keeps, .. }: Temperament,
    ) -> State {
        let mut next: State = std::array::from_fn(|n| settle(state[n], appraisal[n], keeps, 0.0));
        let pull =
            Node::ALL.into_iter().fold([0.0; 2], |pull, node| pull.plus(node.moods(), next[node]));
        for (mood, pull) in [INNER, OUTER].into_iter().zip(pull) {
            next[mood] = drift(state[mood] + appraisal[mood], pull, keeps);
        }
        next
    }

    fn behave(
        &self,
        situation: &Situation,
        traits: &Traits,
        state: State,
        memory: &Memory,
    ) -> Response {
        let (crowd, things) = (&self.crowd_settings[traits.crowd], &self.things);
        let behaviour = Behaviour { crowd, things, situation, traits, state: &state, memory };
        let intent = behaviour.intent();
        let expression = everyday::expression(situation, traits.disposition.expressiveness);
        Response { intent, expression, act: behaviour.act(intent) }
    }

    #[inline]
    fn emotions(&self, state: State) -> Emotions {
        FAMILIES.read(&state)
    }

    fn vector(&self, emotions: Emotions) -> State {
        FAMILIES.write(emotions)
    }

    fn limit(&self, state: State) -> State {
        std::array::from_fn(|n| state[n].clamp(if n < NODES { 0.0 } else { -1.0 }, 1.0))
    }

    fn describe(&self, traits: &Traits, state: State, memory: &Memory) -> Vec<(String, String)> {
        let spells: Vec<&str> = traits.spells.spells().map(|spell| spell.name).collect();
        let general = [
            ("mood", network::mood_name(&state).to_owned()),
            ("inner mood", format!("{:+.2}", state[INNER])),
            ("outer mood", format!("{:+.2}", state[OUTER])),
            ("energy", format!("{:.0}%", 100.0 * memory.energy)),
            ("resistance", format!("{:.0}%", 100.0 * memory.resistance)),
            ("spells", spells.join(", ")),
        ];
        let mut lines: Vec<_> = general.map(|(label, value)| (label.to_owned(), value)).into();
        lines.extend(nodes::describe(&Node::NAMES, &state));
        lines.extend(memory.attachments.iter().map(|kept| self.describe_sentiment(kept)));
        lines
    }
}
