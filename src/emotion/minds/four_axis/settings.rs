//! The `mind.four-axis` tables of crowds, checked.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::acts::{Approach, Taste};
use super::axes::Axis;
use crate::emotion::minds::cast::{NoSettings, among, within};
use crate::emotion::minds::{Cast, Misfit};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct CrowdTable {
    likes: Vec<Approach>,
    dislikes: Vec<Approach>,
    tendencies: BTreeMap<String, f64>,
    complies_at: Option<f64>,
}

/// What the members of one crowd are like.
pub(super) struct CrowdSettings {
    /// For each approach.
    pub tastes: [Taste; 4],
    /// For each axis, where the scene does not leave it to personality.
    pub tendencies: [Option<f32>; 4],
    /// The fear, relation or happiness at which they do as they are asked.
    pub complies_at: f32,
}

pub(super) fn crowd_settings(cast: &Cast) -> Result<Vec<CrowdSettings>, Misfit> {
    cast.events(|NoSettings {}| Ok(()))?;
    cast.crowds(|table: CrowdTable| {
        let mut tastes = [Taste::Indifferent; 4];
        table.likes.iter().for_each(|&approach| tastes[approach] = Taste::Likes);
        for &approach in &table.dislikes {
            if std::mem::replace(&mut tastes[approach], Taste::Dislikes) == Taste::Likes {
                let cause = format!("`{}` is both liked and disliked", Approach::NAMES[approach]);
                return Err(Misfit::new("dislikes", cause).remedy("keep it in one list"));
            }
        }
        let mut tendencies = [None; 4];
        for (name, &value) in &table.tendencies {
            let key = format!("tendencies.{name}");
            tendencies[among(&key, "axis", name, Axis::NAMES)?] =
                Some(within(&key, value, 0.0, 5.0)?);
        }
        let complies_at = within("complies_at", table.complies_at.unwrap_or(0.5), 0.0, 1.0)?;
        Ok(CrowdSettings { tastes, tendencies, complies_at })
    })
}
