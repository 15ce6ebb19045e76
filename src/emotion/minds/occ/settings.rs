//! The `mind.occ` tables of crowds and events, checked.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::emotions::Feeling;
use super::mood::Rule;
use crate::emotion::minds::cast::{among, at_most, within};
use crate::emotion::minds::{Cast, Misfit};
use crate::terms::CrowdId;

/// The most goals in a scene: everyone keeps a likelihood for each.
pub(super) const MOST_GOALS: usize = 8;
/// The most crowds that one crowd is given a liking for.
const MOST_LIKED: usize = 16;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct CrowdTable {
    #[serde(default)]
    goals: BTreeMap<String, GoalTable>,
    #[serde(default)]
    likes: BTreeMap<String, f64>,
    minimum_intensity: Option<f64>,
    #[serde(default)]
    rule: Rule,
    range: Option<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GoalTable {
    utility: f64,
    likelihood: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct EventTable {
    emotion: Option<Feeling>,
    goal: Option<String>,
    change: Option<f64>,
    outcome: Option<bool>,
    agent: Option<String>,
    praise: Option<f64>,
    #[serde(default)]
    inner: bool,
}

/// What the members of one crowd want, and how they perform.
pub(super) struct CrowdSettings {
    /// For each goal of the scene, from -1 (dreaded) to 1 (wanted).
    pub utility: [f32; MOST_GOALS],
    /// What they believe of each at first, if the scene says.
    pub likelihood: [Option<f32>; MOST_GOALS],
    pub likes: Vec<(CrowdId, f32)>,
    /// Outside events weaker than this go unnoticed.
    pub minimum_intensity: f32,
    pub rule: Rule,
    pub range: f32,
}

/// What an event means to this mind.
#[derive(Clone, Copy, Default)]
pub(super) struct Meaning {
    pub emotion: Option<Feeling>,
    pub news: Option<(usize, News)>,
    /// Who is responsible, if not the event's source.
    pub agent: Option<CrowdId>,
    /// From -1 (blameworthy) to 1 (praiseworthy).
    pub praise: f32,
    pub is_inner: bool,
}

#[derive(Clone, Copy)]
pub(super) enum News {
    /// The goal's likelihood moves by this for each second of a full event.
    Change(f32),
    /// It has come about, or it never will.
    Outcome(bool),
}

impl Meaning {
    /// Whether it says nothing beyond the event's everyday kind.
    pub fn is_everyday(&self) -> bool {
        self.emotion.is_none() && self.news.is_none() && self.praise == 0.0
    }
}

/// The names of the scene's goals, in order of first mention.
pub(super) fn goals(cast: &Cast) -> Result<Vec<String>, Misfit> {
    let mut names = Vec::new();
    let of_crowds = cast.crowds(|table: CrowdTable| {
        at_most("goals", table.goals.len(), MOST_GOALS).map(|()| table.goals)
    })?;
    for name in of_crowds.into_iter().flat_map(BTreeMap::into_keys) {
        if names.len() < MOST_GOALS && !names.contains(&name) {
            names.push(name);
        }
    }
    Ok(names)
}

pub(super) fn crowd_settings(cast: &Cast, goals: &[String]) -> Result<Vec<CrowdSettings>, Misfit> {
    cast.crowds(|table: CrowdTable| {
        let (mut utility, mut likelihood) = ([0.0; MOST_GOALS], [None; MOST_GOALS]);
        for (name, goal) in &table.goals {
            let key = format!("goals.{name}");
            let index = goals.iter().position(|other| other == name).ok_or_else(|| {
                Misfit::new(&key, format!("`{name}` is one goal too many"))
                    .remedy(format!("keep to {MOST_GOALS} goals in a scene"))
            })?;
            utility[index] = within(&format!("{key}.utility"), goal.utility, -1.0, 1.0)?;
            let believed = |value| within(&format!("{key}.likelihood"), value, 0.0, 1.0);
            likelihood[index] = goal.likelihood.map(believed).transpose()?;
        }
        at_most("likes", table.likes.len(), MOST_LIKED)?;
        let liking = |(name, &value): (&String, &f64)| {
            let key = format!("likes.{name}");
            Ok((cast.crowd(&key, name)?, within(&key, value, -1.0, 1.0)?))
        };
        let minimum_intensity = table.minimum_intensity.unwrap_or(0.05);
        Ok(CrowdSettings {
            utility,
            likelihood,
            likes: table.likes.iter().map(liking).collect::<Result<_, _>>()?,
            minimum_intensity: within("minimum_intensity", minimum_intensity, 0.0, 1.0)?,
            rule: table.rule,
            range: within("range", table.range.unwrap_or(0.5), 0.0, 1.0)?,
        })
    })
}

pub(super) fn meanings(cast: &Cast, goals: &[String]) -> Result<Vec<Meaning>, Misfit> {
    cast.events(|table: EventTable| {
        let goal = |name| among("goal", "goal", name, goals.iter().map(String::as_str));
        let news = match (&table.goal, table.change, table.outcome) {
            (None, None, None) => None,
            (Some(name), Some(change), None) => {
                Some((goal(name)?, News::Change(within("change", change, -1.0, 1.0)?)))
            }
            (Some(name), None, Some(outcome)) => Some((goal(name)?, News::Outcome(outcome))),
            _ => {
                return Err(Misfit::new(
                    "",
                    "news needs a `goal` and one of `change` and `outcome`",
                )
                .remedy("for instance, { goal = \"win\", change = 0.3 }"));
            }
        };
        if table.praise.is_some() && table.agent.is_none() {
            return Err(Misfit::new("praise", "`praise` needs `agent`")
                .remedy("name the crowd that deserves it"));
        }
        Ok(Meaning {
            emotion: table.emotion,
            news,
            agent: table.agent.as_ref().map(|name| cast.crowd("agent", name)).transpose()?,
            praise: within("praise", table.praise.unwrap_or(0.0), -1.0, 1.0)?,
            is_inner: table.inner,
        })
    })
}
