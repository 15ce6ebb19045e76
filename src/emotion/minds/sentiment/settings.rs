//! The `mind.sentiment` tables of crowds and events, checked.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::acts::{ACTS, SPELLS, Spellbook};
use super::attachments::{Attachment, MOST_AUTHORED, NodeSet, Object, Things};
use super::network::{Facet, Node, Node::*};
use crate::emotion::minds::cast::{among, at_most, within};
use crate::emotion::minds::{Cast, Misfit};

/// The most places in one sentiment.
const MOST_PLACES: usize = 64;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct CrowdTable {
    facets: BTreeMap<String, f64>,
    sentiments: Vec<SentimentTable>,
    spells: Vec<String>,
    manifests: bool,
    helps: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SentimentTable {
    emotion: Option<Node>,
    set: Option<Set>,
    person: Option<u32>,
    crowd: Option<String>,
    places: Option<Vec<String>>,
    strength: Option<f64>,
}

/// Emotions that are authored together. Infatuation is the paper's; the others are our choice.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Set {
    Infatuation,
    Trust,
    Dread,
    Grudge,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct EventTable {
    emotion: Option<Node>,
}

/// What the scene gives the members of one crowd.
pub(super) struct CrowdSettings {
    pub facets: Vec<(Facet, f32)>,
    pub sentiments: Vec<Attachment>,
    pub spells: Spellbook,
    /// An emotion of theirs that is out of bounds leaves a manifestation.
    pub manifests: bool,
    /// They comfort anyone near, not only those whom they are fond of.
    pub helps: bool,
}

/// Each crowd's settings, and the kinds of thing that their sentiments name.
pub(super) fn crowd_settings(cast: &Cast) -> Result<(Vec<CrowdSettings>, Vec<Things>), Misfit> {
    let mut things = Vec::new();
    let crowd_settings = cast.crowds(|table: CrowdTable| {
        let facet = |(name, &level): (&String, &f64)| {
            let key = format!("facets.{name}");
            Ok((
                Facet::ALL[among(&key, "facet", name, Facet::NAMES)?],
                within(&key, level, -1.0, 1.0)?,
            ))
        };
        let learn = |book: Spellbook, (index, name): (usize, &String)| {
            let known = ACTS[..SPELLS].iter().map(|spell| spell.name);
            among(&format!("spells[{index}]"), "spell", name, known).map(|spell| book.with(spell))
        };
        at_most("sentiments", table.sentiments.len(), MOST_AUTHORED)?;
        let sentiment = |(index, table): (usize, &SentimentTable)| {
            attachment(&format!("sentiments[{index}]"), table, cast, &mut things)
        };
        Ok(CrowdSettings {
            facets: table.facets.iter().map(facet).collect::<Result<_, _>>()?,
            sentiments: table
                .sentiments
                .iter()
                .enumerate()
                .map(sentiment)
                .collect::<Result<_, _>>()?,
            spells: table.spells.iter().enumerate().try_fold(Spellbook::default(), learn)?,
            manifests: table.manifests,
            helps: table.helps,
        })
    })?;
    Ok((crowd_settings, things))
}

/// The emotion that each event stirs outright, if any.
pub(super) fn named_emotions(cast: &Cast) -> Result<Vec<Option<Node>>, Misfit> {
    cast.events(|table: EventTable| Ok(table.emotion))
}

fn attachment(
    key: &str,
    table: &SentimentTable,
    cast: &Cast,
    things: &mut Vec<Things>,
) -> Result<Attachment, Misfit> {
    let needs_one = |of: &str| {
        Misfit::new(key, format!("a sentiment needs exactly one of {of}"))
            .remedy("for instance, { emotion = \"fear\", places = [\"cellar\"] }")
    };
    let nodes: &[Node] = match (&table.emotion, table.set) {
        (Some(node), None) => std::slice::from_ref(node),
        (None, Some(Set::Infatuation)) => &[Interest, Amusement, Joy],
        (None, Some(Set::Trust)) => &[Relief, Satisfaction],
        (None, Some(Set::Dread)) => &[Fear, Distress],
        (None, Some(Set::Grudge)) => &[Anger, Distress],
        _ => return Err(needs_one("`emotion` and `set`")),
    };
    let object = match (table.person, &table.crowd, &table.places) {
        (Some(id), None, None) => {
            let last = f64::from(cast.people.saturating_sub(1));
            within(&format!("{key}.person"), id.into(), 0.0, last).map(|_| Object::Person(id))?
        }
        (None, Some(name), None) => Object::Crowd(cast.crowd(&format!("{key}.crowd"), name)?),
        (None, None, Some(names)) if !names.is_empty() => {
            at_most(&format!("{key}.places"), names.len(), MOST_PLACES)?;
            let place =
                |(n, name): (usize, &String)| cast.place(&format!("{key}.places[{n}]"), name);
            let places = names.iter().enumerate().map(place).collect::<Result<_, _>>()?;
            things.push(Things { names: names.join(", "), places });
            Object::Things(things.len() as u32 - 1)
        }
        _ => return Err(needs_one("`person`, `crowd` and `places`")),
    };
    let strength = within(&format!("{key}.strength"), table.strength.unwrap_or(1.0), 0.0, 1.0)?;
    Ok(Attachment::authored(object, nodes.iter().copied().collect::<NodeSet>(), strength))
}
