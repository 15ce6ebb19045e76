//! What kind of thing a scene is about, which decides a report's words: an entrance is no evacuation.

use crate::run::{Headcount, Simulation};
use crate::setup::{Effect, Itinerary, Leg, Setup};
use crate::terms::{Emotion, Role};

/// The outcome whose share of runs is the pass rate.
pub(super) const PASSED: &str = "passed";
/// From this level a person counts as afraid or angry. It is the default of `flees_at`.
pub(super) const STIRRED: f32 = 0.4;
/// Seconds of waiting, on average, that are worth a word.
pub(super) const NOTABLE_WAIT: f64 = 2.0;
/// Seconds for which a whole queue may lurch forward, and so seem not to wait. Charts pass over that.
pub(super) const FLICKER: f64 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Occasion {
    /// People get away: by exits, to safe zones, or either.
    Evacuation { has_exits: bool, has_safe_zones: bool },
    /// They pass through, as at an entrance or a station.
    Passage,
    /// They have no reason or no way to leave.
    Gathering,
}

impl Occasion {
    pub fn of(setup: &Setup) -> Self {
        let effects = || setup.events.iter().map(|event| &event.effect);
        let has_safe_zones = !setup.safe_zones.is_empty();
        let is_emergency = has_safe_zones
            || !setup.hazards.is_empty()
            || effects().any(|effect| matches!(effect, Effect::Alarm))
            || setup.crowd_traits.iter().any(|crowd| crowd.role == Role::Attacker);
        let has_threat = effects()
            .filter_map(Effect::signal)
            .any(|signal| signal.kind.evokes() == Some(Emotion::Fear));
        let public = || setup.public().map(|crowd| &setup.crowds[crowd]);
        let leads_out =
            |goal: &Itinerary| matches!(goal.last(), Some(Leg::BestExit | Leg::Exit(_)));
        let heads_out = public().any(|crowd| leads_out(&crowd.goal))
            || effects().any(|one| matches!(one, Effect::SetGoal { goal, .. } if leads_out(goal)));
        let is_routine = public().any(|crowd| {
            crowd.arrivals.is_some() || matches!(crowd.goal.last(), Some(Leg::Exit(_)))
        });
        if setup.exits.is_empty() && !has_safe_zones || !(is_emergency || has_threat || heads_out) {
            Self::Gathering
        } else if heads_out && is_routine && !is_emergency {
            Self::Passage
        } else {
            Self::Evacuation { has_exits: !setup.exits.is_empty(), has_safe_zones }
        }
    }

    /// What someone is who has got there, as in "90 were out".
    pub fn there(self) -> &'static str {
        match self {
            Self::Evacuation { has_exits: false, .. } => "safe",
            Self::Evacuation { has_safe_zones: true, .. } => "out or safe",
            Self::Evacuation { .. } | Self::Gathering => "out",
            Self::Passage => "through",
        }
    }

    /// What the clearance time is called.
    pub fn time(self) -> &'static str {
        if self == Self::Passage { "time until all were through" } else { "clearance time" }
    }
}

/// Whether any event ends the run as passed.
pub(super) fn can_be_passed(setup: &Setup) -> bool {
    let passes = |effect: &Effect| matches!(effect, Effect::End { outcome } if outcome == PASSED);
    setup.events.iter().any(|event| passes(&event.effect))
}

/// The head count of the public alone.
pub(super) fn public(simulation: &Simulation) -> Headcount {
    let counts = simulation.headcount_by_crowd();
    simulation.world.env.setup.public().map(|crowd| counts[crowd]).sum()
}

/// How many of the public have neither left nor reached safety.
pub(super) fn missing(simulation: &Simulation) -> u64 {
    let Headcount { inside, safe, waiting, .. } = public(simulation);
    if simulation.clearance_seconds().is_some() { 0 } else { inside - safe + waiting }
}

/// How the public is at one moment.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    /// Those who have left or are safe, and the others on the floor.
    pub there: u64,
    pub remaining: u64,
    pub afraid: u64,
    pub angry: u64,
    /// Those at the density of a crush.
    pub packed: u64,
    pub down: u64,
}

impl Tally {
    pub fn of(simulation: &Simulation) -> Self {
        let (world, setup) = (&simulation.world, &*simulation.world.env.setup);
        let there = setup.public().map(|crowd| world.departures.by_crowd[crowd]).sum();
        let mut tally = Self { there, ..Self::default() };
        for person in simulation.people_unordered().filter(|one| one.role() == Role::Public) {
            let is_safe = !setup.safe_zones.is_empty() && person.is_safe();
            tally.there += u64::from(is_safe);
            tally.remaining += u64::from(!is_safe);
            if person.action() == crate::Action::Down {
                tally.down += 1;
                continue;
            }
            tally.afraid += u64::from(person.emotions().fear >= STIRRED);
            tally.angry += u64::from(person.emotions().anger >= STIRRED);
            tally.packed += u64::from(person.density() >= setup.crush_density);
        }
        tally
    }
}
