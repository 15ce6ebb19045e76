//! An objective in words: what it asks for, and how that stands.

use crate::events::Standing;
use crate::setup::{Bounds, Condition, Objective, Quantity, Setup};

pub(super) struct Wording<'a> {
    pub objective: &'a Objective,
    pub setup: &'a Setup,
}

impl Wording<'_> {
    pub fn task(&self) -> String {
        let Objective { condition, after, never, within, .. } = self.objective;
        let mut clauses: Vec<String> =
            condition.tests.iter().map(|&test| self.clause(test)).collect();
        clauses.extend(condition.act.map(|act| format!("{} does “{act}”", self.whom("anyone"))));
        let lasting = if condition.lasting > 0.0 {
            format!(" for {} s", condition.lasting)
        } else {
            String::new()
        };
        let what = match (after.map(|event| &self.setup.events[event].name), clauses.join(" and "))
        {
            (Some(event), _) if clauses.is_empty() && condition.lasting > 0.0 => {
                format!("{} s pass after “{event}”", condition.lasting)
            }
            (Some(event), _) if clauses.is_empty() => format!("“{event}” happens"),
            (Some(event), clauses) => format!("{clauses}{lasting}, after “{event}”"),
            (None, clauses) => format!("{clauses}{lasting}"),
        };
        match (never, within.map(minutes)) {
            (false, None) => format!("See that {what}."),
            (false, Some(time)) => format!("By {time}, see that {what}."),
            (true, None) => format!("It is lost if {what}."),
            (true, Some(time)) => format!("It is lost if, before {time}, {what}."),
        }
    }

    pub fn standing(&self, standing: &Standing, has_fired: &[bool], now: f64) -> String {
        let Objective { condition, after, never, within, .. } = self.objective;
        let mut parts: Vec<String> =
            match (standing.verdict, standing.at, after.filter(|&event| !has_fired[event])) {
                (Some(true), Some(at), _) => return format!("Met at {}.", minutes(at)),
                (Some(false), Some(at), _) => return format!("Lost at {}.", minutes(at)),
                (Some(true), None, _) => return "Kept.".into(),
                (Some(false), None, _) if within.is_some_and(|time| time < now) => {
                    return "Not met in time.".into();
                }
                (Some(false), None, _) => return "Not met.".into(),
                (None, _, Some(event)) if !never => {
                    vec![format!("“{}” has not happened yet", self.setup.events[event].name)]
                }
                (None, ..) => {
                    let readings = condition.tests.iter().zip(&standing.readings);
                    readings
                        .map(|(&(quantity, _), &(value, _))| self.reading(quantity, value))
                        .collect()
                }
            };
        parts.extend(standing.met_since.map(|since| {
            format!("{:.0} of {} s so far", (now - since).floor(), condition.lasting)
        }));
        if parts.is_empty() {
            parts.push(if *never { "kept so far" } else { "not done yet" }.into());
        }
        parts.extend(within.map(|time| format!("{} left", minutes((time - now).max(0.0)))));
        let text = parts.join("; ");
        let mut letters = text.chars();
        letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters)
            .chain(['.'])
            .collect()
    }

    /// A test as something that is so.
    fn clause(&self, (quantity, Bounds { above, below }): (Quantity, Bounds)) -> String {
        if matches!(quantity, Quantity::Mean(_) | Quantity::Density) {
            let limits = [("above", above), ("below", below)]
                .into_iter()
                .filter(|limit| limit.1.is_finite());
            let limits = Vec::from_iter(limits.map(|(word, limit)| format!("{word} {limit}")));
            return format!(
                "{} is {}{}",
                self.subject(quantity),
                limits.join(" and "),
                unit(quantity)
            );
        }
        match ((above.floor() + 1.0).max(0.0), below.ceil() - 1.0) {
            (_, 0.0) => self.reading(quantity, 0.0),
            (1.0, f64::INFINITY) => self.count(quantity, "anyone", true),
            (least, f64::INFINITY) => self.count(quantity, &format!("at least {least}"), false),
            (0.0, most) => self.count(quantity, &format!("at most {most}"), most == 1.0),
            (least, most) if least == most => {
                self.count(quantity, &format!("just {most}"), most == 1.0)
            }
            (least, most) => self.count(quantity, &format!("{least} to {most}"), false),
        }
    }

    fn reading(&self, quantity: Quantity, value: f64) -> String {
        match quantity {
            Quantity::Density => {
                format!("{} is {value:.1}{}", self.subject(quantity), unit(quantity))
            }
            Quantity::Mean(_) if value.is_nan() => self.count(Quantity::Inside, "nobody", true),
            Quantity::Mean(_) => format!("{} is {value:.2}", self.subject(quantity)),
            Quantity::Missing if value == 0.0 => {
                format!("everyone{} is out or safe", self.among(quantity))
            }
            _ if value == 0.0 => self.count(quantity, "nobody", true),
            _ => self.count(quantity, &value.to_string(), value == 1.0),
        }
    }

    /// That so many people, a `number` in words, are what a quantity counts.
    fn count(&self, quantity: Quantity, number: &str, is_one: bool) -> String {
        let (is, has) = if is_one { ("is", "has") } else { ("are", "have") };
        let (among, place) = (self.among(quantity), self.place());
        match quantity {
            Quantity::Left => format!("{number}{among} {has} left"),
            Quantity::Down => format!("{number}{among} {is} down"),
            Quantity::Missing => format!("{number}{among} {is} not yet out or safe"),
            Quantity::Inside | Quantity::Mean(_) | Quantity::Density => {
                let crowd = self.crowd().map(|crowd| format!(" of {crowd}")).unwrap_or_default();
                format!("{number}{crowd} {is}{}", if place.is_empty() { " inside" } else { &place })
            }
        }
    }

    fn subject(&self, quantity: Quantity) -> String {
        match quantity {
            Quantity::Mean(emotion) => {
                format!("the {} of {}", emotion.name(), self.whom("the crowd"))
            }
            _ => format!("the highest density{}", self.among(quantity)),
        }
    }

    /// Who counts, or `everyone` in its place.
    fn whom(&self, everyone: &str) -> String {
        self.crowd().unwrap_or_else(|| everyone.into()) + &self.place()
    }

    /// The same, to follow a number.
    fn among(&self, quantity: Quantity) -> String {
        let crowd = self.crowd().or((quantity == Quantity::Missing).then(|| "the public".into()));
        crowd.map(|crowd| format!(" of {crowd}")).unwrap_or_default() + &self.place()
    }

    fn crowd(&self) -> Option<String> {
        self.objective
            .condition
            .crowd
            .map(|crowd| format!("“{}”", self.setup.crowds[usize::from(crowd)].name))
    }

    fn place(&self) -> String {
        let Condition { zone, storeys, .. } = &self.objective.condition;
        let storey = |n: usize| &self.setup.floor.building().storeys[n].name;
        let on = storeys.as_ref().map(|on| match on.len() {
            1 => format!(" on “{}”", storey(on.start)),
            _ => format!(" on “{}” to “{}”", storey(on.start), storey(on.end - 1)),
        });
        zone.map(|zone| format!(" in “{}”", self.setup.zones[zone].name)).unwrap_or_default()
            + &on.unwrap_or_default()
    }
}

fn unit(quantity: Quantity) -> &'static str {
    if quantity == Quantity::Density { " people per m²" } else { "" }
}

/// Seconds as minutes and seconds, such as 1:05.
fn minutes(seconds: f64) -> String {
    let whole = seconds.round() as u64;
    format!("{}:{:02}", whole / 60, whole % 60)
}
