//! Why a person feels as it does. The scene is replayed while a ledger follows each emotion from its
//! causes through everyone whom it passes. An ordinary run keeps no ledger and pays nothing.

mod account;
mod explanation;
mod inflow;
mod ledger;
mod prose;
mod provenance;

use std::fmt;

use crate::terms::{Emotion, Emotions, Origin, PersonId};
use crate::world::{Mode, World};
use crate::{Error, Scene};
use account::{Cause, Link, Share};
use explanation::FAINT;
pub use explanation::{Channel, Explanation, Handover, Reason};
use ledger::Ledger;

/// A smaller share of an emotion needs no explaining.
const NEGLIGIBLE_SHARE: f32 = 0.02;

impl Scene {
    /// Explains a person's feeling at a moment of this scene's run. For a run that has had commands,
    /// ask its [`Simulation::replay`](crate::Simulation::replay). It takes a few times as long as running to that moment.
    pub fn explain(&self, person: PersonId, seconds: f64) -> Result<Explanation, Error> {
        self.explain_checking(person, seconds, &|| Ok(()))
    }

    /// The same, calling `check` before each step. It stops the work by giving an error.
    pub fn explain_checking(
        &self,
        person: PersonId,
        seconds: f64,
        check: &dyn Fn() -> Result<(), Error>,
    ) -> Result<Explanation, Error> {
        if !(0.0..=self.duration()).contains(&seconds) {
            let cause = format!(
                "{seconds} s is outside the run, which lasts from 0 to {} s",
                self.duration()
            );
            return Err(Error::bad_input(cause)
                .with_remedy("choose another moment, or raise the `duration`"));
        }
        let mut plain = self.start(Mode { keeps_control: false, walks: true })?;
        let mut traced = plain.clone();
        let emotions = feeling_at(&mut plain, person, seconds, check)?;
        let mut wanted: Vec<Emotion> =
            Emotion::ALL.into_iter().filter(|&emotion| emotions[emotion] >= FAINT).collect();
        wanted.sort_by(|&a, &b| emotions[b].total_cmp(&emotions[a]));
        let mut ledgers: Vec<Ledger> =
            wanted.into_iter().map(|emotion| Ledger::new(emotion, &traced)).collect();
        while !ledgers.is_empty() && traced.env.clock.steps < plain.env.clock.steps {
            check()?;
            ledger::step(&mut traced, &mut ledgers);
        }
        let (world, slot) = (&plain, plain.people.find(person).unwrap_or_default());
        let reasons = ledgers
            .iter()
            .flat_map(|ledger| reasons(ledger.emotion, ledger.shares(slot), world))
            .collect();
        let crowd = self.setup.crowds[usize::from(world.people.crowd[slot])].name.clone();
        Ok(Explanation {
            person,
            crowd,
            time: plain.env.clock.time(),
            emotions,
            action: world.navigation.course(slot).action.name(),
            reasons,
        })
    }
}

/// Runs to the moment, and says why if the person is not there then.
fn feeling_at(
    world: &mut World,
    person: PersonId,
    seconds: f64,
    check: &dyn Fn() -> Result<(), Error>,
) -> Result<Emotions, Error> {
    let mut last_seen = None;
    while !world.is_over() && world.env.clock.time() + world.env.clock.step / 2.0 < seconds {
        check()?;
        last_seen = world.people.find(person).map(|_| world.env.clock.time()).or(last_seen);
        world.step(&mut |_| {});
    }
    let ids = world.arrivals.next_id;
    let (cause, remedy): (String, String) = match (world.people.find(person), last_seen) {
        (Some(slot), _) if world.env.clock.time() + world.env.clock.step > seconds => {
            return Ok(world.emotion.felt()[slot]);
        }
        (Some(_), _) => (
            format!("the run ended at {} s", world.env.clock.time()),
            "ask about an earlier moment".into(),
        ),
        (None, Some(time)) => (
            format!("person {person} was last on the floor at {time} s"),
            "ask about an earlier moment".into(),
        ),
        (None, None) if person < ids => (
            format!("person {person} has not come by {seconds} s"),
            "ask about a later moment".into(),
        ),
        (None, None) => (
            format!("there is no person {person}"),
            format!("ids run from 0 to {}", ids.saturating_sub(1)),
        ),
    };
    Err(Error::bad_input(cause).with_remedy(remedy))
}

fn reasons(emotion: Emotion, shares: &[Share], world: &World) -> Vec<Reason> {
    let (total, frame) =
        (shares.iter().map(|share| share.amount).sum::<f32>(), world.env.setup.floor.frame);
    let reason = |share: &Share| {
        let mut links: Vec<_> = share.link.chain().collect();
        links.reverse();
        let handover = |link: &&Link| Handover {
            person: link.person,
            channel: link.channel,
            time: link.time,
            position: frame.scene(link.position),
        };
        Reason {
            emotion,
            share: share.amount / total,
            cause: name(share.cause, world),
            cause_position: links[0].source.map(|place| frame.scene(place.0)),
            chain: links.iter().map(handover).collect(),
        }
    };
    let mut reasons: Vec<_> = shares
        .iter()
        .filter(|share| share.amount >= NEGLIGIBLE_SHARE * total)
        .map(reason)
        .collect();
    reasons.sort_by(|a, b| b.share.total_cmp(&a.share));
    reasons
}

fn name(cause: Cause, world: &World) -> String {
    let crowd = |crowd| &world.env.setup.crowds[usize::from(crowd)].name;
    match cause {
        Cause::Start(of) => format!("the feeling that crowd \"{}\" started with", crowd(of)),
        Cause::Hold(of) => format!("the hold on the feeling of crowd \"{}\"", crowd(of)),
        Cause::Memory => "memories and what others said".into(),
        Cause::Stimulus(Origin::Event(index), _) => {
            let event = &world.timeline.events[index as usize];
            let kind = event
                .effect
                .signal()
                .and_then(|signal| signal.act)
                .map_or(event.kind.clone(), |act| format!("act of {}", act.name));
            if event.name.is_empty() {
                format!("the {kind} (event {})", index + 1)
            } else {
                format!("the {kind} \"{}\"", event.name)
            }
        }
        Cause::Stimulus(Origin::Hazard(index), _) => {
            format!("the hazard \"{}\"", world.env.setup.hazards[index as usize].place.name)
        }
        Cause::Stimulus(Origin::Crush, _) => "the press of the crowd".into(),
        Cause::Stimulus(Origin::Manifestation, _) => "a manifestation of a feeling".into(),
        Cause::Stimulus(Origin::Role, Some(by)) => {
            format!("the presence of crowd \"{}\"", crowd(by))
        }
        Cause::Stimulus(Origin::Opponent, Some(by)) => {
            format!("the opposing crowd \"{}\"", crowd(by))
        }
        Cause::Stimulus(_, Some(by)) => format!("what people of crowd \"{}\" did", crowd(by)),
        Cause::Stimulus(_, None) => "something nearby".into(),
    }
}

impl Explanation {
    /// The same as W3C PROV-JSON, after Sales and others: people are agents, events are activities,
    /// feelings are entities and actions are plans.
    pub fn to_prov_json(&self) -> String {
        format!("{:#}\n", provenance::document(self))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&prose::tell(self))
    }
}
