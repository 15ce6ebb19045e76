//! Checks a goal, for a crowd or an event.

use std::sync::Arc;

use glam::DVec2;

use super::storeys;
use super::values::{find, standing_point};
use crate::floor::region::{Region, disc};
use crate::scene::format::{Goal, GoalLeg, LegTable};
use crate::setup::Setup;
use crate::setup::{Itinerary, Leg};
use crate::terms::document;
use crate::terms::{Amount, CrowdId, Fault, unknown};

const MOST_LEGS: usize = 1000;

/// Metres round a point that count as being at it, for one person; more people get as much room each.
const AT_A_POINT: f64 = 0.5;

/// What a goal can name.
pub(super) struct Destinations<'a> {
    pub setup: &'a Setup,
    pub crowds: &'a [&'a str],
    /// How many people get the goal.
    pub people: usize,
}

impl Destinations<'_> {
    /// `key` is the one that holds it.
    pub fn itinerary(&self, key: &str, goal: &Goal) -> Result<Itinerary, Fault> {
        let legs = match goal {
            Goal::One(leg) => {
                return Ok([self.leg(leg).map_err(|fault| fault.under(key))?].into());
            }
            Goal::Many(legs) if (1..=MOST_LEGS).contains(&legs.len()) => legs,
            Goal::Many(legs) => {
                let cause = format!("the itinerary has {} goals", legs.len());
                return Err(Fault::new(key, cause).remedy(format!("give from 1 to {MOST_LEGS}")));
            }
        };
        let check = |(index, leg): (usize, &GoalLeg)| {
            let under = |fault: Fault| fault.under(&format!("{key}[{index}]"));
            let leg = self.leg(leg).map_err(under)?;
            if index + 1 < legs.len() && !matches!(leg, Leg::Zone { .. } | Leg::Follow(_)) {
                let cause =
                    "this goal is final, so those after it in the itinerary would never be reached";
                return Err(under(
                    Fault::new("", cause).remedy("put it last, or go to a zone here"),
                ));
            }
            Ok(leg)
        };
        legs.iter().enumerate().map(check).collect()
    }

    fn leg(&self, leg: &GoalLeg) -> Result<Leg, Fault> {
        match leg {
            GoalLeg::Named(name) => self.named(name),
            GoalLeg::Table(table) => self.described(document::decode(table.clone().into())?),
        }
    }

    fn named(&self, name: &str) -> Result<Leg, Fault> {
        let (exits, zones) = (&self.setup.exits, &self.setup.zones);
        let exit = exits.iter().position(|exit| exit.name == name).map(Leg::Exit);
        let zone = zones.iter().find(|zone| zone.name == name);
        let zone = zone
            .map(|zone| Leg::Zone { region: Arc::clone(&zone.region), wait: Amount::Fixed(0.0) });
        match name {
            "exit" if exits.is_empty() => {
                Err(Fault::new("", "the goal is \"exit\", and the scene has none")
                    .remedy("add an `[[exit]]`, or set `goal = \"stay\"`"))
            }
            "exit" => Ok(Leg::BestExit),
            "stay" => Ok(Leg::Stay),
            "wander" => Ok(Leg::Wander),
            _ => exit.or(zone).ok_or_else(|| {
                let places = exits.iter().chain(zones).map(|place| place.name.as_str());
                unknown("", "goal", name, ["exit", "stay", "wander"].into_iter().chain(places))
            }),
        }
    }

    fn described(&self, leg: LegTable) -> Result<Leg, Fault> {
        let wait = leg.wait()?;
        if leg.storey.is_some() && leg.position.is_none() {
            return Err(Fault::new("storey", "`storey` needs a `position`")
                .remedy("remove it: a zone has its own"));
        }
        match (&leg.zone, leg.position, &leg.follow, leg.heading) {
            (Some(name), None, None, None) => {
                let zone = find(
                    "zone",
                    "zone",
                    name,
                    self.setup.zones.iter().map(|zone| zone.name.as_str()),
                )?;
                Ok(Leg::Zone { region: Arc::clone(&self.setup.zones[zone].region), wait })
            }
            (None, Some(position), None, None) => {
                let floor = &*self.setup.floor;
                let storey = storeys::one("storey", leg.storey.as_deref(), floor.building())?;
                let p = standing_point("position", position, storey, floor)?;
                let room = disc(
                    p.x.into(),
                    p.y.into(),
                    AT_A_POINT * (self.people.max(1) as f64).sqrt(),
                    16,
                );
                Ok(Leg::Zone { region: Arc::new(Region::new(floor.piece_around(p, &room))), wait })
            }
            (None, None, _, _) if leg.wait.is_some() => {
                Err(Fault::new("wait", "`wait` needs a `zone` or a `position` to wait at")
                    .remedy("add one, or remove it"))
            }
            (None, None, Some(name), None) => {
                Ok(Leg::Follow(
                    find("follow", "crowd", name, self.crowds.iter().copied())? as CrowdId
                ))
            }
            (None, None, None, Some(heading)) => Ok(DVec2::from(heading.0)
                .try_normalize()
                .map_or(Leg::Stay, |direction| Leg::Heading(direction.as_vec2()))),
            _ => Err(Fault::new(
                "",
                "a goal's table needs exactly one of `zone`, `position`, `follow` and `heading`",
            )
            .remedy("for one after another, write a list of tables")),
        }
    }
}
